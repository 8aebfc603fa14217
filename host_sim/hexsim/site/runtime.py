"""Finds Pyodide, the Python that runs in a browser: in a given folder, or through npm, once."""

import base64
import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

import platformdirs

from hexsim.inputs.errors import InputError, quoted

VERSION = "314.0.8"
FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)

_SHA_512 = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
_BY_HAND = f"give --runtime FOLDER, with the files of Pyodide {VERSION} in it"
_PATIENCE_S = 300


def find_runtime(given: Path | None) -> dict[str, bytes]:
    """Each of FILES, by name."""
    folder = given or platformdirs.user_cache_path("hextiles") / f"pyodide-{VERSION}"
    try:
        if not given and not all((folder / name).is_file() for name in FILES):
            _download(folder)
        return {name: (folder / name).read_bytes() for name in FILES}
    except OSError as error:
        where = quoted(error.filename or folder)
        raise InputError(f"{where}: {error.strerror}. Mend that, or {_BY_HAND}.") from None


def _download(folder: Path) -> None:
    npm = shutil.which("npm")
    if not npm:
        raise InputError(f"npm is needed to fetch Pyodide. Install Node.js, or {_BY_HAND}.")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        command = [npm, "pack", "--loglevel=error", f"pyodide@{VERSION}"]
        try:
            done = subprocess.run(command, cwd=scratch, capture_output=True, timeout=_PATIENCE_S)
            reason = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        except subprocess.TimeoutExpired:
            reason = "it took too long"
        packed = next(Path(scratch).glob("*.tgz"), None)
        if not packed:
            raise InputError(f"npm could not fetch Pyodide ({reason}). Try again, or {_BY_HAND}.")
        data = packed.read_bytes()
        if base64.b64encode(hashlib.sha512(data).digest()).decode() != _SHA_512:
            raise InputError(
                f"what npm fetched is not Pyodide {VERSION}. Try again, or {_BY_HAND}."
            )
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            for name in FILES:  # Each appears whole, or not at all.
                member = archive.extractfile(f"package/{name}")
                assert member
                Path(scratch, name).write_bytes(member.read())
                Path(scratch, name).replace(folder / name)
