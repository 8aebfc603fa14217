"""Turns the button's raw level into gestures."""

from hexcore.base.clock import FOREVER_MS, since
from hexcore.base.native import const
from hexcore.rules.gestures import CLICK, HOLD, LONG_PRESS, LONG_PRESS_MS, NO_GESTURE

HOLD_MS = const(5000)
DEBOUNCE_MS = const(25)


class Button:
    """An edge counts at once, so that a click has no delay. Bounces after it are ignored."""

    def __init__(self) -> None:
        self.down = False
        self.settling = False
        self.ignored = False  # This press makes no gesture.
        self.pressed_ms = 0  # The length of the last press.
        self._edge_ms = 0
        self._stalled = self._seen_late = False

    def note_stall(self) -> None:
        """The tile is about to be busy, so a press that it sees next may be older than it seems."""
        self._stalled = True

    def ignore(self) -> None:
        """Make no gesture of the press that is under way."""
        self.ignored = True

    def held_ms(self, now: int) -> int:
        return since(now, self._edge_ms) if self.down else 0

    def wait_ms(self, now: int) -> int:
        """How soon `update` must run again even if the level stays as it is."""
        return DEBOUNCE_MS - since(now, self._edge_ms) if self.settling else FOREVER_MS

    def update(self, now: int, pressed: bool) -> int:
        elapsed_ms = since(now, self._edge_ms)
        stalled, self._stalled = self._stalled, False
        if self.settling:
            if elapsed_ms < DEBOUNCE_MS:
                return NO_GESTURE
            self.settling = False
            if self.down and not pressed and elapsed_ms < 2 * DEBOUNCE_MS and not self._seen_late:
                self.ignored = True  # It ended before it had settled, so it was a glitch.
        if pressed == self.down:
            return NO_GESTURE
        self.down = pressed
        self.settling = True
        self._edge_ms = now
        if pressed:
            self.ignored = False
            self._seen_late = stalled
        if pressed or self.ignored:
            return NO_GESTURE
        self.pressed_ms = elapsed_ms
        if elapsed_ms < LONG_PRESS_MS:
            return CLICK
        return LONG_PRESS if elapsed_ms <= HOLD_MS else HOLD
