"""Time the core on CPython, on MicroPython if it is found, and on a tile."""

import argparse
import json
import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from hexsim.inputs.catalogue import choose
from hexsim.inputs.errors import InputError
from hexsim.inputs.gamefile import blaming
from hexsim.inputs.textfile import read_text
from hextools.game_flags import add_game_flag, only_game
from hextools.progress import progress

Record = dict[str, Any]
# A case whose name has one of these endings is a slow version, which the real one is compared with.
_BASELINES = {"_walk": "a plain walk", "_plain": "plain bytecode"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", metavar="P", help="also time the deployed tile at this port")
    parser.add_argument(
        "--cluster", action="store_true", help="also measure simulated clusters (a few minutes)"
    )
    add_game_flag(parser, "also time a tile's steps in this game, or .py file")
    parser.add_argument("--save", type=Path, metavar="FILE", help="keep this run, as JSON")
    parser.add_argument("--compare", type=Path, metavar="FILE", help="compare with a saved run")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    saved = load_run(args.compare) if args.compare else {}
    if args.save and os.path.exists(args.save):
        load_run(args.save)  # Only a saved run is ever overwritten.
    game = only_game(args)
    choice = choose(game) if game else None
    report: dict[str, Any] = {"results": _time_core(args.port)}
    if choice:
        from hextools.bench.own_game import time_game

        with blaming(choice.path):
            report["results"] += map(asdict, time_game(choice))
    for result in report["results"]:
        if _key(result) in saved:
            result["saved_ns_per_call"] = saved[_key(result)]
    if args.cluster:
        report["cluster"] = _measure_clusters()
        report["live"] = _measure_live()
        report["spreading"] = _measure_updates()
    if args.json:
        print(json.dumps(report))
    else:
        _draw(report)
    if args.save:
        try:
            args.save.write_text(json.dumps(report, indent=1) + "\n", encoding="utf-8")
        except OSError as error:
            raise InputError(f"{args.save} cannot be written: {error.strerror}.") from None
    return 0


def _time_core(port: str | None) -> list[Record]:
    from hextools.bench import runtimes
    from hextools.bench.inputs import make_inputs
    from hextools.replay.launch import find_micropython

    micropython = find_micropython()
    if not micropython:
        print("No MicroPython: put it on the PATH or in HEXTILES_MICROPYTHON.", file=sys.stderr)
    results = []
    with progress("Timing", 1 + bool(micropython) + bool(port)) as advance:
        if port:  # First, so that a wrong port is reported at once.
            inputs = make_inputs(quick=True)
            rows = runtimes.on_tile(inputs, port)
            results += runtimes.checked("tile", rows, runtimes.on_cpython(inputs))
            advance()
        inputs = make_inputs()
        reference = runtimes.on_cpython(inputs)
        results += runtimes.checked("cpython", reference, reference)
        advance()
        if micropython:
            rows = runtimes.on_micropython(inputs, micropython)
            results += runtimes.checked("micropython", rows, reference)
    return [asdict(result) for result in sorted(results, key=lambda result: result.runtime)]


def _measure_clusters() -> list[Record]:
    from hextools.bench.cluster import LAYOUTS, LOSSES, measure_cluster

    records = []
    with progress("Playing", len(LAYOUTS) * len(LOSSES)) as advance:
        for loss in LOSSES:
            for layout in LAYOUTS:
                records.append(asdict(measure_cluster(layout, loss)))
                advance()
    return records


def _measure_live() -> Record:
    from hextools.bench.live import MEASUREMENTS

    figures: Record = {}
    with progress("Playing live", len(MEASUREMENTS)) as advance:
        for measure in MEASUREMENTS:
            figures |= {name: round(value, 1) for name, value in measure().items()}
            advance()
    return figures


def _measure_updates() -> list[Record]:
    from hextools.bench.updates import measure_updates

    with progress("Updating", 1):
        return list(map(asdict, measure_updates()))


def _key(result: Record, suffix: str = "") -> tuple[str, str, int]:
    return result["runtime"], result["name"] + suffix, result["tiles"]


def load_run(path: Path) -> dict[tuple[str, str, int], float]:
    """A saved run's time for one call in nanoseconds, by runtime, case and number of tiles."""
    try:
        return {_key(r): float(r["ns_per_call"]) for r in json.loads(read_text(path))["results"]}
    except (ValueError, KeyError, TypeError, RecursionError, OverflowError):
        raise InputError(f"{path} is not a run saved by bench --save. Name another file.") from None


def _draw(report: dict[str, Any]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    def table_of(*headers: str) -> Table:
        """A header that starts with a space aligns its column to the right."""
        columns = (Column(h.strip(), justify="right" if h[0] == " " else "left") for h in headers)
        return Table(*columns, box=None, header_style="dim")

    times = {_key(result): result["ns_per_call"] for result in report["results"]}
    table = table_of("runtime", "case", " tiles", " ns a call", " bytes", "speed")
    for result in report["results"]:
        if result["name"].endswith(tuple(_BASELINES)):
            continue
        ns, size = result["ns_per_call"], result["bytes_allocated"]
        baselines = [(times.get(_key(result, suffix)), name) for suffix, name in _BASELINES.items()]
        baselines.append((result.get("saved_ns_per_call"), "the saved run"))
        speed = ", ".join(f"{other / ns:.2f}x {name}" for other, name in baselines if other and ns)
        cells = (result["runtime"], result["name"], result["tiles"], f"{ns:,.0f}", size, speed)
        table.add_row(*("-" if cell is None else str(cell) for cell in cells))
    console = Console(highlight=False, markup=False)
    console.print(table)
    if "cluster" in report:
        table = table_of(
            " tiles", " loss", " click to all", " x ideal", " bytes x ideal", " x real time"
        )
        for record in report["cluster"]:
            tiles, loss, settled_ms, *ratios = record.values()
            table.add_row(
                str(tiles), f"{loss:.0%}", f"{settled_ms:.1f} ms", *map("{:.2f}".format, ratios)
            )
        console.print()
        console.print(table)
    if "live" in report:
        from hextools.bench.live import LABELS

        table = table_of("live games", " ")
        for name, value in report["live"].items():
            table.add_row(LABELS[name], f"{value:g}")
        console.print()
        console.print(table)
    if "spreading" in report:
        table = table_of("from one tile to the rest", " ", "  ")
        for record in report["spreading"]:
            table.add_row(record["what"], f"{record['value']:g}", record["unit"])
        console.print()
        console.print(table)
