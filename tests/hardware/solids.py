"""The printed parts as solids, and what a slicer would find in them."""

import functools
import itertools
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from manifold3d import CrossSection, JoinType, Manifold, Mesh

# Lengths are in millimetres.
LAYER = 0.2
THINNEST = 0.8
_SLACK = 0.02  # A wall of exactly the thinnest passes, although its circles are polygons.
_LEAST_AREA = 0.15  # Less than this is the tip of a corner, not a wall.


def openscad(source, output, *definitions):
    """Runs OpenSCAD with these `-D` definitions, and returns its log."""
    program = shutil.which("openscad")
    assert program, "OpenSCAD is not installed. Run: python3 tests/run.py --hardware"
    flags = [word for definition in definitions for word in ("-D", definition)]
    command = [program, *flags, "-o", output, source]
    return subprocess.run(command, capture_output=True, text=True).stderr


def printed_parts(source):
    (choices,) = re.findall(r"^part = .*\[(.*)\]$", source.read_text("utf-8"), re.MULTILINE)
    return [name for name in choices.split(", ") if name not in ("exploded", "section", "clashes")]


@functools.cache
def solid(source, module):
    """The solid that one of the file's modules makes."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "part.scad").write_text(f"use <{source}>\n{module}();\n")
        log = openscad(Path(folder, "part.scad"), Path(folder, "part.stl"))
        assert "WARNING" not in log and "ERROR" not in log, log
        corners = re.findall(r"vertex (.*) (.*) (.*)", Path(folder, "part.stl").read_text())
    vertices, triangles = np.unique(np.array(corners, np.float32), axis=0, return_inverse=True)
    made = Manifold(Mesh(vertices, triangles.reshape(-1, 3).astype(np.uint32)))
    assert made.volume() > 0, made.status()
    return made


def layers(part):
    """Each layer's height, and its outline."""
    low, high = part.bounding_box()[2::3]
    return [(z, part.slice(z)) for z in np.arange(low + LAYER / 2 + 0.003, high, LAYER)]


def _opened(outline, width):
    """Shrinks the outline and grows it again, which removes every part narrower than `width`."""
    radius = (width - _SLACK) / 2
    return outline.offset(-radius, JoinType.Miter, 4).offset(radius + 0.005, JoinType.Miter, 4)


def _places(z, outline):
    pieces = [piece for piece in outline.decompose() if piece.area() > _LEAST_AREA]
    return [tuple(round(float(n), 1) for n in (*piece.bounds(), z)) for piece in pieces]


def thin_walls(part):
    """Where a layer is too narrow, each as its bounds and its height."""
    return [
        place
        for z, outline in layers(part)
        for place in _places(z, outline - _opened(outline, THINNEST))
    ]


def thin_floors(part):
    """Where the plastic has too few layers, each as its bounds and its height.

    The edge of a slope always has too few, so narrow strips are not reported.
    """
    heights, outlines = zip(*layers(part), strict=True)
    count = round(THINNEST / LAYER)
    stacks = [  # In manifold3d, ^ is intersection.
        functools.reduce(CrossSection.__xor__, outlines[first : first + count])
        for first in range(len(outlines) - count + 1)
    ]
    places = []
    for at, (z, outline) in enumerate(zip(heights, outlines, strict=True)):
        thick = sum(stacks[max(0, at - count + 1) : at + 1], CrossSection())
        places += _places(z, _opened(outline - thick, THINNEST))
    return places


def pieces(part):
    """How many pieces there would be if everything thinner than the thinnest wall broke."""
    islands = [_opened(outline, THINNEST).decompose() for _, outline in layers(part)]
    group = {(at, n): (at, n) for at, layer in enumerate(islands) for n in range(len(layer))}

    def root(island):
        while group[island] != island:
            island = group[island]
        return island

    for at, (lower, upper) in enumerate(itertools.pairwise(islands)):
        for (n, one), (m, other) in itertools.product(enumerate(lower), enumerate(upper)):
            if (one ^ other).area() > _LEAST_AREA:
                group[root((at + 1, m))] = root((at, n))
    return len({root(island) for island in group})
