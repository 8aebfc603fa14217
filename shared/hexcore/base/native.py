"""The names that viper code needs, defined so that it also runs on CPython and passes mypy.

MicroPython's compiler recognises `const`, `micropython.viper` and the pointer types by name, so
these stand-ins cost a tile nothing. The real `micropython` module is never imported: on a laptop
that name may belong to Adafruit's Blinka, whose `viper` raises.

Viper wraps at 32 bits and checks no bounds, silently. Its routines here keep every value under
2**30, so that they behave the same as bytecode, and their callers check lengths first.
"""

import sys

from hexcore.base.heap import WHOLE as WHOLE  # For `hexcore.native`, which is this module.

ON_CPYTHON = sys.implementation.name != "micropython"
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    _T = TypeVar("_T")
    ptr8 = bytearray
    ptr16 = list[int]
    ptr32 = list[int]
else:

    def ptr8(buffer):
        return buffer

    ptr16 = ptr32 = ptr8


def const(value: int) -> int:
    return value


class micropython:
    @staticmethod
    def viper(function: "_T") -> "_T":
        return function

    @staticmethod
    def native(function: "_T") -> "_T":
        return function
