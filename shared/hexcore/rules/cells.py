"""The bytes that make up a game's state, with no geometry: what is saved, copied and sent."""

from array import array

from hexcore.base.buffers import fill
from hexcore.base.heap import WHOLE
from hexcore.base.hexes import MAX_TILES
from hexcore.base.native import const, micropython, ptr8, ptr16

DATA_BYTES = const(32)
CELL_BYTES = const(3)
MAX_OWNER = const(6)
# The value of `axes` on a hexagonal grid. On a square grid, `axes` is 0, 1 or 2, and says which way
# the parallelogram of tiles lies.
HEX = const(3)


class Cells:
    def __init__(self) -> None:
        self.size = 0
        self.axes = HEX
        self.spots = array("H", bytes(2 * MAX_TILES))
        self.owners = bytearray(MAX_TILES)  # 0 is blank. Change one only with `Board.put`.
        self.marks = bytearray(MAX_TILES)  # A byte for each cell, for the game to use.
        self.data = bytearray(DATA_BYTES)  # Bytes for the game as a whole.

    def clear(self) -> None:
        """Zero the whole buffers, because owners and marks beyond `size` must always be zero."""
        fill(self.owners, 0, len(self.owners))
        fill(self.marks, 0, len(self.marks))
        fill(self.data, 0, len(self.data))

    def resize(self, size: int, axes: int) -> None:
        self.size = size
        self.axes = axes

    def copy_from(self, other: "Cells") -> None:
        self.size = other.size
        self.axes = other.axes
        self.spots[WHOLE] = other.spots
        self.owners[WHOLE] = other.owners
        self.marks[WHOLE] = other.marks
        self.data[WHOLE] = other.data

    @micropython.viper
    def pack(self, data: ptr8, at: int, first: int, end: int) -> int:
        """Write these cells into `data`, and return the offset after them.

        Each cell takes two bytes for its spot and owner, and then one for its mark.
        """
        spots = ptr16(self.spots)
        owners = ptr8(self.owners)
        marks = ptr8(self.marks)
        for cell in range(first, end):
            data[at] = spots[cell] & 0xFF
            data[at + 1] = (spots[cell] >> 8) | (owners[cell] << 2)
            data[at + 2] = marks[cell]
            at += CELL_BYTES
        return at

    @micropython.viper
    def unpack(self, data: ptr8, at: int, first: int, end: int) -> int:
        spots = ptr16(self.spots)
        owners = ptr8(self.owners)
        marks = ptr8(self.marks)
        for cell in range(first, end):
            spots[cell] = data[at] | ((data[at + 1] & 3) << 8)
            owners[cell] = data[at + 1] >> 2
            marks[cell] = data[at + 2]
            at += CELL_BYTES
        return at
