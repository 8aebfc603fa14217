"""The part of MicroPython's `rp2` that the firmware uses."""

from collections.abc import Callable

from machine import Pin

class PIO:
    IN_LOW: int
    OUT_LOW: int
    SHIFT_RIGHT: int

class StateMachine:
    def __init__(self, id: int, /) -> None: ...
    def init(
        self, prog: object, *, freq: int, in_base: Pin, jmp_pin: Pin, out_base: Pin, set_base: Pin
    ) -> None: ...
    def active(self, value: bool = ..., /) -> bool: ...
    def tx_fifo(self) -> int: ...

_Address = bytearray | memoryview | StateMachine

class DMA:
    read: _Address
    count: int
    def config(
        self,
        *,
        read: _Address = ...,
        write: _Address = ...,
        count: int = ...,
        ctrl: int = ...,
        trigger: bool = ...,
    ) -> None: ...
    def pack_ctrl(self, **fields: int) -> int: ...
    def active(self, value: bool = ..., /) -> bool: ...
    def close(self) -> None: ...

def asm_pio(
    *, out_init: int, set_init: int, in_shiftdir: int, out_shiftdir: int
) -> Callable[[Callable[[], None]], object]: ...
