"""The files that a tile writes: its settings, its saved game and the report of its last crash."""

import errno
import os

from hexcore.base.native import TYPE_CHECKING

if TYPE_CHECKING:
    from hexdevice.settings import Settings

CRASH_PATH = "/hextiles/crash.txt"
GOOD_FACES_PATH = "/hextiles/faces.txt"
_GAME_FOLDER = "/hextiles/game%d"
_GAME_FOLDERS = 8
# Named to sort last: a power cut in mid-rename can make littlefs hide the entry after this one.
_UNFINISHED_PATH = "/hextiles/~new"


class SavedGame:
    """The core's flash. littlefs shows a rewritten file only when it is closed, so whole.

    It keeps a small file in its folder's own two sectors, and would wear those out first. So
    records go to eight folders in turn, each after a count of four bytes that finds the newest.
    """

    def __init__(self) -> None:
        self._count = 0

    def read(self) -> bytes:
        newest = b""
        for number in range(_GAME_FOLDERS):
            data = _read(_GAME_FOLDER % number + "/record")
            if newest[:4] < data[:4] < b"\x3f":
                newest = data
        self._count = int.from_bytes(newest[:4], "big")
        return newest[4:]

    def write(self, record: bytes) -> None:
        self._count += 1
        folder = _GAME_FOLDER % (self._count % _GAME_FOLDERS)
        try:
            _make_folder(folder)
            with open(folder + "/record", "wb") as file:
                file.write(self._count.to_bytes(4, "big") + record)
        except OSError as error:  # A full flash is no reason to stop playing.
            print("Could not save the game:", error)


def load_settings() -> "Settings":
    from hexdevice.settings import PATH, parse

    return parse(_read(PATH))


def save_settings(settings: "Settings") -> None:
    from hexdevice.settings import PATH

    try:
        _replace(PATH, settings.to_bytes())
    except OSError as error:
        print("Could not save the settings:", error)


def last_crash() -> str:
    return _read(CRASH_PATH).decode()


def record_crash(report: str) -> None:
    """Prints the report, and keeps it if the flash has room."""
    print(report)
    try:
        _replace(CRASH_PATH, report.encode())
    except OSError as error:
        print("Could not write", CRASH_PATH, error)


def record_good_faces(faces: str) -> None:
    try:
        _replace(GOOD_FACES_PATH, faces.encode())
    except OSError as error:
        print("Could not write", GOOD_FACES_PATH, error)


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        if error.errno != errno.ENOENT:
            raise
        return b""


def _make_folder(path: str) -> None:
    try:
        os.mkdir(path)
    except OSError as error:
        if error.errno != errno.EEXIST:
            raise


def _replace(path: str, data: bytes) -> None:
    """A power cut leaves the old file or the new. A crash that repeats does not wear the flash."""
    if _read(path) != data:
        with open(_UNFINISHED_PATH, "wb") as file:
            file.write(data)
        os.rename(_UNFINISHED_PATH, path)
