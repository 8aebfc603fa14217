"""Lets MicroPython import the firmware's modules from a few archive files.

littlefs gives every file its own 4 KB sectors, so a Pico cannot hold two firmwares as a file for
each module. A deploy therefore packs the modules into archives, and makes `hexcore` and `hexdevice`
call `mount` as they are imported. The laptop uses this module too, to pack them.

An archive is a run of records. Each is a line with a path and a size, and then that many bytes. A
path's hash says which archive holds it. One record lists the packages.
"""

TYPE_CHECKING = False  # The usual one is in the core, which cannot be imported yet.
if TYPE_CHECKING:
    from typing import BinaryIO

ARCHIVE_COUNT = 32  # With fewer, an archive outgrows the heap of a tile that unpacks it whole.
# This record has the path of each package, and of each `__init__.mpy` that there is. Each path
# starts with a slash and ends with a space.
PACKAGE_LIST = "packages"
_ENOENT = 2  # Importing `errno` this early would search the flash for it.
_MOUNT_POINT = "/fw"  # It is short, because every module's path stays on the heap.
_FOLDER = (0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0)  # As `os.stat` gives them.
_FILE = (0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0)


def archive_for(path: str) -> str:
    """The name of the archive that holds a path such as `hexcore/tile.mpy`."""
    number = 0
    for byte in path.encode():
        number = (number * 31 + byte) % 65521
    return f"modules{number % ARCHIVE_COUNT:02}.bin"


def mount(package_folder: str) -> str:
    """Mounts the archives beside a package's folder, and returns the package's new `__path__`."""
    import vfs

    slot, _, package = package_folder.rpartition("/")
    try:
        vfs.umount(_MOUNT_POINT)
    except OSError:
        pass
    vfs.mount(ArchiveFileSystem(slot), _MOUNT_POINT)
    return f"{_MOUNT_POINT}/{package}"


class ArchiveFileSystem:
    """As much of MicroPython's file system interface as `import` uses.

    An import opens just one file here. Each open leaves a kilobyte of garbage, and modules that are
    loaded among garbage break up the free heap.
    """

    def __init__(self, slot: str) -> None:
        self._slot = slot
        self._last: tuple[str, BinaryIO] | None = None  # From `stat`, for the `open` that follows.
        with self._find(PACKAGE_LIST) as archive:
            self._packages = archive.readline()

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def umount(self) -> None:
        pass

    def ilistdir(self, path: str) -> object:
        return iter(())

    def stat(self, path: str) -> tuple[int, ...]:
        if not path.endswith(".mpy"):
            if self._is_listed(path) or path == "/":
                return _FOLDER
            raise OSError(_ENOENT)
        if path.endswith("/__init__.mpy") and not self._is_listed(path):
            raise OSError(_ENOENT)
        try:
            self._last = (path, self._find(path[1:]))
        except MemoryError:  # `import` would take that for a missing file. `open` raises it.
            pass
        return _FILE

    def open(self, path: str, mode: str) -> "BinaryIO":
        last, self._last = self._last, None
        return last[1] if last and last[0] == path else self._find(path[1:])

    def _is_listed(self, path: str) -> bool:
        """This uses bytes, as MicroPython compares each new `str` with every name that it knows."""
        return path.encode() + b" " in self._packages

    def _find(self, path: str) -> "BinaryIO":
        """The archive itself, at the record's first byte. `import` stops at a module's end."""
        wanted = path.encode() + b" "
        archive = open(f"{self._slot}/{archive_for(path)}", "rb")  # noqa: SIM115
        while header := archive.readline():
            if header.startswith(wanted):
                return archive
            archive.seek(int(header[header.index(b" ") :]), 1)
        archive.close()
        raise OSError(_ENOENT)
