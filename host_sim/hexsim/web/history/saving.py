"""Writes a simulation's recorded actions as a scenario file that replays to the same board.

Steps with their times always replay exactly. Plain steps, such as "click 5", are easier to read and
edit, but lose the timing on which a clash, a hurried click or a sleep depends. So they are used
only if a trial run of them ends in the same way. The text of each maker's game goes into the file,
so that the file replays wherever it is put.
"""

import itertools
import json
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hexcore.player.button import HOLD_MS
from hexcore.player.panel import STAGE_MS
from hexcore.rules.gestures import LONG_PRESS_MS
from hexsim.inputs.errors import InputError
from hexsim.inputs.layouts import draw_layout
from hexsim.inputs.packing import GameFiles, GameToTeach
from hexsim.inputs.scenario import Scenario
from hexsim.inputs.steps import FAULT_VERBS, MAX_WAIT_MS, Step
from hexsim.inputs.textfile import MAX_FILE_BYTES
from hexsim.playing.runner import Runner
from hexsim.reports.outcome import outcome
from hexsim.web.realtime.simulation import Simulation
from hexsim.world.simtile import Flight

TRIAL_CPU_S = 5.0
_cpu_time = getattr(time, "thread_time", time.perf_counter)  # A browser has no threads.
_EXPECTED = ("result", "winner", "turn", "board")


@dataclass(frozen=True)
class Recording:
    """All that saving needs, detached from the table so that another thread can work on it."""

    timed: Scenario
    # Every roll of the die, in order.
    rolled: list[int]
    ending: dict[str, Any] | None  # None if the tiles had not come to rest.
    own_game: GameToTeach | None = None  # The maker's game that the tiles were laid with.

    @classmethod
    def of(
        cls, sim: Simulation, crashed: bool = False, own_game: GameToTeach | None = None
    ) -> "Recording":
        scheduled = [edge for edge in sim.scheduled if edge.tiles[0] in sim.table.tiles]
        scheduled.sort(key=lambda edge: edge.at_ms or 0)
        end_ms = max(sim.now_ms, scheduled[-1].at_ms or 0) if scheduled else sim.now_ms
        steps = [*sim.journal, *scheduled, Step("wait", at_ms=end_ms)]
        is_at_rest = not (crashed or sim.is_real_time) and sim.is_waiting_for_a_person
        ending = outcome(sim.table) if is_at_rest else None
        if ending and "board" not in ending:
            ending = None  # A live game never comes to rest, and all its timing matters.
        return cls(replace(sim.start, steps=steps), list(sim.runner.dice.rolled), ending, own_game)

    def to_text(self, trial_cpu_s: float = TRIAL_CPU_S) -> str:
        """The scenario file. It has plain steps if they pass a trial within `trial_cpu_s`."""
        scenario = self.timed
        if self.ending:
            plain = replace(scenario, steps=_plain_steps(scenario.steps), dice=self.rolled)
            if _trial(plain, trial_cpu_s) == self.ending:
                scenario = plain
            expect = {key: self.ending[key] for key in _EXPECTED if self.ending[key] is not None}
            scenario = replace(scenario, expect=expect)
        text = write_scenario(scenario, self.own_game)
        is_too_late = any((step.at_ms or 0) > MAX_WAIT_MS for step in scenario.steps)
        if is_too_late or len(text.encode()) > MAX_FILE_BYTES:
            raise InputError("This table's history is too long for one file. Start a new game.")
        return text


def saved_name(path: Path) -> str:
    """What a saved scenario calls a game's file. A sketch is saved as its translation."""
    return f"{path.stem}.py"


def write_scenario(scenario: Scenario, own_game: GameToTeach | None = None) -> str:
    choice = scenario.choice
    sources: dict[str, GameFiles] = {}

    def name_of(game: GameToTeach) -> str:
        """Later versions of one file are told apart by a number, as in "2/mygame.py"."""
        name = saved_name(game.path)
        names = itertools.chain([name], (f"{count}/{name}" for count in itertools.count(2)))
        return next(each for each in names if sources.setdefault(each, game.files) == game.files)

    game = name_of(own_game) if own_game else choice.path.name if choice.path else choice.game.name
    steps = [
        replace(step, file=name_of(step.taught_game)) if step.taught_game else step
        for step in scenario.steps
    ]
    lines = [
        "# Replay this with `hextiles run`, or open it in `hextiles play`.",
        f'layout = """\n{draw_layout(scenario.layout)}\n"""',
        f"game = {_toml(game)}",
        f"seed = {scenario.seed}",
        *([f"computer = {choice.seats}", f'skill = "{choice.skill}"'] if choice.seats else []),
        *([f"dice = {scenario.dice}"] if scenario.dice else []),
        "steps = [",
        *(f"    {_toml(str(step))}," for step in steps),
        "]",
    ]
    for title, table in (("options", choice.changed_options), ("expect", scenario.expect)):
        if table:
            lines += ["", f"[{title}]"]
            lines += [f"{_key(key)} = {_toml(value)}" for key, value in table.items()]
    for name, files in sources.items():
        lines += ["", f"[sources.{_toml(name)}]", f"source = {_toml_lines(files.source)}"]
        lines += [
            f"helpers.{_key(key)} = {_toml_lines(text)}" for key, text in files.helpers.items()
        ]
    return "\n".join(lines) + "\n"


def _toml(value: object) -> str:
    # JSON writes text, numbers and lists just as TOML does.
    return json.dumps(value, ensure_ascii=False)


def _toml_lines(text: str) -> str:
    """Source text as it was written, if a TOML literal can hold it, and otherwise escaped."""
    if "'''" in text or not text.replace("\n", "").replace("\t", "").isprintable():
        escaped = (c if c.isprintable() else f"\\U{ord(c):08x}" for c in _toml(text))
        return "".join(escaped)
    return f"'''\n{text}'''"


def _key(name: str) -> str:
    return name if name.isascii() and name.isidentifier() else _toml(name)


def _plain_steps(journal: list[Step]) -> list[Step]:
    """Drop the times, and turn each press and its release into one gesture."""
    steps: list[Step] = []
    down_ms: dict[int, int] = {}
    last_ms = -1
    for step in journal:
        now_ms = step.at_ms or 0
        if step.verb == "down":
            down_ms.update(dict.fromkeys(step.tiles, now_ms))
        elif step.verb == "up":
            if tiles := tuple(number for number in step.tiles if number in down_ms):
                held_ms = now_ms - min(down_ms.pop(number) for number in tiles)
                verb = "click" if held_ms < LONG_PRESS_MS else "long"
                if held_ms > HOLD_MS:
                    verb = {1: "undo", 2: "sleep"}.get((held_ms - HOLD_MS) // STAGE_MS, "hold")
                if now_ms == last_ms and steps[-1].verb == verb:
                    tiles = tuple(dict.fromkeys(steps.pop().tiles + tiles))
                steps.append(Step(verb, tiles))
                last_ms = now_ms
        elif step.verb != "wait":
            if step.verb in FAULT_VERBS and steps and steps[-1].verb == step.verb:
                steps.pop()  # Only the last setting of a workbench slider matters.
            steps.append(replace(step, at_ms=None))
    return steps


def _trial(scenario: Scenario, cpu_s: float) -> dict[str, Any] | None:
    """How the scenario ends, or None if its tiles disagree or finding out takes too long."""
    deadline = _cpu_time() + cpu_s

    def check_time(_: Flight) -> None:
        if _cpu_time() > deadline:
            raise TimeoutError

    try:
        runner = Runner(scenario, prepare=lambda table: table.on_print.clear())
        runner.table.on_datagram.append(check_time)
        report = runner.run()
        return outcome(runner.table) if report["agreed"] and not report["failures"] else None
    except (TimeoutError, InputError):  # With other timing, a maker's game may even crash.
        return None
