"""The laptop's solver as a player and as a source of hints. It plays by pressing buttons."""

from collections.abc import Collection
from concurrent.futures import BrokenExecutor, Executor, Future
from dataclasses import dataclass
from pathlib import Path

from hexcore.base.dice import Dice
from hexcore.rules.game import NO_MOVE
from hexcore.rules.gestures import CLICK, HOLD, LONG_PRESS
from hexcore.rules.grid import NO_CELL
from hexsim.inputs.errors import InputError
from hexsim.inputs.steps import PRESS_MS
from hexsim.reports.outcome import replica_of, spot_of
from hexsim.solver import LEVELS, Advice, Position, advise
from hexsim.web.opponent.executors import THINKING_S, new_solver_executor
from hexsim.web.realtime.simulation import Actor, Simulation
from hexsim.world.agreement import groups

_PAUSE_MS = 900  # From one move to the computer's next, so that people can follow.


@dataclass(frozen=True)
class Hint:
    tile: int | None
    text: str


class Computer:
    def __init__(self) -> None:
        self.level = LEVELS[1]
        self.player_count = 0
        self.tile_seats: set[int] = set()  # The players that the tiles play themselves.
        self.hint: Hint | None = None
        self.hint_wanted = False
        self.has_turn = False
        self._is_on = False
        # It remembers which seats are people's, and takes all the others. That way it also takes
        # any seats that a game for more players adds.
        self._peoples_seats: set[int] | None = None
        self._pool: Executor | None = None
        self._position: Position | None = None
        self._question: tuple[Position, str] | None = None
        self._answer: Future[Advice | None] | None = None
        self._seen_ms = 0

    @property
    def seats(self) -> set[int]:
        """The players that it takes when it is switched on."""
        free = self._free_seats()
        seats = free - self._peoples_seats if self._peoples_seats is not None else set()
        return seats if seats or self._is_on else set(sorted(free)[1:])

    @property
    def players(self) -> set[int]:
        """The players whose turns it is taking."""
        return self.seats if self._is_on else set()

    def follow_game(self, player_count: int, tile_seats: Collection[int]) -> None:
        self.player_count, self.tile_seats = player_count, set(tile_seats)

    def take_seats(self, players: set[int], level: str | None = None) -> None:
        """Play for these players. An empty set switches the computer off."""
        self._is_on, self.level = bool(players), level or self.level
        if players:
            self._peoples_seats = self._free_seats() - players

    def ask_for_hint(self) -> None:
        self.hint_wanted = True

    def forget(self) -> None:
        """Drop the hint and the position, as when the table has been replaced."""
        self.hint = self._position = self._question = None
        self.hint_wanted = self.has_turn = False

    def would_move_for_it(self, sim: Simulation, number: int, gesture: int) -> bool:
        """Whether a person's gesture on this tile could make one of the computer's moves."""
        tile = sim.table.tiles[number]
        if not self.players or not tile.core or tile.core.asleep or gesture == HOLD:
            return False
        insight = tile.insight
        game = insight.game
        if insight.in_menu or insight.live_game or insight.replica.problem or game.is_over():
            return False
        if self.hint and self.hint.tile is None:
            return False  # The computer cannot move, so a person may move for it.
        if gesture == LONG_PRESS:
            cell = insight.cell
            if cell == NO_CELL or game.move_for(cell, gesture, Dice(0)) == NO_MOVE:
                return False
        # A click that is still waiting to take effect may be about to pass it the turn.
        return game.turn() in self.players or (sim.has_scheduled_press and gesture == CLICK)

    def close(self, *, wait: bool = False) -> None:
        """End the solver's process. The next question starts another, which rereads game files."""
        if self._pool:
            self._pool.shutdown(wait=wait, cancel_futures=True)
        self._pool = self._question = self._answer = None

    def update(self, sim: Simulation, path: Path | None) -> None:
        """Look at the table, and ask, press or hint if it is time to. `path` is the game's file."""
        if not (self.players or self.hint_wanted or self.hint):
            self.has_turn = False
            return
        if any(tile.core and tile.insight.menu for tile in sim.tiles):
            self.has_turn = False  # A click would choose from the menu, and make no move.
            return
        if not sim.quiet:
            return
        piece = sim.main_piece()
        replica = replica_of(piece[0])
        if piece[0].insight.live_game or replica.problem:
            self.forget()
            return
        position = Position.of(replica.game, path)
        if position != self._position:
            self._position, self._seen_ms, self.hint = position, sim.now_ms, None
        is_asleep = piece[0].core and piece[0].core.asleep
        if replica.game.is_over() or is_asleep or piece[0].insight.is_thinking:
            self.hint, self.hint_wanted, self.has_turn = None, False, False
            return
        self.has_turn = replica.game.turn() in self.players
        if not self.has_turn and not self.hint_wanted:
            return
        level = self.level if self.has_turn else LEVELS[-1]
        if not self._has_answer(position, level, sim.start.seed + replica.version.moves):
            return
        advice = self._take_answer()
        group = next(group for group in groups(sim.table) if piece[0] in group)
        spots = {spot_of(tile, piece[0]): tile.number for tile in group}
        number = spots.get(replica.board.spots[advice.cell]) if advice else None
        self.hint_wanted = False
        if not advice or number is None:
            self.has_turn = False  # So that a person may move for it.
            missing = "The computer's move is on a missing tile. Put a tile back there."
            self.hint = Hint(None, missing if advice else "The computer sees no move.")
        elif not self.has_turn:
            self.hint = Hint(number, advice.text)
        elif sim.now_ms >= self._seen_ms + _PAUSE_MS and not any(t.layer for t in sim.tiles):
            sim.press(number, actor=Actor.COMPUTER)
            sim.release(number, 0 if advice.gesture == CLICK else PRESS_MS["long"])
            self._seen_ms = sim.now_ms

    def _free_seats(self) -> set[int]:
        return set(range(1, self.player_count + 1)) - self.tile_seats

    def _has_answer(self, position: Position, level: str, seed: int) -> bool:
        """Whether the solver has answered for this position. Asks it if it has not been asked."""
        if self._answer and not self._answer.done():
            return False
        if self._question == (position, level):
            return True
        if not self._pool:
            self._pool = new_solver_executor()
        self._question = (position, level)
        try:
            self._answer = self._pool.submit(advise, position, level, seed, THINKING_S)
        except BrokenExecutor:
            self.close()
        return False

    def _take_answer(self) -> Advice | None:
        assert self._answer
        try:
            return self._answer.result()
        except (Exception, SystemExit) as error:  # A maker's game may raise anything.
            self.close()
            self.forget()
            self._is_on = False
            raise InputError(f"The computer cannot play this game: {error}") from None
