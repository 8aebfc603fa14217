"""blinklib's clock and `Timer`."""

from hexcore.base.native import TYPE_CHECKING, const
from hexcore.blinks.integers import u32

if TYPE_CHECKING:
    from hexcore.blinks.sketch import Sketch

MAX_MILLIS = 0x7FFFFFFF  # 24 days awake. The translator relies on this bound.
_NEVER = 0xFFFFFFFF
_LONG_WAIT_MS = const(1000)


class Clock:
    """The time that `millis()` returns. It stands still during `loop`, and during sleep."""

    def __init__(self) -> None:
        self.now_ms = 1  # A new timer holds 0, and must have expired already.
        self.due_ms = 0  # When the first of the timers set or tested in this tick will expire.

    def advance(self, elapsed_ms: int) -> None:
        self.now_ms += elapsed_ms
        if self.now_ms > MAX_MILLIS:
            self.now_ms = 1
        self.due_ms = self.now_ms + _LONG_WAIT_MS

    def has_passed(self, time_ms: int) -> bool:
        """Whether that time has passed. If not, `due_ms` notes that the sketch waits for it."""
        if self.now_ms > time_ms:
            return True
        if time_ms < self.due_ms:
            self.due_ms = time_ms + 1
        return False

    def after(self, wait_ms: int) -> int:
        time_ms = u32(self.now_ms + wait_ms)
        self.has_passed(time_ms)
        return time_ms

    def until(self, time_ms: int) -> int:
        return u32(time_ms - self.now_ms) if time_ms > self.now_ms else 0


def _postponed(time_ms: int, more_ms: int) -> int:
    return time_ms if time_ms == _NEVER else u32(min(time_ms + more_ms, _NEVER))


class Timer:
    def __init__(self, sketch: "Sketch") -> None:
        self._clock = sketch.clock
        self.m_expireTime = 0

    def isExpired(self) -> bool:
        return self._clock.has_passed(self.m_expireTime)

    def getRemaining(self) -> int:
        return self._clock.until(self.m_expireTime)

    def set(self, wait_ms: int) -> None:
        self.m_expireTime = self._clock.after(wait_ms)

    def add(self, more_ms: int) -> None:
        self.m_expireTime = _postponed(self.m_expireTime, more_ms)

    def never(self) -> None:
        self.m_expireTime = _NEVER


class TimerInRam:
    """A `Timer` that is kept as bytes in `ram`. `this` is its address."""

    SIZE = 4
    m_expireTime = 0

    @staticmethod
    def isExpired(sketch: "Sketch", this: int) -> bool:
        return TimerInRam._is_finite(sketch, this) and sketch.clock.has_passed(sketch.ram.u32[this])

    @staticmethod
    def getRemaining(sketch: "Sketch", this: int) -> int:
        return sketch.clock.until(sketch.ram.u32[this])

    @staticmethod
    def set(sketch: "Sketch", this: int, wait_ms: int) -> None:
        sketch.ram.u32[this] = sketch.clock.after(wait_ms)

    @staticmethod
    def add(sketch: "Sketch", this: int, more_ms: int) -> None:
        sketch.ram.u32[this] = _postponed(sketch.ram.u32[this], more_ms)

    @staticmethod
    def never(sketch: "Sketch", this: int) -> None:
        sketch.ram.i32[this] = -1

    @staticmethod
    def _is_finite(sketch: "Sketch", this: int) -> bool:
        """Whether it is not set to "never". Reading that as signed avoids a large number."""
        return sketch.ram.i32[this] != -1
