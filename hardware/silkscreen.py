"""Decides what is printed on the board, and finds a free place for each part's reference."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import shapely

from hardware import catalog, circuit, footprints, geometry, pico
from hardware.circuit import PARTS, Part
from hardware.factory import SILK_DOT, SILK_HEIGHT, SILK_WIDTH_TO_HEIGHT
from hardware.geometry import Point, turned

_GAP = 0.16
_STEPS = [0.2 * step for step in range(-30, 31)]
_OFFSETS = sorted(itertools.product(_STEPS, _STEPS), key=lambda offset: math.hypot(*offset))


@dataclass(frozen=True)
class Text:
    words: str
    at: Point
    angle: float = 0
    height: float = SILK_HEIGHT
    is_underneath: bool = False

    def area(self) -> shapely.Polygon:
        x, y = len(self.words) * 0.485 * SILK_WIDTH_TO_HEIGHT * self.height, 0.6 * self.height
        corners = (turned(-self.angle, *at) for at in ((-x, -y), (x, -y), (x, y), (-x, y)))
        return shapely.Polygon([(self.at[0] + dx, self.at[1] + dy) for dx, dy in corners])


@dataclass
class Silkscreen:
    references: dict[str, Text] = field(default_factory=dict)
    texts: list[Text] = field(default_factory=list)
    pin_1_dots: list[Point] = field(default_factory=list)
    solder_dots: list[Point] = field(default_factory=list)  # Underneath, beside the Pico's pins.


def lay_out() -> Silkscreen:
    silk = Silkscreen(texts=_instructions())
    for pin in circuit.SOLDERED_PICO_PINS:
        x, y = pico.pad_centre(pin)
        silk.solder_dots.append(PARTS["U1"].on_board(math.copysign(12, x), y))
    silk.references["U1"] = Text("U1", (0, -3), is_underneath=True)
    on_top = [part for part in PARTS.values() if not part.is_underneath]
    space = _FreeSpace(on_top)
    for text in silk.texts:
        if not text.is_underneath:
            space.take(text.area())
    for part in on_top:
        if part.component.is_polarised:
            silk.pin_1_dots.append(_place_dot(part, space))
    # Small parts are labelled first, because a distant label is most confusing for them.
    for part in sorted(on_top, key=lambda part: round(courtyard(part).area, 2)):
        if part.component is not catalog.SCREW_HOLE:
            silk.references[part.reference] = _place_reference(part, space)
    return silk


def courtyard(part: Part) -> shapely.Polygon:
    return _on_board(part, *footprints.load(part.component.footprint).courtyard)


def pad_area(part: Part, pad: footprints.Pad) -> shapely.Polygon:
    x, y = pad.width / 2, pad.height / 2
    return _on_board(part, pad.x - x, pad.y - y, pad.x + x, pad.y + y)


def _on_board(part: Part, left: float, bottom: float, right: float, top: float) -> shapely.Polygon:
    corners = ((left, bottom), (right, bottom), (right, top), (left, top))
    return shapely.Polygon([part.on_board(*corner) for corner in corners])


def _instructions() -> list[Text]:
    texts = [
        Text("+", turned(geometry.CELL_CORNER, -2.3, 20.2), height=1.3),
        Text("USB", (0, 22), is_underneath=True),
        Text("HEXTILES", (0, 3), height=2, is_underneath=True),
        Text(f"REVISION {circuit.REVISION}", (0, 0), height=1.4, is_underneath=True),
        Text("SOLDER THE DOTTED PINS", (-15, 0), 90, is_underneath=True),
    ]
    for face in range(6):
        # An emitter's long leg and a receiver's short leg each go on the left pad of their pair.
        marks = ((str(face), 0, 28.4, 1.4), ("L", 1.3, 23.8, 1), ("S", -6.7, 23.8, 1))
        for words, along, out, height in marks:
            texts.append(Text(words, turned(60 * face, along, out), -60 * face, height))
    return texts


class _FreeSpace:
    """The part of the top side that has no component, hole or print on it yet."""

    def __init__(self, parts: list[Part]) -> None:
        self._free: shapely.Geometry = shapely.Polygon(geometry.outline()).buffer(-0.3)
        for part in PARTS.values():
            for pad in footprints.load(part.component.footprint).pads:
                if pad.is_hole or not part.is_underneath:
                    self.take(pad_area(part, pad))
        for part in parts:
            if part.component is catalog.SCREW_HOLE:
                continue
            self.take(courtyard(part).buffer(-0.3))
            for line in footprints.load(part.component.footprint).silkscreen:
                self.take(shapely.LineString([part.on_board(*end) for end in line]).buffer(0.08))
            if part.component is catalog.TEST_POINT:  # Its footprint has a printed ring.
                self.take(shapely.Point(part.x, part.y).buffer(1.05))

    def take(self, area: shapely.Geometry) -> None:
        self._free = shapely.difference(self._free, shapely.buffer(area, _GAP, quad_segs=2))
        shapely.prepare(self._free)

    def holds(self, area: shapely.Geometry) -> bool:
        return bool(shapely.contains(self._free, area))


def _places_around(part: Part, x: float, y: float) -> Iterator[Point]:
    """Places on a grid that is aligned with the part, in order of distance from its (x, y)."""
    return (part.on_board(x + dx, y + dy) for dx, dy in _OFFSETS)


def _place_dot(part: Part, space: _FreeSpace) -> Point:
    first, *others = sorted(
        footprints.load(part.component.footprint).pads, key=lambda pad: pad.number != "1"
    )
    own, others_area = pad_area(part, first), [pad_area(part, pad) for pad in others]
    for at in _places_around(part, first.x, first.y):
        dot = shapely.Point(at).buffer(SILK_DOT / 2)
        if space.holds(dot) and all(dot.distance(own) + 0.3 < dot.distance(p) for p in others_area):
            space.take(dot)
            return at
    raise RuntimeError(f"There is no room to mark pin 1 of {part.reference}. Move the parts apart.")


def _place_reference(part: Part, space: _FreeSpace) -> Text:
    for at in _places_around(part, 0, 0):
        for angle in (part.angle, part.angle + 90):
            text = Text(part.reference, at, (angle + 89) % 180 - 89)  # Never upside down.
            if space.holds(text.area()):
                space.take(text.area())
                return text
    raise RuntimeError(f"There is no room to label {part.reference}. Move the parts apart.")
