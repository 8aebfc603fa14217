"""Translates a sketch in this process, and runs it with no tile around it."""

import functools
from pathlib import Path

from hexcore.blinks import Sketch
from hexcore.rules.board import Board
from hexsim.blinks.sources import Sources, read_sources
from hexsim.blinks.translator import translate
from hexsim.inputs.marks import GAME_MARK

PROGRAMS = Path(__file__).parent / "programs"
EXAMPLE = Path(__file__).parents[2] / "examples" / "ripple" / "ripple.ino"


def python_of(source, **other_files):
    """Translate this C++, adding an empty `setup` or `loop` if one is missing.

    Further files are given by keyword, such as `util_h` for util.h.
    """
    for name in ("setup", "loop"):
        if f"void {name}(" not in source:
            source += f"\nvoid {name}() {{}}"
    texts = {".".join(name.rsplit("_", 1)): text for name, text in other_files.items()}
    return translate(Sources({"test.ino": source, **texts}, ["test.ino"]))


@functools.cache
def python_at(path):
    return translate(read_sources(path))


def game_class(python, printed=None):
    names = {"print": [].append if printed is None else printed.append, GAME_MARK: "test"}
    exec(compile(python, "translation.py", "exec"), names)
    (game,) = (
        each
        for each in names.values()
        if isinstance(each, type) and issubclass(each, Sketch) and each is not Sketch
    )
    return game


def started(python, printed=None):
    game = game_class(python, printed)(Board())
    game.start()
    return game


def printed_by(python):
    """The lines from `setup` and one `loop`."""
    printed = []
    started(python, printed).tick(0)
    return printed
