"""The light between two faces: airtime, collisions, loss and damage."""

import math
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

_Tile = TypeVar("_Tile")  # Whatever a face belongs to. This module never looks inside it.

BITS_PER_BYTE = 10  # With the start and stop bits.


@dataclass
class Faults:
    """The share of datagrams that each fault strikes. They may be changed at any time."""

    loss: float = 0.0
    corrupt: float = 0.0  # One to three bits are flipped.
    cut: float = 0.0  # The end never comes.
    repeat: float = 0.0  # It arrives twice.

    def strike(self, data: bytearray, rng: Random) -> bytearray:
        """What is left of a datagram."""
        if self.loss and rng.random() < self.loss:
            return bytearray()
        if self.corrupt and rng.random() < self.corrupt:
            data = bytearray(data)
            for bit in rng.sample(range(8 * len(data)), rng.randint(1, 3)):
                data[bit // 8] ^= 1 << bit % 8
        if self.cut and rng.random() < self.cut:
            data = data[: rng.randrange(len(data))]
        if self.repeat and rng.random() < self.repeat:
            data = data * 2
        return data


class Face(Generic[_Tile]):
    def __init__(self, tile: _Tile, index: int) -> None:
        self.tile = tile
        self.index = index
        self.peer: Face[_Tile] | None = None  # The face that it touches.
        self.dark = False  # Its emitter is broken or covered.
        self.flight: Flight[_Tile] | None = None  # The last datagram that it sent.


class Flight(Generic[_Tile]):
    """One datagram on its way. `data` is as sent; `received` is what the faults left of it."""

    __slots__ = (
        "_delivered",
        "_gap_end",
        "_gap_start",
        "byte_ms",
        "data",
        "end_ms",
        "received",
        "source",
        "start_ms",
        "target",
    )

    def __init__(
        self, source: Face[_Tile], data: bytearray, start_ms: float, byte_ms: float
    ) -> None:
        self.source = source
        self.target = source.peer
        self.data = self.received = data
        self.start_ms = start_ms
        self.byte_ms = byte_ms
        self.end_ms = start_ms + len(data) * byte_ms
        self._delivered = self._gap_start = self._gap_end = 0

    @property
    def intact(self) -> bool:
        """Whether it is unharmed so far. One that starts later the other way may yet hit it."""
        return self.received is self.data and not self._gap_end

    def blank_out(self, from_ms: float, until_ms: float) -> None:
        """The receiver is deaf for this time, and misses every byte that overlaps it."""
        if from_ms >= self.end_ms or until_ms <= self.start_ms:
            return
        start = max(0, math.floor((from_ms - self.start_ms) / self.byte_ms))
        end = math.ceil((min(until_ms, self.end_ms) - self.start_ms) / self.byte_ms)
        self._gap_start = min(start, self._gap_start) if self._gap_end else start
        self._gap_end = max(end if until_ms < self.end_ms else len(self.received), self._gap_end, 1)

    def take_arrived(self, now_ms: float) -> bytearray:
        """The bytes that have reached the receiver since the last call."""
        received = self.received
        start = self._delivered
        if now_ms >= self.end_ms:
            end = len(received)
        else:
            end = max(start, int((now_ms - self.start_ms) / self.byte_ms))
        self._delivered = end
        if self._gap_end:
            return (
                received[start : min(end, self._gap_start)]
                + received[max(start, self._gap_end) : end]
            )
        return received[start:end]

    def unsent_bytes(self, now_ms: float) -> int:
        return max(0, min(len(self.data), math.ceil((self.end_ms - now_ms) / self.byte_ms - 1e-6)))
