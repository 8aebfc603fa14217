"""A board's shape: which cells exist, where they lie and which of them touch."""

from hexcore.base.buffers import fill
from hexcore.base.hexes import FACES, MAX_ACROSS, MAX_TILES, SPOTS, STEP_Q, STEP_R
from hexcore.base.native import const, micropython, ptr8, ptr16
from hexcore.rules.cells import HEX, Cells

NO_CELL = const(255)
_COLUMNS = const(3 * 32)


class Grid(Cells):
    """Cells are numbered from 0 to `size - 1`, alike on every tile, and keep their numbers."""

    def __init__(self) -> None:
        super().__init__()
        self.square = False
        self.directions = FACES  # Each cell has up to this many neighbours: 6, or 8 on squares.
        self.cell_at = bytearray(SPOTS)  # The cell on each spot, or NO_CELL.
        # Eight neighbours for each cell, and for NO_CELL too, so a walk may step off the edge.
        self.adjacent = bytearray(8 * (NO_CELL + 1))
        self.xs = bytearray(MAX_TILES)  # Two of the three cube coordinates, counted from the edge.
        self.ys = bytearray(MAX_TILES)
        self._columns = bytearray(_COLUMNS)  # For each cube axis, which columns hold a cell.
        self._edges = bytearray(3)  # For each cube axis, the board's first column.
        self._widths = bytearray(3)
        fill(self.adjacent, NO_CELL, len(self.adjacent))
        self.forget_cells()

    def neighbour(self, cell: int, direction: int) -> int:
        """The next cell that way, or NO_CELL. Directions 6 and 7 are the long diagonal."""
        return self.adjacent[cell << 3 | direction] if direction < self.directions else NO_CELL

    def edges(self, cell: int) -> int:
        """A bit for each of the six directions in which this cell has no neighbour."""
        bits = 0
        for direction in range(FACES):
            if self.adjacent[cell << 3 | direction] == NO_CELL:
                bits |= 1 << direction
        return bits

    def coordinate(self, cell: int, axis: int) -> int:
        """The cell's distance from the board's edge along an axis.

        Axes 0, 1 and 2 rise in directions 0, 1 and 3.
        """
        spot = self.spots[cell]
        column = spot if axis == 0 else spot >> 5 if axis == 1 else -spot - (spot >> 5)
        return (column - self._edges[axis]) & 31

    def span(self, axis: int) -> int:
        """How many values that coordinate has."""
        return self._widths[axis]

    def touches(self, cell: int, other: int) -> bool:
        for direction in range(self.directions):
            if self.neighbour(cell, direction) == other:
                return True
        return False

    @micropython.viper
    def count_absent(self, present: ptr8, first: int) -> int:
        """How many of the cells from `first` on lie on a spot that is not present."""
        spots = ptr16(self.spots)
        absent = 0
        for cell in range(first, int(self.size)):
            if present[spots[cell]] == 0:
                absent += 1
        return absent

    def forget_cells(self) -> None:
        self.size = 0
        fill(self.cell_at, NO_CELL, len(self.cell_at))

    @micropython.viper
    def append(self, present: ptr8) -> int:
        """Add a cell for each present spot that has none, and return the size that would result.

        That may be over MAX_TILES, so it is left to the caller to set `size`.
        """
        spots = ptr16(self.spots)
        cell_at = ptr8(self.cell_at)
        owners = ptr8(self.owners)
        marks = ptr8(self.marks)
        limit = int(MAX_TILES)
        size = int(self.size)
        for spot in range(int(SPOTS)):
            if present[spot] and cell_at[spot] == NO_CELL:
                if size < limit:
                    spots[size] = spot
                    owners[size] = 0
                    marks[size] = 0
                size += 1
        return size

    def measure(self) -> bool:
        """Index the spots, and say whether they are distinct and within the limits."""
        fill(self.cell_at, NO_CELL, len(self.cell_at))
        fill(self._columns, 0, len(self._columns))
        if self._project() < self.size:
            return False
        return max(self._span(0), self._span(1), self._span(2)) <= MAX_ACROSS

    def parallelogram_axes(self) -> int:
        """If the measured cells fill a parallelogram, the first of its two axes. Otherwise HEX."""
        for axis in range(3):
            if self._widths[axis] * self._widths[(axis + 1) % 3] == self.size:
                return axis
        return HEX

    def place_cells(self) -> None:
        """Give the measured cells their x, their y and their neighbours."""
        self.square = self.axes != HEX
        self.directions = 8 if self.square else FACES
        axis = self.axes % 3
        self._count_from_edge(self.xs, axis)
        self._count_from_edge(self.ys, (axis + 1) % 3)
        self._find_neighbours()

    @micropython.viper
    def _find_neighbours(self) -> int:
        spots = ptr16(self.spots)
        cell_at = ptr8(self.cell_at)
        adjacent = ptr8(self.adjacent)
        size = int(self.size)
        for direction in range(8):
            way = direction
            if direction >= 6:
                if int(self.directions) == 6:
                    for cell in range(size):
                        adjacent[(cell << 3) | direction] = NO_CELL
                    continue
                way += 2 * int(self.axes)  # Each way of lying has its own two diagonal steps.
            step_q = ptr8(STEP_Q)[way]
            step_r = ptr8(STEP_R)[way] << 5
            for cell in range(size):
                spot = spots[cell]
                other = cell_at[((spot + step_q) & 0x1F) | ((spot + step_r) & 0x3E0)]
                adjacent[(cell << 3) | direction] = other
        return size

    @micropython.viper
    def _project(self) -> int:
        """Fill in `cell_at` and `_columns`, and return the number of distinct spots."""
        spots = ptr16(self.spots)
        cell_at = ptr8(self.cell_at)
        columns = ptr8(self._columns)
        distinct = 0
        for cell in range(int(self.size)):
            spot = spots[cell]
            if cell_at[spot] == NO_CELL:
                distinct += 1
            cell_at[spot] = cell
            columns[spot & 31] = 1
            columns[32 + (spot >> 5)] = 1
            columns[64 + ((0 - spot - (spot >> 5)) & 31)] = 1
        return distinct

    @micropython.viper
    def _span(self, axis: int) -> int:
        """The width along an axis. The board begins where the longest run of empty columns ends."""
        columns = ptr8(self._columns)
        edges = ptr8(self._edges)
        widths = ptr8(self._widths)
        gap = 0
        longest = 0
        for column in range(64):  # Twice round, as the run may wrap.
            if columns[32 * axis + (column & 31)]:
                if gap > longest:
                    longest = gap
                    edges[axis] = column & 31
                gap = 0
            else:
                gap += 1
        widths[axis] = 32 - longest
        return 32 - longest

    @micropython.viper
    def _count_from_edge(self, counts: ptr8, axis: int) -> int:
        spots = ptr16(self.spots)
        edge = ptr8(self._edges)[axis]
        for cell in range(int(self.size)):
            column = spots[cell]
            if axis == 1:
                column >>= 5
            elif axis == 2:
                column = 0 - column - (column >> 5)
            counts[cell] = (column - edge) & 31
        return edge
