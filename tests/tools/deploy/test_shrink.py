"""What goes to a tile is smaller, and means the same on the same lines."""

import ast
import json
import re
from pathlib import Path

import pytest

from hextools.deploy import firmware
from hextools.deploy.shorten import short_names, shorten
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


RELEASE = Path(__file__).parents[2] / "release"
SUM = """\
_LIMIT = 3
class Sum:
    def __init__(self, first, by=1):
        self.total, self.label, self.terms = first * by, "label", []
    def extend(self, more):
        self.terms.extend([more])
        self.total += more + _LIMIT
"""
TWICE = """\
class Twice(Sum):
    def double(self):
        self.doubled = True
        self.extend(self.total)
def show(number):
    twice = Twice(number, by=3)
    twice.double()
    return f"{twice.terms} " + getattr(twice, "label"), twice.total, twice.doubled
"""


def test_short_names_mean_the_same_and_keep_their_lines():
    short = short_names({"hexcore/cluster/sum.py": SUM, "hexcore/cluster/twice.py": TWICE})
    assert {"_LIMIT", "first", "total", "more", "double", "doubled", "show"} <= short.keys()
    text, names = shorten(SUM + TWICE, short), {}
    exec(text, names)
    assert names[short["show"]](2) == ("[6] label", 15, True)
    assert text.count("\n") == (SUM + TWICE).count("\n")


def test_modules_that_never_meet_share_their_short_names():
    short = short_names({"hexcore/cluster/a.py": "one = 1", "hexcore/cluster/b.py": "two = 2"})
    assert short == {"one": "_a", "two": "_a"}


def test_no_name_that_a_maker_was_promised_is_shortened():
    short = short_names(firmware.shrunk_sources())
    promised = set()
    for path in (RELEASE / "front_door.json", RELEASE / "files" / "names.json"):
        for key, arguments in json.loads(path.read_text()).items():
            if key.startswith("hexcore.") and ":" in key:
                arguments = arguments if isinstance(arguments, list) else []
                promised |= set(re.findall(r"\w+", " ".join([key.partition(":")[2], *arguments])))
    assert len(short) > 500 and len(promised) > 250
    assert not promised & short.keys()
