"""The one table that every open page shares, and all that goes on round it. No network is here."""

import contextlib
import logging
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any

from hexsim.inputs.catalogue import Choice, OptionError, choose_among
from hexsim.inputs.errors import InputError
from hexsim.inputs.gamefile import blame, load_game_file
from hexsim.inputs.layouts import Layout, pieces
from hexsim.inputs.scenario import Scenario, parse_scenario
from hexsim.inputs.steps import FAULT_VERBS
from hexsim.reports.menu_key import describe_menu
from hexsim.web import view
from hexsim.web.computer import Computer
from hexsim.web.live import LiveTable
from hexsim.web.pace import Pace
from hexsim.web.watching import Watching
from hexsim.web.wiretap import Wiretap

_PATIENCE_MS = 700  # A shorter disagreement is only a move on its way.

_log = logging.getLogger(__name__)


class Room:
    def __init__(self, scenario: Scenario) -> None:
        self.offer = scenario.choice  # The games that can be picked.
        self.pace = Pace()
        self.computer = Computer()
        self.tables = 0  # How many have been laid.
        self.file_error: str | None = None  # The game file as last saved cannot be loaded.
        self.notice: tuple[int, str] = (0, "")  # For every page, with a serial number.
        self._take(LiveTable(scenario))

    def _take(self, live: LiveTable) -> None:
        self.live = live
        self.wiretap = Wiretap(live.table)
        self.watching: Watching | None = None
        self.crash: str | None = None  # The table has stopped, in the middle of a tile's step.
        self.tables += 1
        self._agreed_ms: int | None = None
        self._game: dict[str, Any] | None = None
        self.computer.forget()

    def run(self, elapsed_s: float, budget_s: float) -> bool:
        """Let time pass. Says whether the table is behind."""
        behind = False
        if not self.crash:
            with self.guarded():
                behind = self.pace.run(self.live, elapsed_s, budget_s)
                if self.live.runner.agreement.holds:
                    self._agreed_ms = self.live.now_ms
                if self.watching and self.watching.over:
                    self.watching = None
                if not self.watching:
                    self._let_computer_attend()
        return behind

    @contextlib.contextmanager
    def guarded(self, passing: type[Exception] | tuple[()] = ()) -> Iterator[None]:
        """An error in a game stops the table and is shown, but never stops the server."""
        try:
            yield
        except passing:
            raise
        except (Exception, SystemExit) as error:
            self.crash = self.crash or self._explain(error)

    def announce(self, text: str) -> None:
        self.notice = (self.notice[0] + 1, text)

    # New tables. Each of these raises InputError, and changes nothing, if it cannot be done.

    def start(self, game: str, options: Mapping[str, object], layout: Layout | None) -> None:
        with self._refusing_errors():
            choice = choose_among(self.offer, game, options)
            if choice.game in Choice().carried:
                # A saved scenario names one game, so the tiles must carry no other maker's.
                choice = choose_among(Choice(), game, options)
            self._take(self.live.successor(choice, layout))

    def read_scenario(self, text: str, name: str) -> Scenario:
        """With no folder given, the scenario can make us neither read nor run a file."""
        with self._refusing_errors():
            return parse_scenario(text, name, folder=None, loaded=self.offer)

    def watch(self, scenario: Scenario, name: str) -> None:
        with self._refusing_errors():
            self._take(LiveTable(scenario))
        self.watching = Watching(self.live, name, scenario.steps)
        self.computer.players.clear()
        self.pace.paused = False

    def stop_watching(self) -> None:
        if self.watching:
            self.watching.stop()
            self.watching = None

    def reload(self) -> None:
        """Start the maker's game afresh from its file. If that fails, the table goes on."""
        assert self.offer.path
        playing = self.live.start.choice
        try:
            with self._refusing_errors():
                game = load_game_file(self.offer.path)[0]
                offer = replace(self.offer, games=(*Choice().games, game), setup=0)
                try:
                    choice = choose_among(offer, game.name, _chosen(playing))
                except OptionError:
                    choice = choose_among(offer, game.name, {})
                self._take(self.live.successor(choice))
        except InputError as error:
            self.file_error = str(error)
            return
        self.offer, self.file_error = offer, None
        self.computer.close()
        self.announce(f"Reloaded {offer.path.name if offer.path else ''}.")

    # What the pages show.

    def state(self) -> dict[str, Any]:
        live, computer, watching = self.live, self.computer, self.watching
        tiles, status = [], "The table has stopped."
        with self.guarded():
            tiles = view.describe_tiles(live)
            status = status if self.crash else self._look_at_game()
        return {
            "table": self.tables,
            "tiles": tiles,
            "game": self._game,
            "status": status,
            "ready": self._agreed_ms is not None,
            "agreed": live.now_ms - (self._agreed_ms or 0) < _PATIENCE_MS,
            "settled": not self.crash and live.runner.agreement.holds,
            "pieces": len(pieces(tile.place for tile in live.tiles)),
            "error": self.file_error or self.crash,
            "notice": self.notice,
            "paused": self.pace.paused,
            "speed": self.pace.speed,
            **{verb: round(100 * getattr(live.table.faults, verb)) for verb in FAULT_VERBS},
            "computer": {
                "players": sorted(computer.players),
                "level": computer.level,
                "thinking": computer.has_turn or computer.hint_wanted,
            },
            "hint": computer.hint and asdict(computer.hint),
            "watching": watching and [watching.name, watching.begun, watching.total],
        }

    def _look_at_game(self) -> str:
        piece = self.live.main_piece()
        if not piece:
            return "The tiles are starting."
        game = self._game = view.describe_game(piece[0])
        if self._agreed_ms is None and not game["moves"]:
            return "The tiles are finding each other."
        for tile in self.live.tiles:
            if menu := tile.core and describe_menu(tile.core):
                return menu
        if self.computer.has_turn and game["turn"] in self.computer.players:
            return f"Player {game['turn']} is the computer, and is thinking."
        return view.prompt(piece[0])

    def _let_computer_attend(self) -> None:
        try:
            self.computer.attend(self.live)
        except InputError as error:
            self.announce(str(error))

    @contextlib.contextmanager
    def _refusing_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            raise InputError(self._explain(error)) from None

    def _explain(self, error: BaseException) -> str:
        if self.offer.path and (blamed := blame(self.offer.path, error)):
            return blamed
        _log.error("The table met an error.", exc_info=error)
        return f"{type(error).__name__}: {error} (the terminal shows where)"


def _chosen(choice: Choice) -> dict[str, object]:
    """A maker's options that are not at their defaults, which the new file may have changed."""
    defaults = {option.name: option.values[0] for option in choice.game.options}
    return {k: v for k, v in choice.options.items() if choice.path and v != defaults[k]}
