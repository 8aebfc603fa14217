"""Reliable flooding of shouts: each goes to every neighbour, and its id reveals duplicates.

Shouts are kept in a ring buffer, in the order heard. An entry stays until the game has read it and
every neighbour has it, and after that for as long as there is room, so that a late copy is still
recognised. When the buffer is full the tile accepts no more, and its neighbours wait. On an
overloaded table every tile may have overwritten an id, so a shout also carries its age and expires.
"""

from array import array
from struct import pack_into

from hexcore.base.buffers import read_number
from hexcore.base.hashing import fold
from hexcore.base.native import const, micropython, ptr32

MAX_SHOUT = const(0xFFFF)
SHOUT_BYTES = const(6)
BATCH = const(8)  # The most in one frame.

_RING = const(256)
_INDEX = const(_RING - 1)
_FULL = const(_INDEX - BATCH)
_BUSY = const(96)  # With this many unread or unsent, the tile adds none of its own.
_STUCK_TICKS = const(150)  # After this many with a full buffer, the oldest batch is dropped.
_OWN = const(0x40)  # In `_owed`, above the bit for each face: this tile made the shout.
_FACE_BITS = const(0x3F)
_IS_PRESS = const(1)  # In an id: this only says that a button was pressed, to keep all awake.
_ID_BITS = const(0xFFFFFFF)  # On the wire, the four bits above these hold the shout's age.
_AGE_SHIFT = const(5)  # Age is counted in steps of 32 ticks.
_TOO_OLD = const(15)


class Shouts:
    def __init__(self, tile_id: int, ring: int = _RING) -> None:
        self._ids = array("i", bytes(4 * ring))
        self._values = array("H", bytes(2 * ring))
        self._owed = bytearray(ring)  # A bit for each face that has yet to acknowledge the entry.
        self._born = bytearray(ring)  # When it was first shouted, in steps of age.
        self._ticks = 0
        self._last_id = tile_id
        self.head = 0  # The index of the next entry.
        self._unsent = self._unread = 0  # The index of the oldest such entry.
        self._was_read = False
        self._stuck_ticks = 0
        self.faces = 0  # A bit for each face that has a neighbour.
        self.owing = 0  # A bit for each face that may be owed an entry.
        self.heard_press = False

    # The game's side.

    def shout(self, value: int, tiles: int, flag: int = 0) -> bool:
        """The larger the table, the fewer shouts one tile may have unsent, so that all fit."""
        own = 0
        for age in range((self.head - self._unsent) & _INDEX):
            own += self._owed[(self._unsent + age) & _INDEX] > _OWN
        if own >= max(2, min(BATCH, _RING // tiles)) or self._held() >= _BUSY:
            return False
        self._last_id = fold(self._last_id, 1)
        self._add(self._last_id & _ID_BITS & ~_IS_PRESS | flag, value, self.faces | _OWN, 0)
        return True

    def shout_press(self) -> bool:
        return self.shout(0, 1, _IS_PRESS)

    def news(self) -> int:
        self._was_read = True
        while self._unread != self.head:
            index = self._unread
            self._unread = (index + 1) & _INDEX
            if not self._ids[index] & _IS_PRESS:
                return self._values[index]
        return -1

    def end_tick(self, faces: int, is_regular: bool = True) -> None:
        """Keep the buffer from staying full. `faces` has a bit for each linked neighbour.

        A game that does not read its news loses the oldest. Tiles round a loop can all be full and
        wait for each other, so a tile that has been stuck for long drops its oldest batch.
        """
        self.heard_press = False
        gone = self.faces & ~faces
        self.faces = faces
        if gone:
            self.delivered(gone, self.head)
        if not is_regular:
            return
        self._ticks = (self._ticks + 1) & 0xFFFF
        if not self._was_read and (self.head - self._unread) & _INDEX >= _BUSY:
            self._unread = (self.head - _BUSY + 1) & _INDEX
        self._was_read = False
        self._stuck_ticks = self._stuck_ticks + 1 if self.owing and self.is_full() else 0
        if self._stuck_ticks > _STUCK_TICKS:
            self.delivered(_FACE_BITS, (self._unsent + BATCH) & _INDEX)

    # The faces' side.

    def is_full(self) -> bool:
        """Whether one more batch could overwrite an entry that is unsent or unread."""
        head = self.head
        return (head - self._unsent) & _INDEX >= _FULL or (head - self._unread) & _INDEX >= _FULL

    def take(self, face_bit: int, data: bytearray, at: int, end: int) -> None:
        """Accept a batch that came on this face. The buffer must not be full."""
        while at + SHOUT_BYTES <= end:
            shout_id = read_number(data, at) & _ID_BITS
            age = data[at + 3] >> 4
            index = self._find(shout_id)
            if index >= 0:
                self._owed[index] &= ~face_bit
            elif age < _TOO_OLD:
                self._add(shout_id, data[at + 4] | data[at + 5] << 8, self.faces & ~face_bit, age)
                self.heard_press |= shout_id & _IS_PRESS != 0
            at += SHOUT_BYTES
        self.delivered(0, self._unsent)

    def batch_end(self, face_bit: int) -> int:
        """Where the next batch for this face ends, or -1 if it is owed nothing."""
        index = self._unsent
        count = 0
        while index != self.head and count < BATCH:
            count += self._owed[index] & face_bit != 0
            index = (index + 1) & _INDEX
        if count:
            return index
        self.owing &= ~face_bit
        return -1

    def write(self, face_bit: int, end: int, frame: bytearray, at: int) -> int:
        """Put the batch in a frame, and return where it ends."""
        full = at + BATCH * SHOUT_BYTES  # If the batch was dropped, `end` may lie far beyond it.
        for age in range(self._before(end)):
            index = (self._unsent + age) & _INDEX
            if self._owed[index] & face_bit and at < full:
                pack_into("<IH", frame, at, self._ids[index], self._values[index])
                steps = ((self._ticks >> _AGE_SHIFT) - self._born[index]) & 0xFF
                frame[at + 3] |= min(steps, _TOO_OLD) << 4
                at += SHOUT_BYTES
        return at

    def delivered(self, face_bits: int, end: int) -> None:
        """These faces need no entry before `end`. Move `_unsent` past all that none needs."""
        for age in range(self._before(end)):
            self._owed[(self._unsent + age) & _INDEX] &= ~face_bits
        while self._unsent != self.head and not self._owed[self._unsent] & _FACE_BITS:
            self._unsent = (self._unsent + 1) & _INDEX
            self._stuck_ticks = 0

    def _before(self, end: int) -> int:
        """How many unsent entries lie before this index: 0 if `_unsent` has passed it."""
        count = (end - self._unsent) & _INDEX
        return count if count <= (self.head - self._unsent) & _INDEX else 0

    def _held(self) -> int:
        return max((self.head - self._unsent) & _INDEX, (self.head - self._unread) & _INDEX)

    def _add(self, shout_id: int, value: int, owed: int, age: int) -> None:
        index = self.head
        self._ids[index] = shout_id
        self._values[index] = value
        self._owed[index] = owed
        self._born[index] = ((self._ticks >> _AGE_SHIFT) - age) & 0xFF
        self.owing |= owed & _FACE_BITS
        self.head = (index + 1) & _INDEX
        self.delivered(0, self._unsent)

    @micropython.viper
    def _find(self, shout_id: int) -> int:
        ids = ptr32(self._ids)
        head = int(self.head)
        for age in range(_RING):
            index = (head - 1 - age) & _INDEX
            if ids[index] == shout_id:
                return index
        return -1
