"""The tile's circuit, and what is made from it."""
