"""Where something stands in a sketch, and the error that refuses it."""

from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class SourcePosition:
    file: str  # From the sketch's folder, with forward slashes. Empty for our own headers.
    line: int


NOWHERE = SourcePosition("", 0)


class TranslationError(Exception):
    """The sketch is not valid, or holds something that has no faithful translation."""

    def __init__(self, position: SourcePosition, reason: str) -> None:
        super().__init__(reason)
        self.position = position
        self.reason = reason
