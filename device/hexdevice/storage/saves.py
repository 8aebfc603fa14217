"""What games keep through a power cut: the game under way, and each live game's own bytes.

littlefs shows a rewritten file only once it has been closed, so a cut leaves the old or the new.
"""

from hexdevice.storage import files
from hexdevice.storage.registry import FlashRegistry

SAVED_BYTES_FOLDER = "/hextiles/saved"
_GAME_FOLDER = "/hextiles/game%d"
_GAME_FOLDERS = 8


class SavedGame:
    """The core's `Flash`.

    littlefs keeps a small file in its folder's own two sectors, and would wear those out first. So
    records go to eight folders in turn, each after a count of four bytes that finds the newest.
    """

    def __init__(self) -> None:
        self._count = 0

    def read(self) -> bytes:
        newest = b""
        for number in range(_GAME_FOLDERS):
            data = files.read(_GAME_FOLDER % number + "/record")
            if newest[:4] < data[:4] < b"\x3f":  # A greater count can only be damage.
                newest = data
        self._count = int.from_bytes(newest[:4], "big")
        return newest[4:]

    def write(self, record: bytes) -> None:
        self._count += 1
        folder = _GAME_FOLDER % (self._count % _GAME_FOLDERS)
        _write(folder, "record", self._count.to_bytes(4, "big") + record)


class SavedBytes:
    """The live games' `saved`. A file is named for its game, so it outlives every version."""

    def __init__(self, registry: FlashRegistry) -> None:
        self._registry = registry

    def read(self, game: str) -> bytes:
        return files.read(f"{SAVED_BYTES_FOLDER}/{game.replace('-', '_')}")

    def write(self, game: str, data: bytes) -> None:
        """A game's last bytes are written as it is put away, which may be after its removal."""
        name = game.replace("-", "_")
        if name in self._registry.names():
            _write(SAVED_BYTES_FOLDER, name, data)


def _write(folder: str, name: str, data: bytes) -> None:
    try:
        files.make_folder(folder)
        with open(f"{folder}/{name}", "wb") as file:
            file.write(data)
    except OSError as error:  # A full flash is no reason to stop playing.
        print("Could not save the game:", error)
