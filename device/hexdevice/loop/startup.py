"""Makes the tile and its loop from the settings. It is unloaded once they run."""

import gc
import hashlib
import json
import os

import machine
from utime import sleep_ms, ticks_ms

from hexcore.tile import Tile
from hexcore.updates.bundle import REFUSED, RUNNING
from hexcore.updates.terms import NO_LABEL, WILL_NOT_LOAD
from hexdevice.drivers import watchdog
from hexdevice.drivers.hardware import Hardware
from hexdevice.loop.heap import Heap
from hexdevice.loop.idle_tasks import IdleTasks
from hexdevice.loop.main_loop import Loop
from hexdevice.loop.status import StatusReport
from hexdevice.storage import crash_log, files
from hexdevice.storage.game_choice import stored_setup
from hexdevice.storage.registry import FlashRegistry
from hexdevice.storage.saves import SavedBytes, SavedGame
from hexdevice.storage.settings import Settings
from hexdevice.updates.bundle_files import BundleFiles
from hexdevice.updates.bundle_store import FlashBundleStore

HELD_MS = 100
SET_ASIDE_PATH = "/hextiles/set_aside"  # Failed games' fingerprints, until the next power-on.


def prepare(hardware: Hardware, heap: Heap, settings: Settings | None = None) -> Loop:
    settings = settings or files.load_settings()
    if not (crash_log.crashes() or files.is_on_trial()) and _is_held(hardware.button):
        from hexdevice.selftest.runner import SelfTest

        SelfTest(settings, hardware).run_alone()
    dog = watchdog.start()  # Before any game's code runs, since even its import may hang.
    registry, store = _open_storage(settings, heap)
    release = _release()
    store.unload_jobs()
    gc.collect()  # So that the tile's buffers take the place of those modules.
    watchdog.feed()
    tile = _make_tile(settings, registry, heap, store)
    watchdog.feed()
    facts = {
        "baud": settings.baud,
        "crashes": crash_log.crashes(),
        "last_crash": files.last_crash(),
        "slot": files.SLOT[-1],
        "release": release,
    }
    status = StatusReport(tile, store, heap, hardware.power, json.dumps(facts)[1:])
    hardware.faces.start(settings.baud)
    return Loop(tile, hardware, dog, IdleTasks(tile, registry, heap, status), heap, store)


def _open_storage(settings: Settings, heap: Heap) -> tuple[FlashRegistry, FlashBundleStore]:
    """The modules that install are slow to load, so each is loaded only if it may have work."""
    troubles = {}
    bundles = BundleFiles().names()
    if REFUSED in bundles or files.read(files.TRIAL_PATH):
        from hexdevice.updates.trial_boot import review

        troubles = review(BundleFiles())
    failed_game = crash_log.take_failed_game()
    registry = FlashRegistry(files.SLOT, heap, crash_log.note_game, _failed_games(failed_game))
    if bundles != [RUNNING]:
        from hexdevice.updates.installer import register_games

        heap.prepare_for_large_game()
        troubles.update(register_games(BundleFiles(), registry))
    for name in _set_aside(registry, settings, failed_game):
        troubles[name] = (WILL_NOT_LOAD, NO_LABEL)
    return registry, FlashBundleStore(registry, heap, troubles)


def _release() -> str:
    from hexdevice.updates import releases

    return releases.release_in(files.read(f"{files.SLOT}/{releases.FILE}"))


def _make_tile(
    settings: Settings, registry: FlashRegistry, heap: Heap, store: FlashBundleStore
) -> Tile:
    revision = settings.revision
    try:
        setup = stored_setup(registry, settings)
    except ValueError as error:
        # As when a maker's game has been removed. With revision 0, any neighbour's choice wins.
        files.record_crash(f"settings.txt: {error} Playing the first game instead.\n")
        setup = revision = 0
    # The ring oscillator differs from one start to the next, and the flash's id between boards.
    digest = hashlib.sha256(os.urandom(16) + machine.unique_id()).digest()
    return Tile(
        registry,
        int.from_bytes(digest[:4], "big") >> 2,
        int.from_bytes(digest[4:8], "big") >> 2,
        ticks_ms(),
        baud=settings.baud,
        setup=setup,
        revision=revision,
        flash=SavedGame(),
        heap=heap,
        store=store,
        saves=SavedBytes(registry),
    )


def _failed_games(latest: int) -> list[int]:
    """The fingerprints of all the games that have used up their strikes."""
    if not crash_log.crashes():
        files.remove(SET_ASIDE_PATH)
    failed = [int(word) for word in files.read(SET_ASIDE_PATH).split()]
    if latest != crash_log.NO_GAME and latest not in failed:
        failed.append(latest)
        files.try_to_replace(SET_ASIDE_PATH, " ".join(str(game) for game in failed).encode())
    return failed


def _set_aside(registry: FlashRegistry, settings: Settings, latest: int) -> list[str]:
    """Returns the names of those games. The first game is always there to fall back on."""
    names = []
    for index in range(1, len(registry.fingerprints)):
        fingerprint, name = registry.fingerprints[index], registry.name(index)
        if fingerprint not in registry.failed_games:
            continue
        registry.set_aside(index)
        names.append(name)
        if fingerprint == latest:
            files.record_crash(
                f"{files.last_crash()}The game {name} is set aside until the tile is switched "
                f"off. Playing {registry.name(0)} instead.\n"
            )
        if settings.game.replace("-", "_") == name:
            settings.choose("", {}, settings.revision + 1)
            files.save_settings(settings)
    return names


def _is_held(button: machine.Pin) -> bool:
    for _ in range(HELD_MS):
        sleep_ms(1)
        if button.value():
            return False
    return True
