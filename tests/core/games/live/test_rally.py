"""Rally's rules, and that skill decides it."""

from random import Random

import pytest

from hexcore.api import FACES
from hexcore.games.live.rally_rim import Rim
from hexsim import Cluster, Faults, choose, parse_layout
from hexsim.playing.solo import Solo
from hexsim.soak.draws import grow_blob
from hextools.bench.cases import empty_board
from tests.core.games.live import rally_bots as bots
from tests.core.games.live.watching import facts, lift, pixels, press, tile_with, wait_for


def served(layout="hex7"):
    """A match in which the first serve has just reached a home, and that tile's number."""
    cluster = Cluster(layout, "rally")
    cluster.wait(1000)
    press(cluster, 1)
    return cluster, arrival(cluster)


def arrival(cluster):
    table = cluster.table
    homes = [table.tiles[tile_with(facts(cluster), "home", name)] for name in ("orange", "cyan")]
    for _ in range(1000):
        table.run_for(10)
        for home in homes:
            if (255, 255, 255) in pixels(table, home):
                return home.number
    raise AssertionError("the ball came to neither home")


def lap_ms(cluster, number):
    table, began_ms = cluster.table, cluster.table.now_ms
    while (255, 255, 255) in pixels(table, table.tiles[number]):
        table.run_for(10)
    return table.now_ms - began_ms


@pytest.mark.parametrize(("wait_ms", "next_lap_ms"), [(200, 920), (800, 460)])
def test_a_hit_sends_the_ball_back_faster_and_a_late_one_twice_as_fast(wait_ms, next_lap_ms):
    cluster, home = served()
    cluster.table.run_for(wait_ms)
    press(cluster, home)
    other = arrival(cluster)
    assert other == 8 - home
    assert lap_ms(cluster, other) == pytest.approx(next_lap_ms, abs=40)
    points = [1, 0] if facts(cluster)[home - 1]["home"] == "orange" else [0, 1]
    assert [each["points"] for each in cluster.wait(200)["facts"]] == [points] * 7


def test_a_press_just_after_one_that_came_too_early_does_not_count():
    cluster, home = served()
    press(cluster, home)
    cluster.table.run_for(900)
    press(cluster, 8 - home)
    assert arrival(cluster) == 8 - home
    press(cluster, 8 - home)
    assert facts(cluster)[0]["hits"] == 1


def test_it_goes_on_when_the_receiving_tile_is_taken_away_and_a_long_press_ends_it():
    cluster, home = served()
    lift(cluster, home)
    wait_for(cluster, lambda facts: sum(facts[3]["points"]) == 2)
    press(cluster, 4, 2100)
    assert not cluster.wait(200)["facts"][3]["playing"]


def test_a_home_that_comes_back_neither_winds_the_score_back_nor_starts_a_new_match():
    cluster, home = served()
    lift(cluster, home)
    wait_for(cluster, lambda facts: sum(facts[3]["points"]) == 2)
    lift(cluster, home, layer=0)
    cluster.wait(1000)
    press(cluster, home)
    assert sum(cluster.wait(300)["facts"][3]["points"]) == 2
    wait_for(cluster, lambda facts: {sum(each["points"]) for each in facts} == {3})


def test_the_first_to_six_points_wins():
    cluster, home = served("3x1")
    press(cluster, home)
    now = wait_for(cluster, lambda facts: all(each["winner"] for each in facts), 70_000)
    assert {each["winner"] for each in now} == {now[home - 1]["home"]}
    assert sorted(now[0]["points"]) == [5, 6]


def test_two_tiles_are_too_few():
    assert not Cluster("2x1", "rally").do("wait 500", "click 1", "wait 500")["facts"][0]["playing"]


@pytest.mark.parametrize(
    "layout",
    [*map(parse_layout, ("tri3", "3x1", "hex7", "3x3", "O O O\n O . O\nO . O")),
     *(grow_blob(Random(seed), 20, 0) for seed in range(6))],
)  # fmt: skip
def test_every_place_on_the_way_between_the_homes_is_one_outward_pixel(layout):
    board = Solo(choose("texas3step", {"shape": "group"}), layout).game.board
    rim, found = Rim(), []
    for cell in range(board.size):
        rim.trace(board, cell, 0)
        faces = [face for face in range(6) if rim.places[face] >= 0]
        assert all(board.neighbour(cell, face) >= board.size for face in faces)
        found += [(rim.sides[face], rim.places[face]) for face in faces]
    assert rim.homes[0] != rim.homes[1] and found
    assert sorted(found) == [(side, at) for side in (0, 1) for at in range(rim.lengths[side])]


@pytest.mark.slow
def test_an_expert_beats_a_beginner_within_minutes_under_loss_and_every_tile_shows_it():
    cluster = Cluster("hex7", "rally", faults=Faults(loss=0.1))
    points, seconds = bots.play((bots.EXPERT, bots.BEGINNER), 1, cluster=cluster)
    assert points[0] == 6 > points[1] and 40 < seconds < 240
    press(cluster, 1)
    assert {each["winner"] for each in facts(cluster)} == {"orange"}
    cluster.wait(3000)
    press(cluster, 1)
    assert all(each["playing"] for each in cluster.wait(200)["facts"])


@pytest.mark.slow
@pytest.mark.parametrize("worse", [bots.BEGINNER, *bots.TRICKS.values()], ids=str)
def test_an_average_player_usually_beats_a_beginner_and_every_trick(worse):
    assert sum(bots.play((bots.AVERAGE, worse), seed)[0][0] == 6 for seed in range(4)) >= 3


def test_the_walk_round_the_edge_ends_on_any_shape():
    for seed in range(300):
        places = grow_blob(Random(seed), 3 + seed % 17, stringiness=seed % 2)
        board = empty_board([r % 32 << 5 | q % 32 for q, r in places])
        neighbour, steps = board.neighbour, []

        def counted(*way, neighbour=neighbour, steps=steps, most=FACES * board.size):
            steps.append(way)
            assert len(steps) <= most, "it has passed some pixel twice"
            return neighbour(*way)

        board.neighbour = counted
        Rim().trace(board, 0, 0)
        assert steps
