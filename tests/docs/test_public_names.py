"""The manual has every public name, and its page on testing works as it is written."""

import re
import runpy
from pathlib import Path

import pytest

import hexsim
from hexcore import api
from hexsim.inputs.scenario import KEYS, REPORT_KEYS
from hexsim.inputs.steps import VERBS
from hextools.cli import main

DOCS = Path(__file__).parents[2] / "docs"
BOARD = api.Board()
OBJECTS = (
    *(api.Game(BOARD), api.LiveGame(BOARD), BOARD, api.Lights(), api.Dice(0)),
    *(api.Groups(BOARD), api.Timer(), api.Option("a", (1,)), api.Preset("a")),
)


def missing(names, *pages):
    """The names that do not appear as code anywhere in these pages."""
    text = "".join((DOCS / page).read_text("utf-8") for page in pages)
    code = " ".join(re.findall(r"(?s)```.*?```|`[^`]*`", text))
    return sorted({name for name in names if name[0] != "_"} - set(re.findall(r"\w+", code)))


def test_all_that_a_game_can_import_or_call_is_in_the_manual():
    names = [*api.__all__, *(name for each in OBJECTS for name in dir(each))]
    assert missing(names, "writing-a-game.md", "live-games.md") == []


def test_all_of_the_library_is_in_the_manual():
    assert missing([*hexsim.__all__, *dir(hexsim.Cluster)], "testing-a-game.md") == []


def test_every_step_and_key_is_in_the_manual():
    report = hexsim.Cluster("3x1").wait(0)
    assert set(report) <= set(REPORT_KEYS)
    assert missing([*VERBS, *KEYS, *REPORT_KEYS], "scenarios.md") == []


@pytest.mark.usefixtures("workshop")
def test_the_examples_on_the_page_about_testing_pass(capsys):
    main(["new", "--live", "mygame"])
    page = (DOCS / "testing-a-game.md").read_text("utf-8")
    tests, table_example = re.findall(r"(?s)```python\n(.*?)```", page)
    Path("test_mygame.py").write_text(tests)
    defined = runpy.run_path("test_mygame.py")
    defined["test_a_click_changes_only_that_tile"](seed=0)
    defined["test_alike_tiles_turn_white_where_they_touch"]()
    exec(table_example, {})
    assert capsys.readouterr().out.endswith("[0, 0, 0, 1, 0, 0, 0]\n")
