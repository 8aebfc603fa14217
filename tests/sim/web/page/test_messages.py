"""What the page says is true of the table."""

import re
import signal
import sys

import pytest
from playwright.sync_api import expect

from tests.sim.web.headless import OWN_GAME

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    const file = new File([text ?? ""], name);
    // A browser hands over a folder as a file that cannot be read.
    if (text === null) file.slice = () => ({ arrayBuffer: () => Promise.reject(new Error()) });
    dataTransfer.items.add(file);
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


def scenario(tmp_path, text):
    path = tmp_path / "game.toml"
    path.write_text(text)
    return path


def test_the_goal_is_this_games_own_and_an_ending_has_its_reason(open_page):
    player = open_page("4x4", "--length", 4, "--fairness", "trap")
    player.says("goal", "Four in a straight line wins, but three loses.*never through corners")
    player.claim(1, 9, 2, 14, 3)
    player.sees("Player 2.*wins.*Player 1 made three in a line")
    player.button("Help").click()
    player.says("guide-goal", "three loses")
    open_page("--game", "tictactwo", "--scoring", "--points", 3).says("goal", "First to 3 wins")


def test_the_status_names_the_tile_with_the_menu_and_still_tells_of_a_win(open_page):
    player = open_page()
    player.claim(1, 7, 2, 8)
    player.tile(5).focus()
    player.page.keyboard.press("m")
    player.sees("Menu on tile 5: click another tile.*Click tile 5 to go through")
    expect(player.page.get_by_role("button", name="chooses Undo")).to_have_count(1)
    player.tile(5).click()
    player.sees("Menu on tile 5: Texas3Step, .*in a straight line wins")
    expect(player.button("Hint")).to_be_disabled()
    player.page.keyboard.press("Escape")
    player.sees("^Player 1")
    player.claim(3)
    player.tile(5).focus()
    player.page.keyboard.press("m")
    player.sees("Player 1.*wins.*Menu on tile 5")


def test_the_computer_keeps_its_seat_through_off_and_on_and_a_change_of_game(open_page):
    player = open_page()
    page = player.page
    player.button("Games").click()
    page.get_by_role("radiogroup", name="Player 1").get_by_role("radio", name="computer").check()
    player.button("Start").click()
    player.sees("computer played tile [1-9].*Player 2")
    computer = player.button("Computer")
    for pressed in ("false", "true"):
        computer.click()
        expect(computer).to_have_attribute("aria-pressed", pressed)
    expect(page.get_by_role("listitem", name="the computer")).to_have_accessible_name(
        re.compile("Player 1")
    )
    player.tile(9).focus()
    page.keyboard.press("m")
    player.sees("Menu on tile 9")
    while "Tic-Tac-Two" not in (entry := player.status.text_content()):
        player.tile(9).click()
        expect(player.status).not_to_have_text(entry)
        player.sees("Menu on tile 9")
    player.tile(9).focus()
    page.keyboard.press("l")
    player.sees("computer rolled [1-6]")


def test_a_game_that_cannot_start_is_refused_in_the_dialog_which_keeps_its_options(open_page):
    player = open_page()
    player.claim(5)
    player.button("Games").click()
    player.button("Four in a line").click()
    for game in ("Tic-Tac-Two", "Texas3Step"):
        player.page.get_by_role("radio", name=game).check()
    expect(player.button("Four in a line")).to_have_attribute("aria-pressed", "true")
    player.button("Start").click()
    player.says("picker-error", "4x4")
    assert player.board() == "....X...."


def test_hint_is_disabled_while_choosing_a_colour_asleep_or_before_a_roll(open_page, tmp_path):
    player = open_page()
    hint = player.button("Hint")
    expect(hint).to_be_enabled()
    player.tile(5).click(delay=2300)
    player.sees("Player 1 .X, red")
    expect(hint).to_be_disabled()
    player.open(scenario(tmp_path, 'layout = "3x3"\nsteps = ["click 1", "sleep 5"]'))
    player.sees("asleep")
    expect(hint).to_be_disabled()
    player.start("Tic-Tac-Two")
    expect(hint).to_be_disabled()


def test_a_hint_shows_the_number_that_it_names(open_page):
    player = open_page()
    player.claim(1, 7, 2, 9)
    player.button("Hint").click()
    player.says("note", "Try tile 3")
    player.button("Dismiss").click()
    player.says("note", "^$")


def test_loss_pause_and_slow_time_show_with_the_workbench_closed_and_after_a_reload(open_page):
    player = open_page()
    page = player.page
    player.button("Workbench").click()
    page.locator("#loss").fill("100")
    player.says("conditions", "100% of datagrams lost")
    player.button("Workbench").click()
    player.button("Restart").click()
    player.sees("finding each other.*losing 100%")
    player.button("Back to normal").click()
    player.sees("Player 1")
    player.button("Workbench").click()
    page.get_by_role("radio", name="10 times slower").check()
    player.button("Pause").click()
    player.says("note", "Paused")
    page.reload()
    player.says("conditions", "10 times slower")
    player.button("Resume").click()
    expect(player.button("Resume")).to_be_hidden()


def test_taking_over_puts_a_lifted_tile_down(open_page, tmp_path):
    player = open_page()
    waits = '"wait 700", ' * 200
    player.open(scenario(tmp_path, f'layout="3x3"\nsteps=["lift 9", {waits}"move 9 to 3,1"]'))
    player.holds(9, "empty, lifted")
    player.button("Take over").click()
    player.holds(9, "empty")


def test_clicks_made_in_a_pause_are_saved(open_page, tmp_path):
    player = open_page()
    player.button("Workbench").click()
    player.button("Pause").click()
    player.says("note", "Paused")
    player.tile(1).click()
    player.tile(9).click()
    player.button("Step").click()
    text = player.save(tmp_path / "saved.toml").read_text()
    assert all(f"{edge} {tile}" in text for edge in ("down", "up") for tile in (1, 9))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot suspend by a signal")
def test_a_suspended_server_is_said_not_to_answer_and_nothing_is_drawn_as_done(open_page, tmp_path):
    player = open_page()
    player.open(scenario(tmp_path, 'layout="3x3"\nsteps=[' + '"wait 700", ' * 200 + "]"))
    expect(player.button("Take over")).to_be_visible()
    player.button("Workbench").click()
    player.server.send_signal(signal.SIGSTOP)
    try:
        player.sees("not answering")
        expect(player.button("Take over")).to_be_hidden()
        player.says("note", "^$")
        assert player.page.locator("#workbench :enabled:not([name=pane], option)").count() == 0
        player.page.locator("#loss").click(force=True)
        expect(player.page.locator("#loss")).to_have_value("0")
        player.button("Save").click()
        player.says("toast", "not answering. Nothing was saved")
        x, y, width = player.centre(9)
        player.page.mouse.down()
        player.page.mouse.move(x + width, y, steps=4)
        assert player.page.evaluate("import('/model.js').then((m) => m.model.drag)") is None
        player.page.mouse.up()
    finally:
        player.server.send_signal(signal.SIGCONT)
    player.sees("Player 1")
    expect(player.button("Pause")).to_be_enabled()
    player.button("Skip to end").click()
    expect(player.button("Take over")).to_be_hidden()


def test_a_game_that_cannot_start_leaves_the_buttons_alive(open_page, tmp_path):
    game = tmp_path / "paint.py"
    game.write_text(f"{OWN_GAME}\n    def start(self):\n        1 / 0\n")
    player = open_page("--game", game)
    player.says("alert", "paint.py, line .*ZeroDivision")
    player.button("Restart").click()
    player.says("toast", "ZeroDivision")
    player.button("Arrange").click()
    expect(player.button("Add a tile at 1,-1")).to_be_visible()
    player.button("Arrange").click()
    player.start("Texas3Step")
    player.claim(5)


def test_saving_a_games_file_restarts_nothing_if_it_is_unchanged_or_not_in_play(
    open_page, tmp_path
):
    game = tmp_path / "paint.py"
    game.write_text(OWN_GAME)
    player = open_page("--game", game)
    player.claim(5)
    game.write_text(OWN_GAME)
    player.let_tiles_run(2)
    assert player.moves() == 1
    player.start("Texas3Step")
    player.claim(1, 2)
    game.write_text(OWN_GAME.replace("0x204060", "0x204061"))
    player.says("toast", "Reloaded")
    assert player.moves() == 2


def test_pieces_that_were_played_apart_are_told_what_stood(open_page, tmp_path):
    player = open_page()
    steps = '"click 1", "move 7+8+9 to -1,4", "wait 3000", "click 8", "click 2", "click 3"'
    player.open(scenario(tmp_path, f'layout="3x3"\nsteps=[{steps}, "move 7+8+9 to 0,2"]'))
    player.says("toast", "tiles 1 to 6 stood.*tiles 7, 8, 9 were dropped")


def test_an_opened_file_that_fails_shows_its_reason_even_over_a_dialog(open_page, tmp_path):
    player = open_page()
    player.open(scenario(tmp_path, 'layout="3x3"\nsteps=["click 1"]\n[expect]\nturn = 1'))
    player.says("toast", "did not end as it says.*turn")
    player.page.evaluate(DROP, ["holiday", None])
    player.says("toast", "holiday is a folder")
    player.button("Games").click()
    player.page.evaluate(DROP, ["mine.toml", 'layout = "boards/tri.txt"\nsteps = []'])
    player.says("picker-error", "names a file")
    player.forgive_refusal()


def test_the_die_and_the_status_ask_for_nothing_that_cannot_be_done(open_page, tmp_path):
    player = open_page()
    clicks = ", ".join(f'"click {tile}"' for tile in (1, 1, 5, 2, 2, 5, 3, 3))
    text = f'layout="3x3"\ngame="tictactwo"\ndice=[1, 5, 1, 5, 1]\nsteps=[{clicks}]'
    player.open(scenario(tmp_path, text))
    player.sees("wins")
    expect(player.page.locator("#die-action")).not_to_have_text(re.compile("roll", re.I))
    player.button("Restart").click()
    player.sees("Player 1")
    player.button("Arrange").click()
    player.sees("^Drag tiles")


@pytest.mark.parametrize("title", ["Firefly", "Stepstones", "Weave", "Puddle"])
def test_a_live_game_starts_from_the_dialog_and_shows_its_faces_and_facts(open_page, title):
    player = open_page(viewport={"width": 1280, "height": 800})
    player.button("Games").click()
    player.page.get_by_role("radio", name=title).check()
    player.button("Start").click()
    player.says("game-title", title)
    player.button("Workbench").click()
    expect(player.page.get_by_role("columnheader", name="Hears")).to_be_visible()
    expect(player.button("Hint")).to_be_disabled()
    expect(player.button("Computer")).to_be_disabled()


def test_a_loop_with_no_end_is_named_and_the_next_save_recovers(open_page, tmp_path):
    game = tmp_path / "paint.py"
    game.write_text(OWN_GAME.replace("self.pass_turn()", "while cell < 99: pass"))
    player = open_page("--game", game)
    player.tile(5).click()
    player.says("alert", "paint.py, line 15")
    game.write_text(OWN_GAME)
    player.sees("Player 1")
    player.claim(5)
