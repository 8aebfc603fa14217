"""The opponent's heuristic for Texas3Step: how good a claim of one cell is."""

from hexcore.opponent.windows import Windows
from hexcore.rules.board import BLANK
from hexcore.rules.grid import NO_CELL

# The weight of a line that only one side holds, by how many cells it would lack after the claim.
_ATTACK = (500, 24, 5, 2, 1, 1)
_DEFENCE = (300, 16, 3, 1, 1, 1)


class Claims(Windows):
    def _weight(self, mine: int, theirs: int, length: int) -> int:
        if (mine and theirs) or mine + theirs == length:
            return 0
        return _DEFENCE[length - 1 - theirs] if theirs else _ATTACK[length - 1 - mine]

    def worth(self, cell: int, present: bytearray) -> int:
        board, game, groups = self._board, self._game, self._game._groups
        player = game.turn()
        if game.shape == "line":
            return self._sum(cell, player, game.length)
        self.sums = 5
        former = board.put(cell, player)
        worth = _ATTACK[max(0, game.length - groups.around(cell))]
        board.put(cell, 3 - player)
        worth += _DEFENCE[max(0, game.length - groups.around(cell))]
        board.put(cell, former)
        for direction in range(board.directions):
            other = board.neighbour(cell, direction)
            worth += 3 if other != NO_CELL and board.owners[other] == BLANK else 0
        return int(worth)
