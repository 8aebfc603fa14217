"""Plays an opened scenario on the table, at a pace that people can follow."""

from collections.abc import Iterator, Sequence

from hexsim.inputs.scenario import Scenario
from hexsim.inputs.steps import FAULT_VERBS, Step, press_lengths
from hexsim.playing.runner import CARRY_MS, HANDLING_MS, describe_unmet, unmet_expectations
from hexsim.web.realtime.simulation import Simulation
from hexsim.world.agreement import PATIENCE_MS
from hexsim.world.teaching import has_spread

# The time that a viewer gets to see each step. The rest of a longer wait is skipped.
_PAUSE_MS = 800
_POLL_MS = 20
_BETWEEN_PRESSES_MS = 60
_CHOOSING_MS = 2000  # The time that the tiles get to start a game after it has spread.
# Playing for people takes longer than `hextiles run` does, so these keys are not compared.
_DEPENDS_ON_TIMING = ("leds", "simulated_ms", "steps")

_Script = Iterator[int]  # A generator that yields each time at which it is to be resumed.


class Playback:
    def __init__(
        self, sim: Simulation, name: str, steps: Sequence[Step], scenario: Scenario | None = None
    ) -> None:
        """If `scenario` is given, `complaint` compares the ending with what it expects."""
        self.name = name
        self.total = len(steps)
        self.begun = 0
        self.over = False
        self._sim = sim
        self._scenario = scenario
        self._is_skipping = False
        self._next_ms = 0
        self._unmet: list[str] = []
        self._script = self._play(steps)
        self._resume()

    def skip_to_end(self) -> None:
        """Play the remaining steps as fast as the table can run."""
        self._is_skipping = True
        self._sim.hurry_until(self._next_ms)

    def stop(self) -> None:
        """Hand the table over as it is, with no button down and no tile lifted."""
        self.over = True
        self._sim.stop_hurrying()
        self._sim.release_all()

    def complaint(self) -> str | None:
        """How the table differed from what the scenario expects, once it is over."""
        faults = self._unmet[:]
        if scenario := self._scenario:
            report = self._sim.runner.report()
            keys = set(unmet_expectations(scenario, report)) - set(_DEPENDS_ON_TIMING)
            faults += [describe_unmet(scenario, report, key) for key in sorted(keys)]
        return f"{self.name} did not end as it says: {'; '.join(faults[:3])}." if faults else None

    def _resume(self) -> None:
        time_ms = None if self.over else next(self._script, None)
        if time_ms is None:
            self.over = True
            return
        self._next_ms = time_ms
        self._sim.call_at(time_ms, self._resume)
        if self._is_skipping:
            self._sim.hurry_until(time_ms)

    def _play(self, steps: Sequence[Step]) -> _Script:
        sim = self._sim
        late_ms = 0  # How much the pauses have delayed the timed steps.
        next_ms = _PAUSE_MS
        for step in steps:
            if step.at_ms is None:
                # A live game is not paused between steps, since that would change how it goes.
                if not (self.begun and (self._is_live() or step.expectation)):
                    yield from self._settle()
                    yield next_ms
                self.begun += 1
                yield from self._perform(step)
                next_ms = max(next_ms, sim.now_ms + (_PAUSE_MS if press_lengths(step) else 0))
                continue
            late_ms = max(late_ms, sim.now_ms - step.at_ms)
            yield from self._skip_to(step.at_ms + late_ms)
            self.begun += 1
            self._act(step)
        yield from self._settle()

    def _perform(self, step: Step) -> _Script:
        sim = self._sim
        if lengths := press_lengths(step):
            for length_ms in lengths:
                sim.do(Step("down", step.tiles))
                yield sim.now_ms + length_ms
                sim.do(Step("up", step.tiles))
                yield sim.now_ms + _BETWEEN_PRESSES_MS
        elif step.verb == "wait":
            yield from self._skip_to(sim.now_ms + step.wait_ms)
        elif step.verb in ("expect", *FAULT_VERBS):
            self._act(step)
        else:
            if step.verb == "move" and not all(sim.table.tiles[n].layer for n in step.tiles):
                sim.do(Step("lift", step.tiles))
                yield sim.now_ms + CARRY_MS
            sim.do(step)
            yield from self._skip_to(sim.now_ms + HANDLING_MS)
            if step.verb == "teach":
                yield from self._await_spreading(step.tiles[0])
        if not self._is_live():
            yield from self._settle()

    def _act(self, step: Step) -> None:
        if mismatch := self._sim.runner.unmet(step):
            self._unmet.append(f"at step {self.begun}, {mismatch}")
        elif step.verb not in ("wait", "expect"):
            self._sim.do(step)

    def _is_live(self) -> bool:
        return all(tile.insight.live_game for tile in self._sim.tiles if tile.core)

    def _skip_to(self, time_ms: int) -> _Script:
        sim = self._sim
        if time_ms > sim.now_ms + _PAUSE_MS and not any(tile.pressed for tile in sim.tiles):
            yield sim.now_ms + _PAUSE_MS
            sim.hurry_until(time_ms)
        yield time_ms

    def _await_spreading(self, number: int) -> _Script:
        sim = self._sim
        end_ms = sim.now_ms + PATIENCE_MS
        while not has_spread(sim.table, sim.table.tiles[number]) and sim.now_ms < end_ms:
            yield sim.now_ms + _POLL_MS
        yield from self._skip_to(sim.now_ms + _CHOOSING_MS)

    def _settle(self) -> _Script:
        """Wait until the tiles agree, and have made any moves of their own."""
        sim = self._sim
        end_ms = sim.now_ms + PATIENCE_MS
        while not sim.is_waiting_for_a_person and sim.now_ms < end_ms:
            yield sim.now_ms + _POLL_MS
