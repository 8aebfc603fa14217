"""Stops a maker's game that does not return, in whichever thread and command it runs.

A thread looks at every stack a few times a second. Finding the same call into a game there for
some seconds, it raises GameStuck inside that call, so that the traceback names the line.
"""

import ctypes
import signal
import sys
import threading
import time
from collections.abc import Callable
from types import FrameType

GAME_MARK = "_game_file_"  # A global of each module of a maker's game: the path of its main file.
PATIENCE_S = 2.0

_LOOK_S = 0.25
_LOOKS = round(PATIENCE_S / _LOOK_S)  # Counted, not timed, as the whole process may be suspended.
_NAME = "stuck games"

# Called with the file and line of a game that ignores GameStuck, or is blocked and cannot get it.
last_resort: Callable[[str, int], None] | None = None


class GameStuck(SystemExit):
    """It is no Exception, so that a game's own `except Exception` lets it through."""

    def __str__(self) -> str:
        return (
            f"this has run for {PATIENCE_S:g} seconds, so it was stopped. "
            "Look for a loop that does not end"
        )


def watch_for_stuck_games() -> None:
    if sys.platform == "emscripten":
        signal.signal(signal.SIGINT, _Looker())
    elif all(thread.name != _NAME for thread in threading.enumerate()):
        threading.Thread(target=_watch, name=_NAME, daemon=True).start()


class _Looker:
    """A browser has no threads. Its worker sends a signal for each look instead."""

    def __init__(self) -> None:
        self._call: FrameType | None = None
        self._looks = 0

    def __call__(self, _number: int, top: FrameType | None) -> None:
        frames = _game_frames(top)
        call = frames[-1] if frames else None
        self._looks = self._looks + 1 if call and call is self._call else 0
        self._call = call
        if self._looks >= _LOOKS:
            raise GameStuck


def _watch() -> None:
    seen: dict[int, tuple[FrameType, int]] = {}  # By thread: the call, and the looks that found it.
    while True:
        time.sleep(_LOOK_S)
        before, seen = seen, {}
        for thread, top in sys._current_frames().items():
            frames = _game_frames(top)
            if not frames or any(frame.f_trace for frame in frames):  # A debugger has it.
                continue
            call, looks = before.get(thread, (None, 0))
            looks = looks + 1 if call is frames[-1] else 0
            seen[thread] = (frames[-1], looks)
            if looks >= 2 * _LOOKS and last_resort:
                last_resort(frames[0].f_code.co_filename, frames[0].f_lineno)
            elif looks >= _LOOKS:
                raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in(ctypes.c_ulong(thread), ctypes.py_object(GameStuck))


def _game_frames(frame: FrameType | None) -> list[FrameType]:
    """Innermost first."""
    frames = []
    while frame:
        if GAME_MARK in frame.f_globals:
            frames.append(frame)
        frame = frame.f_back
    return frames
