"""Turns parcels into files that can be imported. It is loaded only at the start, and to install.

A parcel is the truth, and a game's folder only a copy of it, which is made again if it is not
whole. So one rename changes a game, and a power cut anywhere leaves the old one or the new.
"""

import io
import os

import deflate

from hexcore.rules.board import Board
from hexcore.spread import parcel
from hexcore.spread.parcel import INCOMING, NEXT, Label
from hexcore.spread.terms import WILL_NOT_LOAD
from hexdevice import storage, watchdog
from hexdevice.library import FOLDER, Library
from hexdevice.shelf import Shelf

LEARNT = "/hextiles/learnt"
_WHOLE = "/whole"  # Written last. Each + in it is a try at importing the game that never ended.
_WINDOW_BITS = 10


def stock_shelf(library: Library) -> None:
    """Bring the shelf, which starts as its slot's, up to the parcels."""
    held = parcel.catalogue(library)
    library.summary, library.key_id = parcel.summary(held), parcel.key_id(library.key)
    for name, (_, label) in held.items():
        if name and library.shelf.fingerprint_of(name) != label.content:
            try:
                library.shelf.put(name, label.content, _unpacked(library, name, label))
            except OSError as error:
                print("Could not unpack", name, error)
    incoming = parcel.label_in(library, INCOMING)
    library.close()
    _sweep(library.shelf.folders() + [_folder(incoming) if incoming else ""])


def install(library: Library, name: str) -> int:
    label = parcel.label_in(library, INCOMING)
    assert label
    folder = "" if name == NEXT else _unpacked(library, INCOMING, label)
    library.close()
    if folder and not _loads(library, label, folder):
        return WILL_NOT_LOAD
    os.rename(f"{FOLDER}/{INCOMING}", f"{FOLDER}/{name}")
    if name == NEXT:
        library.has_new_firmware = True
    else:
        library.shelf.put(name, label.content, folder)
        _sweep(library.shelf.folders())
    return 0


def paths_in(library: Library, name: str) -> list[str]:
    return [_opened(library, name, *file)[0] for file in parcel.stored_files(library, name)]


def unpack(library: Library, name: str, folder: str) -> None:
    """A file that is already as it should be is not written again."""
    for file in parcel.stored_files(library, name):
        path, stream = _opened(library, name, *file)
        data = stream.read()
        parts = f"{folder}/{path}".split("/")
        for depth in range(3, len(parts)):
            storage.make_folder("/".join(parts[:depth]))
        if path.rpartition("/")[2] not in storage.listing("/".join(parts[:-1])) or (
            storage.read(f"{folder}/{path}") != data
        ):
            with open(f"{folder}/{path}", "wb") as target:
                target.write(data)
        watchdog.feed()


def _opened(library: Library, name: str, offset: int, entry: bytes) -> "tuple[str, io.BytesIO]":
    blob = io.BytesIO(parcel.read(library, name, offset, parcel.size_of(entry)))
    stream = deflate.DeflateIO(blob, deflate.RAW, _WINDOW_BITS)
    path = stream.readline().decode().strip()
    if ".." in path:
        raise OSError("a parcel names a file outside its folder")
    return path, stream


def _folder(label: Label) -> str:
    return f"{LEARNT}/{label.name}-{label.id}" if label.content else ""


def _unpacked(library: Library, name: str, label: Label) -> str:
    folder = _folder(label)
    if folder and _WHOLE[1:] not in storage.listing(folder):
        unpack(library, name, folder)
        storage.replace(folder + _WHOLE, b" ")
    return folder


def _loads(library: Library, label: Label, folder: str) -> bool:
    """A game that hangs here is ended by the watchdog, and is not tried a third time."""
    tries = storage.read(folder + _WHOLE)
    if b"++" in tries:
        return False
    storage.replace(folder + _WHOLE, tries + b"+")
    library.shelf.unload_all()
    trial = Shelf(library.shelf.slot, library.heap)
    trial.put(label.name, label.content, folder)
    try:
        trial.load(trial.index_of(label.content))(Board())
    except (Exception, SystemExit) as error:
        storage.record_crash(f"The game {label.name} was refused: {error!r}\n")
        return False
    finally:
        trial.unload_all()
        storage.replace(folder + _WHOLE, b" ")
    return True


def _sweep(kept: list[str]) -> None:
    folders = [f"{LEARNT}/{name}" for name in storage.listing(LEARNT)]
    doomed = [folder for folder in folders if folder not in kept]
    for folder in doomed:
        storage.remove(folder + _WHOLE)
    for path in doomed:
        doomed += [f"{path}/{name}" for name in storage.listing(path)]
    for path in reversed(doomed):
        storage.remove(path)
