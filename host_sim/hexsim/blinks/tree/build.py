"""Functions that build expression nodes, and simplify them where they can."""

import struct

from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree.types import (
    BOOL,
    INT,
    ArrayType,
    Float,
    Int,
    Pointer,
    Signature,
    Type,
    is_aggregate,
)

TRUE = n.Number(BOOL, 1)
FALSE = n.Number(BOOL, 0)


def name(variable: n.Variable) -> n.Name:
    return n.Name(variable.type, variable)


def integer(value: int) -> n.Number:
    return n.Number(INT, value)


def zero(kind: Type) -> n.Expression:
    if is_aggregate(kind):
        return n.Aggregate(kind, ())
    return n.Number(kind, 0.0 if isinstance(kind, Float) else 0)


def single_precision(value: float) -> float:
    try:
        rounded: float = struct.unpack("f", struct.pack("f", value))[0]
    except OverflowError:
        return value * float("inf")
    return rounded


def negation(condition: n.Expression) -> n.Expression:
    if isinstance(condition, n.Unary) and condition.operator == "!":
        return condition.operand
    return n.Unary(BOOL, "!", condition)


def convert(value: n.Expression, kind: Type) -> n.Expression:
    if value.type == kind:
        return value
    match value, kind:
        case n.Number(value=number), Int(bits=1):
            return n.Number(kind, int(number != 0))
        case n.Number(Int(), int(number), spelling), Int():
            wrapped = kind.wrap(number)
            return n.Number(kind, wrapped, spelling if wrapped == number else "")
        case n.Number(value=number), Float():
            return n.Number(kind, single_precision(number))
        case n.Number(value=0), Pointer():
            return n.Number(kind, 0)
        case n.Convert(Pointer(), n.Expression(Pointer()) as original), Pointer():
            return convert(original, kind)
    return n.Convert(kind, value)


def is_place(value: n.Expression) -> bool:
    """Whether the expression names an object in memory. C++ calls that an lvalue."""
    match value:
        case n.Name(variable=variable):
            return variable.kind not in (n.Kind.LITERAL, n.Kind.IMPORTED)
        case n.Member(record=whole) | n.Bits(whole=whole) | n.Comma(second=whole):
            return is_place(whole)
        case n.Update(is_postfix=is_postfix):
            return not is_postfix
        case n.Conditional(then=then, otherwise=otherwise):
            return is_place(then) and is_place(otherwise)
    places = n.Index | n.Dereference | n.Temporary | n.StringLiteral | n.Assign | n.FunctionName
    return isinstance(value, places)


def address(value: n.Expression) -> n.Expression:
    """The address of a place. Any other value is first copied, as when a reference is bound."""
    kind = Pointer(value.type)
    match value:
        case n.Dereference(pointer=pointer):
            return convert(pointer, kind)
        case n.Conditional(_, condition, then, otherwise):
            return n.Conditional(kind, condition, address(then), address(otherwise))
        case n.Bits(whole=whole, width=16):
            return convert(address(whole), kind)
        case n.Member(field=field) if field.width is None:
            return n.Address(kind, value)
        case n.Bits() | n.Member():
            return n.Address(kind, n.Temporary(value.type, value))
    return n.Address(kind, value if is_place(value) else n.Temporary(value.type, value))


def dereference(pointer: n.Expression) -> n.Expression:
    assert isinstance(pointer.type, Pointer)
    match pointer:
        case n.Address(place=place):
            return place
        case n.Offset(_, n.Address(_, n.Index(element, array, n.Number(value=0))), count):
            return n.Index(element, array, count)
    return n.Dereference(pointer.type.target, pointer)


def decay(value: n.Expression) -> n.Expression:
    """An array as a pointer to its first element, or a function as a pointer to itself."""
    if isinstance(value.type, Signature):
        return address(value)
    if not isinstance(value.type, ArrayType):
        return value
    if isinstance(value, n.Conditional):
        then, otherwise = decay(value.then), decay(value.otherwise)
        return n.Conditional(then.type, value.condition, then, otherwise)
    if isinstance(value, n.Dereference):
        return convert(value.pointer, Pointer(value.type.element))
    array = n.Temporary(value.type, value) if isinstance(value, n.Aggregate) else value
    return address(n.Index(value.type.element, array, integer(0)))
