"""The last few moves, as they go on the wire, so that a neighbour just behind needs no snapshot."""

from hexcore.base.buffers import copy_bytes
from hexcore.base.native import const

# A move's payload has one of three sizes, each adding to the last.
MOVE_BYTES = const(4)  # The cell, the game's two bytes and the weight.
LONG_MOVE_BYTES = const(7)  # Then flags, and two bytes of dice draws.
FIRST_MOVE_BYTES = const(11)  # Then the new game's id, or a hash of the board's new shape.
WEIGHT_AT = const(3)
FLAGS_AT = const(4)
DRAWS_AT = const(5)
GAME_ID_AT = const(7)

# A move's flags.
TAKES_BACK = const(1)  # It undoes the last move, and makes none.
GROWS = const(2)  # First, unused added cells are dropped, and each tile with no cell gets one.
TRIMS = const(4)  # First, unused added cells are dropped from the end while they have no tile.

NO_ENTRY = const(-1)
ENTRIES = const(8)  # The oldest is overwritten.
_NO_HASH = const(-2)  # It differs from every hash, and from a peer's UNKNOWN.


class MoveLog:
    def __init__(self) -> None:
        self.count = 0
        self.newest = 0
        self.origin = _NO_HASH  # The state that the newest move followed.
        self.origins = [0] * ENTRIES
        self.results = [0] * ENTRIES
        self.sizes = bytearray(ENTRIES)
        self.payloads = bytearray(FIRST_MOVE_BYTES * ENTRIES)
        self._loser = _NO_HASH

    def clear(self) -> None:
        self.count = 0
        self.origin = _NO_HASH

    def push(self, origin: int, result: int, data: bytearray, at: int, size: int) -> None:
        entry = self.newest = (self.newest + 1) % ENTRIES
        self.origins[entry] = self.origin = origin
        self.results[entry] = result
        self.sizes[entry] = size
        copy_bytes(self.payloads, entry * FIRST_MOVE_BYTES, data, at, size)
        self._loser = _NO_HASH
        if self.count < ENTRIES:
            self.count += 1

    def pop(self, target: bytearray) -> int:
        """Remove the newest move into `target`, and return its size."""
        size = self.write(self.newest, target, 0)
        self.newest = (self.newest - 1) % ENTRIES
        self.count -= 1
        return size

    def note_loser(self, result: int) -> None:
        """Remember the result of a move that clashed with the newest move and lost.

        A neighbour in that state is sent the newest move, and then undoes its own.
        """
        self._loser = result

    def next_after(self, state_hash: int) -> int:
        """The entry that a tile in this state should be sent, or NO_ENTRY."""
        for age in range(self.count):
            entry = (self.newest - age) % ENTRIES
            if self.origins[entry] == state_hash:
                return entry
        if self.count and state_hash == self._loser:
            return self.newest
        return NO_ENTRY

    def weight_since(self, state_hash: int) -> int:
        """The weight of the moves that followed this state, or NO_ENTRY if it is not known."""
        weight = 0
        for age in range(self.count):
            entry = (self.newest - age) % ENTRIES
            weight += self.payloads[entry * FIRST_MOVE_BYTES + WEIGHT_AT]
            if self.origins[entry] == state_hash:
                return weight
        return NO_ENTRY

    def write(self, entry: int, target: bytearray, at: int) -> int:
        size = self.sizes[entry]
        copy_bytes(target, at, self.payloads, entry * FIRST_MOVE_BYTES, size)
        return size
