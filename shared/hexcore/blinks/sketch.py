"""blinklib's calls on top of `LiveGame`. A translated sketch is a subclass of `Sketch`.

The attributes that only this class uses end in an underscore as well, so that they stay clear of
the names that sketches give to their variables.
"""

from hexcore.base.hashing import fold
from hexcore.base.native import ON_CPYTHON, const
from hexcore.blinks.buttons import (
    DOUBLE_CLICKED,
    LONG_LONG_PRESSED,
    LONG_PRESSED,
    MULTI_CLICKED,
    PRESSED,
    RELEASED,
    SINGLE_CLICKED,
    WOKEN,
    ButtonFlags,
)
from hexcore.blinks.colours import to_rgb
from hexcore.blinks.faces import FACE_COUNT, IR_DATA_VALUE_MAX, Datagrams
from hexcore.blinks.maths import Xorshift32
from hexcore.blinks.notices import BAD_INDEX, TICK, notify
from hexcore.blinks.ram import Ram
from hexcore.blinks.timers import Clock
from hexcore.live.game import TICK_MS, LiveGame
from hexcore.rules.lights import FULL, Lights

_SHORTEST_TICK_MS = const(2)
# A `Timer` tells us when the sketch next needs to run, but a sketch that polls `millis()` does not.
# It may be timing its reply to a datagram, so it ticks as fast as it can for this long after one.
_FAST_AFTER_DATAGRAM_MS = const(128)
_SERIAL_NUMBER_BYTES = const(9)
_POWER_UP = const(0)
_DOWNLOADED = const(2)


class _Halt(Exception):
    pass


_HALT = _Halt()  # Making one in play would allocate.


def _bad_face(face: int) -> int:
    notify(BAD_INDEX, face, FACE_COUNT)
    return 0


class Sketch(LiveGame):
    ticks_on_events = True
    keeps_long_holds = True

    # A sketch defines these.

    def declare(self) -> None:
        """Create the sketch's variables, with their first values."""

    def setup(self) -> None:
        pass

    def loop(self) -> None:
        pass

    # The live game.

    def start(self) -> None:
        self.ram = Ram()
        self.clock = Clock()
        self.pixels = [0] * FACE_COUNT
        self._button_ = ButtonFlags()
        self._datagrams_ = Datagrams(self.ram)
        self._random_ = Xorshift32()
        self._values_ = bytearray(FACE_COUNT)
        self._checked_values_ = bytearray(FACE_COUNT)
        self._fast_until_ms_ = 0
        self._read_millis_ = self._halted_ = False
        try:
            self.declare()
            self.setup()
        except _Halt:
            self._halted_ = True

    def tick(self, elapsed_ms: int) -> None:
        if self._halted_:
            return
        if ON_CPYTHON:
            notify(TICK)
        clock = self.clock
        clock.advance(elapsed_ms)
        self._button_.update(self, elapsed_ms)
        news = (self.heard_changed | self.arrived) & self.touching
        if news:
            for face in range(FACE_COUNT):
                if news >> face & 1:
                    self._values_[face] = self.heard[face]
        if self.touching and self._datagrams_.receive(self):
            self._fast_until_ms_ = clock.now_ms + _FAST_AFTER_DATAGRAM_MS
        self._read_millis_ = False
        try:
            self.loop()
        except _Halt:
            self._halted_ = True
        self._datagrams_.send(self)
        if self._read_millis_ and clock.now_ms < self._fast_until_ms_:
            self.tick_within(_SHORTEST_TICK_MS)
        elif clock.due_ms - clock.now_ms < TICK_MS:
            self.tick_within(max(_SHORTEST_TICK_MS, clock.due_ms - clock.now_ms))

    def look(self, lights: Lights) -> None:
        for face in range(FACE_COUNT):
            lights.paint(1 << face, to_rgb(self.pixels[face]), FULL)

    def halt(self) -> None:
        """Stand in for `while (true);`. No more of the sketch runs, and the pixels stay lit."""
        raise _HALT

    # Pixels.

    def setColor(self, colour: int) -> None:
        pixels = self.pixels
        for face in range(FACE_COUNT):
            pixels[face] = colour

    def setColorOnFace(self, colour: int, face: int) -> None:
        if face < FACE_COUNT:
            self.pixels[face] = colour
        else:
            _bad_face(face)

    def setFaceColor(self, face: int, colour: int) -> None:
        self.setColorOnFace(colour, face)

    # The button.

    def buttonDown(self) -> bool:
        return self.button_down

    def buttonPressed(self) -> bool:
        return self._button_.take(PRESSED)

    def buttonReleased(self) -> bool:
        return self._button_.take(RELEASED)

    def buttonSingleClicked(self) -> bool:
        return self._button_.take(SINGLE_CLICKED)

    def buttonDoubleClicked(self) -> bool:
        return self._button_.take(DOUBLE_CLICKED)

    def buttonMultiClicked(self) -> bool:
        return self._button_.take(MULTI_CLICKED)

    def buttonClickCount(self) -> int:
        return self._button_.click_count

    def buttonLongPressed(self) -> bool:
        return self._button_.take(LONG_PRESSED)

    def buttonLongLongPressed(self) -> bool:
        return self._button_.take(LONG_LONG_PRESSED)

    def hasWoken(self) -> int:
        return 1 if self._button_.take(WOKEN) else 0

    # Values on faces.

    def setValueSentOnFace(self, value: int, face: int) -> None:
        if face < FACE_COUNT:
            self.say[face] = value if value < IR_DATA_VALUE_MAX else IR_DATA_VALUE_MAX
        else:
            _bad_face(face)

    def setValueSentOnAllFaces(self, value: int) -> None:
        self.say_all(min(value, IR_DATA_VALUE_MAX))

    def getLastValueReceivedOnFace(self, face: int) -> int:
        """The value is kept after the neighbour has gone."""
        return self._values_[face] if face < FACE_COUNT else _bad_face(face)

    def didValueOnFaceChange(self, face: int) -> int:
        """Whether the value has changed since the last call for this face."""
        if face >= FACE_COUNT:
            return _bad_face(face)
        if self._checked_values_[face] == self._values_[face]:
            return 0
        self._checked_values_[face] = self._values_[face]
        return 1

    def isValueReceivedOnFaceExpired(self, face: int) -> int:
        return 1 ^ (self.touching >> face & 1 if face < FACE_COUNT else _bad_face(face))

    def isAlone(self) -> bool:
        return not self.touching

    # Datagrams. Their bytes lie in `ram`.

    def sendDatagramOnFace(self, address: int, length: int, face: int) -> None:
        if face < FACE_COUNT:
            self._datagrams_.queue(address, length, face)
        else:
            _bad_face(face)

    def getDatagramLengthOnFace(self, face: int) -> int:
        return self._datagrams_.lengths[face] if face < FACE_COUNT else _bad_face(face)

    def isDatagramReadyOnFace(self, face: int) -> bool:
        return self.getDatagramLengthOnFace(face) != 0

    def getDatagramOnFace(self, face: int) -> int:
        return self._datagrams_.addresses[face] if face < FACE_COUNT else _bad_face(face)

    def markDatagramReadOnFace(self, face: int) -> None:
        if face < FACE_COUNT:
            self._datagrams_.lengths[face] = 0
        else:
            _bad_face(face)

    # Time, chance and the tile itself.

    def millis(self) -> int:
        self._read_millis_ = True
        return self.clock.now_ms

    def random(self, limit: int) -> int:
        """From 0 to the limit, inclusive. Until `randomize`, every tile draws the same numbers."""
        return self._random_.up_to(limit)

    def randomWord(self) -> int:
        return self._random_.word()

    def randomize(self) -> None:
        self._random_.seed(self.dice.bits(), self.dice.bits() << 1 | 1)

    def getSerialNumberByte(self, index: int) -> int:
        if index >= _SERIAL_NUMBER_BYTES:
            return 0
        return fold(self.tile_id >> 8 * (index & 3), index) & 0xFF

    def getBlinkbiosVersion(self) -> int:
        return 1

    def startState(self) -> int:
        return _DOWNLOADED if self.was_chosen else _POWER_UP
