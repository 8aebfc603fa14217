"""What holds for all the built-in live games."""

import inspect

import pytest

from hexcore.games.live import LIVE
from hexsim import Cluster
from tests.core.games.live.watching import facts, press

each_game = pytest.mark.parametrize("game", LIVE, ids=lambda game: game.name)


def test_new_games_go_at_the_end_of_the_list():
    names = [game.name for game in LIVE]
    assert names == ["firefly", "stepstones", "weave", "puddle", "rally", "heist"]


@each_game
def test_each_is_short_enough_to_serve_as_an_example(game):
    assert len(inspect.getsource(inspect.getmodule(game)).splitlines()) < 120


@each_game
def test_the_hold_that_opens_the_menu_does_nothing_in_the_game(game):
    cluster = Cluster("2x2", game.name)
    cluster.wait(3000)
    # Puddle drops a pebble as soon as the button goes down, so its count is left out.
    before = [each | {"pebbles": 0} for each in facts(cluster)]
    press(cluster, 1, 5300)
    press(cluster, 1, 2200)  # A long press on the first entry leaves the menu.
    cluster.wait(1000)
    assert [each | {"pebbles": 0} for each in facts(cluster)] == before
