"""The laptop's solver as a player and as a source of hints."""

import subprocess
import sys
from pathlib import Path

import pytest

from hexsim.inputs.errors import InputError
from tests.sim.web.headless import HeadlessPage, solver_in_this_process


@pytest.fixture
def page():
    with solver_in_this_process():
        yield HeadlessPage()


def test_it_takes_every_seat_that_a_larger_game_adds(page):
    page.send("computer", players=[2], level="easy")
    page.start("tictactwo", players=3)
    assert page.session.state()["computer"]["players"] == [2, 3]


def test_it_is_never_given_a_seat_of_the_tiles(page):
    page.send("computer", players=[2], level="easy")
    page.start("texas3step", seats=[2])
    assert page.session.state()["computer"]["players"] == []
    assert page.session.state()["computer"]["seats"] == []
    page.click(5)
    page.until(lambda: "The tiles played" in page.status())
    assert page.undo() == "Undid player 1's move on tile 5, and what was played after it."
    assert page.board() == "." * 9


def test_it_answers_by_pressing_a_button_and_only_in_its_turn(page):
    page.click(5, 1, 4)
    page.send("computer", players=[2], level="hard")
    page.wait(20)
    with pytest.raises(InputError, match="computer's turn"):
        page.tap(9)
    page.until_computer(lambda: "Player 1" in page.status())
    page.wait(3000)
    assert page.board() == "O..XXO..."
    assert [(step.verb, step.tiles) for step in page.sim.journal[-2:]] == [
        ("down", (6,)),
        ("up", (6,)),
    ]


def test_it_plays_both_sides_of_tic_tac_two_to_a_win(page):
    page.send("start", game="tictactwo", options={"die": "quick"}, layout=None)
    page.send("computer", players=[1, 2], level="easy")
    page.until_computer(lambda: "wins" in page.status())
    page.rest()  # The move has yet to reach every tile.
    assert sum(tile.get("winning", 0) for tile in page.session.state()["tiles"]) >= 3


def test_a_hint_names_a_tile_and_lasts_until_the_next_move(page):
    page.click(5, 1, 4, 2)
    page.send("hint")
    page.until_computer(lambda: page.session.state()["hint"])
    assert page.board() == "OO.XX...."
    page.click(page.session.state()["hint"]["tile"])
    assert "wins" in page.status() and not page.session.state()["hint"]


def test_a_person_may_move_for_it_when_its_tile_is_missing(page):
    page.click(5, 1, 4)
    page.step("remove 6")
    page.send("computer", players=[2], level="hard")
    page.until_computer(lambda: page.session.state()["hint"])
    assert "missing" in page.session.state()["hint"]["text"]
    page.click(9)
    assert page.board() == "O..XX..O"


def test_with_no_numpy_as_on_a_site_it_still_plays_tic_tac_two():
    program = (
        "import sys; sys.modules['numpy'] = None\n"
        "from tests.core.opponent.duels import Duel\n"
        "from hexsim.solver import Position, advise\n"
        "duel = Duel('3x3', 'tictactwo', die='quick')\n"
        "while not duel.game.is_over():\n"
        "    assert duel.press(advise(Position.of(duel.game)).cell)\n"
    )
    subprocess.run([sys.executable, "-c", program], check=True, cwd=Path(__file__).parents[4])
