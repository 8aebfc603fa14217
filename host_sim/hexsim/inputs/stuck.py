"""Stops a maker's game that does not return, in whichever thread and command it runs.

A watchdog thread samples every stack a few times a second. If it keeps finding the same call into
a game, it raises GameStuck inside that call, so that the traceback names the line.
"""

import ctypes
import signal
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from types import FrameType

from hexsim.inputs.marks import GAME_MARK, SOURCE_MARK
from hexsim.inputs.source_lines import SourceLine, source_line

PATIENCE_S = 2.0

_SAMPLE_S = 0.25
# Samples are counted in place of seconds, so that a suspended process does not seem to be stuck.
_SAMPLES = round(PATIENCE_S / _SAMPLE_S)
_THREAD_NAME = "stuck games"

# Called with the file and line of a game that ignores GameStuck, or is blocked and cannot get it.
last_resort: Callable[[str, int], None] | None = None


class GameStuck(SystemExit):
    """Stops a game. It is not an Exception, so a game's `except Exception` does not catch it."""

    def __str__(self) -> str:
        return super().__str__() or (
            f"this has run for {PATIENCE_S:g} seconds, so it was stopped. "
            "Look for a loop that does not end"
        )


def line_in(frame: FrameType, number: int) -> SourceLine:
    """A line of the file that one of a game's frames is running."""
    return source_line(Path(frame.f_code.co_filename), frame.f_globals.get(SOURCE_MARK, ""), number)


def watch_for_stuck_games() -> None:
    if sys.platform == "emscripten":
        signal.signal(signal.SIGINT, _SignalSampler())
    elif all(thread.name != _THREAD_NAME for thread in threading.enumerate()):
        threading.Thread(target=_watch, name=_THREAD_NAME, daemon=True).start()


class _SignalSampler:
    """A browser has no threads. Its worker sends a signal for each sample instead."""

    def __init__(self) -> None:
        self._call: FrameType | None = None
        self._samples = 0

    def __call__(self, _number: int, top: FrameType | None) -> None:
        frames = _game_frames(top)
        call = frames[-1] if frames else None
        self._samples = self._samples + 1 if call and call is self._call else 0
        self._call = call
        if self._samples >= _SAMPLES:
            raise GameStuck


def _watch() -> None:
    seen: dict[int, tuple[FrameType, int]] = {}  # By thread: the call, and how often it was found.
    while True:
        time.sleep(_SAMPLE_S)
        before, seen = seen, {}
        for thread, top in sys._current_frames().items():
            frames = _game_frames(top)
            if not frames or any(frame.f_trace for frame in frames):  # It is being debugged.
                continue
            call, samples = before.get(thread, (None, 0))
            samples = samples + 1 if call is frames[-1] else 0
            seen[thread] = (frames[-1], samples)
            if samples >= 2 * _SAMPLES and last_resort:
                line = line_in(frames[0], frames[0].f_lineno)
                last_resort(str(line.path), line.number)
            elif samples >= _SAMPLES:
                raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in(ctypes.c_ulong(thread), ctypes.py_object(GameStuck))


def _game_frames(frame: FrameType | None) -> list[FrameType]:
    """The frames of this stack that belong to a maker's game, innermost first."""
    frames = []
    while frame:
        if GAME_MARK in frame.f_globals:
            frames.append(frame)
        frame = frame.f_back
    return frames
