"""An AVR's floating point: `float` and `double` both have 32 bits, and nothing raises."""

import math
from array import array

from hexcore.base.native import ON_CPYTHON
from hexcore.blinks.notices import FLOAT, notify

_INFINITY = float("inf")
_NAN = float("nan")
_HAS_DOUBLES = float(1 << 24) + 1 != float(1 << 24)


def f32(value: float) -> float:
    """Round to a 32-bit float. A tile's floats have 32 bits already, but a laptop's have 64."""
    if ON_CPYTHON:
        notify(FLOAT)
    return array("f", (value,))[0] if _HAS_DOUBLES else float(value)


def fdiv(dividend: float, divisor: float) -> float:
    if divisor:
        return f32(dividend / divisor)
    return dividend * math.copysign(_INFINITY, divisor)


def truncate(value: float) -> int:
    """Return the whole part. An infinity or a NaN gives 0."""
    return int(value) if math.isfinite(value) else 0


def libm(name: str, first: float, second: "float | None" = None) -> float:
    """Call the <math.h> function of this name. Where Python raises, give an infinity or a NaN."""
    try:
        if second is None:
            return f32(getattr(math, name)(first))
        return f32(getattr(math, name)(first, second))
    except OverflowError:
        return math.copysign(_INFINITY, 1 if name == "exp" else first)
    except ValueError:
        if first == 0 and name != "fmod":  # A pole: log(0), or 0 to a negative power.
            return _INFINITY if name == "pow" else -_INFINITY
        return _NAN
