"""Reads functions, methods and constructors.

A function is declared when it is first named. Its body is queued, and `read_bodies` reads it later.
"""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING

from clang.cindex import Cursor, CursorKind, LinkageKind

from hexsim.blinks.reader import libclang
from hexsim.blinks.reader.diagnostics import HARDWARE
from hexsim.blinks.reader.libclang import CursorKey
from hexsim.blinks.reader.names import RECORDS, hardware_attribute, qualified_name
from hexsim.blinks.reader.types import is_reference
from hexsim.blinks.tree import build
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t

if TYPE_CHECKING:
    from hexsim.blinks.reader.unit import Unit

FUNCTIONS = (
    *(CursorKind.FUNCTION_DECL, CursorKind.CXX_METHOD),
    *(CursorKind.CONSTRUCTOR, CursorKind.CONVERSION_FUNCTION),
)


def parameters_of(function: Cursor) -> list[Cursor]:
    return list(function.get_arguments())


def is_written_out(method: Cursor) -> bool:
    """Whether the sketch defines this method itself, and does not leave it to the compiler."""
    return not method.is_default_method()


class FunctionReader:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._known: dict[CursorKey, n.Function] = {}
        self._unread: list[tuple[n.Function, Cursor]] = []
        self.current: n.Function | None = None
        self.current_cursor: Cursor | None = None
        self.this: n.Expression | None = None

    def function(self, cursor: Cursor) -> n.Function:
        key = CursorKey(cursor.canonical)
        if key not in self._known:
            self._known[key] = self._declare(cursor)
        return self._known[key]

    def read_bodies(self) -> None:
        while self._unread:
            self._define(*self._unread.pop(0))

    def _declare(self, cursor: Cursor) -> n.Function:
        unit = self._unit
        signature = unit.types.of(cursor)
        assert isinstance(signature, t.Signature)
        fresh = n.Function(qualified_name(cursor), signature.result, unit.position(cursor))
        is_shared = cursor.linkage == LinkageKind.EXTERNAL
        key = cursor.get_usr() if is_shared else (CursorKey(cursor.canonical), unit.key)
        function = unit.symbols.functions.setdefault(key, fresh)
        if function is fresh:
            unit.symbols.first_uses[function] = unit.last_position
            self._describe(function, cursor)
        definition = cursor.get_definition()
        if definition and function.end is None:
            function.is_library = function.is_pure = False
            function.position = unit.position(definition)
            function.end = unit.workspace.position(definition.extent.end)
            self._unread.append((function, definition))
        elif definition and function.position != unit.position(definition):
            other = function.position.file
            raise unit.refusal(definition, f"{function.name}() is also defined in {other}")
        return function

    def _describe(self, function: n.Function, cursor: Cursor) -> None:
        unit, parent = self._unit, cursor.semantic_parent
        if parent.kind in RECORDS and not cursor.is_static_method():
            owner = unit.types.of(parent)
            if isinstance(owner, t.Record):
                function.owner = owner
                function.this = n.Variable(
                    "this", t.Pointer(owner), n.Kind.LOCAL, function.position
                )
            function.name = (
                "construct" if cursor.kind == CursorKind.CONSTRUCTOR else cursor.spelling
            )
            function.is_virtual = cursor.is_virtual_method()
            if overridden := libclang.overridden(cursor):
                function.overrides = self.function(overridden)
        if unit.is_library(cursor.canonical) and function.name not in ("setup", "loop"):
            function.is_library = True
            for attribute in cursor.canonical.get_children():
                function.is_pure |= attribute.kind == CursorKind.PURE_ATTR
                if attribute.kind == CursorKind.ANNOTATE_ATTR and not cursor.get_definition():
                    function.name = attribute.spelling

    def _define(self, function: n.Function, cursor: Cursor) -> None:
        unit = self._unit
        unit.last_position = function.position
        if attribute := hardware_attribute(cursor):
            raise unit.refusal(cursor, f"the attribute {attribute} {HARDWARE}")
        is_constructor = cursor.kind == CursorKind.CONSTRUCTOR
        if is_constructor and (cursor.is_copy_constructor() or cursor.is_move_constructor()):
            reason = "a copy constructor cannot be translated, as C++ may leave out its calls"
            raise unit.refusal(cursor, f"{reason}. Use a named method")
        bodies = [c for c in cursor.get_children() if c.kind == CursorKind.COMPOUND_STMT]
        if not bodies:
            raise unit.refusal(cursor, f"{cursor.spelling}() has no body that can be translated")
        self.current, self.current_cursor = function, cursor
        self.this = build.name(function.this) if function.this else None
        with unit.variables.scope():
            function.parameters = [unit.variables.local(each) for each in parameters_of(cursor)]
            first = self._initialise_members(function, cursor) if is_constructor else ()
            function.body = (*first, *unit.statements.block(bodies[0]))
        self.current = self.current_cursor = self.this = None

    def _initialise_members(self, function: n.Function, cursor: Cursor) -> n.Block:
        """Read a constructor's initialiser list.

        libclang shows each written initialiser as a name followed by an expression. It does not
        show the members that the list leaves out, so `InitialiserReader.members` adds those.
        """
        unit, record = self._unit, function.owner
        assert record and self.this
        written: dict[t.Field | t.Record, n.Expression] = {}
        for name, value in itertools.pairwise(cursor.get_children()):
            if value.kind.is_expression() and name.kind == CursorKind.MEMBER_REF:
                member = name.referenced
                written[unit.types.field(member)] = unit.initialisers.bound(value, member.type)
            elif value.kind.is_expression():
                constructed = unit.types.of(value)
                assert isinstance(constructed, t.Record)
                written[constructed] = unit.initialisers.read(value, constructed)
        initial = written.get(record) or unit.initialisers.members(record, written)
        return (n.Initialise(function.position, build.dereference(self.this), initial),)

    def returned(self, value: Cursor) -> n.Expression:
        assert self.current_cursor
        result = self.current_cursor.result_type
        if not is_reference(result) and self._unit.types.read(result) == t.VOID:
            return self._unit.expressions.read(value)
        return self._unit.initialisers.bound(value, result)
