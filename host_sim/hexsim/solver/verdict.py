"""Draws a solution for a terminal: each opening on its tile, and the result in words."""

from rich.text import Text

from hexsim.inputs.layouts import Layout
from hexsim.reports.drawing import draw_tiles
from hexsim.solver.solution import Report

# By the least and the most that player 1 gets: a mark, its style, its meaning and the result.
_LEGEND = {
    ("win", "win"): ("W", "bold green", "player 1 wins", "Player 1 wins with perfect play."),
    ("draw", "draw"): ("=", "yellow", "a draw", "Perfect play is a draw."),
    ("loss", "loss"): ("L", "bold red", "player 1 loses", "Player 2 wins with perfect play."),
    ("draw", "win"): ("+", "green", "a draw or a win", "Player 1 draws at least."),
    ("loss", "draw"): ("-", "red", "a draw or a loss", "Player 1 draws at best."),
    ("loss", "win"): ("?", "", "not known", "The result is not known."),
    None: ("\N{MIDDLE DOT}", "dim", "not allowed", ""),
}
# The results that are worded differently in a game for one player.
_FOR_ONE_PLAYER = {
    ("loss", "loss"): "It cannot be finished.",
    ("draw", "draw"): "It cannot be won.",
}


def draw_solution(layout: Layout, report: Report, time_limit_s: float) -> Text:
    parts = _openings(layout, report) if "openings" in report else _chances(report)
    if report.get("stopped_by") == "memory":
        parts.append(Text("The game has too many states to hold. Try a smaller layout."))
    elif not report["complete"]:
        parts.append(
            Text(f"Not finished in {time_limit_s:g} s. A longer --time-limit may tell more.")
        )
    return Text("\n\n").join(parts)


def _openings(layout: Layout, report: Report) -> list[Text]:
    ranges = report.get("opening_ranges") or [name and (name, name) for name in report["openings"]]
    entries = [_LEGEND[ends and tuple(ends)] for ends in ranges]
    key = [
        Text.assemble((entry[0], entry[1]), f" {entry[2]}")
        for entry in _LEGEND.values()
        if entry in entries
    ]
    least, most = report.get("result_range") or [report["result"]] * 2
    verdict = _LEGEND[least, most][3]
    return [
        draw_tiles(layout, [Text.assemble(" ", (mark, style), " ") for mark, style, *_ in entries]),
        Text("By first move: ") + Text(", ").join(key),
        Text(
            _FOR_ONE_PLAYER.get((least, most), verdict) if report.get("players") == 1 else verdict
        ),
    ]


def _chances(report: Report) -> list[Text]:
    if not report["complete"]:
        if report["estimate"] is None:
            return [Text("The chances are not known.")]
        return [Text(f"So far, player 1's share of the wins is about {report['estimate']:.2%}.")]
    first, draw = report["first_player_wins"], report["draw"]
    lines = ["With perfect play:", f"  player 1 wins  {first:9.5%}"]
    other = "never ends   " if report.get("players") == 1 else "player 2 wins"
    lines.append(f"  {other}  {max(1 - first - draw, 0):9.5%}")
    if draw:
        lines.append(f"  a draw         {draw:9.5%}")
    return [Text("\n".join(lines))]
