"""Reads initialisers.

libclang shows a list in braces as it was written. So the rules that give each value to its part
of an array or record, when inner braces are left out or fields are named, are applied here.
"""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING

from clang import cindex
from clang.cindex import Cursor, CursorKind

from hexsim.blinks.reader import libclang
from hexsim.blinks.reader.functions import is_written_out, parameters_of
from hexsim.blinks.reader.types import is_anonymous_member, is_reference, members
from hexsim.blinks.tree import build
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t

if TYPE_CHECKING:
    from hexsim.blinks.reader.unit import Unit

_MAX_LENGTH = 16384
_Part = tuple[int | t.Field | t.Record, n.Expression]


class InitialiserReader:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit

    def bound(self, cursor: Cursor, kind: cindex.Type) -> n.Expression:
        """Read the value for a variable, parameter or result. A reference gets its address."""
        wanted = self._unit.types.read(kind)
        if not is_reference(kind):
            return self.read(cursor, wanted)
        assert isinstance(wanted, t.Pointer)
        return build.address(self.read(cursor, wanted.target))

    def read(self, cursor: Cursor, kind: t.Type) -> n.Expression:
        if braces := _braces(cursor):
            return self._list(deque(braces.get_children()), kind)
        value = self._unit.expressions.read(cursor)
        if isinstance(value, n.StringLiteral) and isinstance(kind, t.ArrayType):
            return text_as_array(value, kind)
        if isinstance(kind, t.Record) or kind == t.COLOUR:
            lineage = value.type.lineage() if isinstance(value.type, t.Record) else [value.type]
            if kind not in lineage:  # Inside braces, libclang hides the constructor that converts.
                return self._construct(kind, [cursor])
        return self._unit.expressions.convert(value, kind)

    def default(self, kind: t.Type, zeroes: bool) -> n.Expression | None:
        """Return the first value of an object with no initialiser, or None if it stays unset."""
        if isinstance(kind, t.ArrayType):
            element = self.default(kind.element, zeroes)
            return element and self.repeated(kind, element)
        if not isinstance(kind, t.Record) or kind.is_library:
            return build.zero(kind) if zeroes else None
        if any(_takes(each, 0) for each in self._constructors(kind)):
            return self._construct(kind, [])
        outer, self._unit.functions.this = self._unit.functions.this, None
        parts = self.members(kind, {}).parts
        self._unit.functions.this = outer
        return n.Aggregate(kind, parts, zeroes) if parts or zeroes else None

    def members(
        self, record: t.Record, written: dict[t.Field | t.Record, n.Expression]
    ) -> n.Aggregate:
        """Return the initial values that a constructor gives to the base class and the fields."""
        parts: list[_Part] = []
        if record.base and (base := written.get(record.base) or self.default(record.base, False)):
            parts.append((record.base, base))
        for cursor in _named_fields(self._unit.types.declarations[record]):
            field = self._unit.types.field(cursor)
            value = written.get(field)
            is_overridden = cursor.semantic_parent.kind == CursorKind.UNION_DECL and written
            if not value and not is_overridden and (own := libclang.initialiser(cursor)):
                value = self.bound(own, cursor.type)
            if value := value or self.default(self._unit.types.of(cursor), False):
                parts.append((field, value))
        return n.Aggregate(record, tuple(parts), zeroes_rest=False)

    def repeated(self, kind: t.ArrayType, element: n.Expression) -> n.Expression:
        if element == build.zero(kind.element):
            return build.zero(kind)
        if kind.length > _MAX_LENGTH:
            raise self._unit.refusal(None, "this array is too large for a tile")
        return n.Aggregate(kind, tuple((index, element) for index in range(kind.length)), False)

    def _list(self, values: deque[Cursor], kind: t.Type) -> n.Expression:
        """Read everything inside one pair of braces."""
        if len(values) == 1 and self._fills(values[0], kind):
            return self.read(values[0], kind)
        if not values:
            return self.default(kind, zeroes=True) or build.zero(kind)
        if not self._is_aggregate(kind):
            return self._construct(kind, list(values))
        initial = self._take_parts(values, kind)
        if values:
            raise self._unit.refusal(values[0], "give these values in the order of their fields")
        return initial

    def _take(self, values: deque[Cursor], kind: t.Type) -> n.Expression:
        """Take the value for one part. If its braces were left out, take as many as it needs."""
        if _braces(values[0]) or not self._is_aggregate(kind) or self._fills(values[0], kind):
            return self.read(values.popleft(), kind)
        return self._take_parts(values, kind)

    def _take_parts(self, values: deque[Cursor], kind: t.Type) -> n.Expression:
        if isinstance(kind, t.Record):
            return n.Aggregate(
                kind, tuple(self._fields(values, self._unit.types.declarations[kind]))
            )
        assert isinstance(kind, t.ArrayType)
        parts: list[_Part] = []
        while values and len(parts) < kind.length:
            if designation := _designation(values[0]):
                if len(designation) != 2 or libclang.evaluate(designation[0]) != len(parts):
                    raise self._unit.refusal(values[0], "give these values in order, with no gaps")
                values[0] = designation[1]
            parts.append((len(parts), self._take(values, kind.element)))
        rest = self.default(kind.element, zeroes=False) if len(parts) < kind.length else None
        if rest:
            parts += [(index, rest) for index in range(len(parts), kind.length)]
        return n.Aggregate(kind, tuple(parts))

    def _fields(self, values: deque[Cursor], record: Cursor) -> list[_Part]:
        parts: list[_Part] = []
        for cursor in record.type.get_fields():
            designation = _designation(values[0]) if values else []
            named = [each.spelling for each in designation[:-1] if each.spelling.isidentifier()]
            if is_anonymous_member(cursor):
                inner = cursor.type.get_canonical().get_declaration()
                if named and named[0] not in [each.spelling for each in _named_fields(inner)]:
                    continue
                braces = _braces(values[0]) if values else None
                parts += self._fields(
                    deque(values.popleft().get_children()) if braces else values, inner
                )
            elif not cursor.spelling:
                continue
            elif values and (not designation or named == [cursor.spelling]):
                values[0] = designation[-1] if designation else values[0]
                field = self._unit.types.field(cursor)
                if is_reference(cursor.type):
                    parts.append((field, self.bound(values.popleft(), cursor.type)))
                else:
                    parts.append((field, self._take(values, field.type)))
            elif record.kind == CursorKind.UNION_DECL:
                continue
            elif value := self._unwritten(cursor):
                parts.append((self._unit.types.field(cursor), value))
            if record.kind == CursorKind.UNION_DECL:
                break
        return parts

    def _unwritten(self, field: Cursor) -> n.Expression | None:
        own = libclang.initialiser(field)
        if not own:
            return self.default(self._unit.types.of(field), zeroes=False)
        outer, self._unit.functions.this = self._unit.functions.this, None
        value = self.bound(own, field.type)
        self._unit.functions.this = outer
        return value

    def _fills(self, value: Cursor, kind: t.Type) -> bool:
        """Whether this one value is for the whole object, and not for its first part."""
        if not t.is_aggregate(kind) and kind != t.COLOUR:
            return True
        if _braces(value) or _designation(value):
            return False
        given = self._unit.types.of(value)
        if isinstance(kind, t.ArrayType):
            return isinstance(given, t.ArrayType) and isinstance(kind.element, t.Int)
        return kind in (given.lineage() if isinstance(given, t.Record) else [given])

    def _is_aggregate(self, kind: t.Type) -> bool:
        if isinstance(kind, t.Record):
            return not (self._constructors(kind) or kind.base or kind.is_library)
        return isinstance(kind, t.ArrayType)

    def _constructors(self, kind: t.Type) -> list[Cursor]:
        found = members(self._unit.types.declarations[kind])
        return [c for c in found if c.kind == CursorKind.CONSTRUCTOR and is_written_out(c)]

    def _construct(self, kind: t.Type, arguments: list[Cursor]) -> n.Expression:
        """Choose the constructor for these arguments, and call it.

        libclang does not say which constructor a list in braces calls. So the sketch is refused
        unless only one takes this many arguments, or only one has exactly their types.
        """
        unit = self._unit
        fitting = [each for each in self._constructors(kind) if _takes(each, len(arguments))]
        if len(fitting) > 1:
            given = [_bare_type(each.type) for each in arguments]
            fitting = [
                each
                for each in fitting
                if [_bare_type(p.type) for p in parameters_of(each)][: len(given)] == given
            ]
        if len(fitting) != 1 or libclang.template_of(unit.types.declarations[kind]):
            spelling = unit.types.declarations[kind].type.spelling
            raise unit.refusal(None, f"name the constructor that is meant, as in {spelling}(...)")
        return unit.calls.construct(kind, fitting[0], arguments)


def text_as_array(text: n.StringLiteral, kind: t.ArrayType) -> n.Aggregate:
    assert isinstance(kind.element, t.Int)
    codes = [kind.element.wrap(code) for code in text.data[: kind.length]]
    return n.Aggregate(kind, tuple(enumerate(n.Number(kind.element, code) for code in codes)))


def _braces(cursor: Cursor) -> Cursor | None:
    while cursor.kind == CursorKind.UNEXPOSED_EXPR and len(inner := [*cursor.get_children()]) == 1:
        cursor = inner[0]
    return cursor if cursor.kind == CursorKind.INIT_LIST_EXPR else None


def _designation(cursor: Cursor) -> list[Cursor]:
    """The name and the value of `.name = value` or `[index] = value`, if this is one."""
    is_one = cursor.kind == CursorKind.UNEXPOSED_EXPR and cursor.type.kind == cindex.TypeKind.VOID
    return list(cursor.get_children()) if is_one else []


def _named_fields(record: Cursor) -> list[Cursor]:
    found = []
    for field in record.type.get_fields():
        if is_anonymous_member(field):
            found += _named_fields(field.type.get_canonical().get_declaration())
        elif field.spelling:
            found.append(field)
    return found


def _takes(function: Cursor, count: int) -> bool:
    parameters = parameters_of(function)
    return count <= len(parameters) and all(map(libclang.initialiser, parameters[count:]))


def _bare_type(kind: cindex.Type) -> str:
    spelling: str = kind.get_canonical().spelling
    return spelling.removeprefix("const ").removesuffix(" &")
