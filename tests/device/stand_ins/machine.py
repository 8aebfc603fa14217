"""Stands in for `machine`."""

from world import world

BUTTON_PIN = 15
VBUS_PIN = 24
WATCHDOG_CTRL_CLEARS = (0x4005B000, 0x400DB000)


class Pin:
    IN, OUT, PULL_UP = range(3)

    def __init__(self, number, mode=None, pull=None, value=None):
        self.number = number
        if mode == Pin.OUT and value:
            world.raised_pins.append(number)

    def init(self, mode, pull=None, value=None):
        pass

    def value(self, level=None):
        if self.number == VBUS_PIN:
            return int(world.on_usb)
        return int(not (self.number == BUTTON_PIN and world.pressed))


class ADC:
    def __init__(self, pin):
        assert pin == 29

    def read_u16(self):
        return (4700 if world.on_usb else world.cell_mv - 300) * 65535 // 9900


class WDT:
    def __init__(self, timeout):
        world.watchdog_armed, world.watchdog_timeout_us = True, 1000 * timeout
        world.fed_us = world.now_us

    def feed(self):
        world.longest_unfed_us = max(world.longest_unfed_us, world.now_us - world.fed_us)
        world.fed_us = world.now_us


class Registers:
    def __getitem__(self, address):
        return world.memory.get(address, 0)

    def __setitem__(self, address, value):
        if address in WATCHDOG_CTRL_CLEARS:  # The first thing done on leaving the loop.
            world.lock(False)
            world.watchdog_armed = False
        world.memory[address] = value


mem32 = Registers()


def reset():
    world.reset()


def soft_reset():
    """A chip restarts its interpreter whenever this exception ends main.py."""
    world.lock(False)
    raise SystemExit


def lightsleep(ms=None):
    if ms is None:
        world.dormant = True
        while not world.pressed:
            world.advance(1000)
        world.dormant = False
        return
    for channel in world.channels:
        world.armed_naps += channel.armed
    for face in range(6):
        world.lit_naps += world.machines[face].free_us > world.now_us
    world.napping = True
    world.advance(1000 * ms)
    world.napping = False
    world.napping_us += 1000 * ms


def unique_id():
    return b"stand-in"
