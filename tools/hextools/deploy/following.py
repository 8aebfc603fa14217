"""Waits while a tile that was deployed to teaches the rest of its cluster."""

import time
from collections.abc import Callable

from hextools.deploy.display import Display
from hextools.deploy.errors import BoardError
from hextools.selftest import counters

POLL_S = 0.5
MEETING_S = 2.0  # For a tile that has just started to hear its neighbours.
PATIENCE_S = 300.0  # With no news. A whole firmware reaches all tiles at nearly the same time.
_COUNT_AND_ANSWER = b"!?"


def follow(port: str, display: Display, is_overtaken: Callable[[], bool] = lambda: False) -> bool:
    """Says whether every tile has the new version, as far as can be told."""
    try:
        counters.ask(port)
        time.sleep(MEETING_S)
        return _count(port, display, is_overtaken)
    except BoardError as error:
        display.say(f"The other tiles could not be counted. {error}")
        return True


def _count(port: str, display: Display, is_overtaken: Callable[[], bool]) -> bool:
    counts = counters.ask(port)["cluster"]["counts"]
    last = None
    news_s = time.monotonic()
    while time.monotonic() < news_s + PATIENCE_S and not is_overtaken():
        cluster = counters.ask(port, _COUNT_AND_ANSWER)["cluster"]
        if cluster["counts"] != counts:
            counts = cluster["counts"]
            tiles, current, stuck = now = cluster["tiles"], cluster["current"], cluster["stuck"]
            if now != last:
                last, news_s = now, time.monotonic()
                if tiles > 1:
                    display.say(f"{current} of {tiles} tiles have the new version.")
            elif current + stuck == tiles:  # Twice running, as one may have been starting again.
                if stuck:
                    display.say(
                        f"{stuck} cannot take it. One that flashes orange says why in hextiles "
                        "status; any other has another key. Deploy to those by cable."
                    )
                return not stuck
        time.sleep(POLL_S)
    if not is_overtaken():
        display.say("The rest are not learning it. Check their faces with: hextiles selftest")
    return False
