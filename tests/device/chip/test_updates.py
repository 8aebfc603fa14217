"""Emulated chips teach each other games and firmware."""

import shutil
from pathlib import Path

import hexdevice
from tests.device.emulator.chips import BOOT_MS
from tests.device.emulator.flashing import deployed, files_on, with_files
from tests.device.guest import counters
from tests.release.de47f62 import tile_files

EXAMPLE = Path(__file__).parents[3] / "examples/outnumber.py"


def test_one_chip_teaches_another_a_game_and_a_firmware_that_it_then_runs(
    emulator, flash, tmp_path, monkeypatch
):
    newer = tmp_path / "newer"
    shutil.copytree(Path(hexdevice.__file__).parent, newer / "hexdevice")
    shutil.copy(Path(hexdevice.__file__).parent.with_name("main.py"), newer)
    with (newer / "hexdevice/boot.py").open("a") as source:
        source.write("print('the newer one')\n")
    monkeypatch.setenv("PYTHONPATH", str(newer), prepend=":")
    teacher = emulator.add(deployed("--game", EXAMPLE, flash=flash))
    pupil = emulator.add(flash)
    teacher.join(5, pupil, 1)
    emulator.wait_for(lambda: pupil.resets, 90_000, step_ms=100)
    assert b"the newer one" not in pupil.printed
    pupil.sent.clear()
    emulator.wait_for(lambda: pupil.sent, 2 * BOOT_MS)
    assert b"the newer one" in pupil.printed
    emulator.run(5000)
    seen = counters(pupil, emulator.run)
    assert (seen["game"], seen["slot"], seen["up"][1]) == ("outnumber", "b", True)
    blank = teacher.wire
    pupil.click()
    teacher.click()
    emulator.run(600)
    assert sum(pupil.wire) > 2 * sum(blank) < sum(teacher.wire)
    assert counters(pupil, emulator.run)["crashes"] == 0


def test_a_chip_with_release_de47f62_learns_this_firmware_and_keeps_its_game(emulator, flash):
    before = tile_files("pico_tile.zip")
    old, new = emulator.add(with_files(before)), emulator.add(flash)
    old.join(0, new, 3)
    emulator.wait_for(lambda: old.resets, 300_000, step_ms=500)
    emulator.wait_for(lambda: files_on(old)["hextiles/slot"] == b"b", 60_000, step_ms=2000)
    assert old.resets == 1
    after = files_on(old)
    assert after["hextiles/parcels/+running"] == files_on(new)["hextiles/parcels/+running"]
    assert after["hextiles/parcels/fill"] == before["hextiles/parcels/fill"]

    def lights():
        return [sum(any(chip.wire[at : at + 3]) for at in range(0, 18, 3)) for chip in (old, new)]

    old.click()
    new.click()
    emulator.wait_for(lambda: lights() == [5, 3], 2000)  # The 3 is from the saved option.
    seen = counters(old, emulator.run)
    assert (seen["game"], seen["slot"], seen["trouble"], seen["last_crash"]) == ("fill", "b", 0, "")
