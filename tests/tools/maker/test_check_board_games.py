"""What `hextiles check` finds in a board game, and how it says so."""

import json
import re
from pathlib import Path

import pytest

from hextools.cli import main
from tests.tools.maker.games import (
    CLAIM_LINE,
    EXAMPLE,
    check,
    edited,
    game,
    json_of,
    line_of,
    scenario,
)

pytestmark = pytest.mark.usefixtures("workshop")


@pytest.mark.parametrize(
    ("planted", "message"),
    [
        ("near = [cell, player]", "this allocates"),
        ("half = cell / 2", "this allocates"),
        ('label = f"{player}"', "this allocates"),
        ("self.board.data[40] = 1", "IndexError"),
        ("self.board.put(cell, 9)", "ValueError"),
        ("self.finish(9)", "a player's number"),
        ("mask = 1 << 29 + player", "2**30"),
        ("player <<= 30", "2**30"),
        ("while player: pass", "does not end"),
        ("import dataclasses", "on MicroPython|allocates"),
    ],
)
def test_check_points_to_the_line(planted, message, capsys):
    path = edited(CLAIM_LINE, f"{planted}\n        {CLAIM_LINE}")
    code, report = check(path, capsys)
    assert code == 1
    assert path.read_text().split("\n")[report["fault"]["line"] - 1].strip() == planted
    assert any(words in report["fault"]["message"] for words in message.split("|"))


def test_check_prints_the_line(capsys):
    main(["check", str(edited("owner = self", "owner = [1]; owner = self")), "--games", "1"])
    assert re.match(r"mygame.py, line \d+: this allocates\n +owner = \[1]", capsys.readouterr().out)


def test_check_finds_state_that_is_kept_outside_the_board(capsys):
    counting = "self.n = self.n + 1\n        self.board.marks[cell] = self.n\n        "
    path = edited(CLAIM_LINE, counting + CLAIM_LINE)
    path.write_text(path.read_text().replace("    length: int", "    n = 0"))
    code, report = check(path, capsys)
    assert code == 1
    assert "self.board" in report["fault"]["message"]


def test_check_lists_the_lines_that_it_never_reached(capsys):
    path = edited(CLAIM_LINE, f"if cell > 200:\n            [].pop()\n        {CLAIM_LINE}")
    line = path.read_text().split("\n").index("            [].pop()") + 1
    assert line in check(path, capsys)[1]["unreached"]


@pytest.mark.parametrize(
    ("calls", "code", "warns"), [(5, 0, False), (2000, 0, True), (50_000, 1, False)]
)
def test_check_estimates_the_chips_time_and_names_the_line(calls, code, warns, capsys):
    slow = f"def pass_turn(self):\n    for _ in range({calls}): self.turn()"
    path = game(slow)
    line = Path(path).read_text().count("\n") + 1
    found, report = json_of(capsys, "check", path, "--games", "1", "--layout", "2x1")
    assert found == code
    if code:
        assert report["fault"]["line"] == line
    else:
        assert [each["line"] for each in report["warnings"]] == [line] * warns


def test_check_warns_of_an_import_that_is_not_public(capsys):
    path = game(top="from hexcore.base.clock import FOREVER_MS")
    code, report = json_of(capsys, "check", path, "--games", "1", "--layout", "2x1")
    assert code == 0 and "hexcore.api" in json.dumps(report["warnings"])


def test_a_new_game_and_the_example_pass_the_check(capsys):
    main(["new", "fresh"])
    for path in ("fresh.py", EXAMPLE):
        code, report = check(path, capsys, "--games", "2")
        assert (code, report["fault"], report["finished"]) == (0, None, 2)


def test_a_move_that_is_no_number_gets_a_message_from_check_and_run(capsys):
    path = edited("length: int", "def move_for(self, cell, gesture, dice): pass")
    assert "move_for() must return" in check(path, capsys)[1]["fault"]["message"]
    Path("try.toml").write_text('layout = "3x3"\ngame = "mygame.py"\nsteps = ["click 1"]')
    assert main(["run", "try.toml"]) == 2
    assert "mygame.py: move_for() must return" in capsys.readouterr().err


def test_without_micropython_check_does_not_call_a_game_fit(monkeypatch, capsys):
    monkeypatch.setenv("HEXTILES_MICROPYTHON", "absent")
    assert main(["check", str(EXAMPLE), "--games", "1"]) == 2
    assert "needs MicroPython" in capsys.readouterr().err


def test_check_steers_to_a_line_that_random_games_would_miss(capsys):
    rare = """
    def pass_turn(self):
        Game.pass_turn(self)
        owners = self.board.owners
        if self.board.counts[BLANK] == 2 and owners[0] + owners[1] == 0 and owners[2] == 2:
            return [self]
    """
    code, report = json_of(capsys, "check", game(rare), "--layout", "tri6")
    assert (code, report["fault"]["line"]) == (1, line_of("[self]"))


def test_a_scenario_s_loaded_dice_are_replayed(capsys):
    sixes = """
    def move_for(self, cell, gesture, dice):
        if dice.roll() + dice.roll() + dice.roll() + dice.roll() + dice.roll() == 30:
            return len([cell, gesture])
        return 0
    """
    path = game(sixes)
    loaded = scenario("click 1", more="dice = [6, 6, 6, 6, 6]")
    assert check(path, capsys, "--scenario", loaded)[1]["fault"]["line"] == line_of("len(")


def test_a_game_that_is_too_large_for_a_tile_is_not_called_fit(capsys):
    code, report = check(game(top=f"TABLE = b'{'x' * 60_000}'"), capsys)
    assert code == 1 and "KB" in report["fault"]["message"]
