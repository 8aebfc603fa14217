"""The whole firmware plays, starting from main.py, on real MicroPython with its heap locked."""

import pytest

from hexsim.inputs.catalogue import choose
from tests.device.guest import counters
from tests.device.helpers import add_makers_game, click_alone, seat


@pytest.mark.parametrize("ticks", [0, (1 << 30) - 1200], ids=["fresh", "across the wrap"])
def test_plays_a_game_to_a_win_and_resets_without_allocating(home, switch_on, ticks):
    tile = switch_on(ticks=ticks)
    guest = seat(tile)
    for number in (5, 1, 4, 2, 6):
        guest.click(number)
    assert guest.board() == [2, 2, 0, 1, 1, 1, 0, 0, 0]
    assert guest.hosts[0].insight.game.winner() == 1
    assert any(tile.wire)
    guest.click(5, ms=2200)
    assert not guest.hosts[0].insight.version.game_id
    assert tile.report["locked_turns"] > 3000
    assert not (home / "crash.txt").exists()


def test_the_locked_heap_turns_an_allocation_into_a_crash(home, switch_on):
    add_makers_game(home, apply="self.moves = [move]")
    click_alone(switch_on())
    assert "MemoryError" in (home / "crash.txt").read_text()


def test_a_bouncing_click_is_one_move_and_a_spike_is_none(switch_on):
    tile = switch_on()
    guest = seat(tile, "3x1", 2)

    def press_and_wait(*steps):
        for down, ms in steps:
            tile.press(down)
            guest.run(ms)

    press_and_wait((True, 3), (False, 200))
    assert not guest.hosts[0].insight.version.game_id
    press_and_wait(
        *[(True, 2), (False, 1)] * 3, (True, 90), *[(False, 2), (True, 1)] * 3, (False, 200)
    )
    assert guest.board() == [0, 1, 0]
    lit = sum(any(tile.wire[at : at + 3]) for at in range(0, 18, 3))
    assert lit == 3, "a second click would be refused, with the whole ring blinking"


def test_answers_with_its_counters_and_plays_on(switch_on):
    tile = switch_on()
    guest = seat(tile, "3x1", 1)
    tile.type(b"AT\r")  # As Linux's modem manager may.
    seen = counters(tile, guest.run)
    assert seen["up"] == [face.peer is not None for face in guest.seat.faces]
    assert [count > 0 for count in seen["good_frames"]] == seen["up"]
    assert (seen["game"], seen["crashes"], seen["last_crash"]) == ("texas3step", 0, "")
    guest.click(1)
    assert guest.board() == [1, 0, 0]


def test_every_boot_has_a_new_id(switch_on):
    def id_as_heard():
        (neighbour,) = seat(switch_on(), "2x1", 1).hosts
        return next(face.neighbour_id for face in neighbour.insight.faces if face.linked)

    assert id_as_heard() != id_as_heard()


def test_a_game_is_saved_once_after_a_pause_and_comes_back_at_the_next_start(home, switch_on):
    guest = seat(switch_on(), "3x1", 2)
    guest.click(1)
    guest.run(5000)
    assert list(home.glob("game*/*")) == [home / "game1" / "record"]
    guest.run(5000)
    assert len(list(home.glob("game*/*"))) == 1
    fresh = seat(switch_on(), "3x1", 2, seed=5)
    fresh.wait_for(lambda: all(host.insight.version.moves for host in fresh.hosts))
    assert sorted(fresh.board()) == [0, 0, 1]
    assert not (home / "crash.txt").exists()


def test_plays_a_live_game_among_simulated_tiles(home, switch_on):
    (home / "settings.txt").write_text("game = puddle")
    guest = seat(switch_on(), "3x1", 2, choose("puddle"))
    for number in (1, 2):
        guest.set_button(number, True)
        guest.run(80)
        guest.set_button(number, False)
        guest.run(200)
    assert [host.insight.game.facts()["pebbles"] for host in guest.hosts] == [2, 2]
    assert not (home / "crash.txt").exists()
