"""Compiles the Python that a site loads as it starts, which would take a browser some seconds.

Only Pyodide's own Python makes the right bytecode, so this module runs there too, under Node.js.
"""

import importlib.util
import marshal
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

_LIBRARY, _OURS = "python_stdlib.zip", "hextiles.zip"
# These parts of the standard library are large, and of no use to a game that is meant for a tile.
_LEFT_OUT = (
    "email/",
    "xml",
    "multiprocessing/",
    "unittest/",
    "_pyrepl/",
    "http/",
    "pydoc",
    "pdb",
    "doctest",
    "encodings/cp8",
    *(f"encodings/cp{page}" for page in (10, 11, 1250, 1251, *range(1253, 1259))),
    "encodings/mac",
    "encodings/iso",
)
_TIMEOUT_S = 300
_SCRIPT = """
import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide();
python.mountNodeFS("/parts", ".");
python.runPython(`
import sys
sys.path.insert(0, "/parts/hextiles.zip")
import bs4, hexsim.site.host, hexsim.site.precompile
hexsim.site.precompile.rewrite("/parts")`);
"""


def precompiled(parts: Mapping[str, bytes]) -> dict[str, bytes] | None:
    """The same parts, quicker to start. None if Node.js is missing, or cannot run them."""
    with tempfile.TemporaryDirectory() as folder:
        for name, data in {**parts, "precompile.mjs": _SCRIPT.encode()}.items():
            Path(folder, name).write_bytes(data)
        command = [shutil.which("node") or "node", "precompile.mjs"]
        try:
            subprocess.run(command, cwd=folder, capture_output=True, timeout=_TIMEOUT_S, check=True)
        except (OSError, subprocess.SubprocessError):
            return None
        return {**parts, **{n: Path(folder, f"new_{n}").read_bytes() for n in (_LIBRARY, _OURS)}}


def rewrite(folder: str) -> None:
    """Copy each archive, with bytecode in place of the source of every module that is loaded.

    This runs inside Pyodide, after `_SCRIPT` has imported what a site imports as it starts.
    """
    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    loaded = {file.partition(".zip/")[2] for file in files}
    for name in (_LIBRARY, _OURS):
        with (
            zipfile.ZipFile(f"{folder}/{name}") as old,
            zipfile.ZipFile(f"{folder}/new_{name}", "w") as new,
        ):
            for path in old.namelist():
                data = old.read(path)
                if path in loaded and path.endswith(".py"):
                    code = compile(data, path, "exec", dont_inherit=True)
                    data = importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
                    path += "c"
                elif path.startswith(_LEFT_OUT):
                    continue
                new.writestr(zipfile.ZipInfo(path), data)
