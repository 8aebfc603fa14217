"""The cell, naps and deep sleep, on stand-ins for a Pico and a Pico 2."""

import pytest

from hextools.status.counters import charge
from tests import toolchain
from tests.device.guest import counters
from tests.device.helpers import seat
from tests.device.unix_tile import SLEEP_SOON

PICO_2 = "Raspberry Pi Pico2 with RP2350"
# For a `prelude`: sleep after a second, and go into deep sleep a few seconds later.
DEEP_SOON = (
    SLEEP_SOON.format(1000) + "\nimport hexdevice.drivers.power as power\n"
    "whole_second = power.Power.each_second\n"
    "def hurry(self, asleep):\n"
    "    self.asleep_s += 600\n"
    "    return whole_second(self, asleep)\n"
    "power.Power.each_second = hurry"
)


def winks_amber(tile):
    for _ in range(90):
        tile.run(100)
        green, red, blue = tile.wire[:3]
        if red > green > blue and not any(tile.wire[3:]):
            return True
    return False


def test_a_low_cell_winks_and_is_reported_even_after_usb_hides_it(switch_on):
    tile = switch_on()
    assert not winks_amber(tile)
    tile.supply(cell_mv=3725)
    tile.run(15_000)
    assert winks_amber(tile)
    tile.supply(on_usb=True)
    tile.run(1100)
    assert not winks_amber(tile)
    seen = counters(tile, tile.run)
    assert seen["on_usb"] and seen["cell_mv"] == pytest.approx(3725, abs=10)
    assert [charge(mv) for mv in (3400, 3700, 3725, 3850, 4300)] == [0, 0, 8, 42, 100]


def test_a_cell_below_the_pixels_3_7_volts_switches_the_tile_off_but_a_dip_does_not(switch_on):
    tile = switch_on()
    for cell_mv, ms in ((3500, 6000), (3900, 10_000), (3720, 20_000)):
        tile.supply(cell_mv=cell_mv)
        tile.run(ms)
    assert not tile.report["dormant"]
    tile.supply(cell_mv=3680)
    tile.run(20_000)
    assert tile.report["dormant"] and not any(tile.wire)


@pytest.mark.parametrize(
    ("settings", "board"),
    [
        ("battery = none", "Raspberry Pi Pico with RP2040"),
        ("board = other", "Raspberry Pi Pico with RP2040"),
        ("", "Raspberry Pi Pico W with RP2040"),
    ],
)
def test_only_a_picos_cell_is_measured(home, switch_on, settings, board):
    (home / "settings.txt").write_text(settings)
    tile = switch_on(board=board)
    tile.supply(cell_mv=3000)
    tile.run(15_000)
    assert counters(tile, tile.run)["cell_mv"] is None


@pytest.mark.parametrize(
    ("board", "wake_register", "scratch"),
    [("Raspberry Pi Pico with RP2040", 0x40014164, 0x4005800C), (PICO_2, 0x400282DC, 0x400D800C)],
)
def test_a_long_sleep_becomes_a_deep_sleep_that_only_the_button_ends(
    switch_on, board, wake_register, scratch
):
    tile = switch_on(prelude=DEEP_SOON, board=board)
    tile.run(8000)
    memory = dict(tile.report["memory"])
    assert (tile.report["dormant"], tile.report["raised_pins"]) == (True, [16])
    # GP15's falling edge wakes the chip, and the next start will not look like a watchdog reset.
    assert (memory[wake_register], memory[scratch]) == (4 << 28, 0)
    tile.hear(0, b"\xa5" * 40, tile.now_ms + 1)
    tile.run(500)
    assert tile.report["dormant"]
    tile.press(True)
    tile.run(500)
    assert not tile.report["resets"], "that would start the self-test"
    tile.press(False)
    tile.run(50)
    assert tile.report["resets"] == 1


def test_the_off_pin_is_left_alone_if_it_has_another_job(home, switch_on):
    (home / "settings.txt").write_text("emitters = 16 17 18 19 20 21")
    tile = switch_on(prelude=DEEP_SOON)
    tile.run(8000)
    assert (tile.report["dormant"], tile.report["raised_pins"]) == (True, [])


def test_on_usb_it_only_naps_and_starts_again_when_the_cable_is_pulled(switch_on):
    tile = switch_on(prelude=DEEP_SOON)
    tile.supply(on_usb=True)
    tile.run(8000)
    assert not (tile.report["dormant"] or tile.report["resets"])
    tile.supply(on_usb=False)
    tile.run(1300)
    assert tile.report["resets"] == 1


@pytest.mark.parametrize("nuisance", ["none", "a held button", "a stray byte every 10 ms"])
def test_naps_go_on_with_no_dma_channel_waiting(switch_on, nuisance):
    tile = switch_on(prelude=SLEEP_SOON.format(1000))
    tile.run(300)
    tile.press("button" in nuisance)
    tile.run(4000)
    before_us = tile.report["napping_us"]
    for at_ms in range(5, 6000 if "byte" in nuisance else 0, 10):
        tile.hear(2, b"\x7e", tile.now_ms + at_ms)
    tile.run(6000)
    assert tile.report["napping_us"] - before_us > 0.7 * 6e6
    assert tile.report["armed_naps"] == 0


@pytest.mark.parametrize("kind", ["a Pico 2", "the newest MicroPython"])
def test_a_whole_game_runs_on_another_chip_or_version(home, switch_on, kind):
    how = {"board": PICO_2} if "Pico" in kind else {"micropython": toolchain.newest_micropython()}
    guest = seat(switch_on(**how))
    for number in (5, 1, 4, 2, 6):
        guest.click(number)
    assert guest.hosts[0].insight.game.winner() == 1
    assert not (home / "crash.txt").exists()
