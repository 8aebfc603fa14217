"""Undo takes back the last thing done, and says what that was."""

import pytest

from hexsim.inputs.errors import InputError
from tests.sim.web.headless import OWN_GAME, HeadlessPage

SPLIT = "move 13+14+15+16 to -1,5"


def test_a_new_table_has_nothing_to_undo():
    page = HeadlessPage("3x1")
    assert not page.session.state()["can_undo"]
    with pytest.raises(InputError, match="nothing to undo"):
        page.send("undo")


def test_the_last_move_goes_whichever_piece_it_was_made_on():
    page = HeadlessPage("4x4")
    page.step(SPLIT)
    page.click(1, 14)
    sim = page.sim
    assert page.undo() == "Undid player 1's move on tile 14."
    assert page.board() == "X" + "." * 15
    assert page.sim is sim, "the tiles' own gesture does it, with no replay"


def test_things_done_in_a_hurry_are_taken_back_in_their_order():
    page = HeadlessPage()
    page.send("step", text="move 9 to 3,0")
    page.wait(100)
    page.tap(5)
    page.wait(200)
    page.send("step", text="move 7 to -1,1")
    assert page.undo() == "Undid moving tile 7."
    assert page.board() == "....X...."
    assert page.undo() == "Undid player 1's move on tile 5."
    assert page.undo() == "Undid moving tile 9."
    assert page.places() == HeadlessPage().places()
    assert "wanted" not in page.status() and not page.session.state()["can_undo"]


def test_undoing_a_join_brings_back_the_moves_that_it_dropped():
    page = HeadlessPage("4x4")
    page.step(SPLIT)
    page.click(1, 2, 14)
    page.wait(2000)  # Until then, a tile would make its lost click again.
    apart = page.board()
    page.step("move 13+14+15+16 to 0,3")
    assert page.board() != apart
    assert page.undo() == "Undid moving tiles 13 to 16."
    assert page.board() == apart


def test_a_restart_and_a_new_game_are_taken_back_with_the_game_as_it_stood():
    page = HeadlessPage()
    page.click(5, 1)
    page.send("restart")
    page.start("tictactwo")
    assert page.undo() == "Undid starting Tic-Tac-Two."
    assert page.undo() == "Undid the restart."
    page.click(2)
    assert page.board() == "OX..X...."


def test_a_reset_and_a_choice_from_the_menu_are_taken_back():
    page = HeadlessPage()
    page.click(5, 1)
    page.click(5, held_ms=2500)
    assert page.board() == "." * 9
    assert page.undo() == "Undid the reset."
    page.click(5, held_ms=5500)
    while "Firefly" not in page.status().partition("Click")[0]:
        page.click(5)
    page.click(5, held_ms=2500)
    assert page.undo() == "Undid choosing Firefly on the tiles' menu."
    assert page.board() == "O...X...." and "Menu" not in page.status()


def test_undo_goes_further_back_than_the_tiles_remember():
    page = HeadlessPage("3x3", "tictactwo", length=3, scoring=True, points=0)
    while page.session.state()["game"]["moves"] < 14:
        page.click(*range(1, 10))
    for _ in range(page.session.state()["game"]["moves"]):
        assert page.undo().startswith("Undid player")
    assert page.board() == "." * 9 and not page.session.state()["can_undo"]


def test_a_click_made_during_an_undo_waits_for_it():
    page = HeadlessPage()
    page.click(5, 1)
    page.send("undo")
    page.tap(2)
    page.rest()
    assert page.board() == ".O..X...."


def test_undo_works_in_a_pause_and_keeps_the_workbenchs_faults():
    page = HeadlessPage("3x1")
    page.teach(1)
    page.step("loss 10%")
    page.send("pace", paused=True, speed=1)
    assert page.undo() == "Undid teaching tile 1."
    state = page.session.state()
    assert (state["game"]["name"], state["loss"], state["paused"]) == ("texas3step", 10, True)


def test_a_replay_shows_its_progress_and_can_be_stopped():
    page = HeadlessPage("3x1")
    page.teach(1)
    page.send("undo")
    while not page.session.state()["replayed"]:
        page.session.run(0, budget_s=0)
    page.send("stop_undo")
    page.rest()
    assert page.session.state()["game"]["name"] == "mygame" and "stopped" in page.notice()


def test_the_press_that_crashed_a_game_is_taken_back(tmp_path):
    path = tmp_path / "paint.py"
    path.write_text(OWN_GAME.replace("self.pass_turn()", "self.pass_turn(); 1 // (2 - cell // 4)"))
    page = HeadlessPage(game=str(path))
    for tile in range(1, 10):
        board = page.board()
        page.tap(tile)
        page.wait(500)
        if page.session.crash:
            break
    assert "ZeroDivisionError" in page.session.crash
    assert page.undo() == "Undid the last press."
    assert page.board() == board and not page.session.crash
