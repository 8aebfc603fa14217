"""How the simulator's time and memory grow. Run it with --all --benchmark-enable -s."""

import gc
import tracemalloc

import pytest

from hextools.bench.cluster import RandomPlay


def play(match, moves):
    for _ in range(moves):
        match.start_again_if_over()
        match.play_one_second()
    return match.runner.agreement.holds


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("layout", "moves_before"), [("hex19", 0), slow("hex19", 200), ("hex61", 0), slow("hex169", 0)]
)
def test_a_second_of_play(benchmark, layout, moves_before):
    match = RandomPlay(layout)
    play(match, moves_before)
    benchmark.group = "one simulated second, with one move"
    benchmark.pedantic(match.play_one_second, setup=match.start_again_if_over, rounds=15)
    assert match.runner.agreement.holds


@pytest.mark.parametrize(("layout", "moves"), [("hex19", 4), slow("hex19", 16), slow("hex61", 4)])
def test_memory(benchmark, layout, moves):
    tracemalloc.start()
    try:
        match = RandomPlay(layout)
        assert benchmark.pedantic(play, (match, moves))
        gc.collect()
        bytes_per_tile = tracemalloc.get_traced_memory()[0] // len(match.layout)
        benchmark.extra_info["bytes_per_tile"] = bytes_per_tile
        print(f"\n{layout} after {moves} moves: {bytes_per_tile:,} bytes a tile")
    finally:
        tracemalloc.stop()
