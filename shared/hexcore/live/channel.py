"""The payload of one face's frames in a live game: its value, datagrams, shouts and the clock.

Datagrams and batches of shouts are two streams, each sent by the alternating bit protocol. Each end
takes a new epoch whenever its link comes up, and the streams run only once each end has echoed the
other's epoch. That keeps a new neighbour from acknowledging what was sent to the last one.
"""

from struct import pack_into

from hexcore.base.buffers import copy_bytes
from hexcore.base.native import const
from hexcore.comms.wire import LIVE, PAYLOAD_AT
from hexcore.live.shouts import BATCH, SHOUT_BYTES, Shouts

DATAGRAM_BYTES = const(32)

# The payload: the subtype, the face's value, flags, the two epochs, and then the content.
HEADER_BYTES = const(4)
_CONTENT_AT = const(PAYLOAD_AT + HEADER_BYTES)
_NO_EPOCH = const(15)

# The flags. The low two bits say what the content is.
NOTHING = const(0)
CLOCK = const(1)
_DATAGRAM = const(2)
_SHOUTS = const(3)
_CONTENT_BIT = const(0x04)
_AWAITS_DATAGRAM = const(0x08)  # The bit that the sender expects on the next of each.
_AWAITS_SHOUTS = const(0x10)
_NO_ROOM_DATAGRAM = const(0x20)
_NO_ROOM_SHOUTS = const(0x40)


class Channel:
    def __init__(self, face: int, shouts: Shouts) -> None:
        self._bit = 1 << face
        self._shouts = shouts
        self._outbox = bytearray(DATAGRAM_BYTES)
        self._inbox = bytearray(DATAGRAM_BYTES)
        self.inbox_size = 0
        self.value = 0  # What this face says.
        self.met_ms = -1  # When the link came up. Another time means another neighbour.
        self._epoch = 0
        self.begin(-1)

    def begin(self, met_ms: int) -> None:
        """The link has come up, perhaps with another neighbour."""
        self.met_ms = met_ms
        self._epoch = (self._epoch + 1) % _NO_EPOCH
        self._start_over(_NO_EPOCH)

    def _start_over(self, its_epoch: int) -> None:
        self._its_epoch = its_epoch
        self.is_open = False  # Each end has echoed the other's epoch.
        self.is_new = True  # The game has not yet been told that the neighbour has changed.
        self.is_dirty = True  # Our value or flags have changed since our last frame.
        self.heard = 0
        self.is_streaming = False  # The neighbour's last two frames each had a new value.
        self._was_changed = False
        self._outbox_size = 0
        self._batch_end = -1
        self._sent_bits = self._awaited_bits = self._its_flags = 0
        self._last_content = NOTHING

    # The game's side.

    def say(self, value: int) -> None:
        self.value = value
        self.is_dirty = True

    def offer(self, data: bytearray, size: int) -> bool:
        if self._outbox_size:
            return False
        self._outbox_size = copy_bytes(self._outbox, 0, data, 0, size)
        return True

    def collect(self, data: bytearray) -> int:
        size = self.inbox_size
        if size > len(data):
            raise ValueError("receive() needs a bytearray with room for 32 bytes")
        if size:
            copy_bytes(data, 0, self._inbox, 0, size)
            self.inbox_size = 0
            self.is_dirty = True
        return size

    def mark_seen(self) -> None:
        self.is_new = False

    # The wire's side.

    def is_urgent(self) -> bool:
        return self.is_dirty or self.has_content()

    def has_content(self) -> bool:
        if self._outbox_size or self._batch_end >= 0:
            return self._content() != NOTHING
        return not self.is_open

    def write(self, frame: bytearray, clock_ms: int) -> int:
        """Fill a payload and return its size. A clock that is not -1 goes in place of content."""
        content = CLOCK if clock_ms >= 0 else self._content()
        flags = content | self._awaited_bits
        end = _CONTENT_AT
        if content == CLOCK:
            pack_into("<I", frame, end, clock_ms)
            end += 4
        elif content == _DATAGRAM:
            flags |= _CONTENT_BIT if self._sent_bits & _AWAITS_DATAGRAM else 0
            end = copy_bytes(frame, end, self._outbox, 0, self._outbox_size)
        elif content == _SHOUTS:
            flags |= _CONTENT_BIT if self._sent_bits & _AWAITS_SHOUTS else 0
            end = self._shouts.write(self._bit, self._batch_end, frame, end)
        self._last_content = content
        if self.inbox_size:
            flags |= _NO_ROOM_DATAGRAM
        if self._shouts.is_full():
            flags |= _NO_ROOM_SHOUTS
        self.is_dirty = False
        frame[PAYLOAD_AT] = LIVE
        frame[PAYLOAD_AT + 1] = self.value
        frame[PAYLOAD_AT + 2] = flags
        frame[PAYLOAD_AT + 3] = self._epoch << 4 | self._its_epoch
        return end - PAYLOAD_AT

    def read(self, data: bytearray, at: int, size: int) -> int:
        """Take a payload, and return what its content was."""
        flags = data[at + 2]
        epochs = data[at + 3]
        if epochs >> 4 != self._its_epoch:
            self._start_over(epochs >> 4)
        value = data[at + 1]
        is_changed = self.heard != value
        self.is_streaming = is_changed and self._was_changed
        self._was_changed = is_changed
        self.heard = value
        if epochs & 15 != self._epoch:
            return NOTHING
        self.is_open = True
        self._its_flags = flags
        arrived = (flags ^ self._sent_bits) & (_AWAITS_DATAGRAM | _AWAITS_SHOUTS)
        if arrived:
            self._sent_bits ^= arrived
            if arrived & _AWAITS_DATAGRAM:
                self._outbox_size = 0
            if arrived & _AWAITS_SHOUTS and self._batch_end >= 0:
                self._shouts.delivered(self._bit, self._batch_end)
                self._batch_end = -1
        content = flags & 3
        if content > CLOCK:
            self._take(content, flags, data, at + HEADER_BYTES, size - HEADER_BYTES)
        return content

    def _take(self, content: int, flags: int, data: bytearray, at: int, size: int) -> None:
        stream = _AWAITS_DATAGRAM if content == _DATAGRAM else _AWAITS_SHOUTS
        if (flags & _CONTENT_BIT != 0) != (self._awaited_bits & stream != 0):
            return  # We have this one, and our answer was lost.
        if content == _DATAGRAM:
            if self.inbox_size or not 0 < size <= DATAGRAM_BYTES:
                return
            self.inbox_size = copy_bytes(self._inbox, 0, data, at, size)
        elif self._shouts.is_full() or size > BATCH * SHOUT_BYTES:
            return
        else:
            self._shouts.take(self._bit, data, at, at + size)
        self._awaited_bits ^= stream

    def choose_batch(self) -> None:
        """Fix the next batch of shouts until it has arrived: a repeat must hold nothing new."""
        if self._batch_end < 0 and self.is_open:
            self._batch_end = self._shouts.batch_end(self._bit)

    def _content(self) -> int:
        """What to send next. When a datagram and shouts are both waiting, they take turns."""
        has_datagram = self._outbox_size and not self._its_flags & _NO_ROOM_DATAGRAM
        if self._batch_end >= 0 and not self._its_flags & _NO_ROOM_SHOUTS:
            return _DATAGRAM if has_datagram and self._last_content == _SHOUTS else _SHOUTS
        return _DATAGRAM if has_datagram else NOTHING
