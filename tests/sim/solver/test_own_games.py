"""Games that the solver has never seen, reached through the Game interface alone."""

import random

import pytest

from hexcore.rules.gestures import CLICK, LONG_PRESS
from hexsim.inputs.errors import InputError
from hexsim.solver import advise, playouts
from hexsim.solver.anygame import press_worths
from hexsim.solver.claims import Analysis
from hexsim.solver.graph import Graph
from hexsim.solver.limits import Deadline
from hexsim.solver.rules import Rules
from tests.sim.solver.referee import (
    AMPLE_S,
    OWN_GAMES,
    after_claims,
    after_clock_reads,
    opening,
    play_match,
    solved,
)

OUTNUMBER = str(OWN_GAMES.parents[3] / "examples" / "outnumber.py")


def test_noughts_and_crosses_has_5478_states_and_is_drawn():
    graph = Graph(opening("3x3", "noughts.py"), Deadline(AMPLE_S))
    assert graph.size == 5478
    assert set(press_worths(graph, 1, Deadline(AMPLE_S)).values()) == {(0, 0)}


def test_when_a_line_loses_only_the_centre_draws():
    openings = solved("3x3", "noughts.py", line="loses")["openings"]
    assert openings == [*["loss"] * 4, "draw", *["loss"] * 4]


def test_chances_are_found_where_a_game_does_not_list_them():
    # With the better press, p = 1/3 + 2/3 * (1 - p).
    assert solved("2x1", "duel.py")["first_player_wins"] == pytest.approx(3 / 5)
    advice = advise(opening("2x1", "duel.py"), "best", 0, AMPLE_S)
    assert (advice.cell, advice.gesture) == (0, LONG_PRESS)
    assert advice.win_chance == pytest.approx(3 / 5)


def test_listed_chances_are_used():
    # Player 2 captures with the greater roll, in 15 of 36 cases. Otherwise each keeps a tile.
    report = solved("2x1", OUTNUMBER)
    assert (report["first_player_wins"], report["draw"]) == (0, pytest.approx(21 / 36))


def test_endless_play_is_a_draw():
    assert solved("3x1", "stairs.py")["openings"] == ["draw", "draw", None]


def test_a_winner_takes_the_quickest_win():
    position = opening("3x1", "stairs.py", turns="never")
    assert {advise(position, "best", seed, AMPLE_S).cell for seed in range(10)} == {1}


def test_a_fault_in_the_game_names_its_line():
    for attempt in (
        lambda: solved("3x1", "stairs.py", top="crashes"),
        lambda: advise(opening("3x1", "stairs.py", top="crashes"), "best", 0, AMPLE_S),
    ):
        with pytest.raises(InputError, match=r"stairs\.py, line \d+: ZeroDivisionError"):
            attempt()


def test_listing_stops_at_its_memory_limit_with_true_bounds():
    position = after_claims(opening("4x4", "noughts.py"), 5, 0)
    graph = Graph(position, Deadline(AMPLE_S), size_bytes=4_000_000)
    assert graph.is_full and not graph.is_whole
    worths = press_worths(graph, 1, Deadline(AMPLE_S))
    analysis = Analysis(after_claims(opening("4x4", grid="square"), 5, 0))
    list(analysis.deepen(Deadline(AMPLE_S)))
    for claim in analysis.claims:
        least, most = worths[claim.cells[0], CLICK]
        assert round(least) <= claim.bounds()[0] <= round(most)
    assert {(round(least), round(most)) for least, most in worths.values()} == {(1, 1), (-1, 1)}


def test_a_game_too_large_for_the_time_is_unknown():
    assert solved("5x5", "noughts.py", after_clock_reads(50))["result"] == "unknown"
    assert solved("5x5", OUTNUMBER, after_clock_reads(20))["first_player_wins"] is None


def test_three_players_can_be_played_but_not_solved():
    with pytest.raises(InputError, match="two players"):
        solved("3x3", "noughts.py", players=3)
    assert play_match(opening("3x3", "noughts.py", players=3), ["fair", "easy", "easy"], 1) <= 3


def test_tree_search_blocks_a_line():
    position = after_claims(opening("3x3", "noughts.py"), 0, 4, 1)
    state = position.state
    rules = Rules(position)
    for seed in range(3):
        rng = random.Random(seed)
        presses = playouts.sensible_presses(rules, state, rng)
        assert playouts.best_press(rules, state, presses, 500, rng, Deadline(AMPLE_S))[0] == 2


def test_fair_beats_easy_at_a_game_of_chance():
    position = opening("3x2", OUTNUMBER)
    first = [play_match(position, ["fair", "easy"], seed) for seed in range(8)]
    second = [play_match(position, ["easy", "fair"], seed) for seed in range(8)]
    assert first.count(1) + second.count(2) > first.count(2) + second.count(1)
