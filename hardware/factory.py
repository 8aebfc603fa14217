"""The design rules, the parts list and placement file for JLCPCB, and the cost of a tile."""

import csv
import io

from hardware import catalog
from hardware.catalog import Component
from hardware.circuit import PARTS

# The board's design rules, in millimetres. Each is at least the factory's published limit.
CLEARANCE = 0.2
EDGE_CLEARANCE = 0.4
HOLE_CLEARANCE = 0.3
VIA_DIAMETER, VIA_DRILL = 0.6, 0.3
SILK_LINE, SILK_HEIGHT, SILK_WIDTH_TO_HEIGHT = 0.16, 1.0, 0.75
SILK_DOT = 0.5

_PLACED = [part for part in PARTS.values() if part.component.lcsc_number]
# What else goes into each tile, in cents for a batch of ten. These are estimates.
_OTHER_CENTS = {
    "Bare board": 50,
    "Assembly: set-up, stencil and loading fees": 700,
    "Protected cell, 400 mAh, with a JST PH plug": 300,
    "Twelve magnets, 5 x 2 mm": 60,
    "Three screws and filament": 70,
}


def parts_csv() -> str:
    references: dict[Component, list[str]] = {}
    for part in _PLACED:
        references.setdefault(part.component, []).append(part.reference)
    heading = "Comment,Designator,Footprint,LCSC Part #,Quantity,Maker's number,Ratings,Confirmed"
    rows: list[list[object]] = [
        [
            component.value,
            ",".join(names),
            component.footprint.split(":")[1],
            component.lcsc_number,
            len(names),
            component.maker_number,
            component.ratings,
            component.confirmed,
        ]
        for component, names in references.items()
    ]
    return _csv(heading, rows)


def placement_csv() -> str:
    rows: list[list[object]] = [
        [p.reference, f"{p.x:.3f}mm", f"{p.y:.3f}mm", "Top", (p.angle + p.component.rotation) % 360]
        for p in _PLACED
    ]
    return _csv("Designator,Mid X,Mid Y,Layer,Rotation", rows)


def cents_per_tile() -> dict[str, float]:
    optics = 6 * (catalog.EMITTER.cents + catalog.RECEIVER.cents)
    return {
        "Raspberry Pi Pico": catalog.PICO.cents,
        "Six TSAL4400 emitters and six TEFT4300 receivers": optics,
        "The parts that the factory places": round(sum(p.component.cents for p in _PLACED)),
        **_OTHER_CENTS,
    }


def _csv(heading: str, rows: list[list[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return f"{heading}\n{text.getvalue()}"
