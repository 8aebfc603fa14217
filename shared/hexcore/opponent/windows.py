"""What the heuristics of the two built-in games share: a sum over sliding windows."""

from array import array

from hexcore.base.native import TYPE_CHECKING, const, micropython, ptr8, ptr16
from hexcore.rules.grid import NO_CELL

if TYPE_CHECKING:
    from typing import Any

ZERO = const(1000)  # Added to each weight, because viper reads sixteen bits as unsigned.
_WAYS = const(0o76524130)  # An octal digit for each direction, with opposite ones side by side.


class Windows:
    """Adds up a weight for each line of the winning length that runs through a cell."""

    def __init__(self, game: "Any") -> None:
        self.sums = 1  # How many sums the last call of `worth` made, which sets its cost in time.
        self._game = game
        self._board = game.board
        self._weights = array("H", bytes(2 * 64))
        for mine in range(game.length + 1):
            for theirs in range(game.length + 1 - mine):
                self._weights[mine << 3 | theirs] = ZERO + self._weight(mine, theirs, game.length)

    def _weight(self, mine: int, theirs: int, length: int) -> int:
        """The weight of a line that holds this many of the player's cells, and of the others'."""
        raise NotImplementedError

    @micropython.viper
    def _sum(self, cell: int, owner: int, length: int) -> int:
        owners = ptr8(self._board.owners)
        adjacent = ptr8(self._board.adjacent)
        weights = ptr16(self._weights)
        no_cell = int(NO_CELL)
        total = 0
        for axis in range(int(self._board.directions) >> 1):
            onward = (_WAYS >> 6 * axis) & 7
            back = (_WAYS >> 6 * axis + 3) & 7
            start = cell
            for _ in range(length):
                if start == no_cell:
                    break
                other = start
                holding = 0  # An index into `weights`: the owner's cells times 8, plus the others'.
                left = length
                while left and other != no_cell:
                    if owners[other]:
                        holding += 8 if owners[other] == owner else 1
                    other = adjacent[(other << 3) | onward]
                    left -= 1
                if not left:
                    total += weights[holding] - ZERO
                start = adjacent[(start << 3) | back]
        return total
