"""Plays the tiles' opponent against other players, on a board with no simulated tiles.

It gets only as much thought as a chip would have time for.
"""

import functools
from random import Random

from hexcore.base.dice import Dice
from hexcore.base.hexes import SPOTS
from hexcore.opponent.costs import STEP_US
from hexcore.opponent.search import Search
from hexcore.opponent.turn import Turn
from hexcore.rules.board import BLANK
from hexcore.rules.gestures import CLICK
from hexcore.rules.seats import SKILLS
from hexsim.inputs.catalogue import choose
from hexsim.inputs.layouts import parse_layout
from hexsim.playing.solo import Solo
from hexsim.solver.claims import Analysis
from hexsim.solver.limits import Deadline
from hexsim.solver.position import Position, load_state, state_of

EVERYWHERE = bytearray([1]) * SPOTS


class Duel:
    def __init__(self, layout, game="texas3step", seed=0, **options):
        self.layout = parse_layout(layout) if isinstance(layout, str) else layout
        self.solo = Solo(choose(game, options), self.layout, Dice(seed))
        self.game, self.board = self.solo.game, self.solo.game.board
        self.rng = Random(seed)
        self.search = Search(self.game, Dice(seed + 1))
        self.turn, self.is_mid_turn = Turn(), False
        self.spent_us = self.longest_us = 0
        self._start = state_of(self.board)

    def again(self):
        load_state(self.board, self._start)
        self.is_mid_turn = False

    def press(self, cell, gesture=CLICK):
        return self.solo.press(self.solo.cells.index(cell) + 1, gesture)

    def choice(self, skill="best"):
        """The cell and gesture that the opponent would press. The board is left as it is."""
        before, spent_us = state_of(self.board), 0
        if not self.is_mid_turn:
            self.turn.begin()
        self.search.begin(
            SKILLS.index(skill), EVERYWHERE, 1, self.is_mid_turn, self.turn.must_end()
        )
        while not self.search.is_done and self.turn.has_time(self.search, spent_us // 1000):
            spent_us += STEP_US + self.search.think()
            assert state_of(self.board) == before
        self.spent_us, self.longest_us = spent_us, max(self.longest_us, spent_us)
        return self.search.cell(), self.search.gesture()

    def tiles(self, skill="best"):
        """Let the opponent make one press."""
        choice = self.choice(skill)
        player, blanks = self.game.turn(), self.board.counts[BLANK]
        self.search.presses.note_real_press()
        assert self.press(*choice)
        self.is_mid_turn = self.game.turn() == player and not self.game.is_over()
        self.turn.add_press(self.spent_us // 1000, self.board.counts[BLANK] < blanks)

    def whole_turn(self, skill="best"):
        """Returns how many presses it took, and how many milliseconds of thought."""
        presses = 0
        while not presses or self.is_mid_turn:
            self.tiles(skill)
            presses += 1
            assert presses < 100, "the turn does not end"
        return presses, self.turn.thought_ms

    def random(self):
        assert any(map(self.press, self.rng.sample(range(self.board.size), self.board.size)))

    def winning_cells(self):
        before, player, found = state_of(self.board), self.game.turn(), []
        for cell in range(self.board.size):
            if self.press(cell):
                found += [cell] * (self.game.is_over() and self.game.winner() == player)
                load_state(self.board, before)
        return found

    def safe_cells(self):
        """After these, the other player has no win in one."""
        before, player, found = state_of(self.board), self.game.turn(), []
        for cell in range(self.board.size):
            if self.press(cell):
                over = self.game.is_over()
                is_lost = self.game.winner() not in (0, player) if over else self.winning_cells()
                found += [] if is_lost else [cell]
                load_state(self.board, before)
        return found

    def child(self):
        """Takes a win, blocks one, and otherwise plays anywhere."""
        cells = self.winning_cells() or self.safe_cells()
        self.press(self.rng.choice(cells)) if cells else self.random()

    def results(self, games, skill, other, seat):
        """How many the tiles won, drew and lost."""
        counts = [0, 0, 0]
        for _ in range(games):
            self.again()
            while not self.game.is_over():
                self.tiles(skill) if self.game.turn() == seat else other()
            counts[1 if not self.game.winner() else 0 if self.game.winner() == seat else 2] += 1
        return counts

    def faults(self, games):
        """Positions of random games in which the tiles' choice is worse than perfect play's."""
        found = []
        for _ in range(games):
            self.again()
            while not self.game.is_over():
                values = claim_values(self.game)
                if values[self.choice()[0]] != max(values.values()):
                    found.append(bytes(self.board.owners[: self.board.size]))
                best = [cell for cell in values if values[cell] == max(values.values())]
                self.press(self.rng.choice(best)) if self.rng.random() < 0.6 else self.random()
        return found


def claim_values(game):
    """The value of each claim under perfect play, from the laptop's exact solver."""
    return _claim_values(Position.of(game))


@functools.lru_cache(10_000)
def _claim_values(position):
    analysis = Analysis(position, 1 << 22)
    list(analysis.deepen(Deadline(600)))
    bounds = {cell: claim.bounds() for claim in analysis.claims for cell in claim.cells}
    assert all(least == most for least, most in bounds.values())
    return {cell: least for cell, (least, _) in bounds.items()}
