"""Turns what the tiles hold into JSON, words and light. It only looks."""
