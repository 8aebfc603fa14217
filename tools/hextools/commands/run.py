"""Play a scripted game on simulated tiles and draw the board."""

import argparse
import contextlib
import json
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from hexsim.inputs.errors import quoted
from hexsim.inputs.gamefile import blaming
from hexsim.inputs.scenario import load_scenario
from hexsim.playing.runner import Runner, all_failures, planned_ms
from hexsim.world.agreement import pieces
from hexsim.world.infrared import Faults
from hexsim.world.table import Table
from hextools import numbers
from hextools.game_flags import (
    add_game_flag,
    add_option_flag,
    given_options,
    only_game,
    warn_of_idle_options,
)
from hextools.output import warn
from hextools.progress import progress

_FRAME_MS = 33
_SHOW_END_MS = 3000  # Real rings show the end of the game for this long.


def _share(text: str) -> float:
    try:
        share = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a share from 0 to 1, such as 0.3")
    return share


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", type=Path, metavar="SCENARIO", help="a scenario file (TOML)")
    parser.add_argument("--seed", type=numbers.seed, metavar="N", help="decides all that is random")
    parser.add_argument(
        "--loss", type=_share, default=0.0, metavar="P", help="drop this share of datagrams"
    )
    parser.add_argument(
        "--corrupt", type=_share, default=0.0, metavar="P", help="damage this share of datagrams"
    )
    add_game_flag(parser, "play this game, or .py file, in place of the scenario's")
    add_option_flag(parser, "override one of the scenario's options; may be repeated")
    parser.add_argument(
        "--film", type=Path, metavar="FILE", help="also write the run as a .gif or .webp"
    )
    parser.add_argument(
        "--neopixel", metavar="PIN", help="also show the tiles, in real time, on rings at this pin"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    scenario = load_scenario(args.scenario, only_game(args), given_options(args))
    defaults = scenario.choice.game.options
    changed = [o.name for o in defaults if scenario.choice.options[o.name] != o.values[0]]
    warn_of_idle_options(scenario.choice, changed)
    seconds = planned_ms(scenario) // 1000 + 1
    runner = Runner(scenario, args.seed, Faults(args.loss, args.corrupt))
    with blaming(scenario.choice.path), _filming(runner, args.film) as after_step:
        with progress("Simulated seconds", seconds) as advance:
            _each_second(runner.table, advance, seconds - 1)
            with _on_rings(runner.table, args.neopixel):
                report = runner.run(after_step)
        if args.json:
            print(json.dumps(report, default=str))
        else:
            _draw(runner, report)

    failures = all_failures(scenario, report)
    for failure in failures:
        print(f"hextiles: {failure}", file=sys.stderr)
    return 1 if failures else 0


def _each_second(table: Table, action: Callable[[], None], times: int) -> None:
    def act() -> None:
        action()
        _each_second(table, action, times - 1)

    if times:
        table.call_at(table.now_ms + 1000, act)


@contextlib.contextmanager
def _filming(runner: Runner, path: Path | None) -> Iterator[Callable[[], None]]:
    """Yields a function to call after each step. The film is written when the block ends."""
    if not path:
        yield lambda: None
        return
    from hexsim.film.camera import Camera
    from hexsim.film.writer import check_film_path, write_film

    check_film_path(path)
    camera = Camera(runner)
    yield camera.after_step
    runner.table.on_print.clear()  # The film runs on past the last step. Hide those prints.
    frames = camera.finish()
    with progress("Filming", len(frames)) as advance:
        write_film(path, frames, advance)
    if camera.speed > 1:
        warn(f"the run is long, so its film is {camera.speed} times as fast.")


@contextlib.contextmanager
def _on_rings(table: Table, pin: str | None) -> Iterator[None]:
    """With a pin, the table keeps real time and shows on real rings."""
    if not pin:
        yield
        return
    from hexsim.reports.rings import Rings

    with Rings(pin, len(table.tiles)) as rings:
        start_s = time.monotonic()
        is_showing = True

        def show() -> None:
            if is_showing:
                time.sleep(max(0, start_s + table.now_ms / 1000 - time.monotonic()))
                rings.show([tile.leds(table.now_ms) for tile in table.tiles.values()])
                table.call_at(table.now_ms + _FRAME_MS, show)

        show()
        yield
        table.run_for(_SHOW_END_MS)
        is_showing = False


def _draw(runner: Runner, report: dict[str, Any]) -> None:
    from rich.console import Console

    from hexsim.reports.drawing import draw_board, draw_live, draw_steps, summarise

    console = Console(highlight=False, markup=False, emoji=False)
    game = type(pieces(runner.table)[0][0].insight.game)
    places = runner.places()
    console.print(f"{game.title or game.name} on {len(places)} tiles\n", style="bold")
    if game.plays_in_real_time:
        console.print(draw_live(list(places.values()), report, places), soft_wrap=True)
        return
    if report["steps"]:
        console.print(draw_steps(report), "")
    console.print(draw_board(list(places.values()), report, numbers=places), soft_wrap=True)
    console.print(f"\n{summarise(report)}")
