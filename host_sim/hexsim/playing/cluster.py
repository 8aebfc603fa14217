"""The plain way to play on simulated tiles from Python."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hexcore.rules.playable import Playable
from hexsim.inputs.catalogue import choose
from hexsim.inputs.crashes import blaming
from hexsim.inputs.layouts import Layout, load_layout
from hexsim.inputs.scenario import Scenario
from hexsim.inputs.steps import StepReader
from hexsim.playing.runner import Runner
from hexsim.world.infrared import Faults


class Cluster:
    """Simulated tiles that have worked out their layout.

    Each method carries out steps, and returns the same data as `hextiles run --json`.
    """

    def __init__(
        self,
        layout: str | Layout = "3x3",
        game: str | Path | type[Playable] = "texas3step",
        options: Mapping[str, object] | None = None,
        seed: int = 0,
        faults: Faults | None = None,
        dice: Sequence[int] = (),
        computer: Sequence[int] = (),
        skill: str = "best",
    ) -> None:
        """The game is a built-in one's name, the path of a maker's file, or a class."""
        places = load_layout(layout) if isinstance(layout, str) else layout
        choice = choose(game, options).with_seats(computer, skill)
        choice.check_layout(places)
        self._reader = StepReader(len(places), places, math.inf)
        self._runner = Runner(Scenario(places, [], choice, list(dice), seed), faults=faults)
        self._runner.run()
        self.table = self._runner.table
        self._raise_failures()

    def do(self, *steps: str) -> dict[str, Any]:
        """Carry out steps, written as in a scenario file.

        An `expect` step that is not met, or a turn that does not end, raises AssertionError.
        """
        __tracebackhide__ = True  # So that pytest points at the caller's line.
        for text in steps:
            self._runner.perform(self._reader.read(text))
            self._raise_failures()
        with blaming(self.table.choice.path):
            return self._runner.report()

    def click(self, *tiles: int) -> dict[str, Any]:
        """Click these tiles, one after another."""
        return self.do(*(f"click {number}" for number in tiles))

    def wait(self, ms: int) -> dict[str, Any]:
        return self.do(f"wait {ms}")

    def _raise_failures(self) -> None:
        __tracebackhide__ = True
        if self._runner.failures:
            raise AssertionError(self._runner.failures.pop())
