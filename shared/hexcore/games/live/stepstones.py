"""Stepstones: a frog hops from stone to stone, and each one that it leaves sinks.

Lift a sunken stone clear and it is dry again, so keep carrying them round in front of the frog.
It hops ever faster, and falls in when no dry stone touches its own. It plays on two tiles or more.
"""

from hexcore.api import ALL, BLUE, CYAN, DIM, FACES, FULL, GREEN, WHITE, YELLOW, Lights, LiveGame

SUNK, DRY, FROG = 1, 2, 3  # What each face says.
BEGUN = 0xFFFF  # A shout. Any other is the number of hops that the frog made before it fell.
SPLASH_MS = 1500


class Stepstones(LiveGame):
    name = "stepstones"
    title = "Stepstones"

    def start(self) -> None:
        self.stone = DRY
        self.hops = 0
        self.is_playing = False
        self.heading = 0  # The face by which the frog would like to leave.
        self.rest_ms = 1
        self.rest = self.new_timer()
        self.splash = self.new_timer()
        self.parcel = bytearray(32)

    def tick(self, elapsed_ms: int) -> None:
        news = self.news()
        if news == BEGUN:
            self.is_playing = True
            self.hops = 0
        elif news >= 0:
            self.is_playing = False
            self.stone, self.hops = DRY, news
            self.splash.set(SPLASH_MS)
        for face in range(FACES):
            if self.receive(face, self.parcel):
                self.land(self.parcel[0] | self.parcel[1] << 8, (face + 3) % FACES)
        if self.stone == SUNK and not self.touching:
            self.stone = DRY
        elif self.stone == FROG and self.rest.expired():
            self.hop()
        elif self.long_pressed:
            self.shout(0)  # For a frog that was carried off.
        elif self.clicks and not self.is_playing and self.shout(BEGUN):
            self.land(0, self.dice.below(FACES))
        self.say_all(self.stone)

    def land(self, hops: int, heading: int) -> None:
        self.is_playing = True
        self.stone, self.hops, self.heading = FROG, hops, heading
        self.rest_ms = 900 + 60_000 // (hops + 15)
        self.rest.set(self.rest_ms)

    def next_face(self) -> int:
        """The dry stone that lies most nearly straight ahead, or -1."""
        for turn in (0, 1, 5, 2, 4, 3):
            if self.heard[(self.heading + turn) % FACES] == DRY:
                return (self.heading + turn) % FACES
        return -1

    def hop(self) -> None:
        face = self.next_face()
        hops = min(self.hops + 1, BEGUN - 1)
        self.parcel[0], self.parcel[1] = hops & 0xFF, hops >> 8
        if self.send(face, self.parcel, 2) if face >= 0 else self.shout(self.hops):
            self.stone = SUNK

    def look(self, lights: Lights) -> None:
        if not self.splash.expired():
            lights.paint(lights.spin(0b010101, 90), CYAN, FULL * self.splash.left_ms // SPLASH_MS)
        elif self.stone == FROG:
            face = self.next_face()
            lights.paint(ALL, GREEN, lights.pulse(DIM, FULL, 250) if face < 0 else FULL)
            if face >= 0:  # It points ever more brightly at where it will hop.
                lights.paint(1 << face, YELLOW, FULL - 200 * self.rest.left_ms // self.rest_ms)
        elif self.stone == SUNK:
            lights.paint(lights.spin(0b001001, 400), BLUE, DIM + 40)
        else:
            lights.paint(ALL, WHITE, DIM)
            if self.hops > 6 * self.tiles and not self.is_playing:
                lights.paint_number(self.hops, YELLOW, lights.now_ms)
            elif not self.is_playing:
                lights.paint((1 << max(0, min(self.hops - 6 * self.cell, 6))) - 1, YELLOW, FULL)

    def instruction(self) -> str:
        if self.is_playing:
            return "Lift the sunken blue stones clear, and put them down in the frog's way."
        made = f"The frog made {self.hops} hops. " if self.hops else ""
        return f"{made}Click a stone to put the frog on it, then keep giving it dry stones."

    def facts(self) -> "dict[str, object]":
        stone = ("sunk", "dry", "frog")[self.stone - 1]
        return {"stone": stone, "hops": self.hops, "playing": self.is_playing}
