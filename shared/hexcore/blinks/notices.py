"""Tells a laptop about a sketch's mistakes that do not stop an AVR, and about what allocates.

`hextiles check` listens. A tile has no listeners, so there a notice costs one call and changes
nothing.
"""

from hexcore.base.native import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Callable

BAD_INDEX = const(0)  # It comes with the index and the array's length.
BAD_POINTER = const(1)
BAD_DIVISOR = const(2)
BAD_SHIFT = const(3)  # It comes with the count and the value's width in bits.
FLOAT = const(4)
LARGE_NUMBER = const(5)
TICK = const(6)  # Another call of `loop` begins.

listeners: "list[Callable[[int, int, int], None]]" = []


def notify(kind: int, value: int = 0, limit: int = 0) -> None:
    for listener in listeners:
        listener(kind, value, limit)
