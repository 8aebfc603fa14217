"""The tile's circuit board, described in Python, and the programs that write its files.

Start with `circuit`, which lists the parts, and `make`, which writes everything in hardware/board.
"""
