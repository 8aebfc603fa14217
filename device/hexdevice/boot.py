"""Starts a tile, and starts it again after a crash. Only Ctrl-C gets out, to the REPL."""

import gc
import sys

import machine

from hexcore.base.native import TYPE_CHECKING
from hexdevice.drivers import watchdog
from hexdevice.drivers.pixels import Pixels
from hexdevice.loop.heap import Heap
from hexdevice.storage import crash_log, files

if TYPE_CHECKING:
    from hexdevice.drivers.hardware import Hardware
    from hexdevice.storage.settings import Settings

_RESERVE_BYTES = 512  # Given back after a crash, so that a full heap can still be reported.
_STARTING = b"\x30" * 18  # A faint white, until the first frame of the game.
_STARTUP_MODULES = (  # These are unloaded once the loop has been made.
    "loop.startup storage.game_choice storage.settings drivers.pins drivers.uart_program "
    "drivers.pio_programs"
)


def main() -> None:
    """Never returns: every run ends in a reset, so the next begins with a clean interpreter."""
    try:
        _run_until_reset()
    except KeyboardInterrupt:
        crash_log.clear()  # Whoever has the cable is probably about to mend the fault.
        raise


def _run_until_reset() -> None:
    heap = Heap()
    reserve = bytearray(_RESERVE_BYTES)
    is_on_trial = files.is_on_trial()
    has_hung = watchdog.has_bitten()
    if has_hung or not is_on_trial:
        watchdog.stop()
    fault = None
    if not has_hung:
        try:
            why = _play(heap)
            gc.collect()
            from hexdevice.loop.shutdown import shut_down

            shut_down(why)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A game may raise anything, SystemExit included.
            fault = error
    del reserve
    gc.collect()
    crash_log.count(_is_fatal(fault, heap))
    try:
        _drop_games()
        from hexdevice.loop.crash_report import report

        report(fault)
    except Exception as error:
        print("Could not report the crash:", repr(error))
    if is_on_trial:
        machine.reset()
    machine.soft_reset()  # Unlike a full reset, this keeps a USB connection open.


def _play(heap: Heap) -> int:
    crash_log.note_game(crash_log.NO_GAME)
    settings = files.load_settings()
    with _start_hardware(settings) as hardware:
        from hexdevice.loop.startup import prepare  # Late, so that a fault in it is reported.

        try:
            loop = prepare(hardware, heap, settings)
            del prepare, settings
            for module in _STARTUP_MODULES.split():
                heap.unload("hexdevice." + module)
            heap.unload("hexcore.updates.bundle")
            heap.unload("hexcore.rules.setups")
            heap.unload("rp2")
            return loop.run()
        finally:
            watchdog.stop()


def _start_hardware(settings: "Settings") -> "Hardware":
    """The pixels come first, so that the tile shows at once that it is on."""
    pixels = Pixels(settings)
    # Someone who holds the button for the self-test would take a light as the sign to let go.
    if machine.Pin(settings.button, machine.Pin.IN, machine.Pin.PULL_UP).value():
        pixels.show(_STARTING)
    from hexdevice.drivers.hardware import Hardware

    return Hardware(settings, pixels)


def _is_fatal(fault: "BaseException | None", heap: Heap) -> bool:
    """Whether a second try at the game would be useless. With no fault, the watchdog bit."""
    if isinstance(fault, MemoryError):
        return not heap.open_jobs  # Outside the firmware's own jobs, only the game allocates.
    return isinstance(fault, crash_log.GameTooSlow) or not isinstance(fault, Exception)


def _drop_games() -> None:
    """Frees whatever the games hold, which may be the whole heap."""
    for module in sys.modules.values():
        path = getattr(module, "__file__", "")
        if "/mygames/" in path or "/helpers/" in path:
            module.__dict__.clear()
    gc.collect()
