"""A simulated table that takes input while it runs, and records that input as timed steps.

The simulator is deterministic, so the layout, the seed and those steps replay the table exactly.
Time stops only at whole milliseconds, because a step can name nothing finer. No clock is read here.
"""

import contextlib
import enum
import heapq
import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from hexcore.base.hexes import MAX_ACROSS
from hexsim.inputs import layouts
from hexsim.inputs.catalogue import Choice
from hexsim.inputs.errors import InputError
from hexsim.inputs.scenario import Scenario
from hexsim.inputs.steps import FAULT_VERBS, Step, StepReader
from hexsim.playing.runner import Runner
from hexsim.world import agreement
from hexsim.world.console import PrintListener, print_to_stderr
from hexsim.world.flash import WRITE_MS
from hexsim.world.simtile import SimTile
from hexsim.world.table import Table

SHORTEST_PRESS_MS = WRITE_MS + 40  # A tile does not look at its button while it writes to flash.
_BETWEEN_PRESSES_MS = 40


class Actor(enum.Enum):
    """Who did something."""

    PERSON = enum.auto()
    COMPUTER = enum.auto()  # The laptop's solver, which presses buttons.
    TILES = enum.auto()  # The tiles' own opponent, which needs no button.
    UNDO = enum.auto()
    SETUP = enum.auto()  # Steps that prepare or tidy a table, and that nobody would take back.


@dataclass(frozen=True)
class Action:
    step: Step
    actor: Actor


class Simulation:
    def __init__(
        self, scenario: Scenario, printers: Sequence[PrintListener] = (print_to_stderr,)
    ) -> None:
        """Lays out the scenario's tiles. Its steps are left to `Playback`."""

        def prepare(table: Table) -> None:
            table.on_print[:] = printers

        self.start = replace(scenario, steps=[], expect={})
        self.runner = Runner(self.start, prepare=prepare)
        self.table = self.runner.table
        self.actions: list[Action] = []
        # These are called before each action takes effect.
        self.on_action: list[Callable[[Action], None]] = []
        self.scheduled: list[Step] = []  # Presses and releases whose time has yet to come.
        self.now_ms = 0
        self.hurry_ms = 0  # Until this time, the table runs as fast as it can.
        self.is_real_time = False  # With a real board on it, the table cannot hurry.
        self.crash: str | None = None  # Why the table has stopped.
        self._reader = StepReader(len(scenario.layout), scenario.layout, math.inf)
        self._timers: list[tuple[int, int, Callable[[], None]]] = []
        self._order = itertools.count()
        self._held: dict[int, tuple[int, Actor]] = {}  # By tile: since when, and by whom.
        self._next_press_ms = 0

    # Time.

    def run_until(self, end_ms: int) -> None:
        while self._timers and self._timers[0][0] <= end_ms:
            self.now_ms, _, callback = heapq.heappop(self._timers)
            self.table.run_until(self.now_ms)
            callback()
        self.now_ms = max(self.now_ms, end_ms)
        self.table.run_until(self.now_ms)

    def call_at(self, time_ms: int, action: Callable[[], None]) -> None:
        heapq.heappush(self._timers, (max(time_ms, self.now_ms), next(self._order), action))

    def hurry_until(self, time_ms: int) -> None:
        if not self.is_real_time:
            self.hurry_ms = max(self.hurry_ms, time_ms)

    def stop_hurrying(self) -> None:
        self.hurry_ms = self.now_ms

    def keep_real_time(self) -> None:
        self.is_real_time = True

    def stop(self, reason: str) -> None:
        """The first reason is kept, since later errors usually follow from it."""
        self.crash = self.crash or reason

    # Input.

    def do(self, step: Step, actor: Actor = Actor.PERSON) -> None:
        """Carry out an instant step now. If it is impossible, raise and change nothing."""
        action = Action(replace(step, at_ms=self.now_ms), actor)
        self._reader.admit(action.step)
        # The last step may have left work that is due now. A replay does that work first too.
        self.table.run_until(self.now_ms)
        for observer in self.on_action:
            observer(action)
        self.actions.append(action)
        self.runner.act(action.step)

    def press(
        self, number: int, since_ms: int = 0, *, in_turn: bool = True, actor: Actor = Actor.PERSON
    ) -> None:
        """Press a tile's button. The player has already been holding it for `since_ms`.

        With `in_turn`, the press waits for the last release, so that quick clicks never clash.
        """
        if number in self._held:
            return
        down_ms = max(self.now_ms, self._next_press_ms if in_turn else 0)
        self._held[number] = (down_ms, actor)
        self._schedule(down_ms, "down", number, actor)
        self.hurry_until(down_ms + since_ms)

    def release(self, number: int, held_ms: int = 0) -> None:
        """Release a button after it has been down for `held_ms` of the table's time.

        The tile then sees the gesture that the player made, however slowly the table is running.
        """
        if number not in self._held:
            return
        down_ms, actor = self._held.pop(number)
        up_ms = max(self.now_ms, down_ms + max(held_ms, SHORTEST_PRESS_MS))
        self._schedule(up_ms, "up", number, actor)
        self._next_press_ms = max(self._next_press_ms, up_ms + _BETWEEN_PRESSES_MS)
        self.hurry_until(up_ms)

    def release_all(self) -> None:
        """Release every button, and put every lifted tile back where it was."""
        for number in list(self._held):
            self.release(number)
        releasing = {step.tiles[0] for step in self.scheduled}
        for tile in self.tiles:
            if tile.pressed and tile.number not in releasing:
                self._schedule(self.now_ms + SHORTEST_PRESS_MS, "up", tile.number, Actor.PERSON)
            if tile.layer and not (tile.guest and not tile.guest.is_connected):
                self.do(Step("move", (tile.number,), place=self.place_of(tile)), Actor.SETUP)

    def copy_faults(self, other: "Simulation") -> None:
        """Lose and damage as many datagrams as the other table does."""
        for verb in FAULT_VERBS:
            if (share := getattr(other.table.faults, verb)) != getattr(self.table.faults, verb):
                self.do(Step(verb, amount=round(100 * share)), Actor.SETUP)

    def _schedule(self, time_ms: int, verb: str, number: int, actor: Actor) -> None:
        edge = Step(verb, (number,), at_ms=max(time_ms, self.now_ms))
        self.scheduled.append(edge)

        def act() -> None:
            self.scheduled.remove(edge)
            if number in self.table.tiles:
                self.do(edge, actor)

        self.call_at(time_ms, act)

    # Queries.

    @property
    def journal(self) -> list[Step]:
        return [action.step for action in self.actions]

    @property
    def has_scheduled_press(self) -> bool:
        return bool(self.scheduled) or self.now_ms < self._next_press_ms

    @property
    def has_pending_input(self) -> bool:
        """Whether some press has yet to take effect."""
        return (
            self.has_scheduled_press
            or bool(self._held)
            or any(tile.pressed or (tile.core and tile.insight.is_acting) for tile in self.tiles)
        )

    @property
    def quiet(self) -> bool:
        """Whether all tiles are on and agree, with no input pending."""
        return (
            not self.has_pending_input
            and all(tile.is_on for tile in self.tiles)
            and any(tile.core for tile in self.tiles)
            and self.runner.agreement.holds
        )

    @property
    def is_waiting_for_a_person(self) -> bool:
        """Whether the table is quiet, and no piece is about to make a move of its own."""
        return self.quiet and not any(tile.core and tile.insight.is_thinking for tile in self.tiles)

    @property
    def tiles(self) -> list[SimTile]:
        return list(self.table.tiles.values())

    def place_of(self, tile: SimTile) -> layouts.Place:
        """The tile's place as steps name it, counted from where tile 1 began."""
        first_q, first_r = self.start.layout[0]
        return tile.place[0] - first_q, tile.place[1] - first_r

    def main_piece(self) -> list[SimTile]:
        """The largest piece, starting with the tile that knows most. Empty if none has power."""

        def knowledge(tile: SimTile) -> tuple[int, int]:
            return tile.insight.version.moves, tile.insight.topology.count

        found = agreement.pieces(self.table)
        return sorted(found[0], key=knowledge, reverse=True) if found else []

    def successor(self, choice: Choice, layout: layouts.Layout | None = None) -> "Simulation":
        """New tiles with the same faults, on this layout or else just where these ones lie."""
        apart: layouts.Layout = []
        if layout is None:
            layout, apart = _as_layout([tile.place for tile in self.tiles])
        choice.check_layout(layout)
        sim = Simulation(
            Scenario(layout, [], choice, seed=self.start.seed + 1), self.table.on_print
        )
        for q, r in apart:
            # The place may be out of range when it is counted from the new tile 1.
            with contextlib.suppress(InputError):
                sim.do(Step("add", place=(q - layout[0][0], r - layout[0][1])), Actor.SETUP)
        sim.copy_faults(self)
        return sim


def _as_layout(places: layouts.Layout) -> tuple[layouts.Layout, layouts.Layout]:
    """As many of these places as one layout can hold, in reading order, and the rest."""
    places = sorted(places, key=lambda place: place[::-1])
    piece = max(map(set, layouts.pieces(places)), key=len)
    if max(layouts.widths(piece)) > MAX_ACROSS:
        piece = {places[0]}
    return [p for p in places if p in piece], [p for p in places if p not in piece]
