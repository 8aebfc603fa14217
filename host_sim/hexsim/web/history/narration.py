"""Puts moves and lists of tiles into words."""

import itertools
from collections.abc import Iterable

from hexcore.games.tictactwo_rules import (
    CHANGE_SIDES,
    FLIP,
    LAST_MOVE,
    MOVE,
    PLACE,
    REMOVE,
    ROLLED,
    SKIP,
    TicTacTwoRules,
)
from hexcore.rules.game import Game
from hexcore.rules.grid import NO_CELL

_ACTIONS = {PLACE: "placed a symbol on", REMOVE: "cleared", FLIP: "flipped"}
_MOST_RANGES = 4


def is_roll(game: Game) -> bool:
    """Whether the move just made was a roll of the die."""
    return isinstance(game, TicTacTwoRules) and bool(game.board.data[LAST_MOVE] & ROLLED)


def tell_move(game: Game, number: int, player: int) -> str:
    """The move that this player has just made on this tile."""
    if not isinstance(game, TicTacTwoRules):
        return f"played tile {number}"
    if is_roll(game):
        return tell_roll(game)
    action, is_lifting = game.board.data[LAST_MOVE] & 7, game.lifted() != NO_CELL
    if action == MOVE and not is_lifting and game.turn() == player:
        return "put it back"
    return _tell(action, number, is_lifting)


def tell_action(game: Game, number: int) -> str | None:
    """What a press on this tile is about to do. None for a roll, whose result is not yet known."""
    if not isinstance(game, TicTacTwoRules):
        return f"played tile {number}"
    return _tell(game.awaited(), number, game.lifted() == NO_CELL) if game.awaited() else None


def _tell(action: int, number: int, is_lifting: bool) -> str:
    if action != MOVE:
        return f"{_ACTIONS[action]} tile {number}"
    return f"lifted tile {number}'s symbol" if is_lifting else f"moved it to tile {number}"


def tell_roll(game: Game) -> str:
    assert isinstance(game, TicTacTwoRules)
    roll = game.board.data[LAST_MOVE] & 7
    if game.awaited():
        return f"rolled {roll}"
    if roll == CHANGE_SIDES:
        return "rolled 6" if game.six == "again" else "rolled 6 and changed sides"
    return "rolled 5 and skipped" if roll == SKIP else f"rolled {roll} and had to pass"


def name_tiles(numbers: Iterable[int]) -> str:
    """Such as "tile 5" or "tiles 1 to 8, 12". A list that would be too long ends in a count."""
    ordered = sorted(numbers)
    consecutive = itertools.groupby(enumerate(ordered), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in consecutive]
    shown = [
        f"{run[0]} to {run[-1]}" if len(run) > 3 else ", ".join(map(str, run))
        for run in runs[:_MOST_RANGES]
    ]
    more = sum(map(len, runs[_MOST_RANGES:]))
    noun = "tile" if len(ordered) == 1 else "tiles"
    return f"{noun} {', '.join(shown)}{f' and {more} more' if more else ''}"
