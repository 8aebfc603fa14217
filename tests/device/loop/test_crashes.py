"""A crash is shown and kept, and the tile starts again."""

from hexdevice.storage.settings import parse
from tests.device.guest import counters
from tests.device.helpers import add_makers_game, click_alone, seat

# The watchdog's registers, as they are after it has reset a running firmware.
AFTER_WATCHDOG_RESET = [(0x4005800C, 0x484558), (0x40058008, 1)]


def colours_shown(tile, ms):
    """The first pixel's green, red and blue over this time."""
    seen = set()
    for _ in range(ms // 50):
        tile.run(50)
        seen.add(tuple(tile.wire[:3]))
    return seen - {(0, 0, 0)}


def test_a_crash_blinks_red_is_kept_and_the_tile_rejoins_the_game(home, switch_on):
    faulty = (
        "import hexcore.tile as core\n"
        "def stir(tile, bits):\n"
        "    world.lock(False)\n"
        "    raise IndexError('planted')\n"
        "if not starts: core.Tile.stir = stir"
    )
    tile = switch_on(prelude=faulty)
    guest = seat(tile)
    guest.click(1)
    tile.press(True)
    guest.run(400)
    tile.press(False)
    green, red, blue = tile.wire[:3]
    assert red and not (green or blue)
    assert b"IndexError: planted" in tile.printed
    guest.run(4000)
    seen = counters(tile, guest.run)
    assert seen["crashes"] == 1
    assert seen["last_crash"] == (home / "crash.txt").read_text()
    assert "loop.py" in seen["last_crash"]
    guest.click(5)
    assert guest.board() == [1, 0, 0, 0, 2, 0, 0, 0, 0]


def test_a_crash_that_repeats_is_written_once_and_can_be_interrupted(home, switch_on):
    (home / "a/hexdevice/loop/main_loop.py").write_text("import missing")
    tile = switch_on()
    tile.run(100)
    written = (home / "crash.txt").stat()
    tile.run(5000)
    assert tile.printed.count(b"ImportError") > 2
    assert (home / "crash.txt").stat().st_mtime_ns == written.st_mtime_ns
    assert tile.interrupt()["channels"] == 0


def test_a_watchdog_reset_is_reported_as_a_crash(switch_on):
    tile = switch_on(memory=AFTER_WATCHDOG_RESET)
    tile.run(2000)
    assert "watchdog" in counters(tile, tile.run)["last_crash"]


def test_ctrl_c_gives_all_the_hardware_back(switch_on):
    tile = switch_on()
    tile.run(300)
    assert any(tile.wire)
    assert tile.interrupt() == {
        "channels": 0,
        "watchdog_armed": False,
        "lit": False,
        "running": False,
    }


def test_bad_settings_blink_amber_name_the_line_and_drive_no_emitter(home, switch_on):
    (home / "settings.txt").write_text("# Mine\nemitters = 1 2 3\n")
    tile = switch_on()
    ((green, red, blue),) = colours_shown(tile, 3000)
    assert red > green > blue == 0
    assert "line 2: emitters needs six numbers" in (home / "crash.txt").read_text()
    assert not tile.sent


def test_a_game_that_keeps_crashing_is_set_aside_for_a_built_in_one(home, switch_on):
    add_makers_game(home, apply="self.board.data[99] = 1")
    tile = switch_on()
    for crashes in range(3):
        assert counters(tile, tile.run)["game"] == "mine", crashes
        click_alone(tile)
        tile.run(2000)
    seen = counters(tile, tile.run)
    assert (seen["game"], seen["crashes"]) == ("texas3step", 3)
    assert "The game mine is set aside" in seen["last_crash"]
    assert "mine.py" in seen["last_crash"]
    stored = parse((home / "settings.txt").read_bytes())
    assert (stored.game, stored.revision) == ("", 2)


def test_a_game_that_hangs_the_tile_is_set_aside_at_once(home, switch_on):
    fingerprint = add_makers_game(home, apply="pass").registry.fingerprints[2]
    tile = switch_on(memory=[*AFTER_WATCHDOG_RESET, (0x40058010, fingerprint)])
    tile.run(2000)
    seen = counters(tile, tile.run)
    assert seen["game"] == "texas3step"
    assert "watchdog" in seen["last_crash"]
    assert "The game mine is set aside" in seen["last_crash"]
