"""Asks any game's own rules which presses are allowed in a state, and where they lead."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping

from hexcore.base.dice import Dice
from hexcore.rules.game import NO_MOVE, Game
from hexcore.rules.gestures import CLICK, LONG_PRESS
from hexsim.solver.limits import Unsolvable
from hexsim.solver.position import Position, State, load_state, state_of

Press = tuple[int, int]  # A cell and a gesture.
Outcomes = dict[State, float]  # Each with its probability.

_MOST_DRAWS = 5000
_NEGLIGIBLE = 1e-12  # A game may roll again without end. A run of rolls this rare is dropped.


class Rules:
    def __init__(self, position: Position, gestures: tuple[int, ...] = (CLICK, LONG_PRESS)) -> None:
        self.game = position.new_game()
        self._gestures = (CLICK,) if position.game.move_for is Game.move_for else gestures

    def at(self, state: State) -> Game:
        """The game in that state, until the next call of any method."""
        load_state(self.game.board, state)
        return self.game

    def presses(self, state: State) -> dict[Press, Outcomes]:
        """Every allowed press, with every way in which the dice can fall."""
        if self.at(state).is_over():
            return {}
        return {p: found for p in self._all_presses() if (found := self._outcomes(state, p))}

    def outcomes(self, state: State, press: Press) -> Outcomes:
        """Where one press may lead: nowhere, if it is refused."""
        self.at(state)
        return self._outcomes(state, press)

    def sample(self, state: State, dice: Dice) -> dict[Press, State]:
        """Every allowed press, with one way in which the dice can fall."""
        if self.at(state).is_over():
            return {}
        moves = {press: self._move(press, dice) for press in self._all_presses()}
        return {p: self._after(state, p[0], move) for p, move in moves.items() if move != NO_MOVE}

    def press(self, press: Press, dice: Dice) -> bool:
        """Make a press in `game`, as a tile would, and say whether it was allowed."""
        move = self._move(press, dice)
        if move != NO_MOVE:
            self.game.apply(press[0], move)
        return move != NO_MOVE

    def shuffled_presses(self, rng: random.Random) -> Iterator[Press]:
        presses = self._all_presses()
        while presses:
            yield presses.pop(rng.randrange(len(presses)))

    def _all_presses(self) -> list[Press]:
        return [(c, gesture) for gesture in self._gestures for c in range(self.game.board.size)]

    def _move(self, press: Press, dice: Dice) -> int:
        move = self.game.move_for(*press, dice)
        return move if move != NO_MOVE and self.game.allows(press[0], move) else NO_MOVE

    def _after(self, state: State, cell: int, move: int) -> State:
        self.game.apply(cell, move)
        after = state_of(self.game.board)
        self.at(state)
        return after

    def _outcomes(self, state: State, press: Press) -> Outcomes:
        outcomes: Outcomes = {}
        moves = self._moves(press)
        total = sum(moves.values())  # If the dice make a press void, the player presses again.
        for move, weight in moves.items():
            after = self._after(state, press[0], move)
            outcomes[after] = outcomes.get(after, 0) + weight / total
        return outcomes

    def _moves(self, press: Press) -> Mapping[int, float]:
        if press[1] == CLICK and type(self.game).chances is not Game.chances:
            return self.game.chances(press[0])
        # The game does not list its chances, so find them by trying every draw of the dice.
        moves: dict[int, float] = defaultdict(float)
        dice = _EveryDraw()
        for _ in range(_MOST_DRAWS):
            try:
                if (move := self._move(press, dice)) != NO_MOVE:
                    moves[move] += dice.chance
            except _TooRare:
                pass
            if not dice.advance():
                return moves
        raise Unsolvable(
            f"one press in {self.game.name} has over {_MOST_DRAWS} random outcomes, which is too "
            "many to solve. Draw fewer numbers, with dice.below() or dice.roll()."
        )


class _TooRare(Exception):
    pass


class _EveryDraw(Dice):
    """Goes through all the sequences of draws that a function can make, one for each call."""

    def __init__(self) -> None:
        self.chance = 1.0
        self._draws: list[list[int]] = []  # The number drawn, and its limit.
        self._used = 0

    def bits(self) -> int:
        return self.below(0x8000)

    def below(self, limit: int) -> int:
        if self.chance < _NEGLIGIBLE:
            raise _TooRare
        if self._used == len(self._draws):
            self._draws.append([0, limit])
        self.chance /= limit
        self._used += 1
        return self._draws[self._used - 1][0]

    def advance(self) -> bool:
        """Start on the next sequence, if there is one."""
        self.chance = 1.0
        self._used = 0
        while self._draws and self._draws[-1][0] + 1 == self._draws[-1][1]:
            self._draws.pop()
        if self._draws:
            self._draws[-1][0] += 1
        return bool(self._draws)
