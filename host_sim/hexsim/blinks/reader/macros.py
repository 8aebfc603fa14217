"""Keeps the name of a macro that stands for a number, and the way a number was written."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from clang.cindex import Cursor, CursorKind

import hexcore.blinks
from hexsim.blinks.reader import libclang
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t

if TYPE_CHECKING:
    from hexsim.blinks.reader.unit import Unit

_NOT_AN_EXPRESSION = {";", "{", "}", "=", "return", "if", "while", "for", "switch", "case"}
_LITERAL = re.compile(rb"0[xX][0-9a-fA-F]+|0[bB][01]+|'[ -&(-\[\]-~]'")
_PLAIN_NUMBER = re.compile(r"(0[xX][0-9a-fA-F]+|0[bB][01]+|0|[1-9]\d*)[uUlL]*")


class MacroReader:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._uses = {
            libclang.written_at(cursor.location): cursor
            for cursor in unit.top
            if cursor.kind == CursorKind.MACRO_INSTANTIATION and not unit.is_library(cursor)
        }
        self._entered: set[tuple[int, int]] = set()

    def read(self, cursor: Cursor, read: Callable[[Cursor], n.Expression]) -> n.Expression:
        """Read an expression. If it is constant and is all of a macro, return the macro's name."""
        start = libclang.written_at(cursor.extent.start)
        use = self._uses.get(start)
        if not use or start in self._entered:
            return read(cursor)
        if libclang.written_at(cursor.extent.end) != libclang.written_at(use.extent.end):
            return read(cursor)
        # Every part of the expansion has this same position, and must not get the macro's name.
        self._entered.add(start)
        value = read(cursor)
        self._entered.remove(start)
        definition = use.referenced
        if not definition or not self._is_whole(use, definition, value):
            return value
        number = self._unit.expressions.constant_value(cursor, value)
        if number is None:
            return value
        variable = self._unit.variables.literal(use.spelling, value.type, number, definition)
        return n.Name(value.type, variable)

    def read_definition(self, definition: Cursor) -> None:
        """A macro that is a plain number is kept with its spelling, even if nothing uses it."""
        _, *body = (token.spelling for token in definition.get_tokens())
        if len(body) == 1 and (plain := _PLAIN_NUMBER.fullmatch(body[0])):
            value, kind = int(plain[1], 0), t.Int(64, False)
            variable = self._unit.variables.literal(definition.spelling, kind, value, definition)
            variable.initial = n.Number(kind, value, plain[1])

    def spelling(self, literal: Cursor) -> str:
        """Return how a hex, binary or character literal was written. Any other gives nothing."""
        file, offset = self._unit.workspace.locate(literal.location)
        found = _LITERAL.match(self._unit.workspace.texts[file], offset) if file else None
        return found[0].decode() if found else ""

    def _is_whole(self, use: Cursor, definition: Cursor, value: n.Expression) -> bool:
        """Whether the value is the macro's whole expansion, so that the name can stand for it.

        After `#define N 2 + 3`, for example, no node of `N * 2` has the value 5.
        """
        if use.extent.end.offset - use.extent.start.offset != len(use.spelling.encode()):
            return False  # It has arguments.
        if self._unit.is_library(definition):
            return use.spelling in hexcore.blinks.__all__ and value.type != t.COLOUR
        body = [token.spelling for token in definition.get_tokens()][1:]
        is_part = isinstance(value, n.Number | n.Name) and bool({*body} & {*"+-*/,<>|&?"})
        return not is_part and not _NOT_AN_EXPRESSION & {*body}
