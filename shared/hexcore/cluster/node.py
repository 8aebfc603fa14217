"""One tile as a member of the cluster: what it holds, and what each change means for its faces.

`listener` updates this from frames, and `speaker` turns it into frames. Neither queues anything:
a face works out what to say at the moment it can speak, so no message can replace another.
"""

from hexcore.base.clock import FOREVER_MS, TIME_MASK, after, since
from hexcore.base.hashing import MAX_NUMBER, fold, successor
from hexcore.base.heap import Heap
from hexcore.base.hexes import beside, opposite
from hexcore.base.native import TYPE_CHECKING, const
from hexcore.cluster.movelog import NO_ENTRY
from hexcore.cluster.peer import UNKNOWN, Peer
from hexcore.cluster.rearranging import Rearranging
from hexcore.cluster.replica import Replica
from hexcore.cluster.shared_menu import SharedMenu
from hexcore.cluster.sleep import Sleep
from hexcore.cluster.snapshot import Download
from hexcore.cluster.states import SYNCED, TOLD, UP
from hexcore.cluster.status import EXPECTS_SAVED_GAME, MAP_IN_DOUBT, Status
from hexcore.cluster.topology import Topology
from hexcore.comms.link import COUNTER_MASK, Link
from hexcore.rules.registry import GameRegistry
from hexcore.rules.seats import carry_seating, kept_seating

if TYPE_CHECKING:
    from typing import Protocol

    class Extension(Protocol):
        """A part that is loaded for a while, and has frames of its own."""

        def hear(self, peer: Peer, tag: int, at: int, size: int) -> None: ...
        def speak(self, peer: Peer) -> bool: ...

    class Updates(Protocol):
        """The part that passes games and firmware between tiles."""

        summary: int  # A hash of the tile's bundles. It is 0 if there are none to pass on.

        def hear(self, peer: Peer, head: int, tag: int, at: int, size: int) -> None: ...
        def is_fetching(self, rules: int) -> bool: ...


_JUST_SPOKE_MS = const(100)  # A face that sent a frame this recently skips its heartbeat.
_SWITCHING_ON_MS = const(20_000)  # How long a saved game waits for the next tile to be switched on.


class Node:
    def __init__(
        self,
        registry: GameRegistry,
        heap: Heap,
        links: "tuple[Link, ...]",
        sleep: Sleep,
        tile_id: int,
        now: int,
    ) -> None:
        self.now = now
        self.tile_id = tile_id
        self.peers = tuple(Peer(link, tile_id, now) for link in links)
        self.topology = Topology(tile_id, now)
        self.download = Download()
        self.replica = Replica(registry, heap, self.topology, self.download)
        self.sleep = sleep
        self.asleep = False
        self.menu = SharedMenu()
        self.extension: Extension | None = None
        self.updates: Updates | None = None
        self.status = Status()  # Scratch space for the status being written or read.
        self.changes = 0  # Counts the changes of the game, the map and the sleep count.
        self.moved_ms = after(now, -FOREVER_MS)

        self.rearranging = Rearranging(self)

        self.dirty = True  # The reconciler has work to do.
        self.dirty_after_moves = False  # The map and the board differ, so every move gives it work.
        self.reset_undo_wanted = False  # The reconciler is to bring back the game that was reset.
        self.reset_undo_beats = 0  # For this many more beats, neighbours are asked for that game.
        self.expects_saved_game = False  # The game in this tile's flash may yet come back.
        self._context = 0  # A hash of the survey and the sleep count, which every key includes.
        self._sleep_count = 0  # As `follow_sleep` last saw it.
        self.rekey()

    def begin_step(self, now_ms: int) -> int:
        self.now = now = now_ms & TIME_MASK
        return now

    def beat(self) -> None:
        """Do the slow, regular work, and call for a heartbeat on every idle face."""
        now = self.now
        self.sleep.check_idle(now)
        self.follow_sleep()
        if since(now, self.moved_ms) > FOREVER_MS:
            self.moved_ms = after(now, -FOREVER_MS)  # Or it would seem recent after a wrap.
        if self.rearranging.is_in_doubt():
            self.dirty = True
        self.menu.beat()
        if self.reset_undo_beats:
            self.reset_undo_beats -= 1
        version = self.replica.version
        neighbours_agree = True
        for peer in () if self.asleep else self.peers:
            peer.beat(now)
            if peer.state >= UP and peer.hash != version.hash:
                neighbours_agree = False
            link = peer.link
            has_spoken = (now - link.sent_ms) & TIME_MASK < _JUST_SPOKE_MS and not link.sent_fixed
            if not (link.tries or has_spoken):
                link.call_for(now)
        self.rearranging.on_beat(neighbours_agree)

    # What the player does.

    def play(self, cell: int, move: int, game_id: int, flags: int = 0, draws: int = 0) -> bool:
        if not self.replica.play(cell, move, game_id, flags, draws):
            return False
        self.moved()
        return True

    def reset(self) -> None:
        if self.replica.version.game_id:
            self.replica.reset()
            self.state_replaced()

    def request_reset_undo(self) -> None:
        """Bring back the game that was reset: from this tile's copy, or else a neighbour's."""
        if self.replica.can_undo_reset():
            self.reset_undo_wanted = self.dirty = True
        else:
            self.reset_undo_beats = 3
            self.tell_all()

    def choose(self, rules: int, options: int, again: bool = False) -> None:
        """Change the cluster's game or options. That ends the game under way.

        Choosing what is already chosen does nothing, unless `again` is set.
        """
        version = self.replica.version
        if again or rules != version.rules or options != version.options:
            self.reset()
            self.replica.become_blank(rules, options, successor(version.revision, MAX_NUMBER))
            self.state_replaced()

    def follow_registry(self, newcomer: int, is_accepted: bool = False) -> None:
        """Act on a game that was installed, updated or removed. This allocates.

        `newcomer` is that game's new fingerprint, or 0 if it was removed. If the game being
        played has gone, another is chosen. A friend's game that a player has accepted becomes the
        choice, with the options that the friend's tiles play it with.
        """
        registry = self.replica.registry
        self.download.cancel()
        friends = [peer for peer in self.peers if is_accepted and peer.lacked == newcomer]
        if friends:
            self.choose(newcomer, friends[0].lacked_options)
        elif is_accepted or registry.index_of(self.replica.version.rules) < 0:
            self._choose_with_same_seats(newcomer or registry.fingerprints[0])
        for peer in self.peers:
            if peer.unfit:
                self._call_again(peer)

    def hear_own_set(self, peer: Peer) -> None:
        """This neighbour's advert has shown that it has the same signing key as this tile."""
        if peer.hear_own_set():
            self._call_again(peer)

    def expect_saved_game(self, is_expected: bool) -> None:
        if is_expected != self.expects_saved_game:
            self.expects_saved_game = is_expected
            self.tell_all()

    def _choose_with_same_seats(self, rules: int) -> None:
        replica = self.replica
        options = 0
        if kept_seating(replica.game, replica.version.options):
            game = replica.registry.load(replica.registry.index_of(rules))
            options = carry_seating(game, 0, replica.game, replica.version.options)
        self.choose(rules, options)

    def _call_again(self, peer: Peer) -> None:
        """Exchange statuses with a neighbour that was unfit, since it may no longer be."""
        peer.hear_unlinked()
        peer.link.prompt(self.now)

    def open_menu(self, opening: int) -> None:
        self.menu.open(opening, self.topology.spot)
        self.menu_changed()

    def move_menu(self) -> None:
        """This tile opened the menu, and its coordinates have changed since."""
        self.menu.move_to(self.topology.spot)
        self.menu_changed()

    def turn_menu(self, page: int, sheet: int) -> None:
        self.menu.turn_to(page, sheet)
        self.menu_changed()

    def stay_awake(self) -> None:
        self.sleep.stay_awake(self.now)
        self.follow_sleep()

    def fall_asleep(self) -> None:
        self.sleep.fall_asleep()
        self.follow_sleep()

    # What follows from each kind of change.

    def moved(self) -> None:
        """A move was applied. Neighbours are sent it from the log, or else are sent our status."""
        now = self.moved_ms = self.now
        self.changes = (self.changes + 1) & COUNTER_MASK
        self.download.cancel()
        self.sleep.stay_awake(now)
        if self.asleep:
            self.follow_sleep()
        if self.dirty_after_moves:
            self.dirty = True
        topology = self.topology
        if topology.displaced or topology.anchor != topology.spot:
            topology.anchor_all()
        log = self.replica.log
        if self.replica.version.moves == 1:
            self.rearranging.on_first_move()
        for peer in self.peers:
            if peer.state >= UP:
                if peer.chunk_wanted != UNKNOWN or (
                    peer.hash != log.origin and log.next_after(peer.hash) == NO_ENTRY
                ):
                    peer.have_news()
                peer.link.prompt(now)

    def state_replaced(self) -> None:
        """The state changed by other means than a move."""
        self.download.cancel()
        self.reset_undo_beats = 0
        self.rearranging.on_state_replaced()
        if self.replica.version.game_id:
            self.moved_ms = self.now
        self.stay_awake()
        self.tell_all()

    def menu_changed(self) -> None:
        self.note_change()
        for peer in self.peers:
            if peer.state >= UP:
                peer.link.prompt(self.now)

    def survey_grew(self) -> None:
        self.note_change()
        in_game = self.replica.version.game_id
        for peer in self.peers:
            if peer.link.bit & self.topology.tree_faces:
                peer.link.prompt(self.now)
            elif in_game and peer.state == UP:
                peer.have_news()  # It may be waiting to hear that our side is larger.
                peer.link.prompt(self.now)

    def restart_survey(self) -> None:
        self.topology.restart(self.now)
        self.rekey()

    def follow(self, peer: Peer) -> None:
        """Take the coordinates that this neighbour's last status implies for this tile."""
        self.topology.follow(peer.link.face, peer.status, self.now)
        self.rekey()

    def adopt_status(self, peer: Peer, head: int) -> None:
        """Keep the status that has just been read into `self.status` as this neighbour's."""
        if self.status.flags & MAP_IN_DOUBT:
            self.rearranging.on_neighbour_in_doubt()
        self.status = peer.hear_status(self.status, head, self.now)
        self.dirty = True
        self.set_keys(peer)

    def lose(self, peer: Peer) -> None:
        """Take this link down. If the survey's tree used it, the map must be found again."""
        self.rearranging.on_neighbour_lost(peer)
        if self.replica.version.game_id:
            self.dirty = True
        peer.lose()
        if peer.link.bit & self.topology.tree_faces:
            self.restart_survey()

    def follow_sleep(self) -> None:
        """Act on the sleep count, if it has changed."""
        count = self.sleep.count
        if count == self._sleep_count:
            return
        self._sleep_count = count
        self.asleep = bool(count & 1)
        for peer in self.peers:
            peer.link.forgive_silence(self.now)  # Sleeping tiles are silent, but still there.
        self.rekey()

    def rekey(self) -> None:
        """Our position, survey or sleep count changed, and with them the keys of every link."""
        topology = self.topology
        self._context = fold(fold(fold(1, topology.number), topology.starter), self.sleep.count)
        for peer in self.peers:
            peer.lose_sync()
            self.set_keys(peer)
        self.tell_all()

    def set_keys(self, peer: Peer) -> None:
        """A keyed tag can be read only if both ends agree on who and where each other is."""
        spot = self.topology.spot
        direction = self.topology.direction(peer.link.face)
        its_place = beside(spot, direction) | opposite(direction) << 10
        peer.set_keys(self._context, spot | direction << 10, its_place)

    def tell_all(self) -> None:
        """Our status has changed, so every neighbour must be sent it again."""
        self.note_change()
        for peer in self.peers:
            peer.have_news()
            if peer.state >= UP:
                peer.link.prompt(self.now)

    def note_change(self) -> None:
        self.changes = (self.changes + 1) & COUNTER_MASK
        self.dirty = True

    def extend(self, extension: "Extension | None") -> None:
        self.extension = extension

    def use_updates(self, updates: "Updates") -> None:
        self.updates = updates

    # What the reconciler has done.

    def note_reconciled(self, reconcile_moves: bool) -> None:
        self.note_change()
        self.dirty = False
        self.dirty_after_moves = reconcile_moves

    def undo_reset(self) -> None:
        self.reset_undo_wanted = False
        if self.replica.can_undo_reset():
            self.replica.undo_reset()
            self.state_replaced()

    # What the rest may ask.

    def is_still(self, for_ms: int) -> bool:
        """Whether the map has not changed for this long, and no face owes a status or spots."""
        if since(self.now, self.topology.edited_ms) < for_ms:
            return False
        for peer in self.peers:
            if peer.state >= UP and peer.told != TOLD:
                return False
            if peer.state == SYNCED and self.topology.owing & peer.link.bit:
                return False
        return True

    def offers_makers_game(self) -> bool:
        return self.replica.is_makers_game and bool(self.updates and self.updates.summary)

    def awaits_saved_game(self) -> bool:
        """Whether a game that this tile or a neighbour has in flash may yet come back."""
        if self.replica.version.game_id:
            return False
        if since(self.now, self.topology.edited_ms) >= _SWITCHING_ON_MS:
            return False
        for peer in self.peers:
            if peer.state >= UP and peer.status.flags & EXPECTS_SAVED_GAME:
                return True
        return self.expects_saved_game

    def linked_faces(self) -> int:
        faces = 0
        for peer in self.peers:
            if peer.state >= UP:
                faces |= peer.link.bit
        return faces

    def is_offered(self, state_hash: int) -> bool:
        """Whether any neighbour holds this state, so that it can be fetched."""
        for peer in self.peers:
            if peer.hash == state_hash:
                return True
        return False
