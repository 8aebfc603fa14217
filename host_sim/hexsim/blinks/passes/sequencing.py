"""Lowers expressions. Their side effects become statements, in the order that avr-g++ gives them.

The expression that remains has no side effects except in its calls. A record is passed and returned
by its address. The receiver copies it into an object that was made before play, so that nothing is
allocated.
"""

import dataclasses
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from hexsim.blinks.errors import NOWHERE
from hexsim.blinks.passes.colour_parts import load, with_bits
from hexsim.blinks.passes.effects import Effects
from hexsim.blinks.tree import build
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t
from hexsim.blinks.tree.walk import children, has_effects, is_constant, walk

_T = TypeVar("_T")


class Sequencer:
    def __init__(self, program: n.Program, effects: Effects) -> None:
        self.position = NOWHERE
        self._program = program
        self._effects = effects
        self._statements: list[n.Statement] = []
        self._texts: dict[bytes, n.Variable] = {}

    def emit(self, *statements: n.Statement) -> None:
        self._statements += statements

    def capture(self, lower: Callable[[], _T]) -> tuple[n.Block, _T]:
        """Call `lower`. Return the statements that it emits, held back, and its result."""
        outer, self._statements = self._statements, []
        result = lower()
        block, self._statements = tuple(self._statements), outer
        return block, result

    def new_local(self, name: str, kind: t.Type) -> n.Expression:
        return build.name(n.Variable(name, kind, n.Kind.LOCAL, self.position))

    def value(self, node: n.Expression) -> n.Expression:
        """Emit the expression's side effects, and return what is left to compute its value."""
        match node:
            case n.Number() | n.Name() | n.FunctionName():
                return node
            case n.StringLiteral():
                return self._text(node)
            case n.Bits():
                return load(self._place(node))
            case n.Assign() | n.Update():
                return self._assignment(node, is_used=True)
            case n.Comma(_, first, second):
                self.discard(first)
                return self.value(second)
            case n.Logical() | n.Conditional():
                return self._choice(node)
            case n.Call(type=t.Record()) | n.Aggregate() | n.Construct():
                return self.value(n.Temporary(node.type, node))
            case n.Temporary(kind, initial):
                place = self.new_local("temporary", kind)
                self.initialise(place, initial)
                return place
            case n.Call():
                return self._call(node)
        parts = {k: v for k, v in vars(node).items() if isinstance(v, n.Expression)}
        lowered = self._in_order(list(parts.values()), is_python_order=True)
        changes: dict[str, Any] = dict(zip(parts, lowered, strict=True))
        return dataclasses.replace(node, **changes)

    def discard(self, node: n.Expression) -> None:
        """Emit the side effects of an expression whose value is not used."""
        at = self.position
        match node:
            case n.Assign() | n.Update():
                self._assignment(node, is_used=False)
            case n.Call():
                self.emit(n.Evaluate(at, self._call(node)))
            case n.Construct() | n.Aggregate():
                self.value(node)
            case n.Logical(_, operator, left, right) if has_effects(right):
                test = left if operator == "and" else build.negation(left)
                self.discard(n.Conditional(t.VOID, test, right, build.FALSE))
            case n.Conditional(_, condition, then, otherwise) if has_effects((then, otherwise)):
                test = self.value(condition)
                first, _ = self.capture(lambda: self.discard(then))
                second, _ = self.capture(lambda: self.discard(otherwise))
                self.emit(n.If(at, test, first, second))
            case _:
                for part in children(node):
                    assert isinstance(part, n.Expression)
                    self.discard(part)

    def initialise(self, place: n.Expression, initial: n.Expression, is_zero: bool = False) -> None:
        """Emit the statements that give a place its initial value.

        The place must be lowered already, and must mean the same object throughout. `is_zero` says
        that it is known to hold zeros.
        """
        match initial:
            case n.Aggregate(kind, parts, zeroes_rest):
                if zeroes_rest and not is_zero and not _is_complete(initial):
                    self.emit(n.Clear(self.position, place))
                    is_zero = True
                for key, part in parts:
                    self.initialise(_part(place, kind, key), part, is_zero)
            case n.Construct(_, constructor, arguments):
                self.discard(n.Call(t.VOID, constructor, (build.address(place), *arguments)))
            case n.Call(type=t.Record()):
                self._store(place, build.dereference(self._call(initial)))
            case n.Number(value=0) if is_zero and repr(initial.value) != "-0.0":
                pass
            case _:
                self._store(place, self.value(initial))

    def _place(self, node: n.Expression) -> n.Expression:
        if isinstance(node, n.Bits):
            return dataclasses.replace(node, whole=self.value(node.whole))
        if isinstance(node, n.Comma):
            self.discard(node.first)
            return self._place(node.second)
        return self.value(node)

    def _assignment(self, node: n.Assign | n.Update, is_used: bool) -> n.Expression:
        target = self._place(node.target)
        clashes = self._conflict(node.target, node.value)
        is_repeated = isinstance(node, n.Update) or isinstance(target, n.Bits) or is_used
        if clashes or (is_repeated and (is_used or has_effects(target))):
            target = self._frozen_place(target)
        if isinstance(node, n.Assign):
            if isinstance(node.value, n.Call) and isinstance(node.type, t.Record):
                self.initialise(target, node.value)
            else:
                self._store(target, self.value(node.value))
            return load(target)
        change = self.value(node.value)
        old = load(target)
        change = self._frozen(change) if clashes else change
        old = self._frozen(old, "before") if node.is_postfix and is_used else old
        self._store(target, _combined(node, old, change))
        return old if node.is_postfix else load(target)

    def _store(self, place: n.Expression, value: n.Expression) -> None:
        if isinstance(place, n.Bits):
            value = with_bits(place, value)
            place = place.whole
        self.emit(n.Evaluate(self.position, n.Assign(place.type, place, value)))

    def _choice(self, node: n.Logical | n.Conditional) -> n.Expression:
        """Lower `&&`, `||` or `?:`. An operand's statements must run only if it is evaluated."""
        at = self.position
        if isinstance(node, n.Logical):
            left = self.value(node.left)
            steps, right = self.capture(lambda: self.value(node.right))
            if not steps:
                return n.Logical(t.BOOL, node.operator, left, right)
            result = self.new_local("holds", t.BOOL)
            self._store(result, left)
            test = result if node.operator == "and" else build.negation(result)
            self.emit(n.If(at, test, (*steps, n.Evaluate(at, n.Assign(t.BOOL, result, right)))))
            return result
        test = self.value(node.condition)
        arms = [self.capture(partial(self.value, arm)) for arm in (node.then, node.otherwise)]
        if not any(steps for steps, _ in arms):
            return n.Conditional(node.type, test, arms[0][1], arms[1][1])
        result = self.new_local("chosen", node.type)
        blocks = [(*steps, n.Evaluate(at, n.Assign(node.type, result, v))) for steps, v in arms]
        self.emit(n.If(at, test, *blocks))
        return result

    def _call(self, call: n.Call) -> n.Call:
        """Lower a call. avr-g++ evaluates its arguments from right to left."""
        callee = call.callee
        given = [build.address(a) if isinstance(a.type, t.Record) else a for a in call.arguments]
        is_print = isinstance(callee, n.Function) and callee.is_library and "print" in callee.name
        if is_print and (text := _literal_text(given[-1])):
            return n.Call(call.type, callee, (self.value(given[0]), text))
        pointer = [] if isinstance(callee, n.Function) else [callee]
        lowered = self._in_order([*pointer, *reversed(given)], is_python_order=False)
        kind = t.Pointer(call.type) if isinstance(call.type, t.Record) else call.type
        callee = lowered.pop(0) if pointer else callee
        return n.Call(kind, callee, tuple(reversed(lowered)), call.is_virtual)

    def _in_order(self, nodes: Sequence[n.Expression], is_python_order: bool) -> list[n.Expression]:
        """Lower expressions that C++ evaluates in this order.

        A value is saved in a local only if Python might otherwise evaluate it after a later
        expression that conflicts with it.
        """
        if len(nodes) == 1:
            return [self.value(nodes[0])]
        lowered = [self.capture(partial(self.value, node)) for node in nodes]
        values = []
        for index, (steps, value) in enumerate(lowered, 1):
            self.emit(*steps)
            may_be_late = not is_python_order or any(later for later, _ in lowered[index:])
            if may_be_late and self._conflict(nodes[index - 1], tuple(nodes[index:])):
                value = self._frozen(value)
            values.append(value)
        return values

    def _conflict(
        self, first: n.Expression, second: n.Expression | tuple[n.Expression, ...]
    ) -> bool:
        if not second or not has_effects((first, second)):
            return False
        return self._effects.of(first).conflicts_with(self._effects.of(second))

    def _frozen(self, value: n.Expression, name: str = "value") -> n.Expression:
        """Return an expression that keeps its present value, by saving it in a local if needed."""
        if t.is_aggregate(value.type):
            return self._frozen_place(value)
        if isinstance(value, n.Address):
            return n.Address(value.type, self._frozen_place(value.place))
        if is_constant(value):
            return value
        kept = self.new_local(name, value.type)
        self._store(kept, value)
        return kept

    def _frozen_place(self, place: n.Expression) -> n.Expression:
        """Return a place that stays this same object, by saving its indices and pointers."""
        match place:
            case n.Member(kind, record, field):
                return n.Member(kind, self._frozen_place(record), field)
            case n.Bits(whole=whole):
                return dataclasses.replace(place, whole=self._frozen_place(whole))
            case n.Index(kind, array, index):
                return n.Index(kind, self._frozen_place(array), self._frozen(index, "index"))
            case n.Dereference(kind, pointer) if not _is_this(pointer):
                return n.Dereference(kind, self._frozen(pointer, "pointer"))
        return place

    def _text(self, text: n.StringLiteral) -> n.Expression:
        if text.data not in self._texts:
            variable = n.Variable("text", text.type, n.Kind.STATIC, NOWHERE, text, in_ram=True)
            self._texts[text.data] = variable
            self._program.variables.append(variable)
        return build.name(self._texts[text.data])


def _is_this(pointer: n.Expression) -> bool:
    return isinstance(pointer, n.Name) and pointer.variable.name == "this"


def _literal_text(pointer: n.Expression) -> n.StringLiteral | None:
    match pointer:
        case n.Address(place=n.Index(array=n.StringLiteral() as text, index=n.Number(value=0))):
            return None if 0 in text.data else text
    return None


def _part(whole: n.Expression, kind: t.Type, key: int | t.Field | t.Record) -> n.Expression:
    if isinstance(key, t.Field):
        return n.Member(key.type, whole, key)
    if isinstance(key, t.Record):
        return build.dereference(build.convert(build.address(whole), t.Pointer(key)))
    assert isinstance(kind, t.ArrayType)
    return n.Index(kind.element, whole, build.integer(key))


def _is_complete(initial: n.Aggregate) -> bool:
    """Whether the initialiser sets every byte. Unions and bit-fields may leave gaps."""
    kind = initial.type
    if any(isinstance(x, n.Aggregate) and not x.zeroes_rest for x in walk(initial)):
        return False
    if isinstance(kind, t.ArrayType):
        return len(initial.parts) == kind.length
    assert isinstance(kind, t.Record)
    has_gaps = kind.has_union or kind.base or any(field.width for field in kind.fields)
    return not has_gaps and len(initial.parts) == len(kind.fields)


def _combined(update: n.Update, old: n.Expression, change: n.Expression) -> n.Expression:
    kind = update.working_type
    if isinstance(kind, t.Pointer):
        if update.operator == "-":
            change = n.Unary(t.INT, "-", build.convert(change, t.INT))
        return n.Offset(kind, old, change)
    result = n.Binary(kind, update.operator, build.convert(old, kind), change)
    return build.convert(result, update.type)
