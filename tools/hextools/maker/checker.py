"""The stages of `hextiles check`: read the game, play it on CPython, replay it on MicroPython."""

import contextlib
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from hexcore.blinks import Sketch
from hexsim.blinks.findings import SketchFindings, watching
from hexsim.inputs.catalogue import Choice, OptionError, choose_own
from hexsim.inputs.crashes import GameCrashed, find_crash
from hexsim.inputs.errors import InputError
from hexsim.inputs.gamefile import imported_modules, texts_of
from hexsim.inputs.layouts import Layout
from hexsim.inputs.packing import GameToTeach
from hexsim.inputs.reserved_names import reserved_name_clashes
from hexsim.inputs.scenario import Scenario
from hexsim.inputs.source_lines import SourceLine, source_line
from hexsim.playing.runner import all_failures
from hextools.deploy.firmware import RP2040_MPY
from hextools.deploy.own_games import check_size
from hextools.maker.board_player import BoardPlayer
from hextools.maker.coverage import Coverage
from hextools.maker.fault import Fault
from hextools.maker.live_player import LivePlayer
from hextools.maker.probe import SLOW_MS, Probe
from hextools.replay.launch import GAME_MODULE, replay

PUBLIC_MODULES = ("hexcore.api", "hexcore.live", "hexcore.blinks")
_GAMES_PER_REPLAY = 8


class Checker:
    """Each stage raises Fault at the first thing that a tile would do wrong."""

    def __init__(self, path: Path, game: type[Any], seed: int) -> None:
        """`game` is the class that the file defines, loaded with no instruments."""
        self.probe = Probe(path, game)
        self.coverage = Coverage(self.probe)
        self.findings = SketchFindings()  # Only a translated sketch has any.
        self._path = path
        self._game = game
        self._texts = texts_of(game)
        self._rng = Random(seed)
        self._scenario_warnings: list[tuple[SourceLine, str]] = []

    def read(self) -> None:
        """Look for the faults that show in the source, with no need to play."""
        for line, message in reserved_name_clashes(self._game, self._texts):
            raise Fault(message, line)

    def compile(self) -> None:
        """Compile the game as a deploy would, and refuse it if it is too large for a tile."""
        try:
            game = GameToTeach.read(self._path)
            check_size(game.name, game.files, RP2040_MPY)
        except InputError as error:
            raise Fault(str(error).rstrip(".")) from error

    def play(
        self,
        scenarios: dict[Path, Scenario],
        layouts: Sequence[Layout],
        games: int | None,
        micropython: str | None,
        after_game: Callable[[], None],
    ) -> None:
        """Play the scenarios and then this many games. With None, play while new code is reached.

        What has been played is replayed now and then, so that an allocation ends the search early.
        """
        with self._catching_crashes(), watching() as self.findings:
            if issubclass(self._game, Sketch):
                self.probe.on_large_number = self.findings.note_large
            for path, scenario in scenarios.items():
                self._play_scenario(path, scenario)
                after_game()
            kind = LivePlayer if self._game.plays_in_real_time else BoardPlayer
            player = kind(self.coverage, self._setups(layouts), self._rng)
            for _ in itertools.islice(player.games(is_endless=games is not None), games):
                after_game()
                if micropython and not self.coverage.tally.games % _GAMES_PER_REPLAY:
                    self.replay_on(micropython)

    def replay_on(self, micropython: str) -> None:
        """Repeat the recorded tiles, with the heap locked unless a sketch is known to need it."""
        recorder = self.coverage.recorder
        if not recorder.cores:
            return
        verdict = replay(recorder, micropython, self._path, locks_heap=not self.findings.allocates)
        recorder.cores.clear()
        if not verdict.failure:
            return
        files = {path.stem: path for path in self._texts if path != self._path}
        files[GAME_MODULE] = self._path
        # The module and line of each frame in the traceback that is not the core's.
        frames = re.findall(
            r'"(?![^"]*hexcore/)(?:[^"]*/)?(\w+)\.py", line (\d+)', verdict.traceback or ""
        )
        lines = [self._line(files[module], int(n)) for module, n in frames if module in files]
        message = f"on MicroPython {verdict.failure}"
        if verdict.failure == "it allocated":
            message = "this allocates" if lines else f"{message}:\n{verdict.traceback}"
        elif not verdict.traceback:
            message += ". Take random numbers only from `dice`, and the time only from the tile"
        raise Fault(message, lines[-1] if lines else None)

    def warnings(self) -> Iterator[tuple[SourceLine, str]]:
        for path, text in self._texts.items():
            for module, number in imported_modules(text).items():
                if module.partition(".")[0] == "hexcore" and not module.startswith(PUBLIC_MODULES):
                    advice = (
                        f"import from hexcore.api in place of {module}: only that is documented"
                    )
                    yield self._line(path, number), advice
        for method, timing in self.probe.worst.items():
            if timing.ms > SLOW_MS:
                advice = (
                    f"{method}() would take a tile about {timing.ms:.0f} ms, mostly here. "
                    f"Over {SLOW_MS} ms, its lights stutter and its links wait"
                )
                yield timing.line, advice
        if issubclass(self._game, Sketch):
            for number, message in self.findings.warnings(self._texts[self._path]):
                yield self._line(self._path, number), message
        yield from self._scenario_warnings

    def _line(self, path: Path, number: int) -> SourceLine:
        return source_line(path, self._texts[path], number)

    @contextlib.contextmanager
    def _catching_crashes(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            if isinstance(error, Fault | InputError) and not isinstance(error, GameCrashed):
                raise
            if crash := find_crash(error):
                raise Fault(crash.message, crash.line, crash.details()) from error
            led_to = f"{type(error).__name__}: {error}"
            raise Fault(f"a value that the game gave the tile led to {led_to}") from error

    def _play_scenario(self, path: Path, scenario: Scenario) -> None:
        """The tiles have the game from the start, so a `teach` step has nothing to do."""
        choice = replace(scenario.choice, games=(*scenario.choice.games[:-1], self.probe.game))
        steps = [step for step in scenario.steps if step.verb != "teach"]
        runner = self.coverage.begin_game(replace(scenario, choice=choice, steps=steps))
        self.coverage.playing += f", from {path}"
        for failure in all_failures(scenario, runner.run()):
            self._scenario_warnings.append((SourceLine(path, 0), failure.rstrip(".")))
        self.coverage.end_game(keeps_all=True)

    def _choices(self) -> Iterator[Choice]:
        """Each preset, and then one option changed at a time, with the options taking turns."""
        game = self.probe.game
        changes = [[{o.name: value} for value in o.offered[::-1]] for o in game.options]
        singles = filter(None, itertools.chain(*itertools.zip_longest(*changes)))
        for options in (*(preset.chosen for preset in game.presets), *singles):
            with contextlib.suppress(OptionError):
                yield choose_own(game, self._path, options)

    def _setups(self, layouts: Sequence[Layout]) -> list[tuple[Choice, Layout]]:
        """Every choice on every layout, ordered so that the first few differ in both."""
        choices = list({choice.setup: choice for choice in self._choices()}.values())
        return [
            (choice, layouts[(index + shift) % len(layouts)])
            for shift in range(len(layouts))
            for index, choice in enumerate(choices)
        ]
