"""Whole firmwares on desktop MicroPython, linked face to face, on simulated time.

    with LinkedTiles(seed=1) as table:
        first, second, third = table.add_row(3)
        assert table.hextiles(first, "deploy", "--game", "mygame.py").code == 0
        table.hold(third, 2500)
        assert table.counters(third)["game"] == "mygame"

The same seed and the same calls give the same run, however busy the computer is.
"""

import functools
import json
import random
import re
import struct
import tempfile
from collections import deque
from contextlib import suppress
from pathlib import Path

from tests.device.soak import images, laptop
from tests.device.soak.on_tile.messages import BURST, SLICE_US
from tests.device.soak.tile import FirmwareTile

BYTE_US = 10_000_000 // 38_400
DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))  # Of faces 0 to 5.
_BURST = struct.Struct(BURST)


@functools.cache
def deployed_image(key=laptop.KEY):
    """The flash of a new board after a plain `hextiles deploy`, a day before the table's time."""
    with LinkedTiles() as table:
        tile = table.add((0, 0), images.BLANK)
        done = table.hextiles(tile, "deploy", "--no-wait", key=key, clock_s=laptop.TODAY_S - 86_400)
        assert done.code == 0, done.output
        table.counters(tile)  # Once it has started, it no longer treats this deploy as the latest.
        return tile.image()


class LinkedTiles:
    def __init__(self, seed=0):
        self.random = random.Random(seed)
        self.now_us = 0
        self.tiles = []
        self.places = {}  # By tile, for those that are on the table.
        self._scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self._scratch.name)
        self._facing = {}  # The tile and face opposite each tile and face.
        self._flights = []  # Bursts in the air: [next byte's start, sender, face, bytes left].
        self._lit = {}  # For each tile and face, when its last few bursts began and ended.

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for tile in self.tiles:
            tile.close()
        self._scratch.cleanup()

    @property
    def now_ms(self):
        return self.now_us // 1000

    def add(self, place, image=None, **how):
        """Switches on a tile at `(q, r)`, or away from the table. `how` may give `heap_bytes`."""
        name = str(len(self.tiles) + 1)
        tile = FirmwareTile(self, name, self.folder / name, image or deployed_image(), **how)
        self.tiles.append(tile)
        self._lit |= {(tile, face): deque(maxlen=3) for face in range(6)}
        self.move(tile, place)
        tile.switch_on()
        return tile

    def add_row(self, count, image=None):
        return [self.add((q, 0), image) for q in range(count)]

    def move(self, tile, place):
        """Moves a tile to `(q, r)`, or with None lifts it off the table."""
        self.places.pop(tile, None)
        if place is not None:
            assert place not in self.places.values()
            self.places[tile] = place
        at = {place: tile for tile, place in self.places.items()}
        self._facing = {
            (tile, face): (at[q + dq, r + dr], (face + 3) % 6)
            for (q, r), tile in at.items()
            for face, (dq, dr) in enumerate(DIRECTIONS)
            if (q + dq, r + dr) in at
        }

    def run(self, ms):
        end_us = self.now_us + 1000 * ms
        while self.now_us < end_us:
            self._run_slice()

    def wait_for(self, condition, within_ms=30_000, every_ms=100):
        end_ms = self.now_ms + within_ms
        while not condition():
            assert self.now_ms < end_ms, f"not within {within_ms} ms\n{self.last_words()}"
            self.run(every_ms)

    def hold(self, tile, ms):
        """Presses its button for this long, and leaves a moment for the release to be seen."""
        tile.press(True)
        self.run(ms)
        tile.press(False)
        self.run(100)

    def click(self, tile):
        self.hold(tile, 80)

    def counters(self, tile, within_ms=15_000):
        """What `hextiles status --json` shows. It waits for a tile that is starting."""
        answer = self.ask(tile, within_ms)
        assert answer, f"tile {tile.name} does not answer\n{self.last_words()}"
        return answer

    def ask(self, tile, within_ms):
        """Like `counters`, but returns None if the tile does not answer."""
        printed_at, starts = len(tile.printed), None
        for _ in range(within_ms // 40):
            if starts != tile.usb_sessions + tile.soft_resets:
                starts = tile.usb_sessions + tile.soft_resets
                tile.type(b"?")
            self.run(40)
            # A game of the soak's may print between the parts of the answer.
            heard = re.sub(rb"running \w+ \d+\n", b"", tile.printed[printed_at:])
            for line in heard.split(b"\n")[:-1]:
                with suppress(ValueError):
                    if line.startswith(b'{"'):
                        return json.loads(line)
        return None

    def hextiles(self, tile, *arguments, **how):
        """Runs a command with the cable in this tile. See `laptop.run` for `how`."""
        return laptop.run(self, tile, arguments, **how)

    def last_words(self):
        """The end of what each tile has printed, for the message of a failure."""
        return "\n".join(
            f"--- tile {tile.name} ---\n{tile.printed[-700:].decode(errors='replace')}"
            for tile in self.tiles
        )

    def launch(self, tile, bursts):
        """Puts what a tile has sent into the air."""
        for queued_us, face, data in bursts:
            start_us = queued_us + SLICE_US
            self._lit[tile, face].append((start_us, start_us + len(data) * BYTE_US))
            if (tile, face) in self._facing:
                self._flights.append([start_us, tile, face, data])

    def _run_slice(self):
        self.now_us = until_us = self.now_us + SLICE_US
        if self._flights:
            self._carry_light(until_us)
        due = []
        for tile in self.tiles:
            if 0 < tile.bite_us < until_us:
                tile.bite()
            if tile.wake_us < until_us:
                tile.begin_run(until_us)
                due.append(tile)
        for tile in due:
            self.launch(tile, tile.end_run())

    def _carry_light(self, until_us):
        """Hands over the bytes that end in this slice. A face that is sending hears nothing."""
        arrivals = []
        for flight in self._flights:
            start_us, sender, face, data = flight
            count = min(len(data), (until_us - 1 - start_us) // BYTE_US)
            if count <= 0:
                continue
            end_us = start_us + count * BYTE_US
            flight[0], flight[3] = end_us, data[count:]
            target = self._facing.get((sender, face))
            if not (target and sender.is_on and target[0].is_on):
                continue
            data = data[:count]
            for lit_us, dark_us in self._lit[target]:
                if lit_us < end_us and start_us < dark_us:
                    first = max(0, (lit_us - start_us) // BYTE_US)
                    data = data[:first] + data[(dark_us - start_us) // BYTE_US + 1 :]
            if data:
                arrivals.append((end_us, target[1], data, target[0]))
        self._flights = [flight for flight in self._flights if flight[3]]
        for end_us, face, data, tile in sorted(arrivals, key=lambda arrival: arrival[0]):
            tile.heard.append(_BURST.pack(end_us, face, len(data)) + data)
            tile.rouse()
