"""Puts the sketch's comments and blank lines back, beside the code that they stood with."""

import bisect
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from hexsim.blinks.errors import NOWHERE, SourcePosition
from hexsim.blinks.writer.lines import Line

_TOKENS = re.compile(
    r"""//(?:\\\n|.)* | /\*(?s:.*?)\*/ | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'""", re.VERBOSE
)


@dataclass(frozen=True)
class _Comment:
    line: int
    texts: list[str]
    follows_code: bool  # There is code before it on its line.
    opens_file: bool


def with_comments(lines: list[Line], texts: Mapping[str, str], main: str) -> list[Line]:
    """Insert each comment at the next line of its file that has a translation.

    The comments that open the main file go at the placeholder for its line 0, which `write_module`
    puts above the import.
    """
    before: dict[SourcePosition, list[Line]] = defaultdict(list)
    beside: dict[SourcePosition, list[str]] = defaultdict(list)
    starts: dict[SourcePosition, int] = {}  # Where the comments before a line begin.
    left_over: list[Line] = []
    for file, source in texts.items():
        anchors = sorted({line.position.line for line in lines if line.position.file == file})
        for comment in _comments(source):
            found = anchors[bisect.bisect_left(anchors, comment.line) :][:1]
            written = [Line(0, f"# {each}".rstrip()) for each in comment.texts]
            if file == main and comment.opens_file:
                before[SourcePosition(main, 0)] += written
            elif not found:
                left_over += written
            elif comment.follows_code and found[0] == comment.line and len(written) == 1:
                beside[SourcePosition(file, comment.line)] += comment.texts
            else:
                before[SourcePosition(file, found[0])] += written
                starts.setdefault(SourcePosition(file, found[0]), comment.line)
    sources = {file: text.split("\n") for file, text in texts.items()}
    merged: list[Line] = []
    seen = {NOWHERE}
    for line in lines:
        at, text = line.position, line.text
        if at not in seen:
            seen.add(at)
            start = starts.get(at, at.line)
            has_gap = start > 1 and not sources[at.file][start - 2].strip()
            if has_gap and text and _may_follow_gap(text, line.depth, merged[-1]):
                merged.append(Line(0, ""))
            merged += [Line(line.depth, each.text) for each in before[at]]
            merged += [Line(0, "")] if before[at] and not at.line else []
            if beside[at]:
                text = f"{text or ''}  # {' '.join(beside[at])}".strip(" ")
        if text is not None:
            merged.append(Line(line.depth, text, at))
    return merged + ([Line(0, ""), Line(0, ""), *left_over] if left_over else [])


def _may_follow_gap(text: str, depth: int, previous: Line) -> bool:
    return bool(previous.text) and previous.depth >= depth and not text.startswith("elif ")


def _comments(text: str) -> Iterator[_Comment]:
    line, last_end, opens_file = 1, 0, True
    for token in _TOKENS.finditer(text):
        between = text[last_end : token.start()]
        line += between.count("\n")
        opens_file = (
            opens_file and not between.strip() and (not last_end or between.count("\n") < 2)
        )
        if token[0].startswith("/") and (words := _words(token[0])):
            start = text.rfind("\n", 0, token.start()) + 1
            yield _Comment(line, words, bool(text[start : token.start()].strip()), opens_file)
        line += token[0].count("\n")
        last_end = token.end()


def _words(comment: str) -> list[str]:
    if comment.startswith("//"):
        rows = comment.lstrip("/").removeprefix(" ").split("\n")
    else:
        first, *rest = comment[2:-2].strip("*").expandtabs(4).split("\n")
        rest = [re.sub(r"^\s*\*+(\s|$)", " ", row) for row in rest]
        rows = [first.strip(), *textwrap.dedent("\n".join(rest)).split("\n")]
    printable = ("".join(c if c.isprintable() else " " for c in row).rstrip() for row in rows)
    text = "\n".join(printable).strip("\n")
    # Python would take this for the file's encoding, if it stood at the top.
    return re.sub(r"coding([:=])", r"coding \1", text).split("\n") if text else []
