"""CPython's fast paths give what the viper source does."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexcore.base import buffers, cpython_fast_paths
from hexcore.comms import wire
from hexcore.rules.board import Board
from hextools.bench.cases import empty_board
from hextools.bench.inputs import spots_of
from tests.core.frames import frame

BYTES = st.integers(0, 255)


@pytest.mark.parametrize("length", range(1, 7))
@pytest.mark.parametrize(("layout", "square"), [("3x3", True), ("7x6", True), ("hex37", False)])
def test_claim_unclaim_and_completes_line(layout, square, length):
    rng = Random(length)
    fast, source = (empty_board(spots_of(layout), square=square) for _ in range(2))
    assert Board.claim is cpython_fast_paths.claim
    for _ in range(1500):
        cell, owner = rng.randrange(fast.size), rng.choice((1,) * 9 + (6,))
        would_win = Board._portable_completes_line(source, cell, owner, length)
        assert fast.completes_line(cell, owner, length) == would_win
        if not fast.owners[cell]:
            won = fast.claim(cell, owner, length)
            assert won == Board.portable_claim(source, cell, owner, length)
            assert won == fast.in_line(cell, length) or length == 1
        elif rng.random() < 0.3:
            assert fast.unclaim(cell) == Board.portable_unclaim(source, cell)
        assert (fast.owners, fast.counts) == (source.owners, source.counts)


@pytest.mark.parametrize("claim", [Board.claim, Board.portable_claim])
@pytest.mark.parametrize(("cell", "owner"), [(-1, 1), (9, 1), (0, 0), (0, 7), (4, 1)])
def test_both_refuse_a_wrong_claim(claim, cell, owner):
    board = empty_board(spots_of("3x3"))
    board.put(4, 2)
    with pytest.raises(ValueError, match="claim"):
        claim(board, cell, owner, 3)
    assert board.counts[0] == 8


@given(st.integers(0, 2**30 - 1), BYTES, st.integers(0, 65535), BYTES)
def test_encode_move(tag, cell, move, weight):
    ours, theirs = bytearray(20), bytearray(20)
    size = wire.encode_move(ours, tag, cell, move, weight)
    assert (size, ours) == (wire.portable_encode_move(theirs, tag, cell, move, weight), theirs)


@given(st.binary(min_size=2), BYTES)
def test_crc_and_fill(data, value):
    ours, theirs = bytearray(data), bytearray(data)
    assert cpython_fast_paths.crc16(ours, 1, len(data)) == wire.portable_crc16(ours, 1, len(data))
    count = len(data) - 1
    assert (cpython_fast_paths.fill(ours, value, count), ours) == (
        buffers.portable_fill(theirs, value, count),
        theirs,
    )


# The last of these is one byte too long.
FRAMES = st.sampled_from([frame(wire.CELLS, 0, bytes(size)) for size in (0, 4, 55, 56)])
FALSE_STARTS = st.sampled_from((0, 1, 9, 60, 61)).map(lambda length: bytes((wire.SYNC, length)))


@given(st.lists(FRAMES | FALSE_STARTS | st.binary(max_size=3), max_size=4))
def test_find_frame(parts):
    data = bytearray(b"".join(parts))
    for start, end in [(at, len(data)) for at in range(len(data))] + [
        (0, at) for at in range(len(data))
    ]:
        assert wire.find_frame(data, start, end) == wire.portable_find_frame(data, start, end)
