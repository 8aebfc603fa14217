"""Tries presses on the game's own board for the search, and counts what that costs on a chip.

A press is a cell, plus the board's size if it is a long press. A level is how many presses lie
between the real position and the one on the board.

A turn may take several presses, such as selecting a piece and then its target. A press *stalls* if
it keeps the turn and gets no further: it changes nothing, takes back the last press, or leads where
it would have led without the last press, as selecting another piece does.
"""

from hexcore.base.dice import Dice
from hexcore.base.native import const
from hexcore.base.recorded_dice import RecordedDice
from hexcore.opponent.costs import CELL_US, REFUSED_US, TRIED_US
from hexcore.opponent.positions import Positions
from hexcore.rules.game import MAX_MOVE, NO_MOVE, Game
from hexcore.rules.gestures import CLICK

# Slots of `Positions`. The real position is at _ROOT, with the deeper levels after it. Just before
# it is the position in which the last real press was made.
_SCRATCH = const(0)
_ROOT = const(2)


class Presses:
    def __init__(self, game: Game, dice: Dice) -> None:
        self._game = game
        self._dice = RecordedDice(dice)
        self._positions = Positions(game.board)
        self.levels = 0  # How many levels can be saved. A large board has room for fewer.
        self.spent_us = 0
        self.tries = 0  # How many moves have been made since `begin`.
        # These two describe the last press that was made.
        self.kept_turn = False  # The same player is to press again.
        self.drew_dice = False

    def begin(self) -> None:
        """Take the board as the real position."""
        self.tries = 0
        self.levels = self._positions.count_slots() - _ROOT
        self.save(0)

    def note_real_press(self) -> None:
        """Call this just before a press is made for real."""
        self._positions.save(_ROOT - 1)

    def begin_slice(self, level: int) -> None:
        self.spent_us = 0
        self.restore(level)

    def charge(self, spent_us: int) -> None:
        self.spent_us += spent_us

    def save(self, level: int) -> None:
        self._positions.save(level + _ROOT)

    def restore(self, level: int) -> None:
        self._positions.restore(level + _ROOT)

    def make(self, press: int) -> bool:
        """Make the press on the board if it is a legal move, and say whether it was."""
        game = self._game
        player = game.turn()
        if not self._apply(press):
            return False
        self.kept_turn = not game.is_over() and game.turn() == player
        self.drew_dice = self._dice.drawn() != 0
        return True

    def has_stalled(self, press: int, level: int, is_mid_turn: bool) -> bool:
        """Whether the press just made at this level stalls. The board is left as it is."""
        positions = self._positions
        if not self.kept_turn or self.drew_dice:
            return False
        if positions.matches(level + _ROOT) or (
            is_mid_turn and positions.matches(level - 1 + _ROOT)
        ):
            return True
        if not is_mid_turn:
            return False
        positions.save(_SCRATCH)
        positions.restore(level - 1 + _ROOT)
        is_same = self._apply(press) and positions.matches(_SCRATCH)
        positions.restore(_SCRATCH)
        return is_same

    def _apply(self, press: int) -> bool:
        game = self._game
        size = game.board.size
        cell = press % size
        self._dice.begin(0)
        move = game.move_for(cell, CLICK + press // size, self._dice)
        if move == NO_MOVE or not (0 <= move <= MAX_MOVE and game.allows(cell, move)):
            self.spent_us += REFUSED_US
            return False
        game.apply(cell, move)
        self.spent_us += TRIED_US + CELL_US * size
        self.tries += 1
        return True
