"""The import paths and names of earlier releases. Nothing in the core uses them.

A laptop follows the tables in `paths.py` and `members.py`. A tile has no import hooks, so a deploy
installs each of the other files here at its old path: `board.py` as `hexcore/board.py`, and so on.
"""
