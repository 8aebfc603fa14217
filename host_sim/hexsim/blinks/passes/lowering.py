"""Lowers each function's statements to assignments, calls, `if`, `while` and `for ... in range`."""

import dataclasses
from collections.abc import Callable
from functools import partial

from hexsim.blinks.passes.counting import as_range_loop
from hexsim.blinks.passes.effects import Effects
from hexsim.blinks.passes.ranges import Ranges
from hexsim.blinks.passes.sequencing import Sequencer
from hexsim.blinks.passes.statics import place_initial_values
from hexsim.blinks.passes.switches import always_leaves, has_jump, remove_switches
from hexsim.blinks.tree import build
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t
from hexsim.blinks.tree.walk import walk


def lower(program: n.Program) -> None:
    effects = Effects(program)
    filled = place_initial_values(program, effects)
    sequencer = Sequencer(program, effects)
    functions = [each for each in (*program.functions, program.initialise) if each.body is not None]
    # Effects are worked out from the bodies as they were read, so none is replaced until the end.
    bodies = [_Lowering(program, each, effects, sequencer, filled).body() for each in functions]
    for function, body in zip(functions, bodies, strict=True):
        function.body = body
        function.variables = _variables_of(function)


def _variables_of(function: n.Function) -> list[n.Variable]:
    """Return the function's parameters and locals, in order of appearance."""
    found = dict.fromkeys(function.parameters)
    for node in walk(function.body):
        if isinstance(node, n.Name) and node.variable.kind == n.Kind.LOCAL:
            found[node.variable] = None
        elif isinstance(node, n.RangeLoop):
            found[node.counter] = None
    return [variable for variable in found if variable is not function.this]


def _constant_truth(condition: n.Expression) -> bool | None:
    """Return the condition's value if it is plainly constant, or else None."""
    while isinstance(condition, n.Convert) and condition.type == t.BOOL:
        condition = condition.operand
    if isinstance(condition, n.Name) and condition.variable.value is not None:
        return bool(condition.variable.value)
    return bool(condition.value) if isinstance(condition, n.Number) else None


class _Lowering:
    def __init__(
        self,
        program: n.Program,
        function: n.Function,
        effects: Effects,
        sequencer: Sequencer,
        filled: set[n.Variable],
    ) -> None:
        self._program = program
        self._function = function
        self._effects = effects
        self._out = sequencer
        self._filled = filled
        # This emits what C++ does between a `continue` and the next pass, such as a `for`'s step.
        self._before_continue: Callable[[], None] = lambda: None
        writes = effects.of(function.body, follows_calls=False).writes
        self._ranges = Ranges(
            {
                node.place.variable: [node.initial]
                for node in walk(function.body)
                if isinstance(node, n.Initialise) and isinstance(node.place, n.Name)
                if node.initial and isinstance(node.place.type, t.Int)
                if node.place.variable not in writes
                if not effects.is_addressed(node.place.variable)
            }
        )

    def body(self) -> n.Block:
        function, out = self._function, self._out
        out.position = function.position
        source = remove_switches(function.body or (), out.new_local)
        if function.result != t.VOID and not always_leaves(source):
            source = (*source, n.Return(function.end or function.position, None))
        return self._block((*self._copy_parameters(), *source))

    def _copy_parameters(self) -> list[n.Statement]:
        """Return statements that copy some parameters into locals.

        A record is passed by its address, so the function must make its own copy. A number whose
        address is taken must be moved into `ram`.
        """
        copies: list[n.Statement] = []
        for index, variable in enumerate(self._function.parameters):
            is_record = isinstance(variable.type, t.Record)
            if is_record or self._effects.is_addressed(variable):
                kind = t.Pointer(variable.type) if is_record else variable.type
                given = n.Variable(f"{variable.name}_given", kind, n.Kind.LOCAL, variable.position)
                self._function.parameters[index] = given
                value = build.dereference(build.name(given)) if is_record else build.name(given)
                copies.append(n.Initialise(variable.position, build.name(variable), value))
        return copies

    def _block(self, block: n.Block, then: Callable[[], None] | None = None) -> n.Block:
        def lower_all() -> None:
            for statement in block:
                self._out.position = statement.position
                self._statement(statement)
            if then and not always_leaves(block):
                then()

        return self._out.capture(lower_all)[0]

    def _statement(self, statement: n.Statement) -> None:
        out, at = self._out, statement.position
        match statement:
            case n.Evaluate(_, expression):
                out.discard(expression)
            case n.Initialise():
                self._initialise(statement)
            case n.If(_, condition, then, otherwise):
                out.emit(n.If(at, out.value(condition), self._block(then), self._block(otherwise)))
            case n.LoopStatement():
                outer = self._before_continue
                self._loop(statement)
                self._before_continue = outer
            case n.Continue():
                self._before_continue()
                out.emit(statement)
            case n.Return(_, value):
                out.emit(n.Return(at, self._result(value)))
            case _:
                out.emit(statement)

    def _result(self, value: n.Expression | None) -> n.Expression | None:
        """A function that fails to return its value, which g++ allows, returns zero."""
        kind = self._function.result
        if kind == t.VOID:
            if value:
                self._out.discard(value)
            return None
        value = value or build.zero(kind)
        return self._out.value(build.address(value) if isinstance(kind, t.Record) else value)

    def _initialise(self, statement: n.Initialise) -> None:
        out, at, place, initial = self._out, statement.position, statement.place, statement.initial
        variable = place.variable if isinstance(place, n.Name) else None
        if variable in self._filled:
            return
        if variable and initial and variable.kind == n.Kind.STATIC:
            flag = n.Variable(f"{variable.name}_is_set", t.BOOL, n.Kind.STATIC, at)
            self._program.variables.append(flag)
            done = n.Evaluate(at, n.Assign(t.BOOL, build.name(flag), build.TRUE))
            steps, _ = out.capture(partial(out.initialise, place, initial, is_zero=True))
            out.emit(n.If(at, build.negation(build.name(flag)), (*steps, done)))
            return
        is_global = variable is not None and variable.kind == n.Kind.GLOBAL
        may_be_unset = not is_global and (initial is None or place in walk(initial))
        if may_be_unset and not t.is_aggregate(place.type):  # Reading it unset would raise.
            out.initialise(place, build.zero(place.type))
        if initial:
            out.initialise(place, initial, is_zero=is_global)

    def _loop(self, loop: n.LoopStatement) -> None:
        out, at = self._out, loop.position
        if counted := as_range_loop(loop, self._effects, self._ranges):
            start = out.value(counted.start)
            stop = out.value(counted.stop)
            self._before_continue = lambda: None
            out.emit(
                dataclasses.replace(counted, start=start, stop=stop, body=self._block(loop.body))
            )
            return
        if loop.counter:
            self._initialise(loop.counter)
        truth = _constant_truth(loop.condition)
        if truth and not loop.body and not loop.step:
            out.emit(n.Halt(at))
        elif loop.tests_first:
            self._while(loop)
        elif truth is False and not has_jump(loop.body, n.Break, n.Continue):
            out.emit(*self._block(loop.body))
        else:
            self._before_continue = partial(self._leave_unless, loop)
            out.emit(n.LoopStatement(at, build.TRUE, self._block(loop.body, self._before_continue)))

    def _while(self, loop: n.LoopStatement) -> None:
        def step() -> None:
            if loop.step:
                self._out.position = loop.position
                self._out.discard(loop.step)

        at = loop.position
        steps, condition = self._out.capture(partial(self._out.value, loop.condition))
        self._before_continue = step
        body = self._block(loop.body, step)
        if steps:
            body = (*steps, n.If(at, build.negation(condition), (n.Break(at),)), *body)
        self._out.emit(n.LoopStatement(at, build.TRUE if steps else condition, body))

    def _leave_unless(self, loop: n.LoopStatement) -> None:
        leave = n.Break(self._out.position)
        if _constant_truth(loop.condition) is False:
            self._out.emit(leave)
        else:
            test = build.negation(self._out.value(loop.condition))
            self._out.emit(n.If(leave.position, test, (leave,)))
