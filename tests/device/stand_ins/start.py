"""Runs in MicroPython: boots a tile's main.py from a folder that stands in for its flash."""

import json
import os
import random
import sys

import vfs
from world import world

here = sys.argv[0].rpartition("/")[0]
world.orders = open(int(sys.argv[1]), "rb")  # noqa: SIM115
world.reports = open(int(sys.argv[2]), "wb")  # noqa: SIM115
setup = json.loads(world.orders.readline())

# Built-in modules win over files of the same name, but not over `sys.modules`.
for name in ("utime", "machine", "rp2", "neopixel"):
    module = {}
    with open(f"{here}/{name}.py") as source:
        exec(source.read(), module)
    sys.modules[name] = type(name, (), module)

# `os.urandom` is replaced by a seeded one, so that a test runs the same every time.
random.seed(setup["seed"] + 1000 * setup["starts"])
module = {name: getattr(os, name) for name in dir(os)}
module["urandom"] = lambda size: bytes(random.getrandbits(8) for _ in range(size))
sys.modules["os"] = type("os", (), module)


class Flash:
    def __getattr__(self, name):
        if name in ("open", "mkdir", "remove", "rmdir"):
            world.advance(world.flash_us)
        return getattr(vfs.VfsPosix(setup["flash"]), name)

    def rename(self, old, new):  # With a root, VfsPosix builds both paths in one buffer.
        world.advance(world.flash_us)
        vfs.VfsPosix().rename(setup["flash"] + old, setup["flash"] + new)


world.ticks_at_zero = setup["ticks"]
world.pressed = setup["pressed"]
world.memory = dict(setup["memory"])
for name, value in setup["lasting"].items():
    setattr(world, name, value)
starts = setup["starts"]  # For a prelude: how many soft resets there have been.
vfs.umount("/")
vfs.mount(Flash(), "/")
sys.path[:] = ["/hextiles/" + setup["slot"]]

# The board's name cannot be set, so the module that reads it is given another `sys`.
module = {
    "sys": type("sys", (), {"implementation": type("about", (), {"_machine": setup["board"]})})
}
with open(sys.path[0] + "/hexdevice/drivers/chip.py") as source:
    exec(source.read().replace("import sys", ""), module)
import hexdevice.drivers  # noqa: E402

hexdevice.drivers.chip = sys.modules["hexdevice.drivers.chip"] = type("chip", (), module)

from hexdevice.loop.heap import Heap  # noqa: E402

real_open, close, settle = Heap.open, Heap.close, Heap.settle
opened = []


def open_heap(heap):
    was_locked = world.locked
    world.lock(False)
    real_open(heap)
    opened.append(was_locked)
    world.opened += 1


def close_heap(heap):
    close(heap)
    world.opened -= 1
    world.lock(opened.pop() and not world.opened)


# The lock is lifted only for the jobs that the firmware itself declares.
Heap.open, Heap.close = open_heap, close_heap
Heap.settle = lambda heap: world.unlocked(settle, heap)
try:
    exec(setup["prelude"])
    with open("/main.py") as main:
        exec(main.read())
except SystemExit:
    print("MPY: soft reboot")
    world.hand_over()
except KeyboardInterrupt:
    left = {
        "channels": len(world.channels),
        "watchdog_armed": world.watchdog_armed,
        "lit": any(world.wire),
    }
    left["running"] = any(machine.running for machine in world.machines.values())
    print(json.dumps(left))
