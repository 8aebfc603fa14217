"""The simulated table: tiles, their hardware and the light between them."""
