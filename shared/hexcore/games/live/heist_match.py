"""Who plays in a match of Heist, and whether it has begun or ended.

A match has three phases. A counter, the stage, rises at each change of phase and runs on from one
match to the next. Every face says the stage in its high four bits, and a tile takes any stage that
is ahead of its own. So a tile that was in someone's hand catches up when it touches the others.
"""

from hexcore.api import (
    ALL,
    BLUE,
    CYAN,
    DIM,
    FACES,
    FULL,
    GREEN,
    MAGENTA,
    ORANGE,
    PIPS,
    WHITE,
    YELLOW,
    Lights,
    LiveGame,
)

OVER, JOINING, PLAYING = 0, 1, 2  # The stage, modulo 3.
STAGES = 15  # It runs from 1 to this and round again. A tile that has just started is at 0.
NAMES = ("", "cyan", "magenta", "green", "orange", "blue", "white")  # By player.
COLOURS = (0, CYAN, MAGENTA, GREEN, ORANGE, BLUE, WHITE)
MOST_PLAYERS = 6
COUNTDOWN_MS = 6000  # Play begins this long after the last player joined.
APPLAUSE_MS = 3000  # A win is shown for at least this long.


class Match:
    def __init__(self, game: LiveGame) -> None:
        self._game = game
        self._countdown = game.new_timer()
        self._applause = game.new_timer()
        self._taken = 0  # A bit for each player who has joined.
        self.stage = self.players = self.tiles = 0
        self.player = self.winner = 0  # From 1. The vault is player 0.

    def phase(self) -> int:
        return self.stage % 3

    def colour(self, player: int) -> int:
        return COLOURS[player]

    def tick(self) -> None:
        game = self._game
        for face in range(FACES):
            stage = game.heard[face] >> 4
            if stage and (not self.stage or 0 < (stage - self.stage) % STAGES <= STAGES // 2):
                self._enter(stage)
            if stage == self.stage and self.phase() == OVER:  # If two won at once, all take one.
                self.winner = max(self.winner, min(game.heard[face] & 15, MOST_PLAYERS))
        if self.phase() != PLAYING:
            self.tiles = max(self.tiles, game.tiles) if self.phase() == JOINING else game.tiles
        news = game.news()
        if news >= 0 and self.phase() != PLAYING:
            self._hear_joiner(news & 7, news >> 3)
        if self.phase() == JOINING and self.players > 1 and self._countdown.expired():
            self._enter(self.stage + 1)

    def join(self) -> None:
        """Make this tile a player's, if that leaves a tile for the vault."""
        game = self._game
        if self.phase() == OVER and self._applause.expired() and game.tiles > 2:
            self._enter(self.stage % STAGES + 1)
        if self.phase() == JOINING and game.touching and not self.player:
            self._take_a_colour()

    def finish(self, winner: int) -> None:
        self._enter(self.stage + 3 - self.phase())
        self.winner = winner

    def _enter(self, stage: int) -> None:
        if stage != self.stage + 1 or stage % 3 == JOINING:
            self.player = 0  # Its colour belonged to an earlier match.
        self.stage, self.winner = stage, 0
        if stage % 3 == OVER:
            self._applause.set(APPLAUSE_MS)
            self._taken = self.players = 0

    def _take_a_colour(self) -> None:
        player = 1
        while self._taken >> player & 1:
            player += 1
        is_free = player <= MOST_PLAYERS and self.players + 1 < self.tiles
        self.player = player if is_free and self._game.shout(self._tag() << 3 | player) else 0

    def _hear_joiner(self, player: int, tag: int) -> None:
        """If two tiles took one colour at once, the one with the lower tag takes another."""
        self.players += not self._taken >> player & 1
        self._taken |= 1 << player
        self._countdown.set(COUNTDOWN_MS)
        if player == self.player and tag > self._tag():
            self._take_a_colour()

    def _tag(self) -> int:
        return self._game.tile_id & 0x1FFF

    def look(self, lights: Lights) -> None:
        """Paint the tile while players join, and after the match."""
        if self.winner and self.winner == self.player:
            lights.paint_winning(COLOURS[self.winner])
        elif self.winner:
            lights.paint(lights.spin(PIPS[3], 200), COLOURS[self.winner], DIM)
        elif self.phase() == JOINING and self.player:
            lights.paint(ALL, COLOURS[self.player], FULL)
        elif self.players > 1:
            lights.paint(
                (2 << self._countdown.left_ms * FACES // (COUNTDOWN_MS + 1)) - 1, YELLOW, DIM
            )
        else:
            lights.paint(lights.spin(PIPS[2], 500), YELLOW, lights.pulse(DIM, FULL, 1000))
