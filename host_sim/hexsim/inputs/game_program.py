"""A maker's game as compiled modules, which can be run once for each simulated tile.

Real tiles share no memory. Each run therefore makes new module objects, so that globals, class
attributes and helper modules belong to one tile. Nothing is put in `sys.modules`.
"""

import ast
import builtins
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Protocol

from hexcore.rules.playable import Playable
from hexsim.inputs.errors import InputError
from hexsim.inputs.marks import GAME_MARK, SOURCE_MARK
from hexsim.inputs.stuck import GameStuck

# The name under which a tile's Console is kept in its game's modules and in its game's class.
CONSOLE_MARK = "_game_console_"
# If a program's `names` have a function under this key, it is given the length of each short sleep.
SLEEP_HOOK = "_on_sleep_"
LONGEST_SLEEP_MS = 100

_STUCK_NAME = "_GameStuck_"

Rewrite = Callable[[Path, str], str | ast.Module]


class Console(Protocol):
    """Where one tile's copy of a game prints. It also says which tile that is."""

    @property
    def tile_number(self) -> int: ...
    @property
    def now_ms(self) -> float: ...
    def write(self, text: str, /) -> object: ...
    def flush(self) -> None: ...


class GameProgram:
    def __init__(
        self,
        path: Path,
        source: str,
        helpers: Mapping[str, str],
        names: Mapping[str, object],
        rewrite: Rewrite,
    ) -> None:
        """`names` become globals of every module. `rewrite` may change a file before it runs."""
        self.path = path
        self.texts = {path: source} | {self._helper_path(n): text for n, text in helpers.items()}
        self._helpers = helpers
        self._names = names
        self._rewrite = rewrite
        self._time = _time_module(names.get(SLEEP_HOOK))
        self._compiled: dict[Path, CodeType] = {}

    def run(self, console: Console | None = None) -> type[Any]:
        """Run the game's file in new modules, and return the one game that it defines."""
        modules: dict[str, ModuleType] = {}
        shared = {**self._names, GAME_MARK: str(self.path), CONSOLE_MARK: console}

        def run_module(file: Path) -> ModuleType:
            module = modules[file.stem] = ModuleType(file.stem)
            vars(module).update(shared, __builtins__=own_builtins)
            vars(module)[SOURCE_MARK] = self.texts[file]
            exec(self._code_of(file), vars(module))
            return module

        def import_module(name: str, *arguments: Any, **keywords: Any) -> ModuleType:
            if name in self._helpers:
                return modules.get(name) or run_module(self._helper_path(name))
            if name in ("time", "utime"):
                return self._time
            return __import__(name, *arguments, **keywords)

        own_builtins = vars(builtins) | {
            "__import__": import_module,
            "print": printer(console),
            _STUCK_NAME: GameStuck,
        }
        return self._only_game(run_module(self.path))

    def _helper_path(self, name: str) -> Path:
        return self.path.with_name(f"{name}.py")

    def _code_of(self, file: Path) -> CodeType:
        if file not in self._compiled:
            source = self._rewrite(file, self.texts[file])
            tree = ast.parse(source, str(file)) if isinstance(source, str) else source
            self._compiled[file] = compile(_let_stuck_through(tree), str(file), "exec")
        return self._compiled[file]

    def _only_game(self, module: ModuleType) -> type[Any]:
        games = {
            value
            for value in vars(module).values()
            if isinstance(value, type)
            and issubclass(value, Playable)
            and value.__module__ == module.__name__
        }
        if len(games) != 1:
            raise InputError(
                f"{self.path} must define one subclass of Game or LiveGame, and it defines "
                f"{len(games)}. `hextiles new NAME` writes a file to start from."
            )
        return games.pop()


def printer(console: Console | None) -> Callable[..., None]:
    """A game's `print`. A copy that is on no tile, such as the solver's, prints nothing."""

    def print_to_console(*values: object, file: Any = None, **keywords: Any) -> None:
        if file not in (None, sys.stdout, sys.stderr):
            print(*values, file=file, **keywords)
        elif console:
            print(*values, file=console, **keywords)

    return print_to_console


def _let_stuck_through(tree: ast.Module) -> ast.Module:
    """Begin each `try` with a handler that passes GameStuck on. A bare `except` would catch it."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:
            handler = ast.ExceptHandler(ast.Name(_STUCK_NAME, ast.Load()), None, [ast.Raise()])
            node.handlers.insert(0, ast.copy_location(handler, node.handlers[0]))
    return ast.fix_missing_locations(tree)


def _time_module(on_sleep: object) -> ModuleType:
    """The `time` that a game imports, with MicroPython's three ways to sleep."""

    def sleep_ms(duration_ms: float) -> None:
        """Simulated time does not pass during a call, so a short sleep returns at once."""
        if duration_ms >= LONGEST_SLEEP_MS:
            raise GameStuck(
                f"this sleeps for {duration_ms:g} ms, and a tile would hear neither its button nor "
                "its neighbours meanwhile. Return at once, and keep time with a timer or `lights`"
            )
        if callable(on_sleep):
            on_sleep(duration_ms)

    module = ModuleType("time")
    vars(module).update(
        vars(time),
        sleep=lambda seconds: sleep_ms(1000 * seconds),
        sleep_ms=sleep_ms,
        sleep_us=lambda duration_us: sleep_ms(duration_us / 1000),
    )
    return module
