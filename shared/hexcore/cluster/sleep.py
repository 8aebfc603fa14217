"""Whether the cluster is asleep, as one replicated count: odd is asleep, and the greatest wins.

The low two bits are 0 when awake, 1 after idling and 3 when a player asked for sleep.
"""

from hexcore.base.clock import since
from hexcore.base.hashing import MAX_COUNT
from hexcore.base.native import const

IDLE_MS = const(600_000)
# A sleeping tile switches its receivers off for NAP_MS, and then listens for LISTEN_MS.
NAP_MS = const(100)
LISTEN_MS = const(20)
_ASKED = const(3)  # The count's low bits when a player asked for sleep.


class Sleep:
    def __init__(self, now: int, idle_ms: int) -> None:
        self.count = 0
        self.idle_ms = idle_ms
        self.active_ms = now

    def stay_awake(self, now: int) -> None:
        self.active_ms = now
        if self.count & 1:
            self.count = min((self.count | _ASKED) + 1, MAX_COUNT - _ASKED)

    def fall_asleep(self) -> None:
        self.count |= _ASKED

    def check_idle(self, now: int) -> None:
        if since(now, self.active_ms) >= self.idle_ms:
            self.count |= 1

    def hear(self, count: int, now: int, just_met: bool) -> None:
        """Take a neighbour's count if it is greater.

        If that would put a tile that is in use to sleep, the tile wakes the cluster instead. It
        does sleep if a player asked for that, unless it has only just met this neighbour.
        """
        if count <= self.count:
            return
        # Tiles' clocks run at slightly different rates. If the whole idle time counted as in use, a
        # tile with a slow clock would wake the neighbours that had been idle for just as long.
        in_use = not self.count & 1 and since(now, self.active_ms) < self.idle_ms * 3 // 4
        self.count = count
        if not count & 1 or (in_use and (just_met or count & _ASKED != _ASKED)):
            self.stay_awake(now)
