"""The functions that a tile runs, on CPython. Time them with --benchmark-enable."""

import functools

import pytest

from hexcore.comms import wire
from hexcore.games import BUILT_IN
from hexcore.tile import Tile
from hextools.bench.cases import Walk, call_each, codec_calls, empty_board, set_position
from hextools.bench.inputs import make_inputs
from hextools.replay.trace import Player

inputs = functools.cache(make_inputs)


def positions(size, length):
    """Each position's board, with every claim that could be made in it."""
    spots, by_length = inputs()["boards"][size]
    boards = [empty_board(spots) for _ in by_length[length]]
    pairs = zip(boards, by_length[length], strict=True)
    return [(board, set_position(board, owners, length)) for board, owners in pairs]


def count_wins(work):
    return sum(call_each(check, calls) for check, calls in work)


@pytest.mark.parametrize(("size", "length"), [(0, 3), (1, 3), (1, 4)])
@pytest.mark.parametrize("method", ["board", "walk"])
def test_claim_check_and_undo(benchmark, method, size, length):
    work = positions(size, length)
    walks = [(Walk(board), calls) for board, calls in work]
    expected = count_wins([(walk.completes_line, calls) for walk, calls in walks])
    benchmark.group = f"move, {work[0][0].size} tiles, length {length}"
    assert benchmark(count_wins, work if method == "board" else walks) == expected > 0


def test_encode(benchmark):
    calls = codec_calls(inputs()["moves"])["encode_move"]
    benchmark.group = f"codec, {len(calls)} moves"
    benchmark(call_each, wire.encode_move, calls)
    assert [call[0] for call in calls] == inputs()["moves"]


def test_decode(benchmark):
    calls = codec_calls(inputs()["moves"])["find_frame"]
    noise_bytes = sum(len(call[0]) - wire.MOVE_FRAME_BYTES for call in calls)
    benchmark.group = f"codec, {len(calls)} moves"
    assert benchmark(call_each, wire.find_frame, calls) == noise_bytes > 0


def test_one_tile_through_a_game(benchmark):
    trace = bytearray(inputs()["trace"])
    player = Player()
    assert player.play(Tile(BUILT_IN, flash=player, **inputs()["boot"]), trace) is None
    benchmark.group = f"one tile, {player.steps} steps"
    benchmark.pedantic(
        player.play,
        setup=lambda: ((Tile(BUILT_IN, flash=player, **inputs()["boot"]), trace), {}),
        rounds=50,
    )
