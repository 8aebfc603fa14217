"""Compiles the installed `hexcore` and `hexdevice` to the .mpy files that one board can load.

Modules are named by their POSIX path, as in `hexcore/games/texas3step.mpy`.
"""

import ast
import functools
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path

from hexdevice.updates import releases
from hexsim.inputs.errors import InputError
from hextools.deploy import RELEASE, archives
from hextools.deploy.errors import GET_MICROPYTHON, BoardError
from hextools.deploy.inline_constants import LAPTOP_ONLY, PACKAGES, package_folder, rewrite_firmware

# In the order of py/persistentcode.h. Viper code is machine code, so the architecture matters.
ARCHITECTURES = (
    *(None, "x86", "x64", "armv6", "armv6m", "armv7m", "armv7em", "armv7emsp", "armv7emdp"),
    *("xtensa", "xtensawin", "rv32imc", "rv64imc"),
)
RP2040_MPY = 6 | 3 << 8 | ARCHITECTURES.index("armv6m") << 10

# It is put in front of a package's first line, so that the line numbers stay as they are.
_MOUNT = "from hexdevice.archives import mount; __path__ = mount(__path__); del mount; "
_COMPILING = threading.Lock()  # With several boards at once, one compiles and the rest reuse it.


def main_py() -> bytes:
    """The tile's fixed main.py, from a wheel or else from a checkout."""
    path = package_folder("hextools") / "tile_main.py"
    if not path.exists():
        path = package_folder("hexdevice").parent / "main.py"
    return path.read_text(encoding="utf-8").encode()


def release() -> str:
    return RELEASE


def sources() -> Iterator[tuple[str, str]]:
    """Each module's path on a tile, and its text as a tile gets it."""
    for package in PACKAGES:
        folder = package_folder(package)
        for source in sorted(folder.rglob("*.py")):
            if path := path_on_tile(source.relative_to(folder.parent)):
                text = source.read_text(encoding="utf-8")
                # A package needs no `__init__`, and each would cost a tile 7 ms as it starts.
                if source.name != "__init__.py" or _has_code(text):
                    yield path, rewrite_firmware(path, text)


def _has_code(text: str) -> bool:
    tree = ast.parse(text)
    return len(tree.body) > (ast.get_docstring(tree) is not None)


def path_on_tile(source: Path) -> str | None:
    """Where a source file such as `hexcore/tile.py` goes, or None if a tile does not get it."""
    is_module = all(part.isidentifier() for part in source.with_suffix("").parts)  # Not a backup.
    path = source.as_posix()
    if not is_module or path.startswith(LAPTOP_ONLY):
        return None
    return path.replace("hexcore/compat/", "hexcore/")


def compile_firmware(mpy: int) -> dict[str, bytes]:
    """Every module's .mpy file, for a board with this `sys.implementation._mpy`."""
    return _compile_all(dict(sources()), mpy)


def slot_files(mpy: int, is_downgrade: bool = False) -> dict[str, bytes]:
    """The firmware's files in a slot: the archives, the modules that mount them, the release."""
    modules = dict(sources())
    loader = (package_folder("hexdevice") / "archives.py").read_text(encoding="utf-8")
    loose = {"hexdevice/archives.py": loader}
    for package in PACKAGES:
        loose[f"{package}/__init__.py"] = _MOUNT + modules.get(f"{package}/__init__.py", "")
    packed = {path: text for path, text in modules.items() if path not in loose}
    files = _compile_all(loose, mpy) | archives.pack(_compile_all(packed, mpy))
    return files | {releases.FILE: releases.file_for(release(), is_downgrade)}


def module_names() -> list[str]:
    return [_dotted(path) for path, _ in sources()]


def _compile_all(modules: Mapping[str, str], mpy: int) -> dict[str, bytes]:
    with _COMPILING:
        return {
            path.removesuffix(".py") + ".mpy": compile_module(
                _dotted(path), text, mpy, keeps_lines=False
            )
            for path, text in modules.items()
        }


def _dotted(path: str) -> str:
    """Tracebacks name a module as imports do, so that a tile keeps one string for both."""
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


@functools.cache
def compile_module(name: str, text: str, mpy: int, keeps_lines: bool = True) -> bytes:
    """One module's .mpy file. `name` is what tracebacks will call it.

    The firmware's own line numbers would take 11 KB of a tile's heap. A tile that plays a large
    game needs that room to fetch the game's next version.
    """
    _check_format(mpy)
    return _mpy_cross(name, text, f"-march={_architecture(mpy)}", "-O0" if keeps_lines else "-O3")


def _architecture(mpy: int) -> str:
    index = mpy >> 10 & 0x0F
    architecture = ARCHITECTURES[index] if index < len(ARCHITECTURES) else None
    if architecture is None:
        raise BoardError(f"This board's MicroPython cannot load machine code. {GET_MICROPYTHON}")
    return architecture


@functools.cache
def _compiler_format() -> tuple[int, int]:
    # Only a file that holds machine code carries the minor version.
    header = _mpy_cross("probe.py", "@micropython.viper\ndef f(): pass", "-march=armv6m")
    return header[1], header[2] & 3


def _check_format(mpy: int) -> None:
    board, ours = (mpy & 0xFF, mpy >> 8 & 3), _compiler_format()
    formats = "it loads .mpy format {}.{}, and mpy-cross writes {}.{}".format(*board, *ours)
    if board < ours:
        raise BoardError(f"This board's MicroPython is too old: {formats}. {GET_MICROPYTHON}")
    if board > ours:
        raise BoardError(
            f"This board's MicroPython is newer than the compiler: {formats}. "
            "Run: pip install --upgrade mpy-cross"
        )


def _compiler() -> str:
    try:
        import mpy_cross  # type: ignore[import-untyped]
    except ImportError:  # It is left out of the install where it has no wheel.
        if found := shutil.which("mpy-cross"):
            return found
        raise InputError(
            "this needs MicroPython's compiler, mpy-cross, which has no package for Windows on "
            "Arm. Install Hextiles under the x64 build of Python, or put mpy-cross on the PATH."
        ) from None
    mpy_cross.fix_perms()
    return str(mpy_cross.mpy_cross)


def _mpy_cross(name: str, text: str, *flags: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        # Plain names in a folder of their own: mpy-cross on Windows cannot open every path.
        Path(folder, "in.py").write_bytes(text.encode())
        process = subprocess.Popen(
            [_compiler(), *flags, "-s", name, "-o", "out.mpy", "in.py"],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        output = process.communicate()[0].decode(errors="replace")
        if process.returncode:
            reason = " ".join(output.replace('File "in.py", ', "").splitlines()[1:]).strip()
            raise InputError(f"MicroPython cannot compile {name}: {reason or output}")
        return Path(folder, "out.mpy").read_bytes()
