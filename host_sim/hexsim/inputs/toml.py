"""Reads TOML as people type it, and refuses what would take the parser or a message too long."""

import re
import tomllib
from typing import Any

from hexsim.inputs.errors import InputError

MAX_DEPTH = 32
MAX_DIGITS = 100

_CURLY_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')
_KEY_PART = r"""(?:(?<![\w-])[\w-]++|"(?:[^"\\\n]|\\.){0,999}+"|'[^'\n]{0,999}+')[ \t]*+\.[ \t]*+"""
_LONG_KEY = re.compile(f"(?:{_KEY_PART}){{{2 * MAX_DEPTH}}}")
_MOST_DOTS = 2000  # On one line. A picture of the largest layout has fewer.
_PATH_VALUE = re.compile(r'(?im)^([ \t]*(?:game|layout)[ \t]*=[ \t]*)"([^"\n]*\\[^"\n]*)"')


def read_toml(text: str, name: str) -> dict[str, Any]:
    for number, line in enumerate(text.split("\n"), 1):
        code = "" if line.lstrip().startswith("#") else line
        if code.count(".") > _MOST_DOTS or (code.count(".") > MAX_DEPTH and _LONG_KEY.search(code)):
            raise InputError(f"{name}, line {number}: this key has too many parts. Shorten it.")
    # What word processors and other languages' habits do to a file is undone, if need be.
    mended = re.sub(
        r"(?i)(=[ \t]*)(true|false)\b",
        lambda found: found[0].lower(),
        text.translate(_CURLY_QUOTES),
    )
    for attempt in (text, mended):
        try:
            table = tomllib.loads(_PATH_VALUE.sub(_with_slashes, attempt))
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


def _with_slashes(found: re.Match[str]) -> str:
    """In a path typed on Windows, a backslash begins no escape. In a picture it does."""
    if re.fullmatch(r"(?:\\[nrt]|[Oo0. \t])*", found[2]):
        return found[0]
    return found[1] + '"' + re.sub(r"\\\\|\\(?!u[0-9a-fA-F]{4})", "/", found[2]) + '"'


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
