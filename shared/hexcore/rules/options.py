"""A game's options and presets, as data."""

from hexcore.base.native import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence

    Value = int | str | bool


class Option:
    def __init__(
        self,
        name: str,
        values: "Sequence[Value]",
        about: str = "",
        offered: "Sequence[Value]" = (),
    ) -> None:
        """The first value is the default. A game reads the chosen one as its attribute `name`.

        The tiles' menu steps through all the values, or through just those `offered`.
        """
        self.name = name
        self.values = tuple(values)
        self.about = about
        self.offered = tuple(offered) or self.values
        self._countable = all(type(value) is int and 0 < value <= 12 for value in self.offered)

    def next_place(self, place: int) -> int:
        """The index in `values` that the menu steps to from this one."""
        return self.values.index(self.offered[self._rank(place) % len(self.offered)])

    def number_for(self, place: int) -> int:
        """How the menu shows a value: small numbers as themselves, others by their order."""
        return int(self.values[place]) if self._countable else self._rank(place)

    def _rank(self, place: int) -> int:
        """The value's position among those offered, from 1, or 0 if it is not offered."""
        value = self.values[place]
        return self.offered.index(value) + 1 if value in self.offered else 0


class Preset:
    def __init__(self, name: str, **chosen: "Value") -> None:
        """A named set of options for the tiles' menu. Those left out take their defaults."""
        self.name = name
        self.chosen = chosen


LENGTH = Option("length", (3, 4, 5, 6), "tiles in a winning line")
GRID = Option("grid", ("auto", "hex", "square"), "six neighbours, or eight on a parallelogram")
