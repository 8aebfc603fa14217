"""One tile: a desktop MicroPython process, its flash, its power switch and its watchdog."""

import json
import os
import select
import socket
import struct
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil

from tests import toolchain
from tests.device.soak import images
from tests.device.soak.on_tile import messages
from tests.device.soak.on_tile.messages import (
    AT_REPL,
    IDLE,
    POWER_FAILED,
    RESETTING,
    RUNNING,
    SOFT_RESETTING,
)

START = Path(__file__).with_name("on_tile") / "start.py"
# A Pico's heap is 246 KB, but code and objects take half as much room again on a 64-bit desktop.
# This leaves a tile the same share of its heap free as a chip has. A test in chip/ checks that.
HEAP_BYTES = 380_000
RESTART_US = 300_000  # From a power cut in mid-write until the power is back.
SPINNING_CPU_S = 1.0  # A tile that computes this long without reading a clock will never stop.
NEVER = 1 << 62
OFF = -1

_ORDER, _REPORT, _BURST = map(struct.Struct, (messages.ORDER, messages.REPORT, messages.BURST))
_TIMED_OUT, _FORCED = 1, 2  # In the watchdog's REASON register.


class FirmwareTile:
    """A tile that runs the whole firmware. Get one from `LinkedTiles.add`.

    `wire` is the bytes last sent to its pixels. `resets` counts its calls of `machine.reset`,
    `soft_resets` the restarts of its interpreter that it asked for, `bites` the resets by its
    watchdog and `torn_writes` the power cuts in mid-write.
    """

    def __init__(self, table, name, folder, image, heap_bytes=HEAP_BYTES):
        self.table, self.name = table, name
        self.port = f"tile://{name}"
        self.wire = bytes(18)
        self.pressed = False
        self.resets = self.soft_resets = self.bites = self.torn_writes = 0
        self.usb_sessions = 0  # Every reset but a soft one drops the USB connection.
        self.state = OFF
        self.wake_us = NEVER  # It need not be run before this time.
        self.bite_us = 0  # When its watchdog will time out, or 0 if that is stopped.
        self.heard = []  # Bursts of light that it has not been given yet.
        self._folder = folder
        self._heap_bytes = heap_bytes
        self._process = None
        self._printed = bytearray()
        self._command, self._writes_until_cut = messages.RUN, 0
        folder.mkdir()
        (folder / "flash").write_bytes(image)
        self._output = (folder / "output").open("a+b", buffering=0)
        self._output_read = 0
        self._keyboard, self._keys = os.pipe()

    @property
    def is_on(self):
        return self.state != OFF

    @property
    def at_repl(self):
        """Whether main.py has ended, and no other code is running."""
        return self.state == AT_REPL

    @property
    def printed(self):
        """All that it has printed, through every reset. The caller may clear it."""
        while data := os.pread(self._output.fileno(), 1 << 16, self._output_read):
            self._output_read += len(data)
            self._printed += data
        return self._printed

    def image(self):
        return (self._folder / "flash").read_bytes()

    def files(self):
        return images.files_in(self.image())

    def press(self, down):
        self.pressed = down

    def type(self, data):
        os.write(self._keys, data)

    def interrupt(self):
        """Presses Ctrl-C. A tile that is in an endless loop is restarted at the REPL instead."""
        if self.wake_us == NEVER:
            self.soft_reset(runs_main=False)
        else:
            self._command = messages.INTERRUPT
            self.rouse()

    def execute(self, code):
        """Starts some code at the raw REPL. Unless it waits, it ends at once."""
        self.heard.clear()
        self._give_order(messages.EXECUTE, code, self.table.now_us + messages.SLICE_US)
        self.table.launch(self, self.end_run())

    def switch_on(self):
        """If it is on already, this is a power cycle."""
        self.switch_off()
        self._set_registers(bytes(36))
        self._start(runs_main=True)

    def switch_off(self):
        self._end_process()
        self._drop_usb()
        self.wire, self.bite_us, self._writes_until_cut = bytes(18), 0, 0

    def cut_power_in_write(self, count):
        """The power fails half-way through its `count`th erase or write from now, for a moment."""
        self._writes_until_cut = count

    def soft_reset(self, runs_main):
        self._end_process()
        self._start(runs_main)

    def close(self):
        self._end_process()
        self._output.close()
        os.close(self._keyboard)
        os.close(self._keys)

    # For `LinkedTiles`, which runs all the tiles side by side.

    def rouse(self):
        if self.state == IDLE:
            self.wake_us = 0

    def begin_run(self, until_us):
        body = b"".join(self.heard)
        while len(body) > messages.MOST_BURSTS_BYTES:  # Its rings would have lost the oldest too.
            body = body[len(self.heard.pop(0)) :]
        self.heard.clear()
        self._give_order(self._command, body, until_us)

    def end_run(self):
        """Returns the bursts that it sent, each as its time, its face and its bytes."""
        report = self._receive()
        if report is None:
            self.wake_us = NEVER
            return ()
        self.state, size, self.wake_us, self.bite_us, self.wire = _REPORT.unpack_from(report)
        bursts, at = [], _REPORT.size
        while at < _REPORT.size + size:
            at_us, face, count = _BURST.unpack_from(report, at)
            at += _BURST.size + count
            bursts.append((at_us, face, report[at - count : at]))
        if self.state == RESETTING:
            self.resets += 1
            self._hard_reset(_FORCED)
        elif self.state == SOFT_RESETTING:
            self.soft_resets += 1
            self.soft_reset(runs_main=True)
        elif self.state == POWER_FAILED:
            self.torn_writes += 1
            self.switch_off()
            self._set_registers(bytes(36))
            self._start(runs_main=True, after_us=RESTART_US)
        return bursts

    def bite(self):
        """Resets the tile as its watchdog does when it times out."""
        self.bites += 1
        self._hard_reset(_TIMED_OUT)

    def _give_order(self, command, body, until_us):
        order = _ORDER.pack(command, self.pressed, self._writes_until_cut, len(body), until_us)
        self._line.sendall(order + body)
        self._command, self._writes_until_cut = messages.RUN, 0

    def _hard_reset(self, reason):
        self._end_process()
        self._drop_usb()
        self.bite_us = 0
        self._set_registers(struct.pack("<I", reason))
        self._start(runs_main=True)

    def _drop_usb(self):
        self.usb_sessions += 1
        while select.select([self._keyboard], [], [], 0)[0]:
            os.read(self._keyboard, 4096)

    def _set_registers(self, data):
        path = self._folder / "registers"
        path.write_bytes(data + (path.read_bytes()[len(data) :] if path.exists() else b""))

    def _start(self, runs_main, after_us=0):
        self._line, theirs = socket.socketpair()
        self._line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, struct.pack("ll", 0, 250_000))
        setup = {
            "name": self.name,
            "folder": str(self._folder),
            "line": theirs.fileno(),
            "seed": self.table.random.getrandbits(30),
            "now_us": self.table.now_us + after_us,
            "bite_us": self.bite_us,
            "runs_main": runs_main,
        }
        heap = f"heapsize={self._heap_bytes}"
        with theirs:
            self._process = subprocess.Popen(
                [toolchain.micropython(), "-X", heap, START, json.dumps(setup)],
                stdin=self._keyboard,
                stdout=self._output,
                stderr=subprocess.STDOUT,
                pass_fds=(theirs.fileno(),),
                bufsize=0,
            )
        self._command = messages.RUN
        self.heard.clear()
        self.end_run()

    def _end_process(self):
        if self._process:
            self._process.kill()
            self._process.wait()
            self._line.close()
        self._process, self.state, self.wake_us = None, OFF, NEVER

    def _receive(self):
        """Waits for the tile's report, or returns None if the tile is in an endless loop.

        That is judged by the process's CPU time, so that a busy computer does not look like a hang.
        """
        first_s = None
        while True:
            with suppress(BlockingIOError):
                report = self._line.recv(1 << 16)
                assert report, (
                    f"MicroPython stopped: {self.printed[-2000:].decode(errors='replace')}"
                )
                return report
            used_s = sum(psutil.Process(self._process.pid).cpu_times()[:2])
            first_s = used_s if first_s is None else first_s
            if used_s - first_s > SPINNING_CPU_S:
                self.state = RUNNING
                return None
