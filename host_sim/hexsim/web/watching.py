"""Plays an opened scenario on a live table, at a pace that people can follow."""

from collections.abc import Iterator, Sequence

from hexsim.inputs.steps import FAULT_VERBS, PRESS_MS, Step
from hexsim.playing.runner import HANDLING_MS
from hexsim.web.live import LiveTable
from hexsim.world.agreement import PATIENCE_MS

_PAUSE_MS = 800  # To take in each step. The rest of a longer wait is skipped.
_POLL_MS = 20

_Script = Iterator[int]  # The times at which it wants to go on.


class Watching:
    def __init__(self, live: LiveTable, name: str, steps: Sequence[Step]) -> None:
        self.name = name
        self.total = len(steps)
        self.begun = 0
        self.over = False
        self._live = live
        self._script = self._play(steps)
        self._resume()

    def stop(self) -> None:
        """Hand the table over as it is, with no finger left on it and no tile in the air."""
        live = self._live
        self.over = True
        live.hurry_ms = live.now_ms
        if pressed := tuple(tile.number for tile in live.tiles if tile.pressed):
            live.do(Step("up", pressed))
        for tile in live.tiles:
            if tile.layer:
                live.do(Step("move", (tile.number,), place=live.place_of(tile)))

    def _resume(self) -> None:
        time_ms = None if self.over else next(self._script, None)
        if time_ms is None:
            self.over = True
        else:
            self._live.call_at(time_ms, self._resume)

    def _play(self, steps: Sequence[Step]) -> _Script:
        live = self._live
        late_ms = 0  # How far the pauses have put off the timed steps.
        next_ms = _PAUSE_MS
        for step in steps:
            if step.at_ms is None:
                is_paced = not (self.begun and live.start.choice.is_live)  # Its time is its own.
                if is_paced:
                    yield from self._settle()
                    yield next_ms
                self.begun += 1
                yield from self._perform(step)
                next_ms = live.now_ms + (_PAUSE_MS if step.verb in PRESS_MS else 0)
                continue
            late_ms = max(late_ms, live.now_ms - step.at_ms)
            yield from self._skip_to(step.at_ms + late_ms)
            self.begun += 1
            if step.verb != "wait":
                live.do(step)
        yield from self._settle()

    def _perform(self, step: Step) -> _Script:
        live = self._live
        if step.verb in PRESS_MS:
            for _ in range(2 if step.verb == "double" else 1):
                live.do(Step("down", step.tiles))
                yield live.now_ms + PRESS_MS[step.verb]
                live.do(Step("up", step.tiles))
                yield live.now_ms + 3 * _POLL_MS
        elif step.verb == "wait":
            yield from self._skip_to(live.now_ms + step.wait_ms)
        else:
            live.do(step)
            yield from self._skip_to(live.now_ms + (0 if step.verb in FAULT_VERBS else HANDLING_MS))

    def _skip_to(self, time_ms: int) -> _Script:
        live = self._live
        if time_ms > live.now_ms + _PAUSE_MS and not any(tile.pressed for tile in live.tiles):
            yield live.now_ms + _PAUSE_MS
            live.hurry_until(time_ms)
        yield time_ms

    def _settle(self) -> _Script:
        live = self._live
        end_ms = live.now_ms + PATIENCE_MS
        while not live.quiet and live.now_ms < end_ms:
            yield live.now_ms + _POLL_MS
