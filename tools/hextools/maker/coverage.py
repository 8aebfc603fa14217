"""Sets up tables whose tiles are recorded, and counts the code that those tiles run.

Only code that runs inside a recorded tile counts as reached, because only that is run again on
MicroPython. A recording that reached nothing new can be dropped, which keeps that replay short.
"""

from dataclasses import dataclass

from hexcore.base.dice import Dice
from hexsim.inputs.catalogue import spell
from hexsim.inputs.scenario import Scenario
from hexsim.playing.runner import Runner
from hexsim.world.simtile import Boot, SimTile
from hexsim.world.table import Table
from hextools.maker.probe import Probe
from hextools.replay.recorder import RecordedTile, Recorder


@dataclass
class Tally:
    games: int = 0
    finished: int = 0
    presses: int = 0


class ProbedTile(RecordedTile):
    def __init__(self, tile: SimTile, boot: Boot, dice: Dice, probe: Probe) -> None:
        self._probe = probe
        self.reached_new_code = False
        # The coverage points of the last step that ran any of the game, and of the last render.
        self.last_tick: frozenset[int] = frozenset()
        self.last_look: frozenset[int] = frozenset()
        probe.trail.clear()
        super().__init__(tile, boot, dice, tile.saves)
        self._take_trail()

    def step(self, now_ms: int, pressed: bool) -> int:
        self._probe.trail.clear()
        return super().step(now_ms, pressed)

    def render(self, now_ms: int) -> None:
        self._probe.trail.clear()
        super().render(now_ms)
        self.last_look = self._take_trail()

    def after_step(self, now_ms: int, is_eventful: bool) -> None:
        is_new = not self._probe.reached.issuperset(self._probe.trail)
        if self._probe.trail:
            self.last_tick = self._take_trail()
        super().after_step(now_ms, is_eventful or is_new)

    def _take_trail(self) -> frozenset[int]:
        points = frozenset(self._probe.trail)
        self._probe.trail.clear()
        if not points <= self._probe.reached:
            self._probe.reached |= points
            self.reached_new_code = True
        return points


class Coverage:
    def __init__(self, probe: Probe) -> None:
        self.probe = probe
        self.recorder = Recorder()
        self.tally = Tally()
        self.playing = ""  # The layout and options in play, for the report of a fault.
        self._cores: list[ProbedTile] = []

    def begin_game(self, scenario: Scenario, seed: int | None = None) -> Runner:
        options = "".join(f", {name} = {spell(v)}" for name, v in scenario.choice.options.items())
        count = len(scenario.layout)
        self.playing = f"{count} tile{'s' * (count != 1)}{options}"
        return Runner(scenario, seed, prepare=self._attach)

    def end_game(self, keeps_all: bool) -> None:
        """Keep for the replay either every tile's recording, or those that reached new code."""
        self.recorder.cores += [core for core in self._cores if keeps_all or core.reached_new_code]
        self._cores = []
        self.tally.games += 1
        self.playing = ""

    def _attach(self, table: Table) -> None:
        def make_core(tile: SimTile, boot: Boot) -> ProbedTile:
            self._cores.append(ProbedTile(tile, boot, table.make_dice(boot.seed), self.probe))
            return self._cores[-1]

        table.make_core = make_core
        table.on_print.clear()
