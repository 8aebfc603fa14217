"""Checks what a maker's game declares: its name, methods, options and presets."""

import inspect
import math
import re
from collections.abc import Iterator

from hexcore.base.hashing import MAX_NUMBER
from hexcore.games import BUILT_IN
from hexcore.live import LiveGame
from hexcore.rules.board import Board
from hexcore.rules.cells import MAX_OWNER
from hexcore.rules.emblem import emblem_problem
from hexcore.rules.game import Game
from hexcore.rules.options import Option, Preset
from hexcore.rules.setups import configure, pack
from hexsim.inputs.errors import quoted

# The most games on one tile, beside the live ones. A setup is one number that holds both a game and
# its options, so this also limits how many combinations of options a game may have.
MAX_GAMES = 16

_WORD = re.compile("[a-z][a-z0-9_-]{0,31}")
_CALLED = (
    *("__init__", "start", "tick", "look", "allows", "apply", "move_for", "is_winning"),
    *("deal_board", "tiles_added", "layout_problem", "option_conflict", "instruction", "facts"),
)
_REPLACEABLE = ("players", "grid")  # Attributes of every game that an option may set.


def letters_of(name: str) -> str:
    """What is compared when a game is looked up by name."""
    return "".join(filter(str.isalnum, name.lower()))


def _argument_faults(game: type, base: type) -> Iterator[str]:
    """Finds the methods that cannot take the arguments which the core passes to them.

    Such a call would fail inside the core, where the error could name no line of the game.
    """
    for name in _CALLED:
        ours, theirs = (inspect.getattr_static(each, name, None) for each in (base, game))
        if inspect.isfunction(ours) and inspect.isfunction(theirs):
            wanted = list(inspect.signature(ours).parameters)
            try:
                inspect.signature(theirs).bind(*wanted)
            except TypeError:
                yield f"{name}() has the wrong arguments. Write def {name}({', '.join(wanted)})"


def declaration_faults(game: type[Game]) -> Iterator[str]:
    """What is wrong with a game's declarations. Each check relies on those before it."""
    if not isinstance(game.name, str) or not _WORD.fullmatch(game.name):
        yield 'give the game a name of up to 32 small letters and digits, as in name = "mygame"'
    if letters_of(game.name) in [other.name for other in BUILT_IN]:
        yield f'"{game.name}" is built in. Give the game a name of its own'
    base = LiveGame if game.plays_in_real_time else Game
    needed = ("tick", "look") if game.plays_in_real_time else ("allows", "apply", "look")
    for method in needed:
        if getattr(game, method) is getattr(base, method):
            yield f"the game has no method {method}(). It needs {'(), '.join(needed)}()"
    yield from _argument_faults(game, base)
    for attribute, kind in (("options", Option), ("presets", Preset)):
        items = getattr(game, attribute)
        if not isinstance(items, tuple | list) or not all(type(item) is kind for item in items):
            yield f"write {attribute} = ({kind.__name__}(...),), with a comma even after just one"
    for option in game.options:
        yield from _option_faults(game, option)
    if MAX_GAMES * math.prod(len(option.values) for option in game.options) > MAX_NUMBER:
        yield f"the options have over {MAX_NUMBER // MAX_GAMES:,} combinations. Offer fewer values"
    counts = [option.values for option in game.options if option.name == "players"]
    if any(
        count not in range(1, MAX_OWNER + 1)
        for count in (counts or [(getattr(game, "players", 1),)])[0]
    ):
        yield f"players must be from 1 to {MAX_OWNER}"
    if problem := emblem_problem(game):
        yield problem
    if not game.presets:
        yield "the menu needs a preset to offer. Add one, or remove the line that sets presets"
    if not _takes_a_board(game):
        yield "write __init__(self, board), and call super().__init__(board) first in it"
    for preset in game.presets:
        try:
            setup = pack([game], game.name, preset.chosen)
        except ValueError as error:
            yield f"in the preset {quoted(preset.name)}, {error}"
        if conflict := configure([game(Board())], setup).option_conflict():
            yield f"the preset {quoted(preset.name)} cannot be played: {conflict}"


def _option_faults(game: type[Game], option: Option) -> Iterator[str]:
    name = option.name
    if not (isinstance(name, str) and _WORD.fullmatch(name) and name.isidentifier()):
        yield f"name the option {quoted(name)} with small letters, digits and underscores"
    if [other.name for other in game.options].count(name) > 1:
        yield f'there are two options called "{name}". Rename one'
    base = (LiveGame if game.plays_in_real_time else Game)(Board())
    if hasattr(base, name) and name not in _REPLACEABLE:
        yield f'the option "{name}" would hide a part of {type(base).__name__}. Rename it'
    if not option.values or len(set(map(str, option.values))) < len(option.values):
        yield f'the option "{name}" needs a tuple of values that all differ'
    for value in option.values:
        # A tile keeps its options in a text file, which must read back as it was written.
        is_number = isinstance(value, int) and 0 <= value <= MAX_NUMBER
        is_word = isinstance(value, str) and _WORD.fullmatch(value)
        if not (is_number or is_word) or value in ("true", "false"):
            yield (
                f'the option "{name}" cannot have the value {quoted(value)}. '
                "Use whole numbers from 0, True and False, or words in small letters"
            )
    if not set(option.offered) <= set(option.values):
        yield f'the option "{name}" offers a value that it does not have'


def _takes_a_board(game: type[Game]) -> bool:
    try:
        inspect.signature(game).bind(None)
    except TypeError:
        return False
    return hasattr(game(Board()), "board")
