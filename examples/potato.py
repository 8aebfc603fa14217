"""Hot Potato: click to light it, and click the tile that holds it to throw it to a neighbour.

Each throw leaves less time for the next. A long press shows the best rally that this tile has seen.
"""

from hexcore.api import ALL, BLUE, DIM, FACES, FULL, ORANGE, RED, YELLOW, Lights, LiveGame

LIT = 0xFFFF  # This shout starts a rally. Any other ends one, and gives its number of throws.


class Potato(LiveGame):
    name = "potato"
    title = "Hot Potato"

    def start(self) -> None:
        self.is_playing = self.has_it = False
        self.throws = 0
        self.fuse_ms = 1
        self.fuse = self.new_timer()
        self.bang = self.new_timer()
        self.best_shown = self.new_timer()
        self.message = bytearray(1)

    def tick(self, elapsed_ms: int) -> None:
        news = self.news()
        if news == LIT:
            self.is_playing = True
        elif news >= 0:
            self.end_rally(news)
        for face in range(FACES):
            if self.receive(face, self.message):
                self.catch(self.message[0])
        if self.has_it and self.fuse.expired():
            self.shout(self.throws)
            self.has_it = False
        elif self.has_it and self.button_pressed:
            self.throw()
        elif self.long_pressed:
            self.best_shown.set(3000)
            self.is_playing = False  # In case the potato was carried off.
        elif self.clicks and not self.is_playing and self.shout(LIT):
            self.catch(0)

    def catch(self, throws: int) -> None:
        self.has_it = True
        self.throws = throws
        self.fuse_ms = 400 + 20_000 // (throws + 10)
        self.fuse.set(self.fuse_ms)

    def throw(self) -> None:
        self.message[0] = min(self.throws + 1, 255)
        first = self.dice.below(FACES)
        for turn in range(FACES):
            if self.has_it and self.send((first + turn) % FACES, self.message, 1):
                self.has_it = False

    def end_rally(self, throws: int) -> None:
        self.is_playing = self.has_it = False
        self.bang.set(1000)
        if throws > self.saved[0]:
            self.saved[0] = throws
            self.save()

    def look(self, lights: Lights) -> None:
        if self.has_it:
            lights.paint((2 << 5 * self.fuse.left_ms // self.fuse_ms) - 1, ORANGE, FULL)
        elif not self.bang.expired():
            lights.paint(ALL, RED, FULL * self.bang.left_ms // 1000)
        elif not self.best_shown.expired():
            lights.paint_number(self.saved[0], YELLOW, lights.now_ms)
        else:
            lights.paint(self.touching, BLUE, DIM)

    def instruction(self) -> str:
        return "Click a tile to light the potato, then click wherever it lands."

    def facts(self) -> "dict[str, object]":
        return {"has_it": self.has_it, "best": self.saved[0]}
