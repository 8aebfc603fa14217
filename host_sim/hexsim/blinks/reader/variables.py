"""Reads the declarations of variables and enumerators, and finds what a name refers to."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING

from clang.cindex import Cursor, CursorKind, LinkageKind

import hexcore.blinks
from hexsim.blinks.errors import NOWHERE
from hexsim.blinks.reader import libclang
from hexsim.blinks.reader.diagnostics import HARDWARE
from hexsim.blinks.reader.libclang import CursorKey
from hexsim.blinks.reader.names import hardware_attribute, qualified_name
from hexsim.blinks.reader.types import is_reference
from hexsim.blinks.tree import build
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t

if TYPE_CHECKING:
    from hexsim.blinks.reader.unit import Unit


class VariableReader:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._known: dict[CursorKey, n.Expression] = {}
        self._scope: tuple[int, ...] = ()
        self._scope_numbers = itertools.count()

    @contextlib.contextmanager
    def scope(self) -> Iterator[None]:
        outer = self._scope
        self._scope = (*outer, next(self._scope_numbers))
        yield
        self._scope = outer

    def use(self, cursor: Cursor) -> n.Expression:
        """Return the expression that a use of this declaration's name stands for."""
        key = CursorKey(cursor)
        if key not in self._known:
            if cursor.kind == CursorKind.ENUM_CONSTANT_DECL:
                self._known[key] = build.name(self.enumerator(cursor))
            elif libclang.has_global_storage(cursor) == 1:
                self._bind(cursor, self.nonlocal_variable(cursor))
            else:
                raise self._unit.refusal(None, f"{cursor.spelling} cannot be used from here")
        return self._known[key]

    def new_local(self, name: str, kind: t.Type) -> n.Variable:
        return n.Variable(name, kind, n.Kind.LOCAL, self._unit.last_position, scope=self._scope)

    def local(self, cursor: Cursor) -> n.Variable:
        self._check_attributes(cursor)
        variable = self.new_local(cursor.spelling or "unused", self._type(cursor))
        variable.is_const = cursor.type.get_canonical().is_const_qualified()
        return self._bind(cursor, variable)

    def static_local(self, cursor: Cursor, function: n.Function) -> n.Variable:
        variable = self.local(cursor)
        variable.name, variable.kind = f"{function.name}::{variable.name}", n.Kind.STATIC
        self._unit.symbols.defined.append(variable)
        return variable

    def alias(self, cursor: Cursor, place: n.Expression) -> None:
        self._known[CursorKey(cursor)] = place

    def enumerator(self, cursor: Cursor) -> n.Variable:
        kind = self._unit.types.read(cursor.semantic_parent.enum_type)
        return self.literal(qualified_name(cursor), kind, cursor.enum_value, cursor)

    def literal(self, name: str, kind: t.Type, value: float, cursor: Cursor) -> n.Variable:
        """Return the named constant for a number. One from our headers is imported by name."""
        position = self._unit.position(cursor)
        role = n.Kind.IMPORTED if position == NOWHERE else n.Kind.LITERAL
        value = kind.wrap(int(value)) if isinstance(kind, t.Int) else value
        fresh = n.Variable(name, kind, role, position, value=value)
        variable = self._unit.symbols.variables.setdefault((name, position, value), fresh)
        if variable is fresh:
            self._unit.symbols.defined.append(variable)
        return variable

    def nonlocal_variable(self, cursor: Cursor) -> n.Variable:
        unit, name = self._unit, qualified_name(cursor)
        if unit.is_library(cursor) and name.startswith("__"):
            value = getattr(hexcore.blinks, name[2:])
            return self.literal(name[2:], unit.types.of(cursor), value, cursor)
        fresh = n.Variable(name, self._type(cursor), n.Kind.GLOBAL, NOWHERE, is_defined=False)
        variable = unit.symbols.variables.setdefault(self._key(cursor), fresh)
        unit.symbols.first_uses.setdefault(variable, unit.last_position)
        definition = cursor.get_definition()
        if not definition and (libclang.initialiser(cursor) or unit.is_library(cursor)):
            definition = cursor  # A static constant in a class needs no separate definition.
        if definition and not variable.is_defined:
            self._define(variable, definition)
        elif definition and variable.position not in (unit.position(definition), NOWHERE):
            if not variable.is_const:
                raise unit.refusal(
                    definition, f"{name} is also defined in {variable.position.file}"
                )
        elif definition and variable.position == NOWHERE and not unit.is_library(definition):
            unit.symbols.defined.remove(variable)  # The sketch's definition replaces our header's.
            self._define(variable, definition)
        return variable

    def _key(self, cursor: Cursor) -> object:
        """Each unit has its own copy of a static variable, but constants may as well be shared."""
        if cursor.linkage == LinkageKind.EXTERNAL:
            return cursor.get_usr()
        if cursor.type.get_canonical().is_const_qualified():
            return cursor.get_usr(), libclang.pretty(cursor.canonical)
        return cursor.get_usr(), self._unit.key

    def _define(self, variable: n.Variable, cursor: Cursor) -> None:
        unit = self._unit
        self._check_attributes(cursor)
        variable.is_defined, variable.position = True, unit.position(cursor)
        variable.type = self._type(cursor)
        variable.is_const = cursor.type.get_canonical().is_const_qualified()
        if isinstance(record := t.innermost(variable.type), t.Record) and record.name == "Unnamed":
            record.name = f"{variable.name}_type"
        initialiser = libclang.initialiser(cursor) or libclang.initialiser(cursor.canonical)
        if initialiser:
            variable.initial = unit.initialisers.bound(initialiser, cursor.type)
            if variable.is_const and isinstance(variable.type, t.Int | t.Float):
                variable.value = unit.expressions.constant_value(initialiser, variable.initial)
        unit.symbols.defined.append(variable)

    def _type(self, cursor: Cursor) -> t.Type:
        kind = self._unit.types.of(cursor)
        if cursor.kind == CursorKind.PARM_DECL and isinstance(kind, t.ArrayType | t.Signature):
            return t.Pointer(kind.element if isinstance(kind, t.ArrayType) else kind)
        return kind

    def _bind(self, cursor: Cursor, variable: n.Variable) -> n.Variable:
        place = build.name(variable)
        self.alias(cursor, build.dereference(place) if is_reference(cursor.type) else place)
        return variable

    def _check_attributes(self, cursor: Cursor) -> None:
        if attribute := hardware_attribute(cursor):
            raise self._unit.refusal(cursor, f"the attribute {attribute} {HARDWARE}")
