"""The circuit board's shell, assembled. The board's top is at z = 0."""

import pytest
from manifold3d import CrossSection, Manifold

from tests.hardware.solids import openscad, printed_parts, solid

pytestmark = pytest.mark.hardware

# The first revision's figures, which tiles must share in order to play together.
APOTHEM, BOTTOM, TOP = 32.65, -12.8, 7.5
LENSES = [(-4, 0.25), (4, 0.25)]
MAGNETS = [(-13.8, -4.35), (13.8, -4.35)]
each_face = pytest.mark.parametrize("face", range(6))


@pytest.fixture(scope="module")
def shell(folder):
    return folder / "shell.scad"


@pytest.fixture(scope="module")
def black(shell):
    """The base, the cover and the collar, as one solid."""
    names = [name for name in printed_parts(shell) if name in ("base", "cover", "collar")]
    return sum((solid(shell, name) for name in names), Manifold())


@pytest.fixture(scope="module")
def closed(shell, black):
    return black + solid(shell, "lid")


def behind_face(body, face, depth):
    """A section parallel to the face: x runs along it, and y is the height."""
    return body.rotate((0, 0, 60 * face)).rotate((-90, 0, 0)).slice(depth - APOTHEM)


def disc(at, diameter):
    return CrossSection.circle(diameter / 2, 24).translate(at)


def gap_around(section, at):
    """The empty region that holds this point. Parts that rest on each other count as joined."""
    joined = section.offset(0.03).offset(-0.03)
    gaps = (CrossSection.square((200, 200), center=True) - joined).decompose()
    (gap,) = [gap for gap in gaps if not (gap ^ disc(at, 0.1)).is_empty()]
    return gap


def test_nothing_clashes(shell, tmp_path):
    log = openscad(shell, tmp_path / "clashes.stl", 'part="clashes"')
    assert "Current top level object is empty" in log
    assert "ERROR" not in log and "WARNING" not in log


def test_the_tile_is_the_size_of_the_first_revision(closed):
    _, front, low, _, back, high = closed.bounding_box()
    assert (front, back, low, high) == pytest.approx((-APOTHEM, APOTHEM, BOTTOM, TOP), abs=0.01)


@each_face
def test_each_lens_has_a_hole_of_its_own_with_black_all_round(black, face):
    for depth in (0.1, 0.5, 0.9):
        section = behind_face(black, face, depth)
        for lens in LENSES:
            assert (section ^ disc(lens, 3.2)).is_empty()
            hole = gap_around(section, lens)
            assert hole.area() < 13
            assert (hole.offset(0.8) - hole - section.offset(0.03)).area() < 0.01


@each_face
def test_each_magnet_has_its_place_behind_1_2_mm_of_plastic(shell, face):
    base = solid(shell, "base")
    for magnet in MAGNETS:
        for depth in (0.01, 0.6, 1.19):
            assert (disc(magnet, 5) - behind_face(base, face, depth)).area() < 0.01
        for depth in (1.25, 3.25):
            assert (disc(magnet, 5) ^ behind_face(base, face, depth)).is_empty()


@each_face
def test_no_magnet_can_be_shaken_out_of_its_slot(closed, face):
    section = behind_face(closed, face, 1.5)
    for magnet in MAGNETS:
        assert gap_around(section, magnet).area() < 30


def test_a_millimetre_of_plastic_lies_between_the_cell_and_the_pico(black):
    under_pico = gap_around(black.slice(-10), (0, 0)) ^ CrossSection.square((23, 70), center=True)
    assert under_pico.area() > 23 * 30
    for z in (-5.55, -5.1, -4.65):
        assert (under_pico - black.slice(z)).area() < 0.01


@pytest.mark.parametrize(
    ("definition", "complaint"),
    [
        ("screw_length=20", "through the lid"),
        ("screw_length=12", "too short"),
        ("cell=[36,30,6]", "too thick"),
        ("cell=[40,30,5]", "reach the screws"),
    ],
)
def test_parameters_that_cannot_work_are_refused(shell, tmp_path, definition, complaint):
    assert complaint in openscad(shell, tmp_path / "tile.csg", definition)
