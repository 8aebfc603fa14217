"""Visits the nodes of a tree, and answers simple questions about them."""

from collections.abc import Iterable

from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree.types import Field

Tree = n.SyntaxNode | tuple[object, ...] | None


def children(tree: Tree) -> list[n.SyntaxNode]:
    found: list[n.SyntaxNode] = []
    for part in vars(tree).values() if isinstance(tree, n.SyntaxNode) else tree or ():
        if isinstance(part, n.SyntaxNode):
            found.append(part)
        elif type(part) is tuple:
            found += children(part)
    return found


def walk(tree: Tree) -> list[n.SyntaxNode]:
    """Every node, parents first."""
    found: list[n.SyntaxNode] = []
    _collect((tree,), found)
    return found


def _collect(parts: Iterable[object], found: list[n.SyntaxNode]) -> None:
    for part in parts:
        if isinstance(part, n.SyntaxNode):
            found.append(part)
            _collect(vars(part).values(), found)
        elif type(part) is tuple:
            _collect(part, found)


def has_effects(tree: Tree) -> bool:
    """Whether it might matter how many times this is evaluated."""
    for node in walk(tree):
        if isinstance(node, n.Assign | n.Update | n.Construct):
            return True
        if isinstance(node, n.Call) and not getattr(node.callee, "is_pure", False):
            return True
    return False


def is_constant(value: n.Expression) -> bool:
    if isinstance(value, n.Name):
        return value.variable.is_constant
    if isinstance(value, n.Convert | n.Unary | n.Binary | n.Logical | n.Conditional):
        return all(isinstance(c, n.Expression) and is_constant(c) for c in children(value))
    return isinstance(value, n.Number)


def root(place: n.Expression) -> n.Expression:
    """The variable, temporary or dereference that a place is a part of."""
    match place:
        case n.Member(record=whole) | n.Index(array=whole) | n.Bits(whole=whole):
            return root(whole)
        case n.Assign(target=whole) | n.Update(target=whole) | n.Comma(second=whole):
            return root(whole)
    return place


def declaration(place: n.Expression) -> n.Variable | Field | None:
    """Return the variable or field that a place names, looking through any array indices."""
    match place:
        case n.Index(array=array):
            return declaration(array)
        case n.Name(variable=variable):
            return variable
        case n.Member(field=field):
            return field
    return None
