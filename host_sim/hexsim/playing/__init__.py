"""Plays on a table as hands would, or on one copy of a game with no tiles."""
