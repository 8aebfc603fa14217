"""Lines of Python, each with the place in the sketch that it came from."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from hexsim.blinks.errors import NOWHERE, SourcePosition

INDENT = "    "


@dataclass
class Line:
    depth: int
    text: str | None  # None is a placeholder, before which the sketch's comments can be inserted.
    position: SourcePosition = NOWHERE


class Lines:
    def __init__(self, depth: int = 0) -> None:
        self.lines: list[Line] = []
        self.depth = depth

    def add(self, text: str | None = "", position: SourcePosition = NOWHERE) -> None:
        first, *rest = text.split("\n") if text else [text]
        self.lines += [Line(self.depth, part, position) for part in (first, *rest)]

    @contextlib.contextmanager
    def block(self, heading: str, position: SourcePosition = NOWHERE) -> Iterator[None]:
        self.add(f"{heading}:", position)
        start = len(self.lines)
        self.depth += 1
        yield
        if not any(line.text for line in self.lines[start:]):
            self.add("pass")
        self.depth -= 1
