"""Plays a board game on recorded tiles for `check`, and demands that the tiles stay alike.

The first games are random, with tiles rebooted, added and taken away. If some lines have still not
run, many quick games on one copy of the rules, with no tiles, look for moves that reach them. Those
moves are then played on tiles. If lines are left even then, the tiles take a seat as an opponent.
"""

import itertools
from collections.abc import Iterator, Sequence
from random import Random

from hexcore.base.dice import Dice
from hexcore.rules.game import NO_MOVE, Game
from hexcore.rules.gestures import CLICK, LONG_PRESS
from hexcore.rules.lights import Lights
from hexcore.rules.seats import has_seats
from hexsim.inputs.catalogue import Choice
from hexsim.inputs.errors import InputError
from hexsim.inputs.layouts import Layout, neighbours
from hexsim.inputs.scenario import Scenario
from hexsim.inputs.steps import Step
from hexsim.playing.runner import Runner
from hexsim.playing.solo import Solo
from hexsim.world.loaded_dice import LoadedRolls
from hextools.maker.coverage import Coverage
from hextools.maker.fault import Fault

MAX_PRESSES = 120  # In one game. A game that goes on longer is reset.
RANDOM_GAMES = 8

_PRESSES_PER_REBOOT = 12
_SOLO_PRESSES = 150_000  # The search ends after this many that reached nothing new.
_MOST_STEERED_GAMES = 20
_VERBS = {CLICK: "click", LONG_PRESS: "long"}

Setup = tuple[Choice, Layout]


class BoardPlayer:
    def __init__(self, coverage: Coverage, setups: Sequence[Setup], rng: Random) -> None:
        self._coverage = coverage
        self._probe = coverage.probe
        self._rng = rng
        self._refused = [setup for setup in setups if Solo(*setup).problem]
        self._setups = [setup for setup in setups if setup not in self._refused]
        if not self._setups:
            raise InputError(
                f"{setups[0][0].path} refuses every layout tried: {Solo(*setups[0]).problem}. "
                "Give one that it can play with --layout."
            )

    def games(self, is_endless: bool) -> Iterator[None]:
        """Play one game for each item taken. Unless it is endless, it stops when nothing is new."""
        setups = itertools.cycle(self._setups)
        for number in range(RANDOM_GAMES):
            self._play(*next(setups), rearrangement=("", "", "add", "remove")[number % 4])
            yield
        for setup in self._refused[:2]:
            self._coverage.begin_game(Scenario(setup[1], [Step("click", (1,))], setup[0])).run()
            self._coverage.end_game(keeps_all=True)
            yield
        for _ in self._steered_games():
            yield
        choice, layout = min(self._setups, key=lambda setup: abs(len(setup[1]) - 9))
        if not self._probe.has_reached_all_lines and has_seats(choice.game):
            self._play(choice.with_seats([choice.new_game().players]), layout, most_presses=3)
            yield
        while is_endless:
            self._play(*next(setups))
            yield

    def _steered_games(self) -> Iterator[None]:
        """Searches without tiles for games that reach new code, and plays each of them on tiles."""
        tried: set[int] = set()
        presses_left, games_left = _SOLO_PRESSES, _MOST_STEERED_GAMES
        for setup in itertools.cycle(self._setups):
            if self._probe.has_reached_all_parts or presses_left < 0 or not games_left:
                return
            rolls = LoadedRolls()
            steps, attempts = self._play_solo(Solo(*setup, rolls.make_dice(self._seed())), rolls)
            presses_left -= attempts
            if new := set(self._probe.trail) - self._probe.reached - tried:
                tried |= new
                self._play(*setup, opening=steps, dice=rolls.rolled)
                presses_left, games_left = _SOLO_PRESSES, games_left - 1
                yield

    def _play_solo(self, solo: Solo, rolls: LoadedRolls) -> tuple[list[Step], int]:
        """One random game. Returns its moves, and how many presses were tried."""
        self._probe.trail.clear()
        steps: list[Step] = []
        for attempts in range(1, 8 * MAX_PRESSES):
            number = self._rng.randint(1, len(solo.cells))
            gesture = LONG_PRESS if self._rng.random() < 0.1 else CLICK
            rolled = len(rolls.rolled)
            if solo.press(number, gesture):
                steps.append(Step(_VERBS[gesture], (number,)))
            else:
                del rolls.rolled[rolled:]
            if solo.game.is_over() or len(steps) == MAX_PRESSES:
                # Painting the last position also runs the game's code for showing its end.
                return steps, attempts + len(solo.leds(0))
        return steps, 8 * MAX_PRESSES

    def _play(
        self,
        choice: Choice,
        layout: Layout,
        rearrangement: str = "",
        opening: Sequence[Step] = (),
        dice: Sequence[int] = (),
        most_presses: int = MAX_PRESSES,
    ) -> None:
        """`rearrangement` may be "add" or "remove". That step is made after the second press."""
        coverage = self._coverage
        runner = coverage.begin_game(Scenario(layout, [], choice, list(dice)), self._seed())
        self._perform(runner, Step("wait", wait_ms=1000))
        game = runner.table.tiles[1].insight.game  # Tile 1 is never rebooted or removed.
        for press in range(most_presses):
            step = opening[press] if press < len(opening) else self._pick_press(runner, game)
            self._perform(runner, step)
            coverage.tally.presses += 1
            if game.is_over():
                break
            others = list(runner.table.tiles)[1:]
            if press == 1 and rearrangement == "add":
                self._perform(runner, Step("add", place=_place_beside(layout)))
            elif press == 1 and rearrangement == "remove" and len(others) > 2:
                self._perform(runner, Step("remove", (others[-1],)))
            elif press % _PRESSES_PER_REBOOT == 2 and others and not opening:
                self._perform(runner, Step("reboot", (self._rng.choice(others),)))
        coverage.tally.finished += game.is_over()
        for step in (Step("wait", wait_ms=1000), Step("undo", (1,)), Step("long", (1,))):
            self._perform(runner, step)
        coverage.end_game(keeps_all=not opening)

    def _pick_press(self, runner: Runner, game: Game) -> Step:
        """Mostly a press that makes a move, and now and then a click on any tile."""
        moves = []
        for number, tile in runner.table.tiles.items():
            cell = tile.insight.cell
            for gesture, verb in _VERBS.items() if cell < game.board.size else ():
                move = game.move_for(cell, gesture, Dice(self._seed()))
                if move != NO_MOVE and game.allows(cell, move):
                    moves.append(Step(verb, (number,)))
        if moves and self._rng.random() < 0.9:
            return self._rng.choice(moves)
        return Step("click", (self._rng.choice(list(runner.table.tiles)),))

    def _perform(self, runner: Runner, step: Step) -> None:
        runner.perform(step)
        tiles = runner.table.tiles.values()
        games = [tile.insight.game for tile in tiles]
        if not games[0].is_sound():
            raise Fault("is_sound() refuses a position that play reached, so no tile could join it")
        if not runner.agreement.holds or len(set(map(_appearance, games))) > 1:
            raise Fault(
                f'after "{step}" the tiles held different games. Keep all that the game remembers '
                "in self.board, change it only in apply(), and roll dice only in move_for()"
            )
        # These results are not needed. The calls are made in case the game's code raises.
        games[0].prompt()
        for tile in tiles:
            tile.leds(runner.table.now_ms)

    def _seed(self) -> int:
        return self._rng.getrandbits(30)


def _place_beside(layout: Layout) -> tuple[int, int]:
    """An empty place that touches the last tile. Like any step's, it is relative to the first."""
    q, r = next(place for place in neighbours(layout[-1]) if place not in layout)
    return q - layout[0][0], r - layout[0][1]


def _appearance(game: Game) -> tuple[object, ...]:
    """All that must be alike on every tile."""
    board = game.board
    lights = Lights()
    game.look(0, lights)
    cells = bytes(board.owners[: board.size] + board.marks[: board.size] + board.data)
    return cells, bytes(lights.leds), game.turn(), game.is_over(), game.winner()
