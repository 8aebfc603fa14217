"""Shows tiles on a chain of real six-pixel rings, through Adafruit's NeoPixel library.

The colours pass through the tile's own dimmer, so a ring looks as that tile would, and each keeps
to a tile's current limit. The library is imported only when rings are asked for.
"""

import importlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import ModuleType
from typing import Self

from hexdevice.drivers.dimmer import Dimmer
from hexdevice.storage.settings import Settings
from hexsim.inputs.errors import InputError, quoted, suggest

PIXELS = 6
DARK = bytes(3 * PIXELS)


class Rings:
    """Ring n of the chain shows tile n. As a context manager, it goes dark at the end."""

    def __init__(self, pin: str, count: int) -> None:
        board, neopixel = _import_library()
        settings = Settings()
        settings.pixel_order = "rgb"  # The library does the reordering.
        self._dimmer = Dimmer(settings)
        self._pin = pin
        self._shown: list[bytes] = []
        self.count = count
        with self._driving():
            self._chain = neopixel.NeoPixel(_find_pin(board, pin), PIXELS * count, auto_write=False)
        self.show([])  # So that a pin that cannot be driven fails now, and not in mid-game.

    def show(self, tiles: Sequence[bytes | bytearray]) -> None:
        """Takes each tile's 18 LED bytes. Spare rings go dark, and spare tiles are not shown."""
        frame = [bytes(leds) for leds in tiles[: self.count]]
        frame += [DARK] * (self.count - len(frame))
        if frame == self._shown:
            return
        wire = self._dimmer.wire
        for ring, leds in enumerate(frame):
            self._dimmer.apply(leds)
            for face in range(PIXELS):
                self._chain[PIXELS * ring + face] = tuple(wire[3 * face : 3 * face + 3])
        with self._driving():
            self._chain.show()
        self._shown = frame

    def close(self) -> None:
        self._chain.deinit()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _driving(self) -> Iterator[None]:
        try:
            yield
        except (OSError, RuntimeError, ValueError, TypeError, AttributeError) as error:
            raise InputError(
                f"Cannot drive NeoPixels on pin {quoted(self._pin)}: {_as_sentence(error)} On a "
                "Raspberry Pi before the 5, use D10, D12, D18 or D21, and run as root."
            ) from None


def _import_library() -> tuple[ModuleType, ModuleType]:
    try:
        return importlib.import_module("board"), importlib.import_module("neopixel")
    except (ImportError, RuntimeError, OSError) as error:
        if isinstance(error, ModuleNotFoundError) and error.name in ("board", "neopixel"):
            raise InputError(
                "--neopixel needs Adafruit's NeoPixel library. From the project's folder, run: "
                'pip install ".[neopixel]"'
            ) from None
        if isinstance(error, NotImplementedError):
            raise InputError(
                "--neopixel needs a board that Adafruit's NeoPixel library supports, such as a "
                "Raspberry Pi, and this computer is not one. Leave the flag out."
            ) from None
        raise InputError(
            f"Adafruit's NeoPixel library cannot start: {_as_sentence(error)}"
        ) from None


def _find_pin(board: ModuleType, name: str) -> object:
    """The pin that Blinka calls D18, whether typed so or as 18, GPIO18 or board.D18."""
    pins = {known.upper(): known for known in dir(board) if known[0].isupper()}
    typed = name.strip().upper().removeprefix("BOARD.")
    for spelling in (typed, "D" + typed.removeprefix("GPIO").removeprefix("BCM")):
        if spelling in pins:
            return getattr(board, pins[spelling])
    raise InputError(f"This board has no pin {quoted(name)}. {suggest(typed, pins.values())}")


def _as_sentence(error: Exception) -> str:
    return " ".join(str(error).split()).rstrip(".") + "."
