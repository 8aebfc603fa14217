"""Reads calls: of functions, methods, overloaded operators and constructors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from clang import cindex
from clang.cindex import Cursor, CursorKind

from hexsim.blinks.reader import libclang
from hexsim.blinks.reader.functions import FUNCTIONS, is_written_out, parameters_of
from hexsim.blinks.reader.libclang import operands
from hexsim.blinks.reader.types import is_reference
from hexsim.blinks.tree import build, operators
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t
from hexsim.blinks.tree.walk import has_effects

if TYPE_CHECKING:
    from hexsim.blinks.reader.unit import Unit


class CallReader:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit

    def read(self, cursor: Cursor) -> n.Expression:
        unit, callee = self._unit, cursor.referenced
        arguments, children = list(cursor.get_arguments()), operands(cursor)
        if callee is None and len(children) == len(arguments) == 1:  # An elided copy.
            return unit.expressions.read(arguments[0])
        if callee is None or callee.kind not in FUNCTIONS or self._is_result_called(children):
            return self._indirect(children[0], arguments)
        if callee.kind == CursorKind.CONSTRUCTOR:
            return self.construct(unit.types.of(cursor), callee, arguments)
        if unit.is_library(callee) and (mended := self._permissive(cursor, callee, arguments)):
            return mended
        if callee.kind == CursorKind.FUNCTION_DECL or callee.is_static_method():
            return self._plain(children[0], callee, arguments)
        return self._method(cursor, callee, arguments)

    def is_loose(self, cursor: Cursor) -> bool:
        """Whether this is a value that `reader.permissive` has wrapped in `__loose()`."""
        return "__Loose<" in cursor.type.spelling

    def construct(self, kind: t.Type, callee: Cursor, arguments: Sequence[Cursor]) -> n.Expression:
        """Read a call of a constructor. For an array, it is called on each element."""
        unit = self._unit
        if isinstance(kind, t.ArrayType):
            return unit.initialisers.repeated(kind, self.construct(kind.element, callee, arguments))
        is_copy = callee.is_copy_constructor() or callee.is_move_constructor()
        if is_copy and not is_written_out(callee):
            return unit.expressions.convert(unit.expressions.read(arguments[0]), kind)
        if unit.is_library(callee) and not arguments:
            return build.zero(kind)
        if not is_written_out(callee):
            return unit.initialisers.default(kind, zeroes=True) or build.zero(kind)
        function, values = unit.functions.function(callee), self._arguments(callee, arguments)
        if kind == t.COLOUR:
            function.name, function.is_pure, function.result = "Color", True, kind
            return n.Call(kind, function, values)
        return n.Construct(kind, function, values)

    def _is_result_called(self, children: list[Cursor]) -> bool:
        """Whether what is called is a function pointer that another call returns.

        In `choose()()`, libclang says that both calls refer to `choose`.
        """
        first = children[0] if children else None
        while first and first.kind in (CursorKind.UNEXPOSED_EXPR, CursorKind.PAREN_EXPR):
            first = next(iter(operands(first)), None)
        if not first or first.kind != CursorKind.CALL_EXPR:
            return False
        pointee = first.type.get_canonical().get_pointee()
        return bool(pointee.kind == cindex.TypeKind.FUNCTIONPROTO)

    def _plain(self, name: Cursor, callee: Cursor, arguments: list[Cursor]) -> n.Expression:
        if callee.spelling.startswith("__builtin"):
            raise self._unit.refusal(name, f"{callee.spelling} cannot be translated")
        if callee.kind != CursorKind.FUNCTION_DECL and has_effects(
            self._unit.expressions.read(name)
        ):
            raise self._unit.refusal(name, "call this static method by the name of its class")
        function = self._unit.functions.function(callee)
        return self._result(callee.result_type, function, self._arguments(callee, arguments))

    def _indirect(self, pointer: Cursor, arguments: list[Cursor]) -> n.Expression:
        signature = pointer.type.get_canonical().get_pointee()
        if signature.kind != cindex.TypeKind.FUNCTIONPROTO:
            raise self._unit.refusal(pointer, "this kind of call cannot be translated")
        values = map(self._unit.initialisers.bound, arguments, signature.argument_types())
        callee = self._unit.expressions.read(pointer)
        return self._result(signature.get_result(), callee, tuple(values))

    def _method(self, cursor: Cursor, callee: Cursor, arguments: list[Cursor]) -> n.Expression:
        unit = self._unit
        if len(arguments) > len(parameters_of(callee)):  # It is written as an operator.
            target, arguments = unit.expressions.read(arguments[0]), arguments[1:]
            is_virtual = callee.is_virtual_method()
        else:
            member = operands(cursor)[0]
            while member.kind != CursorKind.MEMBER_REF_EXPR:
                member = operands(member)[0]
            target = unit.expressions.object_of(member)
            is_virtual = bool(libclang.is_dynamic_call(cursor))
        if callee.spelling == "operator=" and not is_written_out(callee):
            if isinstance(target.type, t.Record) and target.type.has_own_assignment:
                reason = "a part of this class has its own operator=, so the class needs one too"
                raise unit.refusal(cursor, reason)
            return operators.binary(target.type, "=", target, unit.expressions.read(arguments[0]))
        values = (build.address(target), *self._arguments(callee, arguments))
        return self._result(callee.result_type, unit.functions.function(callee), values, is_virtual)

    def _permissive(
        self, cursor: Cursor, callee: Cursor, arguments: list[Cursor]
    ) -> n.Expression | None:
        """Return the expression that a call into permissive.h stands for. Other calls give None."""
        expressions = self._unit.expressions
        if callee.spelling == "__loose":
            return expressions.read(arguments[0])
        if callee.kind == CursorKind.CONVERSION_FUNCTION:
            value = expressions.read(operands(operands(cursor)[0])[0])
            kind = self._unit.types.of(cursor)
            if isinstance(value.type, t.Float) or t.COLOUR in (kind, value.type):
                raise self._unit.refusal(cursor, "this value has the wrong type here")
            return expressions.convert(value, kind)
        if callee.kind == CursorKind.FUNCTION_DECL and callee.spelling.startswith("operator"):
            target, value = map(expressions.read, arguments)
            value = build.convert(value, t.common(target.type, value.type))
            return operators.binary(target.type, callee.spelling[len("operator") :], target, value)
        return None

    def _arguments(self, callee: Cursor, given: Sequence[Cursor]) -> tuple[n.Expression, ...]:
        values = []
        for index, parameter in enumerate(parameters_of(callee)):
            is_given = index < len(given) and not _is_default_argument(given[index])
            argument = given[index] if is_given else libclang.initialiser(parameter)
            if argument is None:
                raise self._unit.refusal(None, f"give {callee.spelling} all of its arguments")
            kind = callee.type.get_canonical().argument_types()[index]
            values.append(self._unit.initialisers.bound(argument, kind))
        return tuple(values)

    def _result(
        self,
        kind: cindex.Type,
        callee: n.Function | n.Expression,
        arguments: tuple[n.Expression, ...],
        is_virtual: bool = False,
    ) -> n.Expression:
        call = n.Call(self._unit.types.read(kind), callee, arguments, is_virtual)
        return build.dereference(call) if is_reference(kind) else call


def _is_default_argument(argument: Cursor) -> bool:
    """Whether clang supplied this argument from a default. It then has no source position."""
    is_unnamed = argument.kind == CursorKind.UNEXPOSED_EXPR
    return is_unnamed and not libclang.written_at(argument.extent.start)[0]
