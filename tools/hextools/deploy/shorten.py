"""Gives a module's private names and its arguments short ones, which all modules then share.

MicroPython keeps every name that it has ever loaded, at about 18 bytes each, in pools that double
in size. Lines stay where they were, so a crash report is read by its file and line.
"""

import ast
import functools
import io
import itertools
import re
import string
import tokenize

# Makers subclass these, and they subclass each other, so their private names must stay apart.
_INHERITED = (
    *("hexcore/rules/", "hexcore/games/", "hexcore/live/game", "hexcore/base/dice"),
    *("hexcore/base/luck", "hexcore/cluster/snapshot", "hexdevice/shelf"),
)
# Callers elsewhere may name the arguments of these.
_PUBLIC = (
    *("hexcore/rules/", "hexcore/games/", "hexcore/live/game", "hexcore/live/paints"),
    *("hexcore/base/", "hexcore/tile", "hexcore/comms/wire", "hexcore/player/button"),
    *("hexcore/wire", "hexcore/api", "hexcore/lights"),
)
_PRIVATE = re.compile(r"(?<![\w])_[A-Za-z]\w*")


@functools.cache
def shorten(path: str, text: str, keywords: frozenset[str]) -> str:
    """`keywords` are the names by which any call in the firmware passes an argument."""
    if not path.startswith(_PUBLIC):
        text = _shorten_arguments(text, keywords)
    return text if path.startswith(_INHERITED) else _shorten_private_names(text)


@functools.cache
def keywords_in(text: str) -> set[str]:
    return {node.arg or "" for node in ast.walk(ast.parse(text)) if isinstance(node, ast.keyword)}


def _shorten_private_names(text: str) -> str:
    own = set()
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            own.add(node.name)
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            own.add(node.id if isinstance(node, ast.Name) else node.attr)
    letters = itertools.chain(string.ascii_letters, (f"z{number}" for number in itertools.count()))
    private = sorted(filter(_PRIVATE.fullmatch, own))
    short = {name: f"_{letter}" for name, letter in zip(private, letters, strict=False)}

    def replace(code: str) -> str:
        return _PRIVATE.sub(lambda found: short.get(found[0], found[0]), code)

    lines = text.split("\n")
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(text).readline))):
        if token.type == tokenize.NAME:
            new = replace(token.string)
        elif token.type == tokenize.STRING and token.string[0] == "f":  # Before Python 3.12.
            new = re.sub(r"\{[^}]*\}", lambda field: replace(field[0]), token.string)
        else:
            continue
        line = lines[token.start[0] - 1]
        lines[token.start[0] - 1] = line[: token.start[1]] + new + line[token.end[1] :]
    return "\n".join(lines)


def _shorten_arguments(text: str, keywords: frozenset[str]) -> str:
    edits: list[tuple[int, int, int, str]] = []
    for function in ast.walk(ast.parse(text)):
        if not isinstance(function, ast.FunctionDef):
            continue
        inner = [node for statement in function.body for node in ast.walk(statement)]
        if any(isinstance(node, ast.JoinedStr | ast.Lambda | ast.FunctionDef) for node in inner):
            continue
        for place, argument in enumerate(function.args.args):
            name = argument.arg
            if name != "self" and name not in keywords:
                uses = [node for node in inner if isinstance(node, ast.Name) and node.id == name]
                spots: list[ast.arg | ast.Name] = [argument, *uses]
                edits += [(n.lineno, n.col_offset, len(name), f"a{place}") for n in spots]
    lines = [line.encode() for line in text.split("\n")]  # `ast` counts bytes.
    for number, at, length, new in sorted(edits, reverse=True):
        lines[number - 1] = lines[number - 1][:at] + new.encode() + lines[number - 1][at + length :]
    return b"\n".join(lines).decode()
