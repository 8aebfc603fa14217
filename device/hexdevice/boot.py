"""Starts a tile, and starts it again after a crash. Only Ctrl-C gets out, to the REPL."""

import gc

from hexdevice import storage, watchdog
from hexdevice.hardware import Hardware
from hexdevice.heap import Heap

_SPENT = "startup choice settings pins uart_program assembled recovery trial unpacking"


def main() -> None:
    crashes: list[int] = []  # For each, the game that was running, or -1.
    hung = watchdog.has_bitten()
    if not storage.is_on_trial():
        watchdog.stop()
    while True:
        fault = None
        try:
            if not hung:
                why = _run(crashes)
                from hexdevice.shutdown import shut_down

                shut_down(why)
        except Exception as error:
            if storage.is_on_trial():
                raise
            fault = error
        gc.collect()  # The error may be that memory ran out.
        from hexdevice.recovery import recover

        recover(fault, crashes)
        hung = False


def _run(crashes: list[int]) -> int:
    watchdog.note_game(-1)
    heap = Heap()  # Its collection also frees the DMA channels of a start that failed half-way.
    with Hardware(storage.load_settings()) as hardware:
        from hexdevice.startup import prepare  # Late, so that a fault in it is reported.

        try:
            loop = prepare(hardware, heap, crashes)
            del prepare
            for module in _SPENT.split():
                heap.unload("hexdevice." + module)
            heap.unload("hexcore.spread.parcel")
            heap.unload("hexcore.rules.setups")
            heap.unload("rp2")
            return loop.run()
        finally:
            watchdog.stop()
