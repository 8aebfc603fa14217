"""The Texas3Step prover against minimax on the real game."""

import random
from dataclasses import replace

import pytest

from hexcore.base.hexes import SPOTS
from hexsim.inputs.errors import InputError
from hexsim.inputs.layouts import parse_layout
from hexsim.solver import Position, geometry
from hexsim.solver.claims import Analysis
from hexsim.solver.limits import Deadline
from tests.core.games.sweeps import sweep
from tests.sim.solver.referee import AMPLE_S, Referee, after_clock_reads, blob, opening, solved

VARIANTS = [
    {},
    {"length": 4},
    {"fairness": "swap"},
    {"fairness": "corner"},
    {"length": 4, "fairness": "trap"},
    {"shape": "group"},
    {"shape": "group", "length": 4, "fairness": "swap"},
    {"shape": "group", "length": 5, "fairness": "corner"},
]


def named(options):
    return "-".join(map(str, options.values())) if isinstance(options, dict) else None


def true_values(position):
    referee = Referee(position)
    sign = 1 if referee.game.turn() == 1 else -1
    return {cell: sign * referee.value(after) for cell, after in referee.clicks(position.state)}


def proved(position, deadline=None, **limits):
    analysis = Analysis(position, **limits)
    list(analysis.deepen(deadline or Deadline(AMPLE_S)))
    return {cell: claim.bounds() for claim in analysis.claims for cell in claim.cells}


def assert_agrees(position):
    assert proved(position) == {cell: (v, v) for cell, v in true_values(position).items()}, position


def playable_blob(rng, size, options):
    while True:
        try:
            return opening(blob(rng, size), **options)
        except InputError:
            pass


def endgame(position, rng, blanks):
    """A random position with this many blank cells. Few random games last so long."""
    referee = Referee(position)
    while True:
        state = position.state
        while state[: referee.size].count(0) > blanks:
            cells = rng.sample(range(referee.size), referee.size)
            tries = (after for cell in cells for after, _ in referee.click(state, cell))
            if not (state := next((s for s in tries if not referee.at(s).is_over()), None)):
                break
        else:
            return replace(position, state=state)


@pytest.mark.parametrize("options", sweep(VARIANTS, 3), ids=named)
def test_openings_of_random_layouts(options):
    rng = random.Random(1)
    for size in (6, 7) if options.get("fairness") == "swap" else (6, 7, 8):
        assert_agrees(playable_blob(rng, size, options))


@pytest.mark.parametrize("options", sweep(VARIANTS, 3), ids=named)
def test_endgames_of_larger_layouts(options):
    rng = random.Random(2)
    for size in 10, 11, 12, 13, 14, 15:
        assert_agrees(endgame(playable_blob(rng, size, options), rng, blanks=7))


@pytest.mark.parametrize(
    ("layout", "options"),
    [
        ("4x3", {"grid": "square"}),
        ("4x4", {"grid": "square", "length": 4}),
        ("4x4", {"grid": "square", "length": 4, "fairness": "trap"}),
        ("5x3", {"length": 5, "fairness": "trap"}),
        ("hex19", {"shape": "group", "length": 6}),
    ],
    ids=named,
)
def test_endgames_of_named_layouts(layout, options):
    rng = random.Random(3)
    for _ in range(5):
        assert_agrees(endgame(opening(layout, **options), rng, blanks=7))


def test_player_2_may_swap_or_not():
    position = opening("4x2", shape="group", fairness="swap")
    for cell, after in Referee(position).clicks(position.state):
        reply = replace(position, state=after)
        assert cell in proved(reply)
        assert_agrees(reply)


def test_a_square_board_that_has_grown_out_of_shape():
    rng = random.Random(4)
    game = Referee(opening("3x3", grid="square")).wander(rng, 4).new_game()
    present = bytearray(SPOTS)
    present[3] = present[3 << 5 | 1] = present[31] = 1
    assert game.board.grow(present)
    assert_agrees(Position.of(game))


@pytest.mark.parametrize("options", [{}, {"length": 4, "fairness": "trap"}], ids=named)
def test_a_tiny_table_stays_tiny_and_changes_no_result(options):
    position = opening("4x2" if options else "4x4", **options)
    analysis = Analysis(position, table_bytes=3000)
    sizes = [len(analysis.prover) for _ in analysis.deepen(Deadline(AMPLE_S))]
    assert analysis.prover.positions > 10 * analysis.prover.capacity
    assert max(sizes) <= analysis.prover.capacity + 1
    assert proved(position, table_bytes=3000) == proved(position)


@pytest.mark.parametrize("options", [{}, {"fairness": "swap"}], ids=named)
def test_what_is_known_when_time_runs_out_is_true(options):
    position = opening("4x4", **options)
    truth = proved(position)
    partial = [proved(position, after_clock_reads(2**power)) for power in range(12)]
    for bounds in partial:
        assert all(least <= truth[cell][0] <= most for cell, (least, most) in bounds.items())
    assert len({str(bounds) for bounds in partial}) > 2


@pytest.mark.parametrize("layout", ["hex37", "15x2", "tri55"])
def test_large_boards_with_lines_of_three_need_few_positions(layout):
    assert solved(layout, deadline=after_clock_reads(50_000))["complete"]


@pytest.mark.parametrize(
    ("layout", "grid", "count"),
    [
        ("hex19", "hex", 12),
        ("tri10", "hex", 6),
        ("4x4", "hex", 4),
        ("4x3", "hex", 2),
        ("4x4", "square", 8),
        ("4x3", "square", 4),
    ],
)
def test_symmetries_keep_lines(layout, grid, count):
    board = opening(parse_layout(layout), grid=grid).new_game().board
    lines = geometry.lines(board, 3)
    symmetries = geometry.symmetries(board)
    assert len(symmetries) == count
    for symmetry in symmetries:
        images = [sum(1 << symmetry[cell] for cell in geometry.bits(line)) for line in lines]
        assert sorted(images) == lines
