"""The line of JSON that answers a `?` over USB. It is printed in parts, and allocates nothing."""

import gc

from hexcore.base.hexes import FACES
from hexcore.base.native import const
from hexcore.tile import Tile
from hexdevice.drivers.power import Power
from hexdevice.loop.heap import Heap
from hexdevice.updates.bundle_store import FlashBundleStore

_FRAME_COUNTERS = ("sent_frames", "good_frames", "bad_frames")  # Keys, and methods of `Tile`.

# The parts, in order. Each takes a turn of the loop, so that none delays a move for long.
_NONE = const(0)
_GAME = const(1)
_LINKS = const(2)
_FRAMES = const(3)  # One part for each of the counters.
_POWER = const(6)
_UPDATES = const(7)
_HEAP = const(8)
_FIXED = const(9)


class StatusReport:
    def __init__(
        self, tile: Tile, store: FlashBundleStore, heap: Heap, power: Power, fixed_json: str
    ) -> None:
        """`fixed_json` ends each answer: the members that never change, and the closing brace."""
        self._tile = tile
        self._store = store
        self._heap = heap
        self._power = power
        self._fixed_json = fixed_json
        self._part = _NONE
        self._used_bytes = self._grown_bytes = 0
        self._was_asked = False
        self._heap_bytes = gc.mem_alloc() + gc.mem_free()  # type: ignore[attr-defined]

    @property
    def is_printing(self) -> bool:
        return self._part != _NONE

    @property
    def needs_heap_reading(self) -> bool:
        return not self._used_bytes or self._part == _HEAP

    def begin(self) -> None:
        self._part = _GAME

    def note_heap(self, used_bytes: int) -> None:
        """With 0, the last reading is forgotten, as after a collection."""
        self._grown_bytes = max(0, used_bytes - self._used_bytes) if self._used_bytes else 0
        self._used_bytes = used_bytes

    def print_part(self, worst_us: int) -> None:
        tile, part = self._tile, self._part
        self._part = _NONE if part == _FIXED else part + 1
        if part == _GAME:
            print('{"game": "', tile.game_name, '", "asleep": ', _word(tile.asleep), sep="", end="")
        elif part == _LINKS:
            for face in range(FACES):
                print(", " if face else ', "up": [', _word(tile.is_linked(face)), sep="", end="")
            print("]", end="")
        elif part < _POWER:
            self._print_frames(_FRAME_COUNTERS[part - _FRAMES])
        elif part == _POWER:
            print(', "worst_loop_us":', worst_us, end="")
            print(', "on_usb":', _word(self._power.on_usb), end="")
            print(', "cell_mv":', self._power.cell_mv or "null", end="")
        elif part == _UPDATES:
            self._print_updates()
        elif part == _HEAP:
            used_bytes = self._used_bytes - self._heap.filler_bytes
            print(', "used_bytes":', used_bytes, end="")
            print(', "free_bytes":', self._heap_bytes - used_bytes, end="")
            print(', "allocated_bytes":', self._grown_bytes if self._was_asked else "null", end="")
            self._was_asked = True
        else:
            print(",", self._fixed_json)

    def _print_frames(self, counter: str) -> None:
        read = getattr(type(self._tile), counter)  # A bound method would be allocated.
        print(', "', counter, '": ', sep="", end="")
        for face in range(FACES):
            print(", " if face else "[", read(self._tile, face), sep="", end="")
        print("]", end="")

    def _print_updates(self) -> None:
        tile = self._tile
        print(', "trouble":', tile.trouble, end="")
        print(', "trouble_with": "', tile.trouble_name, '"', sep="", end="")
        print(', "versions":', self._store.versions_json, end="")
        print(', "on_trial":', _word(self._store.is_on_trial), end="")
        print(', "cluster": {"counts":', tile.counts_finished, end="")
        print(', "tiles":', tile.tiles_counted, end="")
        print(', "current":', tile.tiles_current, end="")
        print(', "stuck": ', tile.tiles_stuck, "}", sep="", end="")


def _word(is_true: bool) -> str:
    return "true" if is_true else "false"
