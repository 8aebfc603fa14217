"""Films the live games for games.md, with the camera of `hextiles run --film`.

Usage: python -m docs.generate.live_films [GAME ...]
"""

import contextlib
import sys
from pathlib import Path

from PIL import Image, ImageOps, ImageSequence

from hexsim.film.camera import FRAME_MS, Camera
from hexsim.film.writer import write_film
from tests.core.games.live import heist_bots, rally_bots, test_weave
from tests.core.games.live.watching import WatchedCluster, facts, press, tile_with, wait_for

IMAGES = Path(__file__).parents[1] / "img"


def firefly(cluster):
    cluster.do("wait 600", "click 4")
    for _ in range(4):
        now = wait_for(cluster, lambda seen: tile_with(seen, "showing", "firefly"))
        cluster.wait(600)
        press(cluster, tile_with(now, "showing", "firefly"))


def stepstones(cluster):
    cluster.do("wait 600", "click 1", "wait 5200", "move 1 to 3,0", "wait 3200")
    cluster.do("move 2 to 3,-1", "wait 3000")
    assert facts(cluster)[0]["playing"]


def weave(cluster):
    cluster.wait(3000)
    for number, clicks in enumerate(test_weave.solution(cluster), 1):
        for _ in range(clicks):
            cluster.do(f"click {number}", "wait 150")
    cluster.wait(600)


def puddle(cluster):
    cluster.do("wait 800", "click 1", "wait 1000", "click 8", "click 12", "wait 300")


def rally(cluster):
    with contextlib.suppress(TimeoutError):
        rally_bots.play((rally_bots.EXPERT, rally_bots.AVERAGE), 0, cluster, 16_000)


def heist(cluster):
    with contextlib.suppress(TimeoutError):
        heist_bots.play((heist_bots.EXPERT, heist_bots.AVERAGE), 2, cluster, 22_000)


# The layout, and how many milliseconds from the end are kept.
FILMS = {
    firefly: ("hex7", 7000),
    stepstones: ("3x1", 11_000),
    weave: ("hex7", 7000),
    puddle: ("hex19", 3000),
    rally: ("hex7", 14_000),
    heist: ("hex7", 12_000),
}


def shrink(path):
    """Makes a film small enough for the manual, by scaling it down and dropping half its frames."""
    with Image.open(path) as film:
        frames = []
        for frame in ImageSequence.Iterator(film):
            small = ImageOps.contain(frame.convert("RGB"), (300, 200))
            frames += [small] * (frame.info["duration"] // FRAME_MS)
    first, *rest = frames[::2]
    first.save(path, save_all=True, append_images=rest, duration=2 * FRAME_MS, quality=55)


def main(names):
    for play, (layout, kept_ms) in FILMS.items():
        if play.__name__ in names or not names:
            cluster = WatchedCluster(layout, play.__name__)
            camera = Camera(cluster.runner)
            play(cluster)
            frames = camera.finish()[-kept_ms // FRAME_MS :]
            path = IMAGES / f"live-{play.__name__}.webp"
            write_film(path, frames)
            shrink(path)


if __name__ == "__main__":
    main(sys.argv[1:])
