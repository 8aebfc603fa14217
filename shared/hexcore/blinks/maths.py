"""blinklib's `map`, sine and random numbers, which give exactly the values that a Blink does."""

from hexcore.base.native import const
from hexcore.blinks.notices import BAD_DIVISOR, notify

_WORD = const(0xFFFF)
# A quarter wave is four straight pieces. These are their first heights, and their rises.
_HEIGHTS = bytes((0, 49, 90, 117))
_RISES = bytes((49, 41, 27, 10))


def map(value: int, low: int, high: int, new_low: int, new_high: int) -> int:
    """Unlike Arduino's, it clamps, and its numbers are unsigned and of 16 bits."""
    if value < low:
        return new_low
    if value > high:
        return new_high
    span, new_span = high - low, (new_high - new_low) & _WORD
    if span > new_span:  # Each result then gets an equal share of the values.
        span, new_span = (span + 1) & _WORD, new_span + 1
    if not span:
        notify(BAD_DIVISOR)
        return (new_low - 1) & _WORD
    # A long division in two steps, as the whole product may be too large for a tile.
    upper = (value - low) * (new_span >> 8)
    lower = (upper % span << 8) + (value - low) * (new_span & 0xFF)
    return ((upper // span << 8) + lower // span + new_low) & _WORD


def sin8_C(angle: int) -> int:
    """A wave from 1 to 255, at 128 for angle 0. A whole turn is 256."""
    is_falling = angle >> 6 & 1
    along = (~angle if is_falling else angle) & 63
    piece = along >> 4
    height = _HEIGHTS[piece] + (_RISES[piece] * ((along & 15) + is_falling) >> 4)
    return 128 - height if angle & 128 else 128 + height


class Xorshift32:
    """Marsaglia's generator, with his seed. It keeps two 16-bit halves, so it never allocates."""

    def __init__(self) -> None:
        self.seed(0x92D6, 0x8CA2)

    def seed(self, high: int, low: int) -> None:
        self._high, self._low = high, low

    def word(self) -> int:
        high, low = self._high, self._low
        high ^= (high & 7) << 13 | low >> 3  # x ^= x << 13
        low ^= (low & 7) << 13
        low ^= high >> 1  # x ^= x >> 17
        self._high = high ^ ((high & 0x7FF) << 5 | low >> 11)  # x ^= x << 5
        self._low = low ^ (low & 0x7FF) << 5
        return self._low

    def up_to(self, limit: int) -> int:
        """From 0 to the limit, inclusive."""
        share = _WORD // (limit + 1) or _WORD
        while True:
            drawn = self.word() // share
            if drawn <= limit:
                return drawn
