"""Whatever state a neighbour sends, one that a game calls sound can be played and drawn."""

from random import Random

import pytest

from hexcore.games import BUILT_IN
from hexcore.rules.cells import DATA_BYTES
from hexcore.rules.gestures import CLICK, LONG_PRESS
from hexsim.inputs.catalogue import Choice
from hexsim.inputs.layouts import parse_layout
from hexsim.playing.solo import Solo

LAYOUTS = [parse_layout(name) for name in ("1x1", "3x3", "4x4", "hex7")]


def damage(board, rng):
    value = rng.choice((rng.randrange(8), rng.randrange(256)))
    cell = rng.randrange(board.size)
    kind = rng.randrange(4)
    if kind == 0:
        board.put(cell, value % 7)
    elif kind == 1:
        board.marks[cell] = value
    else:
        board.data[rng.randrange(DATA_BYTES if kind == 2 else 8)] = value


@pytest.mark.parametrize("index", range(len(BUILT_IN)), ids=[game.name for game in BUILT_IN])
def test_a_damaged_state_is_refused_or_safe(index):
    rng = Random(index)
    verdicts = []
    for _ in range(1500):
        layout = rng.choice(LAYOUTS)
        solo = Solo(Choice(setup=index + len(BUILT_IN) * rng.getrandbits(24)), layout)
        game = solo.game
        if game.option_conflict():
            continue
        solo.problem = None  # A game under way is taken on whatever layout it has.
        for _ in range(rng.randrange(12)):
            solo.press(rng.randint(1, len(layout)))
        for _ in range(rng.randint(1, 4)):
            damage(game.board, rng)
        verdicts.append(game.is_sound())
        for _ in range(6 if verdicts[-1] else 0):
            solo.leds(rng.choice((0, 1500, 7000, 60_000)), rng.getrandbits(28))
            assert 1 <= game.turn() <= game.players
            assert game.prompt()
            solo.press(rng.randint(1, len(layout)), rng.choice((CLICK, CLICK, LONG_PRESS)))
            assert game.is_sound()
    assert 0.1 < sum(verdicts) / len(verdicts) < 0.9
