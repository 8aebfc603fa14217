"""The computer opponent, at each of its levels."""

import multiprocessing
import pickle
import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import pytest

from hexcore.games.tictactwo_rules import MOVE, PLACE, ROLLED
from hexcore.rules.gestures import LONG_PRESS
from hexcore.rules.seats import SKILLS
from hexsim.inputs.errors import InputError
from hexsim.reports.outcome import replica_of
from hexsim.solver import LEVELS, Position, advise
from tests.core.games.sweeps import sweep
from tests.play import Cluster
from tests.sim.solver.referee import (
    AMPLE_S,
    Referee,
    after_claims,
    opening,
    play_match,
    table_for,
    ways_to_end,
)


def tic_tac_two(picture, action, layout="3x3", **options):
    """Player 1, who holds X, has rolled this action."""
    game = opening(layout, "tictactwo", **options).new_game()
    for cell, mark in enumerate(picture.replace(" ", "")):
        game.board.put(cell, ".XO".index(mark))
    game.apply(0, ROLLED | action)
    return game


@pytest.mark.parametrize(
    "options",
    sweep(
        [
            {},
            {"fairness": "swap"},
            {"shape": "group", "length": 4},
            {"length": 4, "fairness": "trap"},
        ],
        3,
    ),
    ids=str,
)
def test_best_gives_nothing_away_and_knows_the_outcome(options):
    rng = random.Random(6)
    referee = Referee(opening("4x2" if options else "3x3", **options))
    for seed in range(25):
        position = referee.wander(rng, seed % 6)
        sign = 1 if position.new_game().turn() == 1 else -1
        advice = advise(position, "best", seed, AMPLE_S)
        value = referee.value(position.state)
        assert referee.value(after_claims(position, advice.cell).state) == value
        assert advice.outcome == ("draw", "win", "loss")[sign * value]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win(level):
    position = after_claims(opening("3x3"), 0, 3, 1, 4)
    assert {advise(position, level, seed).cell for seed in range(8)} == {2}
    game = tic_tac_two("XX. OO. ...", PLACE)
    assert {advise(Position.of(game), level, seed).cell for seed in range(8)} == {2}


def test_fair_always_blocks_and_easy_does_not():
    position = after_claims(opening("3x3"), 0, 8, 1)
    assert {advise(position, "fair", seed).cell for seed in range(12)} == {2}
    assert len({advise(position, "easy", seed).cell for seed in range(12)}) > 2


def test_best_blocks_even_when_lost_or_out_of_time():
    position = after_claims(opening("5x5"), 11, 24, 13)
    assert advise(position, "best", 0, 0).cell == 12
    doomed = after_claims(opening("7x7"), 24, 48, 10, 17, 8)
    advice = advise(doomed, "best", 0, AMPLE_S)
    assert (advice.cell, advice.outcome) == (9, "loss")


def test_a_seed_repeats_its_choice_and_others_vary():
    position = opening("hex19")
    for level in LEVELS[:2]:
        cells = [advise(position, level, seed).cell for seed in range(10)]
        assert cells == [advise(position, level, seed).cell for seed in range(10)]
        assert len(set(cells)) > 1


def test_best_plays_tic_tac_two_by_the_table():
    position = opening("3x3", "tictactwo")
    odds = table_for(position)
    referee = Referee(position)
    rng = random.Random(7)
    for seed in range(60):
        state = referee.wander(rng, rng.randrange(40)).state
        game = referee.at(state)
        player, lifted = game.turn(), game.lifted()
        if not game.awaited():
            continue
        ((unlifted, _),) = referee.click(state, lifted) if lifted < 9 else [(state, 1)]
        best = max(edge for edge, _ in ways_to_end(referee, odds, unlifted, player))
        for _ in range(3):  # At most: put one symbol down, lift another and move it.
            if referee.at(state).awaited():
                advice = advise(replace(position, state=state), "best", seed, AMPLE_S)
                chance = {"win": 1, "loss": 0}.get(advice.outcome, advice.win_chance)
                assert chance == pytest.approx((1 + best) / 2)
                ((state, _),) = referee.click(state, advice.cell)
        assert not referee.at(state).awaited()
        assert ways_to_end(referee, odds, state, player)[0][0] == pytest.approx(best, abs=1e-8)


def test_a_hint_puts_the_wrong_symbol_down():
    game = tic_tac_two("XX. ..X O..", MOVE)
    game.apply(6, MOVE)
    clicks = []
    while not game.is_over():
        clicks.append(advise(Position.of(game), "best", 0, AMPLE_S).cell)
        game.apply(clicks[-1], MOVE)
    assert (clicks, game.winner()) == ([6, 5, 2], 1)


@pytest.mark.parametrize(
    ("layout", "game", "options", "games"),
    [("4x4", "texas3step", {}, 10), ("3x3", "tictactwo", {"die": "quick"}, 20)],
)
def test_fair_beats_easy(layout, game, options, games):
    position = opening(layout, game, **options)
    first = [play_match(position, ["fair", "easy"], seed) for seed in range(games)]
    second = [play_match(position, ["easy", "fair"], seed) for seed in range(games)]
    assert first.count(1) + second.count(2) > 0.6 * 2 * games


@pytest.mark.parametrize(
    ("layout", "game", "options"),
    [
        ("hex61", "texas3step", {"length": 4, "fairness": "trap"}),
        ("8x8", "texas3step", {"length": 5, "grid": "square", "fairness": "swap"}),
        ("hex37", "texas3step", {"length": 6, "shape": "group", "fairness": "corner"}),
        ("hex19", "tictactwo", {"die": "quick", "players": 4}),
        ("3x3", "tictactwo", {"die": "quick", "scoring": True, "points": 0, "six": "again"}),
    ],
)
def test_games_beyond_the_solver_are_played_to_the_end(layout, game, options):
    position = opening(layout, game, **options)
    winner = play_match(position, ["best", "fair", "easy", "best"], 1, time_limit_s=0.01)
    assert 0 <= winner <= position.new_game().players


def test_the_computer_plays_on_tiles_whose_board_grows():
    cluster = Cluster("3x3", seed=3)
    cluster.do("long 5")
    tile = cluster.tiles[1]
    advice = advise(Position.of(replica_of(tile).game))
    assert (advice.cell, advice.gesture) == (cluster.tiles[5].insight.cell, LONG_PRESS)
    cluster.do("long 5")
    for q in range(3):
        cluster.table.add((q, 3))
    cluster.table.run_for(3000)
    report = cluster.click(1)  # The board grows with a move.
    assert replica_of(tile).board.size == 12
    outcomes = []
    while advice := advise(Position.of(replica_of(tile).game), "best", 0, AMPLE_S):
        outcomes.append(advice.outcome)
        (pressed,) = [t for t in cluster.tiles.values() if t.insight.cell == advice.cell]
        for down in True, False:
            cluster.table.set_button(pressed, down)
            cluster.table.run_for(200)
        report = cluster.settle()
    assert (outcomes[0], report["winner"]) == ("win", 1)


def test_positions_reach_another_process():
    positions = [
        opening("4x4", fairness="corner"),
        after_claims(opening("3x3", "noughts.py"), 0, 4, 1),
    ]
    assert pickle.loads(pickle.dumps(positions[0])) == positions[0]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for position in positions:
            asked = (position, "best", 1, AMPLE_S)
            assert pool.submit(advise, *asked).result() == advise(*asked)


def test_there_is_no_advice_once_the_game_is_over_or_where_none_can_start():
    assert advise(after_claims(opening("3x3"), 0, 3, 1, 4, 2)) is None
    assert advise(Position.of(replica_of(Cluster("2x2").tiles[1]).game)) is None


def test_an_unknown_level_is_refused():
    with pytest.raises(InputError, match='Did you mean "best"'):
        advise(opening("3x3"), "bestest")


def test_both_opponents_have_the_same_levels_and_the_released_names_still_work():
    assert set(LEVELS) == set(SKILLS)
    position = opening("4x4")
    for old, new in ("medium", "fair"), ("hard", "best"):
        for seed in range(4):
            assert advise(position, old, seed, AMPLE_S) == advise(position, new, seed, AMPLE_S)
