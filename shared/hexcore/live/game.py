"""What a live game is. Each tile runs its own copy, and `stage` tells it what has happened.

Only `__init__`, `start` and `facts` may allocate. An attribute that tells of an event is set for
one tick.
"""

from hexcore.base.dice import Dice
from hexcore.base.hexes import FACES
from hexcore.base.native import const
from hexcore.live.channel import DATAGRAM_BYTES, Channel
from hexcore.live.shouts import MAX_SHOUT, Shouts
from hexcore.rules.board import Board
from hexcore.rules.lights import Lights
from hexcore.rules.playable import Playable

TICK_MS = const(20)
NEVER_MS = const(0x1FFFFFFF)


class Timer:
    """Counts down between ticks. Get one from `LiveGame.new_timer`. It begins expired."""

    def __init__(self) -> None:
        self.left_ms = 0

    def set(self, wait_ms: int) -> None:
        self.left_ms = min(max(0, wait_ms), NEVER_MS)

    def add(self, more_ms: int) -> None:
        if self.left_ms != NEVER_MS:
            self.set(self.left_ms + more_ms)

    def never(self) -> None:
        self.left_ms = NEVER_MS

    def expired(self) -> bool:
        return self.left_ms == 0


class LiveGame(Playable):
    plays_in_real_time = True

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.take_stage((), Shouts(0, 0), Dice(0), 0, False)

    def take_stage(
        self,
        channels: "tuple[Channel, ...]",
        shouts: Shouts,
        dice: Dice,
        tile_id: int,
        chosen: bool,
    ) -> None:
        """The tile calls this just before `start`."""
        self._channels_ = channels
        self._shouts_ = shouts
        self.all_timers: list[Timer] = []
        self.dice = dice
        self.tile_id = tile_id  # Thirty random bits, new at each switch-on.
        self.was_chosen = chosen  # It was started from a menu or by a neighbour, not by power.

        self.button_down = False
        self.button_pressed = self.button_released = False
        self.clicks = 0  # The length of a run of clicks that has just ended.
        self.long_pressed = False  # The button has now been down for two seconds.
        self.woke = False

        # A bit for each face.
        self.touching = self.arrived = self.left = self.heard_changed = 0
        self.say = bytearray(FACES)
        self.heard = bytearray(FACES)

        self.own_ms = 0  # Since `start`.
        self.table_ms = 0  # Shared by the piece. Both wrap at 2**28.

        self.tiles = 1
        self.cell = 0  # This tile's number in the piece, and on `board`.
        self.place_q = self.place_r = 0  # Counted from the piece's edges.
        self.rotation = 0  # Face 0 points in this direction.
        self.layout_changed = False

    # A game defines these.

    def start(self) -> None:
        """At switch-on, and when the game is chosen or chosen again."""

    def tick(self, elapsed_ms: int) -> None:
        raise NotImplementedError

    def look(self, lights: Lights) -> None:
        """Paint this tile. The lights start dark, and bit n of a pattern is the pixel of face n."""
        raise NotImplementedError

    def instruction(self) -> str:
        """How to play, in a line, for a screen. A tile never calls it."""
        return "Click the tiles, or move them."

    # It calls these.

    def new_timer(self) -> Timer:
        """Call it in `start`."""
        self.all_timers.append(Timer())
        return self.all_timers[-1]

    def say_all(self, value: int) -> None:
        for face in range(FACES):
            self.say[face] = value

    def send(self, face: int, data: bytearray, size: int) -> bool:
        """Queue a datagram. False if the last has yet to arrive, or there is no neighbour."""
        if not (0 <= face < FACES and 0 < size <= DATAGRAM_BYTES and size <= len(data)):
            raise ValueError("send() needs a face from 0 to 5, and 1 to 32 bytes of a bytearray")
        return self.touching >> face & 1 == 1 and self._channels_[face].offer(data, size)

    def waiting_bytes(self, face: int) -> int:
        """The size of the datagram that `receive` would give, or 0."""
        return self._channels_[face].inbox_size

    def receive(self, face: int, data: bytearray) -> int:
        """Fill `data` with the next datagram from this face, and return its size; 0 if none."""
        if not 0 <= face < FACES:
            raise ValueError("receive() needs a face from 0 to 5")
        return self._channels_[face].collect(data)

    def shout(self, value: int) -> bool:
        """Tell every tile of the piece, this one too, once. False if there is no room."""
        if not 0 <= value <= MAX_SHOUT:
            raise ValueError("shout() needs a number from 0 to 65535")
        return self._shouts_.shout(value, self.tiles)

    def news(self) -> int:
        """The next shout heard, or -1."""
        return self._shouts_.news()
