"""Writes statements, and whole functions."""

from collections.abc import Callable
from functools import partial

from hexsim.blinks.errors import SourcePosition
from hexsim.blinks.passes.storage import is_preallocated
from hexsim.blinks.tree import build
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t
from hexsim.blinks.writer.code import ATOM, Code, call, infix, number
from hexsim.blinks.writer.context import Context
from hexsim.blinks.writer.lines import Line, Lines
from hexsim.blinks.writer.places import is_in_ram


class StatementWriter:
    def __init__(self, context: Context, out: Lines) -> None:
        self._context = context
        self._out = out

    def function(self, function: n.Function) -> None:
        context, out, owner = self._context, self._out, function.owner
        context.enter(owner, function)
        first = ["sketch", "this"] if owner and owner.in_ram else ["self"]
        parameters = ", ".join(first + [context.names[each] for each in function.parameters])
        if owner and owner.in_ram:
            out.add("@staticmethod", function.position)
        with out.block(f"def {context.names[function]}({parameters})", function.position):
            start = len(out.lines)
            self.body(function)
            if owner and not owner.in_ram and context.uses_game:
                out.lines.insert(start, Line(out.depth, "sketch = self.sketch"))
            out.add(None, function.end or function.position)

    def body(self, function: n.Function) -> None:
        context = self._context
        for local in filter(is_preallocated, function.variables):
            self._out.add(f"{context.names[local]} = {context.game}.{context.names.slot(local)}")
        self.block(function.body or ())

    def block(self, block: n.Block) -> None:
        for statement in block:
            self._statement(statement)

    def copy(self, at: SourcePosition, target: n.Expression, source: n.Expression) -> None:
        context, kind = self._context, target.type
        places = context.places
        if not t.is_aggregate(kind):
            self._out.add(places.store(target, source), at)
        elif is_in_ram(target):
            addresses = places.address(target), places.address(source)
            self._out.add(call(f"{context.game}.ram.memcpy", *addresses, self._size(kind)).text, at)
        elif isinstance(kind, t.Record) and not kind.is_library:
            context.copied.add(kind)
            self._out.add(self._method(target, kind, "assign", places.python_object(source)), at)
        else:
            self.each_part(at, kind, lambda part: self.copy(at, part(target), part(source)))

    def clear(self, at: SourcePosition, place: n.Expression) -> None:
        context, kind = self._context, place.type
        if not t.is_aggregate(kind):
            self._out.add(context.places.store(place, build.zero(kind)), at)
        elif is_in_ram(place):
            address = context.places.address(place)
            self._out.add(call(f"{context.game}.ram.memset", address, 0, self._size(kind)).text, at)
        elif isinstance(kind, t.Record) and not kind.is_library:
            context.cleared.add(kind)
            self._out.add(self._method(place, kind, "clear"), at)
        else:
            self.each_part(at, kind, lambda part: self.clear(at, part(place)))

    def each_part(
        self,
        at: SourcePosition,
        kind: t.Type,
        write: Callable[[Callable[[n.Expression], n.Expression]], None],
    ) -> None:
        """Call `write` for each field of a record, or once inside a loop over an array.

        `write` is given a function that selects that field or element from an object of this type.
        """
        if isinstance(kind, t.Record):
            for field in kind.all_fields():
                write(partial(n.Member, field.type, field=field))
            return
        assert isinstance(kind, t.ArrayType)
        name = self._context.spare_locals.claim("i")
        index = build.name(n.Variable(name, t.INT, n.Kind.LOCAL, at))
        with self._out.block(f"for {name} in range({kind.length})", at):
            write(lambda whole: n.Index(kind.element, whole, index))
        self._context.spare_locals.taken.remove(name)

    def _size(self, kind: t.Type) -> str:
        if isinstance(kind, t.Record):
            return f"{self._context.class_name(kind)}.SIZE" if kind.all_fields() else "0"
        return str(t.size_of(kind))

    def _method(self, place: n.Expression, record: t.Record, name: str, *arguments: Code) -> str:
        """Write a call of `assign` or `clear`.

        If the record has derived classes, its own method is named, so that a derived object's other
        fields are left alone.
        """
        target = self._context.places.python_object(place)
        if any(each.base is record for each in self._context.program.records):
            return call(f"{self._context.class_name(record)}.{name}", target, *arguments).text
        return call(f"{target.at_least(ATOM)}.{name}", *arguments).text

    def _statement(self, statement: n.Statement) -> None:
        out, at, expressions = self._out, statement.position, self._context.expressions
        match statement:
            case n.Evaluate(_, n.Assign(_, target, value)):
                self.copy(at, target, value)
            case n.Evaluate(_, expression):
                out.add(expressions.operand(expression).text, at)
            case n.Clear(_, place):
                self.clear(at, place)
            case n.If():
                self._if(statement)
            case n.LoopStatement(_, condition, body):
                with out.block(f"while {expressions.condition(condition).text}", at):
                    self.block(body)
            case n.RangeLoop(counter=counter, body=body):
                with out.block(
                    f"for {self._context.names[counter]} in {self._range(statement)}", at
                ):
                    self.block(body)
            case n.Return(_, value):
                out.add(f"return {expressions.value(value).text}" if value else "return", at)
            case n.Halt():
                out.add(f"{self._context.game}.halt()", at)
            case n.Break() | n.Continue():
                out.add("break" if isinstance(statement, n.Break) else "continue", at)
            case _:
                raise AssertionError(f"{type(statement).__name__} was not lowered")

    def _if(self, statement: n.If) -> None:
        word = "if"
        while True:
            condition, then, rest = statement.condition, statement.then, statement.otherwise
            if rest and not then and not isinstance(rest[0], n.If):
                condition, then, rest = build.negation(condition), rest, ()
            test = self._context.expressions.condition(condition).text
            with self._out.block(f"{word} {test}", statement.position):
                self.block(then)
            if len(rest) != 1 or not isinstance(rest[0], n.If):
                break
            word, statement = "elif", rest[0]
        if rest:
            with self._out.block("else"):
                self.block(rest)

    def _range(self, loop: n.RangeLoop) -> str:
        start, stop = map(self._context.expressions.value, (loop.start, loop.stop))
        if loop.extra and isinstance(loop.stop, n.Number):
            stop = number(int(loop.stop.value) + loop.extra)
        elif loop.extra:
            stop = infix(stop, "+" if loop.extra > 0 else "-", number(1))
        if loop.step != 1:
            return call("range", start, stop, loop.step).text
        return call("range", *([stop] if start.text == "0" else [start, stop])).text
