"""A saved table replays to the same board, whatever was done to it."""

import contextlib
from random import Random

import pytest

from hexsim.inputs.errors import InputError
from hexsim.inputs.scenario import load_scenario, parse_scenario
from hexsim.playing.runner import Runner, unmet_expectations
from hexsim.reports.outcome import outcome
from hexsim.web.saving import Recording
from tests.sim.web.seat import OWN_GAME, Seat


def saved(seat, **limits):
    return Recording.of(seat.live).to_text(**limits)


def check_replay(seat, scenario):
    runner = Runner(scenario)
    report = runner.run()
    assert report["agreed"]
    assert outcome(runner.table) == outcome(seat.live.table)
    assert scenario.expect["board"] == report["board"]
    assert not unmet_expectations(scenario, report)
    return runner


def hashes(table):
    return [tile.insight.version.hash for tile in table.tiles.values()]


def check_timed_replay(seat):
    """Not only the same board: the same state, after the same traffic."""
    scenario = parse_scenario(saved(seat, trial_cpu_s=-1))
    replayed, played = check_replay(seat, scenario).table, seat.live.table
    assert hashes(replayed) == hashes(played)
    assert replayed.air_bytes(replayed.now_ms) == played.air_bytes(played.now_ms)
    return scenario


def play_wildly(seat, rng):
    """Hands that wait for nothing: many of these land while the tiles still disagree."""
    for _ in range(25):
        tiles = list(seat.live.table.tiles)
        tile, other = rng.choice(tiles), rng.choice(tiles)
        place = f"{rng.randint(-1, 3)},{rng.randint(-1, 3)}"
        texts = [f"move {tile} to {place}", f"move {tile}+{other} to {place}", f"add {place}"]
        texts += [f"{verb} {tile}" for verb in ("lift", "turn", "remove", "reboot")]
        texts += [f"loss {rng.randrange(30)}%", f"corrupt {rng.randrange(20)}%"]
        luck = rng.random()
        if luck < 0.45:
            seat.tap(tile, rng.choices((0, 2500, 5500), (20, 2, 1))[0])
        elif luck < 0.6:
            seat.send("pace", paused=True, speed=1)
            seat.tap(tile)
            seat.tap(other)
            seat.send("single_step")
            seat.send("pace", paused=False, speed=1)
        elif luck < 0.63:
            game = rng.choice(("texas3step", "tictactwo"))
            with contextlib.suppress(InputError):  # The tiles may lie in no line of three.
                seat.send("start", game=game, options={}, layout=None)
        else:
            with contextlib.suppress(InputError):
                seat.send("step", text=rng.choice(texts))
        seat.wait(rng.choice((1, 7, 30, 90, 400)))
        seat.room.state()
        for each in seat.live.tiles:
            each.leds(seat.live.now_ms)  # Being looked at must change nothing.
    seat.rest()


@pytest.mark.parametrize("seed", range(8))
def test_wild_play_replays_to_the_very_same_state(seed):
    seat = Seat(("3x3", "hex7")[seed % 2], ("texas3step", "tictactwo")[seed // 2 % 2], seed)
    play_wildly(seat, Random(seed))
    timed = check_timed_replay(seat)
    check_replay(seat, parse_scenario(saved(seat)))

    watcher = Seat()
    watcher.room.watch(timed, "wild")
    watcher.until(lambda: not watcher.room.watching)
    assert hashes(watcher.live.table) == hashes(seat.live.table)


def test_a_calm_game_is_saved_as_plain_steps():
    seat = Seat("hex7")
    seat.click(4)
    seat.click(1, 1, held_ms=2500)
    seat.step("loss 50%", "loss 10%", "lift 7", "move 7 to 2,0", "turn 4", "reboot 4")
    scenario = parse_scenario(saved(seat))
    assert list(map(str, scenario.steps)) == [
        *("click 4", "long 1", "long 1", "loss 10%"),
        *("lift 7", "move 7 to 2,0", "turn 4 by 1", "reboot 4"),
    ]
    check_replay(seat, scenario)


def test_rolls_are_saved_so_that_any_seed_replays_them():
    seat = Seat(game="tictactwo", die="quick", players=3, scoring=True)
    seat.click(*range(1, 10), *range(1, 10))
    scenario = parse_scenario(saved(seat))
    assert scenario.dice and seat.board() != "." * 9
    assert Runner(scenario, seed=99).run()["board"] == outcome(seat.live.table)["board"]


@pytest.mark.parametrize("seed", range(4))
def test_a_clash_replays_with_the_same_winner(seed):
    seat = Seat(seed=seed)
    seat.send("pace", paused=True, speed=1)
    seat.tap(1)
    seat.tap(9)
    seat.send("pace", paused=False, speed=1)
    seat.rest()
    assert seat.board() in ("X........", "........X")
    check_replay(seat, parse_scenario(saved(seat)))


def test_the_press_that_woke_the_tiles_is_no_move_in_the_replay():
    seat = Seat("3x1")
    seat.until(lambda: all(tile.core.asleep for tile in seat.live.tiles), 700_000)
    assert "asleep" in seat.status()
    seat.click(1, 2)
    assert seat.board() == ".X."
    check_replay(seat, parse_scenario(saved(seat)))


def test_another_game_on_scattered_tiles_replays():
    seat = Seat()
    seat.click(5)
    seat.step("remove 2", "move 1 to -3,0", "add 3,0")
    seat.send("start", game="tictactwo", options={"die": "quick", "grid": "hex"}, layout=None)
    seat.rest()
    seat.click(3, 3, 4, 4)
    scenario = parse_scenario(saved(seat))
    assert scenario.choice.game.name == "tictactwo"
    assert len(check_replay(seat, scenario).places()) == 9


def test_a_game_changed_on_the_tiles_own_menu_replays():
    seat = Seat()
    seat.click(5, held_ms=5500)
    while "Tic-Tac-Two" not in seat.status():
        assert seat.status().startswith("Menu")
        seat.click(5)
    seat.click(5, held_ms=2500)
    seat.click(1, 2, 3, 4)
    assert seat.room.state()["game"]["name"] == "tictactwo"
    check_replay(seat, parse_scenario(saved(seat)))


def test_play_after_an_opened_scenario_is_saved_with_it():
    seat = Seat()
    text = 'layout = "3x3"\ngame = "tictactwo"\ndice = [1, 1]\nsteps = ["click 1", "click 5"]'
    seat.room.watch(parse_scenario(text), "opened")
    seat.until(lambda: not seat.room.watching)
    seat.click(1, 2)
    assert seat.board() == ".O..X...."
    check_replay(seat, parse_scenario(saved(seat)))
    check_timed_replay(seat)


def test_steps_within_one_millisecond_replay_alike():
    seat = Seat()
    for text in ("add 3,0", "add 4,0", "turn 10", "add 3,1"):
        seat.send("step", text=text)
    seat.rest()
    check_timed_replay(seat)


def test_a_makers_game_replays_from_its_own_folder_or_beside_the_scenario(tmp_path, monkeypatch):
    (tmp_path / "my game.py").write_text(OWN_GAME)
    seat = Seat(game=str(tmp_path / "my game.py"))
    seat.click(1, 2)
    (tmp_path / "downloads").mkdir()
    path = tmp_path / "downloads" / "paint.toml"
    path.write_text(saved(seat))
    assert str(tmp_path) not in path.read_text()
    monkeypatch.chdir(tmp_path)
    check_replay(seat, load_scenario(path))
    (tmp_path / "my game.py").rename(path.with_name("my game.py"))
    moved = path.parent.rename(tmp_path / "shared")
    check_replay(seat, load_scenario(moved / path.name))


def test_a_table_saved_in_disagreement_expects_nothing():
    seat = Seat()
    seat.send("step", text="reboot 5")
    scenario = parse_scenario(saved(seat))
    assert not scenario.expect
    assert Runner(scenario).run()["agreed"]
