"""Declares the functions of the .ino files ahead of their use, as the Arduino IDE does."""

from collections.abc import Iterator

from clang.cindex import Cursor, CursorKind

from hexsim.blinks.reader import libclang
from hexsim.blinks.reader.workspace import ClangWorkspace, Edit

_USING = (CursorKind.USING_DIRECTIVE, CursorKind.USING_DECLARATION)

_Span = tuple[str, int, int]  # A file, and the offsets at which something starts and ends.


def add_prototypes(workspace: ClangWorkspace) -> None:
    """Insert each prototype as early as possible, which is after the declarations that it uses."""
    tabs = workspace.sources.tabs
    unit = workspace.parse(tabs, skips_bodies=True)
    top = [c for c in unit.cursor.get_children() if workspace.locate(c.location)[0]]
    spans = [
        (*workspace.locate(cursor.extent.start), workspace.locate(cursor.extent.end)[1])
        for cursor in top
    ]
    openings = [i for i, span in enumerate(spans) if span[0] in tabs and _starts_alone(i, spans)]
    edits: list[Edit] = []
    for index, cursor in enumerate(top):
        if spans[index][0] in tabs and (prototype := _prototype(cursor)):
            needed = [workspace.locate(used.location) for used in _declarations_used(cursor)]
            after = [
                earlier
                for earlier, (file, start, end) in enumerate(spans[:index])
                if top[earlier].kind in _USING
                or any(name == file and start <= offset <= end for name, offset in needed)
            ]
            place = next((i for i in openings if i > max(after, default=-1)), index)
            if place < index:
                edits.append((*spans[place][:2], prototype))
    workspace.edit(edits)


def _starts_alone(index: int, spans: list[_Span]) -> bool:
    """Whether a prototype can be inserted before this declaration.

    `struct A {} a, b;` is three declarations that overlap, and there is room only before the first.
    """
    file, start, _ = spans[index]
    if index and spans[index - 1][0] == file and spans[index - 1][2] > start:
        return False
    return not any(other[0] == file and other[1] < start for other in spans[index + 1 : index + 2])


def _prototype(cursor: Cursor) -> str | None:
    if cursor.kind not in (CursorKind.FUNCTION_DECL, CursorKind.FUNCTION_TEMPLATE):
        return None
    if cursor.semantic_parent.kind != CursorKind.TRANSLATION_UNIT or cursor != cursor.canonical:
        return None
    declared = " ".join(libclang.pretty(cursor).split())
    # clang has skipped every body but those that it must evaluate, such as a constexpr function's.
    # A prototype cannot stand in for one of those.
    if "{" in declared or libclang.template_of(cursor):
        return None
    # A function's default arguments may be repeated under -fpermissive, but a template's may not.
    is_repeatable = cursor.kind == CursorKind.FUNCTION_DECL or "=" not in declared
    return f"{declared}; " if is_repeatable else None


def _declarations_used(function: Cursor) -> Iterator[Cursor]:
    for cursor in function.walk_preorder():
        is_use = cursor.kind.is_reference() or cursor.kind == CursorKind.DECL_REF_EXPR
        if is_use and cursor.referenced:
            yield cursor.referenced
