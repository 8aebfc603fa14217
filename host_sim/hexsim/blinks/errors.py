"""A position in a sketch's source, and the error that says why a sketch cannot be translated."""

from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class SourcePosition:
    file: str  # Relative to the sketch's folder, with forward slashes. Empty for our headers.
    line: int


NOWHERE = SourcePosition("", 0)


class TranslationError(Exception):
    """The sketch is not valid, or holds something that has no faithful translation."""

    def __init__(self, position: SourcePosition, reason: str) -> None:
        super().__init__(reason)
        self.position = position
        self.reason = reason
