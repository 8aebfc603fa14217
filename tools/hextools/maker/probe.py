"""Loads a maker's game with instruments in it, for what a laptop's MicroPython cannot show.

The probe notes which statements run, and adds up what they would cost on the chip. It also checks
each result of arithmetic, because small integers have 63 bits on a laptop and only 31 on a tile.
"""

import ast
import functools
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hexcore.base.hashing import MAX_NUMBER
from hexcore.blinks import Sketch
from hexcore.live import LiveGame
from hexcore.rules.game import Game
from hexsim.inputs.game_program import SLEEP_HOOK
from hexsim.inputs.gamefile import run_game_file, texts_of
from hexsim.inputs.reserved_names import describe_clash
from hexsim.inputs.source_lines import SourceLine, source_line
from hexsim.inputs.stuck import GameStuck
from hextools.maker import instrument
from hextools.maker.fault import Fault
from hextools.maker.instrument import Instrumenter, Point, laptop_only_functions

SLOW_MS = 20  # A frame of the lights.
TOO_SLOW_MS = 500  # The watchdog allows 4000, but a real chip is slower than the estimate.

# A tile sets a game aside when an unbroken run of slow calls has taken this long in all.
_MOST_HOGGED_MS = 3000
_HOGGING_MS = 100  # A call is slow if it takes longer than this.
_CALLED_EACH_FRAME = ("tick", "look", "loop")
_TIMED = (
    *("move_for", "allows", "apply", "tick", "look", "deal_board", "tiles_added", "start"),
    *("worth", "is_sound", "move_for_missing", "layout_problem"),
)
_TIMED_IN_SKETCH = ("declare", "setup", "loop")
_LAPTOP_ONLY_LIVE = ("facts", "instruction")
_LAPTOP_ONLY = (*_LAPTOP_ONLY_LIVE, "symbol_name", "chances", "player_name", "prompt")
_LOOP_PASSES = 512  # The cost of a call so far is added up once in this many passes of any loop.


@dataclass(frozen=True)
class Timing:
    ms: float
    line: SourceLine  # The line that took most of that time.


class FaultInGame(GameStuck):
    """Raised inside the game, so that the traceback names the line and the game cannot catch it."""


class Probe:
    def __init__(self, path: Path, plain: type[Any]) -> None:
        """`plain` is the same game, loaded with no instruments."""
        self.worst: dict[str, Timing] = {}  # By method.
        self.total_ms = 0.0  # What all calls so far would have taken on a chip.
        self.trail: list[int] = []  # The points that have run since the caller last cleared it.
        self.reached: set[int] = set()  # The caller adds those that ran on a recorded tile.
        self.on_large_number: Callable[[], None] = _refuse_large_number
        self._texts = texts_of(plain)
        self._points: list[Point] = []
        self._depth = self._call_began_at = self._loop_passes = self._slept_at = 0
        self._slept_us = 0.0
        self._hogged_ms: defaultdict[tuple[str, int], float] = defaultdict(float)
        trees = self._instrument(plain)
        self._costs_us = [point.cost_us for point in self._points]
        self._statements = {n for n, point in enumerate(self._points) if point.is_statement}
        names: dict[str, object] = {
            instrument.REACH: self.trail.append,
            instrument.LOOP: self._loop,
            instrument.NUMBER: self._number,
            instrument.STORE: _refuse_reserved_name,
            instrument.TIMED: self._timed,
            SLEEP_HOOK: self._sleep,
        }
        self.game = run_game_file(
            path, trees[path], names, lambda file, text: trees.get(file, text)
        )

    @property
    def has_reached_all_lines(self) -> bool:
        return self._statements <= self.reached

    @property
    def has_reached_all_parts(self) -> bool:
        return len(self.reached) == len(self._points)

    def unreached_lines(self) -> list[SourceLine]:
        return sorted({self.line_of(point) for point in self._statements - self.reached})

    def partly_reached_lines(self) -> list[SourceLine]:
        """Those that ran, but for a part such as one side of a conditional expression."""
        missed = set(range(len(self._points))) - self.reached
        return sorted(set(map(self.line_of, missed)) - set(self.unreached_lines()))

    def line_of(self, number: int) -> SourceLine:
        point = self._points[number]
        return source_line(point.path, self._texts[point.path], point.line)

    def _instrument(self, plain: type[Any]) -> dict[Path, ast.Module]:
        trees = {}
        for file, text in self._texts.items():
            try:
                trees[file] = ast.parse(text, str(file))
            except SyntaxError:  # A helper that is imported late. Its import will report this.
                continue
        is_live, is_sketch = plain.plays_in_real_time, issubclass(plain, Sketch)
        skipped = laptop_only_functions(
            trees.values(),
            _LAPTOP_ONLY_LIVE if is_live else _LAPTOP_ONLY,
            dir(Sketch if is_sketch else LiveGame if is_live else Game),
        )
        for file, tree in trees.items():
            timed = _TIMED_IN_SKETCH if is_sketch else _TIMED
            Instrumenter(file, self._points, skipped, timed).visit(tree)
            ast.fix_missing_locations(tree)
        return trees

    def _timed(self, method: Callable[..., Any]) -> Callable[..., Any]:
        name = method.__name__

        @functools.wraps(method)
        def timed(*arguments: object, **keywords: object) -> Any:
            if self._depth:
                return method(*arguments, **keywords)
            self._depth, self._call_began_at, self._slept_us = 1, len(self.trail), 0
            try:
                result = method(*arguments, **keywords)
            finally:
                self._depth = 0
            self._note_call(name, id(arguments[0]))
            return result

        return timed

    def _note_call(self, method: str, game_id: int) -> None:
        worst, spent_ms = self.worst.get(method), self._spent_ms()
        self.total_ms += spent_ms
        if spent_ms > (worst.ms if worst else 0):
            self.worst[method] = Timing(spent_ms, self.line_of(self._costliest_point()))
        if spent_ms <= _HOGGING_MS:
            self._hogged_ms.pop((method, game_id), None)
        elif method in _CALLED_EACH_FRAME:
            self._hogged_ms[method, game_id] += spent_ms
            if self._hogged_ms[method, game_id] > _MOST_HOGGED_MS:
                raise Fault(
                    f"{method}() would take a tile about {spent_ms:.0f} ms each time, mostly here. "
                    f"A tile sets aside a game that keeps taking over {_HOGGING_MS} ms",
                    self.line_of(self._costliest_point()),
                )

    def _spent_ms(self) -> float:
        """The time that the current call into the game would have taken on a tile so far."""
        points = self.trail[self._call_began_at :]
        return (self._slept_us + sum(map(self._costs_us.__getitem__, points))) / 1000

    def _costliest_point(self) -> int:
        if self._slept_us:
            return self._slept_at
        counts = Counter(self.trail[self._call_began_at :])
        return max(counts, key=lambda point: counts[point] * self._costs_us[point])

    def _loop(self, point: int) -> None:
        self.trail.append(point)
        self._loop_passes += 1
        if self._depth and not self._loop_passes % _LOOP_PASSES and self._spent_ms() > TOO_SLOW_MS:
            raise FaultInGame(
                f"this loop does not end, or would take a tile over {TOO_SLOW_MS} ms in one call, "
                "and its watchdog would reset it"
            )

    def _sleep(self, duration_ms: float) -> None:
        if self._depth:
            self._slept_us += 1000 * duration_ms
            self._slept_at = self.trail[-1]

    def _number(self, value: object) -> object:
        if type(value) is int and not -MAX_NUMBER - 1 <= value <= MAX_NUMBER:
            self.on_large_number()
        return value


def _refuse_large_number() -> None:
    raise FaultInGame("a number of 2**30 or more allocates on a tile")


def _refuse_reserved_name(owner: object, name: str) -> None:
    if isinstance(owner, LiveGame):
        raise FaultInGame(describe_clash(name))
