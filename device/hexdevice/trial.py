"""Changes over to a firmware that came from a neighbour, and back if it does not come up.

main.py counts the starts. This module is loaded only at the start and for the change.
"""

import os

from hexcore.spread.parcel import NEXT, REFUSED, RUNNING
from hexcore.spread.terms import DID_NOT_START, FLASH_FULL
from hexdevice import storage
from hexdevice.library import FOLDER, Library

TRIAL_PATH = "/hextiles/trial"
TROUBLE_PATH = "/hextiles/trouble"
_LIST = "/files.txt"  # As a deploy keeps it. Whatever is not on it is the maker's.


def begin(library: Library) -> None:
    """Unpack the new firmware into the idle slot, and name that for the next start."""
    from hexdevice.unpacking import paths_in, unpack

    letter = "b" if storage.live_slot() == "a" else "a"
    slot = "/hextiles/" + letter
    try:
        paths = paths_in(library, NEXT)
        for path in storage.read(slot + _LIST).decode().split("\n"):
            if path and path not in paths:
                storage.remove(f"{slot}/{path}")
                while "/" in path:  # An empty folder would hide a module of the same name.
                    path = path.rpartition("/")[0]
                    if not storage.listing(f"{slot}/{path}"):
                        storage.remove(f"{slot}/{path}")
        storage.make_folder(slot)
        storage.replace(slot + _LIST, "".join(path + "\n" for path in paths).encode())
        unpack(library, NEXT, slot)
        storage.replace(TRIAL_PATH, letter.encode())
    except OSError:
        library.close()
        _refuse(FLASH_FULL)


def review(library: Library) -> None:
    """At every start that is not itself a trial."""
    trial = storage.read(TRIAL_PATH).decode()
    if trial and trial[0] == storage.live_slot():
        confirm()  # The power went half-way through that.
    elif trial:
        _refuse(DID_NOT_START)
    library.has_new_firmware = NEXT in library.names()
    if REFUSED in library.names():
        library.trouble = (storage.read(TROUBLE_PATH) or bytes([FLASH_FULL]))[0]


def confirm() -> None:
    storage.replace(storage.POINTER_PATH, storage.SLOT[-1].encode())
    if NEXT in storage.listing(FOLDER):
        os.rename(f"{FOLDER}/{NEXT}", f"{FOLDER}/{RUNNING}")
    for path in (f"{FOLDER}/{REFUSED}", TROUBLE_PATH, TRIAL_PATH):
        storage.remove(path)


def _refuse(trouble: int) -> None:
    if NEXT in storage.listing(FOLDER):
        os.rename(f"{FOLDER}/{NEXT}", f"{FOLDER}/{REFUSED}")
    if trouble != FLASH_FULL:
        storage.replace(TROUBLE_PATH, bytes([trouble]))
    storage.remove(TRIAL_PATH)
