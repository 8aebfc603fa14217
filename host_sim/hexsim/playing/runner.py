"""Plays a scenario's steps on a table, as a pair of hands would."""

import contextlib
import itertools
import json
from collections.abc import Callable
from typing import Any

from hexcore.base.hexes import FACES
from hexsim.inputs.crashes import blaming
from hexsim.inputs.errors import InputError
from hexsim.inputs.expectations import by_tile_number, matches
from hexsim.inputs.layouts import Place
from hexsim.inputs.scenario import Scenario
from hexsim.inputs.steps import EDGE_VERBS, FAULT_VERBS, Step, press_lengths, shifted
from hexsim.reports.outcome import arrangement, hex_colours, outcome
from hexsim.world.agreement import PATIENCE_MS, Agreement, pieces
from hexsim.world.infrared import Faults
from hexsim.world.loaded_dice import LoadedRolls
from hexsim.world.simtile import SimTile
from hexsim.world.table import Table
from hexsim.world.teaching import await_spreading, teach, why_not_spread

HANDLING_MS = 2000  # After tiles are lifted, put down or turned.
CARRY_MS = 1500  # A tile that is moved is in the air for this long first.
_FINGER_UP_MS = 60  # Between two presses of one button.
_QUIET_LINKS_MS = 600  # The longest wait for the links to fall quiet before a tile is handled.
_POLL_MS = 5
_MOST_COMPUTER_MOVES = 2000  # The tiles may have every seat of a game that never ends.
_SPARE_MOVES = 20  # A turn may have this many moves, and two for each tile.
_TEACHING_MS = 600_000
_CHOOSING_MS = 6000  # The longest wait for a tile to take up the game that it was taught.
_GREETING_MS = 300  # For each live game to hear from its neighbours, once they have a map.
_FALLING_ASLEEP_MS = 500  # In a live game only a `sleep` step waits, so that sleep can spread.
# The keys of the JSON that are left out of the entry for each step.
_TOP_LEVEL_ONLY = (
    *("winner", "winning", "colours", "problem", "game", "asleep", "wanted"),
    *("computer", "menu"),
)


class Runner:
    def __init__(
        self,
        scenario: Scenario,
        seed: int | None = None,
        faults: Faults | None = None,
        prepare: Callable[[Table], None] | None = None,
    ) -> None:
        """`prepare` is called with the table before any tile is on it."""
        self.scenario = scenario
        self.table = Table(scenario.choice, scenario.seed if seed is None else seed, faults)
        self.agreement = Agreement(self.table)
        self.dice = LoadedRolls(scenario.dice)
        self.table.make_dice = self.dice.make_dice
        self.records: list[dict[str, Any]] = []
        self.failures: list[str] = []  # Such as an unmet `expect`, or a turn that did not end.
        self._doing = "before the first step"
        self._layers = itertools.count(1)
        self._removed: dict[int, SimTile] = {}
        self._taught_fingerprint = 0
        self._endless_turn_hash: int | None = None
        self._power_back_ms: dict[SimTile, float] = {}
        if prepare:
            prepare(self.table)
        with self._blaming():
            self.table.lay_out(scenario.layout)

    def run(self, after_step: Callable[[], None] = lambda: None) -> dict[str, Any]:
        with self._blaming():
            is_at_rest = False
            for step in self.scenario.steps:
                # After a timed step, `expect` looks at that very instant.
                only_looks = step.expectation is not None and bool(self.records)
                if not (is_at_rest or only_looks) and step.at_ms is None:
                    self._come_to_rest()
                self.perform(step)
                if step.at_ms is not None or not only_looks:
                    is_at_rest = step.at_ms is None
                after_step()
            if not is_at_rest:
                self._come_to_rest()
            elif self._is_live():
                self.agreement.settle()
            return self.report()

    def perform(self, step: Step) -> dict[str, Any]:
        """Carry out a step, wait for the tiles to agree, and record what happened."""
        name = f'step {len(self.records) + 1}, "{step}"'
        self._doing = f"in {name}"
        with self._blaming():
            if step.at_ms is not None:
                self.table.run_until(step.at_ms)
            if step.at_ms is None and not step.expectation:
                record = self._perform_and_wait(step)
            else:
                self.act(step)
                if mismatch := self.unmet(step):
                    self.failures.append(f"{name}: {mismatch}")
                record = self._record(step, 0, 0)
        self._doing = f"after {name}"
        return record

    def unmet(self, step: Step) -> str | None:
        """How the table differs now from what an `expect` step wants. None if it does not."""
        if not step.expectation:
            return None
        return step.expectation.mismatch(self.report(), list(self.table.tiles))

    def _blaming(self) -> contextlib.AbstractContextManager[None]:
        path = self.scenario.choice.path or next(iter(self.table.game_paths.values()), None)
        return blaming(path, lambda: self._doing)

    def _perform_and_wait(self, step: Step) -> dict[str, Any]:
        table = self.table
        tiles = self._tiles_of(step)
        was_in_menu = self._is_in_menu()
        presses = press_lengths(step)
        for index, duration_ms in enumerate(presses):
            if index:
                self._release(tiles)
            self._press(tiles, duration_ms)
        if not presses and step.verb not in ("wait", *FAULT_VERBS):
            self._await_quiet_links()
        if step.verb == "move" and not all(tile.layer for tile in tiles):
            self.act(Step("lift", step.tiles))
            table.run_for(CARRY_MS)
        start_ms = table.now_ms
        start_bytes = table.air_bytes(start_ms)
        if presses:
            self._release(tiles)
        elif step.verb == "wait":
            table.run_for(step.wait_ms)
        elif step.verb == "teach":
            self.act(step)
            if not await_spreading(table, tiles[0], _TEACHING_MS):
                self.failures.append(f"{self._doing}, {why_not_spread(table, tiles[0])}")
            table.run_for(_GREETING_MS)
            self._await_choice(tiles[0])
        else:
            self.act(step)
            if step.verb not in FAULT_VERBS:
                table.run_for(HANDLING_MS)
        # A live game never stands still, so nothing waits for it, except while the menu pauses it.
        if self._is_live() and not (was_in_menu or self._is_in_menu()):
            table.run_for(_FALLING_ASLEEP_MS if step.verb == "sleep" else 0)
            end_ms, end_bytes = table.now_ms, table.air_bytes(table.now_ms)
        elif self.agreement.settle():
            end_ms, end_bytes = self.agreement.reached_ms, self.agreement.reached_air_bytes
        else:
            end_ms, end_bytes = table.now_ms, table.air_bytes(table.now_ms)
        self.dice.end_step()
        self._await_a_persons_turn()
        return self._record(step, end_ms - start_ms, end_bytes - start_bytes)

    def act(self, step: Step) -> None:
        """Do the part of a step that takes an instant. No time passes."""
        table = self.table
        verb = step.verb
        tiles = self._tiles_of(step)
        first_q, first_r = self.scenario.layout[0]
        place = (first_q + step.place[0], first_r + step.place[1])
        if verb in EDGE_VERBS:
            if verb == "down":
                self.dice.end_step()
            for tile in tiles:
                table.set_button(tile, verb == "down")
        elif verb in FAULT_VERBS:
            setattr(table.faults, verb, step.amount / 100)
        elif verb == "lift":
            layer = next(self._layers)
            table.move({tile: (layer, tile.place, tile.rotation) for tile in tiles})
        elif verb == "place":
            turn = table.rng.randrange(FACES) if len(tiles) == 1 else 0
            table.move({tile: (0, tile.place, tile.rotation + turn) for tile in tiles})
        elif verb == "move":
            places = shifted((tile.place for tile in tiles), place)
            table.move({t: (0, to, t.rotation) for t, to in zip(tiles, places, strict=True)})
        elif verb == "turn":
            table.move({t: (t.layer, t.place, t.rotation + step.amount) for t in tiles})
        elif verb == "add":
            table.add(place)
        elif verb == "remove":
            for tile in tiles:
                table.remove(tile)
                self._removed[tile.number] = tile
                self._power_back_ms.pop(tile, None)
        elif verb == "restore":
            for tile in tiles:
                table.restore(tile)
        elif verb == "reboot":
            for tile in tiles:
                self._reboot(tile, HANDLING_MS)
        elif step.taught_game:
            self._power_back_ms.pop(tiles[0], None)
            try:
                teach(table, tiles[0], step.taught_game)
            except InputError as error:
                raise InputError(f'"{step}": {error}') from error
            self._taught_fingerprint = step.taught_game.files.fingerprint
        elif verb == "blackout":
            for tile in table.tiles.values():
                self._reboot(tile, table.rng.uniform(_FINGER_UP_MS, HANDLING_MS))

    def places(self) -> dict[int, Place]:
        """Where each tile lies now, by number, in the order of the report's `board`."""
        return {number: tile.place for number, tile in self.table.tiles.items()}

    def report(self) -> dict[str, Any]:
        table = self.table
        return {
            "agreed": self.agreement.holds,
            **(outcome(table) if any(tile.core for tile in table.tiles.values()) else {}),
            **arrangement(table),
            "leds": [hex_colours(tile.leds(table.now_ms)) for tile in table.tiles.values()],
            "baud": table.baud,
            "loop_ms": table.loop_ms,
            "simulated_ms": round(table.now_ms),
            "steps": self.records,
            "failures": self.failures,
        }

    def _tiles_of(self, step: Step) -> list[SimTile]:
        among = self._removed if step.verb == "restore" else self.table.tiles
        return [among[number] for number in step.tiles]

    def _is_live(self) -> bool:
        powered = [tile for tile in self.table.tiles.values() if tile.core]
        return bool(powered) and all(tile.insight.live_game for tile in powered)

    def _is_in_menu(self) -> bool:
        return any(tile.core and tile.insight.in_menu for tile in self.table.tiles.values())

    def _await_choice(self, tile: SimTile) -> None:
        """Wait until the tile plays the game that it was taught.

        It may first take up the game that was under way, so one agreement is not enough.
        """
        for _ in range(0, _CHOOSING_MS, _GREETING_MS):
            if self.agreement.settle() and tile.insight.version.rules == self._taught_fingerprint:
                break
            self.table.run_for(_GREETING_MS)
        self._come_to_rest()

    def _await_quiet_links(self) -> None:
        """Let the last move be acknowledged, as it would be before a real hand reached a tile."""
        tiles = [tile for tile in self.table.tiles.values() if tile.core]
        for _ in range(0, _QUIET_LINKS_MS, _POLL_MS):
            if all(t.core and t.insight.is_acknowledged and not t.is_writing for t in tiles):
                break
            self.table.run_for(_POLL_MS)

    def _press(self, tiles: list[SimTile], duration_ms: int) -> None:
        self.table.run_for(_FINGER_UP_MS)
        for tile in tiles:
            self.table.set_button(tile, True)
        self.table.run_for(duration_ms)

    def _release(self, tiles: list[SimTile]) -> None:
        for tile in tiles:
            self.table.set_button(tile, False)
        self._await_gestures(tiles)

    def _await_gestures(self, tiles: list[SimTile]) -> None:
        for tile in tiles:
            while tile.core and tile.insight.is_acting:
                self.table.run_for(1)

    def _reboot(self, tile: SimTile, off_ms: float) -> None:
        table = self.table
        back_ms = self._power_back_ms[tile] = table.now_ms + off_ms

        def power_on() -> None:
            if self._power_back_ms.get(tile) == back_ms:  # Not rebooted again, nor removed.
                del self._power_back_ms[tile]
                table.power_on(tile)

        table.power_off(tile)
        table.call_at(back_ms, power_on)

    def _come_to_rest(self) -> None:
        """Run until every tile has power, the tiles agree and it is a person's turn."""
        if self._power_back_ms:
            self.table.run_until(max(self._power_back_ms.values()))
        self._await_gestures([tile for tile in self.table.tiles.values() if not tile.pressed])
        if self.agreement.settle() and self._is_live():
            self.table.run_for(_GREETING_MS)
        self._await_a_persons_turn()

    def _await_a_persons_turn(self) -> None:
        """Let the tiles play their own seats. A turn that they do not end is a failure."""
        table = self.table
        if not any(tile.core and tile.insight.is_thinking for tile in table.tiles.values()):
            return
        player = moves_in_turn = 0
        for _ in range(_MOST_COMPUTER_MOVES):
            insight = pieces(table)[0][0].insight
            before, end_ms = insight.version.hash, table.now_ms + PATIENCE_MS
            if not insight.is_thinking or before == self._endless_turn_hash:
                return
            is_same_turn = insight.game.turn() == player and insight.game.players > 1
            player, moves_in_turn = insight.game.turn(), moves_in_turn + 1 if is_same_turn else 0
            if moves_in_turn > _SPARE_MOVES + 2 * len(table.tiles):
                self._report_endless_turn(player, before, f"made {moves_in_turn} moves in it")
                return
            while insight.is_thinking and insight.version.hash == before and table.now_ms < end_ms:
                table.run_for(4 * _POLL_MS)
            if insight.version.hash == before:
                if insight.is_thinking and self.agreement.holds:
                    what = f"made no move for {PATIENCE_MS // 1000} simulated seconds"
                    self._report_endless_turn(player, before, what)
                return
            if not self.agreement.settle():
                return
            self.dice.end_step()

    def _report_endless_turn(self, player: int, state_hash: int, what: str) -> None:
        self._endless_turn_hash = state_hash
        self.failures.append(
            f"{self._doing}, the tiles' turn as player {player} did not end: they {what}. "
            "Check that the rules always allow a move that passes the turn or ends the game"
        )

    def _record(self, step: Step, settled_ms: float, air_bytes: int) -> dict[str, Any]:
        table = self.table
        powered = any(tile.core for tile in table.tiles.values())
        facts = outcome(table) if powered else {"result": "open", "turn": None, "board": []}
        record = {
            "step": str(step),
            "settled_ms": round(max(0.0, settled_ms), 2),
            "air_bytes": max(0, air_bytes),
            **{key: value for key, value in facts.items() if key not in _TOP_LEVEL_ONLY},
        }
        self.records.append(record)
        return record


def unmet_expectations(scenario: Scenario, report: dict[str, Any]) -> list[str]:
    """The keys under `[expect]` that the report does not match."""
    numbers = _tile_numbers(scenario)
    return [
        key
        for key, value in scenario.expect.items()
        if not matches(value, by_tile_number(report, numbers, key, type(value) is dict).get(key))
    ]


def describe_unmet(scenario: Scenario, report: dict[str, Any], key: str) -> str:
    expected, actual = (
        json.dumps(each.get(key), default=str) for each in (scenario.expect, report)
    )
    return f"expected {key} = {expected}, but it is {actual}"


def all_failures(scenario: Scenario, report: dict[str, Any]) -> list[str]:
    """Every reason why a finished run has failed."""
    unmet = [describe_unmet(scenario, report, key) for key in unmet_expectations(scenario, report)]
    disagreement = [f"the tiles did not agree within {PATIENCE_MS // 1000} simulated seconds"]
    return [*report["failures"], *unmet, *([] if report["agreed"] else disagreement)]


def planned_ms(scenario: Scenario) -> int:
    """About how much simulated time the steps will take."""
    total_ms = 0
    for step in scenario.steps:
        if step.at_ms is not None:
            total_ms = max(total_ms, step.at_ms)
        elif step.verb not in (*FAULT_VERBS, "expect"):
            total_ms += sum(press_lengths(step)) or step.wait_ms or HANDLING_MS
            total_ms += CARRY_MS if step.verb == "move" else 0
    return total_ms


def _tile_numbers(scenario: Scenario) -> list[int]:
    """The numbers of the tiles that are there at the end."""
    count = len(scenario.layout) + sum(step.verb == "add" for step in scenario.steps)
    removed: set[int] = set()
    for step in scenario.steps:
        if step.verb in ("remove", "restore"):
            removed ^= set(step.tiles)
    return [number for number in range(1, count + 1) if number not in removed]
