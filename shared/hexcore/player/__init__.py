"""The player's side of a tile: gestures, the menu and what the lights show."""
