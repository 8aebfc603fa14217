"""What only a laptop needs of the core. None of it goes onto a tile."""
