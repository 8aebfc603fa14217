"""The exception with which `hextiles check` stops at the first fault in a game."""

from collections.abc import Sequence

from hexsim.inputs.source_lines import SourceLine


class Fault(Exception):
    """Something that the game would do wrong on tiles."""

    def __init__(
        self, message: str, line: SourceLine | None = None, details: Sequence[str] = ()
    ) -> None:
        """`details` are further lines for the maker, such as a traceback."""
        super().__init__(message)
        self.line = line
        self.details = details
