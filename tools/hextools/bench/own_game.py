"""Times the middle tile of nine through a short game of the user's choice."""

import time
from dataclasses import asdict
from random import Random

from hexcore.tile import Tile
from hexsim.inputs.catalogue import Choice
from hexsim.inputs.errors import InputError
from hexsim.inputs.layouts import parse_layout
from hexsim.inputs.scenario import Scenario
from hexsim.inputs.steps import Step
from hexsim.playing.runner import Runner
from hextools.bench.runtimes import CaseResult
from hextools.replay.launch import find_micropython, replay
from hextools.replay.recorder import Recorder
from hextools.replay.trace import Player

_CLICKS = 12


def time_game(choice: Choice) -> list[CaseResult]:
    """The mean time of a step, with its share of the rendering, as the case `game`."""
    rng = Random(0)
    steps = [Step("click", (rng.randint(1, 9),)) for _ in range(_CLICKS)]
    steps = [step for click in steps for step in (click, Step("wait", wait_ms=400))]
    recorder = Recorder()
    Runner(Scenario(parse_layout("3x3"), steps, choice), prepare=recorder.attach).run()
    core = recorder.cores[4]
    recorder.cores = [core]

    player = Player()
    tile = Tile(choice.registry, flash=player, **asdict(core.boot))
    began_ns = time.perf_counter_ns()
    player.play(tile, core.trace)
    results = [
        CaseResult("game", "cpython", 9, (time.perf_counter_ns() - began_ns) // player.steps, None)
    ]
    if micropython := find_micropython():
        verdict = replay(recorder, micropython, choice.path)
        if verdict.failure:
            raise InputError(
                f"on MicroPython {verdict.failure}. Find the line with: hextiles check"
            )
        results.append(
            CaseResult("game", "micropython", 9, 1000 * verdict.took_us // verdict.steps, 0)
        )
    return results
