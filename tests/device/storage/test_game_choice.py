"""The cluster's choice of game is kept in the settings, by name."""

import pytest

from hexdevice.storage.settings import parse
from hexsim.inputs.catalogue import choose
from tests.device.guest import counters
from tests.device.helpers import MEMORY_SPY, seat


def test_stores_the_clusters_choice_by_name_and_starts_with_it(home, switch_on):
    (home / "settings.txt").write_bytes(b"\xef\xbb\xbf# Mine.\r\nBrightness = 70\r\n")
    guest = seat(switch_on(), "3x1", 1)
    chosen = choose("tictactwo", {"die": "quick", "scoring": True})
    guest.choose(chosen)
    guest.run(1000)
    text = (home / "settings.txt").read_bytes()
    stored = parse(text)
    assert (stored.game, stored.options, stored.revision) == ("tictactwo", chosen.options, 1)
    assert stored.brightness == 70
    assert text.startswith(b"# Mine.")

    fresh = seat(switch_on(), "3x1", 1)
    assert [tile.core.setup for tile in fresh.hosts] == [chosen.setup] * 2


def test_plays_on_when_the_settings_cannot_be_saved(home, switch_on):
    (home / "~new").mkdir()
    tile = switch_on()
    guest = seat(tile, "3x1", 1)
    guest.choose(choose(options={"fairness": "swap"}))
    guest.run(1000)
    assert tile.printed.count(b"Could not save") == 1
    guest.click(1)


def test_a_game_may_be_named_by_its_title(home, switch_on):
    (home / "settings.txt").write_text("Game = Tic-Tac-Two\nrevision = 1")
    (neighbour,) = seat(switch_on(), "2x1", 1).hosts
    assert neighbour.core.setup == choose("tictactwo").setup


def test_settings_that_name_a_missing_game_start_the_first_game_and_say_so(home, switch_on):
    (home / "settings.txt").write_text("game = chess\nrevision = 9")
    tile = switch_on()
    guest = seat(tile, "3x1", 1)
    guest.click(1)
    assert "there is no game chess" in counters(tile, guest.run)["last_crash"]


@pytest.mark.parametrize(
    ("layout", "settings"),
    [
        ("3x3", "game = texas3step"),
        pytest.param("5x3", "game = texas3step", marks=pytest.mark.slow),
        ("3x3", "game = tictactwo"),
    ],
)
def test_plays_both_seats_without_allocating_and_remembers_them(home, switch_on, layout, settings):
    """The opponent runs on the first cell's tile. The guest gets that cell by having the top id."""
    first = (
        "import hexcore.tile as core; whole = core.Tile; "
        "core.Tile = lambda games, _, *a, **k: whole(games, (1 << 30) - 1, *a, **k)\n"
    )
    (home / "settings.txt").write_text(f"{settings}\ncomputer = 1, 2\nrevision = 1")
    tile = switch_on(prelude=first + MEMORY_SPY)
    guest = seat(tile, layout)
    insight = guest.hosts[0].insight
    assert insight.seats == [1, 2] and 0 not in [host.insight.cell for host in guest.hosts]
    guest.wait_for(lambda: insight.version.moves >= 5, 20_000)
    assert not (home / "crash.txt").exists()
    guest.choose(choose().with_seats([2], "easy"))
    guest.run(1200)
    stored = parse((home / "settings.txt").read_bytes())
    assert (stored.computer, stored.skill) == ([2], "easy")
    guest.choose(choose())
    guest.run(1200)
    assert b"opponent" not in tile.printed.rpartition(b"in memory:")[2]
