"""The base class of both board games and live games: a name, options, presets and a board."""

from hexcore.rules.board import Board
from hexcore.rules.options import Option, Preset
from hexcore.rules.problems import TOO_LARGE


class Playable:
    name = ""  # In scenario files, flags and a tile's settings: lower case, with no spaces.
    title = ""
    options: "tuple[Option, ...]" = ()
    presets: "tuple[Preset, ...]" = (Preset("Classic"),)  # What the menu offers first.
    rules_number = 1  # A built-in game raises this whenever its rules change.
    source_number = 0  # A maker's game is given a hash of its files.
    plays_in_real_time = False
    menu_emblem: "tuple[str, ...]" = ()  # What the menu shows for it: see `emblem`.
    menu_emblem_ms = 200  # How long each frame of that lasts.

    def __init__(self, board: Board) -> None:
        self.board = board
        self.take_options(0)

    def take_options(self, number: int) -> None:
        """Set an attribute for each option from their packed number, which `registry` explains."""
        for option in self.options:
            setattr(self, option.name, option.values[number % len(option.values)])
            number //= len(option.values)

    def lay_out(self, present: bytearray) -> "str | None":
        """Make the board an empty one on these spots. Returns why it cannot be played, if so."""
        return self.option_conflict() if self.board.lay_out(present, False) else TOO_LARGE

    def is_over(self) -> bool:
        return False

    def is_dealt(self) -> bool:
        """Whether the empty board depends on chance."""
        return False

    def option_conflict(self) -> "str | None":
        """Why these options cannot be played together on any layout."""
        return None

    def facts(self) -> "dict[str, object]":
        """More keys for the simulator's JSON. A tile never calls this, so it may allocate."""
        return {}
