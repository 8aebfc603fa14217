"""Translated sketches on emulated RP2040s. They need a MicroPython image, named in HEXTILES_UF2."""

# ruff: noqa: F401, F811 (The fixtures are those of the firmware's own tests on chips.)
from contextlib import suppress

from tests.blinks.harness import EXAMPLE, python_of, started
from tests.device.chip.conftest import emulator, flash, needs_image, pinned_tiles_key
from tests.device.emulator.flashing import deployed
from tests.device.guest import counters

# By the time this prints, it has allocated several times the size of the heap.
COSTLY = """
#include "Serial.h"
ServicePortSerial out;
unsigned long hash = 1; float level = 1; word loops;
void loop() {
  for (byte i = 0; i < 10; i++) hash = hash * 1664525 + 1013904223, level = level * 0.75 + hash % 7;
  if (++loops == 300) out.print(hash), out.print(' '), out.println((long)(level * 100000));
}
"""


def test_a_sketch_spreads_from_one_chip_to_another_and_plays_there(emulator, flash):
    sender = emulator.add(deployed("--game", EXAMPLE, flash=flash))
    receiver = emulator.add(flash)
    sender.join(5, receiver, 1)
    emulator.wait_for(lambda: receiver.sent, 10_000)

    def has_learnt():
        with suppress(AssertionError):  # It is silent while it restarts to make room for the game.
            return counters(receiver, emulator.run)["game"] == "ripple"

    emulator.wait_for(has_learnt, 60_000, 1000)
    emulator.run(1500)
    assert len(set(sender.wire[:3])) == 3
    for _ in range(2):  # A double click on the receiver turns the sender white.
        receiver.click()
    emulator.run(1500)
    assert len(set(sender.wire)) == len(set(receiver.wire)) == 1
    assert sender.wire[0] > 0
    assert counters(receiver, emulator.run)["crashes"] == 0


def test_floats_and_32_bit_numbers_come_out_on_a_chip_as_on_a_laptop(emulator, flash, tmp_path):
    sketch = tmp_path / "costly.ino"
    sketch.write_text(f"{COSTLY}void setup() {{}}")
    printed = []
    game = started(python_of(COSTLY), printed)
    for _ in range(300):
        game.tick(20)
    chip = emulator.boot(deployed("--game", sketch, flash=flash))
    emulator.wait_for(lambda: printed[0].encode() in chip.printed, 20_000, 200)
    assert counters(chip, emulator.run)["crashes"] == 0
