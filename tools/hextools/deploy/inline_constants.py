"""Rewrites a module's text for a tile: the same behaviour and line numbers, on less heap.

MicroPython folds a `const` only in the file that defines it, and every imported name costs a slot
in the importer's globals and a search of them at each use. So constants become literals, and each
other name is imported straight from the module that defines it. An import that is used only in
annotations is removed.
"""

import ast
import functools
import importlib.util
from collections.abc import Iterator
from pathlib import Path

from hexcore.compat.paths import FIRST_API, MOVED

PACKAGES = ("hexcore", "hexdevice")
LAPTOP_ONLY = (
    *("hexcore/laptop/", "hexcore/base/cpython_fast_paths"),
    *("hexcore/compat/__init__", "hexcore/compat/members", "hexcore/compat/paths"),
)
# No tile calls these methods, so they are removed from the built-in games and from `Tile`.
LAPTOP_METHODS = (
    *("facts", "symbol_name", "instruction", "chances", "player_name", "prompt"),
    "insight",
)

_API = "hexcore.api"
_PUBLIC = (_API, "hexcore.blinks", *(f"hexcore.{name}" for name in FIRST_API))
_NATIVE = "hexcore.base.native"
_FALSE_ON_A_TILE = ("ON_CPYTHON", "TYPE_CHECKING")
_KNOWN_TO_VIPER = ("micropython", "ptr8", "ptr16", "ptr32")

_Meaning = int | tuple[str, str]  # A constant's value, or the module and name of its definition.


def package_folder(package: str) -> Path:
    """Where a package is installed, found without importing it."""
    spec = importlib.util.find_spec(package)
    assert spec and spec.origin, f"{package} is part of every install"
    return Path(spec.origin).parent


@functools.cache
def rewrite_firmware(path: str, text: str) -> str:
    """`path` is the file's, as in `hexcore/games/texas3step.py`."""
    editor = _Editor(text)
    editor.drop_exports()
    if path.startswith(("hexcore/games/", "hexcore/tile.py")):
        editor.drop_methods(LAPTOP_METHODS)
    editor.fold_own_constants()
    editor.blank_class_annotations()
    return editor.finish()


def rewrite_game(text: str) -> str:
    """A maker's file, with its imports of inner modules turned into imports of the public API.

    A compiled game outlives many firmwares, in which inner modules may move and constants may
    change. So nothing is inlined, and its imports of public modules are left as they are.
    """
    try:
        editor = _Editor(text)
    except (SyntaxError, ValueError):
        return text  # The compiler will say what is wrong with it.
    editor.redirect_inner_imports()
    return editor.apply()


def _public_import(module: str, alias: ast.alias) -> str:
    """A name that the API lacks has to come from where it is today."""
    local, meaning = alias.asname or alias.name, _meaning(module, alias.name)
    if _names_of(_API).get(alias.name) == meaning:
        return f"from {_API} import {alias.name} as {local}"
    if isinstance(meaning, int):
        return f"{local} = {meaning}"  # A tile's own modules keep no constants.
    return f"from {meaning[0]} import {meaning[1]}" + (f" as {local}" if alias.asname else "")


@functools.cache
def _names_of(module: str) -> dict[str, _Meaning]:
    """The constants of one of our modules, and the names that it only passes on."""
    package, *rest = module.split(".")
    if package not in PACKAGES:
        return {}
    if module == _NATIVE:
        return dict.fromkeys(_FALSE_ON_A_TILE, False)
    base = package_folder(package).joinpath(*rest)
    path = base / "__init__.py" if base.is_dir() else base.with_suffix(".py")
    return _top_level_names(ast.parse(path.read_text("utf-8"))) if path.exists() else {}


def _meaning(module: str, name: str) -> _Meaning:
    module = MOVED.get(module, module)
    return _names_of(module).get(name, (module, name))


def _top_level_names(tree: ast.Module) -> dict[str, _Meaning]:
    names: dict[str, _Meaning] = {}
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and _is_ours(node):
            names |= {a.asname or a.name: _meaning(node.module or "", a.name) for a in node.names}
        elif definition := _constant(node):
            known = {name: value for name, value in names.items() if isinstance(value, int)}
            names[definition[0]] = eval(ast.unparse(definition[1]), known)
    return names


def _constant(node: ast.AST) -> tuple[str, ast.expr] | None:
    match node:
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value])):
            return name, value
    return None


def _is_ours(node: ast.ImportFrom) -> bool:
    return not node.level and (node.module or "").split(".")[0] in PACKAGES


class _Editor:
    def __init__(self, text: str) -> None:
        self.tree = ast.parse(text)
        self.exported: set[str] = set()  # Names that must exist when the module has run.
        self._has_viper = "@micropython.viper" in text
        self._lines = [line.encode() for line in text.split("\n")]  # `ast` counts bytes.
        self._edits: dict[ast.stmt | ast.expr, str] = {}
        self._constants: dict[str, int] = {}

    def drop_exports(self) -> None:
        for node in self.tree.body:
            match node:
                case ast.Assign([ast.Name("__all__")], value):
                    self._edits[node] = "pass"
                    self.exported = set(ast.literal_eval(value))

    def drop_methods(self, names: tuple[str, ...]) -> None:
        for node in ast.walk(self.tree):
            if isinstance(node, ast.FunctionDef) and node.name in names:
                self._edits[node] = "pass"

    def blank_class_annotations(self) -> None:
        """Viper reads annotations, and knows an instance of any class only as `object`."""
        for node in ast.walk(self.tree):
            if isinstance(node, ast.FunctionDef) and node.decorator_list:
                for annotation in (argument.annotation for argument in node.args.args):
                    if isinstance(annotation, ast.Name) and annotation.id[0].isupper():
                        self._edits[annotation] = "object"

    def fold_own_constants(self) -> None:
        values = _top_level_names(self.tree)
        for node in self.tree.body:
            if (definition := _constant(node)) and isinstance(value := values[definition[0]], int):
                name = definition[0]
                self._constants[name] = value
                self._edits[node] = f"{name} = {value}" if name in self.exported else "pass"

    def redirect_inner_imports(self) -> None:
        for node in ast.walk(self.tree):
            if isinstance(node, ast.ImportFrom) and _is_ours(node) and node.module not in _PUBLIC:
                imports = (_public_import(node.module or "", alias) for alias in node.names)
                self._edits[node] = "; ".join(imports)

    def finish(self) -> str:
        names = list(self._names(self.tree))
        # A literal cannot stand for a name that is bound again, or that lies in an f-string.
        not_inlined = {name for name, node in names if node is None}
        needed = self.exported | {name for name, _ in names}
        for node in ast.walk(self.tree):
            if isinstance(node, ast.ImportFrom) and _is_ours(node):
                self._edits.setdefault(node, self._import(node, needed, not_inlined))
        for name, use in names:
            if name in self._constants and name in not_inlined:
                raise ValueError(f"the constant {name} is bound again, or lies in an f-string")
            if use and name in self._constants:
                self._edits[use] = f"({self._constants[name]})"
        return self.apply()

    def _import(self, node: ast.ImportFrom, needed: set[str], not_inlined: set[str]) -> str:
        statements = []
        homes: dict[str, list[str]] = {}
        for alias in node.names:
            local = alias.asname or alias.name
            meaning = _meaning(node.module or "", alias.name)
            if isinstance(meaning, int):
                if local not in not_inlined:
                    self._constants[local] = meaning
                if local in not_inlined or local in self.exported:
                    statements.append(f"{local} = {meaning}")
            elif local in needed and not (self._has_viper and local in _KNOWN_TO_VIPER):
                module, name = meaning
                homes.setdefault(module, []).append(name if name == local else f"{name} as {local}")
        statements += [f"from {home} import {', '.join(names)}" for home, names in homes.items()]
        return "; ".join(statements) or "pass"

    def _names(
        self, node: ast.AST, in_f_string: bool = False
    ) -> Iterator[tuple[str, ast.Name | None]]:
        """Each name that the code that is left uses or binds, with its node if that is a read."""
        if node in self._edits:
            return
        if isinstance(node, ast.Name):
            yield node.id, node if isinstance(node.ctx, ast.Load) and not in_f_string else None
        elif isinstance(node, ast.arg):
            yield node.arg, None
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, None
        for field, value in ast.iter_fields(node):
            if field not in ("annotation", "returns"):
                for child in value if isinstance(value, list) else [value]:
                    if isinstance(child, ast.AST):
                        yield from self._names(
                            child, in_f_string or isinstance(node, ast.JoinedStr)
                        )

    def apply(self) -> str:
        lines = self._lines
        for node in sorted(self._edits, key=lambda n: (n.lineno, n.col_offset), reverse=True):
            first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
            before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
            lines[first : last + 1] = [before + self._edits[node].encode() + after] + [b""] * (
                last - first
            )
        return b"\n".join(lines).decode()
