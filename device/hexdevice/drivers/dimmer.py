"""Turns the core's eighteen colour bytes into those that go down the pixels' wire.

Gamma, brightness, the current limit and the order of pixels and colours. It touches no pin, so
the simulator can drive real rings with the same bytes.
"""

from hexcore.base.native import const, micropython, ptr8
from hexdevice.storage.settings import Settings

FULL_COLOUR_MA = 20  # One colour of one WS2812 at 255; newer ones take less.
_LED_BYTES = const(18)


def _level(value: int, brightness: int) -> int:
    """About gamma 2.2, in integers so that every machine agrees. Lit never rounds to dark."""
    if not value:
        return 0
    # The curve is divided in two parts, since its product with the brightness could pass 2**30.
    scale = 255 * 1020
    curve = value * value * (765 + value)
    hundredths = curve // scale * brightness + curve % scale * brightness // scale
    return max(1, (hundredths + 50) // 100)


class Dimmer:
    def __init__(self, settings: Settings) -> None:
        self.wire = bytearray(_LED_BYTES)
        self._levels = bytes(_level(value, settings.brightness) for value in range(256))
        self._sources = bytes(
            3 * face + "rgb".index(colour)
            for face in settings.pixel_faces
            for colour in settings.pixel_order
        )
        self._budget = settings.current_limit_ma * 255 // FULL_COLOUR_MA

    def apply(self, leds: bytes | bytearray) -> bool:
        """Fills `wire` from R, G, B for each face, and says whether that changed it."""
        if len(leds) != _LED_BYTES:
            raise ValueError("a tile has six pixels of three bytes")
        return self._fill(leds) != 0  # type: ignore[arg-type]

    @micropython.viper
    def _fill(self, leds: ptr8) -> int:
        levels = ptr8(self._levels)
        sources = ptr8(self._sources)
        wire = ptr8(self.wire)
        total = 0
        for at in range(_LED_BYTES):
            total += levels[leds[at]]
        budget = int(self._budget)
        share = 256  # Over the limit, every colour gives up the same share, so hues hold.
        if total > budget:
            share = (budget << 8) // total
        changed = 0
        for at in range(_LED_BYTES):
            level = levels[leds[sources[at]]] * share >> 8
            changed |= level ^ wire[at]
            wire[at] = level
        return changed
