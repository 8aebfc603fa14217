"""Finds the lines of a game that plainly allocate in play, by reading its text.

This is for the editor, where MicroPython is not at hand. `hextiles check` runs the game, and so
finds much that cannot be seen here.
"""

import ast
from collections.abc import Iterator

# The methods that a tile calls during play. Whatever they call in the same file counts too.
_CALLED_IN_PLAY = (
    *("tick", "look", "allows", "apply", "move_for", "move_for_missing"),
    *("tiles_added", "worth", "is_winning", "is_sound", "colour", "symbol_of"),
)
_CONTAINERS = {ast.List: "A list", ast.Dict: "A dict", ast.Set: "A set"}
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_ALLOCATING_CALLS = (
    *("list", "dict", "set", "tuple", "str", "bytes", "bytearray", "float"),
    *("enumerate", "zip", "divmod", "sorted", "reversed", "map", "filter"),
)
_IN_ADVANCE = "Make it once, before play begins."


def find_warnings(source: str) -> list[tuple[int, str]]:
    """At most one for each line, in order. There are none if the text is not Python."""
    try:
        tree = ast.parse(source)
        found: dict[int, str] = {}
        for function in _functions_in_play(tree):
            for statement in function.body:
                for line, what, advice in _allocations(statement):
                    text = f"{what} allocates, which a tile cannot do in {function.name}. {advice}"
                    found.setdefault(line, text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    return sorted(found.items())


def _functions_in_play(tree: ast.Module) -> list[ast.FunctionDef]:
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    reached = [function for function in functions if function.name in _CALLED_IN_PLAY]
    for function in reached:
        calls = (node.func for node in ast.walk(function) if isinstance(node, ast.Call))
        names = {ast.unparse(call).removeprefix("self.") for call in calls}
        reached += [other for other in functions if other.name in names and other not in reached]
    return reached


def _allocations(node: ast.AST) -> Iterator[tuple[int, str, str]]:
    if isinstance(node, ast.Raise):  # An exception ends play, so its message may allocate.
        return
    if isinstance(node, ast.expr | ast.stmt) and (found := _allocation(node)):
        yield node.lineno, *found
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Assign(targets=[ast.Tuple()], value=ast.Tuple(elts=values)) if len(values) <= 3:
            children = list(values)  # MicroPython makes no tuple for `a, b = b, a`.
        case ast.AnnAssign(value=value):
            children = [value] if value else []
    for child in children:
        yield from _allocations(child)


def _allocation(node: ast.AST) -> tuple[str, str] | None:
    """What allocates in this node itself, and what to do instead."""
    match node:
        case ast.JoinedStr(values=parts) if any(isinstance(p, ast.FormattedValue) for p in parts):
            return "An f-string", 'To print, give the values one by one: print("score", score).'
        case ast.BinOp(left=ast.Constant(value=str()), op=ast.Mod() | ast.Add()):
            return "Building a string", "Keep words for instruction() and facts()."
        case ast.BinOp(op=ast.Div()) | ast.AugAssign(op=ast.Div()):
            return "Dividing with / makes a float, and that", "Use //."
        case ast.Constant(value=float()):
            return "A float", "Use whole numbers."
        case ast.Subscript(slice=ast.Slice(), ctx=ast.Load()):
            return "A slice", "Loop over the indices."
        case ast.Tuple(elts=parts, ctx=ast.Load()) if any(map(_varies, parts)):
            return "A tuple of values that vary", "Keep each value in its own variable."
        case ast.Call(func=ast.Name(id=name)) if name in _ALLOCATING_CALLS:
            return f"{name}()", "Use a plain loop, or something made before play begins."
        case ast.List(ctx=ast.Store()):
            return None
    if isinstance(node, _COMPREHENSIONS):
        return "A comprehension", "Use a plain loop over range()."
    return next(
        ((name, _IN_ADVANCE) for kind, name in _CONTAINERS.items() if type(node) is kind), None
    )


def _varies(node: ast.expr) -> bool:
    """A name in capitals is taken to be a constant."""
    return any(
        isinstance(part, ast.Attribute | ast.Call)
        or (isinstance(part, ast.Name) and not part.id.isupper())
        for part in ast.walk(node)
    )
