"""Decides when each global or static variable gets its first value.

A constant number, or a table of them, is created with its value. Anything else is created as zeros
and filled later: by `program.initialise`, or when a static local's declaration is first reached.
"""

import hexcore.blinks
from hexsim.blinks.passes.effects import Effects
from hexsim.blinks.tree import build
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree.types import ArrayType, Record, Signature, innermost
from hexsim.blinks.tree.walk import walk

_ARITHMETIC = (n.Number, n.Convert, n.Unary, n.Binary, n.Logical, n.Conditional, n.Aggregate)


def place_initial_values(program: n.Program, effects: Effects) -> set[n.Variable]:
    """Move each initialiser to where it will run.

    Returns the variables inside functions that are created with their values, so that their
    declarations need no code.
    """
    ready: set[n.Variable] = set()  # Constants that a later table may use.
    later: list[n.Initialise] = []
    for variable in program.variables:
        if variable.value is not None and not isinstance(variable.initial, n.Number):
            variable.initial = n.Number(variable.type, variable.value)
        elif variable.initial and not _is_constant_data(variable.initial, ready):
            later.append(n.Initialise(variable.position, build.name(variable), variable.initial))
            variable.initial = None
        elif variable.is_const and variable.kind == n.Kind.GLOBAL:
            ready.add(variable)
    # As in C++, all that the compiler could work out is in place before any code runs.
    program.initialise.body = tuple(sorted(later, key=_runs_code))
    return {v for f in program.functions for v in _hoist_tables(program, f, effects, ready)}


def _hoist_tables(
    program: n.Program, function: n.Function, effects: Effects, ready: set[n.Variable]
) -> list[n.Variable]:
    """A local table that never changes becomes static, and is then filled only once."""
    hoisted = []
    writes = effects.of(function.body, follows_calls=False).writes
    for node in walk(function.body):
        if not isinstance(node, n.Initialise) or not isinstance(node.place, n.Name):
            continue
        variable, initial = node.place.variable, node.initial
        is_fixed = variable.is_const or not (variable in writes or effects.is_addressed(variable))
        is_static = variable.kind == n.Kind.STATIC
        if not is_static and not (initial and is_fixed and isinstance(variable.type, ArrayType)):
            continue
        if initial is None or _is_constant_data(initial, ready):
            if is_static:
                program.variables.remove(variable)
            else:
                variable.kind, variable.name = n.Kind.STATIC, f"{function.name}::{variable.name}"
            variable.initial = initial
            program.variables.append(variable)
            hoisted.append(variable)
    return hoisted


def _is_constant_data(initial: n.Expression, ready: set[n.Variable]) -> bool:
    """Whether the initialiser is constant, so that the variable can be created with its value."""
    if isinstance(innermost(initial.type), Record):
        return initial == build.zero(initial.type)
    for node in walk(initial):
        match node:
            case n.Name(variable=variable) if variable.value is not None or variable in ready:
                pass
            case n.Call(callee=n.Function(is_library=True, name=name)):
                if name not in hexcore.blinks.__all__:  # Only these work without a Sketch.
                    return False
            case n.Address(place=n.Expression(Signature())) | n.FunctionName():
                pass
            case _ if not isinstance(node, _ARITHMETIC):
                return False
    return True


def _runs_code(statement: n.Initialise) -> bool:
    nodes = walk(statement.initial)
    addressed = [id(x) for node in nodes if isinstance(node, n.Address) for x in walk(node)]
    return any(
        isinstance(node, n.Call | n.Construct)
        or (isinstance(node, n.Name) and node.variable.value is None and id(node) not in addressed)
        for node in nodes
    )
