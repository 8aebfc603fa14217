"""Figures for a whole cluster that plays one move a second: its speed, and the simulator's."""

import statistics
import time
from dataclasses import dataclass
from random import Random

from hexcore.comms.wire import MOVE_FRAME_BYTES
from hexsim.inputs.catalogue import choose
from hexsim.inputs.layouts import neighbours, parse_layout, widths
from hexsim.inputs.scenario import Scenario
from hexsim.inputs.steps import Step
from hexsim.playing.runner import Runner
from hexsim.world.infrared import BITS_PER_BYTE, Faults
from hexsim.world.table import FORWARDING_SHARE

LAYOUTS = ("3x3", "hex19", "hex61", "hex169")
LOSSES = (0.0, 0.3)


@dataclass(frozen=True)
class ClusterResult:
    tiles: int
    loss: float
    settled_ms: float  # Each of these is a median over the moves.
    latency_ratio: float  # Against hops * (one move's airtime + a step that forwards it).
    bytes_ratio: float  # All bytes sent until then, against one move for each link.
    times_real_time: float


class RandomPlay:
    """Random games of Texas3Step on one of the convex layouts."""

    def __init__(self, layout_name: str, loss: float = 0, length: int = 0) -> None:
        self.layout = parse_layout(layout_name)
        choice = choose(options={"length": length or (3 if len(self.layout) < 20 else 6)})
        self.runner = Runner(Scenario(self.layout, [], choice), faults=Faults(loss))
        self._rng = Random(layout_name)
        self.runner.run()
        self._last = self.runner.perform(Step("wait", wait_ms=3000))

    def start_again_if_over(self) -> None:
        if self._last["result"] != "open":
            self.runner.perform(Step("long", (1,)))
            self._last = self.runner.perform(Step("wait", wait_ms=1000))

    def play_one_second(self) -> tuple[int, float, int]:
        """Returns the move's hops, the time that it took and the bytes that it cost."""
        table = self.runner.table
        start_ms = table.now_ms
        index = self._rng.choice([i for i, owner in enumerate(self._last["board"]) if not owner])
        self._last = self.runner.perform(Step("click", (index + 1,)))
        table.run_until(start_ms + 1000)
        hops = max(max(widths([self.layout[index], place])) - 1 for place in self.layout)
        return hops, self._last["settled_ms"], self._last["air_bytes"]


def measure_cluster(layout_name: str, loss: float, moves: int = 30) -> ClusterResult:
    match = RandomPlay(layout_name, loss)
    table = match.runner.table
    airtime_ms = 1000 * MOVE_FRAME_BYTES * BITS_PER_BYTE / table.baud
    hop_ms = airtime_ms + FORWARDING_SHARE * table.loop_ms
    links = sum(bool(table.tile_at(p)) for place in match.layout for p in neighbours(place)) / 2
    samples = []
    for _ in range(moves):
        match.start_again_if_over()
        began_s = time.process_time()
        hops, settled_ms, air_bytes = match.play_one_second()
        speed = 1 / max(time.process_time() - began_s, 1e-6)
        samples.append(
            (settled_ms, settled_ms / hops / hop_ms, air_bytes / links / MOVE_FRAME_BYTES, speed)
        )
    medians = (round(statistics.median(column), 2) for column in zip(*samples, strict=True))
    return ClusterResult(len(match.layout), loss, *medians)
