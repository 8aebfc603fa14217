"""Writes expressions, except for integer arithmetic and places."""

from __future__ import annotations

import dataclasses
import math
from typing import TYPE_CHECKING

import hexcore.blinks
from hexcore.blinks.ram import Ram
from hexsim.blinks.passes.intervals import Interval
from hexsim.blinks.tree import build
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t
from hexsim.blinks.tree.operators import COMPARISONS
from hexsim.blinks.tree.walk import has_effects
from hexsim.blinks.writer import code as c
from hexsim.blinks.writer.arithmetic import as_int
from hexsim.blinks.writer.code import Code, call, infix

if TYPE_CHECKING:
    from hexsim.blinks.writer.context import Context

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_ULONG = t.Int(32, False)


def is_object_pointer(kind: t.Type) -> bool:
    """Whether a pointer of this type is a Python object or None, and not an address in `ram`."""
    if not isinstance(kind, t.Pointer):
        return False
    return isinstance(kind.target, t.Signature | t.Record) and not t.is_ram_type(kind.target)


class ExpressionWriter:
    def __init__(self, context: Context) -> None:
        self._context = context

    def value(self, node: n.Expression) -> Code:
        if not isinstance(node.type, t.Int):
            return self.operand(node)
        code = self._context.integers.exact(node)
        return code if node.type == t.BOOL else as_int(code)

    def condition(self, node: n.Expression) -> Code:
        """Write an expression of which only the truth matters, so that `!= 0` can be left out."""
        match node:
            case n.Convert(t.BOOL, operand) if not is_object_pointer(operand.type):
                return self._compared(operand)
            case n.Logical(_, operator, left, right):
                return infix(self.condition(left), operator, self.condition(right))
        return self.value(node)

    def operand(self, node: n.Expression) -> Code:
        """Write any expression that is not integer arithmetic."""
        match node:
            case n.Number():
                return self._number(node)
            case n.StringLiteral(data=data):
                return Code(repr(data))
            case n.Address(place=place):
                return self._context.places.pointer_to(place)
            case n.Offset():
                return self._context.places.offset(node)
            case n.Call():
                return dataclasses.replace(self._call(node), is_bool=node.type == t.BOOL)
            case n.Convert(kind, operand):
                return self._convert(kind, operand)
            case n.Unary(operator="!", operand=operand):
                return self._negation(operand)
            case n.Unary(operand=operand):
                negated = Code(f"-{self.value(operand).at_least(c.ATOM)}", c.UNARY)
                is_literal = isinstance(operand, n.Number)
                return negated if is_literal else call(self._context.imported("f32"), negated)
            case n.Binary(operator=operator) if operator in COMPARISONS:
                return self._comparison(node)
            case n.Binary():
                return self._float_operation(node)
            case n.Logical(_, operator, left, right):
                return infix(self.value(left), operator, self.value(right))
            case n.Conditional():
                return self._conditional(node)
        return self._context.places.read(node)

    def _compared(self, node: n.Expression) -> Code:
        """Write an operand of a comparison. A bool needs no `int()` there, as True equals 1."""
        is_integer = isinstance(node.type, t.Int)
        return self._context.integers.exact(node) if is_integer else self.operand(node)

    def _number(self, node: n.Number) -> Code:
        if is_object_pointer(node.type):
            return Code("None")
        if node.type == t.BOOL:
            return Code(str(bool(node.value)), is_bool=True)
        if node.type != t.FLOAT:
            return c.number(int(node.value), node.spelling)
        if not math.isfinite(node.value):
            return call("float", f'"{node.value}"')
        shortest = (float(f"{node.value:.{digits}g}") for digits in range(1, 10))
        written = next(each for each in shortest if build.single_precision(each) == node.value)
        if written == node.value:
            return Code(repr(written), c.UNARY if repr(written).startswith("-") else c.ATOM)
        return call(self._context.imported("f32"), repr(written))

    def _convert(self, kind: t.Type, operand: n.Expression) -> Code:
        value = self._compared(operand)
        if kind == t.BOOL:
            if is_object_pointer(operand.type):
                return infix(value, "is not", Code("None"))
            return value if value.is_bool else infix(value, "!=", c.number(0))
        return call(self._context.imported("f32"), value) if kind == t.FLOAT else value

    def _negation(self, operand: n.Expression) -> Code:
        if isinstance(operand, n.Binary) and operand.left.type != t.FLOAT:
            return self._comparison(
                dataclasses.replace(operand, operator=_OPPOSITES[operand.operator])
            )
        return Code(f"not {self.condition(operand).at_least(c.SUM)}", c.NOT, is_bool=True)

    def _comparison(self, node: n.Binary) -> Code:
        operator, right = node.operator, self._compared(node.right)
        if is_object_pointer(node.left.type):
            return infix(self.value(node.left), "is" if operator == "==" else "is not", right)
        if node.left.type == _ULONG and (elapsed := self._elapsed_test(node, right)):
            return elapsed
        return infix(self._compared(node.left), operator, right)

    def _elapsed_test(self, node: n.Binary, limit: Code) -> Code | None:
        """Write an unsigned `now - then < limit` as `0 <= now - then < limit`, if that is safe.

        In C++ a negative difference wraps round to a large number, which would allocate on a tile.
        """
        if not isinstance(node.left, n.Binary) or node.left.operator != "-":
            return None
        difference = self._context.integers.congruent(node.left, _ULONG.bits)
        harmless = Interval(limit.interval.high - _ULONG.most, _ULONG.most)
        if difference.interval.low >= 0 or not difference.interval.within(harmless):
            return None
        if node.operator in ("==", "!=") or has_effects(node.right):
            return None
        is_below = node.operator.startswith("<")
        test = infix(difference, node.operator if is_below else _OPPOSITES[node.operator], limit)
        text = f"0 <= {test.text}" if is_below else f"not 0 <= {test.text}"
        return Code(text, c.COMPARISON if is_below else c.NOT, is_bool=True)

    def _float_operation(self, node: n.Binary) -> Code:
        left, right = self.value(node.left), self.value(node.right)
        if node.operator == "/" and not (isinstance(node.right, n.Number) and node.right.value):
            return call(self._context.imported("fdiv"), left, right)
        return call(self._context.imported("f32"), infix(left, node.operator, right))

    def _conditional(self, node: n.Conditional) -> Code:
        then, otherwise = self.value(node.then), self.value(node.otherwise)
        match node.condition:  # Arduino's min and max are macros.
            case n.Binary(t.BOOL, "<" | ">" as operator, n.Expression(t.Int()) as left, right):
                is_same = (
                    self.value(left).text == then.text and self.value(right).text == otherwise.text
                )
                if is_same and not has_effects(node):
                    return call("min" if operator == "<" else "max", then, otherwise)
        test = self.condition(node.condition).at_least(c.OR)
        text = f"{then.at_least(c.OR)} if {test} else {otherwise.text}"
        return Code(text, c.CONDITIONAL, is_bool=node.type == t.BOOL)

    def _call(self, node: n.Call) -> Code:
        context, callee = self._context, node.callee
        arguments = [self.value(each) for each in node.arguments]
        if not isinstance(callee, n.Function):
            return call(self.value(callee).at_least(c.ATOM), context.game, *arguments)
        name = context.names[callee]
        if owner := callee.owner:
            if owner.in_ram:
                return call(f"{context.class_name(owner)}.{name}", context.game, *arguments)
            if callee.is_virtual and not node.is_virtual:
                return call(f"{context.class_name(owner)}.{name}", *arguments)
            return call(f"{arguments[0].at_least(c.ATOM)}.{name}", *arguments[1:])
        if callee.is_library and name.startswith("libm "):
            return call(context.imported("libm"), f'"{name.split()[1]}"', *arguments)
        if callee.is_library and name in hexcore.blinks.__all__:
            return call(context.imported(name), *arguments)
        is_of_ram = callee.is_library and hasattr(Ram, name)
        return call(f"{context.game}{'.ram' if is_of_ram else ''}.{name}", *arguments)
