"""Describes the moves that opponents have made since a person's last move."""

import itertools

from hexsim.web.history import History
from hexsim.web.history.entries import Move
from hexsim.web.realtime.simulation import Actor
from hexsim.world.simtile import SimTile

_MOST_MOVES = 24
_MOST_MOVES_OF_A_TURN = 3  # Of a longer turn, only the last moves are described.
_OPPONENTS = {Actor.COMPUTER: "the computer", Actor.TILES: "the tiles"}


def recap(history: History, observer: SimTile, automatic: set[int]) -> tuple[str, tuple[int, ...]]:
    """Sentences about the opponents' last turns, and the numbers of the tiles that they name.

    A person's own turn is included if a roll of the die ended it, because the opponent would reply
    before they had seen that roll.
    """
    game = observer.insight.game
    moves = history.latest_moves(observer, _MOST_MOVES)
    told = list(itertools.takewhile(lambda move: move.actor in _OPPONENTS, moves))
    if told or game.turn() in automatic:
        told += [move for move in moves[len(told) :][:1] if move.loses_turn]
    turns = [
        list(turn)[:_MOST_MOVES_OF_A_TURN][::-1]
        for _, turn in itertools.groupby(told, lambda move: move.player)
    ][: game.players][::-1]
    opponents = automatic | {move.player for move in told if move.actor in _OPPONENTS}
    text = " ".join(_tell_turn(turn, len(opponents) > 1) for turn in turns)
    return text, tuple(move.tile for turn in turns for move in turn if move.tile)


def _tell_turn(moves: list[Move], is_one_of_several: bool) -> str:
    who = f"Player {moves[0].player}"
    if opponent := _OPPONENTS.get(moves[0].actor):
        who = f"{who} ({opponent})" if is_one_of_several else opponent.capitalize()
    return f"{who} {', then '.join(move.told for move in moves)}."
