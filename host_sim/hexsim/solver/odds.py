"""Two-player Tic-Tac-Two under perfect play, by value iteration.

A state is a board and both scores, seen by the player about to roll. Its *edge* is that player's
chance of winning less their chance of losing, which is what both play for.
"""

import threading
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from hexcore.games.tictactwo_rules import (
    CHANGE_SIDES,
    DIE_FACES,
    FLIP,
    MOVE,
    PLACE,
    SKIP,
    TicTacTwoRules,
)
from hexsim.solver import geometry
from hexsim.solver.boards import Boards, Ints
from hexsim.solver.limits import Deadline, Unsolvable

Floats = NDArray[np.float64]

MOST_TILES = 16
MOST_STATES = 6_000_000
TOLERANCE = 1e-11  # The largest change that one more sweep may make.

# The first three states are the ends of a game. The others follow, board by board.
_LOST, _DRAWN, _WON = range(3)
_ENDS = 3
_CHUNK = 1 << 15
# An error in a value changes sign with every turn. Without damping, the values would oscillate for
# as many sweeps as a game has turns.
_DAMPING = 0.8


def count_states(game: TicTacTwoRules) -> int:
    """About how many states the table would have. Raises Unsolvable if there can be none."""
    if game.players > 2:
        raise Unsolvable(
            "perfect play is defined only for two players, as more could take sides. "
            "Use --players 2."
        )
    if game.scoring and not game.points:
        raise Unsolvable("with --points 0 the scores have no bound. Give a target, such as 5.")
    size = game.board.size
    if size > MOST_TILES:
        raise Unsolvable(
            f"{size} tiles are too many to solve for Tic-Tac-Two, as every board needs a place in "
            f"a table. The limit is {MOST_TILES}: use a smaller layout, such as 3x3."
        )
    scores = game.points**2 if game.scoring else 1
    states: int = 3**size * scores // len(geometry.symmetries(game.board))
    if states > MOST_STATES:
        raise Unsolvable(
            f"this is too large to solve: it has about {states:,} positions, and the limit is "
            f"{MOST_STATES:,}. Use fewer tiles{' or fewer points' if game.scoring else ''}."
        )
    return states


class OddsTable:
    """The chances in every state of one setting. `improve` brings them closer to the exact ones."""

    def __init__(self, game: TicTacTwoRules) -> None:
        count_states(game)
        board = game.board
        self.sweeps = 0  # There are no estimates until the first sweep.
        self.is_exact = False
        self._scoring = game.scoring
        self._points = game.points if game.scoring else 1  # Without scoring, one line wins.
        faces = [f for f in DIE_FACES[game.die] if f != CHANGE_SIDES or game.six == "swap"]
        self._die = {action: faces.count(action) / len(faces) for action in faces}
        self._neighbours = [geometry.neighbours(board, cell) for cell in range(board.size)]
        self._boards = Boards(board.size, geometry.lines(board, game.length))
        self._lock = threading.Lock()
        self._work = self._solve(geometry.symmetries(board))

    def improve(self, deadline: Deadline) -> None:
        """Work until the table is exact or time is up. A later call carries on."""
        with self._lock:
            for _ in self._work:
                if deadline.passed():
                    return

    def chances(self, game: TicTacTwoRules) -> tuple[float, float]:
        """The chances of a win and of a draw for the player who is about to roll."""
        player = game.turn()
        owners = game.board.owners[: game.board.size]
        masks = [
            sum(1 << cell for cell, owner in enumerate(owners) if owner == game.symbol_of(holder))
            for holder in (player, 3 - player)
        ]
        facts = np.array([*masks, game.score(player), game.score(3 - player)], np.int32)
        (state,) = self._state(*facts[:, None])
        draw = float(self._draws[state]) if self._scoring else 0.0
        return (1 - draw + float(self._edges[state])) / 2, draw

    def _solve(self, symmetries: list[geometry.Symmetry]) -> Iterator[None]:
        yield from self._boards.enumerate(symmetries, with_lines=self._scoring)
        count = _ENDS + len(self._boards.mine) * self._points**2
        self._chunks = [slice(at, min(at + _CHUNK, count)) for at in range(_ENDS, count, _CHUNK)]
        self._edges = np.zeros(count)
        self._edges[:_ENDS] = -1, 0, 1
        self._draws = np.zeros(count if self._scoring else _ENDS)
        self._draws[_DRAWN] = 1
        # For each action, the state that its best use leads to.
        self._plans = {action: np.zeros(count, np.int32) for action in self._die}

        # Choosing the best moves costs far more than a sweep that uses them, so each choice is
        # followed by many sweeps.
        while True:
            for chunk in self._chunks:
                self._choose(chunk)
                yield
            change = max(self._sweep(self._edges, -1, chunk) for chunk in self._chunks)
            self.sweeps += 1
            if change < TOLERANCE:
                break
            yield from self._follow(self._edges, -1, max(change / 1000, TOLERANCE / 100))
        if self._scoring:
            yield from self._follow(self._draws, 1, TOLERANCE)
        self.is_exact = True
        del self._plans

    def _follow(self, values: Floats, sign: int, tolerance: float) -> Iterator[None]:
        while max(self._sweep(values, sign, chunk) for chunk in self._chunks) >= tolerance:
            yield

    def _sweep(self, values: Floats, sign: int, chunk: slice) -> float:
        """Move each value towards the mean over its next states. Returns the largest gap."""
        gaps = -values[chunk]
        for action, chance in self._die.items():
            gaps += sign * chance * values.take(self._plans[action][chunk])
        values[chunk] += _DAMPING * gaps
        return float(np.abs(gaps).max())

    def _choose(self, chunk: slice) -> None:
        states = np.arange(chunk.start - _ENDS, chunk.stop - _ENDS, dtype=np.int32)
        numbers, scores = np.divmod(states, self._points**2)
        my_points, their_points = np.divmod(scores, self._points)
        mine, theirs = self._boards.mine[numbers], self._boards.theirs[numbers]
        passed = self._state(theirs, mine, their_points, my_points)
        for action, plan in self._plans.items():
            if action == CHANGE_SIDES:
                plan[chunk] = self._state(mine, theirs, their_points, my_points)
                continue
            best = plan[chunk]
            best[:] = passed
            least = np.full(len(states), np.inf)
            for rows, new_mine, new_theirs in self._uses(action, mine, theirs):
                after = self._state_after(
                    new_theirs,
                    new_mine,
                    their_points.take(rows) + self._new_lines(theirs.take(rows), new_theirs),
                    my_points.take(rows) + self._new_lines(mine.take(rows), new_mine),
                )
                edges = self._edges.take(after)
                (better,) = np.nonzero(edges < least.take(rows))
                least[rows[better]] = edges[better]
                best[rows[better]] = after[better]

    def _uses(
        self, action: int, mine: Ints, theirs: Ints
    ) -> Iterator[tuple[NDArray[np.intp], Ints, Ints]]:
        """Each way to carry out an action: the boards that allow it, and what they become."""
        for cell in range(0 if action == SKIP else self._boards.size):
            bit = 1 << cell
            (rows,) = np.nonzero((mine | theirs) & bit == (0 if action == PLACE else bit))
            own, other = mine.take(rows), theirs.take(rows)
            if action == PLACE:
                yield rows, own | bit, other
            elif action == FLIP:
                yield rows, own ^ bit, other ^ bit
            elif action == MOVE:
                for to in self._neighbours[cell]:
                    rest = ~(bit | 1 << to)
                    yield (
                        rows,
                        own & rest | (own >> cell & 1) << to,
                        other & rest | (other >> cell & 1) << to,
                    )
            else:
                yield rows, own & ~bit, other & ~bit

    def _new_lines(self, before: Ints, after: Ints) -> Ints:
        lines_in = self._boards.lines_in
        return lines_in.take(after) - lines_in.take(after & before)

    def _state_after(self, mine: Ints, theirs: Ints, my_points: Ints, their_points: Ints) -> Ints:
        """As `_state`, for a turn that may have ended the game."""
        over = np.maximum(my_points, their_points) >= self._points
        if self._scoring:
            over |= mine | theirs == self._boards.full
        end = _DRAWN + np.sign(my_points - their_points)
        return np.where(over, end, self._state(mine, theirs, my_points, their_points))

    def _state(self, mine: Ints, theirs: Ints, my_points: Ints, their_points: Ints) -> Ints:
        number = self._boards.number(mine, theirs)
        state: Ints = _ENDS + (number * self._points + my_points) * self._points + their_points
        return state
