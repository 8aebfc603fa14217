"""Decides what is a Python value and what is bytes in the sketch's `ram`.

A number or array is in RAM if its address is taken. A record is a Python object, and a pointer to
it is that object, unless the sketch looks at its bytes, points into it or steps from it to the
next. Then every object of its type is in RAM.
"""

from hexsim.blinks.passes.callgraph import all_code
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t
from hexsim.blinks.tree.walk import declaration, walk


def choose_storage(program: n.Program) -> None:
    exposed: list[t.Type] = [record for record in program.records if record.has_union]
    for node in walk(all_code(program)):
        exposed += _exposed_by(node)
    for kind in exposed:
        while isinstance(kind, t.ArrayType | t.Pointer):
            kind = kind.element if isinstance(kind, t.ArrayType) else kind.target
        if isinstance(kind, t.Record) and not kind.in_ram:
            kind.in_ram = True
            exposed += [field.type for field in kind.fields]
            exposed += [each for each in program.records if kind.base is each or each.base is kind]


def is_preallocated(local: n.Variable) -> bool:
    """Whether this local is made once at the start, as making it in each call would allocate."""
    return local.in_ram or t.is_aggregate(local.type)


def _exposed_by(node: n.SyntaxNode) -> list[t.Type]:
    """Return the types whose records this node forces into `ram`.

    If it takes the address of a variable, that variable is also marked as `in_ram`.
    """
    match node:
        case n.Address(place=place) if not isinstance(place.type, t.Record | t.Signature):
            holder = declaration(place)
            if isinstance(holder, n.Variable):
                holder.in_ram = True
            return [holder.owner] if isinstance(holder, t.Field) else [place.type]
        case n.Offset(type=kind):
            return [kind]
        case n.Binary(operator="<" | "<=" | ">" | ">=", left=n.Expression(t.Pointer() as kind)):
            return [kind]
        case n.Convert(kind, n.Expression(t.Pointer() as original)) if kind != t.BOOL:
            return [] if _are_related(kind, original) else [kind, original]
    return []


def _are_related(first: t.Type, second: t.Type) -> bool:
    match first, second:
        case t.Pointer(t.Record() as one), t.Pointer(t.Record() as other):
            return one in other.lineage() or other in one.lineage()
    return False
