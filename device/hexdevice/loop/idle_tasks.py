"""The loop's rare jobs, one small part at a time: USB's requests, the settings and the heap."""

import gc

from hexcore.base.native import const
from hexcore.tile import Tile
from hexdevice.loop.console import Console
from hexdevice.loop.heap import Heap
from hexdevice.loop.status import StatusReport
from hexdevice.storage.registry import FlashRegistry

_BYTES_PER_FRAME = const(16)


class IdleTasks:
    def __init__(
        self, tile: Tile, registry: FlashRegistry, heap: Heap, status: StatusReport
    ) -> None:
        self.console = Console()
        self._tile = tile
        self._registry = registry
        self._heap = heap
        self._status = status
        self._is_heap_short = False

    def are_waiting(self) -> bool:
        console = self.console
        for _ in range(_BYTES_PER_FRAME):
            byte = -1 if console.at_table else console.read()
            if byte < 0:
                break
            console.obey(byte)
        if console.wants_status and not self._status.is_printing:
            console.note_answered()
            self._status.begin()
        if self._status.is_printing or console.wants_count:
            return True
        return self._heap.is_untidy or self._is_save_due()

    def must_finish(self) -> bool:
        """Whether an answer must be finished at once, since a maker's game could print into it."""
        return self._status.is_printing and self._registry.plays_makers_game

    def do_one(self, worst_us: int) -> bool:
        """Returns whether there is more of an answer to print."""
        status = self._status
        if status.is_printing:
            status.print_part(worst_us)
        elif self.console.wants_count:
            self.console.note_counting()
            self._tile.count_tiles()
        elif self._is_save_due():
            self._save_choice()
        else:
            self._heap.settle()
            status.note_heap(0)
        if status.needs_heap_reading:
            # Every reading is taken here, because a callee's own frame would count as allocated.
            status.note_heap(gc.mem_alloc())  # type: ignore[attr-defined]
        return status.is_printing

    def _is_save_due(self) -> bool:
        return self._tile.unsaved and not (self._is_heap_short and self._heap.open_jobs)

    def _save_choice(self) -> None:
        """A large game and a transfer may leave no room. Then this waits for the transfer."""
        self._is_heap_short = False
        self._heap.open()
        try:
            from hexdevice.storage.game_choice import store

            store(self._tile, self._registry)
        except MemoryError:
            if self._heap.open_jobs == 1:
                raise
            self._is_heap_short = True
        for module in ("storage.game_choice", "storage.settings", "drivers.pins"):
            self._heap.unload("hexdevice." + module)
        self._heap.unload("hexcore.rules.setups")
        self._heap.close()
