"""Writes integer arithmetic, with a mask only where a result can overflow.

The low bits of a sum, product or left shift depend only on the low bits of its operands. So such a
chain is written plainly, and is wrapped once, where its exact value is needed.
"""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING

from hexsim.blinks.passes import intervals
from hexsim.blinks.passes.intervals import SMALL, Interval, of_type, wrapped
from hexsim.blinks.passes.ranges import is_sound_operation
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree.operators import COMPARISONS
from hexsim.blinks.tree.types import BOOL, WORD, Float, Int
from hexsim.blinks.tree.walk import is_constant
from hexsim.blinks.writer.code import UNARY, Code, call, infix, number

if TYPE_CHECKING:
    from hexsim.blinks.writer.context import Context

_HELPERS = {Int(8, True): "i8", Int(16, True): "i16", Int(32, True): "i32", Int(32, False): "u32"}
_ANY_WHOLE_FLOAT = Interval(-(2**128), 2**128)


class IntegerWriter:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._ranges = context.ranges

    def exact(self, node: n.Expression, kind: Int | None = None) -> Code:
        """Write the exact value that C++ gives. `kind` may be narrower, as for a bit-field."""
        assert isinstance(node.type, Int)
        kind = kind or node.type
        code = self.congruent(node, kind.bits)
        if code.interval.within(of_type(kind)):
            return code
        known = wrapped(self._ranges.of(node), kind)
        if known.low == known.high and is_constant(node):
            return number(known.low)
        return dataclasses.replace(self.wrap(code, kind), range=known)

    def congruent(self, node: n.Expression, bits: int) -> Code:
        """Write a number whose lowest `bits` bits are right. The higher ones may be anything."""
        kind = node.type
        assert isinstance(kind, Int)
        if bits > kind.bits:
            return self.exact(node)
        match node:
            case n.Convert(operand=n.Expression(Int()) as operand) if kind != BOOL:
                return self.congruent(operand, bits)
            case n.Convert(operand=n.Expression(Float()) as operand) if kind != BOOL:
                value = self._context.expressions.value(operand)
                return call(self._context.imported("truncate"), value, result=_ANY_WHOLE_FLOAT)
            case n.Unary(operator="-" | "~" as operator, operand=operand):
                inner = as_int(self.congruent(operand, bits))
                result = intervals.unary(operator, inner.interval)
                return Code(operator + inner.at_least(UNARY + 1), UNARY, result)
            case n.Binary(operator="/" | "%" | ">>"):
                return self._of_exact_operands(node, kind)
            case n.Binary(operator="<<"):
                return self._shift_left(node, kind, bits)
            case n.Binary(operator=operator) if operator not in COMPARISONS:
                return self._of_low_bits(node, bits)
        code = self._context.expressions.operand(node)
        return dataclasses.replace(code, range=self._ranges.of(node))

    def wrap(self, code: Code, kind: Int) -> Code:
        kind = Int(kind.bits, kind.signed)
        if code.interval.within(of_type(kind)):
            return code
        result = wrapped(code.interval, kind)
        if kind in _HELPERS:
            return call(self._context.imported(_HELPERS[kind]), code, result=result)
        if kind.signed or kind.most not in SMALL:
            helper = self._context.imported("signed" if kind.signed else "unsigned")
            return call(helper, code, kind.bits, result=result)
        return infix(as_int(code), "&", number(kind.most, f"0x{kind.most:X}"), result)

    def _of_low_bits(self, node: n.Binary, bits: int) -> Code:
        right = self.congruent(node.right, bits)
        is_mask = node.operator == "&" and right.interval.low >= 0  # It hides all higher bits.
        left_bits = min(bits, right.interval.high.bit_length() or 1) if is_mask else bits
        left = self.congruent(node.left, left_bits)
        # The operands are masked first if the result might be large enough to allocate. That is
        # skipped for a sum with a 32-bit operand, which is nearly always a time, and so is small.
        is_risky = node.operator == "*" or (
            left.interval.within(SMALL) and right.interval.within(SMALL)
        )
        if bits <= WORD.bits and is_risky and not _is_small(node.operator, left, right):
            narrow = Int(bits, False)
            left, right = self.wrap(left, narrow), self.wrap(right, narrow)
            if not _is_small(node.operator, left, right):
                return call(self._context.imported("mul16"), left, right, result=of_type(WORD))
        return _operate(left, node.operator, right)

    def _shift_left(self, node: n.Binary, kind: Int, bits: int) -> Code:
        left, count = self.congruent(node.left, bits), self.exact(node.right)
        if is_sound_operation("<<", count.interval, kind):
            if bits <= WORD.bits and not _is_small("<<", left, count):
                left = self.wrap(left, Int(bits, False))
            if bits > WORD.bits or _is_small("<<", left, count):
                return _operate(left, "<<", count)
        result = of_type(Int(kind.bits, False))
        return call(self._context.imported("shl"), left, count, kind.bits, result=result)

    def _of_exact_operands(self, node: n.Binary, kind: Int) -> Code:
        left, right, operator = self.exact(node.left), self.exact(node.right), node.operator
        is_sound = is_sound_operation(operator, right.interval, kind)
        if is_sound and (operator == ">>" or min(left.interval.low, right.interval.low) >= 0):
            return _operate(left, operator, right)
        if operator == ">>":
            shift = self._context.imported("shr")
            return call(shift, left, right, kind.bits, result=self._ranges.of(node))
        if is_sound:
            result = intervals.binary(operator, left.interval, right.interval)
        elif operator == "%":
            result = intervals.hull(left.interval, intervals.exactly(0))
        else:  # Dividing by zero gives 1 or -1.
            most = max(1, -left.interval.low, left.interval.high)
            is_natural = min(left.interval.low, right.interval.low) >= 0
            result = Interval(-1 if is_natural else -most, most)
        helper = self._context.imported("div" if operator == "/" else "mod")
        return call(helper, left, right, result=result)


def as_int(code: Code) -> Code:
    return call("int", code, result=code.range) if code.is_bool else code


def _is_small(operator: str, left: Code, right: Code) -> bool:
    return intervals.binary(operator, left.interval, right.interval).within(SMALL)


def _operate(left: Code, operator: str, right: Code) -> Code:
    result = intervals.binary(operator, left.interval, right.interval)
    return infix(left, "//" if operator == "/" else operator, right, result)
