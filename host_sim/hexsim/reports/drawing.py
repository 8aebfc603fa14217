"""Draws a board, and a run's steps, for a terminal."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from rich.table import Table
from rich.text import Text

from hexcore.rules.lights import COLOUR_NAMES, COLOURS
from hexsim.inputs.layouts import Layout

OWNER_MARKS = "\N{MIDDLE DOT}XOABCD"


def draw_tiles(layout: Layout, labels: Sequence[Text]) -> Text:
    """Each tile's label where the tile lies, with each row offset by half a tile."""
    half_width = max(len(label) for label in labels) // 2 + 1
    left = min(2 * q + r for q, r in layout)
    top = min(r for _, r in layout)
    lines = [Text() for _ in range(max(r for _, r in layout) - top + 1)]
    for (q, r), label in sorted(zip(layout, labels, strict=True), key=lambda tile: tile[0]):
        line = lines[r - top]
        column = (2 * q + r - left) * half_width + (2 * half_width - len(label)) // 2
        line.append(" " * (column - len(line))).append(label)
    return Text("\n").join(lines)


def _mark(report: dict[str, Any], symbol: int) -> str:
    names: Sequence[str] = report.get("symbol_names", OWNER_MARKS[1:])
    return names[symbol - 1] if symbol <= len(names) else OWNER_MARKS[symbol]


def _symbols(report: dict[str, Any]) -> list[int]:
    """The symbol that each player holds."""
    return list(report.get("symbols", range(1, len(report["colours"]) + 1)))


def draw_board(layout: Layout, report: dict[str, Any], numbers: Iterable[int] = ()) -> Text:
    """A blank tile shows its number, and a winning one is in brackets.

    The tiles are numbered from 1, unless `numbers` says otherwise.
    """
    colours = dict(zip(_symbols(report), report["colours"], strict=False))
    labels = []
    for number, owner in zip(numbers or count(1), report["board"], strict=False):
        if not owner:
            labels.append(Text(f"{number:^3}", "dim"))
            continue
        colour = colours.get(owner)
        style = "bold" if colour is None else f"bold #{COLOURS[colour]:06x}"
        mark = _mark(report, owner)
        won = number in report["winning"]
        labels.append(Text(f"[{mark}]", f"{style} reverse") if won else Text(f" {mark} ", style))
    return draw_tiles(layout, labels)


def draw_live(layout: Layout, report: dict[str, Any], numbers: Iterable[int]) -> Text:
    """Each tile's number in the colour of its brightest pixel, and then its facts."""
    numbers = list(numbers)
    brightest = [max(leds, key=lambda led: max(bytes.fromhex(led[1:]))) for leds in report["leds"]]
    labels = [
        Text(f"{number:^3}", "dim" if led == "#000000" else f"bold {led}")
        for number, led in zip(numbers, brightest, strict=True)
    ]
    lines = [
        Text(f"{number:>3}  " + ", ".join(f"{key} {value}" for key, value in facts.items()))
        for number, facts in zip(numbers, report["facts"], strict=True)
        if facts
    ]
    return Text("\n").join([draw_tiles(layout, labels), Text(), *lines])


def draw_steps(report: dict[str, Any]) -> Table:
    table = Table(box=None, header_style="dim")
    table.add_column("step")
    table.add_column("agreed in", justify="right")
    table.add_column("on the air", justify="right")
    table.add_column("then")
    for step in report["steps"]:
        then = f"player {step['turn']} to move" if step.get("turn") else step.get("result", "")
        table.add_row(step["step"], f"{step['settled_ms']:.1f} ms", f"{step['air_bytes']} B", then)
    return table


def summarise(report: dict[str, Any]) -> str:
    if not report.get("agreed", True):
        return "The tiles did not come to agree, so each shows only what it last believed."
    if report["problem"]:
        return f"No game can start: {report['problem']}."
    scores = report.get("scores", ())
    tally = f" The score is {' to '.join(map(str, scores))}." if any(scores) else ""
    if report["result"] == "draw":
        return f"It is a draw.{tally}"
    player = report["winner"] or report["turn"]
    colour = report["colours"][player - 1]
    hue = "" if colour is None else f", {COLOUR_NAMES[colour]}"
    who = f"Player {player} ({_mark(report, _symbols(report)[player - 1])}{hue})"
    if places := " and ".join(f"{q},{r}" for q, r in report.get("wanted", ())):
        tally += f" A tile is wanted at {places}."
    return f"{who} wins.{tally}" if report["winner"] else f"{who} is to move.{tally}"
