"""Play a game of your own at random, and point to any line that a tile could not run.

The games are played on simulated tiles and then repeated on MicroPython with the heap locked.
That needs the program `micropython` on the PATH, or its path in HEXTILES_MICROPYTHON.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexsim.inputs.errors import InputError
from hexsim.inputs.gamefile import imported_modules, load_game_file, read_helpers
from hexsim.inputs.layouts import load_layout
from hexsim.inputs.textfile import read_text
from hextools import numbers
from hextools.progress import progress

if TYPE_CHECKING:
    from hextools.maker.probe import Timing

LAYOUTS = ("3x3", "4x4", "hex19")
FRONT_DOORS = ("hexcore.api", "hexcore.live")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the game's .py file")
    parser.add_argument(
        "--games",
        type=numbers.at_most(10_000),
        metavar="N",
        help="how many to play (default: 12, or 3 of a live game)",
    )
    parser.add_argument(
        "--layout",
        action="append",
        help=f"play on this one; may be repeated (default: {', '.join(LAYOUTS)})",
    )
    parser.add_argument(
        "--seed", type=numbers.seed, default=0, metavar="N", help="play other games"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    if args.games is not None and args.games < 1:
        raise InputError(f"--games cannot be {args.games}. Use 1 or more.")
    report = _check(args)
    print(json.dumps(report) if args.json else _describe(args.file, report))
    return 1 if report["fault"] else 0


def _check(args: argparse.Namespace) -> dict[str, Any]:
    from hextools.maker.trial import Fault, Trial
    from hextools.replay.launch import find_micropython

    game = load_game_file(args.file)[0]  # What is wrong with the file as a whole is bad input.
    trial = Trial(args.file, [load_layout(text) for text in args.layout or LAYOUTS], args.seed)
    games = args.games or (3 if game.plays_in_real_time else 12)
    fault = None
    try:
        with progress("Playing", games + 1) as advance:
            trial.play(games, advance)
            micropython = find_micropython()
            if not micropython:
                raise InputError(
                    f"{args.file} plays on the simulator, but finding allocation needs MicroPython "
                    "1.28 or later. Install its unix port (conda-forge has it for Linux, and "
                    "Homebrew for macOS; on Windows use WSL), and put it on the PATH or its "
                    "path in HEXTILES_MICROPYTHON."
                )
            trial.repeat_on(micropython)
    except Fault as found:
        fault = {"line": found.line, "message": str(found), "playing": trial.playing or None}
        fault["file"] = found.file or args.file.name
    worst = trial.probe.worst
    return {
        "fault": fault,
        **asdict(trial.tally),
        "unreached": sorted(trial.probe.unreached),
        "chip_ms": {method: round(timing.ms, 2) for method, timing in worst.items()},
        "warnings": [*_odd_imports(args.file), *_slow_methods(worst)],
    }


def _odd_imports(path: Path) -> Iterator[dict[str, Any]]:
    source = read_text(path)
    files = {f"{name}.py": text for name, text in read_helpers(path, source).items()}
    for file, text in ({path.name: source} | files).items():
        for module, line in imported_modules(text).items():
            if module.partition(".")[0] == "hexcore" and module not in FRONT_DOORS:
                message = f"import from hexcore.api in place of {module}: only that is documented"
                yield {"file": file, "line": line, "message": message}


def _slow_methods(worst: "dict[str, Timing]") -> Iterator[dict[str, Any]]:
    from hextools.maker.probe import SLOW_MS

    for method, timing in worst.items():
        if timing.ms > SLOW_MS:
            message = (
                f"{method}() would take a tile about {timing.ms:.0f} ms, mostly here. "
                f"Over {SLOW_MS} ms, its lights stutter and its links wait"
            )
            yield {"file": timing.file, "line": timing.line, "message": message}


def _describe(path: Path, report: dict[str, Any]) -> str:
    if fault := report["fault"]:
        lines = [f"{path}: {fault['message']}"]
        if number := fault["line"]:
            path = path.with_name(fault["file"])
            source = read_text(path).split("\n")[number - 1].strip()
            lines = [f"{path}, line {number}: {fault['message']}", f"    {source}"]
        if fault["playing"]:
            lines.append(f"That was on {fault['playing']}.")
        return "\n".join(lines)
    lines = [
        f"{path} is fit for tiles: nothing allocated or raised in {report['games']} random games "
        f"({report['presses']} presses; {report['finished']} games came to an end)."
    ]
    if times := ", ".join(f"{name}() {ms:.1f}" for name, ms in report["chip_ms"].items()):
        lines.append(f"The longest calls on a tile, estimated in ms: {times}.")
    for warning in report["warnings"]:
        place = f"{path.with_name(warning['file'])}, line {warning['line']}"
        lines.append(f"Warning: {place}: {warning['message']}.")
    if report["unreached"]:
        numbers = ", ".join(map(str, report["unreached"]))
        lines.append(
            f"These lines never ran, so they are unchecked: {numbers}. "
            "Try more --games, or another --layout."
        )
    return "\n".join(lines)
