"""The part of MicroPython's `deflate` that the firmware uses."""

import io

RAW: int

def DeflateIO(stream: io.BytesIO, format: int, wbits: int, /) -> io.BytesIO: ...
