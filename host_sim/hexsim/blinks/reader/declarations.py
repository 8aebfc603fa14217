"""Finds all that a sketch defines, whether or not anything uses it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from clang.cindex import Cursor, CursorKind

from hexsim.blinks.reader import libclang
from hexsim.blinks.reader.diagnostics import ASSEMBLY
from hexsim.blinks.reader.functions import FUNCTIONS, is_written_out
from hexsim.blinks.reader.names import RECORDS, own_name

if TYPE_CHECKING:
    from hexsim.blinks.reader.unit import Unit

_CONTAINERS = (CursorKind.NAMESPACE, CursorKind.LINKAGE_SPEC, CursorKind.ENUM_DECL, *RECORDS)
_TEMPLATES = (CursorKind.CLASS_TEMPLATE, CursorKind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION)


def read_declaration(unit: Unit, cursor: Cursor) -> None:
    """Read one declaration and all inside it. A template's instance is read only when used."""
    kind = cursor.kind
    if unit.is_library(cursor) and kind != CursorKind.LINKAGE_SPEC:
        return
    if not unit.functions.current:
        unit.last_position = unit.position(cursor)
    if kind in _CONTAINERS:
        if libclang.is_anonymous_member(cursor) and cursor.semantic_parent.kind not in RECORDS:
            raise unit.refusal(cursor, "give this union a variable, and reach its members by that")
        if kind in RECORDS and own_name(cursor) and cursor.is_definition():
            unit.types.of(cursor)
        for child in cursor.get_children():
            read_declaration(unit, child)
    elif kind == CursorKind.MACRO_DEFINITION:
        unit.macros.read_definition(cursor)
    elif kind == CursorKind.ENUM_CONSTANT_DECL:
        unit.variables.enumerator(cursor)
    elif kind == CursorKind.VAR_DECL and (cursor.is_definition() or libclang.initialiser(cursor)):
        unit.symbols.reach(unit.variables.nonlocal_variable(cursor))
    elif kind in FUNCTIONS and (cursor.is_definition() or cursor.is_virtual_method()):
        if _is_wanted(unit, cursor):
            unit.functions.function(cursor)
    elif kind == CursorKind.UNEXPOSED_DECL and libclang.pretty(cursor).startswith("__asm"):
        raise unit.refusal(cursor, ASSEMBLY)
    else:
        _refuse_destructors(unit, cursor)


def _is_wanted(unit: Unit, function: Cursor) -> bool:
    if not is_written_out(function) or function.is_deleted_method():
        return False
    if function.semantic_parent.kind in _TEMPLATES:
        return False
    # Each file that includes a header gets its own copy of the header's static functions. They
    # are read only where they are used, so that the translation has no needless copies.
    is_in_header = unit.position(function).file.lower().endswith((".h", ".hpp"))
    return not (is_in_header and function.linkage.name == "INTERNAL")


def _refuse_destructors(unit: Unit, cursor: Cursor) -> None:
    for member in cursor.get_children() if cursor.kind in _TEMPLATES else [cursor]:
        if member.kind == CursorKind.DESTRUCTOR:
            bodies = [c for c in member.get_children() if c.kind == CursorKind.COMPOUND_STMT]
            if any(list(body.get_children()) for body in bodies):
                reason = "a destructor that does something cannot be translated. Call a method"
                raise unit.refusal(member, reason)
