"""A firmware from a neighbour is kept only once it has shown that it could take the next one."""

import pytest

from hexcore.updates import terms
from tests.device.soak.checks import firmware_of

SLOW = pytest.mark.slow
# Each breaks only the second tile, so that the first can still pass the firmware on.
FAULTS = {
    "deaf": ("hexdevice/drivers/faces.py", "Faces.deliver = lambda faces, tile: False"),
    "stores nothing": ("hexdevice/updates/bundle_files.py", "BundleFiles.append = lambda *_: None"),
    "wrong signatures": ("hexcore/updates/bundle.py", "sign = lambda *_: b''"),
    "cannot unpack": ("hexdevice/updates/unpacking.py", "unpack = lambda *_: None"),
    "cannot fetch": ("hexcore/updates/fetch.py", "Fetch.run = None"),
}


def deploy(table, tile, number, fault=None):
    appended = {"hexdevice/__init__.py": f"print('firmware {number}')"}
    if fault:
        path, code = FAULTS[fault]
        appended[path] = f"if __import__('machine').unique_id() == b'2': {code}"
    done = table.hextiles(tile, "deploy", "--no-wait", appended=appended)
    assert done.code == 0, done.output


def wait_until_kept(table, tile, number):
    table.wait_for(lambda: firmware_of(tile) == number, 90_000)
    table.wait_for(lambda: not table.counters(tile)["on_trial"], every_ms=1000)
    tile.switch_on()
    assert (table.counters(tile)["trouble"], firmware_of(tile)) == (0, number)


@pytest.mark.parametrize(
    "fault",
    [
        "cannot unpack",
        pytest.param("cannot fetch", marks=SLOW),
        pytest.param("deaf", marks=SLOW),
        pytest.param("stores nothing", marks=SLOW),
        pytest.param("wrong signatures", marks=SLOW),
    ],
)
def test_a_firmware_that_could_not_take_an_update_is_refused_and_the_next_is_taken(table, fault):
    first, second = table.add_row(2)
    deploy(table, first, 1, fault)
    table.wait_for(lambda: "hextiles/parcels/+refused" in second.files(), 200_000, every_ms=10_000)
    seen = table.counters(second)
    assert (seen["slot"], seen["trouble"]) == ("a", terms.DID_NOT_START)
    deploy(table, first, 2)
    wait_until_kept(table, second, 2)


def test_a_tile_left_alone_during_a_trial_reverts_and_takes_the_firmware_again_later(table):
    first, second = table.add_row(2)
    deploy(table, first, 1)
    table.wait_for(lambda: second.resets, 90_000)
    first.switch_off()
    assert table.counters(second)["on_trial"]
    table.wait_for(lambda: second.resets == 2, 40_000)
    second.printed.clear()
    table.run(10_000)
    seen = table.counters(second)
    assert (second.resets, seen["slot"], seen["trouble"]) == (2, "a", 0)
    first.switch_on()
    wait_until_kept(table, second, 1)


@pytest.mark.slow
def test_power_cuts_during_a_trial_do_not_count_against_the_firmware(table):
    first, second = table.add_row(2)
    deploy(table, first, 1)
    table.wait_for(lambda: second.resets, 90_000)
    for _ in range(2):
        table.run(100)
        second.printed.clear()
        second.switch_on()
    seen = table.counters(second)
    assert (seen["slot"], seen["trouble"]) == ("a", 0)
    wait_until_kept(table, second, 1)
