"""Accepts the conversions that `g++ -fpermissive` accepts and clang does not.

Where clang rejects a conversion, the value is wrapped in `__loose()` from permissive.h, and the
source is parsed again.
"""

import re

from clang.cindex import Diagnostic, SourceRange, TranslationUnit

from hexsim.blinks.reader.diagnostics import refusal_for
from hexsim.blinks.reader.workspace import ClangWorkspace, Edit

_MAX_ROUNDS = 8  # An error can hide others in the same expression.

# clang builds the right tree in spite of these.
_HARMLESS = re.compile(
    "cannot jump from switch statement|extra qualification on member"
    "|redefinition of default argument|addition of default argument on redeclaration"
)
# clang only warns of `if (first(); test)`, but libclang does not tell its parts apart.
_FATAL_WARNING = re.compile("initialization statements are")
_BAD_CONVERSION = re.compile(
    r"cannot initialize (a|an|return) .* with an [lr]value|assigning to .* from"
    r"|incompatible (integer to pointer|pointer to integer|pointer types)"
)
_BAD_ARGUMENT = re.compile(
    "candidate (function|constructor) not viable: (no known conversion|cannot convert argument"
    r"|\w+ argument .* would lose const)"
)
_WRAPPER = "__loose("
# Comments, literals, brackets and separators.
_MARKS = re.compile(rb"""//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[][(){},;]""")
_MARKS_AND_LINE_ENDS = re.compile(_MARKS.pattern + rb"|(?<!\\)\n|$")
_ASSIGNMENT = re.compile(rb"(?<![=!<>])=(?!=)")
_OPENING, _CLOSING = (b"(", b"[", b"{"), (b")", b"]", b"}")


def parse_permissively(workspace: ClangWorkspace, files: list[str]) -> TranslationUnit:
    """Parse the files. If an error remains, raise it as it was worded before any edits."""
    originals: dict[object, Exception] = {}  # By line.
    for _ in range(_MAX_ROUNDS):
        unit = workspace.parse(files)
        errors = [each for each in unit.diagnostics if _is_error(each)]
        if not errors:
            return unit
        refusals = [refusal_for(workspace, error) for error in errors]
        for refusal in refusals:
            originals.setdefault(refusal.position, refusal)
        mends = {tuple(_mend(workspace, error)) for error in errors}
        if mends == {()}:
            break
        workspace.edit([edit for mend in mends for edit in mend])
    raise originals[refusals[0].position]


def _is_error(diagnostic: Diagnostic) -> bool:
    if diagnostic.severity < Diagnostic.Error:
        return bool(_FATAL_WARNING.search(diagnostic.spelling))
    return not _HARMLESS.match(diagnostic.spelling)


def _mend(workspace: ClangWorkspace, error: Diagnostic) -> list[Edit]:
    if _BAD_CONVERSION.match(error.spelling) and (ranges := list(error.ranges)):
        return _mend_in_macro(workspace, error) or _wrap(workspace, ranges[0])
    if error.spelling.startswith("no matching"):
        return _mend_argument(workspace, error)
    return []


def _mend_in_macro(workspace: ClangWorkspace, error: Diagnostic) -> list[Edit]:
    """Wrap the value of an assignment that is wholly inside a macro.

    The error points at the macro's use. Only its notes say where the value is written.
    """
    notes = [note for note in error.children if note.spelling.startswith("expanded from macro")]
    if not notes or workspace.locate(error.location) != workspace.locate(error.ranges[0].start):
        return []
    file, offset = workspace.locate(notes[-1].location)
    text = workspace.texts.get(file, b"")
    signs = list(_ASSIGNMENT.finditer(text, text.rfind(b"define", 0, offset), offset))
    if not signs:
        return []
    depth, offset = 0, signs[-1].end()
    for mark in _MARKS_AND_LINE_ENDS.finditer(text, offset):
        depth += (mark[0] in _OPENING) - (mark[0] in _CLOSING)
        if depth < 0 or (not depth and not mark[0].startswith((b"'", b'"', b"/*", *_CLOSING))):
            return _wrap_span(workspace, file, offset, mark.start())
    return []


def _mend_argument(workspace: ClangWorkspace, error: Diagnostic) -> list[Edit]:
    """Wrap the argument that made a call fail.

    Only the note on each candidate function says which argument that is, and only by its number.
    """
    for note in error.children:
        number = re.search(r"(\d+)\w\w argument", note.spelling)
        if _BAD_ARGUMENT.match(note.spelling) and number and "&'" not in note.spelling:
            file, offset = workspace.locate(error.location)
            spans = _argument_spans(workspace.texts[file], offset) if file else []
            if int(number[1]) <= len(spans):
                return _wrap_span(workspace, file, *spans[int(number[1]) - 1])
    return []


def _argument_spans(text: bytes, offset: int) -> list[tuple[int, int]]:
    """Return the start and end of each argument of the first call at or after this offset."""
    spans, depth, start = [], 0, 0
    for mark in _MARKS.finditer(text, offset):
        closes = mark[0] in _CLOSING
        if mark[0] == b";" or (closes and not depth):
            return []
        if depth == 1 and (closes or mark[0] == b","):
            spans.append((start, mark.start()))
            if closes:
                break
        depth += (mark[0] in _OPENING) - closes
        if depth == 1 and mark[0] in (b"(", b"{", b","):
            start = mark.end()
    return spans


def _wrap(workspace: ClangWorkspace, extent: SourceRange) -> list[Edit]:
    (file, start), (last_file, end) = map(workspace.locate, (extent.start, extent.end))
    return _wrap_span(workspace, file, start, end) if file and file == last_file else []


def _wrap_span(workspace: ClangWorkspace, file: str, start: int, end: int) -> list[Edit]:
    is_wrapped = workspace.texts[file].startswith(_WRAPPER.encode(), start)
    return [] if is_wrapped or start >= end else [(file, start, _WRAPPER), (file, end, ")")]
