"""The error that bad input raises, the warning for doubtful input, and help in wording them."""

import difflib
from collections.abc import Iterable


class InputError(Exception):
    """Something a user gave us cannot be used. The message says what, where and what to do."""


class GameWarning(UserWarning):
    """A maker's game loads, but will probably not do what its maker meant."""


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else all of them."""
    words = list(known)
    nearest = difflib.get_close_matches(word[:100], words, n=1)
    return f'Did you mean "{nearest[0]}"?' if nearest else f"Use one of: {', '.join(words)}."


def quoted(value: object) -> str:
    """A user's value as it can stand in a message: short, and with no control characters."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:60])
    return f'"{shown}{"..." if len(text) > 60 else ""}"'
