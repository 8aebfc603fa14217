"""A board's lines, groups and symmetries. A set of cells is a mask: bit n is cell n."""

from collections.abc import Iterator

from hexcore.rules.board import Board
from hexcore.rules.grid import NO_CELL

Symmetry = tuple[int, ...]  # Where each cell goes.


def bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def neighbours(board: Board, cell: int) -> list[int]:
    beside = (board.neighbour(cell, direction) for direction in range(board.directions))
    return [other for other in beside if other != NO_CELL]


def lines(board: Board, length: int) -> list[int]:
    found = set()
    for first in range(board.size):
        for direction in range(board.directions):
            line, cell = 0, first
            while cell != NO_CELL and line.bit_count() < length:
                line |= 1 << cell
                cell = board.neighbour(cell, direction)
            if line.bit_count() == length:
                found.add(line)
    return sorted(found)


def groups(board: Board, size: int) -> list[int]:
    around = [sum(1 << other for other in neighbours(board, cell)) for cell in range(board.size)]
    rims = {1 << cell: around[cell] for cell in range(board.size)}
    for _ in range(size - 1):
        rims = {
            group | 1 << cell: rim | around[cell]
            for group, rim in rims.items()
            for cell in bits(rim & ~group)
        }
    return sorted(rims)


def symmetries(board: Board) -> list[Symmetry]:
    """The turns and reflections of the grid that map the board onto itself."""
    points = [(board.xs[cell], board.ys[cell]) for cell in range(board.size)]
    cell_at = {point: cell for cell, point in enumerate(_in_corner(points))}
    found = set()
    for _ in range(4 if board.square else 6):
        points = [(-y, x if board.square else x + y) for x, y in points]
        for image in _in_corner(points), _in_corner([(y, x) for x, y in points]):
            if all(point in cell_at for point in image):
                found.add(tuple(cell_at[point] for point in image))
    return sorted(found)


def _in_corner(points: list[tuple[int, int]]) -> list[tuple[int, int]]:
    left = min(x for x, _ in points)
    top = min(y for _, y in points)
    return [(x - left, y - top) for x, y in points]
