"""Loads a maker's own game from one Python file, and any helpers that it imports from beside it."""

import ast
import builtins
import contextlib
import hashlib
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from hexcore.rules.game import Game, GameError
from hexcore.rules.playable import Playable
from hexsim.inputs.declarations import MAX_GAMES as MAX_GAMES
from hexsim.inputs.declarations import declaration_faults
from hexsim.inputs.declarations import letters_of as letters_of
from hexsim.inputs.errors import InputError
from hexsim.inputs.stuck import GAME_MARK, GameStuck, watch_for_stuck_games
from hexsim.inputs.textfile import read_text

_MOST_HELPERS = 200

Source = str | ast.Module


def load_game_file(path: Path) -> tuple[type[Game], int]:
    """The file's one game, and its fingerprint."""
    game = run_game_file(path, read_text(path), {})
    return game, game.source_number


def read_helpers(path: Path, source: str) -> dict[str, str]:
    """The text of each file beside a game that it imports, or that those import, by module name."""
    helpers: dict[str, str] = {}
    texts = [source]
    for text in texts:
        for name in imported_modules(text):
            name = name.partition(".")[0]
            is_taken = name in (path.stem, "hexcore", *helpers) or name in sys.stdlib_module_names
            if not is_taken and path.with_name(f"{name}.py").is_file():
                helpers[name] = read_text(path.with_name(f"{name}.py"))
                texts.append(helpers[name])
    return helpers


def files_stamp(path: Path | None) -> list[tuple[int, int]] | None:
    """Of a game's file and of the others beside it, any of which may be its helper."""
    try:
        files = [path, *sorted(path.parent.glob("*.py"))[:_MOST_HELPERS]] if path else []
        return [(file.stat().st_mtime_ns, file.stat().st_size) for file in files]
    except OSError:
        return None


def imported_modules(source: str) -> dict[str, int]:
    """Each with the line that first imports it. None, if the text is not Python."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return {}
    found: dict[str, int] = {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module and not node.level:
            found.setdefault(node.module, node.lineno)
        elif isinstance(node, ast.Import):
            found = {alias.name: node.lineno for alias in node.names} | found
    return found


def source_number(source: str, helpers: Mapping[str, str]) -> int:
    """A maker's game's fingerprint: thirty bits, the same in the simulator and on a tile."""
    texts = [source, *(f"{name}\0{helpers[name]}" for name in sorted(helpers))]
    return int.from_bytes(hashlib.sha256("\0".join(texts).encode()).digest()[:4], "big") >> 2


def run_game_file(
    path: Path,
    source: Source,
    names: dict[str, object],
    rewrite: Callable[[Path, str], Source] = lambda _, text: text,
    given_helpers: Mapping[str, str] | None = None,
) -> type[Game]:
    """The one game that this source defines, when it and its helpers run among these names."""
    text = source if isinstance(source, str) else read_text(path)
    helpers = read_helpers(path, text) if given_helpers is None else given_helpers
    modules: dict[str, ModuleType] = {}

    def run(file: Path, code: Source) -> ModuleType:
        module = modules[file.stem] = ModuleType(file.stem)
        vars(module).update(names, __builtins__=own_builtins, **{GAME_MARK: str(path)})
        exec(compile(code, str(file), "exec"), vars(module))
        return module

    def import_module(name: str, *arguments: Any, **keywords: Any) -> ModuleType:
        if name not in helpers:
            return __import__(name, *arguments, **keywords)
        file = path.with_name(f"{name}.py")
        return modules.get(name) or run(file, rewrite(file, helpers[name]))

    own_builtins = vars(builtins) | {"__import__": import_module, "print": _print_aside}
    watch_for_stuck_games()
    try:
        defined = vars(run(path, source))
    except (Exception, SystemExit) as error:
        raise InputError(blame(path, error) or f"{path}: {error}") from None
    games: set[Any] = {
        value
        for value in defined.values()
        if isinstance(value, type) and issubclass(value, Playable) and value.__module__ == path.stem
    }
    if len(games) != 1:
        raise InputError(
            f"{path} must define one subclass of Game or LiveGame, and it defines {len(games)}. "
            "`hextiles new NAME` writes a file to start from."
        )
    game: type[Game] = games.pop()
    game.source_number = source_number(text, helpers)
    with blaming(path):
        fault = next(declaration_faults(game), None)
    if fault:
        raise InputError(f"{path}: {fault}.")
    return game


def _print_aside(*values: object, **keywords: Any) -> None:
    """A game's `print` goes to stderr, as stdout may be JSON."""
    keywords.setdefault("file", sys.stderr)
    print(*values, **keywords)


def blame(path: Path, error: BaseException) -> str | None:
    """The error, with the line of the game that it came from. None if it came from elsewhere."""
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get(GAME_MARK) == str(path)
    ]
    if isinstance(error, SyntaxError) and (places or error.filename == str(path)):
        return f"{error.filename}, line {error.lineno}: SyntaxError: {error.msg}"
    if places:
        kind = "" if isinstance(error, GameStuck) else f"{type(error).__name__}: "
        return "{}, line {}: ".format(*places[-1]) + f"{kind}{error}"
    return f"{path}: {error}" if isinstance(error, GameError) else None


@contextlib.contextmanager
def blaming(path: Path | None) -> Iterator[None]:
    """Turns an error raised by this game file into an InputError that names its line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if path and (message := blame(path, error)):
            raise InputError(message) from None
        raise
