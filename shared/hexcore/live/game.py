"""The base class of a live game. Each tile runs its own copy, which `runner` keeps informed.

Only `__init__`, `start` and `facts` may allocate. An attribute that reports an event is set for
one tick.

A game shares this object's namespace with the runtime. So the runtime's own members are spelt
`_like_this_`, which a game is unlikely to use; MicroPython does not mangle `__like_this`.
"""

from hexcore.base.clock import TIME_MASK
from hexcore.base.dice import Dice
from hexcore.base.hexes import FACES
from hexcore.base.native import TYPE_CHECKING, const
from hexcore.live.channel import DATAGRAM_BYTES, Channel
from hexcore.live.saver import SAVED_BYTES
from hexcore.live.shouts import MAX_SHOUT, Shouts
from hexcore.rules.board import Board
from hexcore.rules.lights import Lights
from hexcore.rules.playable import Playable

if TYPE_CHECKING:
    from hexcore.live.saver import Saver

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

    # A game may switch these on. They are read from its class, never from the instance.
    keeps_long_holds = False  # A hold opens the menu only on a tile that has no neighbour.
    ticks_on_events = False  # A datagram, or an edge of the button, brings an extra tick at once.

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._saver_: Saver | None = None
        self._saved_ = bytearray(SAVED_BYTES)
        # A game that has a `saved` of its own keeps it.
        if not (hasattr(type(self), "saved") or hasattr(self, "saved")):
            self.saved = self._saved_
        self.take_stage((), Shouts(0, 0), Dice(0), 0, False)

    def take_stage(
        self,
        channels: "tuple[Channel, ...]",
        shouts: Shouts,
        dice: Dice,
        tile_id: int,
        chosen: bool,
    ) -> None:
        """Connect the game to its tile and clear its inputs. The tile calls this before `start`."""
        self._channels_ = channels
        self._shouts_ = shouts
        self._next_tick_ms_ = TICK_MS
        self._gesture_ = 0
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

    # A game calls these.

    def new_timer(self) -> Timer:
        """Call it in `start`."""
        self.all_timers.append(Timer())
        return self.all_timers[-1]

    def gesture(self) -> int:
        """CLICK or LONG_PRESS, in the tick in which such a press ends. Otherwise 0.

        The hold that opens the menu is neither, though it begins as they do.
        """
        return self._gesture_

    def tick_within(self, wait_ms: int) -> None:
        """Ask for an extra tick after this wait, unless another tick comes first."""
        self._next_tick_ms_ = max(1, min(wait_ms, self._next_tick_ms_))

    def say_all(self, value: int) -> None:
        say = self.say
        for face in range(FACES):
            say[face] = value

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

    def save(self) -> None:
        """Ask for `saved`, as it is now, to be kept in this tile's flash."""
        if not (isinstance(self.saved, bytearray) and len(self.saved) == SAVED_BYTES):
            raise ValueError("save() needs self.saved to be a bytearray of 16 bytes")
        if self._saver_:
            self._saver_.request(self.saved)

    # The runner calls these: the first before `start`, and the others before a tick.

    def _use_saver_(self, saver: "Saver") -> None:
        self._saver_ = saver
        saver.load(self._saved_)

    def _take_time_(self, elapsed_ms: int, table_ms: int, woke: bool) -> None:
        self.own_ms = (self.own_ms + elapsed_ms) & TIME_MASK
        self.table_ms = table_ms
        self.woke = woke
        self.layout_changed = False
        self._next_tick_ms_ = TICK_MS
        for timer in self.all_timers:
            if 0 < timer.left_ms < NEVER_MS:
                timer.set(timer.left_ms - elapsed_ms)

    def _take_button_(
        self, down: bool, pressed: bool, released: bool, is_long: bool, clicks: int, gesture: int
    ) -> None:
        self.button_down = down
        self.button_pressed = pressed
        self.button_released = released
        self.long_pressed = is_long
        self.clicks = clicks
        self._gesture_ = gesture

    def _take_faces_(self, touching: int) -> None:
        channels, heard = self._channels_, self.heard
        changed = 0
        for face in range(FACES):
            channel = channels[face]
            if channel.is_new:
                # One neighbour may have replaced another between two ticks. The face counts as
                # empty for this tick, so that the game sees the first leave and the second arrive.
                channel.mark_seen()
                touching &= ~(self.touching & 1 << face)
            value = channel.heard if touching >> face & 1 else 0
            if heard[face] != value:
                heard[face] = value
                changed |= 1 << face
        self.heard_changed = changed
        self.arrived = touching & ~self.touching
        self.left = self.touching & ~touching
        self.touching = touching

    def _take_place_(self, board: Board, cell: int, rotation: int, changed: bool) -> None:
        self.tiles = board.size
        self.cell = cell
        self.place_q = board.xs[cell]
        self.place_r = board.ys[cell]
        self.rotation = rotation
        self.layout_changed = changed
