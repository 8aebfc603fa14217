"""Explains an exception that a maker's game raised: its line, its tile and its own traceback."""

import contextlib
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import FrameType

from hexcore.rules.game import GameError
from hexcore.rules.lights import Lights
from hexsim.inputs.errors import InputError
from hexsim.inputs.game_program import CONSOLE_MARK
from hexsim.inputs.marks import GAME_MARK
from hexsim.inputs.source_lines import SourceLine
from hexsim.inputs.stuck import GameStuck, line_in

_MOST_CALLS = 12  # The most that a traceback shows, since endless recursion has a thousand.


@dataclass(frozen=True)
class Crash:
    message: str
    line: SourceLine | None  # None if the game returned something that the core refused.
    calls: list[tuple[SourceLine, str]]  # The game's own frames and their functions, outer first.
    tile: int | None = None  # None if that copy of the game was on no tile.
    time_ms: int = 0

    def headline(self, path: Path | None = None) -> str:
        place = self.line or path
        return f"{place}: {self.message}" if place else self.message

    def details(self, during: str = "") -> list[str]:
        """Where and when it happened, and then the traceback."""
        if self.tile is None:
            return [f"That was {during}."] if during else []
        when = f"at {self.time_ms} ms, {during}" if during else f"at {self.time_ms} ms"
        lines = [f"That was on tile {self.tile} {when}{':' if self.calls else '.'}"]
        for line, function in self.calls[-_MOST_CALLS:]:
            lines += [f"  {line}, in {function}", *([f"    {line.text}"] if line.text else [])]
        return lines


class GameCrashed(InputError):
    """A maker's game raised an exception, which is this one's `__cause__`."""

    def __init__(self, message: str, crash: Crash | None = None) -> None:
        super().__init__(message)
        self.crash = crash


def find_crash(error: BaseException, path: Path | None = None) -> Crash | None:
    """Where in a maker's game the error arose, or None if it did not come from one.

    `path` is the file that is being loaded.
    """
    if isinstance(error, GameCrashed):
        return error.crash
    frames = list(traceback.walk_tb(error.__traceback__))
    own = [(frame, number) for frame, number in frames if GAME_MARK in frame.f_globals]
    if isinstance(error, SyntaxError) and (own or error.filename == str(path)):
        line = SourceLine(Path(error.filename or ""), error.lineno or 1, (error.text or "").strip())
        return Crash(f"SyntaxError: {error.msg}", line, [])
    if not own:
        return _crash_in_core(error, [frame for frame, _ in frames])
    calls = [(line_in(frame, number), frame.f_code.co_name) for frame, number in own]
    message = _message(error, [frame for frame, _ in frames])
    if console := own[-1][0].f_globals.get(CONSOLE_MARK):
        return Crash(message, calls[-1][0], calls, console.tile_number, round(console.now_ms))
    return Crash(message, calls[-1][0], calls)


def blame(path: Path, error: BaseException) -> str | None:
    """One line that gives the error and its place. None if it did not come from a game."""
    crash = find_crash(error, path)
    return crash.headline(path) if crash else None


@contextlib.contextmanager
def blaming(path: Path | None, during: Callable[[], str] = str) -> Iterator[None]:
    """Turns an error from a maker's game into GameCrashed. `during` says what was being done."""
    try:
        yield
    except GameCrashed:
        raise
    except (Exception, SystemExit) as error:
        crash = find_crash(error, path)
        if not crash:
            raise
        message = "\n".join([crash.headline(path), *crash.details(during())])
        raise GameCrashed(message, crash) from error


def _crash_in_core(error: BaseException, frames: list[FrameType]) -> Crash | None:
    """The crash, if the core failed on a value that a maker's game had returned or set."""
    is_refusal = isinstance(error, GameError)
    led_to = f"a value that the game gave the tile led to {type(error).__name__}: {error}"
    if is_refusal or isinstance(error, TypeError | IndexError):
        for frame in frames:
            is_core = frame.f_globals.get("__name__", "").startswith("hexcore.")
            console = vars(type(frame.f_locals.get("game"))).get(CONSOLE_MARK)
            if is_core and console:
                message = str(error) if is_refusal else led_to
                return Crash(message, None, [], console.tile_number, round(console.now_ms))
    return Crash(str(error), None, []) if is_refusal else None


def _message(error: BaseException, frames: list[FrameType]) -> str:
    if isinstance(error, GameStuck):
        return str(error)
    for frame in frames:
        is_painting = frame.f_code.co_name == "paint" and isinstance(error, TypeError)
        if is_painting and isinstance(frame.f_locals.get("self"), Lights):
            colour = frame.f_locals.get("colour")
            if isinstance(colour, tuple | list | str):
                return f"a colour is one number, such as 0xFF0000 or RED, not {colour!r:.40}"
    return f"{type(error).__name__}: {error}".removesuffix(": ")
