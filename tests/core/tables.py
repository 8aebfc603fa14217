"""Helpers that the tests of several packages share."""

from pathlib import Path

import pytest

from tests.play import NOISY

OUTNUMBER = str(Path(__file__).parents[2] / "examples" / "outnumber.py")

# Gives a test the argument `table`: keywords for `Cluster`.
on_three_tables = pytest.mark.parametrize(
    "table",
    [{"seed": 0}, pytest.param({"seed": 1}, marks=pytest.mark.slow), {"seed": 2, "faults": NOISY}],
    ids=["a", "b", "noisy"],
)


def tap(table, tile, at_ms):
    """Schedules a click for `at_ms` from now, and does not run the table."""
    table.call_at(table.now_ms + at_ms, lambda: table.set_button(tile, True))
    table.call_at(table.now_ms + at_ms + 100, lambda: table.set_button(tile, False))


def claims(state):
    return {number: owner for number, owner in enumerate(state["board"], 1) if owner}
