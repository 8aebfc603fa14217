"""What a game is written against: the board, options and lights. It knows no links."""
