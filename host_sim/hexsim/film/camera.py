"""Samples a table at a steady rate, and works out where each tile is drawn in each frame."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from hexcore.rules.lights import COLOURS
from hexsim.inputs.steps import Step, press_lengths
from hexsim.playing.runner import Runner, planned_ms
from hexsim.world.simtile import SimTile

FRAME_MS = 50
MOST_FRAMES = 1500  # A longer run is filmed faster than life.
ROW_HEIGHT = math.sqrt(3) / 2  # One unit is a tile's width.

_ENDING_MS = 1500  # Filmed after the last step.
_PAUSE_MS = 700  # Added after each move of a board game, which a scenario plays too fast to follow.
_GLIDE = 0.55  # The share of the way to its place that a tile covers in one frame.
_CARRY_FRAMES = 18
_TOUCH_FADE = 0.2  # How much the ring that marks a press fades in one frame.
_RAISED_BY = 0.2


@dataclass(frozen=True)
class Pose:
    """One tile in one frame."""

    x: float
    y: float
    sixths: float  # The direction of face 0.
    size: float
    is_raised: bool
    touch: float  # 1 while its button is down. It fades to 0 afterwards.
    leds: bytes
    symbol: str  # The symbol of the tile's owner, in a board game.
    symbol_colour: int | None


Frame = dict[int, Pose]  # By tile number.


class Camera:
    def __init__(self, runner: Runner) -> None:
        """Make it before the run begins, and call `after_step` after each step."""
        self._runner = runner
        self._table = runner.table
        self._frames: list[Frame] = []
        self._presses: dict[int, int] = {}
        self._is_filming = True
        self.speed = math.ceil((planned_ms(runner.scenario) + 1) / (MOST_FRAMES * FRAME_MS))
        self._table.call_at(self._table.now_ms, self._sample)

    def after_step(self) -> None:
        """After a press in a board game, add a pause to the film.

        The lights go on animating in the pause, but no simulated time passes.
        """
        steps, done = self._runner.scenario.steps, len(self._runner.records)
        later = [step for step in steps[done:] if not step.expectation]
        if later and _needs_pause(steps[done - 1], later[0]) and not self._is_live():
            for ahead_ms in range(0, _PAUSE_MS, self.speed * FRAME_MS):
                self._keep(self._table.now_ms + ahead_ms)

    def finish(self) -> list[Frame]:
        """Film a moment more, and return the frames. Take the run's report first."""
        self._table.run_for(_ENDING_MS)
        self._is_filming = False
        frames = list(itertools.dropwhile(_is_dark, self._frames)) or self._frames
        for number in {number for frame in frames for number in frame}:
            _carry(frames, number)
        return list(_glide(frames))

    def _is_live(self) -> bool:
        return any(tile.core and tile.insight.live_game for tile in self._table.tiles.values())

    def _sample(self) -> None:
        if self._is_filming:
            self._keep(self._table.now_ms)
            self._table.call_at(self._table.now_ms + self.speed * FRAME_MS, self._sample)

    def _keep(self, time_ms: float) -> None:
        tiles = self._table.tiles.items()
        self._frames.append({number: self._pose(tile, time_ms) for number, tile in tiles})
        if len(self._frames) > MOST_FRAMES + _ENDING_MS // FRAME_MS:
            self._frames = self._frames[::2]
            self.speed *= 2

    def _pose(self, tile: SimTile, time_ms: float) -> Pose:
        # A press that began and ended between two frames is shown too.
        is_pressed = tile.pressed or tile.presses != self._presses.get(tile.number, 0)
        self._presses[tile.number] = tile.presses
        q, r = tile.place
        is_raised = tile.layer != 0
        return Pose(
            q + r / 2,
            r * ROW_HEIGHT - _RAISED_BY * is_raised,
            tile.rotation,
            1.08 if is_raised else 0.94 if is_pressed else 1,
            is_raised,
            float(is_pressed),
            tile.leds(time_ms),
            *_symbol(tile),
        )


def _needs_pause(step: Step, next_step: Step) -> bool:
    return bool(press_lengths(step)) and next_step.verb != "wait" and next_step.at_ms is None


def _is_dark(frame: Frame) -> bool:
    """Whether nothing is lit or touched, as while the tiles start.

    A film begins after such frames, because some viewers show only its first frame.
    """
    return not any(any(pose.leds) or pose.touch or pose.is_raised for pose in frame.values())


def _symbol(tile: SimTile) -> tuple[str, int | None]:
    if not tile.core or tile.insight.live_game or tile.insight.in_menu or not tile.insight.owner:
        return "", None
    game, owner = tile.insight.game, tile.insight.owner
    holders = (p for p in range(1, game.players + 1) if game.symbol_of(p) == owner)
    colour = next((game.colour(player) for player in holders), -1)
    return str(game.symbol_name(owner)), COLOURS[colour] if colour >= 0 else None


def _carry(frames: list[Frame], number: int) -> None:
    """A tile in the air has no place. Show it on its way to where it will be put down."""
    raised_for = 0
    for index, frame in enumerate(frames):
        landed = frame.get(number)
        if landed and not landed.is_raised:
            count = min(raised_for, _CARRY_FRAMES)
            for done, earlier in enumerate(frames[index - count : index], 1):
                pose = earlier[number]
                share = (1 - math.cos(math.pi * done / count)) / 2
                earlier[number] = replace(
                    pose,
                    x=pose.x + share * (landed.x - pose.x),
                    y=pose.y + share * (landed.y - _RAISED_BY - pose.y),
                    sixths=pose.sixths + share * _shortest_turn(pose.sixths, landed.sixths),
                )
        raised_for = raised_for + 1 if landed and landed.is_raised else 0


def _glide(frames: list[Frame]) -> Iterator[Frame]:
    """Let each tile ease towards its pose. One that is added grows from half its size."""
    shown = frames[0]
    for frame in frames:
        shown = {
            number: _towards(shown.get(number) or replace(pose, size=0.5), pose)
            for number, pose in frame.items()
        }
        yield shown


def _towards(shown: Pose, goal: Pose) -> Pose:
    def eased(value: float, left: float) -> float:
        return value - left * (1 - _GLIDE) if abs(left) > 0.01 else value

    return replace(
        goal,
        x=eased(goal.x, goal.x - shown.x),
        y=eased(goal.y, goal.y - shown.y),
        sixths=eased(goal.sixths, _shortest_turn(shown.sixths, goal.sixths)),
        size=eased(goal.size, goal.size - shown.size),
        touch=max(goal.touch, round(shown.touch - _TOUCH_FADE, 2)),
    )


def _shortest_turn(from_sixths: float, to_sixths: float) -> float:
    return (to_sixths - from_sixths + 3) % 6 - 3
