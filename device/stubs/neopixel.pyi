"""The part of MicroPython's `neopixel` that the firmware uses."""

from machine import Pin

class NeoPixel:
    buf: bytearray
    def __init__(self, pin: Pin, n: int, *, timing: tuple[int, ...] = ...) -> None: ...
    def write(self) -> None: ...
