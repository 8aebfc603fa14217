"""A trace of one core, and playing it back without allocating. This also runs on MicroPython.

Each record starts with its kind, a byte and a four-byte number.
"""

from hexcore.base.buffers import read_number
from hexcore.tile import Tile

RECEIVE = 0  # The face and a count; then that many bytes.
STEP = 1  # The button and the time; then the wait (4), the faces sending (1) and their frames.
RENDER = 2  # An unused byte and the time; then the eighteen LED bytes.
HEADER_BYTES = 6


class Player:
    """Plays a trace. It also stands in for the tile's flash, whose saved game is in `record`."""

    def __init__(self) -> None:
        self.steps = 0
        self.frames = 0
        self.record = b""

    def read(self) -> bytes:
        return self.record

    def write(self, record: bytes) -> None:
        self.record = record

    def play(self, tile: Tile, trace: bytearray) -> "str | None":
        """Returns what differed from the recording, if anything did."""
        at = 0
        while at < len(trace):
            kind = trace[at]
            byte = trace[at + 1]
            number = read_number(trace, at + 2)
            at += HEADER_BYTES
            if kind == RECEIVE:
                tile.receive(byte, trace, at, number)
                at += number
                continue
            if kind == STEP:
                self.steps += 1
                wait_ms = tile.step(number, byte != 0)
                if wait_ms != read_number(trace, at) or tile.sending != trace[at + 4]:
                    return "its timing differs from CPython's"
                at += 5
                for face in range(6):
                    if tile.sending >> face & 1:
                        self.frames += 1
                        if not _same(tile.frames[face], trace, at, tile.frame_size(face)):
                            return "it sent other bytes than on CPython"
                        at += tile.frame_size(face)
            else:
                tile.render(number)
                if not _same(tile.leds, trace, at, len(tile.leds)):
                    return "its lights differ from CPython's"
                at += len(tile.leds)
        return None


def _same(actual: bytearray, trace: bytearray, at: int, count: int) -> bool:
    for index in range(count):
        if actual[index] != trace[at + index]:
            return False
    return True
