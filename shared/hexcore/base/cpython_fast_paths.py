"""CPython's versions of the few routines that viper suits and CPython does not. No tile loads this.

Viper is quick at one byte at a time, and CPython at one call into C. Each routine here has a
`portable_` original, and a test checks that the two give the same results.
"""

import functools
import struct
from binascii import crc_hqx
from collections.abc import Callable
from typing import Any

_NO_CELL = 255
_AXES = ((0, 3), (1, 4), (2, 5), (6, 7))

_Pairs = tuple[tuple[int, int], ...]  # The other two cells of each line of three.
# For each axis: the cells on either side, then all those ahead and all those behind.
_Rays = tuple[tuple[int, int, bytes, bytes], ...]
Lines = tuple[dict[int, _Pairs], dict[int, _Rays]]


def lines_of(adjacent: bytearray, size: int) -> Lines:
    """A board's geometry as `claim` wants it. Boards of one shape share it."""
    return _lines_of(bytes(adjacent[: size << 3]))


@functools.lru_cache(64)
def _lines_of(adjacent: bytes) -> Lines:
    def ray(cell: int, direction: int) -> bytes:
        cells = bytearray()
        while (cell := adjacent[cell << 3 | direction]) != _NO_CELL:
            cells.append(cell)
        return bytes(cells)

    pairs, rays = {}, {}
    for cell in range(len(adjacent) >> 3):
        axes = [(ray(cell, ahead), ray(cell, behind)) for ahead, behind in _AXES]
        rows = [behind[1::-1] + ahead[:2] for ahead, behind in axes]
        pairs[cell] = tuple((row[at], row[at + 1]) for row in rows for at in range(len(row) - 1))
        rays[cell] = tuple(((a or b)[0], (b or a)[0], a, b) for a, b in axes if a or b)
    return pairs, rays


def quick_bytes(values: bytearray) -> Any:
    """CPython reads and writes a list's items about twice as fast as a bytearray's."""
    return list(values)


def claim(self: Any, cell: int, owner: int, length: int) -> bool:
    """Give a blank cell to an owner, and say whether it now lies in a line of `length`."""
    owners = self.owners
    if cell < 0 or cell >= self.size or owner < 1 or owner > 6 or owners[cell]:
        raise ValueError("claim() needs a blank cell of this board and an owner from 1 to 6")
    owners[cell] = owner
    counts = self.counts
    counts[0] -= 1
    counts[owner] += 1
    if length == 3:  # This repeats `completes_line`, because a call costs as much as the check.
        for one, other in self.line_tables[0][cell]:
            if owners[one] == owner and owners[other] == owner:
                return True
        return False
    return _has_long_line(owners, self.line_tables[1][cell], owner, length)


def completes_line(self: Any, cell: int, owner: int, length: int) -> bool:
    """Whether this cell, if this owner held it, would lie in a line of `length`."""
    if cell < 0 or cell >= self.size:
        raise ValueError("that is no cell of this board")
    owners = self.owners
    if length == 3:
        for one, other in self.line_tables[0][cell]:
            if owners[one] == owner and owners[other] == owner:
                return True
        return False
    return _has_long_line(owners, self.line_tables[1][cell], owner, length)


def _has_long_line(owners: bytearray, rays: _Rays, owner: int, length: int) -> bool:
    for one, other, ahead, behind in rays:
        if owners[one] == owner or owners[other] == owner:
            run = 1
            for other in ahead:
                if owners[other] != owner:
                    break
                run += 1
            for other in behind:
                if owners[other] != owner:
                    break
                run += 1
            if run >= length:
                return True
    return length <= 1


def unclaim(self: Any, cell: int) -> int:
    """Make a cell blank again. Returns who had it."""
    if cell < 0 or cell >= self.size:
        raise ValueError("unclaim() needs a cell of this board")
    owners = self.owners
    former: int = owners[cell]
    owners[cell] = 0
    counts = self.counts
    counts[former] -= 1
    counts[0] += 1
    return former


def fill(buffer: bytearray, value: int, count: int) -> int:
    buffer[:count] = bytes((value,)) * count
    return count


def crc16(data: bytearray, start: int, end: int) -> int:
    return crc_hqx(data[start:end], 0xFFFF)


def move_encoder(prefix: bytes) -> Callable[[bytearray, int, int, int, int], int]:
    """`prefix` is a move's sync, length and head, which never change."""
    pack_fields = struct.Struct("<IBHB").pack
    pack_frame = struct.Struct(">3s8sH").pack_into
    prefix_crc = crc_hqx(prefix[1:], 0xFFFF)

    def encode_move(frame: bytearray, tag: int, cell: int, move: int, weight: int) -> int:
        fields = pack_fields(tag, cell, move, weight)
        pack_frame(frame, 0, prefix, fields, crc_hqx(fields, prefix_crc))
        return 13

    return encode_move


def frame_finder(sync: int, most_bytes: int) -> Callable[[bytearray, int, int], int]:
    """A frame is a sync byte, a length, that many bytes, and two bytes of CRC."""

    def find_frame(data: bytearray, start: int, end: int) -> int:
        while start < end:
            if data[start] == sync:
                if start + 1 == end:
                    break
                size = data[start + 1] + 4
                if 4 < size <= most_bytes and (
                    start + size > end or not crc_hqx(data[start + 1 : start + size], 0xFFFF)
                ):
                    break
            start += 1
        return start

    return find_frame
