"""Find the result of perfect play on a layout, and of each first move."""

import argparse
import json
import math
import time
from collections.abc import Callable

from hexsim.inputs.catalogue import Choice, spell
from hexsim.inputs.errors import quoted
from hexsim.inputs.layouts import load_layout
from hextools.game_flags import add_game_flags, choice_from
from hextools.progress import progress

DEFAULT_TIME_LIMIT_S = 60.0


def _seconds(text: str) -> float:
    try:
        seconds = float(text.strip().removesuffix("s"))
    except ValueError:
        seconds = 0
    if not 0 < seconds < 1e9:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number of seconds, such as 10")
    return seconds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "layout", metavar="LAYOUT", help="a name (3x3, hex19), a picture, or a file that holds one"
    )
    parser.add_argument(
        "--time-limit",
        type=_seconds,
        default=DEFAULT_TIME_LIMIT_S,
        metavar="SECONDS",
        help=f"stop then, with what is known (default {DEFAULT_TIME_LIMIT_S:g})",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_game_flags(parser)


def run(args: argparse.Namespace) -> int:
    from rich.console import Console

    from hexsim.solver.limits import Deadline
    from hexsim.solver.solution import solve
    from hexsim.solver.verdict import draw_solution

    layout = load_layout(args.layout)
    choice = choice_from(args)
    with progress("Solving, in seconds", math.ceil(args.time_limit)) as advance:
        report = solve(choice, layout, Deadline(args.time_limit, _ticking_clock(advance)))
    if args.json:
        print(json.dumps(report))
        return 0
    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
    console.print(f"{_heading(choice, len(layout))}\n", style="bold")
    console.print(draw_solution(layout, report, args.time_limit))
    return 0


def _ticking_clock(on_second: Callable[[], None]) -> Callable[[], float]:
    """Nobody knows how much of a search is left, so the progress shown is the time it has used."""
    next_tick = time.monotonic() + 1

    def clock() -> float:
        nonlocal next_tick
        now = time.monotonic()
        while now >= next_tick:
            next_tick += 1
            on_second()
        return now

    return clock


def _heading(choice: Choice, tiles: int) -> str:
    game = choice.game
    chosen = choice.options
    changed = [
        f"{o.name} {spell(chosen[o.name])}" for o in game.options if chosen[o.name] != o.values[0]
    ]
    return ", ".join([f"{game.title or game.name} on {tiles} tiles", *changed])
