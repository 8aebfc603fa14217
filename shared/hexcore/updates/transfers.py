"""Reads the neighbours' lists, decides what to take, and answers their requests.

It is loaded only while there is something to do, and may allocate. Passing on a chunk does not.
It runs one job at a time, as a generator that `step` resumes: see WAIT and STALL in `terms`.
"""

from hexcore.base.buffers import copy_bytes
from hexcore.base.clock import after, since, until
from hexcore.base.hashing import MAX_NUMBER, fold, successor
from hexcore.base.heap import Heap
from hexcore.base.hexes import FACES
from hexcore.base.native import TYPE_CHECKING, const
from hexcore.cluster.node import Node
from hexcore.cluster.peer import Peer
from hexcore.comms.link import Link
from hexcore.comms.wire import PAYLOAD_AT
from hexcore.rules.lights import ALL, CYAN, DIM, FULL, GREEN, Lights
from hexcore.rules.registry import SET_ASIDE
from hexcore.updates import bundle
from hexcore.updates.bundle import GAME, INCOMING, LABEL_BYTES, NEXT, REFUSED, Label
from hexcore.updates.fetch import Fetch
from hexcore.updates.requester import NO_ANSWER, Requester, answer_tag
from hexcore.updates.terms import (
    COUNT,
    DATA_BYTES,
    FLASH_FULL,
    LIST,
    MOST_GAMES,
    NAME_TAKEN,
    NO_LABEL,
    OTHER_CHIP,
    OUTDATED,
    PAGE_BYTES,
    PULL,
    REGISTRY_FULL,
    STALL,
    WAIT,
)
from hexcore.updates.tile_count import BEHIND, CURRENT, STUCK, TileCount

if TYPE_CHECKING:
    from collections.abc import Iterator

    from hexcore.updates.terms import Owner, Store

_LINGER_MS = const(1500)  # The module is unloaded when it has had no work for this long.
_RECHECK_MS = const(5)
_IDLE_STEP_MS = const(100)  # The wait between steps while there is nothing to send.
_NEXT_PULL_MS = const(45)  # A neighbour that is fetching is expected to ask again within this time.
_MOVE_MS = const(50)  # No transfer frame is sent for this long after a move, so as not to delay it.
_MOST_ENTRIES = const(255)  # Of a neighbour's list.
_SPARE_BYTES = const(6 * PAGE_BYTES)  # For the settings and the saved game.
_MOST_GAME_BYTES = const(18 * PAGE_BYTES)  # Unpacked: its code, and its folders' own sectors.
_NO_REQUEST = const(0)
# A count carries the summary with these bits flipped. A tile with release 0.1.0 calls itself
# current if the summary matches, even when it has only stored the new firmware. The flipped summary
# does not match there, so such a tile is counted as current only once it runs the new firmware.
_RUNNING_BITS = const(0x15555555)


class Transfers:
    def __init__(self, node: Node, owner: "Owner", store: "Store", heap: Heap) -> None:
        self._node = node
        self._owner = owner
        self._store = store
        self._heap = heap
        self._key_id = store.key_id
        self._requester = Requester(node.tile_id)
        self._tile_count = TileCount(node, self._judge, owner.note_count)
        self._read_catalogue()
        self.fetch: Fetch | None = None
        self.offer: Label | None = None  # A friend's game that a neighbour is playing.
        self._offer_face = 0
        self._is_accepted = False
        self._job: Iterator[int] | None = None
        self._stalls = False  # The job has yielded STALL, so its next piece of work is slow.
        self.has_stalled = False  # The last step did that slow work, and sent nothing.
        self.sending = 0
        self._active_ms = node.now

        # The request that each face's neighbour has made of this tile.
        self._kinds = bytearray(FACES)
        self._tags = [0] * FACES
        self._offsets = [0] * FACES
        self._asked_ms = [after(node.now, -_LINGER_MS)] * FACES
        self._deferred = 0  # A bit for each face that is to be answered again when its bytes come.
        self._chunk = bytearray(DATA_BYTES)

    def hear(self, peer: Peer, kind: int, tag: int, at: int, size: int) -> None:
        link = peer.link
        self._active_ms = self._node.now
        if kind >= COUNT:
            self._tile_count.hear(link, kind, tag, at, size)
        elif kind == LIST or (kind == PULL and size == 3):
            data = link.inbox
            self._kinds[link.face], self._tags[link.face] = kind, tag
            offset = data[at] | data[at + 1] << 8 | data[at + 2] << 16 if kind == PULL else 0
            self._offsets[link.face] = offset
            self._deferred &= ~link.bit
            self._asked_ms[link.face] = self._node.now
        else:
            self._requester.hear(link, self._node.now, kind, tag, at, size)

    def step(self, taken: int) -> int:
        """Resume the job, send on the faces that are not `taken`, and return the next wait.

        Slow work gets a step in which nothing is sent, because frames leave only after the step.
        """
        node, requester, tile_count = self._node, self._requester, self._tile_count
        now = node.now
        self.sending = 0
        self.has_stalled = False
        if since(now, node.moved_ms) < _MOVE_MS:
            return _MOVE_MS - since(now, node.moved_ms)
        self.has_stalled = self._stalls and not taken and not self._is_followed()
        if requester.face < 0 and (self.has_stalled or not self._stalls):
            self._work()
        if self.has_stalled:
            return 1
        is_pending = False
        for peer in node.peers:
            link = peer.link
            face = link.face
            if self._deferred & link.bit and (
                not self.fetch or self.fetch.have > self._offsets[face]
            ):
                self._deferred ^= link.bit
                self._kinds[face] = PULL
            if (
                self._kinds[face]
                or face == requester.face
                or (tile_count.owed | tile_count.waiting) & link.bit
            ):
                may_send = not taken & link.bit and link.is_idle(now)
                if may_send and self._kinds[face]:
                    self._answer(link)
                    self.sending |= link.bit
                elif tile_count.speak(link, may_send) or (
                    face == requester.face and requester.speak(link, now, may_send)
                ):
                    self.sending |= link.bit
                elif face != requester.face or not until(now, requester.due_ms):
                    is_pending = True
        if self._job and requester.face < 0:
            return 1
        if is_pending or tile_count.owed or tile_count.waiting:
            return _RECHECK_MS
        return max(1, until(now, requester.due_ms)) if requester.face >= 0 else _IDLE_STEP_MS

    def _is_followed(self) -> bool:
        """Whether a neighbour is fetching close behind this tile.

        It is served before this tile stalls to write. Otherwise each hop would add a write's delay.
        """
        fetch = self.fetch
        if not fetch:
            return False
        is_ending = fetch.have == fetch.label.size  # Storing and installing take longest.
        for face in range(FACES):
            silent_ms = since(self._node.now, self._asked_ms[face])
            behind = fetch.have - self._offsets[face] - (0 if self._kinds[face] else DATA_BYTES)
            if behind > 0 and is_ending and silent_ms < 4 * _NEXT_PULL_MS:
                return True
            if 0 < behind < PAGE_BYTES // 16 and silent_ms < _NEXT_PULL_MS:
                return True
        return False

    def is_idle(self) -> bool:
        if self.offer and self._node.peers[self._offer_face].lacked != self.offer.content:
            self.offer = None
        if self._job or self.offer or self._tile_count.waiting:
            self._active_ms = self._node.now
        return since(self._node.now, self._active_ms) > _LINGER_MS

    def is_transferring(self) -> bool:
        """Whether this tile is fetching, or a neighbour is fetching from it. A count is neither."""
        for asked_ms in self._asked_ms:
            if since(self._node.now, asked_ms) < _LINGER_MS:
                return True
        return self._job is not None

    def is_using(self, link: Link) -> bool:
        """Whether a transfer is crossing this face, so that an advert would only collide."""
        is_fresh = since(self._node.now, self._asked_ms[link.face]) < _IDLE_STEP_MS * 2
        return is_fresh or link.face == self._requester.face

    def accept(self) -> bool:
        """Takes the friend's game that is on offer. Returns whether there is one."""
        self._is_accepted = self.offer is not None
        return self._is_accepted

    def begin_count(self) -> None:
        node = self._node
        self._active_ms = node.now
        if not self._tile_count.waiting:
            number = fold(node.tile_id, node.now)
            self._tile_count.begin(number, self._summary ^ _RUNNING_BITS, self._key_id)

    def look(self, lights: Lights) -> None:
        fetch, replica = self.fetch, self._node.replica
        if fetch and fetch.have and not replica.version.game_id:
            done = 6 * fetch.have // (fetch.label.size + 1)
            lights.paint(ALL, 0, 0)
            lights.paint((1 << done) - 1, CYAN, FULL)
            lights.paint(1 << done, CYAN, lights.pulse(0, DIM, 400))
        elif self.offer:
            lights.paint(1 << self._offer_face, GREEN, FULL if lights.now_ms // 250 & 1 else 0)

    # Answering.

    def _answer(self, link: Link) -> None:
        face, fetch, chunk = link.face, self.fetch, self._chunk
        kind, tag, offset = self._kinds[face], self._tags[face], self._offsets[face]
        self._kinds[face] = _NO_REQUEST
        size = 0
        if kind == LIST:
            labels = [self._held[name][1] for name in sorted(self._held)]  # Firmware first.
            entries = [(label, label.size) for label in labels]
            if fetch and fetch.have:
                entries.insert(0, (fetch.label, fetch.have))
            if tag < len(entries):
                entry = entries[tag][0].data + entries[tag][1].to_bytes(3, "little")
                size = copy_bytes(chunk, 0, bytearray(entry), 0, len(entry))
        elif fetch and tag == fetch.label.id:
            size = fetch.read(offset, chunk)
            self._deferred |= 0 if size else link.bit
        elif tag in self._names_by_id:
            size = self._store.read(self._names_by_id[tag], offset, chunk)
        copy_bytes(link.out, PAYLOAD_AT, chunk, 0, size)
        link.send_fixed(
            self._node.now, kind + 1, answer_tag(tag, offset, chunk, 0, size), size, True
        )

    def _judge(self, summary: int, key_id: int) -> int:
        """This tile's verdict on itself, in a count begun by a tile with this summary and key."""
        store = self._store
        if self._summary in (summary, summary ^ _RUNNING_BITS):
            if SET_ASIDE in self._node.replica.registry.fingerprints:
                return STUCK
            if store.has_new_firmware or store.is_on_trial:
                return BEHIND
            if not self._tile_count.began_here:
                self._owner.forget_troubles()  # Whatever it refused has since been withdrawn.
            return CURRENT
        is_stuck = key_id != self._key_id or (self._owner.trouble and not self._job)
        return STUCK if is_stuck else BEHIND

    # Fetching.

    def _work(self) -> None:
        """Start a job if there is none, and run the job until it next yields."""
        if not self._job:
            if self._is_accepted and self.offer:
                self._job = self._take_offer(self._offer_face, self.offer)
                self.offer, self._is_accepted = None, False
            else:
                face = self._owner.take_unread_face()
                self._job = self._read_list(face) if face >= 0 else None
        if self._job:
            try:
                self._stalls = next(self._job) == STALL
            except StopIteration:
                self._job, self._stalls = None, False
            if self.has_stalled:
                self._heap.close()  # So that the garbage is cleared.
                self._heap.open()

    def _read_list(self, face: int) -> "Iterator[int]":
        requester, summary = self._requester, self._summary
        for place in range(_MOST_ENTRIES):
            requester.ask(face, LIST, place, 0, self._node.now)
            yield WAIT
            if requester.size == NO_ANSWER:
                self._owner.forget_lists()
            if requester.size != LABEL_BYTES + 3:
                return
            try:
                label = Label(bytes(requester.answer[:LABEL_BYTES]))
            except ValueError:
                continue
            have = int.from_bytes(requester.answer[LABEL_BYTES : LABEL_BYTES + 3], "little")
            if self._is_wanted(label, have):
                yield from self._take(face, label, label)
                if summary != self._summary:
                    return  # The neighbour's next advert will show whether it has more.
            elif self._store.is_on_trial and self._is_held(label):
                yield from self._prove_trial(face, label)
            elif self._is_friends(label, face):
                self.offer, self._offer_face = label, face

    def _is_wanted(self, label: Label, have: int) -> bool:
        store = self._store
        if not store.key or label.key_id != self._key_id:
            return False
        if self._owner.has_refused(label.name, label.id):
            return False
        if have < label.size and have <= store.size(INCOMING):
            partial = bundle.label_in(store, INCOMING)
            if partial and partial.id == label.id:
                return False  # The neighbour was cut off too, and got no further.
        refused = None if label.kind == GAME else bundle.label_in(store, REFUSED)
        if refused and refused.content == label.content:
            return False
        return label.replaces(self._label_of(label.name))

    def _is_held(self, label: Label) -> bool:
        own = self._label_of(label.name)
        return bool(
            own and own.content and (own.content, own.key_id) == (label.content, label.key_id)
        )

    def _is_friends(self, label: Label, face: int) -> bool:
        is_played = label.content and label.content == self._node.peers[face].lacked
        return bool(
            is_played and label.kind == GAME and label.key_id != self._key_id and self._store.key
        )

    def _take_offer(self, face: int, offered: Label) -> "Iterator[int]":
        """A friend's game gets a label with this set's key, so that its other tiles take it too."""
        if self._store.has_game(offered.name):
            self._owner.note_trouble(NAME_TAKEN, offered.name, NO_LABEL)
            return
        removal = self._label_of(offered.name)
        stamp = successor(removal.stamp, MAX_NUMBER) if removal else 1
        label = bundle.make_label(
            offered.name, offered.code_format, stamp, offered.content, offered.size, self._store.key
        )
        yield from self._take(face, offered, label)

    def _take(self, face: int, offered: Label, label: Label) -> "Iterator[int]":
        """Fetch the `offered` bundle and install it under `label`, or record why that failed."""
        node, store, owner = self._node, self._store, self._owner
        fetch = Fetch(node, store, self._requester, offered, label)
        is_friends = label is not offered
        trouble = 0
        try:
            yield from fetch.check_header(face)
            if (
                fetch.have
                and not is_friends
                and owner.is_outdated_by_deploy(label.name, label.stamp)
            ):
                trouble = OUTDATED
            elif fetch.have:
                yield STALL
                trouble = self._trouble_with(label, fetch.have)
            if fetch.have and not trouble:
                yield from self._fetch_and_relay(fetch)
            if fetch.is_whole:
                yield STALL
                if store.is_on_trial:
                    store.confirm()  # It has just shown that it can take an update.
                trouble = store.install(label.name or NEXT)
            if trouble == OUTDATED:
                yield from self._restamp_above(label)
        except OSError:
            trouble = FLASH_FULL
        if trouble:
            store.discard()
        if trouble != OUTDATED and (trouble or fetch.is_whole):
            is_temporary = trouble in (FLASH_FULL, REGISTRY_FULL)
            owner.note_trouble(trouble, label.name, NO_LABEL if is_temporary else label.id)
        if fetch.is_whole and not trouble:
            self._read_catalogue()
            node.stay_awake()
            if label.kind == GAME:
                node.follow_registry(label.content, is_accepted=is_friends)
        if fetch.was_cut or (fetch.is_whole and not trouble):
            owner.forget_lists()
        if self.fetch:
            self.fetch = None
            if label.kind == GAME:
                node.tell_all()  # The answers show whether it can play with its neighbours now.
            owner.advertise(self._summary, False)
        if trouble == OUTDATED:
            owner.advertise_new_stamp()
        yield WAIT

    def _fetch_and_relay(self, fetch: Fetch) -> "Iterator[int]":
        former_name, former = self._held.get(fetch.label.name, ("", None))
        self.fetch = fetch
        self._node.stay_awake()
        # Advertising the summary that this will lead to lets the next tile start to fetch at once.
        change = fetch.label.summary_part ^ (former.summary_part if former else 0)
        self._owner.advertise(self._summary ^ change, True)
        yield from fetch.run(former_name)

    def _restamp_above(self, rival: Label) -> "Iterator[int]":
        """Gives this tile's own version a greater stamp than a neighbour's outdated one."""
        from hexcore.updates.restamping import restamp

        if rival.name in self._held:
            stored_name, own = self._held[rival.name]
            yield from restamp(self._store, stored_name, own, successor(rival.stamp, MAX_NUMBER))
            self._read_catalogue()

    def _prove_trial(self, face: int, label: Label) -> "Iterator[int]":
        """A firmware on trial proves itself by fetching a bundle that the tile already has.

        Only the header and the index cross the link, because the files are copied from the tile's
        own bundle. If the flash has no room for that copy, a genuine header has to be enough.
        """
        store = self._store
        fetch = Fetch(self._node, store, self._requester, label, label)
        yield from fetch.check_header(face)
        yield STALL
        is_proven = fetch.have > 0
        if is_proven and store.make_room(label.size + _SPARE_BYTES):
            yield from fetch.run(self._held[label.name][0])
            is_proven = fetch.is_whole
        if is_proven:
            yield STALL
            store.discard()
            store.confirm()
        elif fetch.was_cut:
            self._owner.forget_lists()
        yield WAIT

    def _trouble_with(self, label: Label, have: int) -> int:
        """Why this tile cannot take the bundle, of which it has `have` bytes; or 0 if it can."""
        if not self._store.can_run(label.code_format):
            return OTHER_CHIP
        others = [name for name, held in self._held.items() if name and held[1].content]
        if label.name and label.content and len(set(others + [label.name])) > MOST_GAMES:
            return REGISTRY_FULL
        unpacked = min(4 * label.size, _MOST_GAME_BYTES) if label.kind == GAME else 2 * label.size
        spare = _SPARE_BYTES if label.content else 0  # A removal must work on a full tile.
        return 0 if self._store.make_room(label.size - have + unpacked + spare) else FLASH_FULL

    def _label_of(self, name: str) -> "Label | None":
        return self._held[name][1] if name in self._held else None

    def _read_catalogue(self) -> None:
        self._held = bundle.catalogue(self._store)
        self._names_by_id = {label.id: name for name, label in self._held.values()}
        self._summary = bundle.summary(self._held)
