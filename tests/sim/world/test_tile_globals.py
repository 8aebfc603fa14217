"""Each simulated tile has its own copy of a game's modules, as real tiles have."""

import sys
from pathlib import Path

import pytest

from hexcore.api import LiveGame
from hexsim import Cluster, InputError
from tests.tools.maker.games import live_game

pytestmark = pytest.mark.usefixtures("workshop")


COUNTING = """
total = []

def tick(self, elapsed_ms):
    global health
    if self.button_pressed:
        health -= 5
        self.total.append(1)
        helper.count[0] += 1

def facts(self):
    return {"state": [health, len(Mine.total), helper.count[0]]}
"""
FRESH, CLICKED = [60, 0, 0], [55, 1, 1]


@pytest.fixture(autouse=True)
def counting_game(workshop):
    Path("helper.py").write_text("count = bytearray(1)")
    live_game(COUNTING, top="import helper\nhealth = 60")


def states(report):
    return [facts["state"] for facts in report["facts"]]


@pytest.fixture(params=["name", "path", "class"])
def given(request, monkeypatch):
    if request.param == "class":
        monkeypatch.syspath_prepend(".")
        yield __import__("mine").Mine
        del sys.modules["mine"], sys.modules["helper"]
    else:
        yield Path("mine.py") if request.param == "path" else "mine.py"


def test_globals_class_attributes_and_helpers_are_a_tile_s_own_until_it_reboots(given):
    tiles = Cluster("3x1", given)
    assert states(tiles.do("click 2+3", "wait 100")) == [FRESH, CLICKED, CLICKED]
    assert states(tiles.do("reboot 3", "wait 100")) == [FRESH, CLICKED, FRESH]
    assert states(Cluster("1x1", given).wait(100)) == [FRESH]


def test_a_taught_game_also_has_its_own_globals_on_each_tile():
    tiles = Cluster("2x1")
    assert states(tiles.do("teach 1 mine.py", "click 2", "wait 100")) == [FRESH, CLICKED]


def test_a_class_defined_in_a_function_may_extend_another():
    class Counting(LiveGame):
        name = "counting"
        presses = 0

        def tick(self, elapsed_ms):
            type(self).presses += self.button_pressed

        def look(self, lights):
            pass

        def facts(self):
            return {"state": self.presses}

    class Doubled(Counting):
        def tick(self, elapsed_ms):
            super().tick(elapsed_ms)
            super().tick(elapsed_ms)

    assert states(Cluster("2x1", Doubled).do("click 1", "wait 100")) == [2, 0]


def test_a_class_that_is_no_game_is_refused():
    with pytest.raises(InputError, match="dict is no subclass"):
        Cluster("2x1", dict)
