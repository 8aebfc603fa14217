"""Installs a bundle that has been fetched. It is loaded only to install, and at a start.

A game's bundle decides which version the tile has. Its folder is only a copy, which is made again
if it is not whole. So one rename changes a game, and a power cut leaves the old one or the new.
"""

import gc

from hexcore.rules.board import Board
from hexcore.updates import bundle
from hexcore.updates.bundle import DEFERRED, INCOMING, NEXT, Label
from hexcore.updates.terms import FLASH_FULL, NO_LABEL, OUTDATED, WILL_NOT_LOAD
from hexdevice.drivers import watchdog
from hexdevice.storage import crash_log, files
from hexdevice.storage.registry import FlashRegistry
from hexdevice.storage.saves import SAVED_BYTES_FOLDER
from hexdevice.updates import releases
from hexdevice.updates.bundle_files import BundleFiles
from hexdevice.updates.unpacking import small_file_in, unpack

LEARNT = "/hextiles/learnt"
_PLAYING_BYTES = 20_000  # For the parts of the core that are loaded to run a game.
_WHOLE = "whole"  # This file is written last in a game's folder.


def register_games(bundles: BundleFiles, registry: FlashRegistry) -> dict[str, tuple[int, int]]:
    """Adds the bundles' games to a registry that has only its slot's. Returns any troubles."""
    troubles = {}
    deferred = bundle.label_in(bundles, DEFERRED)
    if deferred:
        try:
            trouble = _install_game(bundles, registry, DEFERRED, deferred)
        except OSError:
            trouble = FLASH_FULL
        if trouble:
            troubles[deferred.name] = (trouble, deferred.id)
        bundles.remove(DEFERRED)
    for name, (_, label) in bundle.catalogue(bundles).items():
        if name and registry.fingerprint_of(name) != label.content:
            try:
                registry.put(name, label.content, _unpacked(bundles, name, label))
            except OSError as error:
                print("Could not unpack", name, error)
                troubles[name] = (FLASH_FULL, NO_LABEL)
        if name and not label.content:
            files.remove(f"{SAVED_BYTES_FOLDER}/{name}")
    bundles.close()
    _remove_unused_folders(registry)
    return troubles


def install(bundles: BundleFiles, registry: FlashRegistry, name: str) -> int:
    """As `Store.install`, but it raises MemoryError if the heap or the stack is too full."""
    if name == NEXT:
        return _install_firmware(bundles)
    label = bundle.label_in(bundles, INCOMING)
    assert label
    try:
        return _install_game(bundles, registry, INCOMING, label)
    finally:
        _remove_unused_folders(registry)


def _install_firmware(bundles: BundleFiles) -> int:
    if NEXT in bundles.names():
        own = small_file_in(bundles, NEXT, releases.FILE)
    else:
        own = files.read(f"{files.SLOT}/{releases.FILE}")
    if not releases.may_replace(small_file_in(bundles, INCOMING, releases.FILE), own):
        return OUTDATED
    bundles.keep_as(NEXT)
    return 0


def _install_game(
    bundles: BundleFiles, registry: FlashRegistry, stored_name: str, label: Label
) -> int:
    if label.content in registry.failed_games:
        return WILL_NOT_LOAD
    folder = _unpacked(bundles, stored_name, label)
    error = _error_on_loading(registry, label, folder) if folder else None
    if stored_name == INCOMING and _is_lack_of_room(error):
        raise MemoryError
    if error is not None:
        files.record_crash(f"The game {label.name} was refused: {error!r}\n")
        return WILL_NOT_LOAD
    bundles.rename(stored_name, label.name)
    registry.put(label.name, label.content, folder)
    if not label.content:
        files.remove(f"{SAVED_BYTES_FOLDER}/{label.name}")
    return 0


def _is_lack_of_room(error: "BaseException | None") -> bool:
    """Whether a game failed to load only because the heap or the stack was full.

    Only the error's text shows a full stack. MicroPython raises RuntimeError for it, except while
    it looks for a module: then it reports the module as missing, which none of the core's can be.
    """
    if isinstance(error, ImportError):
        return "hexcore" in str(error)
    return isinstance(error, MemoryError) or "recursion" in str(error)


def _unpacked(bundles: BundleFiles, stored_name: str, label: Label) -> str:
    """The game's folder. A game that has been removed has none."""
    folder = f"{LEARNT}/{label.name}-{label.id}" if label.content else ""
    if folder and _WHOLE not in files.listing(folder):
        unpack(bundles, stored_name, folder)
        files.make_folder(LEARNT)
        files.make_folder(folder)
        files.replace(f"{folder}/{_WHOLE}", b" ")
    return folder


def _error_on_loading(registry: FlashRegistry, label: Label, folder: str) -> "BaseException | None":
    """If the game hangs here, the watchdog ends that, and it is then one of the failed games."""
    playing = crash_log.running_game()
    registry.unload_all()
    scratch = FlashRegistry(registry.slot, registry.heap, crash_log.note_game)
    scratch.put(label.name, label.content, folder)
    gc.collect()
    try:
        scratch.load(scratch.index_of(label.content))(Board())
        gc.collect()
        if gc.mem_free() < _PLAYING_BYTES:  # type: ignore[attr-defined]
            raise MemoryError("the game leaves too little heap to play it")
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return error
    finally:
        scratch.unload_all()
        gc.collect()
        crash_log.note_game(playing)
    return None


def _remove_unused_folders(registry: FlashRegistry) -> None:
    folders = [f"{LEARNT}/{name}" for name in files.listing(LEARNT)]
    unused = [folder for folder in folders if folder not in registry.folders()]
    for folder in unused:
        files.remove(f"{folder}/{_WHOLE}")
    for path in unused:
        unused += [f"{path}/{name}" for name in files.listing(path)]
    for path in reversed(unused):
        files.remove(path)
        watchdog.feed()
