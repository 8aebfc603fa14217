"""The bytes of whatever a sketch points into. A pointer is an index here, and null is 0.

Values are laid out as on an AVR, with the low byte first and no padding, so that unions, casts and
datagrams work.
"""

from struct import pack_into, unpack_from

from hexcore.base.native import TYPE_CHECKING, const
from hexcore.blinks.integers import MAX_SMALL
from hexcore.blinks.notices import BAD_INDEX, BAD_POINTER, FLOAT, LARGE_NUMBER, notify

if TYPE_CHECKING:
    from typing import Any

_GAP_BYTES = const(4)  # Unused bytes before each variable show when a pointer overruns another.


class Ram:
    """`ram.u8[address]`, `ram.i16[address]` and so on read and write one value.

    An address that belongs to no variable reads as 0, and a write to it is ignored.
    """

    def __init__(self) -> None:
        self.data = bytearray()
        self._in_use = bytearray()
        self.u8, self.i8 = _Bytes(self.data, self._in_use), _Integers(self, 1, True)
        self.u16, self.i16 = _Integers(self, 2, False), _Integers(self, 2, True)
        self.u32, self.i32 = _Integers(self, 4, False), _Integers(self, 4, True)
        self.u64, self.i64 = _Integers(self, 8, False), _Integers(self, 8, True)
        self.f32 = _Floats(self)
        self.function = _Functions(self.u16)

    def reserve(self, size_bytes: int) -> int:
        """The address of a new variable, filled with zeros. This allocates."""
        self.data.extend(bytes(_GAP_BYTES + size_bytes))
        self._in_use.extend(bytes(_GAP_BYTES) + b"\1" * size_bytes)
        return len(self.data) - size_bytes

    def array(self, kind: str, values: "Any") -> "RamArray":
        """A new array that holds these values. `kind` is "u8", say. This allocates."""
        cells = getattr(self, kind)
        address = self.reserve(cells.size_bytes * len(values))
        array = RamArray(cells, address, len(values))
        for index in range(len(values)):
            array[index] = values[index]
        return array

    def holds(self, address: int, size_bytes: int) -> bool:
        """Whether the first and last of these bytes belong to variables. If not, it notifies."""
        last = address + size_bytes - 1
        if 0 < address <= last < len(self.data) and self._in_use[address] and self._in_use[last]:
            return True
        notify(BAD_POINTER)
        return False

    def index(self, index: int, length: int) -> int:
        """Return an index into an array in `ram` unchanged, with a notice if it is out of range."""
        if not 0 <= index < length:
            notify(BAD_INDEX, index, length)
        return index

    def bits(self, address: int, shift: int, width: int) -> int:
        """A bit-field that begins `shift` bits after the address."""
        value = 0
        for byte in range((shift + width - 1) >> 3, (shift >> 3) - 1, -1):
            value = value << 8 | self.u8[address + byte]
        return value >> (shift & 7) & ((1 << width) - 1)

    def set_bits(self, address: int, shift: int, width: int, value: int) -> None:
        while width:
            at, low = address + (shift >> 3), shift & 7
            count = min(width, 8 - low)
            mask = (1 << count) - 1
            self.u8[at] = self.u8[at] & ~(mask << low) | (value & mask) << low
            value >>= count
            shift += count
            width -= count

    # <string.h>

    def memmove(self, target: int, source: int, size_bytes: int) -> int:
        if size_bytes and self.holds(target, size_bytes) and self.holds(source, size_bytes):
            cells: Any = self.data
        else:
            cells = self.u8  # Slower, but it copies the part that does exist.
        if target < source:
            for offset in range(size_bytes):
                cells[target + offset] = cells[source + offset]
        else:
            for offset in range(size_bytes - 1, -1, -1):
                cells[target + offset] = cells[source + offset]
        return target

    def memcpy(self, target: int, source: int, size_bytes: int) -> int:
        return self.memmove(target, source, size_bytes)

    def memset(self, target: int, value: int, size_bytes: int) -> int:
        cells: Any = self.data if size_bytes and self.holds(target, size_bytes) else self.u8
        for offset in range(size_bytes):
            cells[target + offset] = value & 0xFF
        return target

    def memcmp(self, first: int, second: int, size_bytes: int) -> int:
        for offset in range(size_bytes):
            difference = self.u8[first + offset] - self.u8[second + offset]
            if difference:
                return difference
        return 0

    def strlen(self, text: int) -> int:
        length = 0
        while self.u8[text + length]:
            length += 1
        return length

    def strcpy(self, target: int, source: int) -> int:
        return self.memmove(target, source, self.strlen(source) + 1)

    def strcmp(self, first: int, second: int) -> int:
        return self.memcmp(first, second, self.strlen(first) + 1)


class RamArray:
    """An array whose `address` the sketch takes. A lone value is an array of one."""

    def __init__(self, cells: "Any", address: int, length: int) -> None:
        self._cells = cells
        self._step = cells.size_bytes
        self.address = address
        self._length = length

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> "Any":
        return (self[index] for index in range(self._length))

    def __getitem__(self, index: int) -> "Any":
        if 0 <= index < self._length:
            return self._cells[self.address + index * self._step]
        notify(BAD_INDEX, index, self._length)
        return 0

    def __setitem__(self, index: int, value: float) -> None:
        if 0 <= index < self._length:
            self._cells[self.address + index * self._step] = value
        else:
            notify(BAD_INDEX, index, self._length)


class _Bytes:
    """Nearly every access is of one byte, so that is done here without a further call."""

    size_bytes = 1

    def __init__(self, data: bytearray, in_use: bytearray) -> None:
        self._data = data
        self._in_use = in_use

    def __getitem__(self, address: int) -> int:
        if 0 < address < len(self._data) and self._in_use[address]:
            return self._data[address]
        notify(BAD_POINTER)
        return 0

    def __setitem__(self, address: int, value: int) -> None:
        if 0 < address < len(self._data) and self._in_use[address]:
            self._data[address] = value & 0xFF
        else:
            notify(BAD_POINTER)


class _Integers:
    def __init__(self, ram: Ram, size_bytes: int, is_signed: bool) -> None:
        self._ram = ram
        self.size_bytes = size_bytes
        self._sign = 0x80 if is_signed else 0

    def __getitem__(self, address: int) -> int:
        if not self._ram.holds(address, self.size_bytes):
            return 0
        data = self._ram.data
        at = address + self.size_bytes - 1
        value = (data[at] ^ self._sign) - self._sign
        while at > address:
            at -= 1
            value = value << 8 | data[at]
        if not -MAX_SMALL <= value <= MAX_SMALL:
            notify(LARGE_NUMBER)
        return value

    def __setitem__(self, address: int, value: int) -> None:
        if self._ram.holds(address, self.size_bytes):
            for at in range(address, address + self.size_bytes):
                self._ram.data[at] = value & 0xFF
                value >>= 8


class _Floats:
    size_bytes = 4

    def __init__(self, ram: Ram) -> None:
        self._ram = ram

    def __getitem__(self, address: int) -> float:
        if not self._ram.holds(address, 4):
            return 0.0
        notify(FLOAT)
        value: float = unpack_from("<f", self._ram.data, address)[0]
        return value

    def __setitem__(self, address: int, value: float) -> None:
        if self._ram.holds(address, 4):
            pack_into("<f", self._ram.data, address, value)


class _Functions:
    """A pointer to a function is stored as its index in `known`, which the sketch sets."""

    size_bytes = 2

    def __init__(self, words: _Integers) -> None:
        self._words = words
        self.known: tuple[object, ...] = (None,)

    def __getitem__(self, address: int) -> object:
        place = self._words[address]
        return self.known[place] if place < len(self.known) else None

    def __setitem__(self, address: int, function: object) -> None:
        self._words[address] = self.known.index(function)
