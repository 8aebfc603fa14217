"""A built-in game whose rules change gets a new number, so that tiles can tell the two apart."""

import ast
import hashlib
import inspect
from pathlib import Path

import pytest

from hexcore.games import BUILT_IN
from hexcore.games.live import LIVE
from hextools.deploy.inline_constants import LAPTOP_METHODS

# A game's fingerprint holds its `rules_number`, since a tile cannot hash compiled code.
PINNED = {
    "texas3step": (1, "9c8e5858c15d"),
    "tictactwo": (1, "d65ebf5223fb"),
    "firefly": (2, "948f97957960"),
    "stepstones": (2, "9f2693fbdb6b"),
    "weave": (2, "ba95df98c31f"),
    "puddle": (1, "477355c128d9"),
    "rally": (1, "89c95600a929"),
    "heist": (1, "0d946f17bf0c"),
}


def code_hash(game):
    """A hash of the game's code, leaving out docstrings, `look` and what only a laptop runs."""
    files = sorted(Path(inspect.getfile(game)).parent.glob(f"{game.name}*.py"))
    tree = ast.parse(
        "\n".join(file.read_text("utf-8") for file in files if "view" not in file.stem)
    )
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [
                each
                for each in node.body
                if not isinstance(each, ast.ImportFrom)
                and not (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant))
                and getattr(each, "name", "") not in (*LAPTOP_METHODS, "look")
            ]
    return hashlib.sha256("".join(ast.unparse(tree).split()).encode()).hexdigest()[:12]


@pytest.mark.parametrize("game", [*BUILT_IN, *LIVE], ids=lambda game: game.name)
def test_a_built_in_game_does_not_change_unnoticed(game):
    advice = "If it now plays differently, raise its rules_number. Then pin the new pair."
    assert (game.rules_number, code_hash(game)) == PINNED[game.name], advice
