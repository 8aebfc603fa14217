"""An array that survives an index out of range, as one on an AVR does."""

from hexcore.base.native import TYPE_CHECKING
from hexcore.blinks.notices import BAD_INDEX, notify

if TYPE_CHECKING:
    from typing import Any


class Array:
    """An index out of range reads as `spare`, and a write there is ignored.

    The translator uses a plain list or bytearray where it can prove every index to be in range.
    """

    def __init__(self, items: "Any", spare: object = 0) -> None:
        self._items = items
        self._length = len(items)
        self._spare = spare

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> "Any":
        return iter(self._items)

    def __getitem__(self, index: int) -> "Any":
        if 0 <= index < self._length:
            return self._items[index]
        notify(BAD_INDEX, index, self._length)
        return self._spare

    def __setitem__(self, index: int, value: object) -> None:
        if 0 <= index < self._length:
            self._items[index] = value
        else:
            notify(BAD_INDEX, index, self._length)


def numbers(array: "Any", kind: type = int) -> object:
    """An array of any depth as lists of `int` or `bool`, for `facts`."""
    if isinstance(array, int):
        return kind(array)
    return [numbers(item, kind) for item in array]
