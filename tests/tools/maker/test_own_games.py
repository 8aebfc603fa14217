"""A maker's way from `hextiles new` through `check` to the menu."""

import json
import re
from importlib import resources
from pathlib import Path

import pytest

from hexsim.inputs.catalogue import choose
from hexsim.inputs.errors import InputError
from hexsim.inputs.gamefile import load_game_file
from hexsim.reports.menu_key import describe_menu
from hextools.cli import main
from tests.play import NOISY, Cluster

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "examples" / "outnumber.py"
TEMPLATE = resources.files("hextools.maker").joinpath("template.py").read_text()
PUT = "if self.board.claim"


pytestmark = pytest.mark.usefixtures("workshop")


def edited(old, new):
    assert old in TEMPLATE
    path = Path("mygame.py")
    path.write_text(TEMPLATE.replace(old, new, 1))
    return path


def check(path, capsys, *flags):
    capsys.readouterr()
    code = main(["check", str(path), "--games", "1", "--layout", "3x3", "--json", *flags])
    return code, json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("typed", "file", "name"),
    [
        ("snake", "snake.py", "snake"),
        ("Snake.py", "Snake.py", "snake"),
        ('Zoë\'s """big""" game', "zoes_big_game.py", "zoes_big_game"),
        ("game", "game.py", "game"),
        ("none", "none.py", "none"),
    ],
)
def test_new_writes_a_game_that_can_be_won(typed, file, name):
    assert main(["new", typed]) == 0
    assert load_game_file(Path(file))[0].name == name
    assert Cluster(game=file).click(1, 4, 2, 5, 3)["winning"] == [1, 2, 3]


@pytest.mark.parametrize("typed", ["", "3d", "Tic-Tac-Two", "x" * 40, "no/such/folder", "kept"])
def test_new_refuses_with_a_message_and_overwrites_nothing(typed, capsys):
    Path("kept.py").write_text("mine")
    assert main(["new", typed]) == 2
    assert capsys.readouterr().err.count("\n") == 1
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("kept.py", "mine")]


def test_a_new_game_and_the_example_pass_the_check(capsys):
    main(["new", "fresh"])
    for path in ("fresh.py", EXAMPLE):
        code, report = check(path, capsys, "--games", "2")
        assert (code, report["fault"], report["finished"]) == (0, None, 2)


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
    path = edited(PUT, f"{planted}\n        {PUT}")
    code, report = check(path, capsys)
    assert code == 1
    assert path.read_text().split("\n")[report["fault"]["line"] - 1].strip() == planted
    assert any(words in report["fault"]["message"] for words in message.split("|"))


def test_check_prints_the_line(capsys):
    main(["check", str(edited("owner = self", "owner = [1]; owner = self")), "--games", "1"])
    assert re.match(r"mygame.py, line \d+: this allocates\n +owner = \[1]", capsys.readouterr().out)


def test_check_finds_a_memory_kept_outside_the_board(capsys):
    counting = "self.n = self.n + 1\n        self.board.marks[cell] = self.n\n        "
    path = edited(PUT, counting + PUT)
    path.write_text(path.read_text().replace("    length: int", "    n = 0"))
    code, report = check(path, capsys)
    assert code == 1
    assert "self.board" in report["fault"]["message"]


def test_a_move_that_is_no_number_gets_a_message_from_check_and_run(capsys):
    path = edited("length: int", "def move_for(self, cell, gesture, dice): pass")
    assert "move_for() must return" in check(path, capsys)[1]["fault"]["message"]
    Path("try.toml").write_text('layout = "3x3"\ngame = "mygame.py"\nsteps = ["click 1"]')
    assert main(["run", "try.toml"]) == 2
    assert "mygame.py: move_for() must return" in capsys.readouterr().err


def test_check_lists_the_lines_that_it_never_reached(capsys):
    path = edited(PUT, f"if cell > 200:\n            [].pop()\n        {PUT}")
    line = path.read_text().split("\n").index("            [].pop()") + 1
    assert line in check(path, capsys)[1]["unreached"]


def test_without_micropython_check_does_not_call_a_game_fit(monkeypatch, capsys):
    monkeypatch.setenv("HEXTILES_MICROPYTHON", "absent")
    assert main(["check", str(EXAMPLE), "--games", "1"]) == 2
    assert "needs MicroPython" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('name = "mygame"', 'name = "My Game"', "small letters"),
        ('name = "mygame"', 'name = "tic-tac-two"', "built in"),
        ("def look(", "def draw(", r"no method look\(\)"),
        ("def look(self, ", "def look(", r"Write def look\(self, cell, lights\)"),
        ("(Game)", "", "one subclass of Game"),
        ("def apply(self, cell", "def apply(self cell", r"line \d+: SyntaxError"),
        ("class MyGame", "raise SystemExit\nclass MyGame", r"line \d+: SystemExit"),
        ("length: int", 'options = (Option("a", (1, 2)))', "comma"),
        ('"length", (3, 4, 5)', '"turn", (3, 4)', "would hide"),
        ('"length", (3, 4, 5)', '"players", (3, 4)', "two options"),
        ("(3, 4, 5)", "(3, -1)", "cannot have the value"),
        ("(3, 4, 5)", '"abca"', "all differ"),
        ("(2, 3, 4)", "(2, 7)", "players must be"),
        ("length: int", "options = [Option(c, range(99)) for c in 'abcde']", "combinations"),
        ("length: int", "def __init__(self): pass", r"__init__\(self, board\)"),
        ("length: int", "def __init__(self, board): 1 / 0", r"line \d+: ZeroDivisionError"),
        (
            "length: int",
            'from hexcore.rules.options import Preset; presets = (Preset("Long", length=9),)',
            "length cannot be 9",
        ),
    ],
)
def test_a_file_that_declares_its_game_wrongly_is_refused(old, new, message):
    with pytest.raises(InputError, match=f"mygame.py.*{message}"):
        load_game_file(edited(old, new))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_the_same_game(encoding, capsys):
    path = Path("my game.py")
    path.write_text(EXAMPLE.read_text(), encoding=encoding, newline="\r\n")
    assert load_game_file(path)[1] == load_game_file(EXAMPLE)[1]
    assert check(path, capsys)[0] == 0


def test_the_example_is_short_and_plays_under_loss():
    assert len(EXAMPLE.read_text().splitlines()) < 80
    cluster = Cluster("3x1", str(EXAMPLE), faults=NOISY, dice=[3, 4, 4])
    assert cluster.click(1, 2)["board"] == [2, 2, 0]
    end = cluster.do("reboot 2", "click 3")
    assert (end["board"], end["winner"]) == ([2, 2, 1], 2)


def test_a_maker_s_game_joins_the_menu():
    cluster = Cluster(game=str(EXAMPLE))
    core = cluster.tiles[1].core
    assert describe_menu(core) is None
    cluster.do("hold 1", *["click 1"] * 13)
    assert describe_menu(core).startswith("Menu: Outnumber, Support.")
    cluster.click(1)
    assert describe_menu(core).startswith("Menu: support = false.")
    cluster.do("long 1", "click 1", "long 1")
    wanted = choose(str(EXAMPLE), {"support": True}).setup
    assert {tile.core.setup for tile in cluster.tiles.values()} == {wanted}
