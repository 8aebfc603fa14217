"""Which functions each call may reach."""

from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree.types import Pointer
from hexsim.blinks.tree.walk import Tree, walk


def all_code(program: n.Program) -> tuple[Tree, ...]:
    bodies = (function.body for function in (*program.functions, program.initialise))
    return (*bodies, *(variable.initial for variable in program.variables))


class CallGraph:
    def __init__(self, program: n.Program) -> None:
        self._functions = program.functions
        self.pointed_to = {
            node.function: node.type
            for node in walk(all_code(program))
            if isinstance(node, n.FunctionName)
        }
        self._callees: dict[n.Function, set[n.Function]] = {}

    def targets(self, call: n.Call | n.Construct) -> list[n.Function]:
        if isinstance(call, n.Construct):
            return [call.constructor]
        if not isinstance(call.callee, n.Function):
            return [f for f, kind in self.pointed_to.items() if Pointer(kind) == call.callee.type]
        if call.is_virtual:
            first = first_declared(call.callee)
            return [each for each in self._functions if first_declared(each) is first]
        return [call.callee]

    def reachable_from(self, start: n.Function) -> set[n.Function]:
        """Return all that `start` may call, at any depth. It is among them only if it recurses."""
        found: set[n.Function] = set()
        pending = [start]
        for function in pending:
            if function not in self._callees:
                calls = [c for c in walk(function.body) if isinstance(c, n.Call | n.Construct)]
                self._callees[function] = {f for call in calls for f in self.targets(call)}
            pending += self._callees[function] - found
            found |= self._callees[function]
        return found


def first_declared(method: n.Function) -> n.Function:
    """Return the first declaration of the virtual method that this overrides, or else itself."""
    return first_declared(method.overrides) if method.overrides else method
