"""Keeps a game in flash, and brings it back when the tiles are switched on again."""
