"""Groups of cells that join through touching faces, found without recursion."""

from hexcore.base.buffers import fill
from hexcore.base.hexes import MAX_TILES
from hexcore.base.native import micropython, ptr8
from hexcore.rules.board import Board
from hexcore.rules.grid import NO_CELL


class Groups:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._seen = bytearray(MAX_TILES)
        self.members = bytearray(MAX_TILES)

    def around(self, cell: int) -> int:
        """Return the size of this cell's group, and put its cells at the start of `members`."""
        fill(self._seen, 0, len(self._seen))
        owner = self._board.owners[cell]
        return self._flood(cell, cell + 1, 1 << owner, MAX_TILES)

    def has_room(self, owner: int, size: int) -> bool:
        """Whether this owner's cells and the blank ones hold a group of `size`."""
        fill(self._seen, 0, len(self._seen))
        return self._flood(0, self._board.size, 1 << owner | 1, size) >= size

    @micropython.viper
    def _flood(self, first: int, end: int, owner_bits: int, enough: int) -> int:
        """Flood from each of these cells until a group is big enough. Returns the last size."""
        owners = ptr8(self._board.owners)
        adjacent = ptr8(self._board.adjacent)
        seen = ptr8(self._seen)
        members = ptr8(self.members)
        no_cell = int(NO_CELL)
        size = 0
        for start in range(first, end):
            if seen[start] or (owner_bits >> owners[start]) & 1 == 0:
                continue
            seen[start] = 1
            members[0] = start
            size = 1
            visited = 0
            while visited < size and size < enough:
                member = members[visited]
                visited += 1
                for direction in range(6):
                    cell = adjacent[(member << 3) | direction]
                    if cell != no_cell and seen[cell] == 0 and (owner_bits >> owners[cell]) & 1:
                        seen[cell] = 1
                        members[size] = cell
                        size += 1
            if size >= enough:
                break
        return size
