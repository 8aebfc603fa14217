"""A tile on the browser's table: its faces, pixels and a second button go over USB.

A message is START, a kind, bytes and END, none of which can occur in text, so a tile's reports can
lie between messages. Within a message, those bytes and Ctrl-C are escaped. The laptop's end uses
this module too.
"""

from hexcore.base.heap import WHOLE
from hexcore.base.native import TYPE_CHECKING, const, micropython, ptr8

if TYPE_CHECKING:
    from typing import Any

    from hexcore.tile import Tile

# Kinds. 0 to 5 are the faces.
PIXELS = const(6)
BUTTON = const(7)  # One byte: 0 for up, 1 for down, or START_OVER.
START_OVER = const(2)

TEXT = const(-1)
PART = const(-2)
MOST_BYTES = const(128)

_START = const(0xF5)
_END = const(0xF6)
_ESCAPE = const(0xF7)
_CTRL_C = const(3)
_FLIP = const(0x20)
_BYTES_PER_TURN = const(64)
_PATIENCE_FRAMES = const(100)  # Of silence from the laptop. Then the real faces take over again.
_REPEAT_FRAMES = const(16)


@micropython.viper
def wrap(message: ptr8, kind: int, data: ptr8, size: int) -> int:
    """The message needs room for twice the size, and three more. Returns its length."""
    message[0] = _START
    message[1] = kind | _FLIP
    end = 2
    for at in range(size):
        byte = data[at]
        if byte == _CTRL_C or (byte >= _START and byte <= _ESCAPE):
            message[end] = _ESCAPE
            end += 1
            byte ^= _FLIP
        message[end] = byte
        end += 1
    message[end] = _END
    return end + 1


class Reader:
    def __init__(self) -> None:
        self.data = bytearray(1 + MOST_BYTES)  # The kind comes first.
        self.end = -1
        self.size = 0
        self._flip = 0

    def take(self, byte: int) -> int:
        """Returns TEXT, PART or the kind of a message that is now `size` bytes from `data[1]`."""
        if byte == _START:
            self.end = self._flip = 0
        elif self.end < 0:
            return TEXT
        elif byte == _ESCAPE:
            self._flip = _FLIP
        elif byte == _END or self.end > MOST_BYTES:
            self.size, self.end = self.end - 1, -1
            return self.data[0] & 7 if byte == _END and self.size >= 0 else PART
        else:
            self.data[self.end] = byte ^ self._flip
            self.end += 1
            self._flip = 0
        return PART


class UsbFace:
    def __init__(self, number: int, usb_faces: "UsbFaces") -> None:
        self.number = number
        self._usb_faces = usb_faces

    def send(self, data: bytearray, size: int) -> bool:
        self._usb_faces.write(self.number, data, size)
        return True


class UsbFaces:
    """Replaces the loop's faces, pixels and button. The real pixels and button still work too."""

    def __init__(self, console: "Any", pixels: "Any", button: "Any") -> None:
        self.each = tuple(UsbFace(number, self) for number in range(6))
        self._console = console
        self._pixels = pixels
        self._button = button
        self._reader = Reader()
        self._message = bytearray(2 * MOST_BYTES + 3)
        self._shown = bytearray(18)
        self._pressed = False
        self._silent_frames = self._alike_frames = 0

    def write(self, kind: int, data: bytearray, size: int) -> None:
        self._console.output.write(self._message, wrap(self._message, kind, data, size))

    def deliver(self, tile: "Tile") -> bool:
        reader = self._reader
        heard = False
        for _ in range(_BYTES_PER_TURN):
            byte = self._console.read()
            if byte < 0:
                break
            self._silent_frames = 0
            kind = reader.take(byte)
            if kind == TEXT:
                self._console.obey(byte)
            elif kind == BUTTON:
                self._pressed = reader.data[1] == 1
                if reader.data[1] == START_OVER:
                    tile.start_over()
            elif 0 <= kind < PIXELS:
                tile.receive(kind, reader.data, 1, reader.size)
                heard = True
        return heard

    def show(self, leds: bytearray) -> None:
        self._pixels.show(leds)
        self._alike_frames = (self._alike_frames + 1) % _REPEAT_FRAMES
        if leds != self._shown or self._alike_frames == 1:
            self._shown[WHOLE] = leds
            self.write(PIXELS, leds, len(leds))
        self._silent_frames += 1
        if self._silent_frames > _PATIENCE_FRAMES:
            self._console.leave_table()

    def value(self) -> int:
        """As the button's pin would: low while pressed."""
        return 0 if self._pressed else self._button.value()
