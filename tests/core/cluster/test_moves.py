"""Moves that are lost, or made at the same moment."""

import pytest

from hexcore.comms import wire
from tests.core.frames import kind_of
from tests.core.tables import claims, on_three_tables, tap
from tests.play import Cluster


@on_three_tables
@pytest.mark.parametrize("pair", ["1+9", "4+5", "1+3+7+9"])
def test_clicks_at_once_leave_one_claim(table, pair):
    cluster = Cluster(**table)
    state = cluster.do(f"click {pair}")
    assert (list(claims(state).values()), state["turn"]) == ([1], 2)
    assert sorted(claims(cluster.do("click 2+8")).values()) == [1, 2]


def test_two_quick_moves_both_arrive():
    cluster = Cluster("20x1")
    cluster.click(10, 15)
    cluster.tiles[4].loop_ms = 40  # So that the second move catches up with the first.
    flights = []
    cluster.table.on_datagram.append(flights.append)
    tap(cluster.table, cluster.tiles[1], 0)
    tap(cluster.table, cluster.tiles[2], 15)
    cluster.table.run_for(120)
    assert cluster.settle()["board"][:2] == [1, 2]
    assert wire.CHUNK not in map(kind_of, flights)


def test_a_click_at_any_instant_of_a_broadcast_ends_in_agreement():
    outcomes = set()
    for delay_ms in range(0, 66, 3):
        cluster = Cluster("4x4", seed=delay_ms)
        tap(cluster.table, cluster.tiles[1], 0)
        tap(cluster.table, cluster.tiles[16], delay_ms)
        cluster.table.run_for(200)
        outcomes.add(tuple(sorted(filter(None, cluster.settle()["board"]))))
    assert outcomes == {(1,), (1, 2)}


def test_a_lost_move_is_sent_again_and_starts_no_chain_of_snapshots():
    cluster = Cluster("30x1", length=6, faults={"loss": 0.4})
    flights = []
    cluster.table.on_datagram.append(flights.append)
    for number in (1, 30, 2, 29, 3, 28):
        cluster.do("wait 900", f"click {number}")
    assert wire.CHUNK not in map(kind_of, flights)


def test_each_tile_draws_its_own_random_numbers():
    tiles = Cluster("hex19").tiles.values()
    assert len({tuple(tile.core.dice.roll() for _ in range(12)) for tile in tiles}) == 19
