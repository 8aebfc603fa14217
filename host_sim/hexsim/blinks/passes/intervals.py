"""Arithmetic on ranges of whole numbers, with no limit to their size."""

from dataclasses import dataclass
from operator import and_, or_, xor

from hexsim.blinks.tree.types import Int


@dataclass(frozen=True)
class Interval:
    low: int
    high: int  # Inclusive.

    def within(self, other: "Interval") -> bool:
        return other.low <= self.low and self.high <= other.high

    def __contains__(self, value: int) -> bool:
        return self.low <= value <= self.high


SMALL = Interval(-(2**30) + 1, 2**30 - 1)  # A tile holds these without allocating.
TRUTH = Interval(0, 1)


def exactly(value: int) -> Interval:
    return Interval(value, value)


def of_type(kind: Int) -> Interval:
    return Interval(kind.least, kind.most)


def hull(*parts: Interval) -> Interval:
    """The smallest interval that contains all of these."""
    return Interval(min(part.low for part in parts), max(part.high for part in parts))


def wrapped(interval: Interval, kind: Int) -> Interval:
    """An interval that holds these values once they have wrapped round to fit the type."""
    low, high = kind.wrap(interval.low), kind.wrap(interval.high)
    return Interval(low, high) if high - low == interval.high - interval.low else of_type(kind)


def unary(operator: str, operand: Interval) -> Interval:
    less = operator == "~"  # ~x is -x - 1.
    return Interval(-operand.high - less, -operand.low - less)


def binary(operator: str, left: Interval, right: Interval) -> Interval:
    """Return the range of the result. Division rounds towards zero.

    The caller must have ruled out a divisor of 0 and a negative shift count.
    """
    if operator in _BITWISE:
        return _bitwise(operator, left, right)
    if operator == "%":
        most = max(abs(right.low), abs(right.high)) - 1
        if left.low == left.high and right.low == right.high:
            return exactly(left.low - right.low * _truncated(left.low, right.low))
        return Interval(max(min(left.low, 0), -most), min(max(left.high, 0), most))
    # Each of the rest is monotonic in either operand, so its extremes lie at the corners.
    apply = _MONOTONIC[operator]
    corners = [apply(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
    return Interval(min(corners), max(corners))


def _truncated(dividend: int, divisor: int) -> int:
    return abs(dividend) // abs(divisor) * (1 if (dividend < 0) == (divisor < 0) else -1)


def _bitwise(operator: str, left: Interval, right: Interval) -> Interval:
    if left.low == left.high and right.low == right.high:
        return exactly(_BITWISE[operator](left.low, right.low))
    natural = [each.high for each in (left, right) if each.low >= 0]
    if operator == "&" and natural:
        return Interval(0, min(natural))
    ends = (left.low, left.high, right.low, right.high)
    span = 1 << max(max(end, ~end).bit_length() for end in ends)
    return Interval(0 if len(natural) == 2 else -span, span - 1)


_BITWISE = {"&": and_, "|": or_, "^": xor}
_MONOTONIC = {
    "+": int.__add__,
    "-": int.__sub__,
    "*": int.__mul__,
    "/": _truncated,
    "<<": int.__lshift__,
    ">>": int.__rshift__,
}
