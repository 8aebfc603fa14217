"""Reads expressions, except for calls and initialisers."""

from __future__ import annotations

import ast
import re
from typing import TYPE_CHECKING

from clang.cindex import Cursor, CursorKind

from hexsim.blinks.reader import libclang
from hexsim.blinks.reader.diagnostics import HARDWARE
from hexsim.blinks.reader.functions import FUNCTIONS
from hexsim.blinks.reader.libclang import operands
from hexsim.blinks.reader.types import is_reference
from hexsim.blinks.tree import build, operators
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t
from hexsim.blinks.tree.walk import has_effects, walk

if TYPE_CHECKING:
    from hexsim.blinks.reader.unit import Unit

_COLOUR_PARTS = {"reserved": (0, 1), "r": (1, 5), "g": (6, 5), "b": (11, 5), "as_uint16": (0, 16)}
_PLACES = ("DECL_REF_EXPR", "MEMBER_REF_EXPR", "ARRAY_SUBSCRIPT_EXPR", "UNARY_OPERATOR")
_UNSUPPORTED = {
    "CXX_NEW_EXPR": "new cannot be translated, as a tile allocates nothing in play. Use a global",
    "CXX_DELETE_EXPR": "delete cannot be translated. Use a global",
    "LAMBDA_EXPR": "a lambda cannot be translated. Make it a named function",
    "StmtExpr": "a statement inside an expression cannot be translated. Make it a function",
}


class ExpressionReader:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit

    def read(self, cursor: Cursor) -> n.Expression:
        if cursor.kind == CursorKind.UNEXPOSED_EXPR:
            return self._implicit(cursor)
        return self._unit.macros.read(cursor, self._read)

    def constant_value(self, cursor: Cursor, value: n.Expression) -> int | float | None:
        """Return the expression's value if it is a constant, or else None.

        clang would also fold `(f(), 1)` and lose the call, so the tree is first checked for side
        effects.
        """
        if not isinstance(value.type, t.Int | t.Float) or any(
            isinstance(node, n.Comma | n.Logical | n.Conditional) and has_effects(node)
            for node in walk(value)
        ):
            return None
        if isinstance(value, n.Name) and value.variable.is_constant:
            return value.variable.value
        number = None if value.type == t.COLOUR else libclang.evaluate(cursor)
        if number is not None and isinstance(value.type, t.Int):
            return value.type.wrap(int(number))
        return number

    def convert(self, value: n.Expression, kind: t.Type) -> n.Expression:
        """Apply a cast, whether the sketch wrote it or C++ implies it."""
        if value.type == kind or isinstance(kind, t.ArrayType | t.Signature):
            return value
        if isinstance(kind, t.Record):
            return self._viewed_as(value, kind)
        value = build.decay(value)
        if isinstance(value.type, t.Record) and kind != t.VOID:
            raise self._unit.refusal(None, f"this cast of a {value.type.name} cannot be translated")
        if isinstance(kind, t.Pointer) and not isinstance(value.type, t.Pointer):
            if not ((isinstance(value, n.Number) and value.value == 0) or _is_zero_name(value)):
                raise self._unit.refusal(None, f"a number that is used as an address {HARDWARE}")
            return n.Number(kind, 0)
        is_number = isinstance(kind, t.Int) and kind != t.BOOL
        if isinstance(value.type, t.Pointer) and is_number and not isinstance(value, n.Number):
            reason = "an address cannot be used as a number, as it is another one on a tile"
            raise self._unit.refusal(None, reason)
        return build.convert(value, kind)

    def _viewed_as(self, value: n.Expression, kind: t.Type) -> n.Expression:
        return build.dereference(build.convert(build.address(value), t.Pointer(kind)))

    def _read(self, cursor: Cursor) -> n.Expression:
        unit = self._unit
        match cursor.kind.name:
            case "PAREN_EXPR":
                return self.read(operands(cursor)[0])
            case "INTEGER_LITERAL" | "CHARACTER_LITERAL":
                return self._number(cursor, unit.macros.spelling(cursor))
            case "FLOATING_LITERAL" | "CXX_BOOL_LITERAL_EXPR" | "CXX_UNARY_EXPR":
                return self._number(cursor)
            case "SIZE_OF_PACK_EXPR":
                return self._number(cursor)
            case "CXX_NULL_PTR_LITERAL_EXPR" | "GNU_NULL_EXPR":
                return build.zero(unit.types.of(cursor))
            case "STRING_LITERAL":
                return self._text(cursor)
            case "CXX_THIS_EXPR":
                return self.this()
            case "DECL_REF_EXPR":
                return self._name(cursor)
            case "MEMBER_REF_EXPR":
                return self._member(cursor)
            case "ARRAY_SUBSCRIPT_EXPR":
                return build.dereference(operators.offset(*map(self.read, operands(cursor))))
            case "UNARY_OPERATOR":
                return self._unary(cursor)
            case "BINARY_OPERATOR" if all(map(_is_sizeof, operands(cursor))):  # An array's length.
                return self._number(cursor)
            case "BINARY_OPERATOR" | "COMPOUND_ASSIGNMENT_OPERATOR":
                left, right = map(self.read, operands(cursor))
                operator = libclang.binary_operator(cursor)
                return operators.binary(unit.types.of(cursor), operator, left, right)
            case "CONDITIONAL_OPERATOR":
                condition, then, otherwise = map(self.read, operands(cursor))
                return operators.conditional(unit.types.of(cursor), condition, then, otherwise)
            case "CALL_EXPR":
                return unit.calls.read(cursor)
            case "INIT_LIST_EXPR":
                return unit.initialisers.read(cursor, unit.types.of(cursor))
            case "COMPOUND_LITERAL_EXPR":
                return unit.initialisers.read(operands(cursor)[-1], unit.types.of(cursor))
            case name if name.endswith("CAST_EXPR") and name != "CXX_DYNAMIC_CAST_EXPR":
                return self._cast(cursor)
        reason = _UNSUPPORTED.get(cursor.kind.name, "this kind of expression cannot be translated")
        raise unit.refusal(cursor, reason)

    def this(self) -> n.Expression:
        if not self._unit.functions.this:
            reason = "a member's default value may use other members only if there is a constructor"
            raise self._unit.refusal(None, reason)
        return self._unit.functions.this

    def _implicit(self, cursor: Cursor) -> n.Expression:
        """Read an expression of a kind that libclang does not expose. Most are conversions."""
        inner = operands(cursor)
        if len(inner) == 1 and inner[0].extent == cursor.extent:
            if self._unit.calls.is_loose(cursor):
                return self.read(inner[0])
            return self.convert(self.read(inner[0]), self._unit.types.of(cursor))
        if libclang.evaluate(cursor) is not None:  # Such as `byte()` and offsetof.
            return self._number(cursor)
        if len(inner) == 1 and self._unit.types.of(cursor) == self._unit.types.of(inner[0]):
            return self.read(inner[0])
        raise self._unit.refusal(cursor, "this kind of expression cannot be translated")

    def _cast(self, cursor: Cursor) -> n.Expression:
        kind, inner = self._unit.types.of(cursor), operands(cursor)[-1]
        if inner.kind == CursorKind.INIT_LIST_EXPR:
            return self._unit.initialisers.read(inner, kind)
        value = self.read(inner)
        while inner.kind == CursorKind.PAREN_EXPR:
            inner = operands(inner)[0]
        # libclang gives a cast to a reference the same type as a cast to a value. They differ in
        # their operand: in a cast to a value, clang wraps a place in a node that loads it.
        is_bare = inner.kind.name in _PLACES and build.is_place(value)
        if is_bare and value.type != kind and kind != t.VOID:
            return self._viewed_as(value, kind)
        return operators.as_written(self.convert(value, kind))

    def _number(self, cursor: Cursor, spelling: str = "") -> n.Expression:
        kind, value = self._unit.types.of(cursor), libclang.evaluate(cursor)
        if value is None:
            raise self._unit.refusal(cursor, "this must be a constant to be translated")
        return n.Number(kind, kind.wrap(int(value)) if isinstance(kind, t.Int) else value, spelling)

    def _text(self, cursor: Cursor) -> n.Expression:
        if not cursor.spelling.startswith(('"', 'u8"')):
            raise self._unit.refusal(cursor, "a wide string cannot be translated")
        # clang writes it out again in ASCII, with escapes that Python shares.
        data = ast.literal_eval("b" + re.sub("^u8", "", cursor.spelling))
        return n.StringLiteral(t.ArrayType(t.Int(8, True), len(data) + 1), data)

    def _name(self, cursor: Cursor) -> n.Expression:
        unit, declaration = self._unit, cursor.referenced
        if not declaration or declaration.kind == CursorKind.TEMPLATE_NON_TYPE_PARAMETER:
            return self.read(operands(cursor)[0])  # The value that the template was given.
        if declaration.kind in FUNCTIONS:
            return n.FunctionName(unit.types.of(cursor), unit.functions.function(declaration))
        if declaration.kind == CursorKind.FIELD_DECL:
            raise unit.refusal(cursor, "a pointer to a member cannot be translated")
        return unit.variables.use(declaration)

    def object_of(self, member: Cursor) -> n.Expression:
        """The `a` of `a.b`, the `*p` of `p->b`, or the `*this` of a bare `b`."""
        written = operands(member)
        value = self.read(written[0]) if written else self.this()
        return build.dereference(value) if isinstance(value.type, t.Pointer) else value

    def _member(self, cursor: Cursor) -> n.Expression:
        unit, declaration = self._unit, cursor.referenced
        if declaration.kind != CursorKind.FIELD_DECL:  # A static member, named through an object.
            value = self._name(cursor)
            ignored = [self.read(each) for each in operands(cursor)]
            return n.Comma(value.type, ignored[0], value) if has_effects(tuple(ignored)) else value
        whole = self.object_of(cursor)
        if not declaration.spelling or "(anonymous" in declaration.spelling:
            return whole
        if whole.type == t.COLOUR:
            return n.Bits(unit.types.of(cursor), whole, *_COLOUR_PARTS[declaration.spelling])
        field = unit.types.field(declaration)
        member = n.Member(field.type, operators.as_place(whole), field)
        return build.dereference(member) if is_reference(declaration.type) else member

    def _unary(self, cursor: Cursor) -> n.Expression:
        operator, operand = libclang.unary_operator(cursor), self.read(operands(cursor)[0])
        if operator in ("real", "imag"):
            raise self._unit.refusal(cursor, "complex numbers cannot be translated")
        return operators.unary(self._unit.types.of(cursor), operator, operand)


def _is_sizeof(cursor: Cursor) -> bool:
    return bool(cursor.kind == CursorKind.CXX_UNARY_EXPR)


def _is_zero_name(value: n.Expression) -> bool:
    return isinstance(value, n.Name) and value.variable.value == 0
