"""Turns what the tiles hold into JSON, text and real pixels. It changes nothing in a tile."""
