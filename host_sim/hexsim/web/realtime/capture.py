"""Listens to a table's datagrams, for the page to draw and for the inspector to list."""

from collections import defaultdict, deque
from typing import Any

from hexcore.base.hexes import FACES
from hexcore.comms.wire import (
    ASK,
    BEACON,
    DIGEST,
    EXTENSION,
    FIXED,
    HEAD_AT,
    KIND_MASK,
    LIVE,
    PAYLOAD_AT,
    VERSION_SHIFT,
)
from hexcore.live.channel import CLOCK
from hexcore.updates.terms import ADVERT
from hexsim.reports.dissect import KINDS, dissect
from hexsim.world.simtile import Flight
from hexsim.world.table import Table

_MOST_KEPT = 40  # Each tile keeps this many heartbeats, and this many other datagrams.
# The limit for one frame. A survey of a large table sends more than anyone could see.
_MOST_DRAWN = 300


class DatagramCapture:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._undrawn: deque[Flight] = deque(maxlen=_MOST_DRAWN)
        self._kept: defaultdict[tuple[int, bool], deque[Flight]] = defaultdict(
            lambda: deque(maxlen=_MOST_KEPT)
        )
        # The value that a live game last said, by tile and face.
        self._last_said: defaultdict[tuple[int, int], int] = defaultdict(int)
        table.on_datagram.append(self._note)

    def take_started(self, now_ms: float) -> list[Flight]:
        """The datagrams between two tiles that have set out since the last call."""
        started = [flight for flight in self._undrawn if flight.start_ms <= now_ms]
        waiting = [flight for flight in self._undrawn if flight.start_ms > now_ms]
        self._undrawn = deque(waiting, _MOST_DRAWN)
        return started

    def recent(self, number: int, heartbeats: bool) -> list[dict[str, Any]]:
        """What this tile has lately sent and been sent, newest first."""
        flights = [*self._kept[number, False], *(self._kept[number, True] if heartbeats else ())]
        flights = [flight for flight in flights if flight.start_ms <= self._table.now_ms]
        flights.sort(key=lambda flight: -flight.start_ms)
        return [_row(flight, number) for flight in flights[:_MOST_KEPT]]

    def close(self) -> None:
        self._table.on_datagram.remove(self._note)

    def _note(self, flight: Flight) -> None:
        is_heartbeat = self._is_heartbeat(flight)
        self._kept[flight.source.tile.number, is_heartbeat].append(flight)
        if flight.target:
            self._kept[flight.target.tile.number, is_heartbeat].append(flight)
            self._undrawn.append(flight)

    def _is_heartbeat(self, flight: Flight) -> bool:
        """Whether the datagram only repeats what its neighbour has been told."""
        data = flight.data
        if _is_transfer(flight):
            return data[HEAD_AT] & KIND_MASK == ADVERT
        if data[HEAD_AT] & KIND_MASK != EXTENSION:
            return data[HEAD_AT] & (ASK | KIND_MASK) in (BEACON, DIGEST)
        if data[PAYLOAD_AT] != LIVE:
            return False
        face = (flight.source.tile.number, flight.source.index)
        former, self._last_said[face] = self._last_said[face], data[PAYLOAD_AT + 1]
        has_content = data[PAYLOAD_AT + 2] & 3 > CLOCK  # A game's datagram, or shouts.
        return former == self._last_said[face] and not has_content


def _is_transfer(flight: Flight) -> bool:
    return flight.data[HEAD_AT] >> VERSION_SHIFT == FIXED


def describe_in_flight(flight: Flight) -> list[object]:
    """As the page draws it: tile, direction, kind, whether it arrives, and when it is in flight."""
    face = flight.source
    return [
        face.tile.number,
        (face.index + face.tile.rotation) % FACES,
        "transfer" if _is_transfer(flight) else KINDS.get(flight.data[HEAD_AT] & KIND_MASK),
        flight.intact,
        round(flight.start_ms, 2),
        round(flight.end_ms, 2),
    ]


def _row(flight: Flight, number: int) -> dict[str, Any]:
    sent = flight.source.tile.number == number
    face = flight.source if sent else flight.target
    assert face
    datagram = dissect(flight.data)
    return {
        "ms": round(flight.start_ms, 1),
        "sent": sent,
        "face": face.index,
        "kind": datagram.kind,
        "flags": datagram.flags,
        "meaning": datagram.meaning,
        "fate": _fate(flight),
        "bytes": flight.data.hex(" "),
    }


def _fate(flight: Flight) -> str:
    """Why a datagram did not arrive whole. Empty if it did, or if no tile was there to hear it."""
    if not flight.target or flight.intact:
        return ""
    if flight.received is flight.data:
        return "missed"  # The receiver was sending, napping or moved away.
    return "damaged" if flight.received else "lost"
