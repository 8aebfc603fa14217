"""Reasons why a layout cannot be played. Each has its own lights, and a screen prints its text."""

NO_WAY_TO_WIN = "the layout has no way to win"
NOT_A_PARALLELOGRAM = "a square grid needs tiles laid as a parallelogram"
TOO_LARGE = "the layout is over 255 tiles, or over 30 across"
