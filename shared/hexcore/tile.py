"""A whole tile, as a state machine with no I/O. This is all that a driver touches.

    tile.receive(face, data, start, count)  # for any bytes that came
    wait_ms = tile.step(now_ms, pressed)
    # for each bit set in tile.sending: send tile.frames[face][:tile.frame_size(face)]
    tile.render(now_ms)  # as often as the pixels are wanted; then show tile.leds

A step is needed only when bytes came, the button changed or `wait_ms` has passed. After a step that
only forwards a move, that wait is 0.
"""

from hexcore.base.clock import FOREVER_MS, PAST, TIME_MASK, after, until
from hexcore.base.dice import Dice
from hexcore.base.hashing import fold
from hexcore.base.heap import Heap
from hexcore.base.hexes import FACES
from hexcore.base.native import TYPE_CHECKING, const
from hexcore.cluster.forwarder import Forwarder
from hexcore.cluster.listener import listen
from hexcore.cluster.node import Node
from hexcore.cluster.reconciler import Reconciler
from hexcore.cluster.sleep import IDLE_MS, Sleep
from hexcore.cluster.speaker import speak
from hexcore.cluster.states import UP
from hexcore.comms.arrivals import NO_FACE, Arrivals
from hexcore.comms.link import BEAT_MS, Link
from hexcore.player.menu_control import MenuControl
from hexcore.player.mover import Mover
from hexcore.player.panel import Panel
from hexcore.player.runtimes import Runtimes
from hexcore.rules.registry import GameRegistry
from hexcore.saving.autosave import Autosave
from hexcore.updates.advertiser import Advertiser

if TYPE_CHECKING:
    from collections.abc import Sequence

    from hexcore.laptop.insight import Insight
    from hexcore.live.saver import SavedBytesStore
    from hexcore.rules.playable import Playable
    from hexcore.saving.autosave import Flash
    from hexcore.updates.terms import Store

__all__ = ["BAUD", "LOOP_MS", "Tile"]

BAUD = const(38400)
LOOP_MS = const(4)  # What a step that applies a move takes on an RP2040.

_BEAT_JITTER_MS = const(64)  # Two neighbours' heartbeats must not keep colliding.
# A sleeping tile listens for a while after it has sent a frame, and after any bytes have come.
_LISTEN_AFTER_FRAME_MS = const(1000)
_LISTEN_AFTER_BYTES_MS = const(150)
_BYTES_IGNORED_MS = const(2000)  # Then it ignores bytes, or a flickering lamp would keep it up.
_BEFORE_WRITE_MS = const(20)  # A write to flash stalls the tile, so frames get time to leave first.


class Tile:
    def __init__(
        self,
        games: "Sequence[type[Playable]] | GameRegistry",
        tile_id: int,
        seed: int,
        now_ms: int,
        baud: int = BAUD,
        loop_ms: int = LOOP_MS,
        setup: int = 0,
        revision: int = 0,
        edition: int = 0,
        idle_ms: int = IDLE_MS,
        dice: "Dice | None" = None,
        flash: "Flash | None" = None,
        heap: "Heap | None" = None,
        store: "Store | None" = None,
        saves: "SavedBytesStore | None" = None,
    ) -> None:
        """The id and the seed are 30 random bits each, new at every boot.

        `setup` and `revision` are as last stored. Tiles of different `edition` share no game.
        With no `flash`, a game lives only in RAM. `heap` is told whenever the core allocates.
        With no `store`, it neither takes nor passes on games and firmware.
        With no `saves`, a live game's `saved` bytes are lost at power-off.
        """
        now = now_ms & TIME_MASK
        if not isinstance(games, GameRegistry):
            from hexcore.games.live import LIVE

            games = GameRegistry(games, LIVE, edition)
        heap = heap or Heap()
        # Timing draws from its own stream, so that traffic cannot change a game's dice.
        jitter = self._jitter = Dice(fold(seed, tile_id))
        self.dice = dice or Dice(seed)
        self.links = tuple(Link(face, baud, loop_ms, jitter.bits(), now) for face in range(FACES))
        self.frames = tuple(link.out for link in self.links)
        self.arrivals = Arrivals(self.links)  # A driver may call its `receive` in place of ours.
        node = self.node = Node(games, heap, self.links, Sleep(now, idle_ms), tile_id, now)
        rules = games.fingerprints[games.index_in(setup)]
        node.replica.become_blank(rules, games.options_in(setup), revision)
        self.reconciler = Reconciler(node)
        self._forwarder = Forwarder(node)
        self.advertiser = Advertiser(node, store, heap) if store else None
        if self.advertiser:
            node.use_updates(self.advertiser)
        gaps = self.reconciler.gaps
        mover = Mover(node, gaps, self.dice)
        self.runtimes = Runtimes(node, gaps, mover, self.dice, heap, saves)
        self.menu = MenuControl(node, heap)
        self.panel = Panel(node, gaps, mover, self.runtimes, self.menu, self.advertiser)
        self.autosave = Autosave(node, gaps, flash, heap) if flash else None
        self.leds = self.panel.lights.leds
        self.sending = 0  # A bit for each face that has a new frame, after a step.
        self.may_nap = False  # The driver may go deaf: see `sleep`.
        self.only_forwarded = False  # The last step passed a move on, and did nothing else.
        self._beat_ms = self._listen_until_ms = self._ignore_bytes_until_ms = now
        self._autosaved_change = -1  # The last change that the record in flash was compared with.
        self._reconcile(False)
        self.mark_saved()

    def receive(self, face: int, data: bytearray, start: int, count: int) -> None:
        self.arrivals.receive(face, data, start, count)

    def stir(self, bits: int) -> None:
        """Add up to 30 bits of entropy."""
        self.dice.stir(bits)

    def start_over(self) -> None:
        """End the game under way, as a long press would."""
        self.node.reset()

    def step(self, now_ms: int, pressed: bool) -> int:
        """Do all that is due, and return the longest wait before the next step."""
        node = self.node
        now = node.begin_step(now_ms)
        arrivals = self.arrivals
        if arrivals.move_face != NO_FACE:
            face = arrivals.take_move_face()
            # A click that is under way comes first, and may change the state.
            self.sending = 0 if pressed or self.panel.busy else self._forwarder.forward(face)
            if self.sending:
                self.only_forwarded = True
                return 0
        if self.only_forwarded:
            self.only_forwarded = False
        autosave = self.autosave
        wait_ms = BEAT_MS
        if autosave and autosave.pending_restore:
            wait_ms = min(wait_ms, autosave.step_restore(pressed))
        # The button comes first: a click answers the board that the player was looking at.
        if pressed or self.panel.busy:
            wait_ms = min(wait_ms, self.panel.update(pressed))
        arrived = arrivals.take_faces()
        peers = node.peers
        if arrived:
            for face in range(FACES):
                if arrived >> face & 1:
                    listen(node, peers[face])
        left_ms = (self._beat_ms - now) & TIME_MASK
        if not 0 < left_ms < PAST:
            left_ms = self._beat(now)
        if left_ms < wait_ms:
            wait_ms = left_ms
        if node.dirty or self.menu.is_active:
            wait_ms = min(wait_ms, self._follow_changes(pressed))
        runtimes = self.runtimes
        live_runner, opponent = runtimes.live_runner, runtimes.opponent
        if live_runner:
            left_ms = live_runner.pause() if self.menu.is_shown else live_runner.step(arrived)
            wait_ms = min(wait_ms, left_ms)
        elif opponent and (self.menu.is_shown or node.awaits_saved_game()):
            opponent.pause()
        elif opponent:
            wait_ms = min(wait_ms, opponent.step(not arrived))

        sending = 0
        changes = node.changes
        for link in self.links:
            left_ms = (link.due_ms - now) & TIME_MASK
            if not 0 < left_ms < PAST:
                peer = peers[link.face]
                if link.hearing:
                    listen(node, peer)  # It may be time to give up on the rest of a frame.
                if speak(node, peer):
                    sending |= link.bit
                left_ms = (link.due_ms - now) & TIME_MASK
            if left_ms < wait_ms:
                wait_ms = left_ms
        advertiser = self.advertiser
        if advertiser and advertiser.busy:
            wait_ms = min(wait_ms, advertiser.step(sending))
            sending |= advertiser.sending
            if advertiser.transfers and advertiser.transfers.has_stalled:
                self.panel.note_stall()
        self.sending = sending
        if live_runner and live_runner.saver.is_due and not sending:
            self.panel.note_stall()
            live_runner.write_saved()
            wait_ms = 1
        elif node.changes != changes:
            wait_ms = 1  # A later face had news for an earlier one.
        elif autosave and changes != self._autosaved_change:
            wait_ms = min(wait_ms, self._autosave_if_due(autosave))
        if node.asleep or self.may_nap:
            return self._plan_nap(now, arrived, wait_ms)
        return wait_ms

    def render(self, now_ms: int) -> None:
        self.panel.render(now_ms & TIME_MASK)

    def frame_size(self, face: int) -> int:
        return self.links[face].out_size

    def is_linked(self, face: int) -> bool:
        return self.node.peers[face].state >= UP

    def sent_frames(self, face: int) -> int:
        return self.links[face].sent_frames

    def good_frames(self, face: int) -> int:
        return self.links[face].good_frames

    def bad_frames(self, face: int) -> int:
        """How many frames came damaged on this face. All three counters wrap at 2**24."""
        return self.links[face].bad_frames

    def count_tiles(self) -> None:
        """Start a count of the piece's tiles. `counts_finished` rises when it has its result."""
        if self.advertiser:
            self.advertiser.begin_count()

    @property
    def counts_finished(self) -> int:
        return self.advertiser.counts_finished if self.advertiser else 0

    @property
    def tiles_counted(self) -> int:
        return self.advertiser.tiles_counted if self.advertiser else 0

    @property
    def tiles_current(self) -> int:
        """How many of the tiles last counted have this one's games and firmware."""
        return self.advertiser.tiles_current if self.advertiser else 0

    @property
    def tiles_stuck(self) -> int:
        """How many of the tiles last counted lack them and cannot get them."""
        return self.advertiser.tiles_stuck if self.advertiser else 0

    def tally(self, which: int) -> int:
        """The four properties above by number, for drivers that were written without them."""
        if which < 2:
            return self.tiles_counted if which else self.counts_finished
        return self.tiles_current if which == 2 else self.tiles_stuck

    def face_counter(self, face: int, which: int) -> int:
        """`is_linked` and the three frame counters by number, for the same drivers."""
        if which == 0:
            return int(self.is_linked(face))
        if which == 1:
            return self.sent_frames(face)
        return self.good_frames(face) if which == 2 else self.bad_frames(face)

    @property
    def trouble(self) -> int:
        """Why the last game or firmware on offer was refused, as in `updates.terms`; or 0."""
        return self.advertiser.trouble if self.advertiser else 0

    @property
    def trouble_name(self) -> str:
        return self.advertiser.trouble_name if self.advertiser else ""

    @property
    def wants_restart(self) -> bool:
        """A new firmware has come, and nobody is playing."""
        return self.advertiser is not None and self.advertiser.wants_restart

    def insight(self) -> "Insight":
        """A view of all that this tile believes. Only a laptop has it."""
        from hexcore.laptop.insight import Insight

        return Insight(self)

    @property
    def has_news(self) -> bool:
        """The same as `arrivals.needs_step`."""
        return self.arrivals.needs_step

    @property
    def changes(self) -> int:
        """A count that moves whenever the game, the map or the sleep count does."""
        return self.node.changes

    @property
    def thought_us(self) -> int:
        """What the last step took on a chip, if it thought as a player. Otherwise 0."""
        opponent = self.runtimes.opponent
        return opponent.work_us if opponent else 0

    @property
    def asleep(self) -> bool:
        return self.node.asleep

    @property
    def game_name(self) -> str:
        return self.node.replica.game.name

    @property
    def setup(self) -> int:
        registry, version = self.node.replica.registry, self.node.replica.version
        return registry.setup_of(registry.index_of(version.rules), version.options)

    @property
    def revision(self) -> int:
        return self.node.replica.version.revision

    @property
    def unsaved(self) -> bool:
        """The setup should be stored. Never during a game, as that rewrites a whole file."""
        version = self.node.replica.version
        return not version.game_id and version.hash != self._saved_hash

    def mark_saved(self) -> None:
        self._saved_hash = self.node.replica.version.blank_hash()
        self._saved_revision = self.revision

    def _follow_changes(self, pressed: bool) -> int:
        node = self.node
        wait_ms = self._reconcile(True) if node.dirty else FOREVER_MS
        if node.menu.page or self.menu.is_active:
            wait_ms = min(wait_ms, self.menu.step(pressed))
        return wait_ms

    def _reconcile(self, is_running: bool) -> int:
        wait_ms = self.reconciler.reconcile()
        if self.runtimes.follow_live_game(is_running):
            self.panel.drop_gesture()
        self.runtimes.follow_seats()
        return wait_ms

    def _beat(self, now: int) -> int:
        """Do the work of a heartbeat, and return the wait for the next."""
        self.node.beat()
        self.panel.beat()
        if self.advertiser:
            self.advertiser.beat()
        self._autosaved_change = -1
        wait_ms = BEAT_MS - self._jitter.bits() % _BEAT_JITTER_MS
        self._beat_ms = after(now, wait_ms)
        return wait_ms

    def _autosave_if_due(self, autosave: Autosave) -> int:
        """Bring the record in flash up to date, in a step that has no frames waiting to leave."""
        if self.sending and self.node.moved_ms == self.node.now:
            return _BEFORE_WRITE_MS if autosave.open_id else FOREVER_MS
        is_outdated = autosave.open_id != 0 and autosave.is_outdated()
        if is_outdated or (autosave.is_due() and not self.panel.busy):
            if self.sending:
                return _BEFORE_WRITE_MS
            self.panel.note_stall()
            autosave.write(not is_outdated, self._saved_revision)
            return 1
        self._autosaved_change = self.node.changes
        return FOREVER_MS

    def _plan_nap(self, now: int, arrived: int, wait_ms: int) -> int:
        """Decide whether the driver may switch the receivers off, and return the wait."""
        listen_ms = until(now, self._listen_until_ms)
        if listen_ms > _LISTEN_AFTER_FRAME_MS:
            listen_ms = 0  # So long ago that the clock has wrapped.
        if self.sending:
            listen_ms = _LISTEN_AFTER_FRAME_MS
        elif arrived and not 0 < until(now, self._ignore_bytes_until_ms) <= _BYTES_IGNORED_MS:
            self._ignore_bytes_until_ms = after(now, _BYTES_IGNORED_MS)
            listen_ms = max(listen_ms, _LISTEN_AFTER_BYTES_MS)
        self._listen_until_ms = after(now, listen_ms)
        self.may_nap = self.node.asleep and not listen_ms
        return min(wait_ms, listen_ms) if listen_ms else wait_ms
