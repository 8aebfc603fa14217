"""The worth of a click in the two built-in games. It is kept here so that only this room pays."""

from array import array

from hexcore.base.native import TYPE_CHECKING, const, micropython, ptr8, ptr16
from hexcore.rules.board import BLANK
from hexcore.rules.grid import NO_CELL
from hexcore.rules.groups import Groups

if TYPE_CHECKING:
    from typing import Any

_ZERO = const(1000)  # Added to each weight, as viper reads no sign from sixteen bits.
_WAYS = const(0o76524130)  # As in `board`.

# Texas3Step: a line that one side alone holds, by how many cells it would still lack.
_ATTACK = (500, 24, 5, 2, 1, 1)
_DEFENCE = (300, 16, 3, 1, 1, 1)

# Tic-Tac-Two: the chance of winning that a line adds, in thousandths, just after one's own turn.
# By die: one of mine, two, one of theirs, two, one each, two and one, one and two. They were fitted
# to the exact values of the 3x3 game.
_ODDS = {"classic": (4, 30, -11, -58, -12, 6, -57), "quick": (8, 61, -7, -110, -9, -11, -14)}
_LINE = const(900)
_PLACE = const(1)  # The die's faces.
_MOVE = const(2)
_FLIP = const(4)


def hunch_for(game: "Any") -> "Claims | Odds | None":
    """No maker's game can have either name."""
    if game.name == "texas3step":
        return Claims(game)
    return Odds(game) if game.name == "tictactwo" else None


class Windows:
    """Adds up a weight for each line of the winning length that runs through a cell."""

    def __init__(self, game: "Any") -> None:
        self.looks = 1  # How many sums the last worth took.
        self._game = game
        self._board = game.board
        self._weights = array("H", bytes(2 * 64))
        for mine in range(game.length + 1):
            for theirs in range(game.length + 1 - mine):
                self._weights[mine << 3 | theirs] = _ZERO + self._weight(mine, theirs, game.length)

    def _weight(self, mine: int, theirs: int, length: int) -> int:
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
                holding = 0
                left = length
                while left and other != no_cell:
                    if owners[other]:
                        holding += 8 if owners[other] == owner else 1
                    other = adjacent[(other << 3) | onward]
                    left -= 1
                if not left:
                    total += weights[holding] - _ZERO
                start = adjacent[(start << 3) | back]
        return total


class Claims(Windows):
    def __init__(self, game: "Any") -> None:
        super().__init__(game)
        self._groups = Groups(game.board) if game.shape == "group" else None

    def _weight(self, mine: int, theirs: int, length: int) -> int:
        if (mine and theirs) or mine + theirs == length:
            return 0
        return _DEFENCE[length - 1 - theirs] if theirs else _ATTACK[length - 1 - mine]

    def worth(self, cell: int, present: bytearray) -> int:
        board, game, groups = self._board, self._game, self._groups
        player = game.turn()
        if not groups:
            return self._sum(cell, player, game.length)
        self.looks = 5
        former = board.put(cell, player)
        worth = _ATTACK[max(0, game.length - groups.around(cell))]
        board.put(cell, 3 - player)
        worth += _DEFENCE[max(0, game.length - groups.around(cell))]
        board.put(cell, former)
        for direction in range(board.directions):
            other = board.neighbour(cell, direction)
            worth += 3 if other != NO_CELL and board.owners[other] == BLANK else 0
        return int(worth)


class Odds(Windows):
    def _weight(self, mine: int, theirs: int, length: int) -> int:
        odds = _ODDS[self._game.die]
        if length in (mine, theirs):
            return _LINE if mine else -_LINE
        if mine and theirs:
            return odds[5 if mine == length - 1 else 6 if theirs == length - 1 else 4]
        if mine + theirs == length - 1:
            return odds[1 if mine else 3]
        return (odds[0] * mine + odds[2] * theirs) // (length - 2)

    def worth(self, cell: int, present: bytearray) -> int:
        game, board = self._game, self._board
        action, lifted = game.awaited(), game.lifted()
        self.looks = 0
        if action == _PLACE:
            return self._change(cell, game.symbol_of(game.turn()))
        if action == _FLIP:
            return self._change(cell, board.owners[cell] % game.players + 1)
        if action != _MOVE:
            return self._change(cell, BLANK) if action else 0
        if lifted != NO_CELL:
            return self._move(lifted, cell) if cell != lifted else -_ZERO
        best = -_ZERO
        for direction in range(board.directions):
            other = board.neighbour(cell, direction)
            if other != NO_CELL and present[board.spots[other]]:
                best = max(best, self._move(cell, other))
        return best

    def _move(self, source: int, target: int) -> int:
        gain = self._change(source, BLANK)
        symbol = self._board.put(source, BLANK)
        gain += self._change(target, symbol)
        self._board.put(source, symbol)
        return max(gain, 1 - _ZERO)  # Anything is better than putting it back.

    def _change(self, cell: int, symbol: int) -> int:
        game = self._game
        own = game.symbol_of(game.turn())
        before = self._sum(cell, own, game.length)
        former = self._board.put(cell, symbol)
        after = self._sum(cell, own, game.length)
        self._board.put(cell, former)
        self.looks += 2
        return after - before
