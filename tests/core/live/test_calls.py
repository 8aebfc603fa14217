"""Each call that a live game can make."""

import colorsys
import math
from pathlib import Path

import pytest

from hexcore.api import dimmed, hsb, lightened, rescaled, rgb, sine
from hexcore.base.hexes import FACES
from hexcore.live.shouts import Shouts
from hexsim import Cluster, Faults, Table, choose

PROBE = str(Path(__file__).with_name("probe.py"))
STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def probes(layout, **how):
    cluster = Cluster(layout, PROBE, **how)
    cluster.wait(600)
    games = [tile.insight.game for tile in cluster.table.tiles.values()]
    for game in games:
        game.events.clear()
    return cluster, games


def facing(cluster, number, other):
    faces = cluster.table.tiles[number].faces
    return next(face.index for face in faces if face.peer and face.peer.tile.number == other)


def test_a_tick_comes_every_20_ms():
    cluster, (game,) = probes("1x1")
    game.elapsed.clear()
    began_ms = game.own_ms
    cluster.wait(2000)
    assert len(game.elapsed) == pytest.approx(100, abs=2)
    assert game.own_ms - began_ms == sum(game.elapsed) == pytest.approx(2000, abs=45)


@pytest.mark.parametrize(
    ("step", "presses", "event"),
    [("click", 1, ("clicks", 1)), ("double", 2, ("clicks", 2)), ("long", 1, ("long_pressed", 1))],
)
def test_the_buttons_edges_and_gestures(step, presses, event):
    cluster, (game,) = probes("1x1")
    cluster.do(f"{step} 1", "wait 600")
    edges = [("button_pressed", True), ("button_released", True)] * presses
    assert [each for each in game.events if each != event] == edges
    assert game.events.count(event) == 1


def test_a_run_of_clicks_is_counted_and_the_button_is_seen_down():
    cluster, (game,) = probes("1x1")
    table = cluster.table
    for down in (True, False) * 4:
        table.set_button(table.tiles[1], down)
        table.run_for(80)
        assert game.button_down == down
    cluster.wait(600)
    assert [value for name, value in game.events if name == "clicks"] == [4]


def test_each_face_says_its_own_value():
    cluster, games = probes("hex7", faults=Faults(loss=0.3, corrupt=0.1))
    games[3].say[:] = bytes(range(250, 256))
    games[0].say_all(9)
    cluster.wait(500)
    for number in (1, 2, 3, 5, 6, 7):
        face, game = facing(cluster, number, 4), games[number - 1]
        assert game.heard[face] == 250 + facing(cluster, 4, number)
        assert game.changes >> face & 1
    assert games[3].heard[facing(cluster, 4, 1)] == 9


def test_a_neighbour_leaves_and_arrives():
    cluster, (one, other) = probes("2x1")
    face = facing(cluster, 1, 2)
    other.say_all(7)
    cluster.wait(100)
    assert (one.touching, one.heard[face]) == (1 << face, 7)
    cluster.do("lift 2")
    assert (one.touching, one.heard[face], one.tiles) == (0, 0, 1)
    cluster.do("place 2", "wait 600")
    assert one.events == [("left", 1 << face), ("arrived", 1 << face)]
    assert (one.heard[face], one.tiles) == (7, 2)


@pytest.mark.parametrize("seed", range(3))
def test_datagrams_arrive_once_and_in_order_under_faults(seed):
    faults = Faults(loss=0.3, corrupt=0.1, repeat=0.1)
    cluster, (one, other) = probes("2x1", seed=seed, faults=faults)
    sent = [bytes([count]) * (count % 32 + 1) for count in range(60)]
    one.outbox[facing(cluster, 1, 2)] += sent
    other.outbox[facing(cluster, 2, 1)] += sent[::-1]
    cluster.wait(20_000)
    assert other.received[facing(cluster, 2, 1)] == sent
    assert one.received[facing(cluster, 1, 2)] == sent[::-1]


def test_a_datagram_waits_until_it_is_read_and_an_empty_face_takes_none():
    cluster, (one, other) = probes("2x1")
    out, back = facing(cluster, 1, 2), facing(cluster, 2, 1)
    assert not one.send((out + 1) % FACES, bytearray(3), 3)
    with pytest.raises(ValueError, match="1 to 32 bytes"):
        one.send(out, bytearray(40), 33)
    other.reads = False
    one.outbox[out] += [b"abc", b"d", b"ef"]
    cluster.wait(500)
    assert other.waiting_bytes(back) == 3
    other.reads = True
    cluster.wait(500)
    assert other.received[back] == [b"abc", b"d", b"ef"]


def test_every_tile_hears_every_shout_once():
    cluster, games = probes("hex19", faults=Faults(loss=0.3))
    for value, game in enumerate(games[::3]):
        assert game.shout(1000 + value)
        cluster.wait(60)
    cluster.wait(1500)
    assert [sorted(game.shouts) for game in games] == [list(range(1000, 1007))] * 19


@pytest.mark.parametrize("seed", range(3))
def test_each_tile_knows_its_place_and_rotation_and_all_share_a_clock(seed):
    cluster, games = probes("tri10", seed=seed)
    cluster.wait(3000)
    assert sorted(game.cell for game in games) == list(range(10))
    assert len({game.tile_id for game in games}) == 10
    assert max(g.table_ms for g in games) - min(g.table_ms for g in games) <= 40  # Two ticks.
    for game, tile in zip(games, cluster.table.tiles.values(), strict=True):
        assert game.tiles == 10 and game.layouts
        for face in (face for face in tile.faces if face.peer):
            other = face.peer.tile.insight.game
            step = (other.place_q - game.place_q, other.place_r - game.place_r)
            assert step == STEPS[(face.index + game.rotation) % FACES]


def test_a_timer():
    cluster, (game,) = probes("1x1")
    timer = game.timer
    assert timer.expired()
    timer.set(300)
    timer.add(200)
    cluster.wait(400)
    assert timer.left_ms == pytest.approx(100, abs=25) and not timer.expired()
    cluster.wait(140)
    assert timer.expired()
    timer.never()
    left_ms = timer.left_ms
    cluster.wait(400)
    assert timer.left_ms == left_ms and not timer.expired()


def test_each_tile_has_dice_of_its_own():
    _, games = probes("2x1")
    one, other = ([game.dice.below(6) for _ in range(60)] for game in games)
    assert set(one) == set(range(6)) and one != other
    assert games[0].dice.bits() != games[1].dice.bits()


def test_a_pixel_is_painted_by_its_face():
    cluster, (game,) = probes("1x1")
    game.paints = [(0b111111, 0x0000FF), (1 << 4, 0xFF0000)]
    leds = cluster.table.tiles[1].leds(cluster.table.now_ms + 50)
    assert bytes(leds) == b"\0\0\xff" * 4 + b"\xff\0\0" + b"\0\0\xff"


def test_ticks_stop_in_sleep_and_every_tile_is_told_that_it_woke():
    cluster, games = probes("3x1")
    assert cluster.do("sleep 1")["asleep"] == [True] * 3
    ticks = len(games[2].elapsed)
    cluster.wait(3000)
    assert len(games[2].elapsed) == ticks
    cluster.do("click 1", "wait 1500")
    assert [game.events.count(("woke", True)) for game in games] == [1] * 3
    assert ("clicks", 1) not in games[0].events


def test_a_tile_that_joins_a_game_from_the_menu_knows_that_it_was_chosen():
    cluster = Cluster("2x1", "puddle")
    tiles = cluster.table.tiles
    assert not tiles[2].insight.game.was_chosen
    assert cluster.do("hold 1", "click 1", "long 1", "wait 500")["game"] == "firefly"
    assert tiles[2].insight.game.was_chosen


def test_colours():
    assert rgb(1, 2, 3) == 0x010203
    assert [dimmed(0xFF8040, level) for level in (0, 127, 255)] == [0, 0x7F4020, 0xFF8040]
    assert [lightened(0xFF0000, amount) for amount in (0, 128, 255)] == [
        *(0xFF0000, 0xFF8080, 0xFFFFFF)
    ]
    for hue in range(256):
        for saturation, brightness in ((255, 255), (100, 255), (255, 60), (0, 128)):
            wanted = colorsys.hsv_to_rgb(hue / 256, saturation / 255, brightness)
            assert list(hsb(hue, saturation, brightness).to_bytes(3)) == pytest.approx(
                wanted, abs=3
            )


def test_sine_and_rescaled():
    wave = [128 + 127 * math.sin(math.tau * angle / 256) for angle in range(512)]
    assert [sine(angle) for angle in range(512)] == pytest.approx(wave, abs=1)
    assert [rescaled(value, 10, 20, 255, 55) for value in (10, 15, 20)] == [255, 155, 55]


def test_a_shout_that_has_gone_round_for_ten_seconds_is_dropped():
    def passed_on(after_ticks):
        one, other = Shouts(1), Shouts(2)
        one.end_tick(1)
        one.shout(7, 2)
        for _ in range(after_ticks):
            one.end_tick(1)
        frame = bytearray(64)
        other.take(1, frame, 0, one.write(1, one.batch_end(1), frame, 0))
        return other.news()

    assert (passed_on(400), passed_on(500)) == (7, -1)


@pytest.mark.parametrize("seed", range(6))
def test_tiles_with_equal_clocks_that_start_together_find_each_other(seed):
    table = Table(choose(PROBE), seed=seed, clock_error=0)
    tiles = [table.add((q, 0)) for q in range(2)]
    table.run_for(1500)
    assert [tile.insight.game.tiles for tile in tiles] == [2, 2]
