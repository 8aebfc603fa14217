"""Tells the neighbours which bundles this tile has, and loads `transfers` while there is work.

It also keeps what must outlive `transfers`: the troubles, which are the reasons why bundles were
refused, and the result of the last count of tiles.
"""

from struct import pack_into

from hexcore.base.buffers import read_number
from hexcore.base.clock import FOREVER_MS, after, since, until
from hexcore.base.hashing import fold
from hexcore.base.heap import Heap
from hexcore.base.hexes import FACES
from hexcore.base.native import TYPE_CHECKING, const
from hexcore.cluster.node import Node
from hexcore.cluster.peer import Peer
from hexcore.cluster.states import UP
from hexcore.comms.link import BEAT_MS
from hexcore.comms.wire import KIND_MASK, PAYLOAD_AT
from hexcore.rules.lights import ALL, ORANGE, Lights
from hexcore.updates.terms import ADVERT, COUNT, LIST, NO_LABEL, PARTIAL, PULL

if TYPE_CHECKING:
    from hexcore.updates.terms import Store
    from hexcore.updates.transfers import Transfers

_EVERY_FACE = const(0x3F)
_BEATS_PER_ADVERT = const(4)
_REPEATS = const(4)  # An advert that has changed is sent this many times.
_REPEAT_MS = const(130)
_RECHECK_MS = const(6)
_NOTHING_NEW = const(-1)

_CHOOSING_BEATS = const(10)  # After a deploy, its choice of game is made again for this long.
_DEPLOY_BEATS = const(1000)  # A deploy's bundles outrank the neighbours' for at most this long.
_STARTING_S = const(5)  # From the end of a deploy to the first beat, at the most.
_TROUBLE_BEATS = const(25)  # A new trouble blinks on the ring for this long.
_NEW_STAMP_BEATS = const(10)  # Adverts carry PARTIAL for this long after a bundle is restamped.
_ALONE_BEATS = const(12)  # With no advert for this long, the tile has no neighbour of its set.

# How long the tile must have gone unused before it restarts into a new firmware.
_BLANK_MS = const(3000)  # With a blank board.
_ENDED_MS = const(30_000)  # With a finished game or a live one.

_MODULES = "transfers fetch requester tile_count restamping bundle"


class Advertiser:
    def __init__(self, node: Node, store: "Store", heap: Heap) -> None:
        self._node = node
        self._store = store
        self._heap = heap
        self._key_id = store.key_id
        self.transfers: Transfers | None = None
        self.busy = False  # It needs `step`.
        self.sending = 0  # A bit for each face on which the last step sent a frame.
        self.wants_restart = False
        self.counts_finished = 0
        self.tiles_counted = self.tiles_current = self.tiles_stuck = 0  # By the last count.

        self._troubles: dict[str, tuple[int, int]] = {}  # By name: (trouble, refused label's id).
        self.trouble = self._blink_beats = 0  # The one trouble that is shown, and for how long.
        self.trouble_name = ""  # The game that it concerns, or "" for the firmware.
        for name, (trouble, label_id) in store.troubles.items():
            self.note_trouble(trouble, name, label_id)

        # For each face, a hash of the last advert, and of the advert when its list was last read.
        # The neighbour's list of bundles is read again only when the two differ.
        self._heard = [_NOTHING_NEW] * FACES
        self._read = [_NOTHING_NEW] * FACES
        self._silent_beats = _ALONE_BEATS  # Since the last advert from a tile with our key.
        # `_owed` has a bit for each face on which an advert is to be sent.
        self._owed = self._repeats = self._beats = self._new_stamp_beats = 0
        self._repeat_ms = node.now
        self._needs_transfers = False
        self.summary = self._flags = 0
        self.advertise(store.summary, False)

        version = node.replica.version
        self._rules, self._options = version.rules, version.options
        self._deployed_names = list(store.deployed_names)
        self._age_beats = 0  # Since the tile started. It stops at _DEPLOY_BEATS.
        self._is_deploy_unshared = True  # No neighbour has yet caught up with the last deploy.

    @property
    def has_offer(self) -> bool:
        """Whether a friend's tile is offering its game."""
        return self.transfers is not None and self.transfers.offer is not None

    def accept_offer(self) -> None:
        if self.transfers:
            self.transfers.accept()

    def hear(self, peer: Peer, head: int, tag: int, at: int, size: int) -> None:
        kind = head & KIND_MASK
        if kind == ADVERT:
            if size >= 4:
                self._hear_advert(peer, head & PARTIAL, tag, read_number(peer.link.inbox, at))
        elif self.transfers:
            self.transfers.hear(peer, kind, tag, at, size)
        elif kind in (LIST, PULL, COUNT):
            self._needs_transfers = True  # The request will be repeated.
        self.busy |= self._needs_transfers

    def _hear_advert(self, peer: Peer, flags: int, summary: int, key_id: int) -> None:
        if key_id == self._key_id:
            self._silent_beats = 0
            self._node.hear_own_set(peer)
            if summary == self.summary and not flags:
                self._is_deploy_unshared = False
        elif not peer.lacked:
            return  # Another set's tile has nothing for this one but the game that it plays.
        face = peer.link.face
        # A firmware on trial reads even a list that matches its own, to find a bundle to fetch.
        if summary == self.summary and not (self._flags or self._store.is_on_trial):
            self._heard[face] = _NOTHING_NEW
        else:
            self._heard[face] = fold(fold(fold(summary, flags), peer.lacked), peer.met_ms)
            self._needs_transfers |= self._heard[face] != self._read[face]

    def is_fetching(self, rules: int) -> bool:
        fetch = self.transfers.fetch if self.transfers else None
        return fetch is not None and fetch.label.content == rules

    def beat(self) -> None:
        node = self._node
        if self._age_beats < _CHOOSING_BEATS:
            self._repeat_deployed_choice()
        self._age_beats = min(self._age_beats + 1, _DEPLOY_BEATS)
        self._silent_beats = min(self._silent_beats + 1, _ALONE_BEATS)
        if self._blink_beats:
            self._blink_beats -= 1
        if self._new_stamp_beats:
            self._new_stamp_beats -= 1
            if not self._new_stamp_beats:
                self.advertise(self.summary, False)
        if self._store.is_on_trial:
            node.stay_awake()  # Sleeping neighbours send no adverts.
        self._beats = (self._beats + 1) % _BEATS_PER_ADVERT
        for peer in node.peers:
            if peer.state < UP and not peer.foreign:
                self._read[peer.link.face] = _NOTHING_NEW
            elif self.summary and not node.asleep and (peer.foreign or not self._beats):
                self._owed |= peer.link.bit
                self.busy = True
        self.wants_restart = self._store.has_new_firmware and self._may_restart()

    def _repeat_deployed_choice(self) -> None:
        """Choose the deploy's game again, if a neighbour's choice has replaced it.

        The neighbour's choice may have a greater revision although it was made earlier. A game in
        play is ended for this only if the deploy sent a game of the maker's.
        """
        node, store = self._node, self._store
        is_due = store.is_taught or (store.is_chosen and not node.replica.version.game_id)
        if is_due and node.replica.registry.index_of(self._rules) >= 0:
            node.choose(self._rules, self._options)

    def _may_restart(self) -> bool:
        """A new firmware needs a neighbour to prove itself with, and must interrupt no game."""
        node = self._node
        replica = node.replica
        if node.asleep or self._silent_beats == _ALONE_BEATS:
            return False
        if self.transfers and self.transfers.is_transferring():
            return False
        if replica.version.game_id and not replica.is_over():
            return False
        is_blank = not (replica.version.game_id or replica.game.plays_in_real_time)
        return since(node.now, node.sleep.active_ms) >= (_BLANK_MS if is_blank else _ENDED_MS)

    def step(self, taken: int) -> int:
        """Send on the faces that are not `taken` in this step. Returns the wait for the next."""
        node = self._node
        if self._needs_transfers:
            self._needs_transfers = False
            self._load()
        self.sending = 0
        wait_ms = FOREVER_MS
        transfers = self.transfers
        if transfers:
            wait_ms = transfers.step(taken)
            self.sending = transfers.sending
            if transfers.has_stalled:
                return 1
            if transfers.is_idle():
                self._unload()
        if self._repeats:
            if not until(node.now, self._repeat_ms):
                self._repeats -= 1
                self._repeat_ms = after(node.now, _REPEAT_MS + node.tile_id % 32)
                self._owed = _EVERY_FACE
            wait_ms = min(wait_ms, until(node.now, self._repeat_ms))
        if self._owed:
            self._send_adverts(taken | self.sending)
        self.busy = bool(self.transfers or self._owed or self._repeats)
        return min(wait_ms, _RECHECK_MS) if self._owed else wait_ms

    def _send_adverts(self, taken: int) -> None:
        node, owed, transfers = self._node, self._owed, self.transfers
        for face in range(FACES):
            if not owed >> face & 1:
                continue
            link = node.peers[face].link
            if link.tries > 2 or (transfers and transfers.is_using(link)):
                self._owed &= ~link.bit
            elif not taken >> face & 1 and link.is_idle(node.now):
                pack_into("<I", link.out, PAYLOAD_AT, self._key_id)
                link.send_fixed(node.now, ADVERT | self._flags, self.summary, 4, False)
                self.sending |= link.bit
                self._owed &= ~link.bit

    def begin_count(self) -> None:
        self._load().begin_count()

    def look(self, lights: Lights) -> None:
        if self._blink_beats and lights.now_ms // 500 & 1:
            lights.paint(ALL, 0, 0)
            lights.paint_number(self.trouble, ORANGE, 0)
        elif self.transfers:
            self.transfers.look(lights)

    # The rest of the public methods are for `transfers`.

    def advertise(self, summary: int, is_partial: bool) -> None:
        self.summary, self._flags = summary, PARTIAL if is_partial else 0
        self._repeat_ms = self._node.now
        self._repeats = _REPEATS if summary else 0
        self._new_stamp_beats = 0
        self.busy |= self._repeats > 0

    def advertise_new_stamp(self) -> None:
        """Make the neighbours read this tile's list again, after a bundle has been restamped.

        A summary leaves out stamps, so it has not changed. The adverts carry the PARTIAL flag for a
        while instead, which makes them differ from the last ones.
        """
        self.advertise(self.summary, True)
        self._new_stamp_beats = _NEW_STAMP_BEATS

    def take_unread_face(self) -> int:
        """A face whose list is worth reading, or -1. It then counts as read."""
        for face in range(FACES):
            heard, self._heard[face] = self._heard[face], _NOTHING_NEW
            if heard != _NOTHING_NEW and heard != self._read[face]:
                self._read[face] = heard
                return face
        return -1

    def forget_lists(self) -> None:
        """Count every neighbour's list as unread, so that its next advert is acted on."""
        for face in range(FACES):
            self._heard[face] = self._read[face] = _NOTHING_NEW

    def note_count(self, sums: list[int]) -> None:
        self.counts_finished += 1
        self.tiles_counted, self.tiles_current, self.tiles_stuck = sums

    def note_trouble(self, trouble: int, name: str, label_id: int) -> None:
        """Record why the bundle of this name was refused, or clear that if `trouble` is 0.

        The bundle with `label_id` is not fetched again. With NO_LABEL, it may be.
        """
        if trouble:
            self._troubles[name] = (trouble, label_id)
            self._blink_beats = _TROUBLE_BEATS
        else:
            self._troubles.pop(name, None)
            name = min(self._troubles) if self._troubles else ""
        self.trouble, self.trouble_name = self._troubles.get(name, (0, NO_LABEL))[0], name
        if not self.trouble:
            self._blink_beats = 0

    def forget_troubles(self) -> None:
        for name in list(self._troubles):
            self.note_trouble(0, name, NO_LABEL)

    def has_refused(self, name: str, label_id: int) -> bool:
        return name in self._troubles and self._troubles[name][1] == label_id

    def is_outdated_by_deploy(self, name: str, stamp: int) -> bool:
        """Whether a neighbour's version, though its stamp is greater, came before the last deploy.

        Stamps come from laptops' clocks. Only one that lies between that deploy and now can be
        from a later deploy; any other is from an earlier one, or from a clock that is wrong. The
        answer is yes at most once for each name, so that two tiles cannot restamp for ever.
        """
        is_recent = self._is_deploy_unshared and self._age_beats < _DEPLOY_BEATS
        if not (is_recent and name in self._deployed_names):
            return False
        self._deployed_names.remove(name)
        age_s = _STARTING_S + self._age_beats * BEAT_MS // 1000
        return not 0 < stamp - self._store.deployed_stamp <= age_s

    def _load(self) -> "Transfers":
        """The heap stays open for as long as `transfers` is loaded."""
        if not self.transfers:
            self._heap.open()
            from hexcore.updates.transfers import Transfers

            self.transfers = Transfers(self._node, self, self._store, self._heap)
        self.busy = True
        return self.transfers

    def _unload(self) -> None:
        self.transfers = None
        for name in _MODULES.split():
            self._heap.unload("hexcore.updates." + name)
        self._heap.close()
