"""Weave: every tile holds the ends of some threads. Turn them until no end is loose.

A click turns a tile's threads one face clockwise, and so does turning the tile itself. The puzzle
is dealt from a finished weave on whatever layout the tiles have, so it can always be solved.
"""

from hexcore.api import ALL, FACES, FULL, NO_CELL, ORANGE, Dice, Lights, LiveGame, hsb

END = 0x80  # A face says whether a thread ends there, and how far off the nearest loose end is.
FAR = 0x7F


class Weave(LiveGame):
    name = "weave"
    title = "Weave"

    def start(self) -> None:
        self.threads = self.loose = 0  # A bit for each face.
        self.distance = self.idle_presses = 0
        self.is_solved = False
        self.seed = -1
        self.shared = Dice(0)
        self.patience = self.new_timer()
        self.patience.set(1500)

    def tick(self, elapsed_ms: int) -> None:
        news = self.news()
        if news >= 0:
            self.deal(news)
        is_first = self.seed < 0 and self.cell == 0 and self.patience.expired()
        if self.button_pressed:  # The clicks that finish a weave must not deal the next.
            self.idle_presses = min(self.idle_presses + 1, 9) if self.is_solved else 0
        if self.long_pressed or 1 < self.clicks <= self.idle_presses or is_first:
            self.shout(self.dice.bits())
        elif self.button_pressed and not self.is_solved:
            self.turn_threads(1)
        if self.layout_changed and self.tiles != self.dealt_tiles():
            self.seed = -1  # Tiles came or went for good, so deal again when they have settled.
            self.patience.set(2500)
        self.feel_for_loose_ends()

    def dealt_tiles(self) -> int:
        return self.seed >> 16 if self.seed >= 0 else 0

    def deal(self, seed: int) -> None:
        """Two neighbours draw for the thread between them from the same seed, and so agree."""
        self.seed = self.tiles << 16 | seed
        self.threads = self.distance = 0
        for face in range(FACES):
            other = self.board.neighbour(self.cell, (face + self.rotation) % FACES)
            if other != NO_CELL:
                self.shared.reseed(seed << 14 ^ min(self.cell, other) << 8 ^ max(self.cell, other))
                if self.shared.below(5) < 2 or self.is_spine(self.cell, other):
                    self.threads |= 1 << face
        self.turn_threads(1 + self.dice.below(5))

    def is_spine(self, cell: int, other: int) -> bool:
        """Every tile is tied to its lowest neighbour, so that none is left with no thread."""
        return self.lowest_beside(cell) == other or self.lowest_beside(other) == cell

    def lowest_beside(self, cell: int) -> int:
        lowest = NO_CELL
        for direction in range(FACES):
            lowest = min(lowest, self.board.neighbour(cell, direction))
        return lowest

    def turn_threads(self, faces: int) -> None:
        self.threads = (self.threads << faces | self.threads >> FACES - faces) & ALL

    def feel_for_loose_ends(self) -> None:
        """With no loose end anywhere, the distance to one grows without limit."""
        self.loose = 0
        nearest = self.distance if not self.touching else FAR
        for face in range(FACES):
            if self.threads >> face & 1 and not self.heard[face] & END:
                self.loose |= 1 << face
            if self.touching >> face & 1:
                nearest = min(nearest, self.heard[face] & FAR)
        enough = min(self.tiles + 4, FAR)
        self.distance = 0 if self.loose or self.seed < 0 else min(nearest + 1, enough)
        self.is_solved = self.distance == enough and self.tiles > 1
        for face in range(FACES):
            self.say[face] = self.distance | (END if self.threads >> face & 1 else 0)

    def look(self, lights: Lights) -> None:
        hue = lights.now_ms // 12 + 24 * (self.place_q + self.place_r)
        if self.is_solved:
            lights.paint(ALL, hsb(hue), 70)
            lights.paint(self.threads, hsb(hue), FULL)
        elif self.seed < 0 or self.tiles == 1:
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
