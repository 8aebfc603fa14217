"""Makes the tile and its loop from the settings. It is unloaded once they run."""

import hashlib
import json
import os

import machine
from utime import sleep_ms, ticks_ms

from hexcore.tile import Tile
from hexdevice import storage, trial, unpacking, watchdog
from hexdevice.choice import stored_setup
from hexdevice.chores import Chores
from hexdevice.hardware import Hardware
from hexdevice.heap import Heap
from hexdevice.library import Library
from hexdevice.loop import Loop
from hexdevice.settings import LAST_REVISION, Settings
from hexdevice.shelf import Shelf

HELD_MS = 100
STRIKES = 3  # A game that crashes the tile this often is set aside until it is switched off.


def prepare(hardware: Hardware, heap: Heap, crashes: list[int]) -> Loop:
    settings = storage.load_settings()
    on_trial = storage.is_on_trial()
    if not (crashes or on_trial) and _is_held(hardware.button):
        from hexdevice.selftest import SelfTest

        SelfTest(settings, hardware).run_alone()
    shelf = Shelf(storage.SLOT, heap, watchdog.note_game)
    library = Library(shelf, heap)
    if not on_trial:
        trial.review(library)
    unpacking.stock_shelf(library)
    _set_aside(shelf, settings, crashes)
    try:
        setup = stored_setup(shelf, settings)
    except ValueError as error:
        # As when a maker's game has been removed. With revision 0, any neighbour's choice wins.
        storage.record_crash(f"settings.txt: {error} Playing the first game instead.\n")
        setup = settings.revision = 0
    # The ring oscillator makes boots differ, and the flash's id boards.
    digest = hashlib.sha256(os.urandom(16) + machine.unique_id()).digest()
    tile = Tile(
        shelf,
        int.from_bytes(digest[:4], "big") >> 2,
        int.from_bytes(digest[4:8], "big") >> 2,
        ticks_ms(),
        baud=settings.baud,
        setup=setup,
        revision=settings.revision,
        flash=storage.SavedGame(),
        heap=heap,
        store=library,
    )
    facts = {"baud": settings.baud, "crashes": len(crashes), "last_crash": storage.last_crash()}
    facts["slot"] = storage.SLOT[-1]
    chores = Chores(tile, shelf, heap, hardware.power, json.dumps(facts)[1:], on_trial)
    hardware.faces.start(settings.baud)
    return Loop(tile, hardware, watchdog.start(), chores, heap)


def _set_aside(shelf: Shelf, settings: Settings, crashes: list[int]) -> None:
    """The first game is always there to fall back on. One hang counts for all the strikes."""
    last = crashes[-1] if crashes else -1
    for index in range(1, len(shelf.fingerprints)):
        if crashes.count(index) < STRIKES and watchdog.HUNG + index not in crashes:
            continue
        shelf.set_aside(index)
        if last in (index, watchdog.HUNG + index):
            storage.record_crash(
                f"{storage.last_crash()}The game {shelf.name(index)} is set aside until the tile "
                f"is switched off. Playing {shelf.name(0)} instead.\n"
            )
        if settings.game.replace("-", "_") == shelf.name(index):
            settings.game, settings.options = "", {}
            settings.revision = min(settings.revision + 1, LAST_REVISION)
            storage.save_settings(settings)


def _is_held(button: machine.Pin) -> bool:
    for _ in range(HELD_MS):
        sleep_ms(1)
        if button.value():
            return False
    return True
