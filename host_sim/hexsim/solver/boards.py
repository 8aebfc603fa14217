"""Every board of two-player Tic-Tac-Two, numbered so that mirror images share a number.

A board is two masks: the cells with the symbol of the player to move, and those with the other.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from hexsim.solver.geometry import Symmetry

Ints = NDArray[np.int32]

_CELLS_AT_ONCE = 10  # 3**10 boards make arrays that stay in the processor's cache.


class Boards:
    def __init__(self, size: int, lines: list[int]) -> None:
        self.size = size
        self.full = (1 << size) - 1
        self._masks = np.arange(1 << size, dtype=np.int32)
        self.lines_in: Ints = np.zeros_like(self._masks)  # By mask.
        for line in lines:
            self.lines_in += self._masks & line == line
        self._ternary = self._in_ternary(tuple(range(size)))
        self._numbers = np.zeros(3**size, np.int32)
        self.mine = self.theirs = self._masks[:0]  # By number.

    def enumerate(self, symmetries: list[Symmetry], with_lines: bool) -> Iterator[None]:
        """Number the boards. Those that hold a line are left out, unless `with_lines` is true.

        It yields often, so that the caller can stop when its time is up.
        """
        images = [self._in_ternary(symmetry) for symmetry in symmetries]
        split = min(self.size, _CELLS_AT_ONCE)
        low_mine, low_theirs = _fillings(range(split))
        found = []
        count = 0
        for high_mine, high_theirs in zip(*_fillings(range(split, self.size)), strict=True):
            mine, theirs = low_mine | high_mine, low_theirs | high_theirs
            if not with_lines:
                open_ = self.lines_in.take(mine) | self.lines_in.take(theirs) == 0
                mine, theirs = mine[open_], theirs[open_]
            for image in images:
                first = _code(self._ternary, mine, theirs) <= _code(image, mine, theirs)
                mine, theirs = mine[first], theirs[first]
            for image in images:
                self._numbers[_code(image, mine, theirs)] = np.arange(count, count + len(mine))
            count += len(mine)
            found.append((mine, theirs))
            yield
        self.mine, self.theirs = (np.concatenate(masks) for masks in zip(*found, strict=True))

    def number(self, mine: Ints, theirs: Ints) -> Ints:
        return self._numbers.take(_code(self._ternary, mine, theirs))

    def _in_ternary(self, symmetry: Symmetry) -> Ints:
        """For each mask, its image with the bits read as digits in base three."""
        codes = np.zeros_like(self._masks)
        for cell, image in enumerate(symmetry):
            codes += (self._masks >> cell & 1) * 3**image
        return codes


def _code(ternary: Ints, mine: Ints, theirs: Ints) -> Ints:
    return ternary.take(mine) + 2 * ternary.take(theirs)


def _fillings(cells: range) -> tuple[Ints, Ints]:
    mine = theirs = np.zeros(1, np.int32)
    for cell in cells:
        mine = np.concatenate((mine, mine | 1 << cell, mine))
        theirs = np.concatenate((theirs, theirs, theirs | 1 << cell))
    return mine, theirs
