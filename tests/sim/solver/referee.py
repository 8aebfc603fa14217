"""Slow and obvious play through the games' own classes, to hold the solver to."""

import itertools
from dataclasses import replace
from pathlib import Path

from hexcore.base.dice import Dice
from hexcore.rules.grid import NO_CELL
from hexsim.inputs.catalogue import choose
from hexsim.inputs.layouts import neighbours, parse_layout
from hexsim.solver import Position, advise
from hexsim.solver.limits import Deadline
from hexsim.solver.odds import OddsTable
from hexsim.solver.position import load_state, state_of
from hexsim.solver.solution import solve

OWN_GAMES = Path(__file__).parent / "own_games"
AMPLE_S = 3600  # Every search that gets this ends by itself, so no test hangs on a clock.


def choice_of(game, **options):
    return choose(game, options, OWN_GAMES)


def opening(layout, game="texas3step", **options):
    layout = parse_layout(layout) if isinstance(layout, str) else layout
    return Position.opening(choice_of(game, **options), layout)


def solved(layout, game="texas3step", deadline=None, **options):
    layout = parse_layout(layout) if isinstance(layout, str) else layout
    return solve(choice_of(game, **options), layout, deadline or Deadline(AMPLE_S))


def after_clock_reads(count):
    """A deadline that passes when the clock has been read this often."""
    return Deadline(count, itertools.count().__next__)


def blob(rng, size):
    """A random connected layout, compact enough to hold lines."""
    places = {(0, 0)}
    while len(places) < size:
        places.add(rng.choice([p for place in sorted(places) for p in neighbours(place)]))
    return sorted(places, key=lambda place: place[::-1])


class Referee:
    def __init__(self, position):
        self.position = position
        self.game = position.new_game()
        self.size = len(position.spots)
        self._values = {}

    def at(self, state):
        load_state(self.game.board, state)
        return self.game

    def click(self, state, cell):
        """Each state that the click may lead to, with its chance."""
        weights = self.at(state).chances(cell)
        outcomes = []
        for move, weight in weights.items():
            assert self.at(state).allows(cell, move)
            self.game.apply(cell, move)
            outcomes.append((state_of(self.game.board), weight / sum(weights.values())))
        return outcomes

    def clicks(self, state):
        """For a game without chance: the state after each allowed click."""
        found = ((cell, self.click(state, cell)) for cell in range(self.size))
        return ((cell, outcomes[0][0]) for cell, outcomes in found if outcomes)

    def value(self, state):
        """Minimax: 1 if player 1 wins, -1 if player 2 does, 0 for a draw."""
        if state not in self._values:
            game = self.at(state)
            if game.is_over():
                return (0, 1, -1)[game.winner()]
            sign = 1 if game.turn() == 1 else -1
            best = -1
            for _, after in self.clicks(state):
                if (best := max(best, sign * self.value(after))) == 1:
                    break
            self._values[state] = sign * best
        return self._values[state]

    def wander(self, rng, clicks):
        """The position after this many random clicks, or after the last that left the game open."""
        state = self.position.state
        for _ in range(clicks):
            self.at(state)
            cell = rng.choice([cell for cell in range(self.size) if self.game.chances(cell)])
            states, chances = zip(*self.click(state, cell), strict=True)
            (after,) = rng.choices(states, chances)
            if self.at(after).is_over():
                break
            state = after
        return replace(self.position, state=state)


def play_match(position, levels, seed, time_limit_s=AMPLE_S):
    """The winner of one game between the computer's levels. Every press must be allowed."""
    game = position.new_game()
    dice = Dice(seed)
    for _ in range(20_000):
        if game.is_over():
            return game.winner()
        advice = advise(Position.of(game), levels[game.turn() - 1], seed, time_limit_s)
        move = game.move_for(advice.cell, advice.gesture, dice)
        assert game.allows(advice.cell, move)
        game.apply(advice.cell, move)
    raise AssertionError("the game did not end")


def table_for(position):
    odds = OddsTable(position.new_game())
    odds.improve(Deadline(AMPLE_S))
    assert odds.is_exact
    return odds


def ways_to_end(referee, odds, state, player):
    """The player's edge and the chance of a draw, for each way to finish the turn."""
    game = referee.at(state)
    if game.is_over():
        return [((1 if game.winner() == player else -1, 0) if game.winner() else (0, 1))]
    if not game.awaited():
        win, draw = odds.chances(game)
        return [((2 * win + draw - 1) * (1 if game.turn() == player else -1), draw)]
    lifted = game.lifted()
    afters = [after for cell, after in referee.clicks(state) if cell != lifted or lifted == NO_CELL]
    return [way for after in afters for way in ways_to_end(referee, odds, after, player)]


def after_claims(position, *cells):
    referee = Referee(position)
    state = position.state
    for cell in cells:
        ((state, _),) = referee.click(state, cell)
    return replace(position, state=state)
