"""Tic-Tac-Two's rules, against a referee and in cases worked out from the rules."""

import functools
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from hexcore.base.dice import Dice
from hexcore.rules.game import MAX_MOVE
from hexcore.rules.gestures import CLICK
from hexsim.inputs.catalogue import choose
from hexsim.inputs.layouts import parse_layout
from hexsim.playing.solo import Solo
from hexsim.reports.outcome import result_of
from hextools.cli import main
from hextools.replay.recorder import Recorder
from tests.core.games.sweeps import sweep
from tests.core.games.tictactwo_referee import Referee
from tests.locked_heap import RUNTIMES, replay_on
from tests.play import NOISY, Cluster

UPRIGHT_RHOMBUS = "  O\n O O\nO O O\n O O\n  O"
LEANING_BACK = "  O O O O\n O O O O\nO O O O"
VARIANTS = {
    "classic": ("3x3", {}),
    "hex grid": ("3x3", {"grid": "hex", "die": "quick"}),
    "hexagon": ("hex7", {"die": "quick", "first": "o"}),
    "again": (UPRIGHT_RHOMBUS, {"six": "again", "die": "quick", "theme": "sexes"}),
    "lines of four": (LEANING_BACK, {"length": 4, "die": "quick", "grid": "square"}),
    "lines of five": ("5x1", {"length": 5, "die": "quick"}),
    "lines of six": ("6x1", {"length": 6, "die": "quick", "scoring": True}),
    "points": ("4x3", {"scoring": True, "points": 2, "die": "quick"}),
    "full grid": ("3x3", {"scoring": True, "points": 0, "die": "quick"}),
    "three": ("3x3", {"players": 3, "die": "quick", "first": "o"}),
    "four": ("tri6", {"players": 4, "die": "quick", "scoring": True}),
    "five": ("3x3", {"players": 5, "die": "quick"}),
    "six": ("3x3", {"players": 6, "die": "quick", "six": "again"}),
}


def watch(dice, rolls):
    """Copy each roll of these dice to a list."""
    roll = dice.roll
    dice.roll = lambda: (rolls.append(roll()), rolls[-1])[1]
    return dice


def pick_tile(referee, rng):
    """Mostly a legal click, and sometimes any."""
    if rng.random() < 0.1:
        return rng.randint(1, len(referee.places))
    return rng.choice(referee.targets())


@functools.cache
def refereed_cluster(name):
    """A whole game through buttons under loss, checked after each click. Returns its recording."""
    layout, options = VARIANTS[name]
    recorder = Recorder()
    rng = Random(name)
    cluster = Cluster(layout, "tictactwo", len(name), NOISY, prepare=recorder.attach, **options)
    rolls = []
    for tile in cluster.tiles.values():
        watch(tile.core.dice, rolls)
    referee = Referee(cluster.layout, rolls, **options)
    while referee.result == "open":
        number = pick_tile(referee, rng)
        seen = cluster.click(number)
        referee.click(number)
        assert referee.expected().items() <= seen.items()
        assert not rolls
        if rng.random() < 0.1 or referee.result != "open":
            cluster.do("wait 3200")  # For the lights that follow a roll, and the score.
    return recorder


@pytest.mark.parametrize("name", sweep(VARIANTS, 3))
def test_a_lossy_game_matches_the_referee_and_allocates_nothing(name, tmp_path):
    verdict = replay_on("unix", refereed_cluster(name), tmp_path)
    assert verdict.failure is None, verdict


@pytest.mark.parametrize("name", ["points", "three"])
def test_it_needs_no_more_than_31_bit_integers(name, tmp_path):
    verdict = replay_on(RUNTIMES[1], refereed_cluster(name), tmp_path)
    assert verdict.failure is None, verdict


@pytest.mark.parametrize("seed", sweep(range(60), 2))
def test_any_mix_of_options_matches_the_referee(seed):
    rng = Random(seed)
    layout = parse_layout(rng.choice(["3x3", "4x4", "5x3", "hex19", "tri10", LEANING_BACK]))
    options = {
        option.name: rng.choice(option.values) for option in choose("tictactwo").game.options
    }
    options |= {
        "length": rng.choice((3, 4)) if len(layout) > 9 else 3,
        "points": rng.choice((0, 2, 5)),
    }
    options["grid"] = rng.choice(("auto", "hex"))
    rolls = []
    solo = Solo(choose("tictactwo", options), layout, watch(Dice(seed), rolls))
    game = solo.game
    referee = Referee(layout, rolls, **options)
    for _ in range(300):
        assert [n for n, c in enumerate(solo.cells, 1) if game.chances(c)] == referee.targets()
        number = pick_tile(referee, rng)
        solo.press(number)
        referee.click(number)
        seen = {
            "result": result_of(game),
            "winner": game.winner() or None,
            "turn": None if game.is_over() else game.turn(),
            "board": [game.board.owners[cell] for cell in solo.cells],
            "winning": [n for n, cell in enumerate(solo.cells, 1) if game.is_winning(cell)],
        }
        assert referee.expected().items() <= (seen | game.facts()).items()
        assert game.is_sound()
        if game.is_over():
            break


@pytest.mark.parametrize("options", [{}, {"players": 4, "die": "quick"}, {"six": "again"}], ids=str)
def test_a_neighbour_may_send_just_the_moves_that_a_click_can_make(options):
    solo = Solo(choose("tictactwo", options), parse_layout("3x3"))
    game, rng = solo.game, Random(1)
    for _ in range(40):
        cell = rng.choice(solo.cells)
        allowed = {move for move in (*range(520), MAX_MOVE) if game.allows(cell, move)}
        assert allowed == set(game.chances(cell))
        solo.press(rng.randint(1, 9))


def test_chances_weighs_each_move_as_the_two_dice_do():
    solo = Solo(choose("tictactwo", {"die": "quick", "players": 3}), parse_layout("3x3"))
    assert sorted(solo.game.chances(0).values()) == [1, 1, 2, 2, 6]


def play(dice, clicks, layout="3x3", **options):
    return Cluster(layout, "tictactwo", dice=dice, **options).click(*clicks)


def placing(*tiles):
    """The clicks of turns that each roll on tile 1 and then act on one tile."""
    return [number for tile in tiles for number in (1, tile)]


def test_a_line_wins_for_whoever_holds_its_symbol():
    end = play([1, 1, 1, 5, 5, 4], [*placing(1, 2, 3), 1, 1, 1, 2])
    assert (end["winner"], end["winning"]) == (1, [1, 2, 3])  # Player 2 flipped their own O.


def test_the_long_diagonal_counts_only_on_squares():
    assert play([1] * 5, placing(1, 2, 5, 3, 9))["winning"] == [1, 5, 9]
    assert play([1] * 5, placing(1, 2, 5, 3, 9), grid="hex")["result"] == "open"


def test_a_full_grid_plays_on_and_place_passes():
    end = play([1] * 10, [*placing(1, 2, 3, 5, 4, 6, 8, 7, 9), 1])
    assert (end["result"], end["turn"], end["roll"]) == ("open", 1, None)


def test_the_second_die_is_rolled_again_above_the_last_multiple():
    assert play([6, 5, 6, 2], [1], players=5)["symbols"] == [3, 2, 1, 4, 5]


def test_moving_onto_a_standing_line_scores_nothing_new():
    cluster = Cluster("4x3", "tictactwo", dice=[1] * 7 + [2], scoring=True)
    assert cluster.click(*placing(1, 9, 2, 10, 3, 12, 6))["scores"] == [1, 0]
    end = cluster.click(1, 6, 2)
    assert (end["scores"], end["board"][:6]) == ([1, 0], [1, 1, 1, 0, 0, 0])


def test_points_stay_with_the_player_when_sides_change():
    end = play([1] * 5 + [6], [*placing(1, 4, 2, 5, 3), 1], scoring=True)
    assert (end["scores"], end["symbols"]) == ([1, 0], [2, 1])


def test_a_rebooted_tile_comes_back_in_the_middle_of_a_move():
    cluster = Cluster("3x3", "tictactwo", dice=[1, 6, 2], faults=NOISY)
    cluster.click(1, 5, 1, 1, 5)
    end = cluster.do("reboot 5", "reboot 9", "click 9")
    assert (end["board"], end["symbols"], end["turn"]) == ([0] * 8 + [1], [2, 1], 2)


def test_the_square_grid_holds_when_tiles_are_added():
    cluster = Cluster("3x3", "tictactwo", dice=[1] * 5)
    cluster.click(*placing(5, 2))
    cluster.do("add 3,3", "add 3,2")
    assert cluster.click(*placing(9, 3, 10))["winning"] == [5, 9, 10]


def test_the_example_scenario_ends_as_it_expects():
    example = Path(__file__).parents[3] / "examples" / "tictactwo.toml"
    assert main(["run", str(example), "--loss", "0.3", "--json"]) == 0


def test_a_long_press_resets_even_with_a_roll_awaited():
    cluster = Cluster("3x3", "tictactwo", dice=[6, 1], first="o")
    end = cluster.do("click 1", "click 1", "long 4")
    assert (end["roll"], end["symbols"], end["turn"]) == (None, [2, 1], 1)


def test_a_layout_with_no_line_takes_no_roll():
    end = play([1], [1], layout="2x2")
    assert (end["roll"], end["problem"]) == (None, "the layout has no way to win")


def chi_squared(items, kinds):
    counts = Counter(items)
    assert len(counts) == kinds
    return sum((count - len(items) / kinds) ** 2 for count in counts.values()) * kinds / len(items)


def test_the_die_is_fair_over_many_tiles_and_turns():
    """The limits are the 99.9th percentiles of chi-squared with 5 and 35 degrees of freedom."""
    game = Solo(choose("tictactwo"), parse_layout("3x3")).game
    # Consecutive seeds are the worst case for a weak generator.
    tiles = [
        [game.move_for(0, CLICK, dice) & 7 for _ in range(40)] for dice in map(Dice, range(2000))
    ]
    assert chi_squared([roll for rolls in tiles for roll in rolls], 6) < 20.5
    assert chi_squared([rolls[0] for rolls in tiles], 6) < 20.5
    one_after_another = [pair for r in tiles for pair in zip(r[::2], r[1::2], strict=True)]
    assert chi_squared(one_after_another, 36) < 66.6
    side_by_side = [
        pair
        for a, b in zip(tiles[::2], tiles[1::2], strict=True)
        for pair in zip(a, b, strict=True)
    ]
    assert chi_squared(side_by_side, 36) < 66.6


@pytest.mark.parametrize(("players", "limit"), [(3, 10.8), (4, 13.8), (5, 16.3), (6, 18.5)])
def test_the_second_die_picks_evenly_among_the_others(players, limit):
    game = Solo(choose("tictactwo", {"players": players}), parse_layout("3x3")).game
    dice = Dice(players)
    moves = [game.move_for(0, CLICK, dice) for _ in range(20_000)]
    assert chi_squared([move for move in moves if move & 7 == 6], players - 1) < limit
