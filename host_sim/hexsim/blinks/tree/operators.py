"""Makes the node for each C++ operator, whose operands have been converted already."""

from hexsim.blinks.tree import build
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t

COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


def as_place(value: n.Expression) -> n.Expression:
    """Return the value in a form that can be assigned to, or whose members can be reached."""
    if isinstance(value, n.Conditional) or not build.is_place(value):
        return build.dereference(build.address(value))
    return value


def unary(kind: t.Type, operator: str, operand: n.Expression) -> n.Expression:
    """In `operator`, an "x" marks the operand of an increment or decrement: "x++" or "++x"."""
    if "x" in operator and operator != "extension":
        one = build.convert(build.integer(1), _working_type(operand.type))
        sign = "+" if "+" in operator else "-"
        return update(as_place(operand), sign, one, is_postfix=operator.startswith("x"))
    match operator:
        case "&":
            return build.address(operand)
        case "*":
            return build.dereference(operand)
        case "!":
            return n.Unary(kind, "!", operand)
        case "-" | "~":
            return n.Unary(kind, operator, operand)
    return as_written(operand)


def as_written(value: n.Expression) -> n.Expression:
    """Marks a conversion as one that the sketch asked for."""
    return n.Convert(value.type, value.operand, True) if isinstance(value, n.Convert) else value


def binary(kind: t.Type, operator: str, left: n.Expression, right: n.Expression) -> n.Expression:
    if operator == ",":
        return n.Comma(right.type, left, right)
    if operator in ("&&", "||"):
        return n.Logical(t.BOOL, "and" if operator == "&&" else "or", left, right)
    if operator == "=":
        return n.Assign(left.type, as_place(left), right)
    if operator.endswith("=") and operator not in COMPARISONS:
        return update(as_place(left), operator[:-1], right)
    if isinstance(kind, t.Pointer):
        return offset(left, right if operator == "+" else _negated(right))
    if operator == "-" and isinstance(left.type, t.Pointer):
        distance = n.Binary(kind, "-", n.Convert(kind, left), n.Convert(kind, right))
        size = t.size_of(left.type.target)
        return distance if size == 1 else n.Binary(kind, "/", distance, build.integer(size))
    return n.Binary(kind, operator, left, right)


def update(
    target: n.Expression, operator: str, value: n.Expression, is_postfix: bool = False
) -> n.Expression:
    """Build `target operator= value`.

    The value must already have the type in which the arithmetic is done, unless it is the count of
    a shift or is added to a pointer.
    """
    if isinstance(target.type, t.Pointer):
        working: t.Type = target.type
    elif operator in ("<<", ">>"):
        working = t.promoted(target.type)
    else:
        working = value.type
    return n.Update(target.type, target, operator, value, working, is_postfix)


def offset(first: n.Expression, second: n.Expression) -> n.Expression:
    """Build pointer arithmetic. Either operand may be the pointer, as in `1 + p`."""
    pointer, count = (first, second) if isinstance(first.type, t.Pointer) else (second, first)
    return n.Offset(pointer.type, pointer, count)


def conditional(
    kind: t.Type, condition: n.Expression, then: n.Expression, otherwise: n.Expression
) -> n.Expression:
    """Build `?:`. Between two records it chooses an address, since records are passed that way."""
    choice = n.Conditional(kind, condition, then, otherwise)
    return as_place(choice) if isinstance(kind, t.Record) else choice


def _working_type(kind: t.Type) -> t.Type:
    return t.INT if isinstance(kind, t.Pointer) else t.promoted(kind)


def _negated(count: n.Expression) -> n.Expression:
    return n.Unary(t.INT, "-", build.convert(count, t.INT))
