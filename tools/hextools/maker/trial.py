"""Plays a maker's game at random on simulated tiles, and records it for MicroPython to repeat."""

import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from hexcore.base.dice import Dice
from hexcore.games import BUILT_IN
from hexcore.rules.game import NO_MOVE, Game
from hexcore.rules.gestures import CLICK, LONG_PRESS
from hexcore.rules.lights import Lights
from hexsim.inputs.catalogue import Choice, OptionError, choose_among, spell
from hexsim.inputs.errors import InputError
from hexsim.inputs.gamefile import blame, read_helpers
from hexsim.inputs.layouts import Layout
from hexsim.inputs.scenario import Scenario
from hexsim.inputs.steps import Step
from hexsim.inputs.textfile import read_text
from hexsim.playing.runner import Runner
from hexsim.playing.solo import Solo
from hexsim.reports.outcome import replica_of
from hextools.maker.probe import Probe
from hextools.replay.launch import GAME_MODULE, replay
from hextools.replay.recorder import Recorder

MAX_PRESSES = 120  # In one game. A game that goes on longer is reset.
_PRESSES_PER_REBOOT = 12
_LIVE_PRESSES = 3


class Fault(Exception):
    """Something that the game would do wrong on tiles."""

    def __init__(self, message: str, line: int | None = None, file: str | None = None) -> None:
        """The file is named if it may be one of the game's helpers."""
        super().__init__(message)
        self.file = file
        self.line = line


@dataclass
class Tally:
    games: int = 0
    finished: int = 0
    presses: int = 0


class Trial:
    def __init__(self, path: Path, layouts: list[Layout], seed: int) -> None:
        self.path = path
        self.probe = Probe(path)
        self.tally = Tally()
        self.playing = ""  # The layout and options, for a report of a fault.
        self._layouts = layouts
        self._rng = Random(seed)
        self._recorder = Recorder()

    def play(self, games: int, after_game: Callable[[], None]) -> None:
        """Play on CPython. Raises Fault."""
        try:
            for choice, layout in itertools.islice(itertools.cycle(self._set_ups()), games):
                options = "".join(f", {k} = {spell(v)}" for k, v in choice.options.items())
                self.playing = f"{len(layout)} tiles{options}"
                (self._play_live if choice.is_live else self._play_one)(choice, layout)
                after_game()
        except (Fault, InputError):
            raise
        except (Exception, SystemExit) as error:
            raise self._fault_from(error) from None
        self.playing = ""

    def repeat_on(self, micropython: str) -> None:
        """Repeat every step of every tile with the heap locked. Raises Fault."""
        verdict = replay(self._recorder, micropython, self.path)
        if not verdict.failure:
            return
        lines = re.findall(r'"([^"]*)\.py", line (\d+)', verdict.traceback or "")
        own = {GAME_MODULE, *read_helpers(self.path, read_text(self.path))}
        lines = [(Path(file).name, line) for file, line in lines if "hexcore" not in file]
        lines = [place for place in lines if place[0] in own]
        message = f"on MicroPython {verdict.failure}"
        if verdict.failure == "it allocated":
            message = "this allocates" if lines else f"{message}:\n{verdict.traceback}"
        elif not verdict.traceback:
            message += ". Take random numbers only from `dice`, and the time only from `lights`"
        module, line = lines[-1] if lines else (GAME_MODULE, 0)
        raise Fault(message, int(line) or None, None if module == GAME_MODULE else f"{module}.py")

    def _fault_from(self, error: BaseException) -> Fault:
        message = blame(self.path, error)
        if message and (found := re.match(r"(.*?), line (\d+): (.*)", message)):
            return Fault(found[3], int(found[2]), Path(found[1]).name)
        if message:
            return Fault(str(error))
        return Fault(f"a value that the game returned led to {type(error).__name__}: {error}")

    def _choices(self) -> Iterator[Choice]:
        """Each preset, then each other value of each option. Every option gets an early turn."""
        game = self.probe.game
        offer = Choice((*BUILT_IN, game), path=self.path)
        changes = [[{o.name: value} for value in o.offered[::-1]] for o in game.options]
        singles = filter(None, itertools.chain(*itertools.zip_longest(*changes)))
        for options in (*(preset.chosen for preset in game.presets), *singles):
            try:
                yield choose_among(offer, game.name, options)
            except OptionError:
                continue

    def _set_ups(self) -> list[tuple[Choice, Layout]]:
        choices = list({choice.setup: choice for choice in self._choices()}.values())
        layouts = self._layouts
        pairs = [
            (choice, layouts[(index + shift) % len(layouts)])
            for shift in range(len(layouts))
            for index, choice in enumerate(choices)
        ]
        playable = [pair for pair in pairs if pair[0].is_live or not Solo(*pair).problem]
        if not playable:
            raise InputError(
                f"{self.path} refuses every layout tried: {Solo(*pairs[0]).problem}. "
                "Give one that it can play with --layout."
            )
        return playable

    def _play_one(self, choice: Choice, layout: Layout) -> None:
        rng = self._rng
        scenario = Scenario(layout, [], choice)
        runner = Runner(scenario, rng.getrandbits(30), prepare=self._recorder.attach)
        self._perform(runner, Step("wait", wait_ms=1000))
        game = replica_of(runner.table.tiles[1]).game
        for press in range(1, MAX_PRESSES + 1):
            self._perform(runner, self._pick_press(runner, game))
            self.tally.presses += 1
            if game.is_over():
                break
            if press % _PRESSES_PER_REBOOT == 3 and len(layout) > 1:
                # Tile 1 stays on, as `game` is its copy.
                self._perform(runner, Step("reboot", (rng.randint(2, len(layout)),)))
        self.tally.games += 1
        self.tally.finished += game.is_over()
        self._perform(runner, Step("wait", wait_ms=1000))
        self._perform(runner, Step("undo", (1,)))
        self._perform(runner, Step("long", (1,)))

    def _play_live(self, choice: Choice, layout: Layout) -> None:
        """Random gestures, with one tile lifted, put back and rebooted among them."""
        rng = self._rng
        runner = Runner(
            Scenario(layout, [], choice), rng.getrandbits(30), prepare=self._recorder.attach
        )
        runner.run()
        numbers = list(runner.table.tiles)
        carried = (rng.choice(numbers),)
        for handling in ("lift", "place", rng.choice(("reboot", "long"))):
            for _ in range(_LIVE_PRESSES):
                runner.perform(
                    Step(rng.choice(("click", "click", "double")), (rng.choice(numbers),))
                )
                runner.perform(Step("wait", wait_ms=rng.choice((0, 400))))
                self.tally.presses += 1
            runner.perform(Step(handling, carried))
        self.tally.games += 1
        for tile in runner.table.tiles.values():
            if game := tile.core and tile.insight.live_game:
                game.instruction()
                game.facts()

    def _pick_press(self, runner: Runner, game: Game) -> Step:
        """Mostly a press that makes a move, and now and then a click on any tile."""
        moves = []
        for number, tile in runner.table.tiles.items():
            cell = tile.insight.cell
            for verb, gesture in (("click", CLICK), ("long", LONG_PRESS)):
                move = game.move_for(cell, gesture, Dice(self._rng.getrandbits(30)))
                if move != NO_MOVE and game.allows(cell, move):
                    moves.append(Step(verb, (number,)))
        if moves and self._rng.random() < 0.9:
            return self._rng.choice(moves)
        return Step("click", (self._rng.choice(list(runner.table.tiles)),))

    def _perform(self, runner: Runner, step: Step) -> None:
        runner.perform(step)
        games = [replica_of(tile).game for tile in runner.table.tiles.values()]
        if not games[0].is_sound():
            raise Fault("is_sound() refuses a position that play reached, so no tile could join it")
        if not runner.agreement.holds or len(set(map(_appearance, games))) > 1:
            raise Fault(
                f'after "{step}" the tiles held different games. Keep all that the game remembers '
                "in self.board, change it only in apply(), and roll dice only in move_for()"
            )
        games[0].prompt()


def _appearance(game: Game) -> tuple[object, ...]:
    """All that must be alike on every tile."""
    board = game.board
    lights = Lights()
    game.look(0, lights)
    cells = bytes(board.owners[: board.size] + board.marks[: board.size] + board.data)
    return cells, bytes(lights.leds), game.turn(), game.is_over(), game.winner()
