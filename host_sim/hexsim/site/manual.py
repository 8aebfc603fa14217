"""Turns the manual into pages of a site. They go in `docs/`, the path that sample games cite."""

import html
import itertools
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

_PACKED = Path(__file__).parent / "manual_source"  # Where a wheel has it.
_SOURCE = _PACKED if _PACKED.is_dir() else Path(__file__).parents[3] / "docs"
# These come first in the contents, since a visitor is more often a player than a builder.
_FIRST = ("games", "menu", "play", "site", "writing-a-game", "live-games")
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Hextiles</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="../styles/manual.css">
<nav><a href="../">The table</a> <a href="index.html">Contents</a></nav>
<main>
{body}</main>
</html>
"""


def manual_files() -> dict[str, bytes]:
    """By path in the site: each page as HTML and as written, its pictures, and the contents."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    files: dict[str, bytes] = {}
    contents = []
    for path in sorted(_SOURCE.glob("*.md"), key=_order):
        text = path.read_text("utf-8")
        tokens = markdown.parse(text)
        title = _add_anchors(tokens) or path.stem
        for token in tokens:
            if token.children:
                token.children = _relink(token.children, files)
        body = markdown.renderer.render(tokens, markdown.options, {})
        files[f"docs/{path.stem}.html"] = _page(title, body)
        files[f"docs/{path.name}"] = text.encode()
        contents.append(f'<li><a href="{path.stem}.html">{html.escape(title)}</a></li>\n')
    index = _page("The manual", f"<h1>The manual</h1>\n<ul>\n{''.join(contents)}</ul>\n")
    return files | {"docs/index.html": index}


def _order(path: Path) -> tuple[int, str]:
    return (*_FIRST, path.stem).index(path.stem), path.stem


def _page(title: str, body: str) -> bytes:
    return _PAGE.format(title=html.escape(title), body=body).encode()


def _add_anchors(tokens: list[Token]) -> str | None:
    """Name each heading as GitHub does, so that the same links work. Returns the first one."""
    headings = []
    for token, inline in itertools.pairwise(tokens):
        if token.type == "heading_open":
            headings.append("".join(child.content for child in inline.children or ()))
            token.attrSet("id", re.sub(r"[^\w -]", "", headings[-1].lower()).replace(" ", "-"))
    return headings[0] if headings else None


def _relink(tokens: list[Token], files: dict[str, bytes]) -> list[Token]:
    """Point links at the HTML pages, and add the pictures to `files`.

    A link to a file of the repository that is not in the manual is left as plain text.
    """
    kept = []
    is_dropping = False
    for token in tokens:
        key = {"link_open": "href", "image": "src"}.get(token.type)
        url = urlsplit(str(token.attrGet(key))) if key else None
        if key and url and url.path and not url.scheme:
            name = unquote(url.path)
            if name.startswith("..") or not (_SOURCE / name).is_file():
                is_dropping = token.type == "link_open"
                continue
            if name.endswith(".md"):
                token.attrSet(key, url._replace(path=f"{url.path[:-3]}.html").geturl())
            else:
                files[f"docs/{name}"] = (_SOURCE / name).read_bytes()
        if token.type == "link_close" and is_dropping:
            is_dropping = False
        else:
            kept.append(token)
    return kept
