"""Play a game of your own, and point to any line that a tile could not run.

Simulated tiles play it until they reach no new lines. What they did is then repeated on MicroPython
with the heap locked: on `micropython` if it is on the PATH or named in HEXTILES_MICROPYTHON, and
otherwise on its WebAssembly build, which needs Node.js.
"""

import argparse
import json
import warnings
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexsim.inputs.errors import GameWarning, InputError
from hexsim.inputs.gamefile import load_game_file
from hexsim.inputs.layouts import load_layout
from hexsim.inputs.scenario import load_scenario
from hexsim.inputs.source_lines import SourceLine
from hextools import numbers
from hextools.progress import progress

if TYPE_CHECKING:
    from hextools.maker.checker import Checker
    from hextools.maker.fault import Fault

BOARD_LAYOUTS = ("3x3", "4x4", "hex19", "tri6")
LIVE_LAYOUTS = ("hex7", "2x1", "tri3", "1x1", "4x1", "hex19")
_MOST_LINES_SHOWN = 12
_NEEDS_MICROPYTHON = (
    "finding allocation needs MicroPython. Install Node.js, and check will fetch MicroPython's "
    "WebAssembly build. Or put its unix port, version 1.28 or later, on the PATH. If "
    "HEXTILES_MICROPYTHON is set, it must name that program, or the WebAssembly build's folder."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the game's .py file, or a sketch")
    parser.add_argument(
        "--scenario",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="also check all that this scenario reaches; may be repeated",
    )
    parser.add_argument(
        "--games",
        type=numbers.at_most(10_000),
        metavar="N",
        help="play exactly this many (default: until no new lines are reached)",
    )
    parser.add_argument(
        "--layout",
        action="append",
        help="play on this one; may be repeated (default: several, of up to 19 tiles)",
    )
    parser.add_argument(
        "--seed", type=numbers.seed, default=0, metavar="N", help="play other games"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    from hextools.maker.checker import Checker
    from hextools.maker.fault import Fault
    from hextools.replay.launch import find_micropython
    from hextools.replay.wasm import find_wasm

    if args.games is not None and args.games < 1:
        raise InputError(f"--games cannot be {args.games}. Use 1 or more.")
    # Other commands warn of a game that sets a reserved attribute. This one reports it as a fault.
    warnings.filterwarnings("ignore", r".* belongs to the tile", GameWarning)
    game = load_game_file(args.file)[0]  # A file that does not load is bad input, and not a fault.
    scenarios = {path: load_scenario(path, args.file) for path in args.scenario}
    names = args.layout or (LIVE_LAYOUTS if game.plays_in_real_time else BOARD_LAYOUTS)
    layouts = [load_layout(name) for name in names]
    checker = Checker(args.file, game, args.seed)
    micropython = find_micropython() or find_wasm()
    fault = None
    try:
        checker.read()
        with progress("Playing", args.games and len(scenarios) + args.games + 1) as advance:
            checker.play(scenarios, layouts, args.games, micropython, advance)
            if not micropython:
                raise InputError(f"{args.file} plays on the simulator, but {_NEEDS_MICROPYTHON}")
            checker.replay_on(micropython)
        checker.compile()
    except Fault as found:
        fault = found
    if args.json:
        print(json.dumps(_report(args.file, checker, fault)))
    else:
        lines = _fault_lines(args.file, checker, fault) if fault else _verdict(args.file, checker)
        print("\n".join(lines))
    return 1 if fault else 0


def _report(path: Path, checker: "Checker", fault: "Fault | None") -> dict[str, Any]:
    def place(line: SourceLine | None) -> dict[str, Any]:
        return {"file": (line.path if line else path).name, "line": (line and line.number) or None}

    unreached = checker.probe.unreached_lines()
    playing = checker.coverage.playing or None
    return {
        "verdict": "fault" if fault else "incomplete" if unreached else "fit",
        "fault": fault and {**place(fault.line), "message": str(fault), "playing": playing},
        **asdict(checker.coverage.tally),
        "unreached": [line.number for line in unreached if line.path == path],
        "unreached_lines": [place(line) for line in unreached],
        "partly_reached_lines": [place(line) for line in checker.probe.partly_reached_lines()],
        "chip_ms": {method: round(timing.ms, 2) for method, timing in checker.probe.worst.items()},
        "warnings": [{**place(line), "message": text} for line, text in checker.warnings()],
    }


def _fault_lines(path: Path, checker: "Checker", fault: "Fault") -> Iterable[str]:
    yield f"{fault.line or path}: {fault}"
    if fault.line and fault.line.text and not fault.details:
        yield f"    {fault.line.text}"
    yield from fault.details
    if checker.coverage.playing:
        yield f"The game was on {checker.coverage.playing}."


def _verdict(path: Path, checker: "Checker") -> Iterable[str]:
    tally, probe = checker.coverage.tally, checker.probe
    found = "nothing raised" if checker.findings.allocates else "nothing allocated or raised"
    played = f"{tally.games} game{'s' * (tally.games != 1)} ({tally.presses} presses)"
    if unreached := probe.unreached_lines():
        yield f"The check of {path} is incomplete: {found} in {played}, but these lines never ran:"
        yield from (f"  {line}: {line.text}" for line in unreached[:_MOST_LINES_SHOWN])
        if rest := unreached[_MOST_LINES_SHOWN:]:
            yield f"  and {_line_numbers(rest)}"
        yield "To check them, give a scenario that reaches them with --scenario, or try --seed."
    else:
        yield f"{path} is fit for tiles: every line ran, and {found} in {played}."
    if partly := probe.partly_reached_lines():
        yield f"A part of each of these lines was always skipped: {_line_numbers(partly)}."
    if times := ", ".join(f"{name}() {timing.ms:.1f}" for name, timing in probe.worst.items()):
        yield f"The longest calls on a tile, estimated in ms: {times}."
    for line, message in checker.warnings():
        yield f"Warning: {line if line.number else line.path}: {message}."


def _line_numbers(lines: list[SourceLine]) -> str:
    by_file: dict[str, list[str]] = {}
    for line in lines:
        by_file.setdefault(line.path.name, []).append(str(line.number))
    return "; ".join(f"{', '.join(found)} in {file}" for file, found in by_file.items())
