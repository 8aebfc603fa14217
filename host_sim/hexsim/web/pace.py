"""Keeps a live table in step with the wall clock: at full speed, slowed or paused."""

import time

from hexsim.web.live import LiveTable
from hexsim.world.simtile import Flight

SPEEDS = (1.0, 0.1, 0.01)

_MAX_DEBT_MS = 500  # A table that fell further behind lets the rest go, rather than race.
_SLICE_MS = 4  # Simulated between two looks at the clock,
_LONG_SLICE_MS = 100  # or this much when skipping a long wait.
_LONGEST_SILENCE_MS = 5000


class Pace:
    def __init__(self) -> None:
        self.paused = False
        self.speed = SPEEDS[0]
        self.forgone_ms = 0.0  # Time that was let go, because the computer could not keep up.
        self._owed_ms = 0.0

    def run(self, live: LiveTable, elapsed_s: float, budget_s: float) -> bool:
        """Simulate what is owed, for about `budget_s` at most. Says whether more is owed."""
        if self.paused:
            self._owed_ms = 0
            return False
        owed_ms = self._owed_ms + 1000 * elapsed_s * self.speed
        self.forgone_ms += max(0, owed_ms - _MAX_DEBT_MS)
        target_ms = live.now_ms + min(owed_ms, _MAX_DEBT_MS)
        deadline = time.perf_counter() + budget_s
        while (left_ms := max(int(target_ms), live.hurry_ms) - live.now_ms) > 0:
            slice_ms = _LONG_SLICE_MS if left_ms > 10 * _MAX_DEBT_MS else _SLICE_MS
            live.run_until(live.now_ms + min(left_ms, slice_ms))
            if time.perf_counter() > deadline:
                break
        self._owed_ms = max(0, target_ms - live.now_ms)
        return left_ms > 0

    def shown_ms(self, live: LiveTable) -> float:
        """The table's time with its fraction, so that slow motion is smooth."""
        return live.now_ms + min(self._owed_ms, 1)

    def step(self, live: LiveTable) -> None:
        """Pause, and run until the next datagram is half-way out."""
        self.paused = True
        booked: list[Flight] = []
        live.table.on_datagram.append(booked.append)
        end_ms = live.now_ms + _LONGEST_SILENCE_MS
        while not booked and live.now_ms < end_ms:
            live.run_until(live.now_ms + 1)
        live.table.on_datagram.remove(booked.append)
        if booked:
            live.run_until(round((booked[0].start_ms + booked[0].end_ms) / 2))
