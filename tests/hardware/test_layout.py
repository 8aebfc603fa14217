"""The board file, against KiCad's libraries, the factory's limits and the Pico's underside."""

import math
import re
import shutil
from pathlib import Path

import pytest
import shapely

from hardware import board_file, footprints, programs, sexpr

FACTORY_RULES = Path(__file__).with_name("jlcpcb.kicad_dru").read_text()
SOLDERED_BY_HAND = ("Pico", "TSAL4400", "TEFT4300")
POLARISED = ("WS2812B", "MMBT", "BSS", "AO34", "1N41", "B58", "MCP", "SN74", "S2B", "Red", "Green")

# The Pico's underside, from Raspberry Pi's documents and KiCad 9's footprint, and on purpose not
# from hardware/pico.py. Each is millimetres from its middle, with the socket towards +y.
PICO_PINS = [(x, 24.13 - 2.54 * row) for x in (-9.69, 9.69) for row in range(20)]
PICO_TEST_POINTS = [(0, 21), (1, 24.3), (-1, 24.3), (2.5, 17.5), (2.5, 15), (2.5, 12.5), (1, 5)]
PICO_DEBUG_PADS = [(x, -23.9) for x in (-2.54, 0, 2.54)]
USB_LUGS = [
    (side * x, y, d) for side in (-1, 1) for x, y, d in ((2.725, 24, 1.8), (2.425, 20.97, 1.5))
]


def rule_check(folder, tmp_path, rules, edit=str):
    copy = shutil.copytree(folder, tmp_path / "board") / "tile.kicad_pcb"
    copy.with_suffix(".kicad_dru").write_text(rules)
    copy.write_text(edit(copy.read_text()))
    return programs.pcbnew("check", copy)


def net_of(board, node):
    return board.net_names[sexpr.values(node, "net")[0]].lstrip("/+")


def ends(node):
    return board_file.point(node, "start"), board_file.point(node, "end")


def pour(board, layer):
    fills = (
        sexpr.values(fill, "pts")
        for zone in sexpr.children(board.node, "zone")
        for fill in sexpr.children(zone, "filled_polygon")
        if sexpr.values(fill, "layer") == [layer] and net_of(board, zone) == "GND"
    )
    return [shapely.Polygon([board_file.point([xy], "xy") for xy in fill]) for fill in fills]


def outline(board):
    edges = (n for n in sexpr.children(board.node, "gr_line") if ["layer", "Edge.Cuts"] in n)
    (area,) = shapely.polygonize([shapely.LineString(ends(edge)) for edge in edges]).geoms
    return area


def under_pico(board, x, y):
    pico_x, pico_y = board.parts["U1"].at
    return shapely.Point(pico_x + x, pico_y + y)


@pytest.mark.hardware
@pytest.mark.parametrize("rules", ["(version 1)", FACTORY_RULES], ids=["our own", "JLCPCB's"])
def test_kicad_finds_no_fault_by_these_rules(folder, tmp_path, rules):
    report = rule_check(folder, tmp_path, rules)
    assert re.findall(r"Found (\d+)", report) == ["0", "0", "0"], report


@pytest.mark.hardware
def test_kicad_does_apply_the_factorys_rules(folder, tmp_path):
    stricter = FACTORY_RULES.replace("track_width (min 0.127mm)", "track_width (min 0.3mm)")
    assert "[track_width]" in rule_check(folder, tmp_path, stricter)


@pytest.mark.hardware
def test_kicad_would_find_a_missing_track(folder, board, tmp_path):
    signals = (n for n in sexpr.children(board.node, "segment") if net_of(board, n) != "GND")
    # The longest track is removed, because a short one may lie wholly inside a pad.
    (stamp,) = sexpr.values(max(signals, key=lambda track: math.dist(*ends(track))), "tstamp")
    report = rule_check(folder, tmp_path, "(version 1)", lambda s: re.sub(f".*{stamp}.*", "", s))
    assert "Found 1 unconnected" in report


@pytest.mark.hardware
def test_every_part_that_the_factory_places_has_kicads_own_footprint(board):
    for part in board.parts.values():
        if part.value not in SOLDERED_BY_HAND:
            assert re.fullmatch(r"(?!hextiles)\w+:.+", part.footprint_name), part.reference
            assert set(part.footprint.pads) == set(footprints.load(part.footprint_name).pads)


@pytest.mark.parametrize("layer", ["F.Cu", "B.Cu"])
def test_ground_is_poured_over_much_of_each_side(board, layer):
    assert sum(fill.area for fill in pour(board, layer)) > 0.4 * outline(board).area


def test_power_runs_on_wide_tracks(board):
    supplies = {"CELL", "VBAT", "VSW", "VPIX", "VSYS", "VBUS", "3V3", "GND"}
    tracks = [n for n in sexpr.children(board.node, "segment") if net_of(board, n) in supplies]
    assert min(sexpr.numbers(track, "width")[0] for track in tracks) >= 0.5


def test_every_pin_of_the_pico_lies_on_a_pad(board):
    """KiCad's design rules then keep the tracks of other nets from passing under the pin."""
    pico = board.parts["U1"]
    pads = shapely.MultiPoint([pico.on_board(pad.x, pad.y) for pad in pico.footprint.pads])
    assert [at for at in PICO_PINS if under_pico(board, *at).distance(pads) > 0.3] == []


def test_no_copper_lies_under_the_picos_test_points_or_debug_pads(board):
    copper = pour(board, "B.Cu")
    for track in sexpr.children(board.node, "segment"):
        if sexpr.values(track, "layer") == ["B.Cu"]:
            copper.append(
                shapely.LineString(ends(track)).buffer(sexpr.numbers(track, "width")[0] / 2)
            )
    for via in sexpr.children(board.node, "via"):
        copper.append(shapely.Point(board_file.point(via, "at")).buffer(0.3))
    for x, y in PICO_TEST_POINTS + PICO_DEBUG_PADS:
        for side in (-1, 1):  # Both, so that no mistake in mirroring can hide a fault.
            bare = under_pico(board, side * x, y).buffer(1, cap_style="square")
            assert not shapely.intersects(bare, copper).any(), (side * x, y)


def test_the_board_leaves_room_for_the_usb_sockets_lugs(board):
    pico, solid = board.parts["U1"], outline(board)
    for pad in pico.footprint.pads:
        if pad.is_hole:
            solid -= shapely.Point(pico.on_board(pad.x, pad.y)).buffer(pad.width / 2)
    for x, y, diameter in USB_LUGS:
        assert under_pico(board, x, y).distance(solid) > diameter / 2 - 0.01


def test_the_silkscreen_is_large_enough_for_the_factory(board):
    owners = [board.node, *(part.node for part in board.parts.values())]
    kinds = [f"{prefix}_{kind}" for prefix in ("gr", "fp") for kind in ("text", "line", "circle")]
    items = [item for owner in owners for item in sexpr.children(owner, *kinds)]
    printed = [
        i for i in items if sexpr.values(i, "layer")[0].endswith("SilkS") and "hide" not in i
    ]
    assert printed
    for item in printed:
        if font := sexpr.values(sexpr.values(item, "effects"), "font"):
            assert sexpr.numbers(font, "size")[0] >= 1, item
            assert sexpr.numbers(font, "thickness")[0] >= 0.15, item
        else:
            assert sexpr.numbers(item, "width")[0] >= 0.15, item


def test_every_part_has_its_reference_printed_near_it(board):
    for part in board.parts.values():
        if part.nets:
            label = next(sexpr.children(part.node, "fp_text"))
            assert sexpr.values(label, "layer")[0].endswith("SilkS") and "hide" not in label
            assert math.hypot(*sexpr.numbers(label, "at")[:2]) < 8, part.reference


def test_every_polarised_part_has_a_dot_nearest_to_its_pin_1(board):
    circles = (n for n in sexpr.children(board.node, "gr_circle") if ["layer", "F.SilkS"] in n)
    dots = [board_file.point(circle, "center") for circle in circles]
    for part in (part for part in board.parts.values() if part.value.startswith(POLARISED)):
        pads = {pad.number: part.on_board(pad.x, pad.y) for pad in part.footprint.pads}
        near = [dot for dot in dots if math.dist(dot, pads["1"]) < 2.5]
        marked = {min((math.dist(dot, at), pad) for pad, at in pads.items())[1] for dot in near}
        assert "1" in marked, part.reference


def test_the_pixels_data_is_driven_from_their_own_supply(board):
    """A WS2812B wants 0.7 of its supply, and on USB that is more than the Pico's 3.3 V."""
    pixel, resistor, shifter = (board.parts[name].nets for name in ("D20", "R4", "U3"))
    assert {pixel["4"], shifter["4"]} == set(resistor.values())
    assert shifter["5"] == pixel["1"]


def test_vbus_is_pulled_down_hard_enough_for_a_pico_2(board):
    """Erratum E9 asks for 8.2k at most. The Pico has 10k from GP24 to ground and 5.6k to VBUS."""
    resistors = [part for name, part in board.parts.items() if name[0] == "R"]
    siemens = sum(1 / p.quantity for p in resistors if set(p.nets.values()) == {"VBUS", "GND"})
    assert 1 / (1 / 10_000 + siemens / (1 + 5600 * siemens)) < 8200
