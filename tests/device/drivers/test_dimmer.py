import random

import pytest

from hexdevice.drivers.dimmer import FULL_COLOUR_MA, Dimmer
from hexdevice.storage.settings import parse

FULL = "brightness = 100\ncurrent_limit_ma = 500\n"


def wire(leds, settings=FULL):
    dimmer = Dimmer(parse(settings.encode()))
    dimmer.apply(bytes(leds).ljust(18, b"\0"))
    return list(dimmer.wire)


def test_sends_green_red_blue_for_each_face_in_turn():
    assert wire([255, 0, 0, 0, 255, 0, 0, 0, 255])[:9] == [0, 255, 0, 255, 0, 0, 0, 0, 255]


def test_follows_the_settings_for_the_order_of_pixels_and_of_colours():
    sent = wire([0, 0, 0, 255, 0, 0], FULL + "pixel_faces = 0 5 4 3 2 1\npixel_order = rgb")
    assert sent == [0] * 15 + [255, 0, 0]


def test_gamma_is_about_2_2_and_brightness_scales_it():
    for value in range(256):
        ideal = 255 * (value / 255) ** 2.2
        assert wire([0, value])[0] == pytest.approx(ideal, abs=2)
        assert wire([0, value], "brightness = 40")[0] == pytest.approx(0.4 * ideal, abs=1.5)


def test_the_faintest_light_stays_lit_and_dark_stays_dark():
    assert wire([0, 1, 0], "brightness = 1")[:3] == [1, 0, 0]


@pytest.mark.parametrize("limit_ma", [10, 60, 120])
def test_no_frame_draws_more_than_the_limit_or_gives_up_much_more_than_it_must(limit_ma):
    rng = random.Random(limit_ma)
    for leds in [[255] * 18, *([rng.randrange(150, 256) for _ in range(18)] for _ in range(30))]:
        drawn = sum(wire(leds, f"brightness = 100\ncurrent_limit_ma = {limit_ma}"))
        assert limit_ma - 3 < drawn * FULL_COLOUR_MA / 255 <= limit_ma


def test_the_limit_keeps_the_hue():
    green, red, blue = wire([255, 186, 0] * 6, "brightness = 100\ncurrent_limit_ma = 60")[:3]
    assert (green / red, blue) == (pytest.approx(0.5, abs=0.02), 0)


def test_says_whether_anything_changed():
    dimmer = Dimmer(parse(b""))
    frames = [bytes(18), b"\xff" * 18, b"\xff" * 18, bytes(18)]
    assert [dimmer.apply(frame) for frame in frames] == [False, True, False, True]


def test_refuses_a_short_frame_as_viper_would_read_past_its_end():
    with pytest.raises(ValueError, match="six pixels"):
        Dimmer(parse(b"")).apply(bytes(17))
