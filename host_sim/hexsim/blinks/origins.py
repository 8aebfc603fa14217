"""Which line of a sketch each line of its translation came from.

The table is a comment that ends the translation, so it goes wherever the text goes: to a tile, or
into a site. It holds a checksum of the text, and counts for nothing once that has been edited.
"""

import functools
import json
import zlib
from collections.abc import Sequence

from hexsim.blinks.errors import NOWHERE, SourcePosition

_MARK = "# Sketch lines: "


def with_origins(text: str, positions: Sequence[SourcePosition], main: str) -> str:
    """There is a position for each line. One that has none counts as the line before it."""
    files = list(dict.fromkeys([main, *(each.file for each in positions if each.file)]))
    changes: list[int] = []  # Threes: lines of Python passed, the file, and lines of sketch passed.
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
    """The sketch's file, from its folder, and the line. None if the text is not a translation."""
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
    before, _, table = text.rpartition(_MARK)
    try:
        checksum, files, changes = json.loads(table)
        [files[index] for index in (0, *changes[1::3])]
        is_sound = checksum == _checksum(before) and len(changes) % 3 == 0
    except (ValueError, TypeError, LookupError, RecursionError):
        return None
    return (files, changes) if before and is_sound else None


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))
