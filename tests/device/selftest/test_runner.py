"""The self-test with no computer. chip/test_drivers.py tests the command that runs it over USB."""

from hexdevice.selftest.diagnosis import FaceCounts
from hexdevice.storage.settings import Settings
from hextools.selftest.report import summarise
from hextools.selftest.session import SelfTestFindings

WALK_MS = 4700
GREEN, RED, BLUE = 0, 1, 2  # Places in a pixel's three bytes.


def start(switch_on):
    tile = switch_on(pressed=True)
    tile.run(200)
    tile.press(False)
    return tile


def lit(tile):
    return [divmod(at, 3) for at in range(18) if tile.wire[at]]


def face_to_face(tiles, beams, until):
    """`beams` maps an emitter, as (tile, face), to a receiver and what happens to its bytes."""
    for tile in tiles:
        tile.run_until(WALK_MS)
    while not until():
        assert tiles[0].now_ms < 60_000, [tile.printed.decode() for tile in tiles]
        for tile in tiles:
            tile.sent.clear()
            tile.run(2)
            for at_ms, face, byte in tile.sent:
                if (tile, face) in beams:
                    other, other_face, *damage = beams[tile, face]
                    other.hear(other_face, [damage[0](byte) if damage else byte], at_ms)


def test_holding_the_button_at_power_up_walks_the_pixels_then_shows_faces_and_button(switch_on):
    tile = start(switch_on)
    walk = []
    for _ in range(18):
        walk += lit(tile)
        tile.run(250)
    assert walk == [(face, colour) for face in range(6) for colour in (RED, GREEN, BLUE)]
    tile.run(1000)
    assert lit(tile) == [(face, BLUE) for face in range(6)]
    tile.press(True)
    tile.run(100)
    assert len(lit(tile)) == 18


def test_a_press_that_ends_at_once_starts_the_game_instead(switch_on):
    tile = switch_on(pressed=True)
    tile.run(30)
    tile.press(False)
    tile.run(100)
    assert tile.report["locked_turns"]


def test_two_tiles_each_find_their_shared_face_good(switch_on):
    one, other = tiles = start(switch_on), start(switch_on)
    beams = {(one, 2): (other, 5), (other, 5): (one, 2)}
    face_to_face(tiles, beams, lambda: (2, GREEN) in lit(one) and (5, GREEN) in lit(other))
    assert b"Face 2: good" in one.printed
    assert lit(other) == [*((face, BLUE) for face in range(5)), (5, GREEN)]


def test_errors_are_counted_in_the_direction_that_has_them(switch_on):
    one, other = tiles = start(switch_on), start(switch_on)
    beams = {(one, 0): (other, 0, lambda byte: 0 if byte == 0x10 else byte), (other, 0): (one, 0)}
    face_to_face(tiles, beams, lambda: all(b"Face 0: weak" in tile.printed for tile in tiles))
    assert b"lost 0 in and 30 out" in one.printed
    assert b"lost 30 in and 0 out" in other.printed


def test_a_dead_emitter_is_reported_by_its_own_tile_and_not_by_the_neighbour(switch_on):
    one, other = tiles = start(switch_on), start(switch_on)
    face_to_face(tiles, {(other, 1): (one, 3)}, lambda: b"Face 3: fault" in one.printed)
    assert b"emitter (GP5)" in one.printed
    assert b"fault" not in other.printed


def test_a_face_that_passed_with_no_cable_counts_when_the_plug_covers_it():
    faces = [FaceCounts() for _ in range(6)]
    for counts in faces[1:]:
        counts.exchanges, counts.errors_in, counts.errors_out = 1, [0] * 5, [0] * 5
    findings = SelfTestFindings(Settings(), "", True, 2, faces)
    assert not summarise(findings)["passed"]
    assert "USB plug" in summarise(findings)["faces"][0]["advice"]
    findings.good_alone = "03"
    assert summarise(findings)["passed"]
    faces[0].ambient_percent = 100
    assert not summarise(findings)["passed"]


def test_the_good_faces_are_kept_for_the_laptop(home, switch_on):
    one, other = tiles = [start(switch_on), start(switch_on)]
    beams = {(one, 0): (other, 3), (other, 3): (one, 0)}
    face_to_face(tiles, beams, lambda: all(b"good" in tile.printed for tile in tiles))
    assert (home / "faces.txt").read_text() in ("0", "3")  # The two share one flash.
