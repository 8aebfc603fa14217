"""Turns a switch into `if` and `elif`, with no statement written twice.

Cases that fall through into one another share a branch, inside which each has a test of its own.
Where possible, a `break` is removed by moving the statements after it into an `else`. Otherwise the
branch is wrapped in a loop that runs once, for the `break` to leave.
"""

import dataclasses
import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from hexsim.blinks.errors import SourcePosition, TranslationError
from hexsim.blinks.tree import build
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree.types import BOOL, Type
from hexsim.blinks.tree.walk import is_constant, walk

NewLocal = Callable[[str, Type], n.Expression]


@dataclass
class _Section:
    labels: list[n.Case]
    body: list[n.Statement] = field(default_factory=list)

    @property
    def has_default(self) -> bool:
        return any(not label.values for label in self.labels)


def remove_switches(block: n.Block, new_local: NewLocal) -> n.Block:
    done: list[n.Statement] = []
    for statement in block:
        inner: dict[str, Any] = {
            name: remove_switches(getattr(statement, name), new_local)
            for name in ("then", "otherwise", "body")
            if hasattr(statement, name)
        }
        if not isinstance(statement, n.Switch) and any(map(_has_label, inner.values())):
            reason = "a case inside an if or a loop cannot be translated. Move it out"
            raise TranslationError(statement.position, reason)
        statement = dataclasses.replace(statement, **inner) if inner else statement
        done += _as_ifs(statement, new_local) if isinstance(statement, n.Switch) else [statement]
    return tuple(done)


def always_leaves(block: n.Block) -> bool:
    """Whether every path through the block ends in a jump, so that none reaches its end."""
    return any(
        isinstance(each, n.Break | n.Continue | n.Return | n.Halt)
        or (isinstance(each, n.If) and always_leaves(each.then) and always_leaves(each.otherwise))
        for each in block
    )


def has_jump(block: n.Block, *kinds: type) -> bool:
    """Whether the block has a jump of one of these kinds, other than inside an inner loop."""
    return any(
        isinstance(each, kinds)
        or (isinstance(each, n.If) and has_jump(each.then + each.otherwise, *kinds))
        for each in block
    )


def _has_label(block: n.Block) -> bool:
    return any(isinstance(each, n.Case) for each in block)


def _as_ifs(switch: n.Switch, new_local: NewLocal) -> list[n.Statement]:
    at, runs = switch.position, _runs(switch.body)
    before = _skippable_declarations(switch)
    subject = named = switch.subject
    while isinstance(named, n.Convert):
        named = named.operand
    if not isinstance(named, n.Name) or any(len(run) > 1 for run in runs):
        subject = new_local("case", subject.type)
        before.append(n.Initialise(at, subject, switch.subject))
    default = next((run for run in runs if any(section.has_default for section in run)), None)
    chain = _branch(subject, default, new_local) if default else ()
    for run in reversed([run for run in runs if run is not default]):
        test = _matches(subject, run)
        chain = (n.If(run[0].labels[0].position, test, _branch(subject, run, new_local), chain),)
    return [*before, *chain]


def _runs(body: n.Block) -> list[list[_Section]]:
    """Split a switch's body into runs, each of sections that fall through into one another."""
    runs: list[list[_Section]] = []
    for statement in body:
        last = runs[-1][-1] if runs else None
        if not isinstance(statement, n.Case):
            if last:
                last.body.append(statement)
        elif last and not last.body:
            last.labels.append(statement)
        elif last and not always_leaves(tuple(last.body)):
            runs[-1].append(_Section([statement]))
        else:
            runs.append([_Section([statement])])
    return runs


def _skippable_declarations(switch: n.Switch) -> list[n.Statement]:
    """A variable that one case declares and another uses must exist in Python for both."""
    found: list[n.Statement] = []
    for index, each in enumerate(switch.body):
        if isinstance(each, n.Initialise) and isinstance(each.place, n.Name):
            variable, rest = each.place.variable, switch.body[index:]
            start = next((i for i, s in enumerate(rest) if isinstance(s, n.Case)), len(rest))
            if variable.kind == n.Kind.LOCAL and each.place in walk(rest[start:]):
                is_known = variable.is_const and each.initial and is_constant(each.initial)
                found.append(
                    n.Initialise(switch.position, each.place, each.initial if is_known else None)
                )
    return found


def _matches(subject: n.Expression, sections: list[_Section]) -> n.Expression:
    tests: list[n.Expression] = []
    for label in (label for section in sections for label in section.labels):
        match [build.convert(value, subject.type) for value in label.values]:
            case [value]:
                tests.append(n.Binary(BOOL, "==", subject, value))
            case [low, high]:
                above, below = (
                    n.Binary(BOOL, ">=", subject, low),
                    n.Binary(BOOL, "<=", subject, high),
                )
                tests.append(n.Logical(BOOL, "and", above, below))
    return functools.reduce(lambda left, right: n.Logical(BOOL, "or", left, right), tests)


def _branch(subject: n.Expression, run: list[_Section], new_local: NewLocal) -> n.Block:
    body: list[n.Statement] = []
    for count, section in enumerate(run[:-1], 1):
        if any(each.has_default for each in run[:count]):
            has_entered = build.negation(_matches(subject, run[count:]))
        else:
            has_entered = _matches(subject, run[:count])
        body.append(n.If(section.labels[0].position, has_entered, tuple(section.body)))
    whole = (*body, *run[-1].body)
    reshaped = _without_breaks(whole)
    return _run_once(run[0].labels[0].position, whole, new_local) if reshaped is None else reshaped


def _without_breaks(block: n.Block) -> n.Block | None:
    """Remove each `break`, by moving what follows its `if` into the arm that does not break.

    Returns None if both arms may go on, as those statements would then have to be written twice.
    """
    for index, statement in enumerate(block):
        if isinstance(statement, n.Break):
            return block[:index]
        if isinstance(statement, n.If) and has_jump((statement,), n.Break):
            rest, arms = block[index + 1 :], (statement.then, statement.otherwise)
            if not any(map(always_leaves, arms)) and _without_breaks(rest) != ():
                return None
            then, otherwise = (_without_breaks(a if always_leaves(a) else a + rest) for a in arms)
            if then is None or otherwise is None:
                return None
            return (*block[:index], n.If(statement.position, statement.condition, then, otherwise))
    return block


def _run_once(at: SourcePosition, body: n.Block, new_local: NewLocal) -> n.Block:
    if not has_jump(body, n.Continue):
        return (n.LoopStatement(at, build.FALSE, body, tests_first=False),)
    flag = new_local("continuing", BOOL)
    loop = n.LoopStatement(at, build.FALSE, _flagging_continues(body, flag), tests_first=False)
    return n.Initialise(at, flag, build.FALSE), loop, n.If(at, flag, (n.Continue(at),))


def _flagging_continues(block: n.Block, flag: n.Expression) -> n.Block:
    done: list[n.Statement] = []
    for each in block:
        at = each.position
        if isinstance(each, n.Continue):
            done += [n.Evaluate(at, n.Assign(BOOL, flag, build.TRUE)), n.Break(at)]
        elif isinstance(each, n.If):
            arms = (_flagging_continues(arm, flag) for arm in (each.then, each.otherwise))
            done.append(n.If(at, each.condition, *arms))
        else:
            done.append(each)
    return tuple(done)
