"""Reads and writes the S-expressions of KiCad's files."""

import re
from collections.abc import Iterator
from typing import Any

Expression = list[Any]  # A keyword, and then words, quoted strings and further expressions.
_TOKEN = re.compile(r'"((?:[^"\\]|\\.)*)"|([()])|([^\s()]+)')


class Quoted(str):
    """A string that is written in quotes. Escapes inside it are left as they are in the file."""


def parse(text: str) -> Expression:
    stack: list[Expression] = [[]]
    for token in _TOKEN.finditer(text):
        quoted, bracket, word = token.groups()
        if bracket == "(":
            stack.append([])
        else:
            item = stack.pop() if bracket else word or Quoted(quoted)
            stack[-1].append(item)
    root: Expression = stack[0][0]
    return root


def dump(node: Any) -> str:
    if isinstance(node, list):
        return f"({' '.join(map(dump, node))})"
    return f'"{node}"' if isinstance(node, Quoted) else str(node)


def children(node: Expression, *keywords: str) -> Iterator[Expression]:
    return (item for item in node if isinstance(item, list) and item[0] in keywords)


def values(node: Expression, keyword: str) -> Expression:
    """What follows the keyword in the first child that starts with it, or an empty list."""
    return next(children(node, keyword), [keyword])[1:]


def numbers(node: Expression, keyword: str) -> list[float]:
    return [float(word) for word in values(node, keyword) if word != "unlocked"]
