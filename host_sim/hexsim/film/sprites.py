"""The parts of a tile as small images, with the shapes and colours of the page's sprites.js.

Shapes are signed distances, in tile widths and negative inside, which gives smooth edges at any
size and angle. A mask has no colour of its own, so one serves every colour of light.
"""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

Field = NDArray[np.float64]

_LED_REACH = 0.335  # From the middle of a tile to an LED.
_LED_RADIUS = 0.062
_HEART_RADIUS = 0.05
_CAP_RADIUS = 0.175
_STROKE = 0.0177  # Half the width of a symbol's lines.
_SIXTH = math.pi / 3

# For each glow: its centre's distance from the tile's, its radius, and its opacity going outwards.
_GLOWS = {
    "spill": (0, 1.1, (0.6, 0.55, 0.27, 0.06, 0)),
    "halo": (_LED_REACH, 0.46, (0.5, 0.34, 0.15, 0.04, 0)),
    "pane": (_LED_REACH, 0.28, (1, 0.92, 0.7, 0.5, 0.4)),
    "heart": (_LED_REACH, _HEART_RADIUS, (1, 1, 1, 0.55, 0)),
    "glint": (_LED_REACH, _HEART_RADIUS, (1, 0.9, 0.55, 0.12, 0)),
    "shadow": (0, 0.8, (0.75, 0.72, 0.6, 0.25, 0)),
}


class Sprite(NamedTuple):
    image: Image.Image
    left: int  # The image's top left corner, in pixels from the middle of the tile.
    top: int


class _Grid:
    """The pixels round a tile's middle, turned so that x points along one face."""

    def __init__(self, unit_px: int, reach: float, degrees: float = 0) -> None:
        self._unit_px = unit_px
        self._reach_px = math.ceil(reach * unit_px)
        along = (np.arange(-self._reach_px, self._reach_px) + 0.5) / unit_px
        self.across, self.down = np.meshgrid(along, along)
        self.x, self.y = _turned(self.across, self.down, math.radians(degrees))

    def fill(self, distance: Field) -> Field:
        return np.clip(0.5 - distance * self._unit_px, 0, 1)

    def distance_from(self, x: float) -> Field:
        return np.hypot(self.x - x, self.y)

    def slope(self, reach: float, top: str, bottom: str) -> Field:
        """A gradient, as RGBA from 0 to 1. It runs down the picture however the tile is turned."""
        share = np.clip(0.5 + (self.across / 3 + self.down) * 0.45 / reach, 0, 1)[..., None]
        colours: Field = _rgba(top) * (1 - share) + _rgba(bottom) * share
        return colours

    def mask(self, opacity: Field) -> Sprite:
        image = Image.fromarray(np.rint(255 * opacity).astype(np.uint8))
        left, top, *_ = box = image.getbbox() or (0, 0, 1, 1)
        return Sprite(image.crop(box), left - self._reach_px, top - self._reach_px)

    def picture(self, layers: Sequence[tuple[Field, Field]]) -> Sprite:
        """Each layer is a colour and the share of each pixel that it covers."""
        image = Image.new("RGBA", self.x.shape)
        for colour, cover in layers:
            pixels = colour * np.ones((*cover.shape, 4))
            pixels[..., 3] *= cover
            image.alpha_composite(Image.fromarray(np.rint(255 * pixels).astype(np.uint8)))
        return Sprite(image, -self._reach_px, -self._reach_px)


@functools.lru_cache(256)
def body(unit_px: int, degrees: int) -> Sprite:
    """A tile with no light on."""
    grid = _Grid(unit_px, 0.64, degrees)
    outline = _hexagon(grid.x, grid.y)
    edge = _hexagon(*_turned(grid.across, grid.down - 0.045, math.radians(degrees)))
    faces = [_turned(grid.x, grid.y, face * _SIXTH) for face in range(6)]
    panes = np.min([_pane(x, y) for x, y in faces], axis=0)
    leds = np.min([np.hypot(x - _LED_REACH, y) for x, y in faces], axis=0) - _LED_RADIUS
    return grid.picture(
        [
            (_rgba("#07090f"), grid.fill(edge)),
            (grid.slope(0.5, "#333b55", "#1c2233"), grid.fill(outline)),
            (grid.slope(0.5, "#ffffff40", "#ffffff0a"), grid.fill(abs(outline) - 0.0045)),
            (_rgba("#0b0d15"), grid.fill(panes)),
            (_rgba("#000000"), grid.fill(leds)),
        ]
    )


@functools.lru_cache(64)
def cap(unit_px: int) -> Sprite:
    """The button."""
    grid = _Grid(unit_px, 0.2)
    rim = grid.distance_from(0) - _CAP_RADIUS
    return grid.picture(
        [
            (grid.slope(_CAP_RADIUS, "#2c3349", "#151926"), grid.fill(rim)),
            (grid.slope(_CAP_RADIUS, "#ffffff45", "#00000070"), grid.fill(abs(rim) - 0.004)),
        ]
    )


@functools.lru_cache(4096)
def light(kind: str, unit_px: int, degrees: int, opacity: float) -> Sprite:
    """A mask: the disc of an "led", or one of the glows. `degrees` is where that LED lies."""
    if opacity < 1:
        image, left, top = light(kind, unit_px, degrees, 1)
        return Sprite(image.point([round(value * opacity) for value in range(256)]), left, top)
    if kind == "led":
        grid = _Grid(unit_px, 0.42, degrees)
        return grid.mask(grid.fill(grid.distance_from(_LED_REACH) - _LED_RADIUS))
    centre, radius, opacities = _GLOWS[kind]
    grid = _Grid(unit_px, centre + radius, degrees)
    glow = np.interp(grid.distance_from(centre), np.linspace(0, radius, len(opacities)), opacities)
    return grid.mask(glow * grid.fill(_pane(grid.x, grid.y)) if kind == "pane" else glow)


@functools.lru_cache(128)
def touch(unit_px: int, strength: float) -> Sprite:
    """A mask for a press: a fingertip on the button, and a ring that spreads as it lets go."""
    grid = _Grid(unit_px, 0.6)
    away = grid.distance_from(0)
    ring = grid.fill(abs(away - 0.21 - 0.3 * (1 - strength)) - 0.016)
    return grid.mask(strength * np.maximum(ring, 0.55 * strength * grid.fill(away - _CAP_RADIUS)))


@functools.lru_cache(128)
def symbol(unit_px: int, character: str) -> Sprite:
    """A mask for an owner's symbol."""
    grid = _Grid(unit_px, 0.2)
    if character not in _STROKES:
        image = Image.new("L", grid.x.shape)
        font = ImageFont.load_default(max(6, 0.23 * unit_px))
        middle = (image.width / 2, image.height / 2)
        ImageDraw.Draw(image).text(middle, character, 255, font, "mm", stroke_width=unit_px // 100)
        return Sprite(image, -image.width // 2, -image.height // 2)
    point = (grid.x + 1j * grid.y) / 0.0118 + 12 + 12j
    rings, lines = _STROKES[character]
    distances = [abs(abs(point - centre) - radius) for centre, radius in rings]
    for start, end in lines:
        share = np.clip(((point - start) / (end - start)).real, 0, 1)
        distances.append(abs(point - start - share * (end - start)))
    return grid.mask(grid.fill(np.min(distances, axis=0) * 0.0118 - _STROKE))


def table(width_px: int, height_px: int) -> Image.Image:
    across, down = np.meshgrid(
        np.linspace(-0.5, 0.5, width_px), np.linspace(-0.52, 0.48, height_px)
    )
    away = np.hypot(across, down) / 0.75
    stops = np.array([ImageColor.getrgb(colour) for colour in ("#191e31", "#0e111c", "#080a10")])
    channels = [np.interp(away, (0, 0.6, 1), channel) for channel in stops.T]
    return Image.fromarray(np.rint(np.stack(channels, axis=-1)).astype(np.uint8))


# Each symbol's rings (centre and radius) and lines, with points as x + yj in a box of 24 by 24.
_STROKES: dict[str, tuple[list[tuple[complex, float]], list[tuple[complex, complex]]]] = {
    "X": ([], [(6 + 6j, 18 + 18j), (18 + 6j, 6 + 18j)]),
    "O": ([(12 + 12j, 7.2)], []),
    "\N{MALE SIGN}": (
        [(10 + 14j, 5.5)],
        [(14 + 10j, 20 + 4j), (14.5 + 4j, 20 + 4j), (20 + 4j, 20 + 9.5j)],
    ),
    "\N{FEMALE SIGN}": ([(12 + 8.5j, 5.5)], [(12 + 14j, 12 + 22j), (8.5 + 18.5j, 15.5 + 18.5j)]),
}


def _rgba(colour: str) -> Field:
    return np.array([channel / 255 for channel in (*ImageColor.getrgb(colour), 255)[:4]])


def _turned(x: Field, y: Field, radians: float) -> tuple[Field, Field]:
    cos, sin = math.cos(radians), math.sin(radians)
    return x * cos + y * sin, y * cos - x * sin


def _hexagon(x: Field, y: Field) -> Field:
    return _rounded([_turned(x, y, side * _SIXTH)[0] - 0.482 for side in range(6)], 0.012)


def _pane(x: Field, y: Field) -> Field:
    """The frosted window over the LED of face 0."""
    sides = [_turned(x, sign * y, 2 * _SIXTH)[0] + 0.0136 for sign in (1, -1)]
    return _rounded([0.19 - x, x - 0.447, *sides], 0.014)


def _rounded(sides: list[Field], softness: float) -> Field:
    """The inside of all these half-planes, with its corners rounded by a smooth maximum."""
    distance: Field = softness * np.logaddexp.reduce(np.array(sides) / softness, axis=0)
    return distance
