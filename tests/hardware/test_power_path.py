"""The board's own netlist in ngspice, at the extremes of the datasheets."""

import itertools

import pytest

from hardware.spice.power import (
    LOWEST_CUT_OFF_MA,
    NMOS_THRESHOLDS,
    PMOS_THRESHOLDS,
    Conditions,
    simulate,
)

pytestmark = pytest.mark.hardware

CLICK = ((50, 90),)
ALWAYS = ((10, 10_000),)
each_threshold = pytest.mark.parametrize(
    "thresholds",
    [
        {"nmos_threshold": nmos, "pmos_threshold": pmos, "switch_threshold": switch}
        for nmos, pmos, switch in itertools.product(NMOS_THRESHOLDS, *[PMOS_THRESHOLDS] * 2)
    ],
    ids=lambda thresholds: " ".join(map(str, thresholds.values())),
)


@each_threshold
@pytest.mark.parametrize("cell", [3.4, 4.2])
@pytest.mark.parametrize("how", ["off_pin_high", "off_presses"])
def test_a_click_switches_the_tile_on_and_the_pin_or_the_off_button_switches_it_off(
    board, thresholds, cell, how
):
    # The pin stays high until the Pico loses power. The press is a short one, on a tile that draws
    # so little that its capacitors are still full when the press ends.
    off = {"off_pin_high": ((300, 2000),)}
    if how == "off_presses":
        off = {"off_presses": ((300, 320),), "pico_ma": 0.5, "pixels_ma": 0.5}
    result = simulate(board, Conditions(1500, cell, play_presses=CLICK, **off, **thresholds))
    assert result.pixel_volts[: result.at(45)].max() < 0.1, "plugging the cell in switched it on"
    assert result.pixel_volts[result.at(290)] > cell - 0.1
    assert abs(result.cell_ma[result.at(400) :]).max() < 0.02
    assert result.pixel_volts[-1] < 0.1


@each_threshold
@pytest.mark.parametrize("usb_volts", [4.5, 5.25])
def test_a_charge_can_finish_while_the_pixels_are_at_their_limit(board, thresholds, usb_volts):
    charging = {"usb": ALWAYS, "usb_volts": usb_volts, "charge_ma": 90, "charge_volts": 4.232}
    nearly_full = {"cell_volts": 4.1, "cell_farads": 0.1}
    conditions = Conditions(
        800, play_presses=CLICK, pixels_ma=126, **nearly_full, **charging, **thresholds
    )
    result = simulate(board, conditions)
    assert result.pixel_volts[-1] > 3.7
    assert result.charger_ma[-1] < LOWEST_CUT_OFF_MA / 10
    assert result.charger_volts[-1] == pytest.approx(4.232, abs=0.005)


def test_the_red_light_shows_a_charge_and_the_green_one_a_full_cell(board):
    result = simulate(board, Conditions(600, 4, cell_farads=0.1, usb=((10, 500),)))
    moments = [result.at(ms) for ms in (50, 490, 590)]
    lights = [(result.red_ma[at] > 1, result.green_ma[at] > 1) for at in moments]
    assert lights == [(True, False), (False, True), (False, False)]


@each_threshold
def test_the_tile_goes_on_from_its_cell_when_the_cable_is_pulled(board, thresholds):
    conditions = Conditions(400, 3.7, play_presses=CLICK, usb=((120, 200),), **thresholds)
    result = simulate(board, conditions)
    assert result.pixel_volts[result.at(100) :].min() > 2.8  # It dips until Q6 turns on.
    assert result.pixel_volts[result.at(300) :].min() > 3.6


@each_threshold
@pytest.mark.parametrize(
    ("usb", "plugged_in_ms"),
    [((), 5), (ALWAYS, 5), (ALWAYS, 30)],
    ids=["with no cable", "before the cable", "after the cable"],
)
def test_a_reversed_cell_harms_nothing(board, thresholds, usb, plugged_in_ms):
    charger = {"usb": usb, "usb_volts": 5.25, "charge_ma": 110}
    cell = {"cell_volts": -4.2, "cell_plugged_in_ms": plugged_in_ms}
    result = simulate(board, Conditions(150, play_presses=CLICK, **cell, **charger, **thresholds))
    assert result.charger_volts.min() > -0.3  # The MCP73831's absolute limit.
    assert result.pixel_volts.min() > -0.3
    assert abs(result.cell_ma[result.at(plugged_in_ms + 15) :]).max() < 0.25


@each_threshold
@pytest.mark.parametrize("plugged_in_ms", [5, 30], ids=["before the cable", "after the cable"])
def test_a_deeply_flat_cell_is_charged(board, thresholds, plugged_in_ms):
    conditions = Conditions(100, 2.5, cell_plugged_in_ms=plugged_in_ms, usb=ALWAYS, **thresholds)
    assert simulate(board, conditions).cell_ma[-1] == pytest.approx(-10, abs=1)


@each_threshold
def test_a_cell_whose_protection_has_tripped_is_offered_the_chargers_voltage(board, thresholds):
    """Such a cell shows no voltage, and resets only when given one. It is modelled as 100k."""
    conditions = Conditions(100, 0, cell_ohms=100_000, usb=ALWAYS, **thresholds)
    assert -simulate(board, conditions).cell_ma[-1] * 100 == pytest.approx(4.2, abs=0.05)
