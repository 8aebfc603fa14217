"""Refuses a lowered program that the chosen storage, or a tile, could not run faithfully."""

import hexcore.blinks
from hexsim.blinks.errors import NOWHERE, SourcePosition, TranslationError
from hexsim.blinks.passes.callgraph import CallGraph
from hexsim.blinks.passes.storage import is_preallocated
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t
from hexsim.blinks.tree.walk import walk

MAX_DATA_BYTES = 8192  # A Blink has 1,024 of RAM, and about 6,000 for code and tables.

_AS_BYTES = "cannot be copied as bytes, put in a union or reached by pointer arithmetic"


def check_limits(program: n.Program) -> None:
    calls = CallGraph(program)
    variables = [each for each in program.variables if not each.is_constant]
    for function in (*program.functions, program.initialise):
        reused = [each for each in function.variables if is_preallocated(each)]
        variables += reused
        if reused and function in calls.reachable_from(function):
            raise TranslationError(
                function.position,
                f"{function.name}() calls itself, and has an array, a struct or a variable whose "
                "address is taken. A tile cannot allocate those for each call. Use a loop",
            )
        _check_constructor(function, calls)
        _check_pointers(function)
    _check_size(variables)
    for variable in variables:
        _check_nodes(variable.position, variable.initial)
    for record in program.records:
        _check_record(record, program.setup.position)


def _check_size(variables: list[n.Variable]) -> None:
    if sum(t.size_of(variable.type) for variable in variables) > MAX_DATA_BYTES:
        largest = max(variables, key=lambda variable: t.size_of(variable.type))
        reason = f"the variables need over {MAX_DATA_BYTES:,} bytes. Make {largest.name} smaller"
        raise TranslationError(largest.position, reason)


def _check_record(record: t.Record, otherwise: SourcePosition) -> None:
    at = otherwise if record.position == NOWHERE else record.position
    if not record.in_ram:
        return
    if record.has_virtuals:
        raise TranslationError(at, f"{record.name} has virtual methods, so it {_AS_BYTES}")
    if record.is_library and record.name != "Timer":
        raise TranslationError(at, f"a {record.name} {_AS_BYTES}")


def _check_constructor(function: n.Function, calls: CallGraph) -> None:
    """Refuse a constructor that may call a virtual method that a derived class overrides.

    While a base class is being constructed, C++ calls the base's version of the method. Python
    would call the override.
    """
    owner = function.owner
    if function.name != "construct" or not owner or not owner.has_virtuals:
        return
    for method in calls.reachable_from(function):
        if method.overrides and method.owner and owner in list(method.owner.lineage())[1:]:
            reason = f"a constructor that may call the virtual {method.name}() cannot be translated"
            raise TranslationError(function.position, reason)


def _check_pointers(function: n.Function) -> None:
    for statement in walk(function.body):
        if isinstance(statement, n.Statement):
            for part in vars(statement).values():
                if isinstance(part, n.Expression):
                    _check_nodes(statement.position, part)


def _check_nodes(at: SourcePosition, value: n.Expression | None) -> None:
    for node in walk(value):
        match node:
            case n.Convert(kind, operand) if kind != t.BOOL:
                if t.is_function_pointer(kind) or t.is_function_pointer(operand.type):
                    raise TranslationError(
                        at, "a pointer to a function cannot be cast to another type"
                    )
            case n.FunctionName(function=n.Function(is_library=True, name=name)):
                if not hasattr(hexcore.blinks.Sketch, name):
                    reason = f"{name} cannot be pointed to. Point to a function that calls it"
                    raise TranslationError(at, reason)
