"""One request to one neighbour, which is repeated until it is answered or given up."""

from hexcore.base.buffers import copy_bytes
from hexcore.base.clock import after, since, until
from hexcore.base.hashing import fold, fold_bytes
from hexcore.base.native import const
from hexcore.comms.link import Link
from hexcore.comms.wire import PAYLOAD_AT
from hexcore.updates.terms import DATA_BYTES, PULL

NO_ANSWER = const(-1)
_MOST_LAG_MS = const(80)
_TRIES = const(14)  # These outlast a neighbour's write to flash, or its loading of `transfers`.


def answer_tag(tag: int, offset: int, data: bytearray, at: int, size: int) -> int:
    """An answer's tag, which ties it to its request."""
    return fold_bytes(fold(fold(1, tag), offset), data, at, at + size)


class Requester:
    def __init__(self, seed: int) -> None:
        self.face = -1  # The face of the open request, if there is one.
        self.answer = bytearray(DATA_BYTES)
        self.size = NO_ANSWER  # Of the last request's answer.
        self.due_ms = 0
        self._kind = self._tag = self._offset = self._tries = 0
        self._jitter = seed
        self._sent_ms = 0
        self._lag_ms = 0  # How long answers have lately taken to begin. A retry waits that long.

    def ask(self, face: int, kind: int, tag: int, offset: int, due_ms: int) -> None:
        self.face, self.size, self.due_ms = face, NO_ANSWER, due_ms
        self._kind, self._tag, self._offset = kind, tag, offset
        self._tries = 0

    def hear(self, link: Link, now: int, kind: int, tag: int, at: int, size: int) -> None:
        is_ours = link.face == self.face and kind == self._kind + 1
        if is_ours and tag == answer_tag(self._tag, self._offset, link.inbox, at, size):
            self.size = copy_bytes(self.answer, 0, link.inbox, at, size)
            self.face = -1
            if self._tries:
                lag_ms = since(now, self._sent_ms) - link.airtime_ms(size) + link.loop_ms
                self._lag_ms = min(max(lag_ms, self._lag_ms - 1), _MOST_LAG_MS)

    def speak(self, link: Link, now: int, may_send: bool) -> bool:
        """Send the request if it is due, and return whether it was sent.

        While the link is retrying a question of its own, a try is used up without being sent. A
        neighbour that has gone would otherwise keep the face busy and the request open.
        """
        if until(now, self.due_ms) or (not may_send and not link.tries):
            return False
        if since(now, link.heard_ms) < 3 * link.loop_ms and self._tries:
            return False  # The neighbour had something else to say first.
        self._tries += 1
        if self._tries > _TRIES:
            self.face = -1
            return False
        self._jitter = fold(self._jitter, 1)
        # The random part of the wait widens with each try, so that two ends stop colliding.
        spread_ms = (self._jitter >> 8) % (1 + self._tries * self._tries // 2 + self._tries)
        self.due_ms = after(now, max(5 * link.loop_ms, self._lag_ms) + spread_ms)
        if may_send:
            self._sent_ms = now
            for place in range(3):
                link.out[PAYLOAD_AT + place] = self._offset >> 8 * place & 0xFF
            link.send_fixed(now, self._kind, self._tag, 3 if self._kind == PULL else 0, True)
        return may_send
