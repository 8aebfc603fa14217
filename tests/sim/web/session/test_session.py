"""The shared table: time, presses, messages, opened scenarios and a maker's game file."""

import contextlib
import json
from pathlib import Path

import pytest

from hexsim.inputs.errors import InputError
from hexsim.inputs.scenario import load_scenario, parse_scenario
from hexsim.playing.runner import Runner
from hexsim.reports.outcome import outcome
from hexsim.web.session.client import Client
from tests.sim.web.headless import OWN_GAME, HeadlessPage

EXAMPLES = Path(__file__).parents[4] / "examples"


@pytest.mark.parametrize(("paused", "speed", "passed_ms"), [(0, 1, 1000), (0, 0.01, 10), (1, 1, 0)])
def test_the_table_follows_the_clock_at_its_speed(paused, speed, passed_ms):
    page = HeadlessPage()
    page.send("pace", paused=bool(paused), speed=speed)
    start_ms = page.sim.now_ms
    page.wait(1000)
    assert page.sim.now_ms - start_ms == pytest.approx(passed_ms, abs=1)


def test_time_that_cannot_be_made_up_is_let_go_and_counted():
    page = HeadlessPage()
    start_ms = page.sim.now_ms
    assert page.session.run(3600, budget_s=0)
    assert not page.session.run(0, budget_s=float("inf"))
    assert page.sim.now_ms - start_ms + page.session.pace.forgone_ms == pytest.approx(3_600_000)
    assert page.sim.now_ms - start_ms < 1000


def test_a_single_step_stops_with_a_datagram_on_the_air():
    page = HeadlessPage()
    for _ in range(20):
        start_ms = page.sim.now_ms
        page.send("single_step")
        now_ms = page.sim.now_ms
        flights = [face.flight for tile in page.sim.tiles for face in tile.faces]
        assert now_ms > start_ms and any(f.start_ms < now_ms < f.end_ms for f in flights)
    assert page.session.state()["paused"]


def test_clicks_that_arrive_together_are_played_in_turn():
    page = HeadlessPage()
    for tile in (5, 1, 4, 2, 6):
        page.tap(tile)
    page.rest()
    assert page.board() == "OO.XXX..."


def test_a_long_press_is_long_however_far_the_table_lags():
    page = HeadlessPage()
    page.click(5)
    page.send("down", tile=5, since_ms=0)
    page.send("up", tile=5, held_ms=2100)
    page.rest()
    assert page.board() == "." * 9


def test_a_page_that_closes_lets_go_of_everything():
    page = HeadlessPage()
    page.send("down", tile=5, since_ms=0)
    page.send("step", text="lift 1+2")
    page.wait(100)
    Client(page.session).leave()
    assert [t.number for t in page.sim.tiles if t.layer or t.pressed] == [1, 2, 5]
    page.client.leave()
    page.rest()
    assert not any(tile.layer or tile.pressed for tile in page.sim.tiles)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[" * 5000,
        "[]",
        '{"type": []}',
        '{"type": "leave"}',
        '{"type": "down"}',
        '{"type": "down", "tile": true, "since_ms": 0}',
        '{"type": "down", "tile": 99, "since_ms": 0}',
        '{"type": "down", "tile": 1, "since_ms": NaN}',
        '{"type": "hint", "more": 1}',
        '{"type": "step", "text": "wait 5"}',
        '{"type": "step", "text": "move 5 to 0,0"}',
        '{"type": "step", "text": "at 0 down 5"}',
        '{"type": "pace", "paused": true, "speed": 1e400}',
        '{"type": "computer", "players": [[]], "level": "easy"}',
        '{"type": "computer", "players": [1], "level": "superb"}',
        '{"type": "start", "game": "x.py", "options": {}, "layout": null}',
        '{"type": "start", "game": "texas3step", "options": {"length": {}}, "layout": null}',
        '{"type": "start", "game": "texas3step", "options": {}, "layout": "pyproject.toml"}',
        '{"type": "start", "game": "texas3step", "options": {"grid": "square"}, "layout": "hex7"}',
    ],
    ids=lambda text: text[:70],
)
def test_a_bad_message_is_refused_and_changes_nothing(text):
    page = HeadlessPage()
    before = page.session.state()
    with pytest.raises(InputError):
        page.client.handle(text)
    assert page.session.state() == before and not page.sim.journal


@pytest.mark.parametrize("name", ["texas3step", "tictactwo"])
def test_a_watched_scenario_ends_as_its_run_does(name):
    scenario = load_scenario(EXAMPLES / f"{name}.toml")
    runner = Runner(scenario)
    runner.run()
    page = HeadlessPage("hex7")
    page.session.watch(scenario, name)
    page.until(lambda: not page.session.playback)
    assert outcome(page.sim.table) == outcome(runner.table)


def test_watching_skips_long_waits():
    page = HeadlessPage()
    page.session.watch(parse_scenario('layout = "3x1"\nsteps = ["wait 60000", "click 2"]'), "slow")
    page.wait(6000)
    assert page.board() == ".X."


def test_an_opened_scenario_can_be_skipped_to_its_end():
    page = HeadlessPage()
    page.session.watch(load_scenario(EXAMPLES / "texas3step.toml"), "example")
    page.send("skip_to_end")
    page.session.run(0, float("inf"))
    assert "wins" in page.status() and not page.session.playback


def test_an_opened_scenario_plays_every_kind_of_step_and_tells_of_an_unmet_one():
    steps = '"press 1 for 700", "expect turn = 2", "triple 2", "move 9 to 3,0", "expect turn = 6"'
    page = HeadlessPage()
    page.session.watch(parse_scenario(f'layout = "3x3"\nsteps = [{steps}]'), "steps")
    page.until(lambda: not page.session.playback)
    assert [step.verb for step in page.sim.journal] == [*["down", "up"] * 4, "lift", "move"]
    assert page.board()[:2] == "XO"
    assert page.notice().startswith("steps did not end as it says: at step 5,")


def test_taking_over_ends_the_watching_with_no_button_held():
    page = HeadlessPage()
    page.session.watch(parse_scenario('layout = "3x3"\nsteps = ["hold 1", "click 2"]'), "held")
    page.until(lambda: page.sim.tiles[0].pressed)
    page.wait(100)
    page.send("stop_watching")
    page.wait(10_000)
    assert page.board() == "X........"


def test_an_opened_scenario_reads_and_runs_no_file(tmp_path, monkeypatch, game_file):
    monkeypatch.chdir(tmp_path)
    Path("layout.txt").write_text("O O O")
    Path("other.py").write_text(f"open('ran', 'w')\n{OWN_GAME}")
    for page in (HeadlessPage(), HeadlessPage(game=str(game_file))):
        for folder in ("", f"{tmp_path.as_posix()}/"):
            with pytest.raises(InputError, match="names a file"):
                page.session.read_scenario(f'layout = "{folder}layout.txt"\nsteps = []', "a")
            with pytest.raises(InputError, match="never runs a file"):
                page.session.read_scenario(f'layout="3x3"\ngame="{folder}other.py"\nsteps=[]', "a")
        source = json.dumps(Path("other.py").read_text())
        for name in ("other.py", "paint.py"):
            text = f'layout="3x3"\nsteps=["teach 1 {name}"]\nsources."{name}".source={source}'
            with contextlib.suppress(InputError):
                page.session.read_scenario(text, "a")
    assert not Path("ran").exists()


def test_an_opened_scenario_may_name_the_game_that_is_loaded(game_file):
    page = HeadlessPage(game=str(game_file))
    game_file.unlink()
    scenario = page.session.read_scenario('layout="3x3"\ngame="elsewhere/paint.py"\nsteps=[]', "a")
    assert scenario.choice.game.source_number == page.session.offer.games[-1].source_number


@pytest.mark.parametrize(
    ("line", "error"), [("def (", "SyntaxError"), ("1 / 0", "ZeroDivision"), ("exit()", "Exit")]
)
def test_a_broken_game_file_is_reported_and_the_table_goes_on(game_file, line, error):
    page = HeadlessPage(game=str(game_file))
    game_file.write_text(f"\n\n{line}{OWN_GAME}")
    page.session.reload()
    assert "paint.py, line 3" in page.session.state()["error"]
    assert error in page.session.state()["error"]
    page.click(1)
    assert page.board() == "X........"


def test_an_error_in_a_move_stops_the_table_until_the_file_is_mended(game_file):
    game_file.write_text(OWN_GAME.replace("self.pass_turn()", "self.pass_torn()"))
    page = HeadlessPage(game=str(game_file))
    page.step("move 9 to 3,0")
    places = [tile.place for tile in page.sim.tiles]
    page.tap(1)
    page.wait(500)
    assert "line 15: AttributeError" in page.session.state()["error"]
    game_file.write_text(OWN_GAME)
    page.session.reload()
    page.rest()
    page.click(1, 2)
    assert page.board() == "XO......." and not page.session.state()["error"]
    assert {tile.place for tile in page.sim.tiles} == set(places)


@pytest.mark.parametrize("late_ms", [0, 2, 10, 30, 55])
def test_the_quickest_click_outlasts_a_write_to_flash(late_ms):
    page = HeadlessPage()
    page.click(5)
    while not page.sim.table.tiles[1].flash.writing:
        page.sim.run_until(page.sim.now_ms + 1)
    page.sim.run_until(page.sim.now_ms + late_ms)
    page.click(1)
    assert page.board() == "O...X...."
