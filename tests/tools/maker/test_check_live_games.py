"""What `hextiles check` finds in a live game, and when it calls one fit."""

import os
from pathlib import Path

import pytest

from hextools.cli import main
from tests import toolchain
from tests.tools.maker.games import ROOT, json_of, line_of, live_game, scenario

pytestmark = pytest.mark.usefixtures("workshop")


def check_on(capsys, layout, *flags):
    return json_of(capsys, "check", "mine.py", "--layout", layout, *flags)


@pytest.mark.parametrize("call", ["time.sleep(0.5)", "time.sleep_ms(500)", "sleep(0.5)"])
def test_a_sleep_is_named_in_the_first_tick(call, capsys):
    top = "import time\nfrom time import sleep"
    live_game(f"def tick(self, elapsed_ms):\n    {call}", top)
    code, report = json_of(capsys, "check", "mine.py")
    assert (code, report["fault"]["line"], report["games"]) == (1, line_of(call), 0)
    assert "sleeps for 500 ms" in report["fault"]["message"]


def test_a_short_sleep_counts_towards_a_tick_s_time(capsys):
    live_game("def tick(self, elapsed_ms):\n    time.sleep_ms(30)", top="import time")
    code, report = check_on(capsys, "1x1", "--games", "1")
    assert (code, [each["line"] for each in report["warnings"]]) == (0, [line_of("sleep_ms")])


def test_a_tick_that_is_always_slow_is_a_fault(capsys):
    live_game("def tick(self, elapsed_ms):\n    for _ in range(8000): self.news()")
    code, report = check_on(capsys, "1x1")
    assert (code, report["fault"]["line"]) == (1, line_of("8000"))
    assert "sets aside" in report["fault"]["message"]


@pytest.mark.parametrize(
    ("members", "top"),
    [
        ("def tick(self, elapsed_ms):\n    if self.tiles > 200: self.clicks = 1", ""),
        ("def tick(self, elapsed_ms): count(self)", "def count(game): game.clicks = 1"),
    ],
    ids=["never run", "outside the class"],
)
def test_a_value_that_the_tile_would_overwrite_is_a_fault(members, top, capsys):
    code, report = json_of(capsys, "check", live_game(members, top))
    assert (code, report["fault"]["line"]) == (1, line_of("clicks = 1"))


def test_check_plays_well_enough_to_reach_a_high_score(capsys):
    """A click before the light is green clears the score, so random clicks get nowhere."""
    skill = """
    def start(self):
        self.score = 0
        self.rest = self.new_timer()

    def tick(self, elapsed_ms):
        if self.button_pressed:
            self.score = self.score + 1 if self.rest.expired() else 0
            self.rest.set(900)
        if self.score > 20:
            self.half = self.score / 2

    def look(self, lights):
        if self.rest.expired():
            lights.paint(ALL, GREEN, FULL)
    """
    live_game(skill)
    code, report = check_on(capsys, "1x1")
    assert (code, report["fault"]["line"]) == (1, line_of("/ 2"))


def test_check_reaches_gestures_rearranging_sleep_and_time(capsys):
    events = ("clicks == 3", "long_pressed", "left", "woke", "was_chosen", "own_ms > 60_000")
    lines = "".join(f"    if self.{event}:\n        self.say_all(1)\n" for event in events)
    live_game(f"def tick(self, elapsed_ms):\n{lines}")
    assert main(["check", "mine.py", "--layout", "2x1"]) == 0
    assert "mine.py is fit for tiles" in capsys.readouterr().out


NEEDS_THREE_TILES = """
def tick(self, elapsed_ms):
    if self.clicks and self.tiles == 3: self.third = self.clicks / 3

def facts(self):
    return self.only_for_a_laptop()

def only_for_a_laptop(self):
    return {}
"""


def test_with_lines_left_the_verdict_is_incomplete(capsys):
    live_game(NEEDS_THREE_TILES)
    code, report = check_on(capsys, "1x1", "--games", "1")
    assert (code, report["verdict"], report["unreached"]) == (0, "incomplete", [line_of("/ 3")])
    main(["check", "mine.py", "--layout", "1x1", "--games", "1"])
    said = capsys.readouterr().out
    assert "incomplete" in said and "fit for tiles" not in said and "self.clicks / 3" in said


def test_a_scenario_takes_check_to_lines_that_it_would_not_reach(capsys):
    live_game(NEEDS_THREE_TILES)
    path = scenario("click 1", "wait 500", layout="3x1", game="firefly")
    code, report = check_on(capsys, "1x1", "--games", "1", "--scenario", path)
    assert (code, report["fault"]["line"]) == (1, line_of("/ 3"))


def test_a_line_that_only_the_laptop_ran_does_not_count(capsys):
    shared = """
    def tick(self, elapsed_ms):
        self.half(False)

    def half(self, is_shown):
        if is_shown:
            return self.tiles / 2

    def facts(self):
        return {"half": self.half(True)}
    """
    live_game(shared)
    assert check_on(capsys, "1x1", "--games", "1")[1]["unreached"] == [line_of("/ 2")]


def test_globals_and_saved_bytes_are_replayed_for_each_tile(capsys):
    counting = """
    def tick(self, elapsed_ms):
        global count
        count = (count + self.button_pressed) % 200
        self.saved[0] = max(count, self.saved[0])
        self.save()
        self.say_all(count ^ self.saved[0])
    """
    live_game(counting, top="count = 0")
    path = scenario("triple 1", "wait 5000", "reboot 1", "click 1", "click 2")
    code, report = check_on(capsys, "1x1", "--games", "1", "--scenario", path)
    assert (code, report["verdict"]) == (0, "fit")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["firefly", "puddle", "stepstones", "weave"])
def test_check_reaches_nearly_every_line_of_our_own_games(name, capsys):
    code, report = json_of(capsys, "check", str(ROOT / f"shared/hexcore/games/live/{name}.py"))
    assert code == 0 and len(report["unreached"]) <= 1


def test_with_no_unix_port_the_webassembly_build_names_the_line(capsys, monkeypatch):
    fault = "self.seen = [same(face)]"
    monkeypatch.setenv("HEXTILES_MICROPYTHON", str(Path(toolchain.micropython_wasm()).parent))
    monkeypatch.setenv("PATH", str(Path(toolchain.node()).parent), prepend=os.pathsep)
    top = "def same(value):\n    return value"
    live_game("def tick(self, elapsed_ms):\n    same(1)", top)
    assert check_on(capsys, "1x1")[1]["verdict"] == "fit"
    live_game(f"def tick(self, elapsed_ms):\n    for face in range(6):\n        {fault}", top)
    code, report = check_on(capsys, "1x1")
    assert (code, report["fault"]["line"]) == (1, line_of(fault))
    assert "allocates" in report["fault"]["message"]
