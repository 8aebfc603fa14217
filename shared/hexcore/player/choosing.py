"""Checks a choice of game, for both forms of the menu. It allocates."""

from hexcore.cluster.node import Node
from hexcore.rules.board import Board
from hexcore.rules.lights import CYAN, GREEN, MAGENTA, ORANGE
from hexcore.rules.playable import Playable

REASON_MS = 3000  # How long a tile shows why a choice was refused.
GAME_COLOURS = (GREEN, CYAN, MAGENTA, ORANGE)


def why_refused(node: Node, game: "type[Playable]", options: int) -> "str | None":
    """Try a choice on a board of its own, and return why these tiles cannot play it."""
    board = Board()
    chosen = game(board)
    chosen.take_options(options)
    conflict = chosen.option_conflict()
    problem = conflict or chosen.lay_out(node.topology.present)
    if conflict or not problem:
        return problem
    # If the tiles cannot play their present game either, someone may still be laying them out, so
    # the choice is allowed.
    playing = type(node.replica.game)(board)
    playing.take_options(node.replica.version.options)
    return None if playing.lay_out(node.topology.present) else problem
