"""Tidies the heap, which MicroPython never compacts, after each of the few jobs that allocate."""

import gc
import sys

from hexcore.base import heap
from hexcore.base.native import const

# How much may be allocated between two collections. A collection takes up to 25 ms, so they are
# fewer while the tile starts, when the heap has more room for garbage.
_STARTING_GARBAGE_BYTES = const(48_000)
_LARGE_GAME_GARBAGE_BYTES = const(20_000)
_GARBAGE_BYTES = const(8_000)
_BLOCK_BYTES = const(16)
_RUN = const(24)  # This many free blocks in a row are taken for the start of a large space.
_MOST_FILLERS = const(2000)


class Heap(heap.Heap):
    def __init__(self) -> None:
        self.is_untidy = True
        self.open_jobs = 0
        self.ended_jobs = 0  # It wraps round.
        self.filler_bytes = 0  # Filled by `settle`, and free again at the next collection.
        gc.collect()
        self._garbage_bytes = _STARTING_GARBAGE_BYTES
        self._collect_often()

    def prepare_for_large_game(self) -> None:
        """Call this at the start if a maker's game may be loaded, as that may need all the heap."""
        self._garbage_bytes = _LARGE_GAME_GARBAGE_BYTES
        gc.collect()
        self._collect_often()

    def open(self) -> None:
        self.open_jobs += 1
        self._collect_often()

    def close(self) -> None:
        self.open_jobs -= 1
        self.ended_jobs = (self.ended_jobs + 1) & 0xFFFF
        self.is_untidy = True

    def unload(self, module: str) -> None:
        """A package goes with all its modules."""
        if hasattr(sys.modules.pop(module, None), "__path__"):
            prefix = module + "."
            for name in [name for name in sys.modules if name.startswith(prefix)]:
                del sys.modules[name]
        parent, _, child = module.rpartition(".")
        if hasattr(sys.modules.get(parent), child):
            delattr(sys.modules[parent], child)

    def settle(self) -> None:
        """Collects the garbage, and fills the small holes below the first large space.

        All but the smallest functions borrow their frames from the heap. The search for room starts
        at the lowest free block, and passing holes and garbage would treble the time of a relay.
        Call it from the top of the loop, where no such frame is out.
        """
        self.is_untidy = False
        self._garbage_bytes = _GARBAGE_BYTES
        gc.threshold(-1)  # type: ignore[attr-defined]
        gc.collect()
        fillers = run = last = 0
        while run < _RUN and fillers < _MOST_FILLERS:
            address = id(object()) & 0xFFFFFF
            run = run + 1 if 0 < address - last <= 2 * _BLOCK_BYTES else 0
            last = address
            fillers += 1
        self.filler_bytes = fillers * _BLOCK_BYTES

    def _collect_often(self) -> None:
        """Modules that load among much garbage scatter, and leave no room for a large buffer."""
        gc.threshold(self._garbage_bytes)  # type: ignore[attr-defined]
