"""Writes a class for each struct, class and union."""

from hexsim.blinks.errors import NOWHERE
from hexsim.blinks.tree import build
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t
from hexsim.blinks.writer.context import Context
from hexsim.blinks.writer.lines import Lines
from hexsim.blinks.writer.objects import ObjectWriter
from hexsim.blinks.writer.statements import StatementWriter


def write_records(context: Context, objects: ObjectWriter, out: Lines) -> None:
    """Write the classes. Call this last, as other code shows which need `assign` or `clear`."""
    records = [each for each in context.program.records if each.size_bytes and not each.is_library]
    records.sort(key=lambda record: len(list(record.lineage())))
    methods = {record: _methods(context, record) for record in records}
    for needed in (context.copied, context.cleared):
        pending = list(needed)
        for record in pending:
            parts = {t.innermost(field.type) for field in record.all_fields()}
            pending += [part for part in parts if isinstance(part, t.Record) and part not in needed]
            needed.update(pending)
    for record in records:
        base = f"({context.names[record.base]})" if record.base else ""
        out.add()
        out.add()
        with out.block(f"class {context.names[record]}{base}", record.position):
            if record.in_ram:
                _write_offsets(context, record, out)
            else:
                _write_attributes(context, objects, record, out)
            out.lines += methods[record].lines


def _methods(context: Context, record: t.Record) -> Lines:
    out = Lines(depth=1)
    own = [f for f in context.program.functions if f.owner is record and f.body is not None]
    for method in sorted(own, key=lambda method: method.position):
        out.add()
        StatementWriter(context, out).function(method)
    return out


def _write_offsets(context: Context, record: t.Record, out: Lines) -> None:
    out.add('"""These lie in the sketch\'s `ram`. Each field is an offset from the address."""')
    out.add()
    out.add(f"SIZE = {record.size_bytes}")
    for field in record.fields:
        out.add(f"{context.names[field]} = {field.offset_bits // 8}", field.position)


def _write_attributes(
    context: Context, objects: ObjectWriter, record: t.Record, out: Lines
) -> None:
    context.enter(record)
    with out.block("def __init__(self, sketch)"):
        out.add("super().__init__(sketch)" if record.base else "self.sketch = sketch")
        for field in record.fields:
            out.add(f"self.{context.names[field]} = {objects.make(field)}", field.position)
    statements = StatementWriter(context, out)
    this, other = (
        build.dereference(build.name(n.Variable(name, t.Pointer(record), n.Kind.LOCAL, NOWHERE)))
        for name in ("this", "other")
    )
    has_ram = any(t.is_ram_type(field.type) for field in record.all_fields())
    if record in context.copied:
        out.add()
        with out.block("def assign(self, other)"):
            out.add("sketch = self.sketch" if has_ram else None)
            statements.each_part(
                NOWHERE, record, lambda p: statements.copy(NOWHERE, p(this), p(other))
            )
    if record in context.cleared:
        out.add()
        with out.block("def clear(self)"):
            out.add("sketch = self.sketch" if has_ram else None)
            statements.each_part(NOWHERE, record, lambda p: statements.clear(NOWHERE, p(this)))
