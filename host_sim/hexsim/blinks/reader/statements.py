"""Reads statements. Blocks are flattened, as each variable knows its own scope."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from clang.cindex import Cursor, CursorKind, StorageClass, TypeKind

from hexsim.blinks.errors import NOWHERE
from hexsim.blinks.reader import libclang
from hexsim.blinks.reader.declarations import read_declaration
from hexsim.blinks.reader.diagnostics import ASSEMBLY
from hexsim.blinks.reader.types import is_reference
from hexsim.blinks.tree import build, operators
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t

if TYPE_CHECKING:
    from hexsim.blinks.reader.unit import Unit

_FOR_LOOPS = (CursorKind.FOR_STMT, CursorKind.CXX_FOR_RANGE_STMT)
_QUOTED = re.compile(r"""  "(?:\\.|[^"\\])*"  |  '(?:\\.|[^'\\])*'  """, re.VERBOSE)


class StatementReader:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit

    def block(self, cursor: Cursor) -> n.Block:
        with self._unit.variables.scope():
            return self._read(cursor)

    def _read(self, cursor: Cursor) -> n.Block:
        unit = self._unit
        at = unit.workspace.position(cursor.extent.start)
        at = unit.last_position = unit.last_position if at == NOWHERE else at
        if cursor.kind.is_expression():
            return (n.Evaluate(at, unit.expressions.read(cursor)),)
        parts = list(cursor.get_children())
        match cursor.kind.name:
            case "COMPOUND_STMT":
                with unit.variables.scope():
                    return tuple(each for part in parts for each in self._read(part))
            case "NULL_STMT":
                return ()
            case "DECL_STMT":
                return tuple(each for part in parts for each in self._declaration(part))
            case "RETURN_STMT":
                return (n.Return(at, unit.functions.returned(parts[0]) if parts else None),)
            case "BREAK_STMT":
                return (n.Break(at),)
            case "CONTINUE_STMT":
                return (n.Continue(at),)
            case "CASE_STMT" | "DEFAULT_STMT":
                values = tuple(map(unit.expressions.read, parts[:-1]))
                return (n.Case(at, values), *self._read(parts[-1]))
            case "LABEL_STMT" | "UNEXPOSED_STMT" if len(parts) == 1:  # Such as [[fallthrough]].
                return self._read(parts[0])
            case "DO_STMT":
                body = self.block(parts[0])
                return (
                    n.LoopStatement(at, unit.expressions.read(parts[1]), body, tests_first=False),
                )
            case "IF_STMT" | "WHILE_STMT" | "SWITCH_STMT":
                with unit.variables.scope():
                    return self._with_condition(cursor.kind, parts)
            case "FOR_STMT" | "CXX_FOR_RANGE_STMT":
                with unit.variables.scope():
                    is_plain = cursor.kind == CursorKind.FOR_STMT
                    return self._for(cursor, parts) if is_plain else self._for_each(*parts)
            case "ASM_STMT" | "MS_ASM_STMT":
                raise unit.refusal(cursor, ASSEMBLY)
            case "GOTO_STMT" | "INDIRECT_GOTO_STMT":
                reason = "goto cannot be translated. Use break, continue or return"
                raise unit.refusal(cursor, reason)
        raise unit.refusal(cursor, "this kind of statement cannot be translated")

    def _declaration(self, cursor: Cursor) -> n.Block:
        unit, at = self._unit, self._unit.last_position
        if cursor.kind != CursorKind.VAR_DECL or cursor.storage_class == StorageClass.EXTERN:
            read_declaration(unit, cursor)
            return ()
        assert unit.functions.current
        if cursor.storage_class == StorageClass.STATIC:
            variable = unit.variables.static_local(cursor, unit.functions.current)
        else:
            variable = unit.variables.local(cursor)
        written = libclang.initialiser(cursor)
        initial = unit.initialisers.bound(written, cursor.type) if written else None
        lengths = libclang.operands(cursor) if _has_varying_length(cursor) else []
        effects = (n.Evaluate(at, unit.expressions.read(each)) for each in lengths)
        return (*effects, n.Initialise(at, build.name(variable), initial))

    def _with_condition(self, kind: CursorKind, parts: list[Cursor]) -> n.Block:
        at = self._unit.last_position
        declared = self._declaration(parts.pop(0)) if parts[0].kind == CursorKind.VAR_DECL else ()
        condition = self._unit.expressions.read(parts[0])
        blocks = [self.block(part) for part in parts[1:]]
        if kind == CursorKind.IF_STMT:
            return (*declared, n.If(at, condition, *blocks))
        if kind == CursorKind.SWITCH_STMT:
            return (*declared, n.Switch(at, condition, blocks[0]))
        if declared:
            leave = n.If(at, build.negation(condition), (n.Break(at),))
            return (n.LoopStatement(at, build.TRUE, (*declared, leave, *blocks[0])),)
        return (n.LoopStatement(at, condition, blocks[0]),)

    def _for(self, cursor: Cursor, parts: list[Cursor]) -> n.Block:
        unit, at = self._unit, self._unit.last_position
        present = [True] * 3 if len(parts) == 4 else self._clauses_present(cursor)
        if sum(present) != len(parts) - 1 or any(p.kind == CursorKind.VAR_DECL for p in parts):
            raise unit.refusal(cursor, "this form of for cannot be translated. Use while")
        first, test, step = (parts.pop(0) if is_there else None for is_there in present)
        before = self._read(first) if first else ()
        condition = unit.expressions.read(test) if test else build.TRUE
        advance = unit.expressions.read(step) if step else None
        body = self.block(parts[0])
        if len(before) == 1 and isinstance(before[0], n.Initialise):
            return (n.LoopStatement(at, condition, body, advance, counter=before[0]),)
        return (*before, n.LoopStatement(at, condition, body, advance))

    def _clauses_present(self, loop: Cursor) -> list[bool]:
        """Return whether a `for` has each of its three clauses.

        libclang leaves a missing clause out of the loop's children, so they do not show which one
        it was. The loop's header is looked up in the pretty-printed function instead.
        """
        function = self._unit.functions.current_cursor
        assert function
        loops = [each for each in function.walk_preorder() if each.kind in _FOR_LOOPS]
        source = _QUOTED.sub("0", libclang.pretty(function))
        headers = re.findall(r"^\s*for \((.*?)\)(?: \{)?$", source, re.MULTILINE)
        index = next((i for i, each in enumerate(loops) if each.hash == loop.hash), len(loops))
        clauses = headers[index].split(";") if len(headers) == len(loops) > index else []
        return [bool(clause.strip()) for clause in clauses] if len(clauses) == 3 else [True] * 3

    def _for_each(self, declared: Cursor, over: Cursor, body: Cursor) -> n.Block:
        """Read a range-based `for`, as a loop over the array's indices."""
        unit, at = self._unit, self._unit.last_position
        array = unit.expressions.read(over)
        if not isinstance(array.type, t.ArrayType) or _has_varying_length(over):
            raise unit.refusal(
                over, "only an array of fixed length can be looped over in this way. Use an index"
            )
        kind, before = array.type, list[n.Statement]()
        if not _is_fixed(array, unit.functions.this):
            pointer = build.name(unit.variables.new_local("row", t.Pointer(kind)))
            before.append(n.Initialise(at, pointer, build.address(array)))
            array = build.dereference(pointer)
        counter = build.name(unit.variables.new_local(f"{declared.spelling}_index", t.INT))
        element = n.Index(kind.element, array, counter)
        wanted = unit.types.of(declared)
        if is_reference(declared.type) and wanted == t.Pointer(kind.element):
            unit.variables.alias(declared, element)
            first: n.Block = ()
        else:
            is_bound = isinstance(wanted, t.Pointer) and is_reference(declared.type)
            value = wanted.target if isinstance(wanted, t.Pointer) and is_bound else wanted
            if isinstance(value, t.Record) and value != kind.element:
                raise unit.refusal(declared, "give this variable the type of the array's elements")
            initial = unit.expressions.convert(element, value)
            initial = build.address(initial) if is_bound else initial
            first = (n.Initialise(at, build.name(unit.variables.local(declared)), initial),)
        condition = n.Binary(t.BOOL, "<", counter, build.integer(kind.length))
        step = operators.unary(t.INT, "++x", counter)
        start = n.Initialise(at, counter, build.integer(0))
        return (
            *before,
            n.LoopStatement(at, condition, (*first, *self.block(body)), step, counter=start),
        )


def _has_varying_length(array: Cursor) -> bool:
    return bool(array.type.get_canonical().kind == TypeKind.VARIABLEARRAY)


def _is_fixed(place: n.Expression, this: n.Expression | None) -> bool:
    """Whether this means the same place whatever the body of a loop does."""
    match place:
        case n.Member(record=whole):
            return _is_fixed(whole, this)
        case n.Dereference(pointer=pointer):
            return pointer == this
    return isinstance(place, n.Name | n.StringLiteral)
