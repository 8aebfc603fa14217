"""The page's lights, its view of the table, the workbench, and screen readers."""

import re

import pytest
from playwright.sync_api import expect

from tests.sim.web.browser import PHONE
from tests.sim.web.headless import OWN_GAME

MARKUP = "<img src=x onerror=alert(1)>"

# The canvas's colour on each LED of a tile, just outside its white centre. East comes first.
LED_COLOURS = """tile => {
    const { x, y, width, height } = tile.getBoundingClientRect();
    const pen = document.querySelector("canvas").getContext("2d");
    return [0, 1, 2, 3, 4, 5].map((side) => {
        const [dx, dy] = [Math.cos, Math.sin].map((f) => 0.39 * width * f(side * Math.PI / 3));
        const at = [x + width / 2 + dx, y + height / 2 + dy].map((v) => v * devicePixelRatio);
        return [...pen.getImageData(...at, 1, 1).data.slice(0, 3)];
    });
}"""


def own_game(tmp_path, text=OWN_GAME):
    path = tmp_path / "paint.py"
    path.write_text(text)
    return path


def test_the_leds_are_the_cores_bytes_and_turn_with_the_tile(open_page, tmp_path):
    game = own_game(tmp_path)
    player = open_page("3x1", "--game", game, device_scale_factor=2)
    painted = [list((0x204060 + 0x110A01 * face).to_bytes(3)) for face in range(6)]
    player.tile(2).click(button="right")
    before = player.tile(2).evaluate(LED_COLOURS)
    first = before.index(painted[0])
    assert before[first:] + before[:first] == painted
    player.button("Turn right").click()
    player.until(lambda: player.tile(2).evaluate(LED_COLOURS) == before[-1:] + before[:-1])


def test_a_reload_and_a_second_tab_show_the_same_table(open_page):
    first = open_page()
    first.claim(5)
    second = open_page(at=first.server)
    second.holds(5, "X")
    second.claim(1)
    first.holds(1, "O")
    first.page.reload()
    first.holds(1, "O")
    assert first.board() == second.board() == "O...X...."


def test_a_stopped_server_is_reported(open_page):
    player = open_page()
    player.server.terminate()
    expect(player.page.locator("#alert")).to_contain_text("The server has stopped")
    player.page.close()
    player.errors[:] = [error for error in player.errors if "WebSocket" not in error]


def test_the_picker_offers_the_games_own_options_and_explains_a_conflict(open_page):
    player = open_page()
    page = player.page
    player.button("Games").click()
    page.get_by_text("Options", exact=True).click()
    page.get_by_role("radio", name="trap").check()
    player.button("Start").click()
    expect(page.locator("#picker-error")).to_contain_text("length of 4 or more")
    page.get_by_role("radio", name="Tic-Tac-Two").check()
    player.button("Battle of the Sexes").click()
    page.get_by_role("radiogroup", name="scoring").get_by_role("radio", name="on").check()
    page.get_by_role("combobox", name="points").select_option("2")
    player.button("Start").click()
    expect(page.get_by_role("listitem", name="Player 2, ♀, score 0")).to_be_visible()
    player.sees("click any tile to roll")
    player.press_until_moved(page.get_by_role("img", name="Die").click)


def test_the_workbench_shows_a_tiles_view_and_controls_time_and_faults(open_page):
    player = open_page(viewport={"width": 1000, "height": 640})
    page = player.page
    player.button("Workbench").click()
    player.claim(5)
    expect(page.get_by_label("Inside tile")).to_have_value("5")
    expect(page.locator("#datagrams")).to_contain_text(
        re.compile("out of face . move.*starts game")
    )
    expect(page.locator("#beliefs")).to_contain_text("9 live")
    expect(page.locator("#map path")).to_have_count(9)
    expect(page.locator("#faces .up")).to_have_count(6)

    player.button("Pause").click()
    expect(page.locator("#note")).to_have_text("Paused")
    paused_at = page.locator("#clock").text_content()
    player.button("Step").click()
    expect(page.locator("#clock")).not_to_have_text(paused_at)
    player.button("Pause").click()

    page.get_by_label("Loss").fill("100")
    expect(page.locator("#datagrams")).to_contain_text("lost")
    expect(page.locator("#faces .up")).to_have_count(0)
    page.get_by_label("Loss").fill("0")
    expect(page.locator("#faces .up")).to_have_count(6)
    page.get_by_label("Corruption").fill("50")
    expect(page.locator("#datagrams")).to_contain_text("damaged")
    page.get_by_label("100 times slower").check()
    expect(page.locator("#note")).to_have_text("100 times slower")


def test_saving_a_game_file_reloads_it_and_its_text_stays_text(open_page, tmp_path):
    player = open_page("--game", own_game(tmp_path))
    page = player.page
    own_game(tmp_path, f"\nraise ValueError('{MARKUP}')")
    expect(page.locator("#alert")).to_contain_text(f"paint.py, line 2: ValueError: {MARKUP}")
    own_game(tmp_path, OWN_GAME.replace('"Paint"', repr(MARKUP)))
    expect(page.locator("#game-title")).to_contain_text(MARKUP)
    expect(page.locator("#alert")).to_be_empty()

    scenario = tmp_path / "odd.toml"
    scenario.write_text(f'layout = "3x3"\nsteps = ["{MARKUP}"]')
    player.open(scenario)
    expect(page.locator("#toast")).to_contain_text(f'odd.toml, line 2: step 1, "{MARKUP}"')
    player.button("Games").click()
    expect(page.get_by_role("radio", name=MARKUP)).to_be_checked()
    expect(page.locator("img")).to_have_count(1)
    player.forgive_refusal()


def test_the_view_pans_zooms_and_comes_back(open_page):
    player = open_page()
    mouse = player.page.mouse
    home = x, y, width = player.centre(5)
    mouse.wheel(0, -100)
    player.until(lambda: player.centre(5)[2] > width)
    mouse.move(20, 300)
    mouse.down()
    mouse.move(70, 330)
    mouse.up()
    player.until(lambda: abs(player.centre(5)[0] - x - 50) + abs(player.centre(5)[1] - y - 30) < 2)
    player.button("Show all tiles").click()
    player.until(lambda: player.centre(5) == home)
    assert player.board() == "." * 9


@pytest.mark.chromium_only
def test_a_pinch_on_tiles_zooms_and_presses_nothing(open_page):
    player = open_page(**PHONE)
    x, y, width = player.centre(5)
    touch = player.page.context.new_cdp_session(player.page)
    with player.in_no_time():
        for kind, reach in (("touchStart", 1), ("touchMove", 1.4), ("touchEnd", 0)):
            points = [{"x": x + side * reach * width, "y": y} for side in (-1, 1) if reach]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    player.until(lambda: player.centre(5)[2] > 1.3 * width)
    player.claim(5)
    assert player.board() == "....X...."


@pytest.mark.chromium_only
def test_a_screen_reader_can_play_and_motion_can_be_reduced(open_page):
    def animations(player):
        player.page.evaluate(
            "() => { window.begun = 0; Element.prototype.animate = () => window.begun++; }"
        )
        player.press_until_moved(lambda: player.tile(5).evaluate("tile => tile.click()"))
        player.sees("roll(ed| was) [1-6]")
        return player.page.evaluate("() => window.begun")

    assert animations(open_page("--game", "tictactwo", reduced_motion="no-preference")) == 1
    assert animations(open_page("--game", "tictactwo", reduced_motion="reduce")) == 0


def test_the_workbench_teaches_one_tile_and_the_game_spreads(open_page):
    player = open_page("hex19")
    player.button("Workbench").click()
    player.button("Teach this tile").click()
    player.says("game-title", "My Game")
    player.sees("Player 1")
    player.let_tiles_run(3)
    player.claim(19)
    player.button("Restart").click()
    player.holds(19, "empty")
    player.says("game-title", "My Game")
