"""Tiles pressed together, rebooted, turned, moved, split and rejoined."""

import pytest

from hexsim.reports.outcome import replica_of
from tests.play import NOISY, Cluster

pytestmark = pytest.mark.parametrize(
    "table", [{"seed": 0}, {"seed": 1}, {"seed": 2, "faults": NOISY}], ids=["a", "b", "noisy"]
)


def claims(state):
    return {number: owner for number, owner in enumerate(state["board"], 1) if owner}


def map_size(cluster):
    return replica_of(cluster.tiles[1]).board.size


@pytest.mark.parametrize("pair", ["1+9", "4+5", "1+3+7+9"])
def test_clicks_at_once_leave_one_claim(table, pair):
    cluster = Cluster(**table)
    state = cluster.do(f"click {pair}")
    assert (list(claims(state).values()), state["turn"]) == ([1], 2)
    assert sorted(claims(cluster.do("click 2+8")).values()) == [1, 2]


@pytest.mark.parametrize("accident", [["reboot 5"], ["lift 5", "place 5"], ["reboot 5+1+2"]])
def test_a_tile_regains_its_claim(table, accident):
    cluster = Cluster(**table)
    before = cluster.click(5, 1)
    assert cluster.do(*accident) == before
    assert cluster.click(4, 2, 6)["winning"] == [4, 5, 6]
    assert map_size(cluster) == 9


def test_a_tile_turned_on_the_spot_keeps_its_claim(table):
    cluster = Cluster(**table)
    before = cluster.click(1, 5)
    assert cluster.do("turn 1", "turn 5 by 3", "wait 3000") == before
    assert map_size(cluster) == 9


def test_a_claim_belongs_to_its_position(table):
    cluster = Cluster(**table)
    cluster.click(1, 9)
    one, five = cluster.tiles[1], cluster.tiles[5]
    cluster.table.move({one: (0, five.place, 0), five: (0, one.place, 0)})
    assert claims(cluster.settle()) == {5: 1, 9: 2}


def test_a_tile_carried_quickly_does_not_drag_the_board_along(table):
    cluster = Cluster(**table)
    cluster.click(1, 5)
    assert claims(cluster.do("move 1 to 3,1")) == {5: 2}
    assert map_size(cluster) == 9
    assert claims(cluster.do("move 1 to 0,0")) == {1: 1, 5: 2}


def test_tiles_put_back_one_by_one_all_turned_keep_their_places(table):
    cluster = Cluster("4x1", **table)
    before = cluster.click(1)
    lifts = [f"lift {number}" for number in cluster.tiles]
    assert cluster.do(*lifts, "place 1", "place 2", "place 4", "place 3", "wait 3000") == before
    assert map_size(cluster) == 4


def test_a_tile_added_in_mid_game_can_complete_a_line(table):
    cluster = Cluster(**table)
    cluster.click(2, 4, 3, 1)
    cluster.do("add 3,0")
    assert cluster.click(10)["winning"] == [2, 3, 10]


def test_before_the_first_move_the_map_shrinks(table):
    cluster = Cluster("3x1", **table)
    assert cluster.do("lift 3", "click 1")["problem"]
    assert claims(cluster.do("place 3", "click 1")) == {1: 1}


def test_after_a_reset_the_map_is_the_tiles_that_are_there(table):
    cluster = Cluster(**table)
    cluster.do("click 1", "lift 7+8+9")
    assert map_size(cluster) == 9
    cluster.do("long 1")
    assert map_size(cluster) == 6


@pytest.mark.parametrize(("longer", "shorter"), [((1, 2), (9,)), ((9, 8), (1,))])
def test_of_two_halves_played_apart_the_longer_game_stands(table, longer, shorter):
    cluster = Cluster(**table)
    cluster.do("click 5", "lift 1+2+3")
    cluster.click(*longer, *shorter)
    assert claims(cluster.do("place 1+2+3")) == {5: 1, longer[0]: 2, longer[1]: 1}


def test_a_piece_that_missed_more_moves_than_the_log_holds_catches_up(table):
    cluster = Cluster("6x4", length=6, **table)
    cluster.do("click 1", "lift 1+2+3+4+5+6")
    cluster.click(*range(7, 19))
    assert len(claims(cluster.do("place 1+2+3+4+5+6"))) == 13
    assert replica_of(cluster.tiles[1]).version.moves == 13


@pytest.mark.parametrize("where", [1, 9])
def test_a_reset_in_either_half_ends_the_game_in_both(table, where):
    cluster = Cluster(**table)
    cluster.do("click 5", "click 2", "lift 1+2+3", f"long {where}")
    assert claims(cluster.do("place 1+2+3")) == {}


def test_a_reset_game_does_not_come_back_to_beat_the_new_one(table):
    cluster = Cluster(**table)
    cluster.click(5, 1, 9, 2)
    cluster.do("lift 1", "long 5", "click 7", "reboot 2+4")
    assert claims(cluster.do("place 1")) == {7: 1}


def test_a_crowd_of_blank_tiles_does_not_wipe_a_game(table):
    cluster = Cluster(**table)
    before = cluster.click(5, 1)
    assert cluster.do("reboot 1+2+3+4+5+6+7+8") == before


def test_a_reset_elsewhere_does_not_end_another_game(table):
    cluster = Cluster("3x4", **table)
    cluster.do("lift 1+2+3", "click 1", "click 8", "long 1")
    assert claims(cluster.do("place 1+2+3")) == {8: 1}
    assert claims(cluster.click(2)) == {2: 2, 8: 1}
