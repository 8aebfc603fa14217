"""What goes to a tile is smaller, and means the same on the same lines."""

import ast
import re

import pytest

from hextools.deploy import firmware
from hextools.deploy.shorten import shorten
from hextools.deploy.shrink import LAPTOP_METHODS, package_folder, shrink_firmware, shrink_game

GAME = """from hexcore.api import FULL, NO_MOVE, Lights, hsb

def shadowed(FULL):
    return FULL

def plain(lights: Lights):
    return (-NO_MOVE, 2 - NO_MOVE, NO_MOVE ** 2, FULL.bit_length(), f"{FULL}", hsb(0))
"""


def test_a_makers_game_gives_the_same_results_and_keeps_its_names():
    before, after = {}, {}
    exec(GAME, before)
    exec(shrink_game(GAME), after)
    assert set(before) == set(after)
    assert (after["shadowed"](1), after["plain"](None)) == (1, before["plain"](None))


@pytest.mark.parametrize("path", ["cluster/speaker.py", "games/texas3step.py", "tile.py"])
def test_every_function_stays_on_its_line_and_no_constant_is_imported(path):
    def functions(text):
        nodes = [n for n in ast.walk(ast.parse(text)) if isinstance(n, ast.FunctionDef)]
        return {(n.name, n.lineno) for n in nodes if n.name not in LAPTOP_METHODS}

    text = (package_folder("hexcore") / path).read_text(encoding="utf-8")
    shrunk = shrink_firmware(f"hexcore/{path}", text)
    assert functions(shrunk) == functions(text)
    imported = {n.name for n in ast.walk(ast.parse(shrunk)) if isinstance(n, ast.alias)}
    assert not imported & {"FOREVER_MS", "TIME_MASK", "ALL", "CLICK"}


def test_short_names_mean_the_same_and_keep_their_lines():
    text = (
        "_LIMIT = 3\n"
        "class Sum:\n"
        "    def __init__(self, first, by=1):\n"
        "        self._total, self.first = first * by, '_total'\n"
        "    def _add(self, more):\n"
        "        self._total += more + _LIMIT\n"
        "    def show(self):\n"
        "        self._add(1)\n"
        "        return f'_total {self._total} {self.first}'\n"
    )
    short, names = shorten("hexdevice/sum.py", text, frozenset({"by"})), {}
    exec(short, names)
    assert names["Sum"](2, by=3).show() == "_total 10 _total"
    assert short.count("\n") == text.count("\n")
    assert not any(name in short for name in ("_LIMIT", "_add", "more"))


def test_no_class_whose_private_names_are_shortened_has_a_base_that_is_shortened_elsewhere():
    """Their short names would be the same, and mean different things."""
    texts = dict(firmware.sources())
    shortened = {path for path, text in texts.items() if re.search(r"(self\.|def )_a\b", text)}
    classes = {
        path: [node for node in ast.walk(ast.parse(texts[path])) if isinstance(node, ast.ClassDef)]
        for path in shortened
    }
    assert len(shortened) > 20
    for path in shortened:
        bases = {ast.unparse(base) for node in classes[path] for base in node.bases}
        others = {node.name for other in shortened - {path} for node in classes[other]}
        assert not bases & others, path
