"""Stepstones: a frog hops from stone to stone, and each one that it leaves sinks.

Carry a sunken stone to a new place and it is dry again, so keep bringing them round to the frog.
It hops ever faster, and falls in when no dry stone touches its own. It plays on two tiles or more.

The frog travels as a datagram. Each hop is shouted, so a piece that hears none knows it has gone.
"""

from hexcore.api import (
    ALL,
    CLICK,
    CYAN,
    FACES,
    FAINT,
    FULL,
    LONG_PRESS,
    WHITE,
    YELLOW,
    Lights,
    LiveGame,
)
from hexcore.games.live.stepstones_stone import DRY, FROG, SUNK, Stone

BEGUN, HOPPED, FELL, STOPPED = 0, 1, 2, 3  # A shout's low two bits. The rest count the hops.
MOST_HOPS = 0x3FFF
LOST_MS = 1000  # If a hop is overdue by this much, the frog is no longer on this piece.
SPLASH_MS = 1500


def rest_ms(hops: int) -> int:
    """How long the frog rests before its next hop. It keeps falling, so that every game ends."""
    return 90_000 // (hops + 18) + 1


class Stepstones(LiveGame):
    name = "stepstones"
    title = "Stepstones"
    rules_number = 2

    def start(self) -> None:
        self.stone = Stone(self)
        self.hops = self.heading = 0  # The heading is the face by which the frog would leave.
        self.is_playing = self.fell_here = self.began_here = False
        self.rest = self.new_timer()
        self.silence = self.new_timer()
        self.splash = self.new_timer()
        self.datagram = bytearray(32)

    def tick(self, elapsed_ms: int) -> None:
        news = self.news()
        if news >= 0:
            self.hear(news & 3, news >> 2)
        for face in range(FACES):
            if self.receive(face, self.datagram):
                self.land((self.datagram[0] | self.datagram[1] << 8) & MOST_HOPS, face + 3)
        if self.stone.state == FROG and self.rest.expired():
            self.hop()
        elif self.is_playing and self.silence.expired():
            self.hear(STOPPED, self.hops)
        elif self.is_playing and self.gesture() == LONG_PRESS:
            self.shout(self.hops << 2 | STOPPED)
        elif not self.is_playing and self.gesture() == CLICK:
            self.began_here = self.shout(BEGUN)
        elif self.fell_here and (self.arrived or self.layout_changed):
            self.shout(self.hops << 2 | FELL)  # Tiles that were elsewhere have not heard of it.
        self.stone.tick()

    def hear(self, event: int, hops: int) -> None:
        if self.stone.state == FROG and event == FELL:  # That was a frog on another piece.
            self.shout(self.hops << 2 | HOPPED)
            return
        if self.stone.state == FROG and event == HOPPED and hops <= self.hops:
            return  # This frog's own shout, or that of a second frog which will give way to it.
        if event == BEGUN or self.stone.state == FROG:
            self.stone.become(DRY)
        if self.is_playing and event >= FELL:
            self.splash.set(SPLASH_MS)
        self.hops, self.is_playing = hops, event < FELL
        self.fell_here = self.fell_here and event == FELL
        self.silence.set(rest_ms(hops) + LOST_MS)
        if event == BEGUN and self.began_here:
            self.began_here = False
            self.land(0, self.dice.below(FACES))

    def land(self, hops: int, heading: int) -> None:
        self.stone.become(FROG)
        self.hops, self.heading, self.is_playing = hops, heading % FACES, True
        self.rest.set(rest_ms(hops))
        self.silence.set(rest_ms(hops) + LOST_MS)
        self.shout(hops << 2 | HOPPED)

    def hop(self) -> None:
        face = self.stone.dry_face(self.heading)
        hops = min(self.hops + 1, MOST_HOPS)
        self.datagram[0], self.datagram[1] = hops & 0xFF, hops >> 8
        if self.send(face, self.datagram, 2) if face >= 0 else self.shout(self.hops << 2 | FELL):
            self.stone.become(SUNK)
            self.fell_here = face < 0

    def look(self, lights: Lights) -> None:
        if self.is_playing:
            self.stone.look(lights, self.heading, FULL * self.rest.left_ms // rest_ms(self.hops))
        elif not self.splash.expired():
            lights.paint(lights.spin(0b010101, 90), CYAN, FULL * self.splash.left_ms // SPLASH_MS)
        else:
            lights.paint(ALL, WHITE, FAINT)
            if self.hops:
                lights.paint_number(self.hops, YELLOW, lights.now_ms)

    def instruction(self) -> str:
        if self.is_playing:
            return "Lift each sunken blue stone, and put it down in a new place, in the frog's way."
        made = f"The frog made {self.hops} hops. " if self.hops else ""
        return f"{made}Click a stone to put the frog on it, then keep giving it dry stones."

    def facts(self) -> "dict[str, object]":
        stone = ("sunk", "sunk", "dry", "frog")[self.stone.state] if self.is_playing else "dry"
        return {"stone": stone, "hops": self.hops, "playing": self.is_playing}
