"""Reads a KiCad board, so that checks and simulations start from the file that is ordered."""

import functools
from dataclasses import dataclass
from pathlib import Path

from hardware import footprints, sexpr
from hardware.footprints import Footprint
from hardware.geometry import Point, turned
from hardware.sexpr import Expression

SHEET_MIDDLE = 100  # Where the board's middle is on KiCad's sheet, whose y runs downwards.
_MULTIPLIERS = {"R": 1, "k": 1e3, "M": 1e6, "u": 1e-6, "n": 1e-9}


@dataclass(frozen=True)
class PlacedPart:
    reference: str
    value: str
    footprint_name: str
    footprint: Footprint
    nets: dict[str, str]  # By pad number.
    at: Point
    angle: float
    node: Expression

    @property
    def quantity(self) -> float:
        """A resistor's ohms, or a capacitor's farads."""
        text = self.value.removesuffix("F")
        return float(text[:-1]) * _MULTIPLIERS[text[-1]]

    def on_board(self, x: float, y: float) -> Point:
        x, y = turned(-self.angle, x, y)
        return self.at[0] + x, self.at[1] + y


@dataclass(frozen=True)
class BoardFile:
    parts: dict[str, PlacedPart]
    net_names: dict[str, str]  # By number.
    node: Expression

    def with_value(self, prefix: str) -> list[PlacedPart]:
        return [part for part in self.parts.values() if part.value.startswith(prefix)]


@functools.cache
def load(path: Path) -> BoardFile:
    root = sexpr.parse(path.read_text("utf-8"))
    parts = map(_part, sexpr.children(root, "footprint"))
    names = {number: name for _, number, name in sexpr.children(root, "net")}
    return BoardFile({part.reference: part for part in parts}, names, root)


def point(node: Expression, keyword: str) -> Point:
    """Reads a point, and converts it from KiCad's coordinates to those of `geometry`."""
    x, y, *_ = sexpr.numbers(node, keyword)
    return x - SHEET_MIDDLE, SHEET_MIDDLE - y


def _part(node: Expression) -> PlacedPart:
    texts = {text[1]: text[2] for text in sexpr.children(node, "fp_text")}
    pads = sexpr.children(node, "pad")
    return PlacedPart(
        texts["reference"],
        texts["value"],
        node[1],
        footprints.read(node),
        {pad[1]: net[1] for pad in pads if (net := sexpr.values(pad, "net"))},
        point(node, "at"),
        [*sexpr.numbers(node, "at"), 0][2],
        node,
    )
