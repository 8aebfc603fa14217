"""A saved table replays to the same board, whatever was done to it."""

import contextlib
from random import Random

import pytest

from hexsim.inputs.errors import InputError
from hexsim.inputs.scenario import load_scenario, parse_scenario
from hexsim.playing.runner import Runner, unmet_expectations
from hexsim.reports.outcome import outcome
from hextools.cli import main
from tests.sim.web.headless import OWN_GAME, HeadlessPage


def check_replay(page, scenario):
    runner = Runner(scenario)
    report = runner.run()
    assert report["agreed"]
    assert outcome(runner.table) == outcome(page.sim.table)
    assert scenario.expect["board"] == report["board"]
    assert not unmet_expectations(scenario, report)
    return runner


def hashes(table):
    return [tile.insight.version.hash for tile in table.tiles.values()]


def check_timed_replay(page):
    """A replay with timed steps reaches the same state hashes, after the same traffic."""
    scenario = parse_scenario(page.save(trial_cpu_s=-1))
    replayed, played = check_replay(page, scenario).table, page.sim.table
    assert hashes(replayed) == hashes(played)
    assert replayed.air_bytes(replayed.now_ms) == played.air_bytes(played.now_ms)
    return scenario


def play_without_waiting(page, rng):
    """Input that waits for nothing: many of these land while the tiles still disagree."""
    for _ in range(25):
        tiles = list(page.sim.table.tiles)
        tile, other = rng.choice(tiles), rng.choice(tiles)
        place = f"{rng.randint(-1, 3)},{rng.randint(-1, 3)}"
        texts = [f"move {tile} to {place}", f"move {tile}+{other} to {place}", f"add {place}"]
        texts += [f"{verb} {tile}" for verb in ("lift", "turn", "remove", "reboot")]
        texts += [f"loss {rng.randrange(30)}%", f"corrupt {rng.randrange(20)}%"]
        chance = rng.random()
        if chance < 0.45:
            page.tap(tile, rng.choices((0, 2500, 5500), (20, 2, 1))[0])
        elif chance < 0.6:
            page.send("pace", paused=True, speed=1)
            page.tap(tile)
            page.tap(other)
            page.send("single_step")
            page.send("pace", paused=False, speed=1)
        elif chance < 0.63:
            game = rng.choice(("texas3step", "tictactwo"))
            with contextlib.suppress(InputError):  # The tiles may lie in no line of three.
                page.send("start", game=game, options={}, layout=None)
        else:
            with contextlib.suppress(InputError):
                page.send("step", text=rng.choice(texts))
        page.wait(rng.choice((1, 7, 30, 90, 400)))
        page.session.state()
        for each in page.sim.tiles:
            each.leds(page.sim.now_ms)  # Being looked at must change nothing.
    page.rest()


@pytest.mark.parametrize("seed", range(8))
def test_random_input_that_waits_for_nothing_replays_to_the_very_same_state(seed):
    page = HeadlessPage(("3x3", "hex7")[seed % 2], ("texas3step", "tictactwo")[seed // 2 % 2], seed)
    play_without_waiting(page, Random(seed))
    timed = check_timed_replay(page)
    check_replay(page, parse_scenario(page.save()))

    watcher = HeadlessPage()
    watcher.session.watch(timed, "wild")
    watcher.until(lambda: not watcher.session.playback)
    assert hashes(watcher.sim.table) == hashes(page.sim.table)


def test_a_game_whose_timing_does_not_matter_is_saved_as_plain_steps():
    page = HeadlessPage("hex7")
    page.click(4)
    page.click(1, 1, held_ms=2500)
    page.step("loss 50%", "loss 10%", "lift 7", "move 7 to 2,0", "turn 4", "reboot 4")
    scenario = parse_scenario(page.save())
    assert list(map(str, scenario.steps)) == [
        *("click 4", "long 1", "long 1", "loss 10%"),
        *("lift 7", "move 7 to 2,0", "turn 4 by 1", "reboot 4"),
    ]
    check_replay(page, scenario)


def test_rolls_are_saved_so_that_any_seed_replays_them():
    page = HeadlessPage(game="tictactwo", die="quick", players=3, scoring=True)
    page.click(*range(1, 10), *range(1, 10))
    scenario = parse_scenario(page.save())
    assert scenario.dice and page.board() != "." * 9
    assert Runner(scenario, seed=99).run()["board"] == outcome(page.sim.table)["board"]


@pytest.mark.parametrize("seed", range(4))
def test_a_clash_replays_with_the_same_winner(seed):
    page = HeadlessPage(seed=seed)
    page.send("pace", paused=True, speed=1)
    page.tap(1)
    page.tap(9)
    page.send("pace", paused=False, speed=1)
    page.rest()
    assert page.board() in ("X........", "........X")
    check_replay(page, parse_scenario(page.save()))


def test_the_press_that_woke_the_tiles_is_no_move_in_the_replay():
    page = HeadlessPage("3x1")
    page.until(lambda: all(tile.core.asleep for tile in page.sim.tiles), 700_000)
    assert "asleep" in page.status()
    page.click(1, 2)
    assert page.board() == ".X."
    check_replay(page, parse_scenario(page.save()))


def test_another_game_on_scattered_tiles_replays():
    page = HeadlessPage()
    page.click(5)
    page.step("remove 2", "move 1 to -3,0", "add 3,0")
    page.send("start", game="tictactwo", options={"die": "quick", "grid": "hex"}, layout=None)
    page.rest()
    page.click(3, 3, 4, 4)
    scenario = parse_scenario(page.save())
    assert scenario.choice.game.name == "tictactwo"
    assert len(check_replay(page, scenario).places()) == 9


def test_a_game_changed_on_the_tiles_own_menu_replays():
    page = HeadlessPage()
    page.click(5, held_ms=5500)
    while "Tic-Tac-Two" not in page.status():
        assert page.status().startswith("Menu")
        page.click(5)
    page.click(5, held_ms=2500)
    page.click(1, 2, 3, 4)
    assert page.session.state()["game"]["name"] == "tictactwo"
    check_replay(page, parse_scenario(page.save()))


def test_play_after_an_opened_scenario_is_saved_with_it():
    page = HeadlessPage()
    text = 'layout = "3x3"\ngame = "tictactwo"\ndice = [1, 1]\nsteps = ["click 1", "click 5"]'
    page.session.watch(parse_scenario(text), "opened")
    page.until(lambda: not page.session.playback)
    page.click(1, 2)
    assert page.board() == ".O..X...."
    check_replay(page, parse_scenario(page.save()))
    check_timed_replay(page)


def test_steps_within_one_millisecond_replay_alike():
    page = HeadlessPage()
    for text in ("add 3,0", "add 4,0", "turn 10", "add 3,1"):
        page.send("step", text=text)
    page.rest()
    check_timed_replay(page)


def test_a_makers_game_replays_wherever_the_scenario_is_put(tmp_path, monkeypatch):
    (tmp_path / "my game.py").write_text(OWN_GAME)
    page = HeadlessPage(game=str(tmp_path / "my game.py"))
    page.click(1, 2)
    (tmp_path / "downloads").mkdir()
    path = tmp_path / "downloads" / "paint.toml"
    path.write_text(page.save())
    assert str(tmp_path) not in path.read_text()
    monkeypatch.chdir(tmp_path)
    check_replay(page, load_scenario(path))
    (tmp_path / "my game.py").rename(path.with_name("my game.py"))
    moved = path.parent.rename(tmp_path / "shared")
    check_replay(page, load_scenario(moved / path.name))
    (moved / "my game.py").unlink()
    check_replay(page, load_scenario(moved / path.name))


@pytest.mark.parametrize("restarted", [False, True])
def test_a_taught_sample_is_saved_so_that_run_and_open_accept_it(tmp_path, restarted):
    page = HeadlessPage("hex7")
    page.teach(1)
    if restarted:
        page.send("restart")
        page.rest()
    page.click(4)
    path = tmp_path / "taught.toml"
    path.write_text(page.save())
    assert main(["run", str(path)]) == 0
    other = HeadlessPage("1x1")
    other.session.watch(other.session.read_scenario(path.read_text(), path.name), path.name)
    other.until(lambda: not other.session.playback)
    assert (other.board(), other.notice()) == ("...X...", "")


def test_each_version_of_a_game_is_saved_with_its_helpers_whatever_its_text(tmp_path):
    path = tmp_path / "games" / "paint.py"
    path.parent.mkdir()
    path.write_text(f"import notes\n{OWN_GAME}")
    path.with_name("notes.py").write_text("A = '''\\\\ \x7f é'''", "utf-8")
    page = HeadlessPage("3x1", str(path))
    path.write_text(f"{OWN_GAME}# It ends in a quote: '")
    page.teach(1)
    page.click(2)
    (tmp_path / "two.toml").write_text(page.save(trial_cpu_s=-1), "utf-8")
    runner = check_replay(page, load_scenario(tmp_path / "two.toml"))
    assert hashes(runner.table) == hashes(page.sim.table)


def test_a_restart_after_the_menu_left_a_makers_game_saves_the_game_in_play(tmp_path):
    (tmp_path / "paint.py").write_text(OWN_GAME)
    page = HeadlessPage(game=str(tmp_path / "paint.py"))
    page.click(5, held_ms=5500)
    page.click(5)
    page.click(5, held_ms=2500)
    page.send("restart")
    page.rest()
    assert parse_scenario(page.save()).choice.game.name == "texas3step"


def test_a_table_saved_while_the_tiles_think_expects_nothing():
    page = HeadlessPage()
    page.start("texas3step", seats=[2])
    page.click(5)
    assert not parse_scenario(page.save()).expect


def test_a_table_saved_in_disagreement_expects_nothing():
    page = HeadlessPage()
    page.send("step", text="reboot 5")
    scenario = parse_scenario(page.save())
    assert not scenario.expect
    assert Runner(scenario).run()["agreed"]
