"""Packs compiled modules into the archives that `hexdevice.archives` imports them from."""

import io
from collections.abc import Mapping
from pathlib import PurePosixPath

from hexdevice.archives import PACKAGE_LIST, archive_for

SUFFIX = ".bin"


def pack(modules: Mapping[str, bytes]) -> dict[str, bytes]:
    """Each archive that holds anything, by name. A changed module changes only its own archive."""
    # Every folder below `hexcore` and `hexdevice`. Those two are real folders in a slot.
    packages = {str(folder) for path in modules for folder in PurePosixPath(path).parents[:-2]}
    packages.update(path for path in modules if path.endswith("/__init__.mpy"))
    listed = ("".join(f"/{path} " for path in sorted(packages)) + "\n").encode()
    archives: dict[str, bytes] = {}
    for path, data in sorted({PACKAGE_LIST: listed, **modules}.items()):
        name = archive_for(path)
        archives[name] = archives.get(name, b"") + f"{path} {len(data)}\n".encode() + data
    return archives


def expand(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The same files, with each archive replaced by its modules. A damaged archive stays whole."""
    expanded: dict[str, bytes] = {}
    for name, data in files.items():
        try:
            expanded |= _modules_in(data) if name.endswith(SUFFIX) else {name: data}
        except ValueError:
            expanded[name] = data
    return expanded


def _modules_in(archive: bytes) -> dict[str, bytes]:
    modules, stream = {}, io.BytesIO(archive)
    while header := stream.readline():
        path, size = header.decode().split()
        modules[path] = stream.read(int(size))
    return modules
