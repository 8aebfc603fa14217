"""Finds and reads the files of a sketch, as the Arduino IDE would, and no others."""

import itertools
import os
import posixpath
import re
from dataclasses import dataclass
from pathlib import Path

from hexsim.inputs.errors import InputError
from hexsim.inputs.textfile import find_file, read_text

MAX_SOURCE_BYTES = 250_000
MAX_SOURCE_FILES = 200

_COMPILED = (".cpp", ".cc", ".cxx", ".c", ".s")
_MAX_ENTRIES = 5000  # No more than this many files and folders under src/ are looked at.
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)', re.MULTILINE)
_ENTRY = re.compile(r"\bvoid\s+(setup|loop)\s*\([^;{]*\{")
_COMMENT = re.compile(r"//.*|/\*(?s:.*?)\*/")


@dataclass(frozen=True)
class Sources:
    """The text of a sketch's files. Names are relative to its folder, with forward slashes."""

    texts: dict[str, str]
    tabs: list[str]  # The .ino files, which are compiled as one. The main file is first.

    @property
    def main(self) -> str:
        return self.tabs[0]

    @property
    def compiled_apart(self) -> list[str]:
        """The files that are each a translation unit of their own, such as .cpp files."""
        return [name for name in self.texts if _is_compiled(name)]


def is_sketch(path: Path) -> bool:
    return path.suffix.lower() == ".ino" or os.path.isdir(path)


def sketch_folder(path: Path) -> Path:
    return path if os.path.isdir(path) else path.parent


def sketch_files(path: Path) -> list[Path]:
    """Return the files to watch, so that a change to one reloads the sketch.

    If the sketch cannot be read, these are the files in its folder, as any of them may be the one
    that gets mended.
    """
    folder = sketch_folder(path)
    try:
        return [folder / name for name in read_sources(path).texts]
    except InputError:
        return [path, *sorted(itertools.islice(folder.glob("*.*"), MAX_SOURCE_FILES))]


def read_sources(path: Path) -> Sources:
    folder = sketch_folder(path)
    if folder != path:
        read_text(path)  # This raises a clear error if the file is missing.
    names = _list_files(folder)
    tabs = _choose_tabs(path, [name for name in names if _is_tab(name)])
    headers = [name for name in names if name.lower().endswith((".h", ".hpp"))]
    texts: dict[str, str] = {}
    pending = tabs + [name for name in names if _is_compiled(name)]
    for name in pending:
        if name in texts:
            continue
        if name != path.name and not _is_inside(folder / name, folder):
            raise InputError(
                f"{folder / name} is a link to a file outside the sketch's folder. "
                "Put a copy of that file there instead."
            )
        texts[name] = read_text(folder / name)
        _check_size(path, texts)
        pending += _included(folder, name, texts[name], headers)
    return Sources(texts, tabs)


def _is_tab(name: str) -> bool:
    return name.lower().endswith(".ino") and "/" not in name


def _is_compiled(name: str) -> bool:
    return name.lower().endswith(_COMPILED) and ("/" not in name or name.startswith("src/"))


def _is_inside(file: Path, folder: Path) -> bool:
    return file.resolve().is_relative_to(folder.resolve())


def _list_files(folder: Path) -> list[str]:
    try:
        found = [*folder.iterdir(), *itertools.islice(folder.glob("src/**/*"), _MAX_ENTRIES)]
        names = [file.relative_to(folder).as_posix() for file in found if file.is_file()]
    except OSError as error:
        raise InputError(f"{folder} cannot be read: {error.strerror}. Check the path.") from None
    return sorted((name for name in names if "/." not in f"/{name}"), key=str.lower)


def _choose_tabs(path: Path, tabs: list[str]) -> list[str]:
    """Return the sketch's .ino files, with the main one first.

    A file that has a second `setup` or `loop` is left out. It is taken for another sketch, as in a
    folder of downloads.
    """
    folder = sketch_folder(path)
    if not tabs and folder == path:
        raise InputError(
            f"{path} is a folder with no .ino file in it. Name a game's .py file, "
            "or a Blinks sketch's .ino file or the folder that holds it."
        )
    _check_size(path, dict.fromkeys(tabs, ""))
    entries = {
        name: set(_ENTRY.findall(_COMMENT.sub("", read_text(folder / name)))) for name in tabs
    }
    mains = [name for name in tabs if "loop" in entries[name]]
    named = [name for name in tabs if name[:-4].lower() == folder.resolve().name.lower()]
    if folder != path and (path.name in mains or len(mains) != 1):
        main = path.name
    elif len(choices := [n for n in named if n in mains] or mains or named or tabs) == 1:
        main = choices[0]
    else:
        raise InputError(f"{path} holds several sketches. Name one, such as {folder / choices[0]}.")
    own = entries.get(main, set())
    return [main, *(name for name in tabs if name != main and not entries[name] & own)]


def _included(folder: Path, name: str, text: str, headers: list[str]) -> list[str]:
    """Return the files in the folder that this one may include. The compiler sees no others."""
    # An #include whose file is named by a macro could mean any of the headers.
    found = list(headers) if re.search(r"#[ \t]*include[ \t]+\w", text) else []
    for included in _INCLUDE.findall(text):
        for start in (posixpath.dirname(name), ""):
            wanted = posixpath.normpath(posixpath.join(start, included))
            if not wanted.startswith(("/", "../")) and (file := find_file(folder, wanted)):
                if file.is_relative_to(folder) and os.path.isfile(file):
                    found.append(file.relative_to(folder).as_posix())
                break
    return found


def _check_size(path: Path, texts: dict[str, str]) -> None:
    if len(texts) > MAX_SOURCE_FILES or sum(map(len, texts.values())) > MAX_SOURCE_BYTES:
        raise InputError(
            f"{path} is too large: a sketch may have {MAX_SOURCE_BYTES:,} bytes of source, in "
            f"{MAX_SOURCE_FILES} files. Move what is not part of it out of its folder."
        )
