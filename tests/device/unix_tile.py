"""The firmware on desktop MicroPython, with stand-ins for the hardware modules only.

The heap is locked from the first turn of the loop. An allocation therefore shows as a crash.
"""

import json
import os
import subprocess
from pathlib import Path

from hexdevice.storage.settings import Settings
from hexsim.world.infrared import BITS_PER_BYTE
from hextools.deploy import firmware, own_games
from tests import toolchain

START = Path(__file__).with_name("stand_ins") / "start.py"
# For a `prelude`: sleep after this many milliseconds, and not ten minutes.
SLEEP_SOON = (
    "import hexcore.tile as core; whole = core.Tile; "
    "core.Tile = lambda *a, **k: whole(*a, idle_ms={}, **k)"
)


def install(flash):
    """Lays the firmware out as a deploy does, but as source."""
    files = {f"hextiles/a/{name}": text.encode() for name, text in firmware.sources()}
    files["hextiles/a/games.txt"] = own_games.index({}).encode()
    for name, data in (files | {"hextiles/slot": b"a", "main.py": firmware.main_py()}).items():
        (flash / name).parent.mkdir(parents=True, exist_ok=True)
        (flash / name).write_bytes(data)


def slot_to_start(flash):
    """The slot that main.py will choose. The stand-ins patch its modules before main.py runs."""
    trial = flash / "hextiles/trial"
    if trial.exists() and len(trial.read_text()) < 3:
        return trial.read_text()[0]
    return (flash / "hextiles/slot").read_text()


class UnixTile:
    """Has the same `hear`, `press`, `run_until`, `type`, `sent` and `wire` as an emulated chip."""

    def __init__(
        self, flash, seed, ticks=0, pressed=False, memory=(), prelude="", baud=None, **kind
    ):
        """`prelude` is source to run before main.py, and `memory` has (address, value) pairs.

        `ticks` is what its clock reads at the start. `kind` may name the `board`, and give the path
        of another `micropython`.
        """
        self._program = kind.get("micropython") or toolchain.micropython()
        self.baud = baud or Settings().baud
        self.now_ms = 0.0
        self.sent = []
        self.soft_resets = 0
        self.printed = bytearray()
        self._orders = {"pressed": pressed, "incoming": [], "stall_us": 0, "interrupt": False}
        self.supply(on_usb=False, cell_mv=4000)
        self._flash = flash
        self._keyboard, self._keys = os.pipe()  # What is typed outlives a soft reset.
        self._setup = {
            "flash": str(flash),
            "seed": seed,
            "ticks": ticks,
            "pressed": pressed,
            "prelude": prelude,
            "board": kind.get("board", "Raspberry Pi Pico with RP2040"),
        }
        self._start(memory=list(memory), lasting={})
        self._take_report()

    def close(self):
        self._end_process()
        os.close(self._keyboard)
        os.close(self._keys)

    def hear(self, face, data, start_ms):
        byte_ms = 1000 * BITS_PER_BYTE / self.baud
        for number, byte in enumerate(data, 1):
            self._orders["incoming"].append(
                (round(1000 * (start_ms + number * byte_ms)), face, byte)
            )

    def press(self, down):
        self._orders["pressed"] = down

    def supply(self, **how):
        self._orders |= how

    def type(self, data):
        os.write(self._keys, data)

    def stall(self, ms):
        """Makes the next turn of the loop take this much longer."""
        self._orders["stall_us"] = 1000 * ms

    def interrupt(self):
        """Presses Ctrl-C, and returns what hardware was left in use."""
        self._orders["interrupt"] = True
        self._give_orders(self.now_ms + 1)
        self._process.wait(60)
        return json.loads(self._process.stdout.read().splitlines()[-1])

    def run(self, ms):
        self.run_until(self.now_ms + ms)

    def run_until(self, end_ms):
        self._give_orders(end_ms)
        self._take_report()

    def _give_orders(self, end_ms):
        self.now_ms = end_ms
        orders = self._orders | {"until_us": round(1000 * end_ms)}
        print(json.dumps(orders), file=self._to_tile, flush=True)
        self._orders |= {"incoming": [], "stall_us": 0}

    def _take_report(self):
        while "lasting" in (report := self._read_line()):
            self.soft_resets += 1
            self._end_process()
            self._start(**report)
        self.report = report
        self.wire = bytes(self.report["wire"])
        self.sent += [(at / 1000, face, byte) for _, at, face, byte in self.report["sent"]]

    def _read_line(self):
        line = self._from_tile.readline()
        self.printed += self._process.stdout.read() or b""
        assert line, f"MicroPython stopped: {self.printed.decode()}"
        return json.loads(line)

    def _start(self, **carried_over):
        (orders, to_tile), (from_tile, reports) = os.pipe(), os.pipe()
        self._process = subprocess.Popen(
            [self._program, "-X", "heapsize=4M", START, str(orders), str(reports)],
            stdin=self._keyboard,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            pass_fds=(orders, reports),
            bufsize=0,
        )
        os.close(orders)
        os.close(reports)
        os.set_blocking(self._process.stdout.fileno(), False)
        self._to_tile, self._from_tile = os.fdopen(to_tile, "w"), os.fdopen(from_tile)
        now = {"slot": slot_to_start(self._flash), "starts": self.soft_resets}
        print(json.dumps(self._setup | carried_over | now), file=self._to_tile, flush=True)

    def _end_process(self):
        self._process.kill()
        self._process.wait()
        for file in (self._process.stdout, self._to_tile, self._from_tile):
            file.close()
