"""The Tic-Tac-Two opponent: tries every way to finish the turn, and judges where each leads."""

import functools
import random
from collections.abc import Callable, Iterator

from hexcore.games.tictactwo_rules import MOVE, TicTacTwoRules
from hexcore.rules.board import BLANK
from hexcore.rules.gestures import CLICK
from hexcore.rules.grid import NO_CELL
from hexsim.solver import geometry
from hexsim.solver.advice import BEST, DRAW, EASY, FAIR, LOSS, WIN, Advice
from hexsim.solver.limits import HAS_NUMPY, Deadline, Unsolvable
from hexsim.solver.position import Position, State
from hexsim.solver.rules import Outcomes, Rules

if HAS_NUMPY:
    from hexsim.solver.odds import OddsTable, count_states

MOST_STATES = 300_000  # A larger table would not be ready before the game was over.
_DECISIVE = 1e6  # The worth of a win, above any guess.
_POINT = 4.0  # The worth of a point, where a line about to be completed is worth about 1.
_NOISE = 0.5  # How far the fair level misjudges a turn, on the same scale.
_SAME = 1e-9


class _Turn:
    def __init__(self, position: Position) -> None:
        self.rules = Rules(position, (CLICK,))
        assert isinstance(self.rules.game, TicTacTwoRules)
        self.game = self.rules.game
        self.player = self.game.turn()
        self._state = position.state
        self._owners = position.state[: len(position.spots)]
        self._symbol = self.game.symbol_of(self.player)
        self._lines_through = _lines_through(position.setting())

    def endings(self) -> Iterator[tuple[list[int], Outcomes]]:
        """The clicks of each way to carry out the action, and where they may lead."""
        rules, state = self.rules, self._state
        rules.at(state)
        lifted = self.game.lifted()
        if self.game.awaited() != MOVE:
            yield from (([cell], found) for (cell, _), found in rules.presses(state).items())
            return
        lead_in = []
        if lifted != NO_CELL:
            yield from self._drops(state, [], lifted)
            lead_in = [lifted]
            (state,) = rules.outcomes(state, (lifted, CLICK))
        for (cell, _), (holding,) in rules.presses(state).items():
            if cell != lifted:
                yield from self._drops(holding, [*lead_in, cell], cell)

    def _drops(
        self, state: State, clicks: list[int], lifted: int
    ) -> Iterator[tuple[list[int], Outcomes]]:
        for cell in geometry.neighbours(self.game.board, lifted):
            yield [*clicks, cell], self.rules.outcomes(state, (cell, CLICK))

    def mean(self, outcomes: Outcomes, judge: Callable[[], float], win: float) -> float:
        """The mean worth of these outcomes to the player.

        A win is worth `win`, and a loss `-win`. For a game that is not over, `judge` is called
        while `self.game` is in that state.
        """
        total = 0.0
        for state, chance in outcomes.items():
            game = self.rules.at(state)
            if not game.is_over():
                total += chance * judge()
            elif game.winner():
                total += chance * (win if game.winner() == self.player else -win)
        return total

    def guess(self) -> float:
        """The player's lead in points, and how the turn has changed the lines that it touched."""
        game = self.game
        owners = game.board.owners
        changed = [cell for cell, owner in enumerate(self._owners) if owners[cell] != owner]
        worth = 0.0
        for line in {line for cell in changed for line in self._lines_through[cell]}:
            worth += _line_worth(bytes(owners[cell] for cell in line), self._symbol)
            worth -= _line_worth(bytes(self._owners[cell] for cell in line), self._symbol)
        rivals = [game.score(p) for p in range(1, game.players + 1) if p != self.player]
        return worth + _POINT * (game.score(self.player) - max(rivals))


def advise(position: Position, level: str, rng: random.Random, deadline: Deadline) -> Advice:
    turn = _Turn(position)
    game = turn.game
    odds = _table(position.setting()) if level == BEST else None
    if odds:
        odds.improve(deadline.share(0.9))
    exact = odds if odds and odds.is_exact else None
    if not game.awaited():
        chance = exact.chances(game)[0] if exact else None
        return Advice(rng.randrange(game.board.size), win_chance=chance)

    def edge() -> float:
        assert odds
        their_win, draw = odds.chances(game)
        return 1 - draw - 2 * their_win

    def merit(clicks: list[int], outcomes: Outcomes) -> float:
        if odds and odds.sweeps > 1:
            worth = turn.mean(outcomes, edge, 1)
        elif level == EASY:
            worth = turn.mean(outcomes, rng.random, _DECISIVE)
        else:
            worth = turn.mean(outcomes, turn.guess, _DECISIVE)
            worth += rng.uniform(0, _NOISE) if level == FAIR else 0
        # Putting a symbol down again must gain something, or the turn might never end.
        return worth + _SAME * (rng.random() - 2 * len(clicks))

    lifted = game.lifted()
    endings = [ending for ending in turn.endings() if level == BEST or ending[0][0] != lifted]
    clicks, outcomes = max(endings, key=lambda ending: merit(*ending))
    decided = turn.mean(outcomes, lambda: 0, 1)
    if abs(decided) > 1 - _SAME:
        result = WIN if decided > 0 else LOSS
        return Advice(clicks[0], CLICK, result, result)
    if not exact:
        return Advice(clicks[0])
    (after,) = outcomes
    if turn.rules.at(after).is_over():
        return Advice(clicks[0], CLICK, DRAW, DRAW)
    return Advice(clicks[0], win_chance=1 - sum(exact.chances(game)))


@functools.cache
def _line_worth(line: bytes, my_symbol: int) -> float:
    """A guess at what a line is worth to the holder of `my_symbol`.

    Any symbol can be flipped or moved onto, so a mixed line still counts for something.
    """
    worth = 0.0
    for symbol in set(line) - {BLANK}:
        missing = len(line) - line.count(symbol)
        nearness = 0.25 ** (missing - 1) * 0.7 ** (missing - line.count(BLANK)) if missing else 0
        worth += nearness if symbol == my_symbol else -1.5 * nearness  # The others move first.
    return worth


@functools.lru_cache(maxsize=1)
def _lines_through(setting: Position) -> list[list[tuple[int, ...]]]:
    game = setting.new_game()
    assert isinstance(game, TicTacTwoRules)
    through: list[list[tuple[int, ...]]] = [[] for _ in setting.spots]
    for mask in geometry.lines(game.board, game.length):
        line = tuple(geometry.bits(mask))
        for cell in line:
            through[cell].append(line)
    return through


@functools.lru_cache(maxsize=2)
def _table(setting: Position) -> "OddsTable | None":
    if not HAS_NUMPY:
        return None
    game = setting.new_game()
    assert isinstance(game, TicTacTwoRules)
    try:
        return OddsTable(game) if count_states(game) <= MOST_STATES else None
    except Unsolvable:
        return None
