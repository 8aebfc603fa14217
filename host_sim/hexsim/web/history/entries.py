"""The things that a history lists. Each says what was done and what is needed to take it back."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from hexsim.inputs.steps import Step
from hexsim.web.realtime.simulation import Actor


class Checkpoint(NamedTuple):
    """A moment in a simulation. Replaying this many actions, up to this time, returns to it."""

    time_ms: int
    actions: int


class TileState(NamedTuple):
    """What one tile holds."""

    last_move: "Move | None"  # None before the first move, or when all have been taken back.
    setup: tuple[int, int]  # The game's fingerprint and its options.
    cells: int  # The size of the board, or 0 while the first move has yet to fix it.


TableState = Mapping[int, TileState]  # By tile number.


@dataclass(frozen=True, eq=False)
class Entry:
    """Something that was done. One that is of no subclass can be taken back only by a replay."""

    description: str  # It completes "Undid ...".
    checkpoint: Checkpoint
    # What each tile held just before it was done.
    before: TableState


@dataclass(frozen=True, eq=False)
class Rearrangement(Entry):
    """Tiles were moved, turned, added or removed. The `inverse` step puts them back."""

    inverse: Step


@dataclass(frozen=True, eq=False)
class GameEnded(Entry):
    """A reset, or a choice from the tiles' menu. Their undo gesture restores the game."""

    game_id: int  # The id of the game that was ended, or 0 if none had begun.
    tile: int


@dataclass(frozen=True, eq=False)
class Move(Entry):
    """A move in a board game.

    Moves form a tree, because pieces that are pulled apart each go on from the same move. A move
    stands for as long as it is the last move of some tile, or an ancestor of one.
    """

    parent: "Move | None"
    actor: Actor
    player: int
    tile: int | None  # None for a roll of the die, which is the same on any tile.
    told: str  # It completes "Player 2 ...".
    loses_turn: bool  # Whether it is a roll that ended the turn without changing the board.


def lineage(move: Move | None) -> Iterator[Move]:
    """This move and those that led to it, newest first."""
    while move:
        yield move
        move = move.parent


def standing_moves(last_moves: Iterable[Move | None]) -> set[Move]:
    return {move for last in set(last_moves) for move in lineage(last)}
