"""What a live game is told, and when: ticks, the button, its place, timers and sleep."""

from pathlib import Path

import pytest

from hexcore.api import CLICK, LONG_PRESS
from hexcore.base.hexes import FACES
from hexsim import Cluster
from hexsim.reports.menu_key import describe_menu
from tests.core.live.probing import PROBE, facing, probes

STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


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


def test_a_timer_runs_down_can_be_extended_and_can_be_stopped():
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


def variant(tmp_path, members):
    """The probe, with more in its class."""
    text = (
        Path(PROBE).read_text().replace('    name = "probe"\n', f'    name = "probe"\n{members}\n')
    )
    (tmp_path / "probe.py").write_text(text)
    return str(tmp_path / "probe.py")


def hold(cluster, number, down_ms):
    table = cluster.table
    table.set_button(table.tiles[number], True)
    table.run_for(down_ms)
    table.set_button(table.tiles[number], False)
    table.run_for(200)


@pytest.mark.parametrize(
    ("down_ms", "gestures"), [(80, [CLICK]), (1900, [CLICK]), (3000, [LONG_PRESS]), (5500, [])]
)
def test_a_gesture_is_reported_once_when_it_ends_and_a_hold_is_none(down_ms, gestures):
    cluster, (game,) = probes("1x1")
    hold(cluster, 1, down_ms)
    assert game.gestures == gestures


def test_tick_within_adds_ticks_between_the_regular_ones_and_no_beacons():
    cluster, (game,) = probes("1x1")
    table, sent = cluster.table, []
    table.on_datagram.append(sent.append)
    table.run_for(4000)
    beacons = len(sent)
    game.early_ms = 5
    table.run_for(40)
    game.elapsed.clear()
    table.run_for(4000)
    assert sum(game.elapsed) == pytest.approx(4000, abs=60)
    assert len(game.elapsed) > 700 and max(game.elapsed) < 10
    assert len(sent) - beacons == pytest.approx(beacons, rel=0.2)


def test_ticks_on_events_brings_a_press_and_a_datagram_without_waiting(tmp_path):
    def longest_waits_ms(game):
        cluster, (one, other) = probes("2x1", game)
        table, out, back = cluster.table, facing(cluster, 1, 2), facing(cluster, 2, 1)
        presses, datagrams = [], []
        for count in range(12):
            table.run_for(103)
            began_ms = table.now_ms
            table.set_button(table.tiles[1], count % 2 == 0)
            while one.button_down != (count % 2 == 0):
                table.run_for(1)
            presses.append(table.now_ms - began_ms)
            assert one.send(out, bytearray(1), 1)
            while not (other.waiting_bytes(back) or len(other.received[back]) > count):
                table.run_for(1)
            began_ms = table.now_ms
            while len(other.received[back]) == count:
                table.run_for(1)
            datagrams.append(table.now_ms - began_ms)
        return max(presses), max(datagrams)

    assert min(longest_waits_ms(PROBE)) > 8
    assert max(longest_waits_ms(variant(tmp_path, "    ticks_on_events = True"))) <= 5


def test_a_game_that_keeps_long_holds_has_them_unless_the_tile_is_alone(tmp_path):
    cluster, (game, _) = probes("2x1", variant(tmp_path, "    keeps_long_holds = True"))
    for down_ms in (6000, 12_000):
        hold(cluster, 1, down_ms)
    cluster.do("click 1", "wait 500")
    assert game.events.count(("button_released", True)) == 3
    assert not describe_menu(cluster.table.tiles[1].core)
    cluster.do("lift 1", "hold 1")
    assert describe_menu(cluster.table.tiles[1].core)


def test_the_game_stands_still_while_the_menu_is_open():
    cluster, games = probes("2x1")
    hold(cluster, 1, 5500)
    for game in games:
        game.events.clear()
        game.elapsed.clear()
        game.timer.set(1000)
    hold(cluster, 1, 2500)  # A long press on the first entry leaves the menu.
    for game in games:
        assert game.events == [] and game.timer.left_ms > 700
        assert game.elapsed and max(game.elapsed) < 30
