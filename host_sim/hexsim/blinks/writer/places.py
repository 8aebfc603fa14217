"""Writes reads, stores and addresses of places, wherever `passes.storage` has put them."""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING

from hexsim.blinks.passes.intervals import Interval
from hexsim.blinks.passes.ranges import stored_type
from hexsim.blinks.tree import build
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t
from hexsim.blinks.tree.walk import has_effects
from hexsim.blinks.writer import code as c
from hexsim.blinks.writer.arithmetic import as_int
from hexsim.blinks.writer.code import Code, call, infix

if TYPE_CHECKING:
    from hexsim.blinks.writer.context import Context


def cell_name(kind: t.Type) -> str:
    """The attribute of `ram` that reads values of this type."""
    if t.is_function_pointer(kind):
        return "function"
    letter = "f" if kind == t.FLOAT else "i" if isinstance(kind, t.Int) and kind.signed else "u"
    return f"{letter}{8 * t.size_of(kind)}"


def is_ram_array(variable: n.Variable) -> bool:
    """Whether it is a `RamArray` in Python. Anything else in RAM is just its address."""
    element = variable.type.element if isinstance(variable.type, t.ArrayType) else variable.type
    return variable.in_ram and not t.is_aggregate(element)


def is_in_ram(place: n.Expression) -> bool:
    match place:
        case n.Name(variable=variable):
            return variable.in_ram or t.is_ram_type(place.type)
        case n.Member(field=field):
            return field.owner.in_ram or t.is_ram_type(place.type)
        case n.Index(array=array):
            return is_in_ram(array)
    return not isinstance(place.type, t.Record | t.Signature) or t.is_ram_type(place.type)


class PlaceWriter:
    def __init__(self, context: Context) -> None:
        self._context = context

    def is_in_range(self, element: n.Index) -> bool:
        assert isinstance(element.array.type, t.ArrayType)
        allowed = Interval(0, element.array.type.length - 1)
        return self._context.ranges.of(element.index).within(allowed)

    def read(self, place: n.Expression) -> Code:
        if bit_field := self._bit_field(place):
            code = call(f"{self._ram}.bits", *bit_field)
            kind = stored_type(place)
            code = dataclasses.replace(code, range=Interval(0, 2**kind.bits - 1))
            code = self._context.integers.wrap(code, kind)
        else:
            code = self._target(place)
        if place.type == t.BOOL and is_in_ram(place):
            return infix(code, "!=", c.number(0))
        return dataclasses.replace(code, is_bool=place.type == t.BOOL)

    def store(self, place: n.Expression, value: n.Expression) -> str:
        context = self._context
        if not isinstance(place.type, t.Int) or place.type == t.BOOL:
            code = context.expressions.value(value)
        elif is_in_ram(place):  # RAM keeps only the low bits anyway.
            code = context.integers.congruent(value, stored_type(place).bits)
        else:
            code = as_int(context.integers.exact(value, stored_type(place)))
        if bit_field := self._bit_field(place):
            return call(f"{self._ram}.set_bits", *bit_field, code).text
        target = self._target(place).text
        if code.parts and code.parts[0] == target and not has_effects(place):
            return f"{target} {code.parts[1]}= {code.parts[2]}"
        return f"{target} = {code.text}"

    def pointer_to(self, place: n.Expression) -> Code:
        """Write a pointer to the place. Its index is not checked, as it may be past the end."""
        if isinstance(place, n.FunctionName):
            return Code(f"{self._context.names.game_class}.{self._context.names[place.function]}")
        if isinstance(place, n.Index) and is_in_ram(place):
            return self._moved(self.address(place.array), self._count(place.index), place.type)
        return self.address(place) if is_in_ram(place) else self.python_object(place)

    def offset(self, node: n.Offset) -> Code:
        assert isinstance(node.type, t.Pointer)
        pointer = self._context.expressions.value(node.pointer)
        return self._moved(pointer, self._count(node.count), node.type.target)

    def address(self, place: n.Expression) -> Code:
        match place:
            case n.Name(variable=variable) if is_ram_array(variable):
                return Code(f"{self.python_object(place).text}.address")
            case n.Member(_, record, field) if field.owner.in_ram:
                offset = f"{self._context.class_name(field.owner)}.{self._context.names[field]}"
                return infix(self.address(record), "+", Code(offset))
            case n.Index(kind, n.Expression(t.ArrayType(_, length)) as array, index):
                count = self._count(index)
                if length and not self.is_in_range(place):  # `extern int a[]` has no length.
                    count = call(f"{self._ram}.index", count, length)
                return self._moved(self.address(array), count, kind)
        return self.python_object(place)

    def python_object(self, place: n.Expression) -> Code:
        """Write the Python variable, attribute or item that stands for the place."""
        context = self._context
        match place:
            case n.Name(variable=variable):
                return Code(self._variable(variable))
            case n.Member(_, record, field):
                return Code(f"{self.python_object(record).at_least(c.ATOM)}.{context.names[field]}")
            case n.Index(_, array, index):
                return Code(
                    f"{self.python_object(array).text}[{context.expressions.value(index).text}]"
                )
        assert isinstance(place, n.Dereference), place
        return context.expressions.value(place.pointer)

    @property
    def _ram(self) -> str:
        return f"{self._context.game}.ram"

    def _variable(self, variable: n.Variable) -> str:
        context = self._context
        if variable.kind == n.Kind.IMPORTED:
            return context.imported(variable.name)
        if variable.kind == n.Kind.LOCAL and variable.name == "this":
            return context.this
        if variable.kind == n.Kind.LOCAL or variable.is_constant:
            return context.names[variable]
        return f"{context.game}.{context.names[variable]}"

    def _target(self, place: n.Expression) -> Code:
        match place:
            case n.Name(variable=variable) if is_ram_array(variable):
                return Code(f"{self.python_object(place).text}[0]")
            case n.Index(array=n.Name(variable=variable)) if is_ram_array(variable):
                return self.python_object(place)
        if is_in_ram(place):
            return Code(f"{self._ram}.{cell_name(place.type)}[{self.address(place).text}]")
        return self.python_object(place)

    def _bit_field(self, place: n.Expression) -> tuple[Code, int, int] | None:
        if isinstance(place, n.Member) and place.field.width and place.field.owner.in_ram:
            return self.address(place), place.field.offset_bits % 8, stored_type(place).bits
        return None

    def _count(self, count: n.Expression) -> Code:
        """Write an offset as signed. An AVR's addresses have 16 bits, so 65535 means -1."""
        return self._context.integers.exact(build.convert(count, t.INT))

    def _moved(self, pointer: Code, count: Code, element: t.Type) -> Code:
        if count.text == "0":
            return pointer
        size = t.size_of(element)
        if count.text.removeprefix("-").isdigit():
            distance = int(count.text) * size
            return infix(pointer, "-" if distance < 0 else "+", c.number(abs(distance)))
        return infix(pointer, "+", count if size == 1 else infix(count, "*", c.number(size)))
