"""Chooses a press in any board game, a slice of time at a time, by the game's own rules.

First every press is tried once and given its worth, which is a heuristic score. Then passes of
growing depth ask in turn whether some press wins by force, and whether the press with the highest
worth loses by force. Each is a depth-first search with no recursion, in which all the other players
count as one enemy. At the end of each slice, the board is put back as it was.

Depth counts moves. Selecting a piece and then its target is two presses, but one move.
"""

from array import array

from hexcore.base.dice import Dice
from hexcore.base.hexes import MAX_TILES
from hexcore.base.native import TYPE_CHECKING, const, micropython, ptr16
from hexcore.opponent.costs import REFUSED_US, SLICE_US, WINDOWS_US
from hexcore.opponent.presses import Presses
from hexcore.rules.game import NOBODY, Game
from hexcore.rules.gestures import CLICK
from hexcore.rules.seats import BEST, EASY

if TYPE_CHECKING:
    from hexcore.opponent.claims import Claims
    from hexcore.opponent.odds import Odds
    from hexcore.opponent.proof import Proof

NO_PRESS = const(-1)

# The passes, in order. Those between _WEIGH and _BLOCK run only if some press keeps the turn.
_WEIGH = const(0)
_FINISH = const(1)  # Can the best press be followed by one that does not stall? See `presses`.
_SURVIVE = const(2)  # Can that be done without losing at once?
_BLOCK = const(4)  # Can the enemy then win in one move?
_DEEPEST = const(7)
# Each pass's depth. A positive one looks for a win, and any other for a loss.
_DEPTHS = (1, 0, -1, 1, -2, 3, -4, 5)

_LEVELS = const(10)  # Two presses for each move of the deepest pass.
_MOST_WORTH = const(1000)
_TIES = const(32)  # Worths are multiplied by this, and a random number below it breaks ties.


class Search:
    def __init__(self, game: Game, dice: Dice) -> None:
        """The search has its own dice, so it knows no more of the next roll than a person does."""
        self._game = game
        self._board = game.board
        self._dice = dice
        self.presses = Presses(game, dice)
        self._heuristic: Claims | Odds | None = None
        self._proof: Proof | None = None
        if game.name == "texas3step":  # No maker's game can have either name.
            from hexcore.opponent import claims, proof

            self._heuristic, self._proof = claims.Claims(game), proof.Proof(game)
        elif game.name == "tictactwo":
            from hexcore.opponent import odds

            self._heuristic = odds.Odds(game)
        # A game's own worths can allow for the odds of a roll. A search that went on past one
        # guessed roll would overrule them, so in such a game each line stops at a roll.
        self._stops_at_dice = type(game).worth is not Game.worth or game.name == "tictactwo"
        self._gestures = 1 if self._heuristic or type(game).move_for is Game.move_for else 2

        # These have an entry for each press in the real position. A worth of 0 rules the press out.
        self._worths = array("H", bytes(2 * self._gestures * MAX_TILES))
        self._keeps_turn = bytearray(self._gestures * MAX_TILES)
        # These have an entry for each level of the search.
        self._tried = [0] * _LEVELS  # How many presses have been tried.
        self._killers = [0] * _LEVELS  # The press that last settled it, which is tried first.
        self._depths = bytearray(_LEVELS)  # How many whole moves lead to it.
        self._attacks = bytearray(_LEVELS)  # Whether its player is the one whose win is sought.
        self._has_moved = bytearray(_LEVELS)  # Whether any press was a move.
        self._is_mid_turn = bytearray(_LEVELS)  # Whether its player made the last press too.

        self._present = bytearray(0)
        self.press = NO_PRESS  # The best so far.
        self.is_done = True
        self._trying = NO_PRESS  # The first press of the line that is being searched.
        self._player = self._count = self._pass = self._last_pass = self._level = self._root = 0
        self._weighs = self._proves = self._was_cut = False
        self._any_keeps_turn = self._must_end = self._may_stall = self._can_reselect = False

    @property
    def tries(self) -> int:
        return self.presses.tries

    def begin(
        self,
        skill: int,
        present: bytearray,
        shape: int,
        is_mid_turn: bool = False,
        must_end: bool = False,
    ) -> None:
        """`present` says which spots have a tile, and `shape` is a hash of the board's shape.

        In mid-turn, the last press was this player's own. `must_end` asks for a press that ends
        the turn, if there is one.
        """
        self._present = present
        self._player = self._game.turn()
        self._count = self._gestures * self._board.size
        self._pass = self._level = self._root = 0
        self.press = self._trying = NO_PRESS
        self.is_done = self._was_cut = False
        self._any_keeps_turn = self._may_stall = self._can_reselect = False
        self._must_end = must_end
        # The weaker skills are careless at random. Fair always blocks a win, but uses the worths
        # only half of the time. Easy never uses them, and looks for a block one time in four.
        is_alert = self._dice.below(4 if skill == EASY else 2) == 0
        self._weighs = skill == BEST or (skill != EASY and is_alert)
        self._last_pass = (
            _DEEPEST if skill == BEST else _BLOCK if is_alert or skill != EASY else _SURVIVE
        )
        self._proves = self._proof is not None and skill == BEST and self._proof.begin(shape)
        for level in range(_LEVELS):
            self._killers[level] = 0
        self._is_mid_turn[0] = is_mid_turn
        self.presses.begin()

    def cell(self) -> int:
        return self.press % self._board.size

    def gesture(self) -> int:
        return CLICK + self.press // self._board.size

    def has_weighed(self) -> bool:
        return self._pass != _WEIGH

    def keeps_turn(self) -> bool:
        """Whether the same player would press again after `press`."""
        return self._keeps_turn[self.press] == 1

    def think(self) -> int:
        """Search for one slice. Returns the microseconds that it takes on a chip."""
        presses = self.presses
        presses.begin_slice(self._level)
        while presses.spent_us < SLICE_US and not self.is_done:
            if self._pass == _WEIGH:
                self._weigh()
            elif self._proves:
                self._prove()
            elif self._trying == NO_PRESS:
                self._start_line()
            else:
                self._search()
        presses.restore(0)
        return presses.spent_us

    def _weigh(self) -> None:
        """Try the next press in the real position, and note its worth."""
        game, presses, press = self._game, self.presses, self._root
        cell = press % self._board.size
        worth = self._keeps_turn[press] = 0
        if self._present[self._board.spots[cell]] and presses.make(press):
            winner = game.winner() if game.is_over() else NOBODY
            is_wanted = self._may_stall or not (
                (self._must_end and presses.kept_turn)
                or presses.has_stalled(press, 0, self._is_mid_turn[0] == 1)
            )
            presses.restore(0)
            self._keeps_turn[press] = presses.kept_turn
            self._any_keeps_turn |= presses.kept_turn
            if winner == self._player:
                self.press, self.is_done = press, True
                return
            if is_wanted and winner == NOBODY:
                worth = max(-_MOST_WORTH, min(self._worth(cell), _MOST_WORTH))
                worth = (worth + _MOST_WORTH + 1) * _TIES + self._dice.below(_TIES)
            if is_wanted and (self.press == NO_PRESS or worth > self._worths[self.press]):
                self.press = press
        self._worths[press] = worth
        self._root += 1
        if self._root < self._count:
            return
        if self.press == NO_PRESS and self._any_keeps_turn and not self._may_stall:
            # Only stalling is left, as when the selected piece cannot move. Weigh those presses.
            self._may_stall, self._root = True, 0
        else:
            self._next_pass()

    def _worth(self, cell: int) -> int:
        if not self._weighs:
            return 0
        if not self._heuristic:
            self.presses.charge(WINDOWS_US)
            return self._game.worth(cell)
        worth = self._heuristic.worth(cell, self._present)
        self.presses.charge(WINDOWS_US * self._heuristic.sums)
        return worth

    def _prove(self) -> None:
        proof, presses = self._proof, self.presses
        assert proof
        presses.charge(proof.think(self._worths, SLICE_US - presses.spent_us))
        self.is_done = proof.is_done
        if proof.choice != NO_PRESS:
            self.press = proof.choice

    def _next_pass(self) -> None:
        # If no line was cut short, a deeper pass would find nothing new.
        is_exhausted = self.press == NO_PRESS or (self._pass >= _BLOCK and not self._was_cut)
        self._pass = self._pass + 1 if self._pass or self._any_keeps_turn else _BLOCK
        self._root = 0
        self._was_cut = False
        self.is_done = is_exhausted or self._pass > self._last_pass

    def _start_line(self) -> None:
        """Take the next press of this pass, and make it."""
        if _DEPTHS[self._pass] > 0:
            press = self._root
            self._root += 1
            if press == self._count:
                self._next_pass()
                return
        else:
            press = self._killers[1]  # The cell on which the enemy won is the likeliest block.
            if self._any_keeps_turn or not (self._root and self._worths[press]):
                press = self._worthiest()
            self._root = 1
            if not self._worths[press]:
                self.is_done = True  # Every press loses. The last pass's choice loses latest.
                return
            if self._pass == _FINISH:
                self.press = press  # If time runs out, this beats one that is known to be stuck.
        self.presses.charge(REFUSED_US // 4)
        if self._worths[press]:
            self._trying = press
            if not self.presses.make(press):
                self._worths[press], self._trying = 0, NO_PRESS  # With these dice it is no move.
            elif not self._descend():
                self._end_line(self._has_attacker_won())

    def _search(self) -> None:
        """Try one press at this level. The attacker needs one win, and the defender one escape."""
        level, presses = self._level, self.presses
        tried, killer = self._tried[level], self._killers[level]
        is_mid_turn = self._is_mid_turn[level] == 1
        if tried > self._count:
            # A defender who has no move at all is not beaten, unless they chose to get stuck.
            is_beaten = is_mid_turn or self._has_moved[level] == 1
            self._level -= 1
            self._back_up(is_beaten and not self._attacks[level])
            return
        self._tried[level] = tried + 1
        press = tried - 1 if tried else killer
        if self._pass == _FINISH and self._can_reselect and self._is_other_selection(press):
            presses.charge(REFUSED_US // 4)
            return
        if (tried and press == killer) or not presses.make(press):
            return
        if presses.has_stalled(press, level, is_mid_turn):
            self._can_reselect |= press != self._trying
            presses.restore(level)
            return
        self._has_moved[level] = True
        if not self._descend():
            self._back_up(self._has_attacker_won())

    def _is_other_selection(self, press: int) -> bool:
        """Whether the press would only select another piece.

        Once one selection has been seen to replace another, all are assumed to, because testing
        every pair would take seconds.
        """
        return press != self._trying and self._keeps_turn[press] == 1

    def _descend(self) -> bool:
        """Go one level deeper after the press just made. Returns False if its line ends here."""
        game, presses, sought = self._game, self.presses, _DEPTHS[self._pass]
        if game.is_over() or (self._stops_at_dice and presses.drew_dice):
            return False
        level = self._level + 1
        depth = self._depths[level - 1]
        attacks = (game.turn() == self._player) == (sought > 0)
        # In each move, one press that keeps the turn adds no depth. So a move may take two levels.
        was_free = level > 1 and depth == self._depths[level - 2]
        is_whole = was_free or not presses.kept_turn
        depth += is_whole
        # A line ends with the attacker's move, as a further reply could not give them the win.
        if level == presses.levels or (is_whole and depth >= abs(sought) - (0 if attacks else 1)):
            self._was_cut = True
            return False
        self._level = level
        self._tried[level] = self._has_moved[level] = 0
        self._depths[level] = depth
        self._attacks[level] = attacks
        self._is_mid_turn[level] = presses.kept_turn
        presses.save(level)
        return True

    def _back_up(self, has_won: bool) -> None:
        """Take the result of this level's last press, which may settle several levels."""
        while self._level and has_won == (self._attacks[self._level] == 1):
            level = self._level
            if self._tried[level] > 1:
                self._killers[level] = self._tried[level] - 2
            self._level -= 1
        self.presses.restore(self._level)
        if not self._level:
            self._end_line(has_won)

    def _end_line(self, has_won: bool) -> None:
        press, self._trying = self._trying, NO_PRESS
        self.presses.restore(0)
        if _DEPTHS[self._pass] > 0:
            if has_won:
                self.press, self.is_done = press, True
        elif has_won:
            self._worths[press] = 0
        else:
            self.press = press
            self._next_pass()

    def _has_attacker_won(self) -> bool:
        game = self._game
        if self._pass == _FINISH or not game.is_over() or game.winner() == NOBODY:
            return False
        return (game.winner() == self._player) == (_DEPTHS[self._pass] > 0)

    @micropython.viper
    def _worthiest(self) -> int:
        worths = ptr16(self._worths)
        best = 0
        for press in range(int(self._count)):
            if worths[press] > worths[best]:
                best = press
        return best
