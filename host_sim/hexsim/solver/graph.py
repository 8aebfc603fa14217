"""Solves a small game for one or two players by listing its states, through `Game` alone.

A value is player 1's chance of winning less their chance of losing. Endless play is a draw,
but nobody may stall within their own turn, as by lifting a piece and putting it down for ever.
"""

from array import array

import numpy as np
from numpy.typing import NDArray

from hexsim.solver.limits import Deadline, Unsolvable
from hexsim.solver.position import Position
from hexsim.solver.rules import Press, Rules

Floats = NDArray[np.float64]

GRAPH_BYTES = 300_000_000
_STATE_BYTES = 200  # What a state costs here and while iterating, apart from its own bytes.
_OUTCOME_BYTES = 80
_DISCOUNT = 1 - 1e-10  # A later win is worth slightly less, so the quickest win is chosen.
_STALLED = -1.25  # Worse than any real move, and still a loss when rounded.
_TOLERANCE = 1e-13


class Graph:
    """State 0 is the position. A state has presses, and a press has outcomes."""

    def __init__(
        self, position: Position, deadline: Deadline, size_bytes: int = GRAPH_BYTES
    ) -> None:
        """Lists states, nearest first, until there are no more or time or memory runs out."""
        rules = Rules(position)
        if rules.game.players > 2:
            raise Unsolvable(
                f"perfect play is defined only for one or two players, and {rules.game.name} has "
                f"{rules.game.players} here."
            )
        self.presses = list(rules.presses(position.state))
        self.has_chance = False
        self.is_full = False
        states = [position.state]
        numbers = {position.state: 0}
        ends, signs, inner = array("d"), array("b"), array("q")
        first_press, first_outcome, targets, chances = (
            array("q"),
            array("q"),
            array("q"),
            array("d"),
        )
        for number, state in enumerate(states):
            used = len(states) * (_STATE_BYTES + len(state)) + len(targets) * _OUTCOME_BYTES
            self.is_full = used > size_bytes
            if number and (self.is_full or deadline.passed()):
                break
            game = rules.at(state)
            ends.append((0, 1, -1)[game.winner()] if game.is_over() else 0)
            if presses := rules.presses(state):
                inner.append(number)
                signs.append(1 if game.turn() == 1 else -1)
                first_press.append(len(first_outcome))
            for outcomes in presses.values():
                first_outcome.append(len(targets))
                self.has_chance |= len(outcomes) > 1
                for after, chance in outcomes.items():
                    if after not in numbers:
                        numbers[after] = len(states)
                        states.append(after)
                    targets.append(numbers[after])
                    chances.append(chance)

        self.size = len(states)
        self.is_whole = len(ends) == len(states)
        self._ends, self._signs, self._inner = map(np.asarray, (ends, signs, inner))
        self._first_press, self._first_outcome = map(np.asarray, (first_press, first_outcome))
        self._targets, self._chances = map(np.asarray, (targets, chances))
        self._press_counts = np.diff(self._first_press, append=len(first_outcome))
        self._press_signs = np.repeat(self._signs, self._press_counts)
        self._find_half_moves()

    def _find_half_moves(self) -> None:
        """Find the presses that involve no chance and keep the turn, and the states after them."""
        movers = np.zeros(self.size, np.int8)
        movers[self._inner] = self._signs
        leads_to = self._targets[self._first_outcome]
        is_sure = np.diff(self._first_outcome, append=len(self._targets)) == 1
        (self._half_moves,) = np.nonzero(is_sure & (movers[leads_to] == self._press_signs))
        self._halfway = np.searchsorted(self._inner, leads_to[self._half_moves])

    def values(self, deadline: Deadline, unlisted: int = 0) -> Floats:
        """Each state's value, if those that were not reached in time are worth `unlisted`."""
        values = np.full(self.size, float(unlisted))
        values[: len(self._ends)] = self._ends
        while self.presses:
            best = np.maximum.reduceat(self._for_mover(values), self._first_press)
            if _settles(values, self._inner, _DISCOUNT * self._signs * best):
                break
            deadline.check()
        return values

    def first_presses(self, values: Floats) -> dict[Press, float]:
        """What each press in the position is worth to the player who makes it."""
        return dict(zip(self.presses, self._for_mover(values).tolist(), strict=False))

    def chance_of_win(self, values: Floats, player: int, deadline: Deadline) -> float:
        """The player's chance if both sides play best by `values`. The graph must be whole."""
        worth = self._for_mover(values)
        best = np.repeat(np.maximum.reduceat(worth, self._first_press), self._press_counts)
        (good,) = np.nonzero(worth == best)
        chosen = good[np.searchsorted(good, self._first_press)]
        wins = (self._ends == (1 if player == 1 else -1)).astype(float)
        while not _settles(wins, self._inner, self._means(wins)[chosen]):
            deadline.check()
        return float(wins[0])

    def _means(self, values: Floats) -> Floats:
        return np.add.reduceat(values[self._targets] * self._chances, self._first_outcome)

    def _for_mover(self, values: Floats) -> Floats:
        worth: Floats = self._means(values) * self._press_signs
        # A half move is worth only what can be reached by finishing it.
        worth[self._half_moves] = _STALLED
        while len(self._half_moves):
            best = np.maximum.reduceat(worth, self._first_press)[self._halfway]
            if _settles(worth, self._half_moves, np.maximum(best - (1 - _DISCOUNT), _STALLED)):
                break
        return worth


def _settles(values: Floats, states: NDArray[np.int64], new: Floats) -> bool:
    """Give these states their new values, and say whether they had them already."""
    change = np.abs(new - values[states]).max()
    values[states] = new
    return bool(change < _TOLERANCE)
