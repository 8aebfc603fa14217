"""Reads types, and the layout of records."""

from __future__ import annotations

from typing import TYPE_CHECKING

from clang import cindex
from clang.cindex import Cursor, CursorKind, TypeKind

from hexsim.blinks.reader import libclang
from hexsim.blinks.reader.names import own_name, qualified_name
from hexsim.blinks.tree import types as t

if TYPE_CHECKING:
    from hexsim.blinks.reader.unit import Unit

_SIGNED = ("CHAR_S", "SCHAR", "SHORT", "INT", "LONG", "LONGLONG", "WCHAR")
_UNSIGNED = ("CHAR_U", "UCHAR", "USHORT", "UINT", "ULONG", "ULONGLONG", "CHAR16", "CHAR32")
_BLINK_RAM_BYTES = 1024
_REFERENCES = (TypeKind.LVALUEREFERENCE, TypeKind.RVALUEREFERENCE)


def is_reference(kind: cindex.Type) -> bool:
    return kind.get_canonical().kind in _REFERENCES


def is_anonymous_member(field: Cursor) -> bool:
    return bool(libclang.is_anonymous_member(field.type.get_canonical().get_declaration()))


def members(record: Cursor) -> list[Cursor]:
    """Return a record's members.

    libclang hides those of a template's instance, so the template's own are returned for one.
    """
    own, template = list(record.get_children()), libclang.template_of(record)
    return list(template.get_children()) if template and not own else own


class TypeReader:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._known: dict[int, t.Type] = {}
        self.declarations: dict[t.Type, Cursor] = {}

    def of(self, cursor: Cursor) -> t.Type:
        return self.read(cursor.type)

    def read(self, kind: cindex.Type) -> t.Type:
        key = kind.data[0]  # This is clang's own pointer to the type, which is unique.
        if key not in self._known:
            self._known[key] = self._read(kind.get_canonical())
        return self._known[key]

    def field(self, cursor: Cursor) -> t.Field:
        parent = cursor.semantic_parent
        while libclang.is_anonymous_member(parent):
            parent = parent.semantic_parent
        record = self.of(parent)
        if not isinstance(record, t.Record) or libclang.is_anonymous_member(parent):
            raise self._unit.refusal(None, "this member cannot be translated")
        return next(field for field in record.fields if field.name == cursor.spelling)

    def _read(self, kind: cindex.Type) -> t.Type:
        match kind.kind.name:
            case "BOOL":
                return t.BOOL
            case name if name in _SIGNED + _UNSIGNED:
                return t.Int(8 * kind.get_size(), name in _SIGNED)
            case "ENUM":
                return self.read(kind.get_declaration().enum_type)
            case "FLOAT" | "DOUBLE" | "LONGDOUBLE":
                return t.FLOAT
            case "VOID":
                return t.VOID
            case "NULLPTR":
                return t.Pointer(t.VOID)
            case "POINTER" | "LVALUEREFERENCE" | "RVALUEREFERENCE":
                return t.Pointer(self.read(kind.get_pointee()))
            case "CONSTANTARRAY" | "INCOMPLETEARRAY":
                return t.ArrayType(self.read(kind.element_type), max(0, kind.get_array_size()))
            case "FUNCTIONPROTO" if not kind.is_function_variadic():
                parameters = tuple(self.read(each) for each in kind.argument_types())
                return t.Signature(self.read(kind.get_result()), parameters)
            case "RECORD":
                return self._record(kind)
            case "VARIABLEARRAY" if kind.element_type.kind != TypeKind.VARIABLEARRAY:
                # Its length is not known, so it is made as large as a Blink's whole RAM.
                element = self.read(kind.element_type)
                return t.ArrayType(element, _BLINK_RAM_BYTES // max(1, t.size_of(element)))
            case "VARIABLEARRAY":
                reason = "only an array's first length may vary. Use the most that it can need"
            case "FUNCTIONPROTO":
                reason = "a function with ... cannot be translated. Give it fixed parameters"
            case _:
                reason = f"the type {kind.spelling} cannot be translated"
        raise self._unit.refusal(None, reason)

    def _record(self, kind: cindex.Type) -> t.Type:
        unit, cursor = self._unit, kind.get_declaration()
        if unit.is_library(cursor) and cursor.spelling == "pixelColor_t":
            self.declarations[t.COLOUR] = cursor
            return t.COLOUR
        if "(lambda at" in cursor.spelling:
            raise unit.refusal(cursor, "a lambda cannot be translated. Make it a named function")
        record = self._find_record(cursor)
        if record not in self.declarations and kind.get_size() >= 0:
            self.declarations[record] = cursor
            if not record.size_bytes:
                record.position = unit.position(cursor)
                record.size_bytes = kind.get_size()
                self._add_base(record, cursor)
                self._add_fields(record, cursor, 0)
            elif record.size_bytes != kind.get_size():
                raise unit.refusal(cursor, f"two files define {record.name} differently")
            else:  # Another unit has read it, but this one needs its own cursors for the parts.
                for part in (*kind.get_fields(), *self._bases(cursor)):
                    if not is_anonymous_member(part):
                        self.of(part)
        return record

    def _find_record(self, cursor: Cursor) -> t.Record:
        """Return the Record that all units share for this type.

        In a unit that sees only `struct A;`, that is the first A that any unit defines.
        """
        records, spelling = self._unit.symbols.records, cursor.type.spelling
        position = self._unit.position(cursor)
        name = qualified_name(cursor) if own_name(cursor) else "Unnamed"
        fresh = t.Record(name, position, is_library=self._unit.is_library(cursor))
        first = records.setdefault(spelling, fresh)
        if cursor.type.get_size() < 0 or not first.size_bytes or first.position == position:
            return first
        return records.setdefault((spelling, position), fresh)

    def _bases(self, cursor: Cursor) -> list[Cursor]:
        return [each for each in members(cursor) if each.kind == CursorKind.CXX_BASE_SPECIFIER]

    def _add_base(self, record: t.Record, cursor: Cursor) -> None:
        for base in self._bases(cursor):
            if record.base or libclang.is_virtual_base(base):
                reason = "multiple or virtual inheritance cannot be translated. Use a member"
                raise self._unit.refusal(base, reason)
            inherited = self.of(base)
            if not isinstance(inherited, t.Record) or inherited.is_library:
                reason = f"a class cannot be derived from {base.spelling} here. Use a member"
                raise self._unit.refusal(base, reason)
            record.base, record.has_virtuals = inherited, inherited.has_virtuals
            record.has_own_assignment = inherited.has_own_assignment
        for member in members(cursor):
            if member.kind in (CursorKind.CXX_METHOD, CursorKind.DESTRUCTOR):
                record.has_virtuals |= member.is_virtual_method()
                is_assignment = member.is_copy_assignment_operator_method()
                record.has_own_assignment |= is_assignment and not member.is_default_method()
        if record.has_virtuals and libclang.template_of(cursor):
            raise self._unit.refusal(cursor, "a template with virtual methods cannot be translated")

    def _add_fields(self, record: t.Record, cursor: Cursor, start_bits: int) -> None:
        record.has_union |= cursor.kind == CursorKind.UNION_DECL
        for field in cursor.type.get_fields():
            offset = start_bits + field.get_field_offsetof()
            if is_anonymous_member(field):
                self._add_fields(record, field.type.get_canonical().get_declaration(), offset)
            elif field.spelling:
                kind, position = self.of(field), self._unit.position(field)
                width = field.get_bitfield_width() if field.is_bitfield() else None
                record.fields.append(t.Field(field.spelling, kind, record, offset, width, position))
                if isinstance(part := t.innermost(kind), t.Record):
                    record.has_own_assignment |= part.has_own_assignment
                    if part.name == "Unnamed":
                        part.name = f"{record.name}::{field.spelling}"
