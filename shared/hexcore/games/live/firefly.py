"""Firefly: catch the green light before it fades, and leave the red wasps alone.

Each catch makes the next one quicker, and three mistakes end the game. It plays on any number of
tiles. A firefly or a wasp visits one tile at a time. When the visit ends, that tile shouts what
happened and where the next visit is, so all the tiles keep the same score.
"""

from hexcore.api import ALL, CLICK, DIM, FULL, GREEN, PIPS, RED, WHITE, Lights, LiveGame
from hexcore.games.live.firefly_scores import Scores

# A shout's high byte. Its low byte is the cell of the next visit, or after SCORED the final score.
BEGUN, CAUGHT, SLIPPED, PASSED, SWATTED, SCORED = 0, 1, 2, 3, 4, 5
LIVES = 3
FLASH_MS = 350
LOST_MS = 5000  # With no shout for this long, the tile that had the firefly has gone.


class Firefly(LiveGame):
    name = "firefly"
    title = "Firefly"
    rules_number = 2

    def start(self) -> None:
        self.scores = Scores(self)
        self.score = self.lives = 0
        self.last = BEGUN
        self.is_here = self.is_wasp = False
        self.stay_ms = 0
        self.visit = self.new_timer()  # The visitor shows for the last `stay_ms` of this.
        self.flash = self.new_timer()
        self.silence = self.new_timer()

    def tick(self, elapsed_ms: int) -> None:
        news = self.news()
        if news >= 0:
            self.hear(news >> 8, news & 0xFF)
        self.scores.tick()
        if not self.lives:
            if self.gesture() == CLICK and self.scores.dismiss():
                self.send_on(BEGUN)
        elif self.button_pressed and self.is_showing():
            self.send_on(SLIPPED if self.is_wasp else CAUGHT)
        elif self.button_pressed and self.flash.expired():
            self.shout(SWATTED << 8)
        elif self.is_here and self.visit.expired():
            self.send_on(PASSED if self.is_wasp else SLIPPED)
        elif self.silence.expired() and self.cell == 0:
            self.send_on(PASSED)

    def send_on(self, outcome: int) -> None:
        if self.shout(outcome << 8 | self.dice.below(self.tiles)):
            self.is_here = False

    def hear(self, outcome: int, number: int) -> None:
        if outcome == SCORED and not self.lives:  # A tile that was away has counted too few.
            self.score = number
            self.scores.show(self.score)
        if outcome == SCORED or not (self.lives or outcome == BEGUN):
            return
        self.last = outcome
        if outcome == BEGUN:
            self.score, self.lives = 0, LIVES
        elif outcome == CAUGHT:
            self.score = min(self.score + 1, 255)
        elif outcome != PASSED:
            self.lives -= 1
        if not self.lives:
            self.scores.show(self.score)
            if self.cell == 0:
                self.shout(SCORED << 8 | self.score)
        self.flash.set(FLASH_MS if self.lives else 3 * FLASH_MS)
        if outcome != SWATTED:
            self.silence.set(LOST_MS)
            self.is_here = number == self.cell
            self.is_wasp = self.score > 2 and self.dice.below(4) == 0
            self.stay_ms = 400 + 16_000 // (self.score + 8)
            self.visit.set(FLASH_MS + self.dice.below(1200) + self.stay_ms)

    def is_showing(self) -> bool:
        return self.lives > 0 and self.is_here and self.visit.left_ms <= self.stay_ms

    def look(self, lights: Lights) -> None:
        if self.is_showing():
            left = 6 * self.visit.left_ms // (self.stay_ms + 1) + 1
            if self.is_wasp:  # It buzzes round, so that colour is not the only sign.
                lights.paint(lights.spin(PIPS[3], 70), RED, FULL)
            else:
                lights.paint((1 << left) - 1, GREEN, FULL)
        elif not self.flash.expired() and self.last != PASSED:
            slipped = self.last == SLIPPED or self.last == SWATTED
            lights.paint(PIPS[self.lives] or ALL, RED if slipped else WHITE, DIM)
        elif not self.lives:
            self.scores.look(lights)

    def instruction(self) -> str:
        if self.lives:
            return f"Catch the green firefly, not the wasp. Score {self.score}, lives {self.lives}."
        caught = f"You caught {self.score}. " if self.score else ""
        best = f"The best is {self.scores.best}. " if self.scores.best else ""
        return f"{caught}{best}Click any tile to begin, then click each green firefly in time."

    def facts(self) -> "dict[str, object]":
        showing = ("wasp" if self.is_wasp else "firefly") if self.is_showing() else None
        best = self.scores.best
        return {"score": self.score, "best": best, "lives": self.lives, "showing": showing}
