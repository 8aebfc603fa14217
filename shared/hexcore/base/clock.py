"""Millisecond times that wrap.

A driver's ticks wrap at 2**30, where a sum no longer fits a small integer and would allocate. The
core keeps only their low 28 bits, so `(now + delay_ms) & TIME_MASK` is always safe.
"""

from hexcore.base.native import const

TIME_MASK = const(0xFFFFFFF)
PAST = const(0x8000000)  # `(deadline - now) & TIME_MASK` is at least this once it has gone by.
FOREVER_MS = const(60_000)  # The longest wait that a driver is ever asked for.


def after(now: int, delay_ms: int) -> int:
    return (now + delay_ms) & TIME_MASK


def since(now: int, then: int) -> int:
    return (now - then) & TIME_MASK


def until(now: int, deadline: int) -> int:
    """The wait for a deadline, or 0 if it has come."""
    left_ms = (deadline - now) & TIME_MASK
    return left_ms if left_ms < PAST else 0
