"""Loading a maker's game: what is refused, and what gets a warning."""

import warnings
from pathlib import Path

import pytest

from hexsim import InputError
from hexsim.inputs.errors import GameWarning
from hexsim.inputs.gamefile import load_game_file
from hextools.cli import main
from tests.tools.maker.games import (
    EXAMPLE,
    check,
    edited,
    game,
    json_of,
    line_of,
    live_game,
    scenario,
)

pytestmark = pytest.mark.usefixtures("workshop")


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


def test_a_helper_beside_the_game_is_imported_and_a_print_spoils_no_json(capsys):
    Path("helper.py").write_text("FIRST = 2\n")
    start = "def start(self):\n    print('hello')\n    self.board.put(0, FIRST)"
    Path("x.toml").write_text('layout = "1x1"\nsteps = []')
    path = game(start, top="from helper import FIRST")
    assert json_of(capsys, "run", "x.toml", "--game", path)[1]["board"] == [2]


def test_a_second_game_gets_a_warning_where_only_one_can_be_played(capsys):
    main(["solve", "3x1", "--game", "tictactwo", "--game", game()])
    assert "takes one --game" in capsys.readouterr().err


@pytest.mark.parametrize(
    "member",
    [
        "def start(self): self.left = 3",
        "def start(this): this.score, this.clicks = 0, 0",
        "def turn(self): self.rotation += 1",
        "def tiles(self): pass",
        "cell = 0",
    ],
)
def test_a_value_under_a_name_that_the_tile_writes_gets_one_warning(member, capsys):
    live_game(f"def tick(self, elapsed_ms): pass\n{member}")
    assert main(["run", scenario("teach 1 mine.py", layout="1x1")]) == 0
    (warning,) = capsys.readouterr().err.splitlines()
    assert f"warning: mine.py, line {line_of(member)}: self." in warning


def test_a_class_that_is_not_the_game_may_use_a_reserved_name():
    node = "class Node:\n    def __init__(self): self.left = None\n"
    path = live_game("def tick(self, elapsed_ms): self.say = bytearray(6)", top=node)
    with warnings.catch_warnings(record=True) as given:
        warnings.simplefilter("always")
        load_game_file(Path(path))
    assert given == []


def test_the_name_of_a_built_in_live_game_gets_a_warning():
    with pytest.warns(GameWarning, match='"puddle" is also the name of a built-in'):
        load_game_file(edited('name = "mygame"', 'name = "puddle"'))
