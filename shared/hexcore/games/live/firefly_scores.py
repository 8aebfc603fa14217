"""Keeps Firefly's last score and its best score, and shows both in full on every tile.

Each tile saves the best score that it has taken part in. Its faces say the best that it knows of,
so that tiles which have saved different scores still show the same number.
"""

from hexcore.api import CYAN, DIM, FACES, GREEN, YELLOW, Lights, LiveGame, hsb

FLASH_MS = 600  # The time of one flash of `paint_number`.
LEAD_MS = 1200  # Before the score, the tiles show that the game is over, or invite another.
QUIET_MS = 1000  # Clicks that come faster than this are still aimed at the game that has ended.
LEAST_SHOWN_MS = 4000


class Scores:
    def __init__(self, game: LiveGame) -> None:
        self._game = game
        self._locked = game.new_timer()
        self._score = -1
        self._ended_ms = 0  # By the table's clock, so that all tiles flash together.
        self.best = game.saved[0]

    def tick(self) -> None:
        game = self._game
        for face in range(FACES):
            self.best = max(self.best, game.heard[face])
        game.say_all(self.best)

    def show(self, score: int) -> None:
        """Call this when a game ends. It starts to show the score, and saves a new best."""
        game = self._game
        self._score, self._ended_ms = score, game.table_ms
        self.best = max(self.best, score)
        self._locked.set(max(LEAD_MS + shown_ms(score), LEAST_SHOWN_MS))
        if score > game.saved[0]:
            game.saved[0] = score
            game.save()

    def dismiss(self) -> bool:
        """Whether a click may start another game: not before the score has been shown in full."""
        if self._locked.expired():
            return True
        self._locked.set(max(self._locked.left_ms, QUIET_MS))
        return False

    def look(self, lights: Lights) -> None:
        """In turn: a circling firefly, the last score in yellow, and the best in cyan."""
        score_ms = shown_ms(self._score) if self._score >= 0 else 0
        best_ms = shown_ms(self.best) if self.best else 0
        at_ms = (lights.now_ms - self._ended_ms) % (LEAD_MS + score_ms + best_ms) - LEAD_MS
        if at_ms < 0:
            lights.paint(lights.spin(1, 200), GREEN, lights.pulse(DIM, 2 * DIM, 1200))
        elif at_ms < score_ms:
            lights.paint_number(self._score, YELLOW, at_ms)
        else:
            colour = hsb(lights.now_ms // 4) if self._score == self.best else CYAN
            lights.paint_number(self.best, colour, at_ms - score_ms)


def shown_ms(number: int) -> int:
    """How long `paint_number` takes to show a number: a flash for every six, and a pause."""
    return ((number + 5) // 6 + 1) * FLASH_MS
