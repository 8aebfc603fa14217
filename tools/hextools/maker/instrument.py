"""Rewrites a game's syntax tree so that, as it runs, it reports to a `probe.Probe`.

Each statement that a tile could run becomes a numbered coverage point. So does each part of an
expression that may be skipped, such as the right side of an `and`.
"""

import ast
import copy
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from hexsim.inputs.reserved_names import RESERVED

# The globals that the rewritten code calls.
REACH = "_reach_"  # It is given the number of each point that runs.
LOOP = "_loop_"  # The same, at the top of each pass of a loop.
NUMBER = "_number_"  # It is given the result of each arithmetic operation, and returns it.
STORE = "_store_"  # It is given an object and a reserved name that has just been set on it.
TIMED = "_timed_"  # A decorator for the methods that a tile calls.

# Microseconds on an RP2040 at 125 MHz, for each part of an expression or statement.
_COST_US: dict[type[ast.AST], float] = {
    ast.Call: 14,
    ast.Attribute: 2.5,
    ast.Subscript: 2,
    ast.Name: 0.6,
    ast.Constant: 0.3,
    **dict.fromkeys((ast.BinOp, ast.Compare, ast.AugAssign, ast.UnaryOp), 1.2),
}
_LOOP_PASS_US = 3


@dataclass(frozen=True)
class Point:
    path: Path
    line: int  # For a sketch, this is a line of its translation.
    cost_us: float
    is_statement: bool


def laptop_only_functions(
    trees: Iterable[ast.Module], laptop_methods: Collection[str], tile_methods: Collection[str]
) -> set[str]:
    """The names in `laptop_methods`, and those of the functions that are used only by them."""
    users: dict[str, set[str]] = {}  # By name: the functions that mention it, or "" for a module.

    def note(node: ast.AST, function: str) -> None:
        match node:
            case ast.Name(name) | ast.Attribute(_, name) if name != function:
                users.setdefault(name, set()).add(function)
        for child in ast.iter_child_nodes(node):
            note(child, function or (node.name if isinstance(node, ast.FunctionDef) else ""))

    for tree in trees:
        note(tree, "")
    found = set(laptop_methods)
    while more := {name for name in users if users[name] <= found} - found - set(tile_methods):
        found |= more
    return found


class Instrumenter(ast.NodeTransformer):
    def __init__(
        self, path: Path, points: list[Point], skipped: Collection[str], timed: Collection[str]
    ) -> None:
        """It appends to `points`, and leaves alone the functions whose names are `skipped`."""
        self._path = path
        self._points = points
        self._skipped = skipped
        self._timed = timed
        self._function = ""

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self.generic_visit(node)
        for member in node.body:
            if isinstance(member, ast.FunctionDef) and member.name in self._timed:
                member.decorator_list.append(ast.copy_location(ast.Name(TIMED, ast.Load()), member))
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if self._function or node.name not in self._skipped:
            outside, self._function = self._function, node.name
            first = int(ast.get_docstring(node) is not None)
            body = ast.Module(node.body[first:], [])
            self.generic_visit(body)
            node.body[first:] = body.body
            self._function = outside
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        return ast.copy_location(_call(NUMBER, node), node) if self._checks_numbers else node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        self.generic_visit(node)
        node.body, node.orelse = self._optional(node.body), self._optional(node.orelse)
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        self.generic_visit(node)
        node.values[1:] = map(self._optional, node.values[1:])
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        """Leaves the pattern as it is, because a pattern cannot hold a call."""
        pattern, node.pattern = node.pattern, ast.MatchAs()
        self.generic_visit(node)
        node.pattern = pattern
        return node

    def visit(self, node: ast.AST) -> ast.AST | list[ast.AST]:
        if not (self._function and isinstance(node, ast.stmt)):
            changed: ast.AST = super().visit(node)
            return changed
        cost_us = sum(_COST_US.get(type(part), 0) for part in _own_parts(node))
        after = list(self._checks_after(node))
        super().visit(node)
        if isinstance(node, ast.For | ast.While):
            pass_us = _LOOP_PASS_US + (cost_us if isinstance(node, ast.While) else 0)
            again = ast.Expr(self._point(LOOP, node, pass_us, False))
            node.body.insert(0, ast.copy_location(again, node))
        statements = [ast.Expr(self._point(REACH, node, cost_us, True)), node, *after]
        return [ast.copy_location(statement, node) for statement in statements]

    @property
    def _checks_numbers(self) -> bool:
        return self._function not in ("", "__init__")

    def _checks_after(self, node: ast.stmt) -> Iterator[ast.stmt]:
        """The checks that follow an assignment.

        They evaluate its target a second time, so a target that has a call in it is not checked.
        """
        if isinstance(node, ast.AugAssign) and self._checks_numbers and not _has_call(node.target):
            result = copy.deepcopy(node.target)
            result.ctx = ast.Load()
            yield ast.Expr(_call(NUMBER, result))
        if isinstance(node, ast.Assign | ast.AugAssign):
            for part in ast.walk(node):
                match part:
                    case ast.Attribute(owner, name, ast.Store()) if name in RESERVED:
                        if not _has_call(owner):
                            yield ast.Expr(_call(STORE, copy.deepcopy(owner), ast.Constant(name)))

    def _optional(self, node: ast.expr) -> ast.expr:
        if not self._function:
            return node
        reach = self._point(REACH, node, 0, False)  # It returns None, so `or` goes on to the node.
        return ast.copy_location(ast.BoolOp(ast.Or(), [reach, node]), node)

    def _point(
        self, function: str, node: ast.stmt | ast.expr, cost_us: float, is_statement: bool
    ) -> ast.Call:
        self._points.append(Point(self._path, node.lineno, cost_us, is_statement))
        return _call(function, ast.Constant(len(self._points) - 1))


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def _own_parts(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a statement, without those of the statements inside it."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt):
            yield from _own_parts(child)


def _has_call(node: ast.AST) -> bool:
    return any(isinstance(part, ast.Call) for part in ast.walk(node))
