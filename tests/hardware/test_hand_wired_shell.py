"""The hand-wired tile's shell, as OpenSCAD evaluates it."""

import ast
import cmath
import itertools
import math
import re

import pytest

from tests.hardware.solids import openscad

pytestmark = pytest.mark.hardware

# The shell's `contents` draws each kind of part in its own colour, here as red, green and blue.
KINDS = {(1, 1, 0): "emitter", (0.5, 0, 0.5): "receiver", (1, 0, 0): "north", (0, 0, 1): "south"}
MATES = {"emitter": "receiver", "receiver": "emitter", "north": "south", "south": "north"}


def fitted_parts(csg):
    """The kind, place on the table (x + iy) and height of each lens tip and magnet's outer pole."""
    enclosing = []
    for line in map(str.strip, csg.splitlines()):
        if line.endswith("{"):
            call = re.fullmatch(r"(multmatrix|color)\((.*)\) \{", line)
            enclosing.append((call[1], ast.literal_eval(call[2])) if call else (None, None))
        elif line == "}":
            enclosing.pop()
        elif line.startswith("cylinder"):
            point, kind = (0, 0, 0, 1), None
            for name, value in reversed(enclosing):
                if name == "multmatrix":
                    point = [sum(a * b for a, b in zip(row, point, strict=True)) for row in value]
                elif name == "color":
                    kind = KINDS.get(tuple(round(share, 1) for share in value[:3]))
            if kind:
                yield kind, complex(point[0], point[1]), point[2]


def turn(faces):
    return cmath.rect(1, -math.radians(60 * faces))


@pytest.mark.parametrize("across_flats", [90, 110])
def test_each_part_meets_its_mate_on_every_face_at_every_rotation(design, tmp_path, across_flats):
    assert "ERROR" not in openscad(
        design / "shell.scad", tmp_path / "tile.csg", f"across_flats={across_flats}"
    )
    parts = list(fitted_parts((tmp_path / "tile.csg").read_text()))
    for face, rotation in itertools.product(range(6), repeat=2):
        outward = 1j * turn(face)
        neighbour = [
            (kind, place * turn(rotation) + outward * across_flats, height)
            for kind, place, height in parts
        ]
        on_face = [part for part in parts if (part[1] / outward).real > across_flats / 2 - 2]
        assert sorted(kind for kind, _, _ in on_face) == sorted(MATES)
        for kind, place, height in on_face:
            mate, there, its_height = min(neighbour, key=lambda other: abs(other[1] - place))
            gap = (there - place) / outward
            assert mate == MATES[kind]
            assert (gap.imag, its_height) == pytest.approx((0, height), abs=0.01)
            # Lenses lie 1 mm behind their faces, and magnets behind 1.2 mm of plastic.
            assert gap.real == pytest.approx(2.4 if kind in ("north", "south") else 2, abs=0.05)


def test_parts_light_the_usb_plug_and_the_pressed_cap_all_clear_the_plastic(design, tmp_path):
    log = openscad(design / "shell.scad", tmp_path / "clashes.stl", 'part="clashes"')
    assert "Current top level object is empty" in log
    assert "ERROR" not in log
    assert "WARNING" not in log


@pytest.mark.parametrize(
    ("definition", "complaint"),
    [
        ("emitter_offset=5", "miss the neighbour's receiver"),
        ("south_offset=15", "miss the neighbour's south pole"),
        ("magnet_thickness=3", "too thick"),
        ("screw_length=30", "through the lid"),
        ("cap_proud=0.2", "before the button clicks"),
    ],
)
def test_parameters_that_cannot_work_are_refused(design, tmp_path, definition, complaint):
    assert complaint in openscad(design / "shell.scad", tmp_path / "tile.csg", definition)
