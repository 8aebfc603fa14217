"""blinklib's serial port. What a sketch writes is printed a line at a time, and nothing is read."""

import math

from hexcore.base.native import ON_CPYTHON, TYPE_CHECKING, const
from hexcore.blinks.floats import f32
from hexcore.blinks.integers import u32

if TYPE_CHECKING:
    from collections.abc import Callable

    from hexcore.blinks.sketch import Sketch

_LINE_BYTES = const(120)  # A longer line is broken.
_NEWLINE = const(10)
_RETURN = const(13)
_DIGITS = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_MAX_FLOAT = 4294967040.0  # The largest float whose whole part fits in 32 bits.


class ServicePortSerial:
    """Each method that writes returns how many bytes it wrote."""

    def __init__(self, sketch: "Sketch", print_line: "Callable[..., None]") -> None:
        self._ram = sketch.ram
        self._print = print_line
        self._line = bytearray(_LINE_BYTES)
        self._length = 0
        self._characters = [chr(code) for code in range(128)]

    def begin(self) -> None:
        pass

    end = flush = begin

    def available(self) -> int:
        return 0

    def read(self) -> int:
        return -1

    def write(self, byte: int) -> int:
        if byte == _NEWLINE or self._length == _LINE_BYTES:
            self._print_line()
        if byte != _RETURN and byte != _NEWLINE:
            self._line[self._length] = byte & 0xFF
            self._length += 1
        return 1

    def write_bytes(self, address: int, size_bytes: int) -> int:
        for offset in range(size_bytes):
            self.write(self._ram.u8[address + offset])
        return size_bytes

    def print(self, text: "bytes | int") -> int:
        """`text` is either the bytes of a literal, or the address of a string in `ram`."""
        if isinstance(text, int):
            return self.write_bytes(text, self._ram.strlen(text))
        for byte in text:
            self.write(byte)
        return len(text)

    def print_char(self, code: int) -> int:
        return self.write(code & 0xFF)

    def print_number(self, number: int, base: int = 10) -> int:
        if base == 0:
            return self.write(number & 0xFF)
        if number < 0 and base == 10:
            return self.print(b"-") + self.print_number(-number)
        number = u32(number)
        base = base if 2 <= base <= len(_DIGITS) else 10
        power = count = 1
        while number // power >= base:
            power *= base
            count += 1
        while power:
            self.write(_DIGITS[number // power % base])
            power //= base
        return count

    def print_float(self, number: float, places: int = 2) -> int:
        if not math.isfinite(number):
            return self.print(b"nan" if math.isnan(number) else b"inf")
        if abs(number) > _MAX_FLOAT:
            return self.print(b"ovf")
        count = self.print(b"-") if number < 0 else 0
        rest = f32(abs(number) + 0.5 / 10**places)
        count += self.print_number(int(rest)) + (self.print(b".") if places > 0 else 0)
        for _ in range(places):
            rest = f32((rest - int(rest)) * 10)
            count += self.print_number(int(rest))
        return count

    def println(self, text: "bytes | int" = b"") -> int:
        return self.print(text) + self.print(b"\r\n")

    def println_char(self, code: int) -> int:
        return self.print_char(code) + self.println()

    def println_number(self, number: int, base: int = 10) -> int:
        return self.print_number(number, base) + self.println()

    def println_float(self, number: float, places: int = 2) -> int:
        return self.print_float(number, places) + self.println()

    def _print_line(self) -> None:
        if ON_CPYTHON:
            self._print(self._line[: self._length].decode(errors="replace"))
        else:  # Making a string of the line would allocate.
            for index in range(self._length):
                code = self._line[index]
                self._print(self._characters[code] if code < 128 else "?", end="")
            self._print()
        self._length = 0
