"""Solves and plays the set-ups of solver.md, and rewrites its generated tables. It takes minutes.

Usage: python docs/generate/solver_tables.py [who-wins] [recommended] [tic-tac-two] [levels]
"""

import math
import re
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from hexcore.base.dice import Dice
from hexsim.inputs.catalogue import choose
from hexsim.inputs.errors import InputError
from hexsim.inputs.layouts import parse_layout
from hexsim.playing.solo import Solo
from hexsim.solver import Position, advise
from hexsim.solver.limits import Deadline
from hexsim.solver.solution import solve

PAGE = Path(__file__).parent.parent / "solver.md"
FAIRNESS = ("none", "swap", "corner", "trap")
GOALS = (("line", 3), ("line", 4), ("group", 4), ("group", 5))
BOARDS = {
    "3x3": GOALS,
    "tri10": GOALS,
    "4x3": GOALS,
    "tri15": GOALS,
    "4x4": GOALS,
    "hex19": (("line", 3), ("group", 4), ("group", 5)),
    "5x5": (("line", 3), ("group", 4)),
    "hex37": (("line", 3), ("group", 4)),
}
WINNERS = {"win": "**1**", "draw": "draw", "loss": "**2**"}
GAMES = 400


def table(*rows):
    lines = [f"| {' | '.join(map(str, row))} |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def flags(game, options):
    defaults = choose(game).options
    changed = [f"--{name} {value}" for name, value in options.items() if value != defaults[name]]
    return f"`{' '.join(changed).replace(' True', '')}`" if changed else "the defaults"


@cache
def solved(layout, game="texas3step", **options):
    """The solver's report, or None if the set-up cannot be played."""
    try:
        return solve(choose(game, options), parse_layout(layout), Deadline(math.inf))
    except InputError:
        return None


def match(layout, game, options, levels, games):
    """How often each player won. Draws are counted as player 0's."""
    winners = Counter()
    for seed in range(games):
        solo = Solo(choose(game, options), parse_layout(layout), Dice(seed))
        while not solo.game.is_over():
            advice = advise(Position.of(solo.game), levels[solo.game.turn() - 1], seed, math.inf)
            solo.press(solo.cells.index(advice.cell) + 1, advice.gesture)
        winners[solo.game.winner()] += 1
    return winners


def verdict(report):
    if not report:
        return ""
    counts = Counter(report["openings"])
    return f"{WINNERS[report['result']]} ({counts['win']}/{counts['draw']}/{counts['loss']})"


def who_wins_rows(layout):
    for shape, length in BOARDS[layout]:
        reports = [solved(layout, shape=shape, length=length, fairness=rule) for rule in FAIRNESS]
        if any(reports):
            yield f"`{layout}`", f"{shape} of {length}", *map(verdict, reports)


def who_wins():
    rows = [row for layout in BOARDS for row in who_wins_rows(layout)]
    return table(("Layout", "To win", *(f"`{rule}`" for rule in FAIRNESS)), *rows)


def recommended():
    rows = []
    for layout in "3x3", "4x3", "4x4":
        played = []
        for shape, length in GOALS:
            for rule in FAIRNESS:
                options = {"shape": shape, "length": length, "fairness": rule}
                report = solved(layout, **options)
                if report and report["result"] == "draw":
                    played.append(
                        (match(layout, "texas3step", options, ["fair"] * 2, GAMES), options)
                    )
                    print(layout, *played[-1], file=sys.stderr)
        winners, options = max(played, key=lambda entry: min(entry[0][1], entry[0][2]))
        shares = (f"{winners[player] / GAMES:.0%}" for player in (1, 2, 0))
        rows.append(
            (len(parse_layout(layout)), f"`{layout}`", flags("texas3step", options), *shares)
        )
    return table(("Tiles", "Layout", "Options", "1 wins", "2 wins", "Drawn"), *rows)


def tic_tac_two():
    rows = []
    for layout, options in (
        ("3x3", {}),
        ("3x3", {"grid": "hex"}),
        ("3x3", {"six": "again"}),
        ("3x3", {"die": "quick"}),
        ("3x3", {"scoring": True}),
        ("3x3", {"die": "quick", "scoring": True}),
        ("4x3", {}),
        ("4x3", {"die": "quick"}),
        ("4x4", {}),
    ):
        report = solved(layout, "tictactwo", **options)
        first, draw = report["first_player_wins"], report["draw"]
        shares = (f"{share:.3%}" for share in (first, 1 - first - draw, draw))
        rows.append((f"`{layout}`", flags("tictactwo", options), *shares))
    return table(("Layout", "Options", "1 wins", "2 wins", "Drawn"), *rows)


def levels():
    pairs = (("fair", "easy"), ("best", "easy"), ("best", "fair"))
    rows = []
    for layout, game, options in (
        ("4x4", "texas3step", {"fairness": "swap"}),
        ("3x3", "tictactwo", {"die": "quick"}),
    ):
        results = []
        for pair in pairs:
            first, second = (
                match(layout, game, options, p, GAMES // 2) for p in (pair, pair[::-1])
            )
            results.append(f"{first[1] + second[2]}/{first[0] + second[0]}/{first[2] + second[1]}")
        rows.append((f"{choose(game).game.title}, `{layout}`, {flags(game, options)}", *results))
    return table(("Game", *(" v ".join(pair) for pair in pairs)), *rows)


TABLES = {
    "who-wins": who_wins,
    "recommended": recommended,
    "tic-tac-two": tic_tac_two,
    "levels": levels,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or TABLES:
        block = f"<!-- {name} -->\n{TABLES[name]()}\n<!-- end -->"
        page = re.sub(f"<!-- {name} -->.*?<!-- end -->", block, PAGE.read_text("utf-8"), flags=re.S)
        PAGE.write_text(page, "utf-8")
