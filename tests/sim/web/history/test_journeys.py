"""Runs a few of the random journeys that journey.py describes."""

import pytest

from tests.sim.web.history.journey import travel


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 15))]
)
def test_undo_the_status_and_save_hold_after_every_step_of_a_random_journey(seed):
    travel(seed)
