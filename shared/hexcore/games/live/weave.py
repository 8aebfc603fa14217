"""Weave: every tile holds the ends of some threads. Turn them until no end is loose.

A click turns a tile's threads one face clockwise, and so does turning the tile itself. The puzzle
is dealt from a finished weave on whatever layout the tiles have, so it can always be solved.
"""

from hexcore.api import (
    ALL,
    CLICK,
    FACES,
    FULL,
    LONG_PRESS,
    NO_CELL,
    ORANGE,
    Dice,
    Lights,
    LiveGame,
    hsb,
)

# A face says END if a thread ends there. Its other bits are the distance to the nearest loose end,
# which is 1 if that is on this tile, and 0 until the piece has a puzzle.
END = 0x80
FAR = 0x7F
SETTLE_MS = 1500  # A deal waits until the layout has been still for this long.


class Weave(LiveGame):
    name = "weave"
    title = "Weave"
    rules_number = 2

    def start(self) -> None:
        self.threads = self.loose = 0  # A bit for each face.
        self.distance = self.idle_clicks = 0
        self.has_puzzle = self.is_solved = self.wants_deal = False
        self.shared = Dice(0)
        self.settling = self.new_timer()
        self.settling.set(SETTLE_MS)

    def tick(self, elapsed_ms: int) -> None:
        news = self.news()
        if news >= 0:
            self.deal(news)
        if self.layout_changed:
            self.settling.set(SETTLE_MS)
        is_click = self.gesture() == CLICK
        if is_click:  # The clicks that finish a weave must not deal the next.
            self.idle_clicks = min(self.idle_clicks + 1, 9) if self.is_solved else 0
        is_double_click = 1 < self.clicks <= self.idle_clicks
        if self.gesture() == LONG_PRESS or is_double_click or (is_click and not self.has_puzzle):
            self.wants_deal = self.tiles > 1
        elif is_click and not self.is_solved:
            self.turn_threads(1)
        is_first = not self.distance and self.cell == 0
        if (self.wants_deal or is_first) and self.tiles > 1 and self.settling.expired():
            self.shout(self.dice.bits())
        self.feel_for_loose_ends()

    def deal(self, seed: int) -> None:
        """Two neighbours draw for the thread between them from the same seed, and so agree."""
        self.threads, self.distance = 0, 1
        self.has_puzzle, self.wants_deal = True, False
        for face in range(FACES):
            other = self.board.neighbour(self.cell, (face + self.rotation) % FACES)
            if other != NO_CELL:
                self.shared.reseed(seed << 14 ^ min(self.cell, other) << 8 ^ max(self.cell, other))
                if self.shared.below(5) < 2 or self.is_spine(self.cell, other):
                    self.threads |= 1 << face
        self.turn_threads(1 + self.dice.below(5))

    def is_spine(self, cell: int, other: int) -> bool:
        """Every tile has a thread to its lowest-numbered neighbour, so none is left without one."""
        return self.lowest_beside(cell) == other or self.lowest_beside(other) == cell

    def lowest_beside(self, cell: int) -> int:
        lowest = NO_CELL
        for direction in range(FACES):
            lowest = min(lowest, self.board.neighbour(cell, direction))
        return lowest

    def turn_threads(self, faces: int) -> None:
        self.threads = (self.threads << faces | self.threads >> FACES - faces) & ALL

    def feel_for_loose_ends(self) -> None:
        """If no end is loose, the distance keeps growing, and that shows the puzzle is solved."""
        ends, nearest = 0, FAR if self.touching else 0
        for face in range(FACES):
            ends |= (self.heard[face] >= END) << face
            if self.touching >> face & 1:
                nearest = min(nearest, self.heard[face] & FAR)
                self.distance = self.distance or min(self.heard[face], 1)
        self.loose = self.threads & ~ends
        enough = min(self.tiles + 5, FAR)
        if self.distance:
            self.distance = 1 if self.loose else min(nearest + 1, enough)
        self.is_solved = self.distance == enough
        held = self.threads if self.has_puzzle else ends  # A tile that came late holds any thread.
        for face in range(FACES):
            self.say[face] = self.distance | (END if held >> face & 1 else 0)

    def look(self, lights: Lights) -> None:
        hue = lights.now_ms // 12 + 24 * (self.place_q + self.place_r)
        if self.is_solved:
            lights.paint(ALL, hsb(hue), 70)
            lights.paint(self.threads, hsb(hue), FULL)
        elif not self.has_puzzle:
            lights.paint(lights.spin(0b001001, 200), hsb(hue), 120)
        else:
            lights.paint(self.threads, hsb(120), FULL)
            lights.paint(self.loose, ORANGE, lights.pulse(70, FULL, 900))

    def instruction(self) -> str:
        if self.is_solved:
            return "It is woven. Double-click for another."
        return "Click tiles to turn their threads, until every pulsing end meets another."

    def facts(self) -> "dict[str, object]":
        return {"threads": self.threads, "loose": self.loose, "solved": self.is_solved}
