"""Reads TOML, forgiving common slips, and refuses input too large to parse or report quickly."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from hexsim.inputs.errors import InputError

MAX_DEPTH = 32
MAX_DIGITS = 100

_CURLY_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.){0,999}+"|'[^'\n]{0,999}+')[ \t]*+\.[ \t]*+"""
# tomllib takes time and memory that grow with the square of a dotted key's length.
_LONG_KEY = re.compile(rf"(?m)(?:^|[\[{{,])[ \t]*+(?:{_KEY_PART}){{{2 * MAX_DEPTH}}}")
_PATH_VALUE = re.compile(r'(?im)^([ \t]*(?:game|layout)[ \t]*=[ \t]*)("[^"\n]*\\[^"\n]*")')
_ESCAPES = str.maketrans({"\b": "/b", "\t": "/t", "\n": "/n", "\f": "/f", "\r": "/r"})


def read_toml(text: str, name: str) -> dict[str, Any]:
    """Valid TOML is read as written. Other text is tried again with common slips corrected."""
    if long_key := _LONG_KEY.search(text):
        number = text.count("\n", 0, long_key.end()) + 1
        raise InputError(f"{name}, line {number}: this key has too many parts. Shorten it.")
    for attempt in _readings(text):
        try:
            table = tomllib.loads(attempt)
        except RecursionError:
            raise InputError(f"{name} nests its brackets too deep. Look for a missing ].") from None
        except ValueError as error:
            reason = str(error)[:200]
        else:
            _check_size(table, name)
            return table
    raise InputError(
        f"{name} is not valid TOML: {reason}. Text needs quotes and lists need commas, "
        'as in: steps = ["click 5", "click 1"]'
    )


def as_windows_path(value: str) -> str:
    r"""The path that was meant, if TOML took the backslash of "boards\tri.txt" for an escape."""
    return value.translate(_ESCAPES)


def _readings(text: str) -> Iterator[str]:
    yield text
    yield _PATH_VALUE.sub(_with_slashes, text)
    # A word processor curls quotes, and a Python programmer may write True for true.
    text = text.translate(_CURLY_QUOTES)
    text = re.sub(r"(?i)(=[ \t]*)(true|false)\b", lambda found: found[0].lower(), text)
    yield _PATH_VALUE.sub(_with_slashes, text)


def _with_slashes(found: re.Match[str]) -> str:
    """A string whose backslashes are no valid escapes is taken for a path typed on Windows."""
    try:
        tomllib.loads(f"value = {found[2]}")
    except ValueError:
        return found[1] + re.sub(r"\\\\|\\(?!u[0-9a-fA-F]{4})", "/", found[2])
    return found[0]


def _check_size(table: dict[str, Any], name: str) -> None:
    level: list[Any] = [table]
    for _ in range(MAX_DEPTH):
        if any(isinstance(value, int) and abs(value) >= 10**MAX_DIGITS for value in level):
            raise InputError(f"{name} has a number of over {MAX_DIGITS} digits. Use a smaller one.")
        level = [
            inner
            for value in level
            if isinstance(value, dict | list)
            for inner in (value.values() if isinstance(value, dict) else value)
        ]
    if level:
        raise InputError(f"{name} has tables or lists over {MAX_DEPTH} deep. Flatten them.")
