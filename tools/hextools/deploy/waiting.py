"""Waits while a tile that was deployed to teaches the rest of its cluster, and counts them."""

import enum
import time
from collections.abc import Callable, Mapping

from hextools.deploy.display import Display
from hextools.deploy.errors import BoardError, TileCannotStart
from hextools.status import counters

POLL_S = 0.5
MEETING_S = 2.0  # For a tile that has just started to hear its neighbours.
RESTART_S = 30.0  # For a tile that is changing its firmware, during which nobody can count it.
STUCK_S = 6.0  # For a tile with an old trouble to hear of the new version, which may end that.
PATIENCE_S = 300.0  # With no news. A whole firmware reaches all tiles at nearly the same time.
_COUNT_AND_ANSWER = b"!?"


class WaitResult(enum.Enum):
    DONE = enum.auto()
    INCOMPLETE = enum.auto()
    REPLACED = enum.auto()  # The tile took a neighbour's version in place of what it was sent.


def wait_for_cluster(
    port: str,
    sent: Mapping[str, int],
    display: Display,
    is_cancelled: Callable[[], bool] = lambda: False,
) -> WaitResult:
    """`sent` gives the content of each label that the deploy wants run, by the label's name."""
    try:
        counters.ask(port)
        time.sleep(MEETING_S)
        return _count(port, sent, display, is_cancelled)
    except BoardError as error:
        display.say(f"The other tiles could not be counted. {error}")
        return WaitResult.INCOMPLETE if isinstance(error, TileCannotStart) else WaitResult.DONE


def _count(
    port: str, sent: Mapping[str, int], display: Display, is_cancelled: Callable[[], bool]
) -> WaitResult:
    counts = counters.ask(port)["cluster"]["counts"]
    last = said = None
    most_tiles = 0
    news_s = time.monotonic()
    while time.monotonic() < news_s + PATIENCE_S and not is_cancelled():
        seen = counters.ask(port, _COUNT_AND_ANSWER)
        if any(seen["versions"].get(name) != content for name, content in sent.items()):
            return WaitResult.REPLACED
        cluster = seen["cluster"]
        is_new_count, counts = cluster["counts"] not in (counts, 0), cluster["counts"]
        if is_new_count:
            tiles, current, stuck = now = cluster["tiles"], cluster["current"], cluster["stuck"]
            most_tiles = max(most_tiles, tiles)
            is_whole = tiles == most_tiles or time.monotonic() > news_s + RESTART_S
            is_settled = not stuck or time.monotonic() > news_s + STUCK_S
            if now != last:
                last, news_s = now, time.monotonic()
                if most_tiles > 1 and (current, most_tiles) != said:
                    said = (current, most_tiles)
                    display.say(f"{current} of {most_tiles} tiles have the new version.")
            elif is_whole and is_settled and current + stuck == tiles:  # The same result again.
                return _conclude(seen, most_tiles - tiles, display)
        time.sleep(POLL_S)
    if not is_cancelled():
        display.say(
            "The rest do not run it yet. Tiles change their firmware only when nobody is playing. "
            "If nobody is, check their faces with: hextiles selftest"
        )
    return WaitResult.INCOMPLETE


def _conclude(seen: counters.Counters, missing: int, display: Display) -> WaitResult:
    stuck = seen["cluster"]["stuck"]
    if stuck and seen["trouble"]:
        display.say(counters.describe_trouble(seen))
    if stuck and seen["cluster"]["tiles"] > 1:
        display.say(
            f"{stuck} cannot take it. One that flashes orange says why in hextiles "
            "status; any other has another key. Deploy to those by cable."
        )
    if missing:
        display.say(f"{missing} stopped answering, and may not have it yet.")
    return WaitResult.INCOMPLETE if stuck or missing else WaitResult.DONE
