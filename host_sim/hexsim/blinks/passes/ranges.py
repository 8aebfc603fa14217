"""Finds the values that each integer expression can have, so that only overflows are masked.

A variable is taken to have any value that is stored in it anywhere. The order of statements and
their conditions are ignored.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from hexcore.blinks import IR_DATA_VALUE_MAX, IR_DATAGRAM_LEN
from hexcore.blinks.timers import MAX_MILLIS
from hexsim.blinks.passes import intervals
from hexsim.blinks.passes.callgraph import CallGraph, all_code
from hexsim.blinks.passes.intervals import TRUTH, Interval, exactly, hull, of_type, wrapped
from hexsim.blinks.tree import build
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree.operators import COMPARISONS
from hexsim.blinks.tree.types import BOOL, Field, Int, Pointer, innermost
from hexsim.blinks.tree.walk import declaration, walk

_Holder = n.Variable | Field | n.Function  # What has a range. A function's is that of its result.
_Source = n.Expression | n.RangeLoop

_LIBRARY_RESULTS = {
    "millis": Interval(0, MAX_MILLIS),
    "getLastValueReceivedOnFace": Interval(0, IR_DATA_VALUE_MAX),
    "getDatagramLengthOnFace": Interval(0, IR_DATAGRAM_LEN),
    **dict.fromkeys(("isValueReceivedOnFaceExpired", "didValueOnFaceChange", "hasWoken"), TRUTH),
}
_ADDRESSES = Interval(0, 0x7FFF)


def stored_type(place: n.Expression) -> Int:
    """Return the type that a place really stores. A bit-field's is narrower than declared."""
    assert isinstance(place.type, Int)
    if isinstance(place, n.Member) and place.field.width:
        return Int(min(place.field.width, place.type.bits), place.type.signed)
    return place.type


def is_sound_operation(operator: str, right: Interval, kind: Int) -> bool:
    """Whether the operation can neither divide by zero nor shift by a count out of range."""
    if operator in ("<<", ">>"):
        return right.within(Interval(0, kind.bits - 1))
    return operator not in ("/", "%") or 0 not in right


class Ranges:
    def __init__(self, sources: Mapping[_Holder, Sequence[_Source]]) -> None:
        """`sources` lists what is stored in each holder. One not listed may have any value."""
        self._sources = sources
        self._held: dict[_Holder, Interval] = {}
        self._known: dict[int, tuple[n.Expression, Interval]] = {}  # By the node's id.

    def of(self, value: n.Expression) -> Interval:
        assert isinstance(value.type, Int), value
        if id(value) not in self._known:
            self._known[id(value)] = value, wrapped(self._unwrapped(value, value.type), value.type)
        return self._known[id(value)][1]

    def _unwrapped(self, value: n.Expression, kind: Int) -> Interval:
        match value:
            case n.Number(value=int(number)):
                return exactly(number)
            case n.Name(variable=n.Variable(value=int(number))):
                return exactly(number)
            case n.Name() | n.Member() | n.Index() if holder := _private_holder(value):
                return self._held_by(holder, stored_type(value))
            case n.Member():
                return of_type(stored_type(value))
            case n.Convert(operand=n.Expression(Int()) as operand) if kind != BOOL:
                return self.of(operand)
            case n.Convert(operand=n.Expression(Pointer())) if kind != BOOL:
                return _ADDRESSES
            case n.Unary(operator="-" | "~" as operator, operand=operand):
                return intervals.unary(operator, self.of(operand))
            case n.Binary(_, operator, left, right) if operator not in COMPARISONS:
                if is_sound_operation(operator, self.of(right), kind):
                    return intervals.binary(operator, self.of(left), self.of(right))
                if operator in ("%", ">>"):
                    return hull(self.of(left), exactly(0))
            case n.Conditional(then=then, otherwise=otherwise):
                return hull(self.of(then), self.of(otherwise))
            case n.Call(callee=n.Function(is_library=True, name="random"), arguments=(limit,)):
                return Interval(0, self.of(limit).high)
            case n.Call(callee=n.Function(is_library=True, name=name)):
                return _LIBRARY_RESULTS.get(name, of_type(kind))
            case n.Call(callee=n.Function() as function, is_virtual=False):
                return self._held_by(function, kind)
        return of_type(kind)

    def _held_by(self, holder: _Holder, kind: Int) -> Interval:
        if holder not in self._held:
            # A value that depends on itself, as in `x = x + 1`, finds the type's whole range.
            self._held[holder] = of_type(kind)
            found = [wrapped(self._source(each), kind) for each in self._sources.get(holder, ())]
            self._held[holder] = hull(*found) if found else of_type(kind)
        return self._held[holder]

    def _source(self, source: _Source) -> Interval:
        if not isinstance(source, n.RangeLoop):
            return self.of(source)
        start, stop = self.of(source.start), self.of(source.stop)
        if source.step > 0:
            return Interval(start.low, max(start.low, stop.high + source.extra - 1))
        return Interval(min(start.high, stop.low + source.extra + 1), start.high)


def program_ranges(program: n.Program) -> Ranges:
    """Return the ranges for a whole program, which must be lowered and have its storage chosen."""
    sources: dict[_Holder, list[_Source]] = defaultdict(list)
    pointed_to = CallGraph(program).pointed_to
    for variable in program.variables:
        sources[variable] += _leaves(variable.initial or build.zero(variable.type))
    for record in program.records:
        for field in record.fields:
            sources[field] += _leaves(build.zero(field.type))
    for function in program.functions:
        returns = [node for node in walk(function.body) if isinstance(node, n.Return)]
        sources[function] += [node.value for node in returns if node.value]
    called = set()
    for node in walk(all_code(program)):
        if isinstance(node, n.Assign) and (holder := declaration(node.target)):
            sources[holder].append(node.value)
            if isinstance(node.target, n.Index):  # An array starts as zeros.
                sources[holder].append(build.zero(node.value.type))
        elif isinstance(node, n.RangeLoop):
            sources[node.counter].append(node)
        elif isinstance(node, n.Call) and isinstance(node.callee, n.Function):
            called.add(node.callee)
            for parameter, value in zip(
                node.callee.parameters[::-1], node.arguments[::-1], strict=False
            ):
                sources[parameter].append(value)
    for function in program.functions:
        if function in pointed_to or function.is_virtual or function not in called:
            for parameter in function.parameters:
                sources.pop(parameter, None)
    return Ranges(sources)


def _private_holder(place: n.Expression) -> n.Variable | Field | None:
    """Return the variable or field of a place, or None if a pointer might change it."""
    holder = declaration(place)
    is_exposed = holder.owner.in_ram if isinstance(holder, Field) else holder and holder.in_ram
    return None if is_exposed else holder


def _leaves(initial: n.Expression) -> list[n.Expression]:
    """Return every value in an initialiser, and zero for the elements that it may leave out."""
    if not isinstance(initial, n.Aggregate):
        return [initial]
    listed = [leaf for _, part in initial.parts for leaf in _leaves(part)]
    return [build.zero(innermost(initial.type)), *listed]
