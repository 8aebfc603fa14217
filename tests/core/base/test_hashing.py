"""The hash that names states."""

from random import Random

from hexcore.base.hashing import fold_bytes


def test_no_fixed_difference_between_two_moves_gives_one_hash():
    rng = Random(0)
    for _ in range(2000):
        state, move = rng.getrandbits(30), [rng.randrange(46, 200) for _ in range(3)]
        other = [move[0] + 47, move[1] + 38, move[2] - 46]
        assert fold_bytes(state, bytearray(move), 0, 3) != fold_bytes(state, bytearray(other), 0, 3)
