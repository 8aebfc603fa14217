"""Layouts, from names, pictures and files. A layout is a list of places in reading order."""

import math
import re
from collections.abc import Collection, Iterable
from itertools import pairwise
from pathlib import Path

from hexcore.base.hexes import MAX_ACROSS, MAX_TILES
from hexsim.inputs.errors import InputError, quoted
from hexsim.inputs.textfile import clean, find_file, read_text

Place = tuple[int, int]  # Axial (q, r): q grows to the right, and r down and to the right.
Layout = list[Place]

DIRECTIONS: tuple[Place, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))

_TILE_MARKS = "Oo0"
_NAMES = "a name (3x3, hex19, tri10), a picture or a file that holds one"
_PARALLELOGRAM = re.compile(r"([0-9]{1,9}) *[x\N{MULTIPLICATION SIGN}] *([0-9]{1,9})")
_FIGURE = re.compile(r"(hex|tri) *([0-9]{1,9})")

_Mark = tuple[int, int]  # Where a tile stands in a picture: (line, column), from 0.


def load_layout(text: str, folder: Path | None = Path()) -> Layout:
    """Read a name, a picture, or the path of a file from `folder`. With no folder, no file."""
    text = clean(text)
    word = text.strip()
    if "\n" in word or _is_name(word) or all(c in _TILE_MARKS + ". \t" for c in word):
        return parse_layout(text)
    path = find_file(folder, word) if folder else None
    if not folder and re.fullmatch(r".+\.\w+|.*[/\\].*", word):
        raise InputError(
            f"{quoted(word)} names a file, and an opened scenario never reads one. Put the picture "
            "itself in the scenario, or use hextiles run."
        )
    if not path:
        raise InputError(f"{quoted(word)} is not a layout and no such file exists. Give {_NAMES}.")
    content = read_text(path)
    try:
        return parse_layout(content)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_layout(text: str) -> Layout:
    """Read a name or a picture."""
    text = clean(text)
    if _is_name(text.strip()):
        return _named(text.strip().lower())
    # Editors differ on how wide a tab is. With the wrong width, tiles are misaligned or do not
    # touch, so each width is tried and the reading in which most tiles touch is taken.
    readings, errors = [], []
    for tab_columns in (8, 4, 2, 1) if "\t" in text else (8,):
        try:
            readings.append(_picture(text.expandtabs(tab_columns)))
        except InputError as error:
            errors.append(error)
    if not readings:
        raise errors[-1]
    best = max(readings, key=_contacts)
    if any(other != best and _contacts(other) == _contacts(best) for other in readings):
        raise InputError("its shape depends on how wide a tab is. Draw it with spaces.")
    return best


def neighbours(place: Place) -> list[Place]:
    """The six places round this one, clockwise from the right."""
    return [(place[0] + dq, place[1] + dr) for dq, dr in DIRECTIONS]


def pieces(places: Iterable[Place]) -> list[Layout]:
    """The connected pieces, in the order in which the places first reach them."""
    unseen = dict.fromkeys(places)
    found = []
    while unseen:
        piece = [next(iter(unseen))]
        del unseen[piece[0]]
        for place in piece:
            for other in neighbours(place):
                if other in unseen:
                    del unseen[other]
                    piece.append(other)
        found.append(piece)
    return found


def widths(places: Collection[Place]) -> list[int]:
    """How many tiles across, along each of the three directions."""
    axes = ([q for q, _ in places], [r for _, r in places], [q + r for q, r in places])
    return [max(axis) - min(axis) + 1 for axis in axes]


def is_parallelogram(places: Collection[Place]) -> bool:
    a, b, c = widths(places)
    return len(places) in (a * b, b * c, c * a)


def draw_layout(places: Collection[Place]) -> str:
    """The picture that `parse_layout` reads back as these places."""
    left = min(2 * q + r for q, r in places)
    lines = []
    for row in range(min(r for _, r in places), max(r for _, r in places) + 1):
        columns = {2 * q + r - left for q, r in places if r == row}
        lines.append("".join(" O"[c in columns] for c in range(max(columns, default=-1) + 1)))
    return "\n".join(lines)


def _contacts(layout: Layout) -> int:
    places = set(layout)
    return sum(other in places for place in layout for other in neighbours(place))


def _is_name(word: str) -> bool:
    return bool(_PARALLELOGRAM.fullmatch(word.lower()) or _FIGURE.fullmatch(word.lower()))


def _named(name: str) -> Layout:
    if box := _PARALLELOGRAM.fullmatch(name):
        return _parallelogram(int(box[1]), int(box[2]))
    kind, count = name[:3], int(name[3:])
    sizes = [3 * n * (n + 1) + 1 if kind == "hex" else math.comb(n + 2, 2) for n in range(1, 22)]
    sizes = [size for size in sizes if size <= MAX_TILES]
    if count not in sizes:
        over = f" The limit is {MAX_TILES} tiles." if count > MAX_TILES else ""
        names = ", ".join(f"{kind}{size}" for size in sizes)
        raise InputError(f"there is no layout {name}.{over} Use one of: {names}.")
    n = sizes.index(count) + 1
    if kind == "tri":
        return [(q, r) for r in range(n + 1) for q in range(-r, 1)]
    span = range(-n, n + 1)
    return [(q, r) for r in span for q in span if abs(q + r) <= n]


def _parallelogram(width: int, height: int) -> Layout:
    _check_count(width * height)
    return _check_width([(q, r) for r in range(height) for q in range(width)])


def _picture(text: str) -> Layout:
    rows: list[list[_Mark]] = []
    for line_index, line in enumerate(text.split("\n")):
        for column, character in enumerate(line):
            if character not in _TILE_MARKS + ". ":
                raise InputError(
                    f"{_where((line_index, column))}: {quoted(character)} is neither a tile nor a "
                    'gap. Draw tiles as "O", and gaps as "." or spaces.'
                )
        if line.strip():
            rows.append([(line_index, c) for c, mark in enumerate(line) if mark in _TILE_MARKS])
    marks = [mark for row in rows for mark in row]
    _check_count(len(marks))
    used = [r for r, row in enumerate(rows) if row]
    rows = rows[used[0] : used[-1] + 1]
    if all(rows) and _is_plain_grid(rows):
        return _parallelogram(len(rows[0]), len(rows))

    places: dict[Place, _Mark] = {}
    for r, row in enumerate(rows):
        for mark in row:
            half_steps = mark[1] - marks[0][1] - r
            if half_steps % 2:
                raise InputError(
                    f"{_where(mark)}: this tile is out of step. Tiles stand two columns apart, and "
                    f"each row is offset by one column from the row above, like this:\n\n"
                    f"{_corrected(rows)}"
                )
            places[half_steps // 2, r] = mark
    found = pieces(places)
    if len(found) > 1:
        raise InputError(
            f"the layout is in {len(found)} pieces: the tile at {_where(places[found[1][0]])} is "
            "not connected to the first. Join them into one piece."
        )
    return _check_width(list(places))


def _is_plain_grid(rows: list[list[_Mark]]) -> bool:
    """Equal, unbroken rows, each indented by nothing or by a whole tile more than the last."""
    spacings = {b[1] - a[1] for row in rows for a, b in pairwise(row)} or {2}
    indents = {below[0][1] - above[0][1] for above, below in pairwise(rows)}
    return (
        len({len(row) for row in rows}) == 1
        and spacings in ({1}, {2})
        and (indents <= {0} or indents == spacings or (spacings == {2} and indents <= {0, 2}))
    )


def _corrected(rows: list[list[_Mark]]) -> str:
    """A valid picture that is close to a misaligned one, as an example for the error message."""
    packed = any(b[1] - a[1] == 1 for row in rows for a, b in pairwise(row))
    places = [
        (column if packed else column // 2, r) for r, row in enumerate(rows) for _, column in row
    ]
    if max(widths(places)) > 2 * MAX_ACROSS or len(pieces(places)) > 1:
        places = _named("hex7")
    return draw_layout(places)


def _where(mark: _Mark) -> str:
    return f"line {mark[0] + 1}, column {mark[1] + 1}"


def _check_count(tiles: int) -> None:
    if tiles == 0:
        raise InputError(f"the layout has no tiles. Give {_NAMES}.")
    if tiles > MAX_TILES:
        raise InputError(f"the layout has {tiles} tiles, and the limit is {MAX_TILES}. Use fewer.")


def _check_width(layout: Layout) -> Layout:
    width = max(widths(layout))
    if width > MAX_ACROSS:
        raise InputError(
            f"the layout is {width} tiles across, and the limit is {MAX_ACROSS} along each of the "
            "three directions. Make it more compact."
        )
    return layout
