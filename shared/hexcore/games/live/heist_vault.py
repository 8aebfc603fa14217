"""A tile of Heist's vault: gems appear on its free faces, and a guard walks round it."""

from hexcore.api import FACES, FAINT, FULL, RED, STEADY, YELLOW, Lights, LiveGame

# In play, a face says these in its low four bits. The vault says GEM and ALARM, and a thief TAKEN.
GEM, ALARM, TAKEN = 1, 2, 4

GEM_MS = 4500  # The whole vault makes one gem for each player in about this time.
STEP_MS = 650  # The guard stays on a face for this long, and up to a quarter longer on some tiles.
# The guard waits this long to raise the alarm, since a thief that has just been lifted can still
# seem to be there for 200 ms.
GRACE_MS = 250
SHIFT_MS = 200_000  # After this the guards go home, so that even a clumsy match ends.


class Vault:
    def __init__(self, game: LiveGame) -> None:
        self._game = game
        self._next_gem = game.new_timer()
        self._shift = game.new_timer()
        self.gems = 0  # A bit for each face.
        self._guard = self._stood_ms = self._gem_ms = 0
        self._turn, self._step_ms = 1, STEP_MS

    def begin(self, players: int, tiles: int) -> None:
        dice = self._game.dice
        players = max(players, 2)  # A tile that came late did not hear who joined.
        self.gems = self._stood_ms = 0
        self._guard = dice.below(FACES)
        self._turn = 1 if dice.below(2) else FACES - 1
        self._step_ms = STEP_MS + dice.below(STEP_MS // 4)
        self._gem_ms = GEM_MS * max(tiles - players, 1) // players
        self._next_gem.set(self._gem_ms * dice.below(100) // 100)
        self._shift.set(SHIFT_MS)

    def tick(self, elapsed_ms: int, stage: int) -> None:
        game = self._game
        self._stood_ms += elapsed_ms
        if self._stood_ms >= self._step_ms:
            self._stood_ms = 0
            self._guard = (self._guard + self._turn) % FACES
        if self._next_gem.expired():
            face = game.dice.below(FACES)
            if not (game.touching | self.gems) >> face & 1:  # Otherwise the next tick tries again.
                self.gems |= 1 << face
                self._next_gem.set(self._gem_ms * (50 + game.dice.below(100)) // 100)
        for face in range(FACES):
            if game.heard[face] == stage << 4 | TAKEN:
                self.gems &= ~(1 << face)
            game.say[face] = stage << 4 | self.gems >> face & GEM
        if self._stood_ms >= GRACE_MS and not self._shift.expired():
            game.say[self._guard] |= ALARM

    def look(self, lights: Lights) -> None:
        """The guard moves and has a tail, and gems twinkle, so colour is not the only sign."""
        is_guarded = not self._shift.expired()
        if is_guarded:
            lights.paint(1 << (self._guard - self._turn) % FACES, RED, FAINT)
        elif not self.gems:
            lights.paint(0b111111, YELLOW, FAINT // 2)
        lights.paint(self.gems, YELLOW, lights.pulse(STEADY - 40, FULL, 300))
        if is_guarded:
            lights.paint(1 << self._guard, RED, STEADY)
