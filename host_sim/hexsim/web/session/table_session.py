"""The one table that every open page shares: its time, its undo, and the laying of new ones.

There is no network here. `Client` turns a page's messages into calls on a `Session`.
"""

import contextlib
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from hexsim.inputs.catalogue import Choice
from hexsim.inputs.errors import InputError
from hexsim.inputs.layouts import Layout, parse_layout, pieces
from hexsim.inputs.scenario import Scenario, parse_scenario
from hexsim.inputs.steps import Step
from hexsim.playing.solo import Solo
from hexsim.web.history import History
from hexsim.web.history.merges import Merge
from hexsim.web.history.recorder import NewTable
from hexsim.web.history.saving import saved_name
from hexsim.web.history.undo import NOTHING_TO_UNDO, Undo, can_undo
from hexsim.web.opponent.computer import Computer
from hexsim.web.realtime.capture import DatagramCapture
from hexsim.web.realtime.pace import Pace
from hexsim.web.realtime.playback import Playback
from hexsim.web.realtime.real_boards import RealBoards
from hexsim.web.realtime.simulation import Simulation
from hexsim.web.session.guard import refuse_on_error, stop_on_error
from hexsim.web.session.library import GameLibrary, GameVersion
from hexsim.web.session.page_state import PageState
from hexsim.web.views.table import LAYOUTS
from hexsim.world.console import PrintListener, print_to_stderr

_MOST_DEFERRED = 500
_RELOADING = "reloading"

_Answer = TypeVar("_Answer")


class Session:
    def __init__(
        self,
        scenario: Scenario,
        guests: RealBoards | None = None,
        sample: Path | None = None,
        on_print: PrintListener = print_to_stderr,
    ) -> None:
        """`on_print` takes what games print. For `sample`, see GameLibrary."""
        self.library = GameLibrary(sample)
        self.real_boards = guests or RealBoards()
        self.pace = Pace()
        self.computer = Computer()
        self.playback: Playback | None = None
        self.undoing: Undo | None = None
        self.tables = 0  # How many tables have been shown.
        self.file_error: str | None = None  # Why the game's file, as last saved, cannot be loaded.
        self.notice: tuple[int, str] = (0, "")  # A serial number, and a message for every page.
        self._on_print = on_print
        self._deferred: deque[Callable[[], None]] = deque()
        self._announced_merge: Merge | None = None
        if path := scenario.choice.path:
            self.library.load(path)
            self.library.list_last(path)
        try:
            with refuse_on_error():
                sim = Simulation(scenario, [self._on_print])
        # The game cannot start, so show a stopped table of the default game.
        except InputError as error:
            sim = Simulation(replace(scenario, choice=Choice()), [on_print])
            sim.stop(str(error))
        self.real_boards.attach(sim)
        self._show(History(sim))
        self._last_choice = scenario.choice  # Restart uses this if no tile can say what is in play.

    @property
    def sim(self) -> Simulation:
        return self.history.sim

    @property
    def crash(self) -> str | None:
        return self.sim.crash

    @property
    def offer(self) -> Choice:
        return self.library.offer

    def state(self) -> dict[str, Any]:
        return self._page_state.describe()

    def announce(self, text: str) -> None:
        self.notice = (self.notice[0] + 1, text)

    def guarded(self, call: Callable[[], _Answer], otherwise: _Answer) -> _Answer:
        """Make a call that may reach a maker's game. An error stops the table and is shown.

        On a stopped table this returns `otherwise` without making the call, because a game that is
        stuck in a loop would hold up every frame.
        """
        if not self.crash:
            with stop_on_error(self.sim):
                return call()
        return otherwise

    # Time.

    def run(self, elapsed_s: float, budget_s: float) -> bool:
        """Let time pass. Returns whether the table is behind."""
        is_behind = False
        if not self.undoing or self.sim.is_real_time:
            is_behind = self.guarded(lambda: self._advance(elapsed_s, budget_s), False)
        if self.undoing:
            self._continue_undo(self.undoing, budget_s)
        while self._deferred and not self.undoing:
            try:
                self._deferred.popleft()()
            except InputError as error:
                self.announce(str(error))
        return is_behind or bool(self.undoing and not self.sim.is_real_time)

    def _advance(self, elapsed_s: float, budget_s: float) -> bool:
        is_behind = self.pace.run(self.sim, elapsed_s, budget_s)
        if news := self.real_boards.update():
            self.announce(news)
        if self.sim.runner.agreement.holds:
            self._page_state.note_agreement()
            merge = self.history.merge()
            if merge and merge != self._announced_merge:
                self.announce(f"The pieces were played apart. {merge.text}")
            self._announced_merge = merge
        if self.playback and self.playback.over:
            if complaint := self.playback.complaint():
                self.announce(complaint)
            self.playback = None
        self._update_computer()
        return is_behind

    def _update_computer(self) -> None:
        if not (piece := self.sim.main_piece()):
            return
        game = piece[0].insight.game
        self.computer.follow_game(getattr(game, "players", 0), piece[0].insight.seats)
        if not (self.playback or self.undoing):
            version = self.library.version_of(type(game))
            try:
                self.computer.update(self.sim, version.path if version else None)
            except InputError as error:
                self.announce(str(error))

    # Undo.

    def can_undo(self) -> bool:
        return can_undo(self.history, self._automatic_players())

    def undo(self) -> None:
        if not (self.can_undo() or (not self.crash and self.sim.has_pending_input)):
            raise InputError(NOTHING_TO_UNDO)
        self.stop_playback()
        self.undoing = Undo(self.history, self._automatic_players())

    def defer(self, request: Callable[[], None]) -> None:
        """Keep a request until the undo that is under way has finished."""
        if len(self._deferred) == _MOST_DEFERRED:
            raise InputError("Undo is still at work. Wait for it, or stop it.")
        self._deferred.append(request)

    def stop_undoing(self) -> None:
        if self.undoing:
            self.undoing = None
            self.announce("Undo was stopped before it had finished.")

    def _automatic_players(self) -> set[int]:
        """The players that the computer or the tiles play. Empty if no person is playing."""
        players = self.computer.players | self.computer.tile_seats
        return players if len(players) < self.computer.player_count else set()

    def _continue_undo(self, undo: Undo, budget_s: float) -> None:
        with stop_on_error(self.sim):
            self.undoing = None
            undo.run(budget_s)
            if not undo.is_done:
                self.undoing = undo
                return
            if undo.history is not self.history:
                undo.history.sim.copy_faults(self.sim)
                self._show(undo.history)
                self.guarded(self.sim.release_all, None)
            if undo.removed_table:
                self.computer.take_seats(set(undo.removed_table.computer_seats))
            self.announce(undo.message)

    # New tables. Each of these raises InputError, and changes nothing, if it cannot be done.

    def start(
        self,
        game: str,
        options: Mapping[str, object],
        layout: Layout | None,
        seats: Sequence[object] = (),
        skill: str = "best",
    ) -> None:
        with refuse_on_error():
            choice = self.library.choose(game, options).with_seats(seats, skill)
            _check_fit(choice, layout or self.main_places())
            title = choice.game.title or choice.game.name
            self._replace_table(self.sim.successor(choice, layout), f"starting {title}")
            if choice.path:
                self.library.list_last(choice.path)

    def restart(self) -> None:
        with refuse_on_error():
            choice = self.library.newest_of(self.playing())
            self._replace_table(self.sim.successor(choice), "the restart")

    def read_scenario(self, text: str, name: str) -> Scenario:
        """An opened scenario can make the session read and run only games that it already has."""
        with refuse_on_error():
            return parse_scenario(text, name, find_game=self.library.find_for_scenario)

    def watch(self, scenario: Scenario, name: str) -> None:
        with refuse_on_error():
            self._replace_table(Simulation(scenario, [self._on_print]), f"opening {name}")
        self.playback = Playback(self.sim, name, scenario.steps, scenario)
        self.computer.take_seats(set())
        self.pace.set(paused=False, speed=self.pace.speed)

    def stop_playback(self) -> None:
        if self.playback:
            self.guarded(self.playback.stop, None)
            self.playback = None

    def begin_history_here(self) -> None:
        """Leave nothing to undo, as when a site has laid the table that its link asks for."""
        if self.history.origin:
            self.history.origin.forget_former()

    def _replace_table(self, sim: Simulation, description: str) -> None:
        self.real_boards.attach(sim)
        self.stop_playback()
        former = None if sim.is_real_time else self.history
        origin = NewTable(description, former, self.computer.players)
        last = self.history.origin
        is_reload = description.startswith(_RELOADING) and last and last.description == description
        if is_reload and not self.history.standing():
            origin = last or origin  # Reloads with no play between them are undone as one.
        self._show(History(sim, origin))

    def _show(self, history: History) -> None:
        self.history, self.undoing = history, None
        sim = history.sim
        if self.tables:
            self.capture.close()
        self.capture: DatagramCapture = DatagramCapture(sim.table)
        self.tables += 1
        self._page_state = PageState(self)
        self._last_choice = sim.start.choice
        self._announced_merge = None
        self.computer.forget()
        self.guarded(self._tell_computer_of_seats, None)

    def _tell_computer_of_seats(self) -> None:
        """Tell the computer which seats the new game has.

        This cannot wait for a tile to start, because the page's next message may give it seats.
        """
        choice = self.sim.start.choice
        self.computer.follow_game(0 if choice.is_live else choice.new_game().players, choice.seats)

    # Makers' games.

    def playing(self) -> Choice:
        """The game that the tiles play now. Their menu, or teaching, may have changed it."""
        piece = self.sim.main_piece()
        if not (piece and piece[0].core) or (self.crash and not self.sim.now_ms):
            return self._last_choice
        registry = piece[0].store.registry
        with contextlib.suppress(Exception, SystemExit):  # Loading a tile's copy runs its file.
            games = tuple(map(registry.load, range(registry.listed)))
            return replace(self._last_choice, games=games, setup=piece[0].core.setup)
        return self._last_choice

    def version_in_play(self) -> GameVersion | None:
        """The version of the game on the largest piece, or None for a built-in game."""
        piece = [] if self.crash and not self.sim.now_ms else self.sim.main_piece()
        has_game = bool(piece and piece[0].insight.game.name)
        game = type(piece[0].insight.game) if has_game else self._last_choice.game
        return self.library.version_of(game)

    def main_places(self) -> Layout:
        """The places of the largest piece."""
        return max(pieces(tile.place for tile in self.sim.tiles), key=len)

    def teach(self, number: int) -> None:
        """Deploy the maker's game to one tile, as its file now is."""
        path = self.library.file_to_teach
        if not (path and number in self.sim.table.tiles) or self.sim.is_real_time or self.crash:
            raise InputError("Only a simulated tile on a table with no real board can be taught.")
        with refuse_on_error():
            source = self.library.load(path).source
        self.sim.do(Step("teach", (number,), file=saved_name(path), lesson=source))
        self.announce(f"Deployed {path.name} to tile {number} alone.")

    def load_game(self, path: Path) -> GameVersion:
        """Read a game as its file now is, and list it. The table goes on as it was."""
        with refuse_on_error():
            version = self.library.load(path)
            self.library.list_last(path)
        self.computer.close()
        return version

    def play_file(self, path: Path) -> None:
        """Start a game as its file now is. If it is in play, it keeps its options and seats."""
        version = self.load_game(path)
        if choice := self._choice_of_file(path):
            with refuse_on_error():
                sim = self.sim.successor(self.library.newest_of(choice))
                self._replace_table(sim, f"{_RELOADING} {path.name}")
        else:
            self.start(version.game.name, {}, None)

    def reload(self) -> None:
        """Load the maker's file after it has been saved. If that fails, the table plays on."""
        path = self.offer.path
        assert path
        former = self.offer.games[-1].source_number
        try:
            is_changed = self.load_game(path).game.source_number != former
            is_played = self._choice_of_file(path) is not None
            if is_played and (is_changed or self.crash):
                self.play_file(path)
                self.announce(f"Reloaded {path.name}.")
            elif is_changed:
                self.announce(f"Reloaded {path.name}. To play it, choose it under Games.")
            self.file_error = None
        except InputError as error:
            self.file_error = str(error)

    def _choice_of_file(self, path: Path) -> Choice | None:
        """How to play this file's game again, if some tile is playing any version of it."""
        playing = self.playing()
        games = [playing.game, *(type(tile.insight.game) for tile in self.sim.tiles if tile.core)]
        for game in games:
            if (version := self.library.version_of(game)) and version.path == path:
                return playing if game is playing.game else self.library.choose_file(path)
        return None


def _check_fit(choice: Choice, places: Layout) -> None:
    """Raise InputError, and suggest a layout, if the game cannot start on these places."""
    choice.check_layout(list(places))
    if choice.is_live or not (problem := Solo(choice, list(places)).problem):
        return
    fitting = (name for name in LAYOUTS if not Solo(choice, parse_layout(name)).problem)
    way_out = (
        f"Choose {name} under Tiles" if (name := next(fitting, None)) else "Change its options"
    )
    raise InputError(f"this game cannot start on those tiles: {problem}. {way_out}.")
