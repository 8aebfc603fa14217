"""Random games, played through buttons on randomly turned tiles, match the referee."""

from random import Random

import pytest

from hexcore.rules.board import ANYONE
from hexsim.inputs.layouts import draw_layout, parse_layout
from hexsim.reports.outcome import replica_of
from hexsim.soak.draws import grow_blob, ring
from tests.core.games.sweeps import sweep
from tests.core.games.texas3step_referee import Referee, lines_of
from tests.play import NOISY, Cluster
from tests.shapes import snake, with_holes

SMALL = {
    **{
        name: parse_layout(name) for name in ("3x3", "4x4", "5x2", "hex7", "hex19", "tri6", "tri15")
    },
    "ring": ring(3),
    "snake": snake(40),
    "holes": with_holes("hex37", 2),
}
LARGEST = {
    "hex217": parse_layout("hex217"),
    "tri253": parse_layout("tri253"),
    "snake255": snake(255),
    "blob255": grow_blob(Random(1), 255, 0.5),
}


def play_random_games(layout, seed, games, faults=None, reach=None, **options):
    """Returns every state seen. Clicks fall on any tile within reach, so some are refused."""
    rng = Random(seed)
    cluster = Cluster(layout, seed=seed, faults=faults, **options)
    numbers = range(1, len(layout) + 1)[-(reach or 0) :]
    seen = []
    for _ in range(games):
        referee = Referee(layout, **options)
        clicks = []
        while True:
            legal = [number for number in numbers if referee.allows(number)]
            clicks.append(rng.choice(legal if legal and rng.random() < 0.85 else numbers))
            referee.click(clicks[-1])
            seen.append(cluster.click(clicks[-1]))
            expected = referee.verdict()
            assert {key: seen[-1][key] for key in expected} == expected, (
                f"seed {seed}, {options}, clicks {clicks} on\n{draw_layout(layout)}"
            )
            if not legal:
                break
        if games > 1:
            cluster.do(f"long {rng.choice(numbers)}" if referee.claims > 1 else "wait 0")
            assert not any(cluster.settle()["board"]) or referee.claims < 2
    return seen


@pytest.mark.parametrize(("name", "count"), [("3x3", 7), ("4x4", 20), ("hex19", 27)])
def test_the_referee_and_the_board_both_find_the_known_number_of_lines(name, count):
    assert len(lines_of(parse_layout(name), 3)) == count
    board = replica_of(Cluster(name).tiles[1]).board
    assert sum(board.lines_through(cell, 3, ANYONE) for cell in range(board.size)) == 3 * count


@pytest.mark.parametrize("name", sweep(SMALL, 3))
def test_games_match_and_faults_change_nothing(name):
    games = 2 if len(SMALL[name]) < 20 else 1
    clean = play_random_games(SMALL[name], 1, games)
    assert play_random_games(SMALL[name], 1, games, NOISY) == clean
    assert clean[-1]["result"] != "open"


@pytest.mark.slow
@pytest.mark.parametrize("name", LARGEST)
def test_games_match_on_the_largest_layouts(name):
    faults = NOISY if name in ("hex217", "snake255") else None
    seen = play_random_games(LARGEST[name], 2, 1, faults, reach=9)
    assert sum(map(bool, seen[-1]["board"])) >= 5


def test_random_layouts_end_in_every_way():
    endings = set()
    for seed in range(25):
        rng = Random(seed)
        last = play_random_games(grow_blob(rng, rng.randint(3, 12), rng.random()), seed, 1)[-1]
        endings.add((last["result"], last["winner"], 0 in last["board"]))
    assert {
        ("win", 1, True),
        ("win", 2, True),
        ("draw", None, True),
        ("open", None, True),
    } <= endings


@pytest.mark.parametrize("fairness", ["none", "swap", "corner", "trap"])
@pytest.mark.parametrize(
    ("name", "options"),
    sweep(
        [
            ("4x4", {"length": 4}),
            ("5x4", {"length": 4, "grid": "square"}),
            ("hex19", {"length": 5}),
            ("6x3", {"length": 6}),
        ],
        4,
    ),
)
def test_games_of_lines_match_under_every_fairness_rule(name, options, fairness):
    seen = play_random_games(parse_layout(name), 3, 2, NOISY, fairness=fairness, **options)
    assert seen[-1]["result"] != "open"


@pytest.mark.parametrize("fairness", ["none", "swap", "corner"])
@pytest.mark.parametrize(
    ("name", "length"), sweep([("3x3", 4), ("tri15", 6), ("ring", 3), ("hex7", 5)], 4)
)
def test_games_of_groups_match_under_every_fairness_rule(name, length, fairness):
    options = {"shape": "group", "length": length, "fairness": fairness}
    assert play_random_games(SMALL[name], 4, 2, NOISY, **options)[-1]["result"] != "open"
