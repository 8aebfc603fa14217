"""Frames: sync, length, head, tag, payload, CRC. What they mean is left to `cluster`."""

from hexcore.base.native import ON_CPYTHON, const, micropython, ptr8

if ON_CPYTHON:
    from collections.abc import Callable

    from hexcore.base import cpython_fast_paths

VERSION = const(2)
FIXED = const(0)  # In place of a version on a transfer's frames, whose format never changes.
SYNC = const(0xA5)

# Offsets in a frame.
LENGTH_AT = const(1)
HEAD_AT = const(2)
TAG_AT = const(3)
PAYLOAD_AT = const(7)

ENVELOPE_BYTES = const(4)  # Sync, length and CRC: all that the length does not count.
EMPTY_FRAME_BYTES = const(9)
MOVE_FRAME_BYTES = const(13)
MAX_FRAME_BYTES = const(64)

# The head: version in the top three bits, two flags, and the kind.
VERSION_SHIFT = const(5)
ANSWER = const(0x10)  # This status answers one of yours.
ASK = const(0x08)  # Reply at once.
KIND_MASK = const(0x07)

BEACON = const(0)
DIGEST = const(1)
MOVE = const(2)
CELLS = const(3)
STATUS = const(4)
WANT = const(5)
CHUNK = const(6)
EXTENSION = const(7)  # Its first byte is a subtype. A tile ignores those that it does not know.

MOVE_HEAD = const(VERSION << VERSION_SHIFT | ASK | MOVE)  # Every move has this head.

# The subtypes of an extension.
LIVE = const(1)
MENU = const(2)

_CRC_START = const(0xFFFF)


@micropython.viper
def portable_crc16(data: ptr8, start: int, end: int) -> int:
    """CRC-16/CCITT-FALSE, a byte at a time with no table."""
    crc = _CRC_START
    for at in range(start, end):
        mixed = (crc >> 8) ^ data[at]
        mixed ^= mixed >> 4
        crc = ((crc << 8) ^ (mixed << 12) ^ (mixed << 5) ^ mixed) & 0xFFFF
    return crc


crc16 = cpython_fast_paths.crc16 if ON_CPYTHON else portable_crc16


@micropython.viper
def encode(frame: ptr8, kind_and_flags: int, tag: int, payload_bytes: int) -> int:
    """Complete a frame whose payload is already in place, and return its size."""
    end = PAYLOAD_AT + payload_bytes
    frame[0] = SYNC
    frame[LENGTH_AT] = end - HEAD_AT
    frame[HEAD_AT] = (VERSION << VERSION_SHIFT) ^ kind_and_flags
    frame[TAG_AT] = tag & 0xFF
    frame[TAG_AT + 1] = (tag >> 8) & 0xFF
    frame[TAG_AT + 2] = (tag >> 16) & 0xFF
    frame[TAG_AT + 3] = tag >> 24
    crc = int(crc16(frame, LENGTH_AT, end))
    frame[end] = crc >> 8
    frame[end + 1] = crc & 0xFF
    return end + 2


@micropython.viper
def portable_encode_move(frame: ptr8, tag: int, cell: int, move: int, weight: int) -> int:
    """Frame a plain move from its fields, and return its size."""
    frame[PAYLOAD_AT] = cell
    frame[PAYLOAD_AT + 1] = move & 0xFF
    frame[PAYLOAD_AT + 2] = move >> 8
    frame[PAYLOAD_AT + 3] = weight
    return int(encode(frame, MOVE | ASK, tag, MOVE_FRAME_BYTES - EMPTY_FRAME_BYTES))


encode_move: "Callable[[bytearray, int, int, int, int], int]" = portable_encode_move
if ON_CPYTHON:
    encode_move = cpython_fast_paths.move_encoder(
        bytes((SYNC, MOVE_FRAME_BYTES - ENVELOPE_BYTES, MOVE_HEAD))
    )


@micropython.viper
def portable_find_frame(data: ptr8, start: int, end: int) -> int:
    """Where the first frame starts that is either sound or not all here yet; else `end`."""
    while start < end:
        if data[start] == SYNC:
            if start + LENGTH_AT == end:
                break
            size = data[start + LENGTH_AT] + ENVELOPE_BYTES
            if size > ENVELOPE_BYTES and size <= MAX_FRAME_BYTES:
                if start + size > end:
                    break
                # A CRC taken over the data and their own CRC leaves zero.
                if int(crc16(data, start + LENGTH_AT, start + size)) == 0:
                    break
        start += 1
    return start


find_frame: "Callable[[bytearray, int, int], int]" = portable_find_frame
if ON_CPYTHON:
    find_frame = cpython_fast_paths.frame_finder(SYNC, MAX_FRAME_BYTES)
