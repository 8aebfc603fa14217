"""The status line describes every opponent's turn, and no move that was undone or dropped."""

import re

import pytest

from hexsim.inputs.scenario import parse_scenario
from tests.sim.web.headless import HeadlessPage, solver_in_this_process

COUNTER = """
from hexcore.api import LiveGame

class Counter(LiveGame):
    name = "counter"
    is_done = False

    def tick(self, elapsed_ms):
        if self.button_pressed:
            self.shout(1)
        self.is_done |= self.news() == 1

    def look(self, lights):
        pass

    def instruction(self):
        return "It is over." if self.is_done else "Press a tile."
"""


@pytest.fixture(autouse=True)
def quick_solver():
    with solver_in_this_process():
        yield


def with_dice(dice, *, seats=(), computer=(), **options):
    page = HeadlessPage()
    lines = "\n".join(f"{name} = {value}" for name, value in options.items())
    text = f'layout="3x3"\ngame="tictactwo"\ndice={dice}\ncomputer={list(seats)}\nsteps=[]'
    page.session.watch(parse_scenario(f'{text}\nskill="easy"\n[options]\n{lines}'), "dice")
    page.until(lambda: not page.session.playback)
    page.send("computer", players=list(computer), level="easy")
    return page


def test_equal_pieces_that_rejoin_are_named_and_shown():
    page = HeadlessPage("4x4")
    lower = "+".join(map(str, range(9, 17)))
    page.step(f"move {lower} to -1,4")
    page.click(1, 2, 9)
    page.wait(2000)  # Until then, a tile would make its lost click again.
    assert page.status().endswith("That is on the largest piece.")
    page.step(f"move {lower} to 0,2")
    told = "The game on tiles 1 to 8 stood, and the moves made on tiles 9 to 16 were dropped."
    assert page.status().startswith(told) and page.notice().endswith(told)
    assert page.session.state()["named"] == tuple(range(9, 17))
    page.click(6)
    assert "dropped" not in page.status()


def test_a_live_game_that_ends_on_the_smaller_piece_is_told(tmp_path):
    (tmp_path / "counter.py").write_text(COUNTER)
    page = HeadlessPage(game=str(tmp_path / "counter.py"))
    page.step("move 8+9 to 0,4")
    page.wait(2000)
    assert page.status() == "Press a tile."
    page.click(9)
    page.wait(500)
    assert page.status() == "Press a tile. On tiles 8, 9: It is over."


def test_a_move_of_the_computers_that_was_undone_is_no_longer_told():
    page = HeadlessPage()
    page.send("computer", players=[2], level="easy")
    page.click(5)
    page.until(lambda: "The computer played" in page.status())
    page.send("computer", players=[], level="easy")
    assert page.undo().startswith("Undid player 2's move")
    assert "computer" not in page.status()
    page.undo()
    assert page.board() == "." * 9 and "computer" not in page.status()


@pytest.mark.parametrize("opponent", ["computer", "tiles"])
@pytest.mark.parametrize(("roll", "told"), [(5, "5 and skipped"), (6, "6 and changed sides")])
def test_ones_own_lost_turn_is_told_with_the_opponents_reply(opponent, roll, told):
    page = with_dice([roll] + [1] * 6, **{"computer" if opponent == "computer" else "seats": [2]})
    page.click(1)
    page.until(lambda: page.board() != "." * 9 and page.sim.quiet)
    reply = rf"The {opponent} rolled 1, then placed a symbol on tile (\d)\."
    found = re.match(rf"Player 1 rolled {told}\. {reply} Player 1", page.status())
    assert page.board()[int(found[1]) - 1] != "."


def test_several_opponents_are_each_named():
    page = with_dice([5] * 9, seats=[2], computer=[3], players=3)
    page.click(1)
    page.until(lambda: page.session.state()["game"]["moves"] == 3 and page.sim.quiet)
    assert page.status().startswith(
        "Player 1 rolled 5 and skipped. Player 2 (the tiles) rolled 5 and skipped. "
        "Player 3 (the computer) rolled 5 and skipped. Player 1"
    )


def test_a_scoring_games_goal_mentions_the_full_grid():
    page = HeadlessPage(game="tictactwo", scoring=True, points=3)
    assert re.search("First to 3 wins.*grid is full", page.session.state()["game"]["goal"])
