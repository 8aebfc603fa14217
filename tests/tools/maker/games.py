"""Writing a maker's game into the current folder, and running commands on it."""

import json
import textwrap
from importlib import resources
from pathlib import Path

from hextools.cli import main

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "examples" / "outnumber.py"
TEMPLATE = resources.files("hextools.maker").joinpath("template.py").read_text()
CLAIM_LINE = "if self.board.claim"  # In the template's `apply`. Tests plant code before it.

BOARD_GAME = """
from hexcore.api import *

class Base(Game):
    name = "mine"

    def allows(self, cell, move):
        return not self.board.owners[cell]

    def apply(self, cell, move):
        self.board.put(cell, self.turn())
        self.pass_turn()
        if not self.board.counts[BLANK]:
            self.finish(1)

    def look(self, cell, lights):
        lights.paint(lights.towards(self.board.edges(cell)), WHITE, FULL)
"""
LIVE_GAME = """
from hexcore.api import *

class Mine(LiveGame):
    name = "mine"

    def look(self, lights):
        lights.paint(self.touching, WHITE, FULL)
"""


def game(members="", top="", base=BOARD_GAME):
    Path("mine.py").write_text(f"{top}{base}\n{textwrap.indent(textwrap.dedent(members), '    ')}")
    return "mine.py"


def live_game(members, top=""):
    return game(members, top, LIVE_GAME)


def edited(old, new):
    """The template of `hextiles new`, with one change."""
    assert old in TEMPLATE
    path = Path("mygame.py")
    path.write_text(TEMPLATE.replace(old, new, 1))
    return path


def line_of(text, path="mine.py"):
    """The number of the one line that holds this text."""
    lines = Path(path).read_text().split("\n")
    (number,) = (number for number, line in enumerate(lines, 1) if text in line)
    return number


def scenario(*steps, layout="2x1", game="mine.py", more=""):
    text = f'layout = "{layout}"\ngame = "{game}"\nsteps = {json.dumps(steps)}\n{more}'
    Path("x.toml").write_text(text)
    return "x.toml"


def json_of(capsys, *command):
    capsys.readouterr()
    code = main([*command, "--json"])
    return code, json.loads(capsys.readouterr().out)


def check(path, capsys, *flags):
    """One game on a small table, which is quick."""
    return json_of(capsys, "check", str(path), "--games", "1", "--layout", "tri6", *flags)
