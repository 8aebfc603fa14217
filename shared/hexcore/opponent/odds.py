"""The opponent's heuristic for Tic-Tac-Two: how much a click adds to the chance of winning."""

from hexcore.base.native import const
from hexcore.opponent.windows import ZERO, Windows
from hexcore.rules.board import BLANK
from hexcore.rules.grid import NO_CELL

# What a line adds to the chance of winning, in thousandths, just after one's own turn. For each
# die, the entries are for a line that holds these many of my symbols and of theirs:
# 1-0, 2-0, 0-1, 0-2, 1-1, 2-1 and 1-2. They were fitted to the exact values of the 3x3 game.
_ODDS = {"classic": (4, 30, -11, -58, -12, 6, -57), "quick": (8, 61, -7, -110, -9, -11, -14)}
_LINE = const(900)  # The weight of a complete line.
_PLACE = const(1)  # The actions, numbered as in `games.tictactwo_rules`.
_MOVE = const(2)
_FLIP = const(4)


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
        self.sums = 0
        if action == _PLACE:
            return self._change(cell, game.symbol_of(game.turn()))
        if action == _FLIP:
            return self._change(cell, board.owners[cell] % game.players + 1)
        if action != _MOVE:
            return self._change(cell, BLANK) if action else 0
        if lifted != NO_CELL:
            return self._move(lifted, cell) if cell != lifted else -ZERO
        best = -ZERO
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
        return max(gain, 1 - ZERO)  # Anything is better than putting it back.

    def _change(self, cell: int, symbol: int) -> int:
        game = self._game
        own = game.symbol_of(game.turn())
        before = self._sum(cell, own, game.length)
        former = self._board.put(cell, symbol)
        after = self._sum(cell, own, game.length)
        self._board.put(cell, former)
        self.sums += 2
        return after - before
