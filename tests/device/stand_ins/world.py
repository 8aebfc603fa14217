"""Runs in MicroPython: the time, light and button that the stand-in hardware modules share.

Time passes only when the firmware sleeps or starts a turn. Whenever it reaches the moment that the
test last ran to, the world reports what happened and waits for the test's next orders.
"""

import json
import sys

import micropython

TURN_US = 100
TICKS_MASK = (1 << 30) - 1
# The attributes that a soft reset leaves as they are. The next process is given their values.
LASTING = """now_us until_us pressed on_usb cell_mv incoming sent resets
locked_turns napping_us watchdog_armed fed_us longest_unfed_us"""


class World:
    def __init__(self):
        self.orders = self.reports = None
        self.now_us = self.until_us = self.stall_us = 0
        self.ticks_at_zero = 0
        self.locked = False
        self.locked_turns = 0
        self.pressed = self.napping = self.watchdog_armed = False
        self.machines = {}  # By face.
        self.channels = []  # DMA channels that are taken.
        self.incoming = []  # [when it ends, face, byte], in order.
        self.sent = []
        self.wire = bytearray(18)
        self.napping_us = self.lit_naps = self.fed_us = self.longest_unfed_us = 0
        self.watchdog_timeout_us = 0
        self.memory = {}
        self.on_usb = self.dormant = False
        self.cell_mv = 4000
        self.armed_naps = self.resets = self.opened = self.flash_us = 0
        self.raised_pins = []
        self.pixel_timing = None

    def lock(self, locked):
        if locked != self.locked:
            self.locked = locked
            if locked:
                micropython.heap_lock()
            else:
                micropython.heap_unlock()

    def unlocked(self, function, argument):
        was_locked = self.locked
        self.lock(False)
        function(argument)
        self.lock(was_locked)

    def reset(self):
        """The test counts it, and starts another process if it wants the tile to come back."""
        self.resets += 1
        while True:
            self.advance(1_000_000)

    def hand_over(self):
        """Asks the test for a new process, which is how a soft reset is done here."""
        self.lock(False)
        lasting = {name: getattr(self, name) for name in LASTING.split()}
        self.reports.write(json.dumps({"lasting": lasting, "memory": list(self.memory.items())}))
        self.reports.write("\n")

    def transmit(self, machine, data, count):
        for at in range(count):
            start_us = machine.deaf_us + at * machine.byte_us
            self.sent.append((start_us + machine.byte_us, start_us, machine.face, data[at]))

    def advance(self, us):
        end_us = self.now_us + us
        while self.now_us < end_us:
            self.now_us = min(end_us, self.until_us)
            if self.incoming or self.now_us == self.until_us:
                self.unlocked(World._catch_up, self)

    def _catch_up(self):
        while self.incoming and self.incoming[0][0] <= self.now_us:
            end_us, face, byte = self.incoming.pop(0)
            if face in self.machines and not self.napping:
                self.machines[face].catch(byte, end_us)
        if self.now_us == self.until_us:
            self._report_and_wait()

    def _report_and_wait(self):
        report = {
            "sent": [sent for sent in self.sent if sent[0] <= self.now_us],
            "wire": list(self.wire),
            "napping_us": self.napping_us,
            "lit_naps": self.lit_naps,
            "longest_unfed_us": self.longest_unfed_us,
            "locked_turns": self.locked_turns,
            "memory": list(self.memory.items()),
        }
        for name in ("armed_naps", "resets", "dormant", "raised_pins", "pixel_timing"):
            report[name] = getattr(self, name)
        self.sent = [sent for sent in self.sent if sent[0] > self.now_us]
        self.longest_unfed_us = 0
        self.reports.write(json.dumps(report) + "\n")
        line = self.orders.readline()
        if not line:
            sys.exit()
        orders = json.loads(line)
        self.until_us, self.pressed = orders["until_us"], orders["pressed"]
        self.on_usb, self.cell_mv = orders["on_usb"], orders["cell_mv"]
        self.stall_us += orders["stall_us"]
        if orders["incoming"]:
            self.incoming = sorted(self.incoming + orders["incoming"])
        if orders["interrupt"]:
            raise KeyboardInterrupt


world = World()
