"""The solver against a plain memoised minimax, on every opening with lines of three.

    pytest tests/benchmarks/test_solver.py --benchmark-enable

In an ordinary test run nothing is timed, and the minimax runs only on the smallest layout.
"""

from functools import cache

import pytest

from hexsim.inputs.layouts import DIRECTIONS, parse_layout
from hexsim.solver import claims
from tests.sim.solver.referee import solved

COMPARED = ["4x3", "4x4", "hex19"]


def pytest_generate_tests(metafunc):
    if metafunc.function is test_plain_minimax:
        timed = metafunc.config.getoption("benchmark_enable")
        metafunc.parametrize("layout", COMPARED if timed else COMPARED[:1])


def plain_minimax(layout):
    """On bit masks, taking a win at once and stopping at the first winning move."""
    bit = {place: 1 << n for n, place in enumerate(parse_layout(layout))}
    runs = [
        [(q + n * dq, r + n * dr) for n in range(3)] for q, r in bit for dq, dr in DIRECTIONS[:3]
    ]
    lines = [sum(bit[place] for place in run) for run in runs if all(p in bit for p in run)]
    through = {cell: [line for line in lines if line & cell] for cell in bit.values()}

    @cache
    def value(mine, theirs):
        blanks = [cell for cell in through if not cell & (mine | theirs)]
        if any((mine | cell) & line == line for cell in blanks for line in through[cell]):
            return 1
        best = -1 if blanks else 0
        for cell in blanks:
            if (best := max(best, -value(theirs, mine | cell))) == 1:
                break
        return best

    return [("draw", "win", "loss")[-value(0, cell)] for cell in through]


def from_cold(layout):
    claims.targets_for.cache_clear()
    return solved(layout)


def test_plain_minimax(benchmark, layout):
    benchmark.group = layout
    assert benchmark.pedantic(plain_minimax, (layout,), rounds=3) == solved(layout)["openings"]


@pytest.mark.parametrize("layout", [*COMPARED, "hex37"])
def test_solver(benchmark, layout):
    benchmark.group = layout
    assert benchmark.pedantic(from_cold, (layout,), rounds=9)["complete"]
