"""Gives the firmware's inner names short ones, which modules that never meet can share.

MicroPython keeps every name that it has ever loaded, at about 18 bytes each, in pools that double
in size. A name becomes the same short one wherever it stands, and no two names of one module become
the same. Lines stay where they were, so a crash report is read by its file and line.
"""

import ast
import functools
import io
import itertools
import string
import tokenize
from array import array
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

# Makers subclass what these define, so even their private names are kept.
_INHERITED = ("hexcore/rules/", "hexcore/games/", "hexcore/live/game", "hexcore/base/dice")
# Makers call these, perhaps with arguments by name.
_PUBLIC = (
    *_INHERITED,
    *("hexcore/base/", "hexcore/live/paints", "hexcore/tile", "hexcore/comms/wire"),
    *("hexcore/player/button", "hexcore/api", "hexcore/board", "hexcore/button", "hexcore/dice"),
    *("hexcore/game", "hexcore/grid", "hexcore/groups", "hexcore/lights", "hexcore/options"),
    "hexcore/wire",
)
# A laptop calls into this over USB, and it uses the attributes of MicroPython's own modules.
_DEVICE = "hexdevice/"
_BUILT_IN = (str, bytes, bytearray, memoryview, array, list, tuple, dict, set, int, io.BytesIO)
_NEVER = frozenset(["self", "digest", *(name for kind in _BUILT_IN for name in dir(kind))])


@dataclass
class _Names:
    """Those of one module."""

    defined: set[str] = field(default_factory=set)  # Functions, fields and globals.
    arguments: set[str] = field(default_factory=set)
    attributes: set[str] = field(default_factory=set)  # Whatever follows a dot.
    variables: set[str] = field(default_factory=set)
    classes: set[str] = field(default_factory=set)
    bases: set[str] = field(default_factory=set)
    fixed: set[str] = field(default_factory=set)  # Somebody else's, or spelt out in a string.

    @property
    def all(self) -> set[str]:
        return self.defined | self.arguments | self.attributes | self.variables


def short_names(texts: Mapping[str, str]) -> dict[str, str]:
    """`texts` is the whole firmware, by paths such as `hexcore/tile.py`."""
    modules = {path: _names_in(text) for path, text in texts.items()}
    inner = _inner_names(modules)
    rivals: dict[str, set[str]] = {name: set() for name in inner}
    for path in modules:
        together = inner & _with_ancestors(path, modules)
        for name in together:
            rivals[name] |= together
    taken = set().union(*(names.all for names in modules.values()))
    short: dict[str, str] = {}
    for name in sorted(inner, key=lambda name: (-len(rivals[name]), name)):
        used = {short[rival] for rival in rivals[name] if rival in short}
        short[name] = next(new for new in _spare_names() if new not in used and new not in taken)
    return short


def shorten(text: str, short: Mapping[str, str]) -> str:
    lines = text.split("\n")
    for name, number, at in _identifiers(text):
        if name in short:
            line = lines[number - 1]
            lines[number - 1] = line[:at] + short[name] + line[at + len(name) :]
    return "\n".join(lines)


def _inner_names(modules: Mapping[str, _Names]) -> set[str]:
    defined = set().union(*(names.defined for names in modules.values()))
    inner, kept = set(), set(_NEVER)
    for path, names in modules.items():
        own = names.defined | names.arguments
        inner |= own
        kept |= names.fixed | names.classes | names.attributes - defined
        kept |= set(path.removesuffix(".py").split("/"))
        if path.startswith(_INHERITED):
            kept |= own
        elif path.startswith(_PUBLIC):
            kept |= {name for name in own if name[0] != "_"}
        elif path.startswith(_DEVICE):
            kept |= {name for name in names.defined | names.attributes if name[0] != "_"}
    return {name for name in inner - kept if not name.startswith("__")}


def _with_ancestors(path: str, modules: Mapping[str, _Names]) -> set[str]:
    """An object has the fields of its class's module, and of those of its bases."""
    names, family, waiting = set(), {path}, [path]
    while waiting:
        module = modules[waiting.pop()]
        names |= module.all
        parents = {other for other in modules if modules[other].classes & module.bases} - family
        family |= parents
        waiting += parents
    return names


def _spare_names() -> Iterator[str]:
    for length in itertools.count(1):
        for letters in itertools.product(string.ascii_letters, repeat=length):
            yield "_" + "".join(letters)


@functools.cache
def _names_in(text: str) -> _Names:
    names, bound = _Names(), set()
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Module | ast.ClassDef):
            names.defined |= _assigned_in(node)
        match node:
            case ast.FunctionDef(name):
                names.defined.add(name)
            case ast.ClassDef(name, bases):
                names.classes.add(name)
                names.bases |= {ast.unparse(base).rpartition(".")[2] for base in bases}
            case ast.arg(name):
                names.arguments.add(name)
            case ast.Attribute(_, name, context):
                names.attributes.add(name)
                if isinstance(context, ast.Store):
                    names.defined.add(name)
            case ast.Name(name, context):
                names.variables.add(name)
                if isinstance(context, ast.Store):
                    bound.add(name)
            case ast.ExceptHandler(_, str(name)):
                bound.add(name)
            case ast.ImportFrom(str(module), aliases) if module.startswith("hex"):
                bound |= {alias.asname or alias.name for alias in aliases}
            case ast.Import(aliases) | ast.ImportFrom(_, aliases):
                names.fixed |= {alias.name for alias in aliases}
            case ast.keyword(str(name)) | ast.Constant(str(name)):
                names.fixed.add(name)
            case ast.FormattedValue(value):  # Before Python 3.12, these have no tokens.
                names.fixed |= {name for name, _, _ in _identifiers(ast.unparse(value))}
    names.fixed |= names.variables - bound - names.defined - names.arguments
    names.variables |= bound
    return names


def _assigned_in(scope: ast.AST) -> set[str]:
    """Outside the functions that it holds."""
    if isinstance(scope, ast.Name) and isinstance(scope.ctx, ast.Store):
        return {scope.id}
    children = [node for node in ast.iter_child_nodes(scope) if type(node) is not ast.FunctionDef]
    return set().union(*map(_assigned_in, children))


@functools.cache
def _identifiers(text: str) -> list[tuple[str, int, int]]:
    """Each with its line and column, the last first."""
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    return [(token.string, *token.start) for token in tokens if token.type == tokenize.NAME][::-1]
