"""Playing on a simulated table, for tests that read as presses and what follows."""

from hexsim.inputs.catalogue import choose
from hexsim.inputs.layouts import parse_layout
from hexsim.inputs.scenario import Scenario
from hexsim.inputs.steps import StepReader
from hexsim.playing.runner import Runner
from hexsim.reports.outcome import outcome
from hexsim.world.infrared import Faults

NOISY = {"loss": 0.3, "corrupt": 0.1}


class Cluster:
    """Tiles that have found their layout.

    Unlike `hexsim.Cluster`, it demands agreement after every step, takes the game's options as
    keywords, and lets a test prepare the table before any tile is on it.
    """

    def __init__(
        self, layout="3x3", game="texas3step", seed=0, faults=None, dice=(), prepare=None, **options
    ):
        self.layout = parse_layout(layout) if isinstance(layout, str) else layout
        scenario = Scenario(self.layout, [], choose(game, options), list(dice))
        self.runner = Runner(scenario, seed, Faults(**(faults or {})), prepare)
        self.table = self.runner.table
        self.tiles = self.table.tiles
        self._reader = StepReader(len(self.layout))
        self.settle()

    def settle(self):
        assert self.runner.agreement.settle(), "the tiles did not agree"
        return outcome(self.table)

    def do(self, *steps):
        for text in steps:
            self.runner.perform(self._reader.read(text))
            assert self.runner.agreement.holds, f"the tiles did not agree after {text}"
        return outcome(self.table)

    def click(self, *numbers):
        return self.do(*(f"click {number}" for number in numbers))

    def pixels(self, number):
        """A tile's six (red, green, blue), as it renders them now."""
        leds = self.tiles[number].leds(self.table.now_ms)
        return [tuple(leds[at : at + 3]) for at in range(0, 18, 3)]

    def lit(self, number):
        return sum(any(pixel) for pixel in self.pixels(number))
