"""Recognises a `for` that only counts, which Python's `range` can do."""

from hexsim.blinks.passes.effects import Effects
from hexsim.blinks.passes.ranges import Ranges
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree.types import BOOL, Int
from hexsim.blinks.tree.walk import has_effects, walk

# What to add to the bound to get the first value that fails the test, and the count's direction.
_TESTS = {"<": (0, 1), "<=": (1, 1), ">": (0, -1), ">=": (-1, -1)}


def as_range_loop(loop: n.LoopStatement, effects: Effects, ranges: Ranges) -> n.RangeLoop | None:
    """Return the loop as a RangeLoop, or None if `range` could behave differently.

    Neither the loop that is given nor the one that is returned has been lowered.
    """
    match loop:
        case n.LoopStatement(
            counter=n.Initialise(
                place=n.Name(Int() as kind, counter) as name, initial=n.Expression() as start
            ),
            condition=n.Binary(_, test, n.Expression(Int() as compared_as) as tested, stop),
            step=n.Update(_, stepped, "+" | "-" as sign, n.Number(Int(), int(stride))),
        ) if test in _TESTS and stepped == name and tested in (name, n.Convert(compared_as, name)):
            pass
        case _:
            return None
    extra, direction = _TESTS[test]
    step = stride if sign == "+" else -stride
    if step * direction <= 0 or kind == BOOL or compared_as.bits < kind.bits:
        return None
    if counter.kind != n.Kind.LOCAL or effects.is_addressed(counter) or name in walk((start, stop)):
        return None
    body = effects.of(loop.body)
    body.add(effects.of(start))
    if counter in body.writes or has_effects(stop) or effects.of(stop).conflicts_with(body):
        return None
    # The counter must reach the value that ends the loop without wrapping.
    bound = ranges.of(stop)
    furthest = (bound.high if step > 0 else bound.low) + extra - direction + step
    least = max(kind.least, compared_as.least)
    if not least <= furthest <= min(kind.most, compared_as.most) or ranges.of(start).low < least:
        return None
    if ranges.of(start).high > compared_as.most:
        return None
    return n.RangeLoop(loop.position, counter, start, stop, extra, step, loop.body)
