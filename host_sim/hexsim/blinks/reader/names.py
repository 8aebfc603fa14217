"""The names of declarations, and the attributes on them."""

import re

from clang.cindex import Cursor, CursorKind

from hexsim.blinks.reader import libclang

RECORDS = (CursorKind.STRUCT_DECL, CursorKind.CLASS_DECL, CursorKind.UNION_DECL)

# Each makes the linker or the chip do something that no call in the source shows.
_HARDWARE_ATTRIBUTE = re.compile(
    r"(?:__attribute__\(\(|\[\[gnu::)_*"
    r"(constructor|destructor|cleanup|section|signal|interrupt|naked|alias|init_priority)|\basm\("
)


def own_name(cursor: Cursor) -> str:
    """Return the name without its namespaces. It is empty for an unnamed type or namespace."""
    name: str = cursor.spelling
    return "" if re.search(r"\((unnamed|anonymous|lambda)", name) else name


def qualified_name(cursor: Cursor) -> str:
    parts = [own_name(cursor)]
    while (cursor := cursor.semantic_parent) is not None:
        is_scope = cursor.kind == CursorKind.NAMESPACE or cursor.kind in RECORDS
        if is_scope or (cursor.kind == CursorKind.ENUM_DECL and cursor.is_scoped_enum()):
            parts.append(own_name(cursor))
    return "::".join(filter(None, reversed(parts)))


def hardware_attribute(declaration: Cursor) -> str | None:
    if any(child.kind.is_attribute() for child in declaration.get_children()):
        found = _HARDWARE_ATTRIBUTE.search(libclang.pretty(declaration))
        return (found[1] or "asm") if found else None
    return None
