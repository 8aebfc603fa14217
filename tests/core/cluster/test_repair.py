"""Tiles that have fallen behind catch up."""

import pytest

from hexcore.cluster.states import SYNCED, UP
from hexcore.comms import wire
from hexcore.games.tictactwo_rules import LAST_MOVE
from hexsim.reports.outcome import outcome, replica_of
from hexsim.world.infrared import Faults
from tests.core.tables import claims, on_three_tables, tap
from tests.play import Cluster


class LoseCells(Faults):
    def strike(self, data, rng):
        return bytearray() if data[wire.HEAD_AT] & wire.KIND_MASK == wire.CELLS else data


class LoseOne(Faults):
    def __init__(self, index):
        super().__init__()
        self.countdown = index

    def strike(self, data, rng):
        self.countdown -= 1
        return bytearray() if self.countdown == -1 else data


@pytest.mark.slow
def test_the_loss_of_any_one_datagram_is_repaired():
    def play(index):
        faults = LoseOne(index)
        cluster = Cluster("3x1", prepare=lambda table: setattr(table, "faults", faults))
        assert cluster.do("click 1", "reboot 3", "long 1", "click 3")["board"] == [0, 0, 1]
        return index - faults.countdown

    for index in range(play(10**6)):
        play(index)


@pytest.mark.slow
def test_a_long_repair_starves_no_move_and_loses_no_neighbour():
    cluster = Cluster("hex61", length=6, faults={"loss": 0.3})
    cluster.do("click 31", "click 1")
    for number in range(12, 62):
        cluster.table.power_on(cluster.tiles[number])
    tap(cluster.table, cluster.tiles[2], 300)
    peers = [peer for tile in cluster.tiles.values() for peer in tile.core.node.peers]
    cluster.table.run_for(50)
    met = set()
    while not cluster.runner.agreement.settle(20):
        assert cluster.table.now_ms < 60_000
        now_up = {(peer, peer.status.tile_id) for peer in peers if peer.state == SYNCED}
        lost = {peer for peer, _ in met if peer.state < UP}
        assert not {peer for peer in lost if peer in peers[6 * 11 :]}
        met |= now_up
    assert [outcome(cluster.table)["board"][n - 1] for n in (31, 1, 2)] == [1, 2, 1]


@pytest.mark.parametrize("loop_ms", range(9, 21))
def test_a_slow_tile_that_cannot_apply_the_first_move_gets_a_snapshot(loop_ms):
    """Otherwise it and its neighbour would repeat their statuses and that move for ever."""
    cluster = Cluster("3x1")
    table = cluster.table
    table.faults = LoseCells()
    slow = table.add((3, 0))
    slow.loop_ms = loop_ms
    table.run_for(700)  # It is in the survey, but it knows only its own spot.
    assert [tile.insight.topology.count for tile in cluster.tiles.values()] == [3, 3, 3, 1]
    for pressed in (True, False):
        table.set_button(cluster.tiles[1], pressed)
        table.run_for(100)
    table.run_for(1500)
    assert replica_of(slow).version.moves == 1


@on_three_tables
def test_a_piece_that_missed_more_moves_than_the_log_holds_catches_up(table):
    cluster = Cluster("6x4", length=6, **table)
    cluster.do("click 1", "lift 1+2+3+4+5+6")
    cluster.click(*range(7, 19))
    assert len(claims(cluster.do("place 1+2+3+4+5+6"))) == 13
    assert replica_of(cluster.tiles[1]).version.moves == 13


def test_a_state_with_a_roll_of_seven_is_unsound():
    game = Cluster(game="tictactwo").tiles[1].insight.game
    assert game.is_sound()
    game.board.data[LAST_MOVE] = 7
    assert not game.is_sound()
