"""The public API for games. These names and their arguments are kept in every later release."""

from hexcore.base.dice import Dice
from hexcore.base.hexes import FACES, opposite
from hexcore.live import LiveGame, Timer
from hexcore.live.paints import dimmed, hsb, lightened, rescaled, rgb, sine
from hexcore.rules.board import ANYONE, BLANK, Board
from hexcore.rules.game import MAX_MOVE, NO_MOVE, NOBODY, Game, GameError
from hexcore.rules.gestures import CLICK, LONG_PRESS
from hexcore.rules.grid import NO_CELL
from hexcore.rules.groups import Groups
from hexcore.rules.lights import (
    ALL,
    BLUE,
    COLOUR_NAMES,
    COLOURS,
    CYAN,
    DIM,
    FAINT,
    FULL,
    GREEN,
    MAGENTA,
    ORANGE,
    PATTERNS,
    PIPS,
    RED,
    STEADY,
    WHITE,
    YELLOW,
    Lights,
)
from hexcore.rules.options import GRID, LENGTH, Option, Preset
from hexcore.rules.problems import NO_WAY_TO_WIN

__all__ = [
    "ALL",
    "ANYONE",
    "BLANK",
    "BLUE",
    "CLICK",
    "COLOURS",
    "COLOUR_NAMES",
    "CYAN",
    "DIM",
    "FACES",
    "FAINT",
    "FULL",
    "GREEN",
    "GRID",
    "LENGTH",
    "LONG_PRESS",
    "MAGENTA",
    "MAX_MOVE",
    "NOBODY",
    "NO_CELL",
    "NO_MOVE",
    "NO_WAY_TO_WIN",
    "ORANGE",
    "PATTERNS",
    "PIPS",
    "RED",
    "STEADY",
    "WHITE",
    "YELLOW",
    "Board",
    "Dice",
    "Game",
    "GameError",
    "Groups",
    "Lights",
    "LiveGame",
    "Option",
    "Preset",
    "Timer",
    "dimmed",
    "hsb",
    "lightened",
    "opposite",
    "rescaled",
    "rgb",
    "sine",
]
