"""What a game is written against: the board, options and lights. None of it uses the links."""
