"""Lowers `colour.r`, `.g` and `.b` to shifts and masks, as a colour is one number in Python."""

from hexsim.blinks.tree import build
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t


def _word(value: int) -> n.Number:
    return n.Number(t.WORD, value, f"0x{value:04X}" if value > 31 else "")


def load(place: n.Expression) -> n.Expression:
    """Return the expression that reads a place. Only a part of a colour needs rewriting."""
    if not isinstance(place, n.Bits):
        return place
    shifted = n.Convert(t.WORD, place.whole)
    if place.width == t.WORD.bits:
        return shifted
    part = n.Binary(t.WORD, ">>", shifted, _word(place.shift))
    return build.convert(n.Binary(t.WORD, "&", part, _word(2**place.width - 1)), place.type)


def with_bits(place: n.Bits, value: n.Expression) -> n.Expression:
    """Return the whole colour, with this part of it replaced by the value."""
    mask, part = 2**place.width - 1, build.convert(value, t.WORD)
    if place.width < t.WORD.bits:
        part = n.Binary(t.WORD, "<<", n.Binary(t.WORD, "&", part, _word(mask)), _word(place.shift))
        whole = n.Convert(t.WORD, place.whole)
        kept = n.Binary(t.WORD, "&", whole, _word(t.WORD.wrap(~(mask << place.shift))))
        part = n.Binary(t.WORD, "|", kept, part)
    return n.Convert(t.COLOUR, part)
