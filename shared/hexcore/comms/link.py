"""One half-duplex face: its buffers, when it may speak, its retries and its counters.

It knows nothing of the neighbour or the board. What to say is left to `cluster`.
"""

from hexcore.base.buffers import copy_bytes
from hexcore.base.clock import TIME_MASK, after, until
from hexcore.base.native import const
from hexcore.comms.wire import (
    ASK,
    ENVELOPE_BYTES,
    LENGTH_AT,
    MAX_FRAME_BYTES,
    MOVE_FRAME_BYTES,
    VERSION,
    VERSION_SHIFT,
    encode,
    encode_move,
    find_frame,
)

BEAT_MS = const(600)  # An idle face speaks this often.
PROBE_MS = const(800)  # After this much silence, a face keeps asking its neighbour to reply.
GONE_MS = const(1600)  # After this much, the neighbour counts as gone.

INBOX_BYTES = const(256)  # 66 ms of bytes at 38,400 baud. Any more before a step are dropped.
NO_FRAME = const(-1)
COUNTER_MASK = const(0xFFFFFF)

_MAX_BACKOFF = const(5)
_JITTER_MODULUS = const(65537)


class Link:
    def __init__(self, face: int, baud: int, loop_ms: int, seed: int, now: int) -> None:
        self.face = face
        self.bit = 1 << face
        self.loop_ms = loop_ms
        self._byte_us = 11_000_000 // baud  # Ten bits, and a tenth more for clocks that differ.
        self._jitter = seed % _JITTER_MODULUS

        self.inbox = bytearray(INBOX_BYTES)
        self.filled = 0
        self._read = 0
        self.hearing = False  # Part of a frame has come, so the neighbour is still sending.
        self._whole_ms = now  # The rest of that frame must have come by this time.
        self.out = bytearray(MAX_FRAME_BYTES)
        self.out_size = 0

        self.due_ms = now  # When this face next needs attention.
        self.heard_ms = now
        self.sent_ms = now
        self._busy_ms = 0  # How long the frame sent then keeps `out` and the air.
        self.sent_fixed = False  # That frame was a transfer's, so it does not count as a heartbeat.
        self.tries = 0  # Questions sent since anything was heard.
        self.must_speak = True  # A reply or a heartbeat is due, even with nothing new to say.

        self.good_frames = 0
        self.bad_frames = 0
        self.sent_frames = 0

    def airtime_ms(self, size_bytes: int) -> int:
        return size_bytes * self._byte_us // 1000 + 1

    # Hearing.

    def receive(self, data: bytearray, start: int, count: int) -> None:
        filled = self.filled
        if count > INBOX_BYTES - filled:
            count = INBOX_BYTES - filled
            self.count_bad()
        self.filled = copy_bytes(self.inbox, filled, data, start, count)

    def next_frame(self, now: int) -> int:
        """Where in the inbox the next sound frame starts. It stays until more bytes come."""
        inbox = self.inbox
        start = self._read
        end = self.filled
        while start < end:
            at = find_frame(inbox, start, end)
            if at > start:
                self.count_bad()
                self.hearing = False
                if at == end:
                    break
            size = inbox[at + LENGTH_AT] + ENVELOPE_BYTES if at + 1 < end else MAX_FRAME_BYTES
            if at + size <= end:
                if at + size == end:
                    self.filled = self._read = 0
                else:
                    self._read = at + size
                self.hearing = False
                return at
            if not self.hearing:
                self.hearing = True
                self._whole_ms = after(now, self.airtime_ms(at + size - end) + self.loop_ms)
            elif not until(now, self._whole_ms):
                # The rest never came. A sound frame may lie behind this false start.
                self.count_bad()
                self.hearing = False
                start = at + 1
                continue
            self.filled = copy_bytes(inbox, 0, inbox, at, end - at) if at else end
            self._read = 0
            return NO_FRAME
        self.filled = self._read = 0
        return NO_FRAME

    def count_good(self, now: int, head: int, is_reply: bool) -> None:
        """A reply ends the retries, and lets the face speak at once."""
        self.good_frames = (self.good_frames + 1) & COUNTER_MASK
        self.heard_ms = now
        if head & ASK:
            self.must_speak = True
        elif self.sent_fixed and (now - self.sent_ms) & TIME_MASK < 2 * self._busy_ms < 128:
            # The neighbour sent a heartbeat ahead of its answer to our transfer frame. Stay off the
            # air a little longer, or we would collide with that answer.
            self._busy_ms = ((now - self.sent_ms) & TIME_MASK) + 3 * self.loop_ms
        if is_reply:
            self.due_ms = now
            self.tries = 0

    def count_fixed(self, now: int) -> None:
        """A transfer's frame has come. If this end was waiting for it, the air is free again."""
        self.good_frames = (self.good_frames + 1) & COUNTER_MASK
        if self.sent_fixed and (now - self.sent_ms) & TIME_MASK > self.loop_ms:
            self._busy_ms = 0
            self.prompt(now)

    def count_bad(self) -> None:
        self.bad_frames = (self.bad_frames + 1) & COUNTER_MASK

    def forgive_silence(self, now: int) -> None:
        """Count the neighbour as just heard, so that the link is not dropped."""
        self.heard_ms = now
        self.tries = 0

    # When to speak.

    def is_free(self, now: int) -> bool:
        """Whether neither end is sending. If one is, the face falls due when that will end."""
        if self.hearing:
            self.due_ms = self._whole_ms
            return False
        if (now - self.sent_ms) & TIME_MASK < self._busy_ms:
            self.due_ms = (self.sent_ms + self._busy_ms) & TIME_MASK
            return False
        return True

    def is_idle(self, now: int) -> bool:
        """Whether the air is free and no reply is awaited."""
        return not self.tries and self.is_free(now)

    def prompt(self, now: int) -> None:
        """There is news. If a reply is awaited, it goes with the next retry or after the reply."""
        if not self.tries:
            self.due_ms = now

    def call_for(self, now: int) -> None:
        """Send a frame now, even if there is nothing new to say."""
        self.must_speak = True
        self.due_ms = now

    def wait_until(self, time_ms: int) -> None:
        self.due_ms = time_ms & TIME_MASK

    def hold_back(self, now: int, round_trips: int) -> None:
        """Stay silent for as long as this many moves take to be sent and answered."""
        wait_ms = MOVE_FRAME_BYTES * self._byte_us // 1000 + 1 + 2 * self.loop_ms
        self.due_ms = (now + round_trips * wait_ms) & TIME_MASK

    def leave_gap(self) -> None:
        """Fall due once the neighbour has had time to follow the frame just sent with its own."""
        self.due_ms = after(self.sent_ms, self._busy_ms + 2 * self.loop_ms)

    def keep_knocking(self) -> None:
        """Repeat the question just sent as soon as its reply is overdue, with no backing off."""
        self.due_ms = after(self.sent_ms, self._busy_ms + 2 * self.loop_ms + self._jitter % 3)

    def stop_asking(self) -> None:
        self.tries = 0

    # Speaking.

    def send(self, now: int, kind_and_flags: int, tag: int, payload_bytes: int) -> None:
        self._note_sent(now, encode(self.out, kind_and_flags, tag, payload_bytes), kind_and_flags)

    def send_move(self, now: int, tag: int, cell: int, move: int, weight: int) -> None:
        self._note_sent(now, encode_move(self.out, tag, cell, move, weight), ASK)

    def send_fixed(self, now: int, head: int, tag: int, payload_bytes: int, asks: bool) -> None:
        """A transfer's frame. One that `asks` keeps the air until its answer must have begun."""
        # `encode` XORs the version into the head. Giving it here too leaves FIXED, which is 0.
        self.out_size = encode(self.out, VERSION << VERSION_SHIFT | head, tag, payload_bytes)
        self.sent_ms = now
        self.sent_fixed = True
        self._busy_ms = self.airtime_ms(self.out_size) + (3 if asks else 1) * self.loop_ms
        self.sent_frames = (self.sent_frames + 1) & COUNTER_MASK

    def _note_sent(self, now: int, size: int, flags: int) -> None:
        air_ms = size * self._byte_us // 1000 + 1
        loop_ms = self.loop_ms
        self.out_size = size
        self.sent_ms = now
        self._busy_ms = loop_ms + air_ms
        self.must_speak = self.sent_fixed = False
        self.sent_frames = (self.sent_frames + 1) & COUNTER_MASK
        if flags & ASK:
            # By then a reply has begun. The jitter widens with each try, so that two ends that
            # collided drift apart and a slow neighbour finds a gap to answer in.
            tries = self.tries = (self.tries + 1) & COUNTER_MASK
            tries = tries if tries < _MAX_BACKOFF else _MAX_BACKOFF
            jitter = self._jitter = (self._jitter * 75 + size) % _JITTER_MODULUS
            now += air_ms + 3 * loop_ms + jitter % (tries * (air_ms + 2))
            self.due_ms = now & TIME_MASK
