"""The tiles as a player. `python -m docs.generate.opponent_figures` plays many more games."""

import json
from pathlib import Path
from random import Random

import pytest

from hexcore.games.tictactwo_rules import MOVE, ROLLED
from hexcore.opponent.turn import THINKING_MS
from hexsim import Cluster
from hexsim.reports.menu_key import describe_menu
from hexsim.soak.draws import grow_blob, random_choice
from hextools.cli import main
from hextools.maker import template
from tests.core.games.sweeps import sweep
from tests.core.opponent.duels import Duel

OUTNUMBER = str(Path(__file__).parents[3] / "examples/outnumber.py")
LARGEST = "\n".join(" " * (row % 2) + "O " * 17 for row in range(15))
WORTH = """
    def worth(self, cell):  # The rolls that capture, less the sides left open.
        board = self.board
        worth = 0
        for direction in range(board.directions):
            other = board.neighbour(cell, direction)
            if other != NO_CELL and board.owners[other] == BLANK:
                worth -= 1
            elif other != NO_CELL and board.owners[other] != self.turn():
                worth += 6 - board.marks[other]
        return worth
"""
PASSING = """
from hexcore.api import CLICK, Game

class Passing(Game):  # Whoever takes the last tile loses, and only a long press takes two.
    name = "passing"
    def move_for(self, cell, gesture, dice): return 1 if gesture == CLICK else 2
    def allows(self, cell, move): return cell == self.board.data[0] < self.board.size - move + 1
    def apply(self, cell, move):
        self.board.data[0] += move
        self.pass_turn()
        if self.board.data[0] == self.board.size:
            self.finish(self.turn())
    def look(self, cell, lights): pass
"""


@pytest.mark.parametrize(
    "options",
    sweep(
        [
            {},
            {"grid": "square"},
            {"fairness": "swap"},
            {"fairness": "corner", "length": 4},
            {"fairness": "trap", "length": 4},
            {"shape": "group", "length": 5},
            {"shape": "group", "length": 4, "fairness": "swap"},
        ],
        6,
    ),
    ids=str,
)
def test_texas3step_on_twelve_tiles_is_played_perfectly_and_in_time(options):
    for layout in ["4x3"] + [grow_blob(Random(3), 12, 0)] * ("grid" not in options):
        duel = Duel(layout, **options)
        assert not duel.solo.problem and duel.faults(3) == []
        assert duel.longest_us < 1000 * THINKING_MS


@pytest.mark.parametrize(
    ("layout", "game", "options"),
    sweep(
        [
            ("hex19", "texas3step", {"length": 4, "fairness": "trap"}),
            ("5x5", "texas3step", {"length": 5, "shape": "group"}),
            ("hex37", template.__file__, {"length": "4"}),
        ],
        3,
    ),
)
def test_it_never_misses_a_win_in_one_or_the_only_block(layout, game, options):
    duel = Duel(layout, game, **options)
    wins = blocks = 0
    while min(wins, blocks) < 4:
        duel.again()
        while not duel.game.is_over():
            winning, safe = duel.winning_cells(), duel.safe_cells()
            if winning or len(safe) == 1:
                assert duel.choice()[0] in (winning or safe)
                wins, blocks = wins + bool(winning), blocks + (not winning)
            duel.random()


@pytest.mark.parametrize("game", ["texas3step", template.__file__])
def test_it_finds_the_block_and_the_win_on_the_largest_board(game):
    duel = Duel(LARGEST, game)
    for number in (254, 100, 255):
        duel.solo.press(number)
    assert duel.choice()[0] == duel.solo.cells[252]
    duel.solo.press(1)
    assert duel.choice()[0] == duel.solo.cells[252]


@pytest.mark.slow
@pytest.mark.parametrize("seat", [1, 2])
def test_it_beats_a_random_player_on_hex19_and_easy_can_be_beaten(seat):
    duel = Duel("hex19", length=4, seed=seat)
    assert duel.results(8, "best", duel.random, seat) == [8, 0, 0]
    duel = Duel("3x3", seed=seat)
    assert duel.results(100, "easy", duel.child, seat)[2] > 25
    assert duel.results(30, "best", duel.child, 1)[2] == 0


def test_tic_tac_two_takes_a_win_that_needs_a_lift_and_a_drop():
    duel = Duel("3x3", "tictactwo")
    for number, symbol in ((1, 1), (2, 1), (6, 1), (7, 2)):
        duel.board.put(duel.solo.cells[number - 1], symbol)
    duel.game.apply(0, ROLLED | MOVE)
    duel.tiles()
    duel.tiles()
    assert duel.game.winner() == 1


@pytest.mark.slow
def test_it_follows_the_worths_of_a_makers_game(tmp_path):
    (tmp_path / "wise.py").write_text(Path(OUTNUMBER).read_text() + WORTH)
    duel = Duel("hex19", str(tmp_path / "wise.py"))
    assert (
        duel.results(150, "best", duel.random, 2)[0]
        > 1.3 * duel.results(150, "easy", duel.random, 2)[0]
    )


@pytest.mark.slow
def test_it_uses_long_presses_as_moves(tmp_path):
    (tmp_path / "passing.py").write_text(PASSING)
    duel = Duel("6x1", str(tmp_path / "passing.py"))
    assert duel.results(10, "best", duel.tiles, 1) == [10, 0, 0]


@pytest.mark.parametrize("seed", sweep(range(12), 4))
def test_the_tiles_finish_a_game_of_any_options_by_themselves(seed):
    choice = random_choice(Random(seed))
    options = choice.options | ({"points": 1} if "points" in choice.options else {})
    options["length"] = min(options["length"], 4)
    duel = Duel("4x4", choice.game.name, seed, **options)
    for _ in range(20_000):
        if not duel.game.is_over():
            duel.tiles(("easy", "fair", "best")[seed % 3])
    assert duel.game.is_over()


def test_a_scenario_gives_the_tiles_a_seat(tmp_path, capsys):
    path = tmp_path / "s.toml"
    path.write_text('layout = "3x3"\ncomputer = [1]\nskill = "Best"\nsteps = []')
    assert main(["run", str(path), "--loss", "0.3", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["turn"], sum(report["board"])) == (2, 1)
    for line, words in (
        ("computer = [3]", "line 3: there is no player 3"),
        ('skill = "hard"', "easy, fair or best"),
        ('computer = [1]\ngame = "weave"', "live game"),
    ):
        path.write_text(f'layout = "3x3"\nsteps = []\n{line}')
        assert main(["run", str(path)]) == 2
        assert words in capsys.readouterr().err.replace('"', "")


def click_without_waiting(cluster, number):
    table = cluster.table
    for level in (True, False):
        table.set_button(table.tiles[number], level)
        table.run_for(100)


def test_it_shows_its_thinking_refuses_a_click_and_moves_within_three_seconds():
    cluster = Cluster("hex19", options={"length": 4}, computer=[2])
    table, version = cluster.table, cluster.table.tiles[1].insight.version
    click_without_waiting(cluster, 10)
    moved_ms = table.now_ms - 100
    frames = [table.tiles[10].leds(table.now_ms + ms) for ms in range(0, 720, 30)]
    assert {frame.index(b"\xc8\xc8\xc8") for frame in frames} == set(range(0, 18, 3))
    click_without_waiting(cluster, 1)
    assert table.tiles[1].insight.is_refusing
    while version.moves == 1:
        table.run_for(10)
    assert 2000 < table.now_ms - moved_ms < 3000
    table.run_for(60)
    (theirs,) = (tile for tile in table.tiles.values() if tile.insight.owner == 2)
    assert {any(theirs.leds(table.now_ms + ms)) for ms in range(0, 600, 50)} == {True, False}
    assert all(any(theirs.leds(table.now_ms + ms)) for ms in range(1000, 1600, 50))


@pytest.mark.parametrize("number", sweep(range(1, 10), 4))
def test_the_game_goes_on_whichever_tile_is_taken_away_while_it_thinks(number):
    cluster = Cluster(computer=[2])
    cluster.wait(3000)
    click_without_waiting(cluster, 2 if number == 1 else 1)
    report = cluster.do(f"lift {number}", "wait 2000")
    assert report["turn"] == 1
    assert report["board"].count(1) == 1
    assert sorted(cluster.do(f"place {number}")["board"])[-3:] == [0, 1, 2]


def test_undo_goes_back_to_the_persons_turn_and_the_tiles_roll_the_scenarios_dice():
    cluster = Cluster("3x3", "tictactwo", computer=[2], dice=[1, 1, 5, 5])
    cluster.click(5)
    report = cluster.click(5)
    assert (report["turn"], report["roll"], sorted(report["board"])[-2:]) == (1, None, [1, 2])
    report = cluster.do("undo 3")
    assert (report["turn"], report["roll"], report["board"]) == (1, 1, [0] * 9)
    assert sorted(cluster.click(1)["board"])[-2:] == [1, 2], "its die gets no second try"


def test_the_menu_gives_a_seat_which_outlasts_a_change_of_game_and_takes_it_back():
    cluster = Cluster()
    tile = cluster.table.tiles[5]

    def go_to(words):
        for _ in range(40):
            if words in describe_menu(tile.core):
                return cluster.do("long 5")
            cluster.click(5)
        raise AssertionError(words)

    cluster.do("hold 5")
    go_to("player 2 is a person")
    go_to("the tiles, fair")
    seated = {(*t.insight.seats, t.insight.skill) for t in cluster.table.tiles.values()}
    assert seated == {(2, "fair")}
    assert sum(cluster.click(1)["board"]) == 3
    cluster.do("hold 5")
    go_to("Tic-Tac-Two")
    cluster.do("blackout", "hold 5")
    go_to("player 2 is the tiles, fair")
    go_to("a person")
    assert not tile.insight.seats
