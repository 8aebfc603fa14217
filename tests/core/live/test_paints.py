"""The colours and small sums that a live game paints with."""

import colorsys
import math

import pytest

from hexcore.api import dimmed, hsb, lightened, rescaled, rgb, sine
from tests.core.live.probing import probes


def test_a_pixel_is_painted_by_its_face():
    cluster, (game,) = probes("1x1")
    game.paints = [(0b111111, 0x0000FF), (1 << 4, 0xFF0000)]
    leds = cluster.table.tiles[1].leds(cluster.table.now_ms + 50)
    assert bytes(leds) == b"\0\0\xff" * 4 + b"\xff\0\0" + b"\0\0\xff"


def test_colours_are_packed_dimmed_lightened_and_made_from_hues():
    assert rgb(1, 2, 3) == 0x010203
    assert [dimmed(0xFF8040, level) for level in (0, 127, 255)] == [0, 0x7F4020, 0xFF8040]
    reds = [lightened(0xFF0000, amount) for amount in (0, 128, 255)]
    assert reds == [0xFF0000, 0xFF8080, 0xFFFFFF]
    for hue in range(256):
        for saturation, brightness in ((255, 255), (100, 255), (255, 60), (0, 128)):
            wanted = colorsys.hsv_to_rgb(hue / 256, saturation / 255, brightness)
            assert list(hsb(hue, saturation, brightness).to_bytes(3)) == pytest.approx(
                wanted, abs=3
            )


def test_sine_follows_the_true_wave_and_rescaled_is_linear():
    wave = [128 + 127 * math.sin(math.tau * angle / 256) for angle in range(512)]
    assert [sine(angle) for angle in range(512)] == pytest.approx(wave, abs=1)
    assert [rescaled(value, 10, 20, 255, 55) for value in (10, 15, 20)] == [255, 155, 55]
