"""Reads the pads, courtyard and silkscreen lines of a KiCad footprint.

Coordinates are millimetres from the footprint's middle, with y upwards.
"""

import functools
import math
from dataclasses import dataclass

from hardware import project, sexpr
from hardware.geometry import Point
from hardware.sexpr import Expression

Box = tuple[float, float, float, float]  # Left, bottom, right and top.


@dataclass(frozen=True)
class Pad:
    number: str
    x: float
    y: float
    width: float
    height: float
    is_hole: bool


@dataclass(frozen=True)
class Footprint:
    pads: tuple[Pad, ...]
    courtyard: Box
    silkscreen: tuple[tuple[Point, Point], ...]

    def pad(self, number: str) -> Pad:
        return next(pad for pad in self.pads if pad.number == number)


@functools.cache
def load(identifier: str) -> Footprint:
    return read(sexpr.parse(project.footprint_file(identifier).read_text("utf-8")))


def read(node: Expression) -> Footprint:
    """`node` is either a whole file from a library, or one footprint from a board."""
    pads = []
    for pad in sexpr.children(node, "pad"):
        width, height = sexpr.numbers(pad, "size")
        pads.append(Pad(pad[1], *_point(pad, "at"), width, height, pad[2] == "np_thru_hole"))
    corners: list[Point] = []
    silkscreen = []
    for shape in sexpr.children(node, "fp_line", "fp_rect", "fp_circle"):
        (layer,) = sexpr.values(shape, "layer")
        if shape[0] == "fp_circle":
            radius = math.dist(_point(shape, "center"), _point(shape, "end"))
            ends = ((-radius, -radius), (radius, radius))
        else:
            ends = (_point(shape, "start"), _point(shape, "end"))
        if layer.endswith(".CrtYd"):
            corners += ends
        elif layer.endswith(".SilkS") and shape[0] == "fp_line":
            silkscreen.append(ends)
    xs, ys = zip(*corners or [(0.0, 0.0)], strict=True)
    return Footprint(tuple(pads), (min(xs), min(ys), max(xs), max(ys)), tuple(silkscreen))


def _point(node: Expression, keyword: str) -> Point:
    x, y, *_ = sexpr.numbers(node, keyword)
    return x, -y
