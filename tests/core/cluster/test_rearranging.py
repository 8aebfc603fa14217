"""Tiles that are turned, carried, added, split off and put back."""

import pytest

from hexsim.reports.outcome import replica_of
from tests.core.tables import OUTNUMBER, claims, on_three_tables
from tests.play import Cluster

BOTTOM_HALF = "+".join(map(str, range(9, 17)))


def fill_outnumber(cluster):
    for number in list(cluster.tiles):
        ending = cluster.click(number)
    return ending["result"]


def board_size(cluster):
    return replica_of(cluster.tiles[1]).board.size


def test_a_row_that_is_slid_and_put_back_leaves_the_board_as_it_was():
    cluster = Cluster()
    cluster.do("click 5", "move 7+8+9 to -1,2", "move 7+8+9 to 0,2")
    assert cluster.click(1, 3, 7, 4, 6, 2, 8, 9)["result"] == "draw"


@pytest.mark.parametrize("seed", range(6))
def test_half_a_board_that_is_slid_and_put_back_keeps_its_claims(seed):
    cluster = Cluster("4x4", seed=seed)
    before = cluster.click(1, 16, 2, 15)
    assert cluster.do(f"move {BOTTOM_HALF} to 1,2", f"move {BOTTOM_HALF} to 0,2") == before


@pytest.mark.parametrize("seed", range(3))
def test_a_tile_that_brushed_the_board_is_not_waited_for(seed):
    cluster = Cluster(game=OUTNUMBER, seed=seed)
    cluster.click(1)
    visitor = cluster.table.add((3, 0))
    cluster.table.run_for(600)
    cluster.table.remove(visitor)
    assert fill_outnumber(cluster) != "open"


@pytest.mark.parametrize("seed", range(3))
def test_a_tile_removed_just_before_the_first_click_is_not_waited_for(seed):
    cluster = Cluster(game=OUTNUMBER, seed=seed)
    cluster.table.remove(cluster.tiles[9])
    cluster.table.run_for(800)
    assert fill_outnumber(cluster) != "open"


def test_rolls_on_a_lifted_tile_do_not_undo_a_win():
    cluster = Cluster(game="tictactwo", dice=[1, 5, 1, 5, 1, *[5] * 12])
    cluster.do("click 1", "click 1", "lift 9")
    cluster.click(5, 2, 2, 5, 3, 3, *[9] * 12)
    assert cluster.do("place 9")["winner"] == 1


def test_a_finished_game_on_a_stray_does_not_replace_the_one_in_play():
    cluster = Cluster()
    cluster.click(1, 4, 2, 5, 3)
    cluster.do("lift 9", "reboot 1+2+3+4+5+6+7+8", "click 5", "click 1")
    assert cluster.do("place 9")["board"] == [2, 0, 0, 0, 1, 0, 0, 0, 0]


@pytest.mark.parametrize("seed", range(10))
def test_two_quick_clicks_just_after_rearranging_both_count(seed):
    cluster = Cluster(seed=seed)
    table = cluster.table
    cluster.click(5, 1)
    cluster.runner.agreement.settle()
    table.move({cluster.tiles[n]: (0, cluster.tiles[n].place, (seed + n) % 6) for n in (3, 7)})
    for number in (3, 7):
        table.run_for(20 * seed + 150)
        table.set_button(cluster.tiles[number], True)
        table.run_for(60)
        table.set_button(cluster.tiles[number], False)
    assert sum(map(bool, cluster.do("wait 2000")["board"])) == 4


@pytest.mark.parametrize("seed", range(8))
def test_a_rebooted_tile_does_not_copy_a_turned_one_and_outvote_the_third(seed):
    cluster = Cluster("3x1", seed=seed)
    before = cluster.click(1)
    assert cluster.do("lift 2", "reboot 3", "place 2", "wait 3000") == before
    assert replica_of(cluster.tiles[1]).board.size == 3


@on_three_tables
@pytest.mark.parametrize("accident", [["reboot 5"], ["lift 5", "place 5"], ["reboot 5+1+2"]])
def test_a_tile_regains_its_claim(table, accident):
    cluster = Cluster(**table)
    before = cluster.click(5, 1)
    assert cluster.do(*accident) == before
    assert cluster.click(4, 2, 6)["winning"] == [4, 5, 6]
    assert board_size(cluster) == 9


@on_three_tables
def test_a_tile_turned_on_the_spot_keeps_its_claim(table):
    cluster = Cluster(**table)
    before = cluster.click(1, 5)
    assert cluster.do("turn 1", "turn 5 by 3", "wait 3000") == before
    assert board_size(cluster) == 9


@on_three_tables
def test_a_claim_belongs_to_its_position(table):
    cluster = Cluster(**table)
    cluster.click(1, 9)
    one, five = cluster.tiles[1], cluster.tiles[5]
    cluster.table.move({one: (0, five.place, 0), five: (0, one.place, 0)})
    assert claims(cluster.settle()) == {5: 1, 9: 2}


@on_three_tables
def test_a_tile_carried_quickly_does_not_drag_the_board_along(table):
    cluster = Cluster(**table)
    cluster.click(1, 5)
    assert claims(cluster.do("move 1 to 3,1")) == {5: 2}
    assert board_size(cluster) == 9
    assert claims(cluster.do("move 1 to 0,0")) == {1: 1, 5: 2}


@on_three_tables
def test_tiles_put_back_one_by_one_all_turned_keep_their_places(table):
    cluster = Cluster("4x1", **table)
    before = cluster.click(1)
    lifts = [f"lift {number}" for number in cluster.tiles]
    assert cluster.do(*lifts, "place 1", "place 2", "place 4", "place 3", "wait 3000") == before
    assert board_size(cluster) == 4


@on_three_tables
def test_a_tile_added_in_mid_game_can_complete_a_line(table):
    cluster = Cluster(**table)
    cluster.click(2, 4, 3, 1)
    cluster.do("add 3,0")
    assert cluster.click(10)["winning"] == [2, 3, 10]


@on_three_tables
def test_before_the_first_move_the_board_shrinks(table):
    cluster = Cluster("3x1", **table)
    assert cluster.do("lift 3", "click 1")["problem"]
    assert claims(cluster.do("place 3", "click 1")) == {1: 1}


@on_three_tables
def test_after_a_reset_the_board_is_the_tiles_that_are_there(table):
    cluster = Cluster(**table)
    cluster.do("click 1", "lift 7+8+9")
    assert board_size(cluster) == 9
    cluster.do("long 1")
    assert board_size(cluster) == 6


@on_three_tables
@pytest.mark.parametrize(("longer", "shorter"), [((1, 2), (9,)), ((9, 8), (1,))])
def test_of_two_halves_played_apart_the_longer_game_stands(table, longer, shorter):
    cluster = Cluster(**table)
    cluster.do("click 5", "lift 1+2+3")
    cluster.click(*longer, *shorter)
    assert claims(cluster.do("place 1+2+3")) == {5: 1, longer[0]: 2, longer[1]: 1}
