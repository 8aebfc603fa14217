"""The Tic-Tac-Two table against the real game.

Each value must equal the mean, over the real game's rolls, of the best that its clicks allow.
Only the values of perfect play do that everywhere.
"""

import random

import pytest

from hexsim.solver.graph import Graph
from hexsim.solver.limits import Deadline, Unsolvable
from hexsim.solver.odds import OddsTable
from tests.core.games.sweeps import sweep
from tests.sim.solver.referee import (
    AMPLE_S,
    Referee,
    after_clock_reads,
    opening,
    solved,
    table_for,
    ways_to_end,
)

CLOSE = 1e-8


@pytest.mark.parametrize(
    ("layout", "options"),
    sweep(
        [
            ("3x3", {}),
            ("3x3", {"grid": "hex", "six": "again", "first": "o"}),
            ("3x3", {"die": "quick", "scoring": True, "points": 3}),
            ("tri6", {"scoring": True, "points": 2}),
            ("4x1", {"scoring": True, "points": 3, "six": "again", "die": "quick"}),
            ("hex7", {"die": "quick"}),
            ("4x2", {"length": 4}),
            ("O O O O\n O O O O\n  O O O", {"die": "quick"}),
        ],
        5,
    ),
    ids=str,
)
def test_every_value_follows_from_the_real_rules(layout, options):
    position = opening(layout, "tictactwo", **options)
    odds = table_for(position)
    rng = random.Random(5)
    referee = Referee(position)
    checked = set()
    while len(checked) < 60:
        state = referee.wander(rng, rng.randrange(70)).state
        game = referee.at(state)
        if game.awaited():
            continue
        checked.add(state)
        player = game.turn()
        ((edge, draw),) = ways_to_end(referee, odds, state, player)
        mean_edge = fewest_draws = most_draws = 0
        for rolled, chance in referee.click(state, 0):
            ways = ways_to_end(referee, odds, rolled, player)
            best = max(way[0] for way in ways)
            draws = [way[1] for way in ways if way[0] > best - CLOSE]
            mean_edge += chance * best
            fewest_draws += chance * min(draws)
            most_draws += chance * max(draws)
        assert edge == pytest.approx(mean_edge, abs=CLOSE)
        assert fewest_draws - CLOSE < draw < most_draws + CLOSE


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"die": "quick", "scoring": True, "points": 1}], ids=str)
def test_listing_the_real_games_states_gives_the_same_chances(options):
    position = opening("3x1", "tictactwo", **options)
    deadline = Deadline(AMPLE_S)
    graph = Graph(position, deadline)
    win, _ = table_for(position).chances(position.new_game())
    assert graph.chance_of_win(graph.values(deadline), 1, deadline) == pytest.approx(win, abs=1e-6)


def test_work_resumes_where_it_stopped():
    position = opening("3x3", "tictactwo")
    odds = OddsTable(position.new_game())
    calls = 0
    while not odds.is_exact:
        odds.improve(after_clock_reads(5))
        calls += 1
    assert calls > 3
    assert odds.chances(position.new_game()) == table_for(position).chances(position.new_game())


def test_an_unfinished_table_gives_only_an_estimate():
    reports = [solved("3x3", "tictactwo", after_clock_reads(looks)) for looks in (1, 30)]
    assert [report["first_player_wins"] for report in reports] == [None, None]
    assert reports[0]["estimate"] is None
    assert reports[1]["estimate"] == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(
    ("layout", "options", "advice"),
    [
        ("hex19", {}, "smaller layout"),
        ("4x4", {"grid": "hex"}, "fewer tiles"),
        ("3x3", {"scoring": True, "points": 99}, "fewer points"),
        ("3x3", {"scoring": True, "points": 0}, "Give a target"),
        ("3x3", {"players": 3}, "--players 2"),
    ],
)
def test_a_refusal_says_what_to_change(layout, options, advice):
    with pytest.raises(Unsolvable, match=advice):
        solved(layout, "tictactwo", **options)
