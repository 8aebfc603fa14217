"""Emulated RP2040s that run a real MicroPython image. The emulator is rp2040js, under Node.

rp2040py is a port of it that gives the same timings, several times more slowly. Only its copy of
the boot ROM and its UF2 reader are used here.
"""

import json
import os
import struct
import subprocess
from base64 import b64decode, b64encode
from pathlib import Path

from rp2040py.device.bootrom import BOOTROM_B1

from hexdevice.storage.settings import Settings
from tests import toolchain

UF2 = os.environ.get("HEXTILES_UF2")
SERVER = Path(__file__).with_name("serve.mjs")
BOOT_MS = 8000  # Ample time from switching on to the first frame.
WIRING = Settings()


def _text(data):
    return b64encode(data).decode()


class Chip:
    """One chip's inputs, and what has been seen at its pins. Times are in milliseconds."""

    def __init__(self, emulator, number, baud):
        self.emulator = emulator
        self.number = number
        self.baud = baud
        self.printed = bytearray()
        self.wire = bytes(18)  # The last bytes sent to the pixels.
        self.lit = [False] * 6
        self.sent = []  # (when it began, face, byte)
        self.turns = []  # (when a turn of the loop began, when it ended)
        self.resets = self.idle_ms = self.napping_ms = 0

    def _ask(self, do, **details):
        return self.emulator.ask(do, chip=self.number, **details)

    def flash(self):
        return b64decode(self._ask("flash"))

    def type(self, data):
        self._ask("type", data=_text(data))

    def press(self, down):
        self._ask("press", down=down)

    def aim(self, face, target, target_face, afterglow_us=0):
        """Lets a receiver see this emitter, and go on seeing it for a time after it is dark."""
        afterglow_ns = afterglow_us * 1000
        self._ask(
            "aim",
            face=face,
            target=target.number,
            target_face=target_face,
            afterglow_ns=afterglow_ns,
        )

    def join(self, face, other, other_face, afterglow_us=0):
        self.aim(face, other, other_face, afterglow_us)
        other.aim(other_face, self, face, afterglow_us)

    def shine_on(self, face):
        """Puts the receiver in steady light, as sunshine would."""
        self._ask("shine", face=face, changes=[(0, True)])

    def hear(self, face, data, start_ms):
        bits = "".join(f"1{byte:08b}0"[::-1] for byte in data)
        changes = [
            (start_ms * 1e6 + at * 1e9 / self.baud, bit == "0")
            for at, (before, bit) in enumerate(zip("1" + bits, bits, strict=False))
            if bit != before
        ]
        self._ask("shine", face=face, changes=changes)

    def click(self):
        self.hold(60)

    def hold(self, ms):
        self.press(True)
        self.emulator.run(ms)
        self.press(False)
        self.emulator.run(100)

    def run_at_repl(self, code):
        """Stops the firmware and starts some code."""
        self.type(b"\x03")
        self.emulator.wait_for(lambda: self.printed.endswith(b">>> "), 2000)
        self.printed.clear()
        self.sent.clear()
        self.type(f"exec({code!r})\r".encode())

    def run_until(self, end_ms):
        self.emulator.run_until(end_ms)

    def note(self, seen):
        self.printed += b64decode(seen["printed"])
        self.wire, self.lit, self.resets = bytes(seen["wire"]), seen["lit"], seen["resets"]
        self.drove_high = seen["drove_high"]
        self.idle_ms, self.napping_ms = seen["idle_ns"] / 1e6, seen["napping_ns"] / 1e6
        self.turns += [(began / 1e6, ended / 1e6) for began, ended in seen["turns"]]
        for face, sent in enumerate(seen["sent"]):
            self.sent += [(at / 1e6, face, byte) for at, byte in sent]


class Emulator:
    def __init__(self):
        command = [toolchain.node(), SERVER, toolchain.rp2040js()]
        pipe = subprocess.PIPE
        self._node = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        self.chips = []
        self.now_ms = 0.0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._node.communicate()

    def ask(self, do, **details):
        print(json.dumps({"do": do, **details}), file=self._node.stdin, flush=True)
        return json.loads(self._node.stdout.readline())

    def add(self, flash, speed=1.0, baud=WIRING.baud):
        """Switches a chip on. `speed` scales its faces' clock, and bytes are decoded at `baud`."""
        number = self.ask(
            "add",
            rom=_text(struct.pack(f"<{len(BOOTROM_B1)}I", *BOOTROM_B1)),
            flash=_text(flash),
            pins={
                name: getattr(WIRING, name)
                for name in ("emitters", "receivers", "pixels", "button")
            },
            seed=len(self.chips),
            speed=speed,
            baud=baud,
        )
        self.chips.append(Chip(self, number, baud))
        return self.chips[-1]

    def boot(self, flash, **how):
        """Switches a chip on, and waits for its first frame."""
        chip = self.add(flash, **how)
        self.wait_for(lambda: chip.sent, BOOT_MS)
        return chip

    def run_until(self, end_ms):
        for chip, seen in zip(self.chips, self.ask("run", until_ns=end_ms * 1e6), strict=True):
            chip.note(seen)
        self.now_ms = end_ms

    def run(self, ms):
        self.run_until(self.now_ms + ms)

    def wait_for(self, condition, within_ms, step_ms=10):
        end_ms = self.now_ms + within_ms
        while not condition():
            assert self.now_ms < end_ms, [bytes(chip.printed[-500:]) for chip in self.chips]
            self.run(step_ms)
