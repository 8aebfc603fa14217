"""Writes the expression that makes a variable or a field, before play begins."""

import textwrap

from hexsim.blinks.passes.callgraph import all_code
from hexsim.blinks.tree import build
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t
from hexsim.blinks.tree.walk import declaration, walk
from hexsim.blinks.writer.context import Context
from hexsim.blinks.writer.lines import INDENT
from hexsim.blinks.writer.places import cell_name, is_ram_array

_WIDTH = 76  # The longest row of a table, before it is indented.


class ObjectWriter:
    def __init__(self, context: Context) -> None:
        self._context = context
        # These arrays may be indexed out of range, so each is wrapped in an `Array`.
        self._needs_bounds_check = {
            declaration(node)
            for node in walk(all_code(context.program))
            if isinstance(node, n.Index) and not context.places.is_in_range(node)
        }

    def make(self, holder: n.Variable | t.Field) -> str:
        kind = holder.type
        initial = holder.initial if isinstance(holder, n.Variable) else None
        ram = f"{self._context.game}.ram" if t.is_ram_type(kind) or _is_in_ram(holder) else ""
        if not ram:
            return self._python(kind, initial, is_checked=holder in self._needs_bounds_check)
        is_wrapped = isinstance(holder, n.Variable) and is_ram_array(holder)
        if t.is_ram_type(kind) or not (initial or is_wrapped):
            return f"{ram}.reserve({t.size_of(kind)})"
        if isinstance(initial, n.StringLiteral):
            values = repr(initial.data + b"\0")
        else:
            values = _listed(self._flattened(kind, initial))
        array = f'{ram}.array("{cell_name(t.innermost(kind))}", {values})'
        return array if is_wrapped else f"{array}.address"

    def _python(self, kind: t.Type, initial: n.Expression | None, is_checked: bool) -> str:
        context = self._context
        if isinstance(kind, t.Record):
            printer = ", print" if kind.is_library and kind.name == "ServicePortSerial" else ""
            return f"{context.class_name(kind)}({context.game}{printer})"
        if not isinstance(kind, t.ArrayType):
            return context.expressions.value(initial or build.zero(kind)).text
        element, given = kind.element, _elements(kind, initial)
        blank = self._python(element, None, is_checked)
        if any(given):
            items = _listed([self._python(element, each, is_checked) for each in given])
        elif t.is_aggregate(element):
            items = f"[{blank} for _ in range({kind.length})]"
        else:
            items = f"[{blank}] * {kind.length}"
        if element in (t.BYTE, t.BOOL):
            items = f"bytearray({items if any(given) else kind.length})"
        if not is_checked:
            return items
        spare = "" if blank in ("0", "False") else f", {blank}"
        return f"{context.imported('Array')}({items}{spare})"

    def _flattened(self, kind: t.Type, initial: n.Expression | None) -> list[str]:
        if not isinstance(kind, t.ArrayType):
            return [self._context.expressions.value(initial or build.zero(kind)).text]
        return [x for each in _elements(kind, initial) for x in self._flattened(kind.element, each)]


def _is_in_ram(holder: n.Variable | t.Field) -> bool:
    return isinstance(holder, n.Variable) and holder.in_ram


def _elements(kind: t.ArrayType, initial: n.Expression | None) -> list[n.Expression | None]:
    given = dict(initial.parts) if isinstance(initial, n.Aggregate) else {}
    return [given.get(index) for index in range(kind.length)]


def _listed(items: list[str]) -> str:
    if len(items) > 1 and set(items) <= {"0", "False"}:
        return f"[0] * {len(items)}"
    if len(text := ", ".join(items)) <= _WIDTH - 20 and "\n" not in text:
        return f"[{text}]"
    rows = [""]
    for item in items:
        if rows[-1] and (len(rows[-1]) + len(item) > _WIDTH or "[" in item):
            rows.append("")
        rows[-1] += f"{item}, "
    return "[\n" + textwrap.indent("\n".join(map(str.rstrip, rows)), INDENT) + "\n]"
