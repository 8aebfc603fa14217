"""Plays a live game on recorded tiles for `check`, steered by the code that has yet to run.

Random presses seldom get far in a game, because a player has to answer what the tiles show. So each
game here is played by a policy: a table that gives a gesture for each situation, where a tile's
situation is the set of statements that it has just run. "When a tile runs the line that paints the
firefly, click it" is such an entry. Entries are drawn at random when a situation is first met.

A policy that runs new code, or takes one of the game's counters to a new value, is kept. Later
games vary the kept policies, as a coverage-guided fuzzer varies its inputs. The effort is counted
in simulated time, so a seed gives the same verdict on any computer.
"""

import itertools
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from hexcore.live.game import NEVER_MS, LiveGame
from hexsim.inputs.catalogue import Choice
from hexsim.inputs.layouts import Layout
from hexsim.inputs.reserved_names import RESERVED
from hexsim.inputs.scenario import Scenario
from hexsim.world.simtile import SimTile
from hextools.maker.coverage import Coverage, ProbedTile
from hextools.maker.gestures import WEIGHTS, Hand

# Effort is in tile-seconds: one tile simulated for one second. Running the game's own code adds to
# it, so that a heavy game takes no longer to check than a light one.
_EFFORT_PER_CHIP_SECOND = 4
MOST_EFFORT = 1900
_PATIENCE = 1300  # The search ends after this much effort that reached no new code.
_PATIENCE_FOR_PARTS = 150  # The same, once only parts of lines are left.

_GLANCE_MS = 100  # The time between looks at the tiles.
_SHORTEST_GAME_MS = 8000
_LONGEST_GAME_MS = 70_000
_EXTENSION_MS = 6000  # A game goes on for this long after it last made progress.
_HANDS_OFF_MS = 7000  # A game may then be left alone for this long, to reach the code for losing.
_LONG_WAIT_MS = 125_000  # One game is left alone for this long, or until its timers have run out.
_LONGEST_WAIT_MS = 600_000
_HIGHEST_COUNT = 64  # A counter that rises above this no longer counts as progress.
_INACTION = 0.45  # The share of situations in which a policy does nothing.

Setup = tuple[Choice, Layout]


@dataclass(frozen=True)
class Policy:
    setup: Setup
    sees_ticks: bool = False  # Otherwise a situation is only what `look` ran.
    restlessness: float = 0  # The chance, at each glance, of a random gesture on a random tile.
    reactions: dict[Hashable, str | None] = field(default_factory=dict)


class LivePlayer:
    def __init__(self, coverage: Coverage, setups: Sequence[Setup], rng: Random) -> None:
        self._coverage = coverage
        self._probe = coverage.probe
        self._setups = setups
        self._rng = rng
        self._kept: list[tuple[Policy, int]] = []  # Each with its weight in the choice of a parent.
        self._counts: set[tuple[str, int]] = set()
        self.effort = 0.0

    def games(self, is_endless: bool) -> Iterator[None]:
        """Play one game for each item taken. Unless it is endless, it stops when nothing is new."""
        layouts = {len(layout): layout for _, layout in self._setups}
        for setup in self._setups[: len(layouts)]:
            self._play_every_gesture(setup)
            yield
        last_new_at, has_waited = self.effort, False
        while is_endless or not self._is_done(self.effort - last_new_at):
            reached = len(self._probe.reached)
            if not has_waited and self.effort - last_new_at > _PATIENCE / 2:
                has_waited = True
                self._play_waiting()
            else:
                self._play_policy(self._next_policy())
            if len(self._probe.reached) > reached:
                last_new_at = self.effort
            yield

    def _is_done(self, fruitless_effort: float) -> bool:
        patience = _PATIENCE_FOR_PARTS if self._probe.has_reached_all_lines else _PATIENCE
        is_spent = fruitless_effort > patience or self.effort > MOST_EFFORT
        return is_spent or self._probe.has_reached_all_parts

    def _play_every_gesture(self, setup: Setup) -> None:
        """Make each gesture once, within a fixed effort. A large table gets only some of them."""
        game = _PlayedTable(self._coverage, setup, self._rng)
        gestures = [name for name in WEIGHTS if name != "sleep" or len(setup[1]) == 2]
        for gesture in gestures[:1] + self._rng.sample(gestures, len(gestures)):
            if game.effort > 70:
                break
            game.hand.make(gesture, self._rng.choice(game.tiles))
            game.wait(500)
        self.effort += game.end(keeps_all=True)

    def _play_waiting(self) -> None:
        """Leave the smallest table alone for minutes, for code that runs only after a long time."""
        game = _PlayedTable(
            self._coverage, min(self._setups, key=lambda setup: len(setup[1])), self._rng
        )
        game.hand.make("click", game.tiles[0])
        game.wait(1000)
        timers = [timer.left_ms for each in game.copies() for timer in each.all_timers]
        wait_ms = max([_LONG_WAIT_MS, *(ms + 1000 for ms in timers if ms < NEVER_MS)])
        game.wait(min(wait_ms, _LONGEST_WAIT_MS) // len(game.tiles))
        game.hand.make("click", game.tiles[0])
        game.wait(1000)
        self.effort += game.end(keeps_all=False)

    def _next_policy(self) -> Policy:
        rng = self._rng
        # Small tables are picked more often, as they cost less and reach a game's end sooner.
        weights = [max(2, len(layout)) ** -2 for _, layout in self._setups]
        setup = rng.choices(self._setups, weights)[0]
        if not self._kept or rng.random() < 0.4:
            return Policy(setup, rng.random() < 0.35, rng.choice((0, 0, 0.02, 0.1)))
        parent: Policy = rng.choices(*zip(*self._kept, strict=True))[0]
        forgotten = rng.sample(
            list(parent.reactions), min(len(parent.reactions), rng.randint(0, 2))
        )
        reactions = {key: value for key, value in parent.reactions.items() if key not in forgotten}
        return replace(
            parent,
            setup=setup if rng.random() < 0.3 else parent.setup,
            restlessness=parent.restlessness if rng.random() < 0.6 else rng.choice((0, 0.02)),
            reactions=reactions,
        )

    def _play_policy(self, policy: Policy) -> None:
        rng = self._rng
        game = _PlayedTable(self._coverage, policy.setup, rng)
        reached = began_with = len(self._probe.reached)
        counted = 0
        end_ms = _SHORTEST_GAME_MS
        while game.now_ms < min(end_ms, _LONGEST_GAME_MS):
            if rng.random() < policy.restlessness:
                game.hand.make(self._random_gesture(), rng.choice(game.tiles))
            elif wanted := list(self._reactions(policy, game.tiles)):
                game.hand.make(*rng.choice(wanted))
            game.wait(_GLANCE_MS)
            if (len(game.counts), len(self._probe.reached)) != (counted, reached):
                counted, reached = len(game.counts), len(self._probe.reached)
                end_ms = max(end_ms, round(game.now_ms) + _EXTENSION_MS)
        progress = len(game.counts - self._counts) + len(self._probe.reached) - began_with
        if progress or rng.random() < 0.2:
            game.wait(_HANDS_OFF_MS)
        if progress:
            self._counts |= game.counts
            self._kept = [(kept, (weight + 1) // 2) for kept, weight in self._kept]
            self._kept.append((policy, 16))
        self.effort += game.end(keeps_all=False)

    def _reactions(self, policy: Policy, tiles: list[SimTile]) -> Iterator[tuple[str, SimTile]]:
        for tile in tiles:
            if isinstance(core := tile.core, ProbedTile):
                situation = (core.last_look, core.last_tick if policy.sees_ticks else None)
                if situation not in policy.reactions:
                    is_idle = self._rng.random() < _INACTION
                    policy.reactions[situation] = None if is_idle else self._random_gesture()
                if gesture := policy.reactions[situation]:
                    yield gesture, tile

    def _random_gesture(self) -> str:
        return self._rng.choices(list(WEIGHTS), list(WEIGHTS.values()))[0]


class _PlayedTable:
    """One game on one table. Its lights are rendered, and its counters noted, at every glance."""

    def __init__(self, coverage: Coverage, setup: Setup, rng: Random) -> None:
        self._coverage = coverage
        self._chip_ms_before = coverage.probe.total_ms
        choice, layout = setup
        runner = coverage.begin_game(Scenario(layout, [], choice), rng.getrandbits(30))
        self._table = runner.table
        self.tiles = list(self._table.tiles.values())
        self.hand = Hand(self._table, rng, self.wait)
        self.counts: set[tuple[str, int]] = set()  # Each counter, with each value that it rose to.
        self._numbers: dict[str, set[int]] = {}  # The values of each at the last glance.
        self.wait(800)

    @property
    def now_ms(self) -> float:
        return self._table.now_ms

    @property
    def effort(self) -> float:
        chip_ms = self._coverage.probe.total_ms - self._chip_ms_before
        return (len(self.tiles) * self.now_ms + _EFFORT_PER_CHIP_SECOND * chip_ms) / 1000

    def copies(self) -> list[LiveGame]:
        """Each running tile's own instance of the game."""
        return [game for tile in self.tiles if tile.core and (game := tile.insight.live_game)]

    def wait(self, duration_ms: int) -> None:
        for done_ms in range(0, duration_ms, _GLANCE_MS):
            self._table.run_for(min(_GLANCE_MS, duration_ms - done_ms))
            for tile in self.tiles:
                tile.leds(self.now_ms)
            self._note_counts()

    def end(self, keeps_all: bool) -> float:
        """Returns the effort that it took."""
        for game in self.copies():  # No tile calls these two, but they must not raise.
            game.instruction()
            game.facts()
        self._coverage.tally.presses += self.hand.presses
        self._coverage.end_game(keeps_all)
        return self.effort

    def _note_counts(self) -> None:
        """A counter is an attribute or a global that has just risen by one, like a score."""
        numbers: dict[str, set[int]] = {}
        for game in self.copies():
            module = getattr(game.look, "__wrapped__", game.look).__globals__
            for name, value in itertools.chain(vars(game).items(), module.items()):
                if type(value) is int and name not in RESERVED:
                    numbers.setdefault(name, set()).add(value)
        for name, values in numbers.items():
            before = self._numbers.get(name, values)
            if values != before and max(values) == max(before) + 1 <= _HIGHEST_COUNT:
                self.counts.add((name, max(values)))
        self._numbers = numbers
