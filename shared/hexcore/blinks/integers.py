"""C's integer arithmetic as an AVR does it, where Python's differs.

A tile allocates any number of 2**30 or more. So when a result is smaller than that, these functions
keep their intermediate results smaller too.
"""

from hexcore.base.native import const
from hexcore.blinks.notices import BAD_DIVISOR, BAD_SHIFT, LARGE_NUMBER, notify

MAX_SMALL = const(0x3FFFFFFF)


def i8(value: int) -> int:
    return ((value & 0xFF) ^ 0x80) - 0x80


def i16(value: int) -> int:
    return ((value & 0xFFFF) ^ 0x8000) - 0x8000


def i32(value: int) -> int:
    return value if -MAX_SMALL <= value <= MAX_SMALL else signed(value, 32)


def u32(value: int) -> int:
    return value if 0 <= value <= MAX_SMALL else unsigned(value, 32)


def unsigned(value: int, bits: int) -> int:
    """What an unsigned integer of this width keeps of the value."""
    if bits >= 30:
        if 0 <= value <= MAX_SMALL:
            return value
        notify(LARGE_NUMBER)
    return value & ((1 << bits) - 1)


def signed(value: int, bits: int) -> int:
    """What a signed integer of this width keeps of the value."""
    if bits > 30 and -MAX_SMALL <= value <= MAX_SMALL:
        return value
    sign = 1 << (bits - 1)
    return (unsigned(value, bits) ^ sign) - sign


def div(dividend: int, divisor: int) -> int:
    """Rounds towards zero. Dividing by zero gives all ones, negated for a negative dividend."""
    if not divisor:
        notify(BAD_DIVISOR)
        return 1 if dividend < 0 else -1
    if (dividend < 0) == (divisor < 0):
        return dividend // divisor
    return -(-dividend // divisor)


def mod(dividend: int, divisor: int) -> int:
    """The remainder has the sign of the dividend. Dividing by zero returns the dividend."""
    if not divisor:
        notify(BAD_DIVISOR)
        return dividend
    if (dividend < 0) == (divisor < 0):
        return dividend % divisor
    return -(-dividend % divisor)


def mul16(left: int, right: int) -> int:
    """The low 16 bits of a product that might need 32."""
    left &= 0xFFFF
    return (left * (right & 0xFF) + ((left * (right >> 8 & 0xFF) & 0xFF) << 8)) & 0xFFFF


def shl(value: int, count: int, bits: int) -> int:
    """`value << count` in an unsigned integer of this width."""
    if not 0 <= count < bits:
        notify(BAD_SHIFT, count, bits)
        return 0
    return unsigned(value, bits - count) << count


def shr(value: int, count: int, bits: int) -> int:
    """`value >> count` in an integer of this width."""
    if not 0 <= count < bits:
        notify(BAD_SHIFT, count, bits)
        return -1 if value < 0 else 0
    return value >> count
