"""Every change to the table is one that a player meant, and Undo takes it back."""

import math
import re

import pytest
from playwright.sync_api import expect

from tests.sim.web.browser import LAPTOP, PHONE


def line(x, y, dx, dy, steps=6):
    return [(x + dx * step / steps, y + dy * step / steps) for step in range(steps + 1)]


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def places(player):
    script = "all => all.map((tile) => [tile.dataset.tile, tile.style.left, tile.style.top])"
    return sorted(player.page.locator("[data-tile]").evaluate_all(script))


@pytest.mark.chromium_only
def test_the_tap_that_brings_up_the_tools_does_not_use_one(open_page):
    player = open_page("hex19", **PHONE)
    player.claim(10)
    player.button("Arrange").tap()
    player.tile(10).tap()
    x, y = middle(player.button("Remove"))
    player.tile(10).tap()
    expect(player.button("Remove")).to_be_hidden()
    from_x, from_y, _ = player.centre(18)
    with player.in_no_time():  # Pan until a tile lies where Remove will be.
        player.touch(line(4, 300, x - from_x, y - from_y))
    player.until(lambda: math.dist(middle(player.tile(18)), (x, y)) < 10)
    player.page.touchscreen.tap(x, y)
    expect(player.page.get_by_role("button", name="selected")).to_have_count(1)
    player.let_tiles_run()
    assert (len(player.numbers()), player.moves()) == (19, 1)


@pytest.mark.chromium_only
def test_a_finger_on_a_plus_pans_or_pinches_and_only_a_tap_adds(open_page):
    player = open_page(**PHONE)
    player.button("Arrange").tap()
    plus = player.button("Add a tile at 1,-1")
    before, (x, _, width) = places(player), player.centre(5)
    player.touch(line(*middle(plus), 40, 0))
    player.until(lambda: player.centre(5)[0] > x + 20)
    player.touch(line(*middle(plus), 0, -30), line(*middle(player.tile(8)), 0, 40))
    player.until(lambda: player.centre(5)[2] > 1.1 * width)
    player.let_tiles_run()
    assert places(player) == before
    player.button("Show all tiles").tap()
    plus.tap()
    player.holds(10, "empty")


def test_a_tool_acts_on_what_was_selected_for_it_and_remove_counts(open_page):
    player = open_page()
    player.button("Arrange").click()
    player.tile(3).click()
    player.button("Turn right").click()
    player.tile(7).click()
    player.button("Remove").click()
    player.until(lambda: player.numbers() == [1, 2, 3, 4, 5, 6, 8, 9])
    player.tile(1).click()
    player.tile(2).click()
    expect(player.button("Remove 2")).to_be_visible()


@pytest.mark.chromium_only
def test_a_scroll_that_starts_on_a_slider_changes_nothing(open_page):
    player = open_page(**PHONE)
    player.button("Workbench").tap()
    player.page.get_by_role("radio", name="Faults").check()
    slider = player.page.locator("#loss")
    x, y = middle(slider)
    player.touch(line(x + 30, y, 2, -70))
    player.let_tiles_run()
    expect(slider).to_have_value("0")
    x, y = middle(slider)
    player.touch(line(x - 40, y, 40, 0))
    player.says("conditions", r"(49|50|51)% of datagrams lost")


def test_a_tile_can_be_looked_into_without_a_move(open_page):
    player = open_page()
    player.button("Workbench").click()
    player.page.get_by_label("Clicks only look").check()
    player.tile(6).click()
    expect(player.page.locator("#inspected")).to_have_value("6")
    player.let_tiles_run()
    assert player.moves() == 0


def test_a_click_on_a_toast_does_not_reach_the_tile_under_it(open_page):
    player = open_page("hex61", **LAPTOP)
    for _ in range(4):
        player.button("Zoom in").click()
    player.page.evaluate(
        "import('/panels/messages.js').then((m) => m.toast('A word. '.repeat(40)))"
    )
    toast = player.page.locator("#toast")
    x, y = middle(toast)
    under = "([x, y]) => document.elementsFromPoint(x, y).some((node) => node.dataset.tile)"
    x = next(at for at in (x, x + 12, x - 12) if player.page.evaluate(under, [at, y]))
    player.page.mouse.click(x, y)
    expect(toast).to_be_empty()
    player.let_tiles_run()
    assert player.moves() == 0


@pytest.mark.parametrize(
    "flags", [("--game", "tictactwo"), ("--fairness", "swap")], ids=["die", "swap"]
)
def test_a_double_click_is_one_move(open_page, flags):
    player = open_page(*flags)
    player.press_until_moved(player.tile(5).dblclick)
    player.let_tiles_run()
    assert player.moves() == 1


def test_two_taps_a_quarter_of_a_second_apart_or_two_quick_spaces_are_one_move(open_page):
    """The page makes the events and their times, since a busy machine would delay real ones."""
    script = """(tile, kinds) => {
        const start = performance.now();
        [0, 60, 310, 370].forEach((ms, at) => {
            const kind = kinds[at % 2];
            const Made = kind.startsWith("key") ? KeyboardEvent : PointerEvent;
            const event = new Made(kind, { bubbles: true, key: " " });
            tile.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: start + ms }));
        });
    }"""
    player = open_page("--game", "tictactwo")
    for moves, kinds in enumerate((["pointerdown", "pointerup"], ["keydown", "keyup"]), 1):
        player.press_until_moved(lambda: player.tile(moves).evaluate(script, kinds))  # noqa: B023
        player.let_tiles_run()
        assert player.moves() == moves


def test_ctrl_z_does_nothing_behind_a_dialog_and_undo_says_what_it_did(open_page):
    player = open_page()
    player.claim(5, 1)
    player.button("Help").click()
    player.page.keyboard.press("Control+z")
    player.page.keyboard.press("Escape")
    player.page.keyboard.press("Control+z")
    player.says("toast", "Undid player 2's move on tile 1")
    player.let_tiles_run()
    assert player.board() == "....X...."


def test_a_live_game_gets_both_halves_of_a_double_click(open_page, tmp_path):
    game = tmp_path / "runs.py"
    game.write_text(
        "from hexcore.api import LiveGame\n"
        "class Runs(LiveGame):\n"
        "    name = 'runs'\n"
        "    longest = 0\n"
        "    def tick(self, elapsed_ms):\n"
        "        self.longest = max(self.longest, self.clicks)\n"
        "    def look(self, lights):\n"
        "        pass\n"
        "    def instruction(self):\n"
        "        return f'Longest run: {self.longest}'\n"
    )
    player = open_page("1x1", "--game", game)
    player.tile(1).dblclick()
    player.sees("Longest run: 2")


@pytest.mark.chromium_only
def test_two_players_of_a_live_game_can_press_at_once(open_page):
    player = open_page("3x1", "--game", "puddle", **PHONE)
    pressed = "import('/model.js').then((m) => m.model.state.tiles.map((tile) => tile.pressed))"
    fingers = [dict(zip("xy", player.centre(number), strict=False)) for number in (1, 3)]
    touch = player.page.context.new_cdp_session(player.page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    player.until(lambda: player.page.evaluate(pressed) == [True, False, True])


def test_a_click_that_slips_is_a_click_and_a_drag_that_goes_nowhere_says_so(open_page):
    player = open_page()
    mouse = player.page.mouse
    for slip_px, moves in ((11, 1), (36, 1)):
        x, y, _ = player.centre(5 if slip_px == 11 else 4)
        with player.in_no_time():
            mouse.down()
            mouse.move(x + slip_px, y, steps=3)
            mouse.up()
        player.until(lambda moves=moves: player.moves() == moves)
    player.says("toast", "no move")


@pytest.mark.chromium_only
def test_a_long_press_by_finger_chooses_a_colour(open_page):
    player = open_page(**PHONE)
    player.touch([player.centre(5)[:2]], hold_ms=2400)
    player.sees("Player 1 .X, red")


def test_undo_takes_back_moves_and_arranging_in_their_order(open_page):
    player = open_page()
    player.claim(1, 5)
    before = places(player)
    player.tile(1).focus()
    player.page.keyboard.press("Backspace")
    player.sees("A tile is wanted")
    player.drag(9, 1, 0)
    player.until(lambda: places(player) != before[1:])
    for _ in range(2):
        player.button("Undo").click()
        player.let_tiles_run()
    player.holds(1, "X")
    assert places(player) == before
    player.button("Undo").click()
    player.holds(5, "empty")
    player.sees("Player 2")
    player.holds(1, "X")


@pytest.mark.parametrize("held_ms", [30, 350, 900])
def test_no_click_of_any_length_makes_the_computers_move(open_page, held_ms):
    player = open_page(**LAPTOP)
    player.claim(5)
    player.button("Workbench").click()
    player.button("Pause").click()  # So that it stays the computer's turn.
    player.says("note", "Paused")
    player.button("Computer").click()
    expect(player.button("Computer")).to_have_attribute("aria-pressed", "true")
    player.tile(9).click(delay=held_ms)
    player.says("toast", "computer's turn")
    expect(player.tile(9)).to_have_accessible_name(re.compile("empty"))


def test_slow_painting_leaves_time_for_clicks(open_page):
    """Each painting is made to take 200 ms and to ask for the next."""
    script = """async () => {
        const { emit } = await import("/model.js");
        const pen = document.getElementById("canvas").getContext("2d");
        const starts = [];
        await new Promise((done) => {
            pen.clearRect = () => {
                starts.push(performance.now());
                while (performance.now() < starts.at(-1) + 200);
                if (starts.length < 6) return emit("redraw");
                delete pen.clearRect;
                done();
            };
            emit("redraw");
        });
        return starts.slice(1).map((start, at) => start - starts[at]);
    }"""
    assert min(open_page().page.evaluate(script)) > 290
