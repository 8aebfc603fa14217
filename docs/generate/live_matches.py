"""Plays Rally and Heist between bots, for the tables in docs/games.md.

Usage: python -m docs.generate.live_matches [rally|heist] [MATCHES]
"""

import statistics
import sys

from tests.core.games.live import heist_bots, rally_bots


def rally(styles, seed):
    points, seconds = rally_bots.play(styles, seed)
    return points.index(max(points)), seconds


def pairings(bots):
    yield "An expert against an average player", (bots.EXPERT, bots.AVERAGE)
    yield "An average player against a beginner", (bots.AVERAGE, bots.BEGINNER)
    if bots is heist_bots:
        yield "An expert against five average players", (bots.EXPERT, *[bots.AVERAGE] * 5)
    for trick, style in bots.TRICKS.items():
        yield f"An average player against one who {trick}", (bots.AVERAGE, style)


def main(game=None, matches="4"):
    for name, bots, play in (("rally", rally_bots, rally), ("heist", heist_bots, heist_bots.play)):
        for words, styles in pairings(bots) if game in (None, name) else ():
            winners, lengths = zip(*(play(styles, s) for s in range(int(matches))), strict=True)
            row = f"{winners.count(0)} of {matches} | {statistics.median(lengths):.0f} s"
            print(f"| {name.title()} | {words} | {row} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
