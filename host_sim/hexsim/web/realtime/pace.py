"""Keeps a simulation in step with the wall clock: at full speed, slowed or paused."""

import time

from hexsim.web.realtime.simulation import Simulation
from hexsim.world.simtile import Flight

SPEEDS = (1.0, 0.1, 0.01)

# A table that falls further behind than this skips the excess, so that it never races to catch up.
_MAX_LAG_MS = 500
_SLICE_MS = 4  # The time that is simulated between two readings of the wall clock.
_LONG_SLICE_MS = 100  # The same, while a long wait is being skipped.
_LONGEST_SILENCE_MS = 5000  # `step` gives up if no datagram is sent for this long.


class Pace:
    def __init__(self) -> None:
        self.paused = False
        self.speed = SPEEDS[0]
        self.forgone_ms = 0.0  # Time that was skipped, because the computer could not keep up.
        self._owed_ms = 0.0

    def set(self, paused: bool, speed: float) -> None:
        self.paused, self.speed = paused, speed

    def run(self, sim: Simulation, elapsed_s: float, budget_s: float) -> bool:
        """Catch up with the clock, for about `budget_s` at most. Returns whether it is behind."""
        if self.paused:
            self._owed_ms = 0
            return False
        owed_ms = self._owed_ms + 1000 * elapsed_s * self.speed
        self.forgone_ms += max(0, owed_ms - _MAX_LAG_MS)
        target_ms = sim.now_ms + min(owed_ms, _MAX_LAG_MS)
        deadline = time.perf_counter() + budget_s
        while (left_ms := max(int(target_ms), sim.hurry_ms) - sim.now_ms) > 0:
            slice_ms = _LONG_SLICE_MS if left_ms > 10 * _MAX_LAG_MS else _SLICE_MS
            sim.run_until(sim.now_ms + min(left_ms, slice_ms))
            if time.perf_counter() > deadline:
                break
        self._owed_ms = max(0, target_ms - sim.now_ms)
        return left_ms > 0

    def shown_ms(self, sim: Simulation) -> float:
        """The table's time with its fraction, so that slow motion is smooth."""
        return sim.now_ms + min(self._owed_ms, 1)

    def step(self, sim: Simulation) -> None:
        """Pause, and run until the next datagram is half-way out."""
        self.paused = True
        scheduled: list[Flight] = []
        sim.table.on_datagram.append(scheduled.append)
        end_ms = sim.now_ms + _LONGEST_SILENCE_MS
        while not scheduled and sim.now_ms < end_ms:
            sim.run_until(sim.now_ms + 1)
        sim.table.on_datagram.remove(scheduled.append)
        if scheduled:
            sim.run_until(round((scheduled[0].start_ms + scheduled[0].end_ms) / 2))
