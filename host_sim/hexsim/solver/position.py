"""A game in progress as an immutable value, which can be handed to another process."""

import functools
from array import array
from dataclasses import dataclass, field, replace
from pathlib import Path

from hexcore.rules.board import Board
from hexcore.rules.game import Game
from hexsim.inputs.catalogue import Choice, Value
from hexsim.inputs.errors import InputError
from hexsim.inputs.gamefile import load_game_file, original_of
from hexsim.inputs.layouts import Layout
from hexsim.playing.solo import Solo

State = bytes  # The board's owners, then its marks, then its data.


@dataclass(frozen=True)
class Position:
    game: type[Game]
    options: tuple[tuple[str, Value], ...]
    spots: tuple[int, ...]
    axes: int
    state: State
    path: Path | None = field(default=None, compare=False)

    @classmethod
    def of(cls, game: Game, path: Path | None = None) -> "Position":
        """A copy of a game in play. `path` is the maker's game file, if the tiles carry one."""
        board = game.board
        options = tuple((option.name, getattr(game, option.name)) for option in game.options)
        spots = tuple(board.spots[: board.size])
        rules = original_of(type(game))
        own = path if path and rules.__module__ == path.stem else None
        return cls(rules, options, spots, board.axes, state_of(board), own)

    @classmethod
    def opening(cls, choice: Choice, layout: Layout) -> "Position":
        """The empty board that tiles in this layout would play on."""
        choice.check_layout(layout)
        solo = Solo(choice, layout)
        if solo.problem:
            raise InputError(f"no game can start: {solo.problem}. Change the layout or options.")
        return cls.of(solo.game, choice.path)

    def setting(self) -> "Position":
        """This position with its state zeroed. It is the key for tables that last a whole game."""
        return replace(self, state=bytes(len(self.state)))

    def new_game(self) -> Game:
        """The game in this position, on a board of its own."""
        board = Board()
        game = self.game(board)
        for name, value in self.options:
            setattr(game, name, value)
        board.size = len(self.spots)
        board.axes = self.axes
        board.spots[: board.size] = array("H", self.spots)
        board.reindex()
        game.start()
        load_state(board, self.state)
        return game

    def __reduce__(self) -> tuple[object, ...]:
        # A maker's class is in no module that another process could import: send its file's name.
        rest = (self.options, self.spots, self.axes, self.state)
        return (_from_file, (self.path, *rest)) if self.path else (Position, (self.game, *rest))


def state_of(board: Board) -> State:
    return b"".join((board.owners[: board.size], board.marks[: board.size], board.data))


def load_state(board: Board, state: State) -> None:
    size = board.size
    owners = board.owners
    if not state.startswith(owners[:size]):
        for cell in range(size):
            if owners[cell] != state[cell]:
                board.put(cell, state[cell])
    board.marks[:size] = state[size : 2 * size]
    board.data[:] = state[2 * size :]


def _from_file(
    path: Path,
    options: tuple[tuple[str, Value], ...],
    spots: tuple[int, ...],
    axes: int,
    state: State,
) -> Position:
    return Position(_game_in(path), options, spots, axes, state, path)


@functools.cache
def _game_in(path: Path) -> type[Game]:
    return load_game_file(path)[0]
