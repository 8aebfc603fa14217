"""Loads a maker's own game from one Python file, and any helpers that it imports from beside it."""

import ast
import hashlib
import linecache
import sys
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hexcore.games.live import LIVE
from hexcore.rules.game import Game
from hexsim.blinks import is_sketch, sketch_files, translate_sketch
from hexsim.inputs.class_copy import copy_class, file_of, makers_classes
from hexsim.inputs.crashes import blame as blame
from hexsim.inputs.crashes import blaming as blaming
from hexsim.inputs.declarations import MAX_GAMES as MAX_GAMES
from hexsim.inputs.declarations import declaration_faults
from hexsim.inputs.declarations import letters_of as letters_of
from hexsim.inputs.errors import GameWarning, InputError
from hexsim.inputs.game_program import CONSOLE_MARK, Console, GameProgram, Rewrite
from hexsim.inputs.reserved_names import reserved_name_clashes
from hexsim.inputs.stuck import watch_for_stuck_games
from hexsim.inputs.textfile import read_text

_MOST_HELPERS = 200

Source = str | ast.Module


def is_game_file_name(name: str) -> bool:
    """Whether a game's name, as it was typed, is meant as the path of a file or of a sketch."""
    return name.lower().endswith((".py", ".ino")) or "/" in name or "\\" in name


def read_source(path: Path) -> str:
    """A game's text in Python. Every command reads a game through this."""
    return translate_sketch(path) if is_sketch(path) else read_text(path)


def load_game_file(path: Path) -> tuple[type[Game], int]:
    """The file's one game, and its fingerprint. A likely mistake in it gives a GameWarning."""
    game = run_game_file(path, read_source(path), {})
    warn_of_doubts(game, path)
    return game, game.source_number


def load_game_class(game: type[Any]) -> type[Game]:
    """Check a game that a program has defined itself, and prepare it for simulated tiles."""
    if "_copy_for_tile_" in vars(game):
        return game
    watch_for_stuck_games()
    loaded = copy_class(game, None)
    files = filter(None, (file_of(base.__module__) for base in makers_classes(game)))
    loaded._texts_ = {file: "".join(linecache.getlines(str(file))) for file in files}
    loaded._copy_for_tile_ = lambda console: copy_class(game, console)
    _check_declarations(loaded, game.__name__)
    warn_of_doubts(loaded, game.__name__)
    return loaded


def copy_for_tile(game: type[Any], console: Console) -> type[Any]:
    """A copy of a maker's game with new globals. A built-in game has none, and is shared."""
    if "_copy_for_tile_" not in vars(game):
        return game
    copy: type[Any] = game._copy_for_tile_(console)
    copy._original_ = game
    setattr(copy, CONSOLE_MARK, console)
    if "source_number" in vars(game):
        copy.source_number = game.source_number
    return copy


def original_of(game: type[Any]) -> type[Any]:
    """The class that a tile's copy was made from, which is the same for all tiles."""
    original: type[Any] = vars(game).get("_original_", game)
    return original


def texts_of(game: type[Any]) -> dict[Path, str]:
    """The Python text of each of a maker's game's files, with the main one first."""
    return dict(getattr(original_of(game), "_texts_", {}))


def warn_of_doubts(game: type[Any], where: Path | str) -> None:
    doubts = [f"{line}: {text}." for line, text in reserved_name_clashes(game, texts_of(game))]
    if letters_of(game.name) in [other.name for other in LIVE]:
        doubts.append(
            f'{where}: "{game.name}" is also the name of a built-in live game, which this one '
            "hides. Give the game a name of its own."
        )
    for doubt in doubts:
        warnings.warn(doubt, GameWarning, stacklevel=1)


def read_helpers(path: Path, source: str) -> dict[str, str]:
    """The text of each file beside a game that it imports, or that those import, by module name."""
    helpers: dict[str, str] = {}
    texts = [] if is_sketch(path) else [source]
    for text in texts:
        for name in imported_modules(text):
            name = name.partition(".")[0]
            is_taken = name in (path.stem, "hexcore", *helpers) or name in sys.stdlib_module_names
            if not is_taken and path.with_name(f"{name}.py").is_file():
                helpers[name] = read_text(path.with_name(f"{name}.py"))
                texts.append(helpers[name])
    return helpers


def files_stamp(path: Path | None) -> list[tuple[int, int]] | None:
    """Changes when a game's file does, or any file beside it that may be its helper."""
    try:
        if path and is_sketch(path):
            files = sketch_files(path)
        else:
            files = [path, *sorted(path.parent.glob("*.py"))[:_MOST_HELPERS]] if path else []
        return [(file.stat().st_mtime_ns, file.stat().st_size) for file in files]
    except OSError:
        return None


def imported_modules(source: str) -> dict[str, int]:
    """Each module, with the line that first imports it. Empty if the text is not Python."""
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
    rewrite: Rewrite = lambda _, text: text,
    given_helpers: Mapping[str, str] | None = None,
) -> type[Game]:
    """The one game that this source defines, when it and its helpers run with these globals."""
    text = source if isinstance(source, str) else read_source(path)
    helpers = read_helpers(path, text) if given_helpers is None else given_helpers
    program = GameProgram(
        path, text, helpers, names, lambda file, own: source if file == path else rewrite(file, own)
    )
    watch_for_stuck_games()
    try:
        with blaming(path):
            game = program.run()
    except (ValueError, RecursionError, MemoryError) as error:  # The compiler gave up.
        raise InputError(f"{path}: {error}") from error
    game.source_number = source_number(text, helpers)
    game._texts_ = program.texts
    game._copy_for_tile_ = program.run
    _check_declarations(game, path)
    return game


def _check_declarations(game: type[Game], where: Path | str) -> None:
    with blaming(Path(where)):
        fault = next(declaration_faults(game), None)
    if fault:
        raise InputError(f"{where}: {fault}.")
