"""Collects the warnings that `hextiles check` gives about a sketch while it plays.

There are two kinds: mistakes that do not stop an AVR, such as an index out of range, and arithmetic
that allocates on a tile. `hexcore.blinks.notices` reports both.
"""

import contextlib
import re
import sys
from collections import Counter
from collections.abc import Iterator
from types import FrameType

from hexcore.blinks import Sketch, notices
from hexsim.blinks.origins import origin
from hexsim.inputs.marks import GAME_MARK

# What a tile allocates for one result, with the intermediate results that go with it.
_COST_BYTES = {notices.FLOAT: 32, notices.LARGE_NUMBER: 64}
_CAUSES = {notices.FLOAT: "floating point", notices.LARGE_NUMBER: "a number of 2**30 or more"}
_MISTAKES = {
    notices.BAD_INDEX: (
        "the index {0} is out of range, as there are only {1} elements. A Blink would use other "
        "memory; here the game goes on, and may look different"
    ),
    notices.BAD_POINTER: "a pointer is null or out of range. It reads 0, and writes nothing",
    notices.BAD_DIVISOR: "this divides by zero. As on a Blink, the game goes on",
    notices.BAD_SHIFT: "this shifts {1} bits by {0} places, which C++ leaves undefined",
}
_USES_FLOATS = re.compile(r"^ {8}[^#]*\b(f32|fdiv|libm)\(")
_PAUSES = "The game still plays rightly, with a short pause whenever the tile collects garbage"


class SketchFindings:
    """The notices seen so far. Line numbers are those of the translation, not of the sketch."""

    def __init__(self) -> None:
        self._mistakes: dict[tuple[int, int], str] = {}  # By line and kind.
        self._lines: dict[int, Counter[int]] = {kind: Counter() for kind in _COST_BYTES}
        self._this_tick: Counter[int] = Counter()
        self._worst_tick: Counter[int] = Counter()

    @property
    def allocates(self) -> bool:
        return any(self._lines.values())

    def note_large(self) -> None:
        """Record that the game's code has just made a number that would allocate on a tile."""
        self.note(notices.LARGE_NUMBER, 0, 0)

    def note(self, kind: int, value: int, limit: int) -> None:
        if kind == notices.TICK:
            self._this_tick.clear()
            return
        line, is_in_play = _caller()
        if line and kind in _MISTAKES:
            self._mistakes.setdefault((line, kind), _MISTAKES[kind].format(value, limit))
        elif line and is_in_play:
            self._lines[kind][line] += 1
            self._this_tick[kind] += _COST_BYTES[kind]
            self._worst_tick |= self._this_tick

    def warnings(self, text: str = "") -> Iterator[tuple[int, str]]:
        """Yield a line number and a message for each warning.

        If the translation's text is given, this also warns of floating point that play did not
        reach.
        """
        reported = set()  # One line of a sketch may become several of Python, but gets one warning.
        for (line, kind), message in sorted(self._mistakes.items()):
            if (mistake := (origin(text, line) or line, kind)) not in reported:
                reported.add(mistake)
                yield line, message
        for kind, lines in self._lines.items():
            if lines:
                cost = f"up to about {self._worst_tick[kind]} bytes in a tick, mostly here"
                yield lines.most_common(1)[0][0], f"{_CAUSES[kind]} allocates {cost}. {_PAUSES}"
        if not self._lines[notices.FLOAT] and (line := _first_float_in_play(text)):
            cost = f"about {_COST_BYTES[notices.FLOAT]} bytes for each operation"
            yield line, f"floating point allocates {cost}. {_PAUSES}"


@contextlib.contextmanager
def watching() -> Iterator[SketchFindings]:
    """Collect the notices of every sketch that runs inside this block."""
    findings = SketchFindings()
    notices.listeners.append(findings.note)
    try:
        yield findings
    finally:
        notices.listeners.remove(findings.note)


def _caller() -> tuple[int, bool]:
    """Return the game's line that is running (0 if none is), and whether a tick is under way."""
    line = 0
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code is not Sketch.tick.__code__:
        if not line and GAME_MARK in frame.f_globals:
            line = frame.f_lineno
        frame = frame.f_back
    return line, frame is not None


def _first_float_in_play(text: str) -> int:
    """Return the first line that uses floating point outside the start-up methods, or 0."""
    is_in_play = False
    for number, line in enumerate(text.split("\n"), 1):
        if method := re.match(r" {4}def (\w+)", line):
            is_in_play = method[1] not in ("__init__", "declare", "setup")
        elif is_in_play and _USES_FLOATS.match(line):
            return number
    return 0
