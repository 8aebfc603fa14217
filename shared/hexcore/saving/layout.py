"""The record that a tile keeps in flash.

It is RECORD_HEADER, the ids of the dead games, and at the end a CRC-16. An open game adds
GAME_HEADER, the spots at which the table differs from the board, and each chunk of the snapshot
after a byte for its size.
"""

from hexcore.base.native import const

RECORD_VERSION = const(1)
RECORD_HEADER = "<BII"  # Its version; the id and weight of a game that finished.
# The version's hash, rules, options, revision, id, moves and weight; the revision in the tile's
# settings; the number of cells and of journal chunks; the tile's spot; how many spots differ.
GAME_HEADER = "<8IBBHH"
