"""Makes the files of a site, and writes them without overwriting any file that is not a site's."""

import gzip
import importlib.util
import io
import json
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import hexsim
from hexsim.inputs.errors import InputError, quoted
from hexsim.inputs.gamefile import letters_of
from hexsim.inputs.textfile import read_text
from hexsim.site.manual import manual_files
from hexsim.site.runtime import VERSION
from hexsim.web.session.library import MOST_OWN_GAMES, GameVersion

_MODULES = ("hexcore", "hexdevice", "hexsim", "bs4", "soupsieve", "typing_extensions")
_NOT_IN_A_BROWSER = (
    *("hexsim/blinks/reader/", "hexsim/blinks/passes/", "hexsim/blinks/writer/"),
    *("hexsim/soak/", "hexsim/film/", "hexsim/web/http/", "hexsim/site/lessons/"),
)
_MANIFEST = "site.json"
_PAGES = (Path(hexsim.__file__).parent / "web" / "page", Path(__file__).parent / "page")
_LESSONS = Path(__file__).parent / "lessons"
# The sandboxed frame inherits this policy, and adds a far stricter one of its own. `data:` is
# allowed because the frame's scripts are data URLs. Inline styles and data images are allowed
# because the Ace editor adds its own.
_HEAD = """<meta http-equiv="Content-Security-Policy" content="default-src 'self'; \
script-src 'self' data: 'wasm-unsafe-eval'; worker-src 'self' data:; \
style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'">
  <link rel="stylesheet" href="styles/editor.css">
  <script type="module" src="site.js"></script>"""
# The page's first script removes this. It stays if the browser will not run the scripts at all.
_NOT_STARTED = """<p id="not-started" role="alert">The page's scripts have not started. A browser \
will not run them from a file, or from a server that sends them as plain text. To try this site on \
your own computer, run <code>hextiles site FOLDER --serve</code> and open the address that it \
prints.</p>
        """
_CREDIT = f"""These files, but for hextiles.zip, are Pyodide {VERSION}, repacked.
Pyodide is under the Mozilla Public License 2.0: https://github.com/pyodide/pyodide
It holds CPython, which is under the PSF licence: https://docs.python.org/3/license.html
hextiles.zip also holds Beautiful Soup and Soup Sieve, which are under the MIT licence, and
typing_extensions, which is under the PSF licence.
"""


def gather_games(games: Sequence[Path], templates: Sequence[Path]) -> dict[str, object]:
    """The text of each game and helper. All lie in one folder, so their names must differ.

    A sketch goes in as its translation, since the translator does not run in a browser.
    """
    if len(games) > MOST_OWN_GAMES:
        raise InputError(f"a site holds {MOST_OWN_GAMES} games of your own. Leave some out.")
    files: dict[str, str] = {}
    names: dict[str, Path] = {}
    for path in games:
        version = GameVersion.read(path)
        other = names.setdefault(letters_of(version.game.name), path)
        if other != path:
            raise InputError(f"{other} and {path} give their games one name. Change one.")
        own = version.source.files
        for module, text in {path.stem: own.source, **own.helpers}.items():
            if files.setdefault(f"{module}.py", text) != text:
                raise InputError(f"two different files are called {module}.py. Rename one.")
    starters = []
    for name, path in zip(("mygame", "mylivegame"), templates, strict=True):
        starters.append(f"{name}.py")
        files.setdefault(starters[-1], read_text(path).replace("mygame", name))
    lessons = {path.name: read_text(path) for path in sorted(_LESSONS.glob("*.py"))}
    return {
        "files": lessons | files,
        "games": [f"{path.stem}.py" for path in games],
        "templates": starters,
        "lessons": [name for name in lessons if name not in files],
    }


def site_files(
    parts: Mapping[str, bytes],
    games: Mapping[str, object],
    editor: Mapping[str, bytes] | None = None,
) -> dict[str, bytes]:
    """`parts` are the runtime's files and our own Python. With no `editor`, a plain one is used."""
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder in _PAGES
        for path in sorted(folder.rglob("*.*"))
    }
    page = files["index.html"].decode()
    page = page.replace('<script type="module" src="main.js"></script>', _HEAD)
    page = page.replace('<p id="alert"', f'{_NOT_STARTED}<p id="alert"')
    files["index.html"] = page.replace(">Connecting.<", ">Loading the page.<").encode()
    # The parts are compressed here, because a plain host may send files as they are. Their names
    # end in .bin, because some hosts would treat a name in .gz as an encoding to be undone.
    parts = {name: gzip.compress(data, mtime=0) for name, data in parts.items()}
    files |= {f"runtime/{name}.bin": data for name, data in parts.items()}
    files["runtime/CREDITS.txt"] = _CREDIT.encode()
    for name, data in (editor or {}).items():
        is_script = name.endswith(".js")
        files[f"ace/{name}{'.bin' * is_script}"] = (
            gzip.compress(data, mtime=0) if is_script else data
        )
    files |= manual_files()
    sizes = {name: len(data) for name, data in parts.items()}
    listed = {"written": sorted(files), "parts": sizes, "has_ace": bool(editor), **games}
    files[_MANIFEST] = json.dumps(listed).encode()
    return files


def own_python() -> dict[str, bytes]:
    """One archive of our packages and the libraries that they need, for Pyodide to import from."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in _MODULES:
            spec = importlib.util.find_spec(name)
            assert spec and spec.origin
            top = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
            for path in sorted(top.rglob("*.py")) if top.is_dir() else [top]:
                inner = path.relative_to(top.parent).as_posix()
                if not inner.startswith(_NOT_IN_A_BROWSER):
                    archive.writestr(zipfile.ZipInfo(inner), path.read_bytes())
    return {"hextiles.zip": packed.getvalue()}


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    try:
        ours = _written_before(folder)
        if taken := [name for name in files if name not in ours and (folder / name).exists()]:
            raise InputError(
                f"{quoted(folder / taken[0])} is there already, and is not part of a site. "
                "Move it, or name another folder."
            )
        # The list of files is written first, so that if this is interrupted, the next run still
        # knows which files it may overwrite.
        for name in sorted(files, key=_MANIFEST.__ne__):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(files[name])
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise InputError(f"{quoted(folder)} cannot be written: {reason}. Name another.") from None


def _written_before(folder: Path) -> set[str]:
    try:
        return {_MANIFEST, *json.loads((folder / _MANIFEST).read_bytes())["written"]}
    except (OSError, ValueError, KeyError, TypeError):
        return set()
