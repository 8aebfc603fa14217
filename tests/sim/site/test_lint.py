"""The editor's warnings about lines that allocate."""

from pathlib import Path

import pytest

import hexcore.games.live
from hexsim.site import build
from hexsim.site.lint import find_warnings
from hextools import maker

GAME = """class Mine(LiveGame):
    def start(self):
        self.seen = [f"{face}" for face in range(6)]

    def tick(self, elapsed_ms):
        {}

    def count(self):
        return [1]

    def instruction(self):
        return f"{self.seen}"
"""


def lines(statement):
    return [line for line, _ in find_warnings(GAME.replace("{}", statement))]


@pytest.mark.parametrize(
    "statement",
    [
        *('print(f"{elapsed_ms}")', 'x = "n: %d" % 3', "x = elapsed_ms / 2", "x /= 2", "x = 0.5"),
        *("x = []", "x = {1: 2}", "x = self.seen[1:]", "return x, 1", "x = sum(f for f in y)"),
        "for at, x in enumerate(y): pass",
    ],
)
def test_a_line_that_plainly_allocates_in_play_is_marked(statement):
    assert lines(statement) == [6]


@pytest.mark.parametrize(
    "statement",
    [
        *('print("ms", elapsed_ms)', "x = elapsed_ms // 2", "x, y = y, x", "x[:] = y", "x = ("),
        *('raise ValueError(f"{x}")', "x = y in (RED, 2)", "x: list[int] = y"),
    ],
)
def test_a_line_that_does_not_allocate_is_not_marked(statement):
    assert lines(statement) == []


def test_a_method_that_play_calls_counts_too():
    assert find_warnings(GAME.replace("{}", "self.count()")) == [
        (9, "A list allocates, which a tile cannot do in count. Make it once, before play begins.")
    ]


def test_our_own_games_samples_and_lessons_draw_no_warning():
    folders = (Path(hexcore.games.__file__).parent, Path(build.__file__).parent / "lessons")
    paths = [path for folder in folders for path in folder.rglob("*.py")]
    paths += Path(maker.__file__).parent.glob("*template.py")
    assert len(paths) > 12
    assert {path.name: found for path in paths if (found := find_warnings(path.read_text()))} == {}
