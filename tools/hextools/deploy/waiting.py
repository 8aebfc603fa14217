"""Waits while a tile that was deployed to teaches the rest of its cluster, and counts them."""

import enum
import time
from collections.abc import Callable, Mapping

from hextools.deploy.display import Display
from hextools.deploy.errors import BoardError, TileCannotStart
from hextools.status import counters

POLL_S = 0.5
MEETING_S = 2.0  # The time that a restarted tile is given to find its neighbours.
RESTART_S = 30.0  # A tile may be missing from the count for this long while it changes firmware.
# A tile may still report that it refused an earlier version. It gets this long to try the new one.
STUCK_S = 6.0
# The wait ends when the count has not changed for this long. That has to cover the transfer of a
# whole firmware, because all tiles finish it at nearly the same time.
PATIENCE_S = 300.0
_COUNT_AND_ANSWER = b"!?"  # See `hexdevice.loop.console`.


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
    """`sent` gives the content hash of each version that was deployed, as `Bundles.versions`."""
    try:
        counters.ask(port)  # It returns once the tile has started.
        time.sleep(MEETING_S)
        return _count(port, sent, display, is_cancelled)
    except BoardError as error:
        display.say(f"The other tiles could not be counted. {error}")
        return WaitResult.INCOMPLETE if isinstance(error, TileCannotStart) else WaitResult.DONE


def _count(
    port: str, sent: Mapping[str, int], display: Display, is_cancelled: Callable[[], bool]
) -> WaitResult:
    """Has the tile count its cluster until two counts in a row give the same final result."""
    counts = counters.ask(port)["cluster"]["counts"]  # This changes whenever a count ends.
    last = said = None
    most_tiles = 0
    changed_s = time.monotonic()
    while time.monotonic() < changed_s + PATIENCE_S and not is_cancelled():
        seen = counters.ask(port, _COUNT_AND_ANSWER)
        if any(seen["versions"].get(name) != content for name, content in sent.items()):
            return WaitResult.REPLACED
        cluster = seen["cluster"]
        is_new_count, counts = cluster["counts"] not in (counts, 0), cluster["counts"]
        if is_new_count:
            tiles, current, stuck = tally = cluster["tiles"], cluster["current"], cluster["stuck"]
            most_tiles = max(most_tiles, tiles)
            has_all_tiles = tiles == most_tiles or time.monotonic() > changed_s + RESTART_S
            is_settled = not stuck or time.monotonic() > changed_s + STUCK_S
            if tally != last:
                last, changed_s = tally, time.monotonic()
                if most_tiles > 1 and (current, most_tiles) != said:
                    said = (current, most_tiles)
                    display.say(f"{current} of {most_tiles} tiles have the new version.")
            elif has_all_tiles and is_settled and current + stuck == tiles:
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
