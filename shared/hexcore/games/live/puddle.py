"""Puddle: a light toy. Press a tile to drop a pebble, and rings of colour spread from it.

Rings flash white where they cross. A long press starts the rain or stops it. A tile that is put
down splashes. It plays on any number of tiles.
"""

from hexcore.api import FACES, LONG_PRESS, WHITE, Lights, LiveGame, hsb, sine

PEBBLES = 4  # Only this many of the newest pebbles are shown.
RAIN, DRY = 0xFFFF, 0xFEFF  # Shouts. Any other has a hue in its high byte, and a cell in its low.
WEATHER = (RAIN, DRY)
SPREAD_MS = 45  # For a ring to cross a quarter of a tile.
RING_MS = 630  # For a ring to pass.
# Where each direction's pixel lies from the middle of its tile, in quarters along q and r.
PIXEL_Q = (1, 0, -1, -1, 0, 1)
PIXEL_R = (0, 1, 1, 0, -1, -1)


class Puddle(LiveGame):
    name = "puddle"
    title = "Puddle"

    def start(self) -> None:
        self.dropped = 0
        self.is_raining = False
        self.next_drop = self.new_timer()
        self.ages_ms = [60_000] * PEBBLES
        self.colours = [0] * PEBBLES
        self.distances = bytearray(PEBBLES * FACES)  # From each pebble to each pixel.

    def tick(self, elapsed_ms: int) -> None:
        for pebble in range(PEBBLES):
            self.ages_ms[pebble] = min(self.ages_ms[pebble] + elapsed_ms, 60_000)
        news = self.news()
        if news in WEATHER:
            self.is_raining = news == RAIN
            self.next_drop.set(self.dice.below(700) * self.tiles)
        elif news >= 0 and news & 0xFF < self.board.size:
            self.take_pebble(news & 0xFF, news >> 8)
        was_put_down = self.arrived and self.arrived == self.touching and self.own_ms > 2000
        if self.gesture() == LONG_PRESS:
            self.shout(DRY if self.is_raining else RAIN)
        elif self.button_pressed or was_put_down or (self.is_raining and self.next_drop.expired()):
            self.shout(self.dice.below(256) << 8 | self.cell)
            self.next_drop.set((200 + self.dice.below(1000)) * self.tiles)

    def take_pebble(self, cell: int, hue: int) -> None:
        pebble = self.dropped % PEBBLES
        self.dropped = (self.dropped + 1) % 10_000
        self.ages_ms[pebble] = 0
        self.colours[pebble] = hsb(hue)
        for face in range(FACES):
            direction = (face + self.rotation) % FACES
            q = 4 * (self.place_q - self.board.xs[cell]) + PIXEL_Q[direction]
            r = 4 * (self.place_r - self.board.ys[cell]) + PIXEL_R[direction]
            self.distances[pebble * FACES + face] = max(abs(q), abs(r), abs(q + r))

    def look(self, lights: Lights) -> None:
        swell = sine(lights.now_ms // 20 + 40 * self.place_q + 20 * self.place_r)
        lights.paint(0b111111, 0x0050FF, 45 + swell // 6)
        lit = 0
        for pebble in range(PEBBLES):
            reached_ms = self.ages_ms[pebble] - SPREAD_MS * self.distances[pebble * FACES]
            if not -2 * SPREAD_MS <= reached_ms < RING_MS + 2 * SPREAD_MS:
                continue  # Its ring is nowhere near this tile.
            colour = self.colours[pebble]
            for face in range(FACES):
                past = self.ages_ms[pebble] - SPREAD_MS * self.distances[pebble * FACES + face]
                if 0 <= past < RING_MS:
                    crossed = lit >> face & 1
                    lights.paint(
                        1 << face, WHITE if crossed else colour, 255 - 180 * past // RING_MS
                    )
                    lit |= 1 << face

    def instruction(self) -> str:
        rain = "stops" if self.is_raining else "starts"
        return f"Press any tile to drop a pebble. A long press {rain} the rain."

    def facts(self) -> "dict[str, object]":
        return {"pebbles": self.dropped, "raining": self.is_raining}
