"""A game's goal, and why it ended, in sentences for a screen."""

import inspect

from hexcore.games.texas3step import Texas3Step
from hexcore.games.tictactwo import TicTacTwo
from hexcore.rules.game import Game
from hexcore.rules.playable import Playable

_NUMBERS = ("none", "one", "two", "three", "four", "five", "six")
_FAIRNESS = {
    "swap": " Player 2 may take over the first claim.",
    "corner": " The first claim must be on a lit tile.",
}


def goal_of(game: Playable, with_lines: bool = True) -> str:
    """How the game is won. `with_lines` adds which lines count on this board.

    A maker's game is described by the first paragraph of its class's or its file's docstring.
    """
    lines = f" {_lines(game)}" if with_lines and game.board.size else ""
    if type(game) is Texas3Step:
        count = _NUMBERS[game.length].capitalize()
        goal = f"{count} in a straight line wins.{lines}"
        if game.shape == "group":
            goal = f"{count} tiles that touch, in any shape, win."
        elif game.fairness == "trap":
            goal = f"{count} in a straight line wins, but {_NUMBERS[game.length - 1]} loses.{lines}"
        return goal + _FAIRNESS.get(game.fairness, "")
    if type(game) is TicTacTwo:
        line = f"{_NUMBERS[game.length]} in a line"
        if not game.scoring:
            return f"{line.capitalize()} wins for whoever holds that symbol.{lines}"
        end = "Most on a full grid wins."
        if game.points:
            end = f"First to {game.points} wins, or whoever has most when the grid is full."
        return f"Each new {line} scores a point. {end}{lines}"
    text = type(game).__doc__ or type(game).look.__globals__.get("__doc__")  # type: ignore[attr-defined]
    return " ".join(inspect.cleandoc(str(text or "")).partition("\n\n")[0].split())[:300]


def _lines(game: Playable) -> str:
    if game.board.square:
        return "Rows, columns and both diagonals count."
    return "Lines run through flat sides, never through corners."


def ending_of(game: Game) -> str:
    """Why the game ended. Empty if there is nothing to add to the result."""
    if type(game) is Texas3Step:
        shape = "a group" if game.shape == "group" else "a line"
        if not game.winner():
            return f"Neither player can make {shape} of {_NUMBERS[game.length]} any more."
        if not any(map(game.is_winning, range(game.board.size))):
            return (
                f"Player {3 - game.winner()} made {_NUMBERS[game.length - 1]} in a line: the trap."
            )
        return f"That is {shape} of {_NUMBERS[game.length]}."
    if type(game) is not TicTacTwo:
        return ""
    if not game.scoring:
        return f"They hold the symbol that has {_NUMBERS[game.length]} in a line."
    if game.winner() and 0 < game.points <= game.score(game.winner()):
        return f"They reached {game.points} {'point' if game.points == 1 else 'points'}."
    return f"The grid is full, and {'they have most' if game.winner() else 'the best scores tie'}."
