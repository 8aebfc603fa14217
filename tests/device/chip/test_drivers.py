"""The faces, naps and the watchdog, on an emulated chip's own peripherals."""

import json

from hexcore.cluster.sleep import NAP_MS
from hexcore.comms import wire
from tests.device.emulator import usb
from tests.device.emulator.chips import BOOT_MS
from tests.device.guest import Guest, counters
from tests.device.unix_tile import SLEEP_SOON


def test_six_faces_lose_no_byte_while_the_processor_is_busy_for_20_ms(emulator, flash):
    chip = emulator.boot(flash, baud=115200)
    chip.run_at_repl(
        "import machine, time\n"
        "from hexdevice.drivers.faces import Faces\n"
        "faces = Faces(range(2, 8), range(8, 14)); faces.start(115200)\n"
        "heard = [b''] * 6\n"
        "class Ear:\n"
        "    def receive(face, data, at, size): heard[face] += data[at : at + size]\n"
        "for _ in range(2):\n"
        "    print('bu' + 'sy'); time.sleep_ms(5)\n"
        "    state = machine.disable_irq(); time.sleep_us(900)\n"
        "    for _ in range(30): time.sleep_us(900)\n"
        "    machine.enable_irq(state); faces.deliver(Ear)\n"
        "print(*[data.hex() for data in heard], 'do' + 'ne')",
    )
    sent = [bytes((face + 7 * at) % 256 for at in range(460)) for face in range(6)]
    for turn in (0, 1):  # The second goes round the end of the ring.
        emulator.wait_for(lambda turn=turn: chip.printed.count(b"busy") > turn, 2000, step_ms=1)
        for face in range(6):
            chip.hear(face, sent[face][230 * turn :][:230], emulator.now_ms + 6)
    emulator.wait_for(lambda: b"done" in chip.printed, 2000)
    assert chip.printed.decode().rpartition("busy")[2].split()[:6] == [data.hex() for data in sent]


def test_a_chip_naps_with_the_cluster_and_wakes_with_the_game_intact(emulator, flash):
    chip = emulator.boot(flash)
    chip.run_at_repl(f"{SLEEP_SOON.format(1500)}; from hexdevice import boot; boot.main()")
    emulator.wait_for(lambda: chip.sent, BOOT_MS)
    guest = Guest(chip, emulator.now_ms, "4x1", 2, idle_ms=1500)
    guest.wait_for_map()
    guest.click(3)
    guest.wait_for(lambda: chip.napping_ms > 4500, 15_000)  # Longer than the watchdog's timeout.
    assert not (any(chip.wire) or any(chip.lit) or chip.resets)

    guest.set_button(1, True)
    guest.run(NAP_MS)
    guest.set_button(1, False)
    guest.wait_for(lambda: not any(tile.core.asleep for tile in guest.hosts), 1000)
    guest.click(2)
    assert guest.board() == [0, 2, 1, 0]


def test_ctrl_c_in_mid_frame_leaves_the_emitters_dark_and_the_watchdog_off(emulator, flash):
    chip = emulator.add(flash)
    emulator.wait_for(lambda: chip.sent, BOOT_MS, step_ms=0.5)
    chip.type(b"\x03")
    emulator.run(5000)
    assert len(chip.sent) < 6 * wire.EMPTY_FRAME_BYTES, "the frames had already left"
    assert not (any(chip.lit) or any(chip.wire) or chip.resets)


def test_a_hang_is_ended_by_the_watchdog_and_reported(emulator, flash):
    chip = emulator.boot(flash)
    chip.run_at_repl(
        "import time; from hexdevice import boot; from hexdevice.loop import main_loop\n"
        "main_loop.Loop.turn = lambda self: time.sleep(60); boot.main()",
    )
    emulator.wait_for(lambda: chip.sent, 6000 + BOOT_MS)
    seen = counters(chip, emulator.run)
    assert (chip.resets, seen["crashes"]) == (1, 1)
    assert "watchdog" in seen["last_crash"]


def test_the_self_test_finds_each_planted_fault(emulator, flash):
    tile, neighbour = emulator.add(flash), emulator.add(flash)
    neighbour.press(True)
    tile.join(0, neighbour, 0)
    tile.aim(0, tile, 0)
    tile.join(1, neighbour, 1, afterglow_us=17)  # Slow phototransistors.
    neighbour.aim(2, tile, 2)  # A dead emitter.
    tile.shine_on(3)
    tile.aim(4, neighbour, 4)  # Crossed wires.
    neighbour.aim(4, tile, 5)
    tile.aim(3, tile, 4)  # Light leaking inside.
    emulator.wait_for(lambda: any(neighbour.wire), BOOT_MS)
    neighbour.press(False)

    def keep_clicking():
        if emulator.now_ms < 15_000:
            tile.press(emulator.now_ms % 200 < 100)

    result = usb.hextiles(tile, "selftest", "--json", meanwhile=keep_clicking)
    assert result.returncode == 1, result.stderr
    found = json.loads(result.stdout)
    faces = found["faces"]
    assert [face["verdict"] for face in faces] == ["good", "weak", *["fault"] * 4]
    assert set(faces[0]["errors_in"].values()) == set(faces[0]["errors_out"].values()) == {0}
    assert "emitter (GP4)" in faces[2]["advice"]
    assert faces[3]["ambient_percent"] == 100
    assert faces[4]["crosstalk"] == [3]
    assert "beside the emitter of face 4" in faces[5]["advice"]
    assert (found["button"]["verdict"], found["advised_baud"]) == ("good", 19200), faces
    assert b"Face 0: good" in neighbour.printed
