"""What a game asks about the board: who holds what, and where the lines are.

Lines are found by walking the table of neighbours, in viper. Nothing is indexed, so a claim costs
the same on any board and there is nothing to keep up to date but `counts`.
"""

from hexcore.base.hexes import MAX_TILES
from hexcore.base.native import ON_CPYTHON, const, micropython, ptr8
from hexcore.rules.cells import HEX, MAX_OWNER
from hexcore.rules.grid import NO_CELL, Grid

if ON_CPYTHON:
    from hexcore.base import cpython_fast_paths

BLANK = const(0)
ANYONE = const(7)  # As an owner: every cell, held or not.

# The four axes are the directions (0, 3), (1, 4), (2, 5) and (6, 7). Each is one octal digit here,
# lowest first, so that a walk needs no table. Hexes have no cell along the last.
_WAYS = const(0o76524130)
_EVERY_OWNER = const(0xFF)


class Board(Grid):
    """A grid of cells with an owner for each, and the tests for lines that games share."""

    def __init__(self) -> None:
        super().__init__()
        self.counts = bytearray(ANYONE + 1)  # Cells by owner: `counts[BLANK]` are still free.
        if ON_CPYTHON:
            self.counts = cpython_fast_paths.quick_bytes(self.counts)
            self.line_tables = cpython_fast_paths.lines_of(self.adjacent, 0)

    @micropython.viper
    def claim(self, cell: int, owner: int, length: int) -> bool:
        """Give a blank cell to an owner, and say whether it now lies in a line of `length`."""
        owners = ptr8(self.owners)
        if cell < 0 or cell >= int(self.size) or owner < 1 or owner >= ANYONE or owners[cell]:
            raise ValueError("claim() needs a blank cell of this board and an owner from 1 to 6")
        owners[cell] = owner
        counts = ptr8(self.counts)
        counts[BLANK] = counts[BLANK] - 1
        counts[owner] = counts[owner] + 1
        adjacent = ptr8(self.adjacent)
        no_cell = int(NO_CELL)
        run = 1
        for way in range(8):
            direction = (_WAYS >> 3 * way) & 7
            other = adjacent[(cell << 3) | direction]
            while other != no_cell and owners[other] == owner:
                run += 1
                other = adjacent[(other << 3) | direction]
            if way & 1:  # Both halves of this axis have been walked.
                if run >= length:
                    return True
                run = 1
        return False

    @micropython.viper
    def unclaim(self, cell: int) -> int:
        """Make a cell blank again. Returns who had it."""
        if cell < 0 or cell >= int(self.size):
            raise ValueError("unclaim() needs a cell of this board")
        owners = ptr8(self.owners)
        counts = ptr8(self.counts)
        former = owners[cell]
        owners[cell] = BLANK
        counts[former] = counts[former] - 1
        counts[BLANK] = counts[BLANK] + 1
        return former

    @micropython.viper
    def put(self, cell: int, owner: int) -> int:
        """Give a cell to an owner, 1 to 6, or make it BLANK. Returns who had it."""
        if cell < 0 or cell >= int(self.size) or owner < 0 or owner >= ANYONE:
            raise ValueError("put() needs a cell of this board and an owner from 0 to 6")
        owners = ptr8(self.owners)
        counts = ptr8(self.counts)
        former = owners[cell]
        owners[cell] = owner
        counts[former] = counts[former] - 1
        counts[owner] = counts[owner] + 1
        return former

    def completes_line(self, cell: int, owner: int, length: int) -> bool:
        """Whether this cell, if this owner held it, would lie in a line of `length`."""
        return self._lines(cell, length, 1 << owner) > 0

    if ON_CPYTHON:
        portable_claim, portable_unclaim = claim, unclaim
        claim, unclaim = cpython_fast_paths.claim, cpython_fast_paths.unclaim
        _portable_completes_line = completes_line
        completes_line = cpython_fast_paths.completes_line

    def in_line(self, cell: int, length: int) -> bool:
        """Whether this cell lies in a straight line of `length` cells that its owner holds."""
        return self._lines(cell, length, 1 << self.owners[cell]) > 0

    def lines_through(self, cell: int, length: int, owner: int) -> int:
        """How many lines of exactly `length` cells, all this owner's, include this cell."""
        if owner == ANYONE:
            return self._lines(cell, length, _EVERY_OWNER)
        lines = self._lines(cell, length, 1 << owner)
        return lines if self.owners[cell] == owner else 0

    @micropython.viper
    def has_room_for_line(self, owner: int, length: int) -> bool:
        """Whether some line of `length` holds only this owner's cells and blank ones."""
        owners = ptr8(self.owners)
        adjacent = ptr8(self.adjacent)
        no_cell = int(NO_CELL)
        usable = _EVERY_OWNER if owner == ANYONE else (1 << owner) | 1
        for cell in range(int(self.size)):
            for axis in range(4):
                direction = (_WAYS >> 6 * axis) & 7
                other = cell
                run = 0
                while other != no_cell and (usable >> owners[other]) & 1:
                    run += 1
                    if run >= length:
                        return True
                    other = adjacent[(other << 3) | direction]
        return False

    @micropython.viper
    def fewest_lines(self, length: int) -> int:
        """The number of lines of `length` through the cell that lies on the fewest."""
        fewest = 255
        for cell in range(int(self.size)):
            lines = int(self._lines(cell, length, _EVERY_OWNER))
            if lines < fewest:
                fewest = lines
        return fewest

    def lay_out(self, present: bytearray, prefer_square: bool) -> bool:
        """Become an empty board on these spots. If they exceed the limits, one with no cells."""
        self.clear()
        self.forget_cells()
        size = self.append(present)
        self.size = min(size, MAX_TILES)
        fits = size <= MAX_TILES and self.measure()
        if not fits:
            self.forget_cells()
        self.axes = self.parallelogram_axes() if fits and prefer_square else HEX
        self._index()
        return fits

    def grow(self, present: bytearray) -> bool:
        """Add blank cells on these spots, all or none, and say whether any were added."""
        former_size = self.size
        size = self.append(present)
        if size == former_size or size > MAX_TILES:
            return False
        self.size = size
        if self.reindex():
            return True
        self.size = former_size
        self.reindex()
        return False

    def reindex(self) -> bool:
        """Rebuild the rest after `copy_from`, and say whether the cells make a board."""
        if self.axes > HEX or not (self.recount() and self.measure()):
            return False
        self._index()
        return True

    @micropython.viper
    def recount(self) -> bool:
        """Bring `counts` up to date with `owners`, and say whether those are all in range."""
        owners = ptr8(self.owners)
        counts = ptr8(self.counts)
        for owner in range(ANYONE):
            counts[owner] = 0
        counts[ANYONE] = int(self.size)
        for cell in range(counts[ANYONE]):
            owner = owners[cell]
            if owner > int(MAX_OWNER):
                return False
            counts[owner] = counts[owner] + 1
        return True

    def _index(self) -> None:
        self.place_cells()
        self.recount()
        if ON_CPYTHON:
            self.line_tables = cpython_fast_paths.lines_of(self.adjacent, self.size)

    @micropython.viper
    def _lines(self, cell: int, length: int, owner_bits: int) -> int:
        """The lines of `length` through this cell whose other cells have one of these owners."""
        if cell < 0 or cell >= int(self.size):
            raise ValueError("that is no cell of this board")
        owners = ptr8(self.owners)
        adjacent = ptr8(self.adjacent)
        no_cell = int(NO_CELL)
        lines = 0
        run = 1
        for way in range(int(self.directions)):
            direction = (_WAYS >> 3 * way) & 7
            other = adjacent[(cell << 3) | direction]
            reach = run + length - 1  # A line through the cell ends within this many of it.
            while run < reach and other != no_cell and (owner_bits >> owners[other]) & 1:
                run += 1
                other = adjacent[(other << 3) | direction]
            if way & 1:
                if run >= length:
                    lines += run - length + 1
                run = 1
        return lines
