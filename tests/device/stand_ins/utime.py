"""Stands in for `time`, with the RP2040's 30-bit ticks."""

from world import TICKS_MASK, TURN_US, world


def sleep_ms(ms):
    world.advance(1000 * ms)


def sleep_us(us):
    world.advance(us)


def ticks_ms():
    return (world.ticks_at_zero + world.now_us // 1000) & TICKS_MASK


def ticks_us():
    """Only the main loop calls this, so it marks the start of a turn and locks the heap."""
    world.lock(not world.opened)
    world.locked_turns += 1
    stall_us, world.stall_us = world.stall_us, 0
    world.advance(TURN_US + stall_us)
    return world.now_us & TICKS_MASK


def ticks_add(ticks, delta):
    return (ticks + delta) & TICKS_MASK


def ticks_diff(later, earlier):
    return ((later - earlier + (1 << 29)) & TICKS_MASK) - (1 << 29)
