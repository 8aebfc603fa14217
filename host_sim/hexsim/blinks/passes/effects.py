"""Finds what a piece of code may read and write, to tell whether two pieces can be reordered."""

from dataclasses import dataclass, field

from hexsim.blinks.passes.callgraph import CallGraph, all_code
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree.types import Pointer
from hexsim.blinks.tree.walk import Tree, root, walk

# These two stand for state that is not in any variable of the sketch.
_LIBRARY = "blinklib's own state"
_UNNAMED = "whatever has an address but no name"

_State = n.Variable | str


@dataclass
class Access:
    reads: set[_State] = field(default_factory=set)
    writes: set[_State] = field(default_factory=set)

    def add(self, other: "Access") -> None:
        self.reads |= other.reads
        self.writes |= other.writes

    def conflicts_with(self, other: "Access") -> bool:
        return bool(self.writes & (other.reads | other.writes) or self.reads & other.writes)


class Effects:
    def __init__(self, program: n.Program) -> None:
        self._calls = CallGraph(program)
        roots = (root(x.place) for x in walk(all_code(program)) if isinstance(x, n.Address))
        self._addressed: set[_State] = {x.variable for x in roots if isinstance(x, n.Name)}
        self._own: dict[n.Function, Access] = {}
        self._whole: dict[n.Function, Access] = {}

    def is_addressed(self, variable: n.Variable) -> bool:
        return variable in self._addressed

    def of(self, tree: Tree, follows_calls: bool = True) -> Access:
        access = Access()
        for node in walk(tree):
            if isinstance(node, n.Name | n.Dereference):
                access.reads |= self._state(node)
            elif isinstance(node, n.Assign | n.Update):
                access.writes |= self._state(root(node.target))
            elif isinstance(node, n.Call | n.Construct):
                for callee in self._calls.targets(node):
                    if callee.is_library:
                        access.add(self._of_library(callee, node.arguments))
                    elif follows_calls:
                        access.add(self._of_function(callee))
        return access

    def _state(self, place: n.Expression) -> set[_State]:
        if isinstance(place, n.Name):
            return {place.variable}
        return self._addressed | {_UNNAMED}

    def _of_library(self, callee: n.Function, arguments: tuple[n.Expression, ...]) -> Access:
        touched: set[_State] = set() if callee.is_pure else {_LIBRARY}
        for argument in arguments:
            if isinstance(argument, n.Address):
                touched |= self._state(root(argument.place))
            elif isinstance(argument.type, Pointer):
                touched |= self._addressed | {_UNNAMED}
        return Access(touched, set() if callee.is_pure else set(touched))

    def _of_function(self, function: n.Function) -> Access:
        if function not in self._whole:
            whole = self._whole[function] = Access()
            for each in {function} | self._calls.reachable_from(function):
                if each not in self._own:
                    own = self.of(each.body, follows_calls=False)
                    self._own[each] = Access(self._shared(own.reads), self._shared(own.writes))
                whole.add(self._own[each])
        return self._whole[function]

    def _shared(self, states: set[_State]) -> set[_State]:
        """Keep only the state that a caller can see, which leaves out most locals."""
        return {
            each
            for each in states
            if isinstance(each, str) or each.kind != n.Kind.LOCAL or each in self._addressed
        }
