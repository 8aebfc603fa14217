"""Records which line of a sketch each line of its translation came from.

The table is a comment at the end of the translation, so it goes wherever the text goes: to a tile,
or into a site. It holds a checksum of the text, and is ignored once the text has been edited.
"""

import functools
import json
import zlib
from collections.abc import Sequence

from hexsim.blinks.errors import NOWHERE, SourcePosition

_MARK = "# Sketch lines: "


def with_origins(text: str, positions: Sequence[SourcePosition], main: str) -> str:
    """Return the text with its table appended.

    `positions` has an entry for each line. A line whose entry is NOWHERE gets the position of the
    line before it.
    """
    files = list(dict.fromkeys([main, *(each.file for each in positions if each.file)]))
    # Each change of position adds three numbers: the lines of Python since the last change, the
    # index of the file, and the difference in the sketch's line number.
    changes: list[int] = []
    last, last_index = SourcePosition(main, 1), 0
    for index, position in enumerate(positions):
        if position not in (NOWHERE, last):
            changes += [index - last_index, files.index(position.file), position.line - last.line]
            last, last_index = position, index
    table = json.dumps([_checksum(text), files, changes], separators=(",", ":"))
    return f"{text}{_MARK}{table}\n"


def without_origins(text: str) -> str:
    return text[: text.rindex(_MARK)] if _table(text) else text


def origin(text: str, line: int) -> tuple[str, int] | None:
    """Return the sketch's file, relative to its folder, and the line that this one came from.

    The result is None if the text is not an unedited translation.
    """
    if not (table := _table(text)):
        return None
    files, changes = table
    file, reached, sketch_line = files[0], 1, 1
    for passed, file_index, moved in zip(*[iter(changes)] * 3, strict=True):
        reached += passed
        if reached > line:
            break
        file, sketch_line = files[file_index], sketch_line + moved
    return file, sketch_line


@functools.lru_cache(maxsize=8)
def _table(text: str) -> tuple[list[str], list[int]] | None:
    """Return the files and the changes, or None if the table is missing, damaged or out of date."""
    before, _, table = text.rpartition(_MARK)
    try:
        checksum, files, changes = json.loads(table)
        [files[index] for index in (0, *changes[1::3])]  # This raises if an index is bad.
        is_valid = checksum == _checksum(before) and len(changes) % 3 == 0
    except (ValueError, TypeError, LookupError, RecursionError):
        return None
    return (files, changes) if before and is_valid else None


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))
