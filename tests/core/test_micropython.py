"""Whole clusters on real MicroPython: no allocation, and the same bytes as on CPython."""

import functools

import pytest

from hexcore.comms.wire import EXTENSION, HEAD_AT, KIND_MASK
from hexcore.games.live import LIVE
from hexsim.inputs.steps import Step
from hexsim.reports.outcome import outcome
from hextools.replay.recorder import Recorder
from tests.locked_heap import RUNTIMES, replay_on
from tests.play import NOISY, Cluster

WRAP_MS = 1 << 30


@functools.cache
def games_under_every_fault():
    """Three games under faults, while every tile's ticks pass 2**30."""
    recorder = Recorder()
    kinds = set()

    def prepare(table):
        recorder.attach(table)
        table.idle_ms = 30_000
        table.on_datagram.append(lambda flight: kinds.add(flight.data[HEAD_AT] & KIND_MASK))

    cluster = Cluster("3x3", faults=NOISY | {"cut": 0.02, "repeat": 0.02}, prepare=prepare)
    table = cluster.table
    for tile in cluster.tiles.values():
        table.power_on(tile, ticks=WRAP_MS - 1500 * tile.number)
    cluster.settle()
    cluster.do("long 5", "click 5", "click 1", "long 5", "click 1+9", "long 2")
    assert cluster.click(5, 1, 4, 2, 6)["winner"] == 1
    cluster.do("long 9", "click 1", "reboot 1", "lift 5", "place 5", "lift 1+2+3")
    cluster.do("click 2", "click 7", "click 8", "place 1+2+3")
    cluster.do("add 3,0")
    cluster.do("wait 40000")
    assert all(tile.core.may_nap for tile in cluster.tiles.values())
    assert cluster.do("click 4", "hold 4", "wait 21000", "long 4")["board"] == [0] * 10
    cluster.do("undo 4", "undo 10", "remove 10", "click 9", "wait 5000")
    assert all(tile.ticks(table.now_ms) < 200_000 for tile in list(cluster.tiles.values())[1:9])
    before = outcome(table)
    assert cluster.do("blackout") == before
    assert cluster.do("sleep 3")["asleep"] == [True] * 9
    assert kinds == set(range(EXTENSION + 1))
    return recorder


@functools.cache
def thirty_across():
    """An L with arms of 30 and 3. The win is at the far end, where coordinates are largest."""
    recorder = Recorder()
    layout = [(q, 0) for q in range(30)] + [(0, 1), (0, 2)]
    for seed in range(3):  # Each seed turns the coordinates another way.
        cluster = Cluster(layout, seed=seed, prepare=recorder.attach)
        assert cluster.click(30, 1, 29, 31, 28)["winning"] == [28, 29, 30]
    return recorder


@functools.cache
def every_option():
    recorder = Recorder()
    for options, clicks, winner in (
        ({"shape": "group", "length": 4}, (1, 16, 2, 15, 5, 12, 6), 1),
        ({"grid": "square", "fairness": "swap"}, (1, 1, 2, 6, 3, 11), 2),
        ({"fairness": "corner"}, (6, 1, 5, 2, 6, 3), 1),
        ({"fairness": "trap", "length": 4}, (1, 5, 2, 6, 3), 2),
    ):
        cluster = Cluster("4x4", prepare=recorder.attach, **options)
        assert cluster.click(*clicks)["winner"] == winner
    return recorder


@functools.cache
def live_games():
    """Each is played under faults. The last gives way to a board game, by the menu."""
    recorder = Recorder()
    for game in LIVE:
        cluster = Cluster("2x2", game.name, faults=NOISY, prepare=recorder.attach)
        cluster.do("wait 1700", "click 1", "wait 2500", "double 2", "lift 4", "place 4", "long 3")
    cluster.do("sleep 1")
    cluster.runner.perform(Step("click", (1,)))  # In a live game no step waits for the tiles.
    cluster.settle()
    cluster.do("hold 2", *["click 2"] * 5, "add 2,0", "long 2", "wait 500")
    assert cluster.do("click 1")["game"] == "texas3step"
    return recorder


@pytest.mark.parametrize("runtime", RUNTIMES)
@pytest.mark.parametrize(
    "recording",
    [
        games_under_every_fault,
        *(
            pytest.param(each, marks=pytest.mark.slow)
            for each in (thirty_across, every_option, live_games)
        ),
    ],
)
def test_a_cluster_plays_with_the_heap_locked(runtime, recording, tmp_path):
    verdict = replay_on(runtime, recording(), tmp_path)
    assert verdict.failure is None, verdict
    assert verdict.frames > 1000


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_a_planted_allocation_is_caught(runtime, tmp_path):
    bug = ("cluster/reset_games.py", "self.ids[0] = game_id", "self.ids[0] = [game_id][0]")
    verdict = replay_on(runtime, games_under_every_fault(), tmp_path, bug=bug)
    assert verdict.failure == "it allocated"
    if runtime == "unix":  # The other build keeps no traceback while its heap is locked.
        assert "reset_games.py" in verdict.traceback


@pytest.mark.parametrize("runtime", RUNTIMES)
@pytest.mark.slow
def test_a_planted_difference_in_the_bytes_is_caught(runtime, tmp_path):
    bug = (
        "cluster/speaker.py",
        "status.live_tiles = topology.live_tiles()",
        "status.live_tiles = 0",
    )
    verdict = replay_on(runtime, games_under_every_fault(), tmp_path, bug=bug)
    assert verdict.failure == "it sent other bytes than on CPython"


@pytest.mark.parametrize(
    ("recording", "bug"),
    [
        (
            games_under_every_fault,
            (
                "cluster/node.py",
                "now = now_ms & TIME_MASK",
                "now = now_ms + 500 - 500 & TIME_MASK",
            ),
        ),
        (
            thirty_across,
            (
                "rules/grid.py",
                "= (column - edge) & 31",
                "= (2 << ((column - edge) & 31)) * 0 + (column - edge) & 31",
            ),
        ),
    ],
    ids=["a sum at the tick wrap", "a shift at the 30th column"],
)
@pytest.mark.slow
def test_only_31_bit_integers_catch_a_planted_overflow(recording, bug, tmp_path):
    (tmp_path / "unix").mkdir()
    (tmp_path / "wasm").mkdir()
    assert replay_on("unix", recording(), tmp_path / "unix", bug=bug).failure is None
    assert replay_on("wasm", recording(), tmp_path / "wasm", bug=bug).failure == "it allocated"
