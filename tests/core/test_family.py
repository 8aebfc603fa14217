"""No nudge, slip or power cut spoils a game."""

from pathlib import Path

import pytest

from hexcore.cluster.sleep import NAP_MS
from hexcore.comms.wire import crc16
from tests.play import NOISY, Cluster

OUTNUMBER = str(Path(__file__).parents[2] / "examples" / "outnumber.py")
BOTTOM_HALF = "+".join(map(str, range(9, 17)))


def test_a_row_that_is_slid_and_put_back_leaves_the_board_as_it_was():
    cluster = Cluster()
    cluster.do("click 5", "move 7+8+9 to -1,2", "move 7+8+9 to 0,2")
    assert cluster.click(1, 3, 7, 4, 6, 2, 8, 9)["result"] == "draw"


@pytest.mark.parametrize("seed", range(6))
def test_half_a_board_that_is_slid_and_put_back_keeps_its_claims(seed):
    cluster = Cluster("4x4", seed=seed)
    before = cluster.click(1, 16, 2, 15)
    assert cluster.do(f"move {BOTTOM_HALF} to 1,2", f"move {BOTTOM_HALF} to 0,2") == before


def fill_outnumber(cluster):
    for number in list(cluster.tiles):
        ending = cluster.click(number)
    return ending["result"]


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


def test_a_roll_that_needs_a_missing_tile_asks_for_it():
    cluster = Cluster(game="tictactwo", dice=[1, 3])
    assert cluster.do("click 5", "click 1", "move 1 to 3,1", "click 5")["wanted"] == [[0, 0]]


def test_play_goes_on_when_the_tile_that_was_choosing_a_colour_has_gone():
    assert Cluster().do("long 5", "remove 5", "click 1")["board"][0] != 0


def test_a_win_through_a_missing_tile_is_shown_by_blinking_at_its_place():
    cluster = Cluster()
    cluster.click(1, 4, 2, 5)
    ending = cluster.do("remove 1", "click 3")
    assert (ending["winner"], ending["wanted"]) == (1, [[0, 0]])
    tile = cluster.tiles[2]
    face = next(face.index for face in tile.faces if (face.index + tile.rotation) % 6 == 3)
    shown = set()
    for _ in range(8):
        cluster.table.run_for(150)
        shown.add(cluster.pixels(2)[face])
    assert shown == {(0, 0, 0), (255, 255, 255)}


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


@pytest.mark.parametrize("faults", [{}, NOISY], ids=["clean", "noisy"])
def test_undo_goes_eight_deep_on_any_tile_through_reboots(faults):
    cluster = Cluster("4x4", length=4, faults=faults)
    boards = [cluster.click(number)["board"] for number in (1, 2, 3, 5, 6, 7, 9, 16, 10)]
    for number, board in enumerate(reversed(boards[:-1]), 1):
        assert cluster.do(f"reboot {number}", f"undo {number}")["board"] == board


def test_undo_takes_back_a_win_and_a_reset():
    cluster = Cluster()
    before = cluster.click(1, 4, 2, 5)
    assert cluster.do("click 3", "undo 9") == before
    assert cluster.do("long 1")["board"] == [0] * 9
    assert cluster.do("reboot 7", "undo 7") == before


@pytest.mark.parametrize("seed", range(8))
def test_undo_gives_no_second_try_at_a_die(seed):
    cluster = Cluster(game="tictactwo", seed=seed)
    for _ in range(2):  # The first roll of a game, and a later one.
        rolled = cluster.click(5)
        assert cluster.do("undo 1", "click 9")["roll"] == rolled["roll"]
        cluster.click(2)


def test_undo_needs_no_code_in_a_makers_game():
    cluster = Cluster(game=OUTNUMBER)
    before = cluster.click(1, 5)
    assert cluster.do("click 2", "undo 3") == before


def saved_game():
    cluster = Cluster()
    cluster.click(1, 4, 2)
    return cluster, cluster.do("wait 5000")


def switch_off_and_on(cluster, while_off=lambda: None):
    table = cluster.table
    for tile in cluster.tiles.values():
        table.power_off(tile)
    while_off()
    for tile in cluster.tiles.values():
        table.power_on(tile)
    table.run_for(6000)
    return cluster.settle()


def test_a_still_game_comes_back_with_its_undo():
    cluster, before = saved_game()
    assert cluster.do("blackout") == before
    assert cluster.do("undo 9")["board"] == [1, 0, 0, 2, 0, 0, 0, 0, 0]


@pytest.mark.parametrize("ending", [["long 5"], ["click 5", "click 3"]], ids=["reset", "won"])
def test_a_game_that_has_ended_does_not_come_back(ending):
    cluster, _ = saved_game()
    assert cluster.do(*ending, "blackout")["board"] == [0] * 9


def test_tiles_laid_out_in_another_shape_start_afresh():
    cluster, _ = saved_game()
    move = {cluster.tiles[9]: (0, (3, 0), 0)}
    assert switch_off_and_on(cluster, lambda: cluster.table.move(move))["board"] == [0] * 9


def with_sound_crc(body):
    return bytes(body) + crc16(bytearray(body), 0, len(body)).to_bytes(2)


@pytest.mark.parametrize(
    "damage",
    [
        lambda record: record[: len(record) // 2],
        lambda record: record[:-9] + bytes([record[-9] ^ 1]) + record[-8:],
        lambda record: with_sound_crc(b"\2" + record[1:-2]),
        lambda record: with_sound_crc(record[:-20]),
        lambda record: b"\xff" * len(record),
    ],
    ids=["cut", "one bit", "a later version", "short but sealed", "erased"],
)
def test_a_damaged_record_is_ignored(damage):
    cluster, _ = saved_game()

    def spoil():
        for tile in cluster.tiles.values():
            tile.flash.record = damage(tile.flash.record)

    assert switch_off_and_on(cluster, spoil)["board"] == [0] * 9
    assert cluster.click(5)["board"][4] == 1


def test_a_slow_game_writes_once_for_each_move_and_a_quick_one_hardly_at_all():
    slow, quick = Cluster(), Cluster()
    for number in (1, 4, 2, 5, 3):
        slow.do(f"click {number}", "wait 20000")
        quick.click(number)
    quick.do("wait 20000")
    assert [tile.flash.writes for tile in slow.tiles.values()] == [5] * 9
    assert [tile.flash.writes for tile in quick.tiles.values()] == [0] * 9


def test_one_gesture_puts_all_to_sleep_and_the_press_that_wakes_is_no_move():
    cluster = Cluster()
    board = cluster.click(1)["board"]
    assert cluster.do("sleep 4")["asleep"] == [True] * 9
    assert not any(map(cluster.lit, cluster.tiles))
    woken = cluster.click(5)
    assert (woken["asleep"], woken["board"]) == ([False] * 9, board)


@pytest.mark.parametrize("seed", range(40))
def test_a_neighbour_wakes_within_a_nap(seed):
    cluster = Cluster("2x1", seed=seed)
    table, (one, other) = cluster.table, cluster.tiles.values()
    cluster.do("sleep 1", f"wait {4000 + 37 * seed}")
    table.set_button(one, True)
    table.run_for(NAP_MS + 100)
    assert not other.core.asleep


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
