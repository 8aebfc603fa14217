"""Changes over to a firmware that came from a neighbour, and back unless that proves itself.

The old firmware unpacks the new one into the idle slot and names that slot in the trial file.
main.py starts it at most twice, and counts those starts in the same file. The new firmware confirms
itself once it has shown that it could take the next update: `review` makes it unpack a firmware,
and `hexcore.updates.transfers` makes it fetch a bundle. Every other outcome goes back to the old.
"""

from hexcore.updates import bundle
from hexcore.updates.bundle import LABEL_BYTES, NEXT, REFUSED, RUNNING
from hexcore.updates.terms import DID_NOT_START, FLASH_FULL, NO_LABEL
from hexdevice.drivers import watchdog
from hexdevice.storage import crash_log, files
from hexdevice.storage.files import TRIAL_PATH
from hexdevice.storage.registry import INDEX
from hexdevice.updates.bundle_files import BundleFiles
from hexdevice.updates.unpacking import paths_in, unpack

TROUBLE_PATH = "/hextiles/trouble"  # Why a firmware was refused. No file means FLASH_FULL.
UNPROVEN_PATH = "/hextiles/unproven"  # The last firmware whose trial ran out of time.
_STARTS_USED_UP = "++"
_LIST = "files.txt"  # The files that were put in a slot. Any others there are the maker's.


def begin(bundles: BundleFiles) -> None:
    """Unpacks the new firmware into the idle slot, and names that for the next start."""
    try:
        _fill(bundles, _idle_slot())
        files.replace(TRIAL_PATH, _idle_slot()[-1].encode())
        crash_log.note_trial()
    except OSError:
        empty_idle_slot()
        _refuse(bundles, FLASH_FULL)


def review(bundles: BundleFiles) -> dict[str, tuple[int, int]]:
    """For a start during or after a trial. Returns the firmware's trouble, if it has one."""
    if files.is_on_trial():
        # Prove that this firmware can unpack one. Files that are already right are only compared,
        # so one is removed first: one without which the tile cannot start.
        files.remove(f"{files.SLOT}/{INDEX}")
        _fill(bundles, files.SLOT)
        return {}
    trial = files.read(TRIAL_PATH).decode()
    if trial and trial[0] == files.live_slot():
        confirm(bundles)  # The power was cut half-way through that.
    elif trial and crash_log.remembers_trial():
        _refuse(bundles, DID_NOT_START)
    elif trial:
        files.remove(TRIAL_PATH)  # Power cuts used up its starts, so it gets another trial.
    refused = bundle.label_in(bundles, REFUSED)
    bundles.close()
    if not refused:
        return {}
    if files.read(TROUBLE_PATH):
        return {"": (DID_NOT_START, NO_LABEL)}
    bundles.remove(REFUSED)  # There may be room for it after the next start.
    return {"": (FLASH_FULL, refused.id)}


def confirm(bundles: BundleFiles) -> None:
    files.replace(files.POINTER_PATH, files.SLOT[-1].encode())
    if NEXT in bundles.names():
        bundles.rename(NEXT, RUNNING)
    bundles.remove(REFUSED)
    for path in (TROUBLE_PATH, UNPROVEN_PATH, TRIAL_PATH):
        files.remove(path)


def give_up(bundles: BundleFiles) -> None:
    """Ends a trial that has run out of time, so that the next start is the old firmware's.

    The firmware may be sound, and the tile merely alone. So the first time its bundle is only
    dropped, and the tile fetches it again when it has a neighbour. The second time it is refused.
    """
    label = bundle.read(bundles, NEXT, 0, LABEL_BYTES)
    if files.read(UNPROVEN_PATH) == label:
        files.replace(TRIAL_PATH, (files.SLOT[-1] + _STARTS_USED_UP).encode())
        crash_log.note_trial()
    else:
        files.replace(UNPROVEN_PATH, label)
        files.remove(TRIAL_PATH)
        bundles.remove(NEXT)


def empty_idle_slot() -> None:
    _remove_listed(_idle_slot(), [])
    files.remove(f"{_idle_slot()}/{_LIST}")


def _idle_slot() -> str:
    return "/hextiles/b" if files.live_slot() == "a" else "/hextiles/a"


def _fill(bundles: BundleFiles, slot: str) -> None:
    paths = paths_in(bundles, NEXT)
    _remove_listed(slot, paths)
    files.make_folder(slot)
    files.replace(f"{slot}/{_LIST}", "".join(path + "\n" for path in paths).encode())
    unpack(bundles, NEXT, slot)


def _remove_listed(slot: str, kept: list[str]) -> None:
    for path in files.read(f"{slot}/{_LIST}").decode().split("\n"):
        if path and path not in kept:
            files.remove(f"{slot}/{path}")
            while "/" in path:  # An empty folder would hide a module of the same name.
                path = path.rpartition("/")[0]
                if not files.listing(f"{slot}/{path}"):
                    files.remove(f"{slot}/{path}")
            watchdog.feed()


def _refuse(bundles: BundleFiles, trouble: int) -> None:
    if trouble == FLASH_FULL:
        files.remove(TROUBLE_PATH)
    else:
        files.replace(TROUBLE_PATH, bytes([trouble]))
    if NEXT in bundles.names():
        bundles.rename(NEXT, REFUSED)
    files.remove(TRIAL_PATH)
