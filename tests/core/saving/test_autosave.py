"""What comes back after the power has been off."""

from functools import partial

import pytest

from hexcore.comms.wire import crc16
from tests.play import Cluster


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


def with_sound_crc(body):
    return bytes(body) + crc16(bytearray(body), 0, len(body)).to_bytes(2)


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


@pytest.mark.parametrize(
    "damage",
    [
        lambda record: record[: len(record) // 2],
        lambda record: record[:-9] + bytes([record[-9] ^ 1]) + record[-8:],
        lambda record: with_sound_crc(b"\2" + record[1:-2]),
        lambda record: with_sound_crc(record[:-20]),
        lambda record: b"\xff" * len(record),
    ],
    ids=["cut", "one bit", "a later version", "short with a sound CRC", "erased"],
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


def test_a_tile_swapped_for_one_in_a_new_place_is_remembered_with_the_game():
    cluster = Cluster()
    cluster.click(1, 5)
    before = cluster.do("wait 5000", "move 9 to 3,0", "wait 5000")
    assert cluster.do("blackout")["board"] == before["board"]


def game_that_the_tiles_opened(seed):
    cluster = Cluster(seed=seed, prepare=with_first_seat)
    cluster.table.run_for(6000)
    blank = [number for number, owner in enumerate(cluster.settle()["board"], 1) if not owner]
    cluster.do(f"click {blank[0]}", "wait 9000")
    assert sum(map(bool, cluster.settle()["board"])) == 3
    return cluster, cluster.settle()["board"]


def with_first_seat(table):
    table.choice = table.choice.with_seats([1], "best")


@pytest.mark.parametrize("seed", range(3))
def test_an_opponent_with_the_first_move_waits_for_the_saved_game(seed):
    cluster, board = game_that_the_tiles_opened(seed)
    assert cluster.do("blackout", "wait 4000")["board"] == board


def test_the_opponent_waits_while_the_tiles_are_switched_on_slowly():
    cluster, board = game_that_the_tiles_opened(0)
    for tile in cluster.tiles.values():
        cluster.table.power_off(tile)
    for tile in cluster.tiles.values():
        cluster.table.power_on(tile)
        cluster.table.run_for(6000)
    assert cluster.settle()["board"] == board


def test_the_opponent_waits_even_if_the_tile_that_thinks_has_no_record():
    for number in (1, 3, 7, 9):  # The first cell is at one of the corners.
        cluster, board = game_that_the_tiles_opened(1)
        flash = cluster.tiles[number].flash
        assert switch_off_and_on(cluster, partial(setattr, flash, "record", b""))["board"] == board


@pytest.mark.parametrize(("change", "wait_ms"), [("move", 4000), ("remove", 20_000)])
def test_the_opponent_opens_a_new_game_once_the_saved_one_cannot_come_back(change, wait_ms):
    cluster, _ = game_that_the_tiles_opened(0)
    table, last = cluster.table, cluster.tiles[9]
    changes = {
        "move": lambda: table.move({last: (0, (3, 0), 0)}),
        "remove": lambda: table.remove(last),
    }
    switch_off_and_on(cluster, changes[change])
    assert sum(map(bool, cluster.do(f"wait {wait_ms}")["board"])) == 1
