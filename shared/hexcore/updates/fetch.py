"""Brings in one bundle: checks who signed it, pulls it, stores it and verifies what was stored.

Its jobs are generators, which `transfers` resumes. They yield WAIT to wait for the answer to a
request, and STALL before slow work such as a write to flash. Bytes are collected in a buffer of one
page, from which they can be passed on to the next tile before they are written.
"""

import hashlib

from hexcore.base.buffers import copy_bytes
from hexcore.base.clock import after, since
from hexcore.base.hexes import FACES
from hexcore.base.native import TYPE_CHECKING, const
from hexcore.cluster.node import Node
from hexcore.cluster.states import UP
from hexcore.updates import bundle
from hexcore.updates.bundle import (
    ENTRY_BYTES,
    HEADER_BYTES,
    INCOMING,
    LABEL_BYTES,
    SIGNED_BYTES,
    Label,
)
from hexcore.updates.requester import Requester
from hexcore.updates.terms import PAGE_BYTES, PULL, STALL, WAIT

if TYPE_CHECKING:
    from collections.abc import Iterator

    from hexcore.updates.terms import Store

# A neighbour that is itself fetching the bundle gives an empty answer if it lacks the bytes so far.
_NOT_YET_MS = const(100)  # The wait before asking again. It sends them unasked if they come sooner.
_NOT_YETS = const(4)  # After this many empty answers, every other request goes to another face.
_PATIENCE_MS = const(4000)  # With no new bytes for this long, the fetch is given up.
# Only a sync makes a write survive a power cut. Syncs are kept rare because, after each one,
# littlefs copies the file's last sector before it can go on writing.
_PAGES_PER_SYNC = const(8)


class Fetch:
    def __init__(
        self, node: Node, store: "Store", requester: Requester, offered: Label, own: Label
    ) -> None:
        """`own` is `offered`, unless this is a friend's game, which gets a label of this tile's."""
        self._node = node
        self._store = store
        self._requester = requester
        self._offered = offered
        self.label = own
        self.have = 0  # Bytes so far. It stays 0 until the header is known to be genuine.
        self.is_whole = self.was_cut = False  # It has been verified; or it was given up.
        self._page = bytearray(PAGE_BYTES)  # A ring of the latest bytes, from `_ring_start` on.
        self._ring_start = self._stored = 0  # `_stored` is how many bytes have gone to the store.
        self._face = 0  # The face of the last request.
        self._source = 0  # The last face that sent bytes.
        self._other = 0  # The last face that was tried in its place.
        self._not_yets = 0
        self._progress_ms = node.now
        self._header = b""

    def read(self, offset: int, buffer: bytearray) -> int:
        """Read bytes that have already come, from the ring or from flash. Returns how many."""
        if offset >= self.have:
            return 0
        if offset < self._ring_start or offset < self.have - PAGE_BYTES:
            return self._store.read(INCOMING, offset, buffer)
        at = offset % PAGE_BYTES
        count = min(len(buffer), self.have - offset, PAGE_BYTES - at)
        return copy_bytes(buffer, 0, self._page, at, count)

    def check_header(self, face: int) -> "Iterator[int]":
        """Pull the header and check its signature. `have` is above 0 afterwards if it is good.

        A friend's signature cannot be checked without their key, so there the label only has to be
        the one that the player accepted. If flash holds part of this bundle, the fetch resumes.
        """
        self._face = self._source = face
        header = b""
        while len(header) < HEADER_BYTES:
            if not self._pull(len(header)):
                return
            yield WAIT
            header += bytes(self._requester.answer[: max(0, self._requester.size)])
        header = header[:HEADER_BYTES]
        digest, store = header[LABEL_BYTES:SIGNED_BYTES], self._store
        self._header = bundle.sign(self.label, digest, store.key)
        is_friends = self.label is not self._offered and header.startswith(self._offered.data)
        if header != self._header and not is_friends:
            return
        if bundle.read(store, INCOMING, 0, HEADER_BYTES) == self._header:
            self._stored = self._ring_start = self.have = min(store.size(INCOMING), self.label.size)
        else:
            yield STALL
            store.discard()
            self.have = copy_bytes(self._page, 0, bytearray(self._header), 0, HEADER_BYTES)

    def run(self, former: str) -> "Iterator[int]":
        """Fetch the body and verify it. `is_whole` then says whether that succeeded.

        `former` is the stored name of the tile's last version. Files that have not changed are
        copied from there, and do not cross the link.
        """
        yield from self._pull_to(HEADER_BYTES + 2)
        count = bundle.file_count(self._bytes(HEADER_BYTES, 2))
        yield from self._pull_to(HEADER_BYTES + 2 + count * ENTRY_BYTES)
        if self.was_cut:
            return
        known = {entry: offset for offset, entry in bundle.stored_files(self._store, former)}
        for offset, entry in bundle.files_in(self._bytes(HEADER_BYTES + 2, count * ENTRY_BYTES)):
            if entry in known:
                yield from self._pull_to(offset)
                end = min(offset + bundle.size_of(entry), self.label.size)
                yield from self._copy_to(end, former, known[entry] - offset)
        yield from self._pull_to(self.label.size)
        if not self.was_cut:
            yield from self._write(True)
            yield from self._verify()

    def _bytes(self, offset: int, size: int) -> bytes:
        data = b""
        while len(data) < size:
            buffer = bytearray(size - len(data))
            count = self.read(offset + len(data), buffer)
            if not count:
                break
            data += bytes(buffer[:count])
        return data

    def _pull(self, offset: int) -> bool:
        """Requests bytes, from another neighbour if this one has failed. False once all have."""
        # `size` is that of the last answer: 0 if it was empty, and negative if none came.
        node, size = self._node, self._requester.size
        if size > 0:
            self._source, self._not_yets, self._progress_ms = self._face, 0, node.now
        else:
            self._not_yets += 1 if size == 0 else _NOT_YETS
        due_ms = after(node.now, _NOT_YET_MS if size == 0 else 0)
        if self._face != self._source:
            self._face = self._source
        elif self._not_yets >= _NOT_YETS:
            due_ms = node.now
            for _ in range(FACES):
                self._face = self._other = (self._other + 1) % FACES
                peer = node.peers[self._face]
                if self._face != self._source and (peer.state >= UP or peer.foreign):
                    break
            else:
                self._face = self._source
        self.was_cut = since(node.now, self._progress_ms) > _PATIENCE_MS
        if not self.was_cut:
            self._requester.ask(self._face, PULL, self._offered.id, offset, due_ms)
        return not self.was_cut

    def _pull_to(self, end: int) -> "Iterator[int]":
        requester = self._requester
        while self.have < min(end, self.label.size) and not self.was_cut:
            if not self._pull(self.have):
                yield from self._write(True)  # So that the next try starts from here.
                return
            yield WAIT
            taken = 0
            size = min(requester.size, self.label.size - self.have)
            while taken < size:
                at = self.have % PAGE_BYTES
                count = min(size - taken, PAGE_BYTES - at)
                copy_bytes(self._page, at, requester.answer, taken, count)
                taken += count
                self.have += count
                if at + count == PAGE_BYTES:
                    yield from self._write(False)

    def _copy_to(self, end: int, former: str, shift: int) -> "Iterator[int]":
        while self.have < end and not self.was_cut:
            at = self.have % PAGE_BYTES
            view = memoryview(self._page)[at : min(PAGE_BYTES, at + end - self.have)]
            self._store.read(former, self.have + shift, view)
            self.have += len(view)
            if at + len(view) == PAGE_BYTES:
                yield from self._write(False)

    def _write(self, lasting: bool) -> "Iterator[int]":
        yield STALL
        at = self._stored % PAGE_BYTES
        lasting = lasting or self.have // PAGE_BYTES % _PAGES_PER_SYNC == 0
        self._store.append(memoryview(self._page)[at : at + self.have - self._stored], lasting)
        self._stored = self.have
        yield WAIT

    def _verify(self) -> "Iterator[int]":
        """Hashes what the flash holds, which a failing flash may have changed."""
        self._ring_start = self.have
        hasher = hashlib.sha256()
        for offset in range(HEADER_BYTES, self.have, PAGE_BYTES):
            yield STALL
            hasher.update(memoryview(self._page)[: self._store.read(INCOMING, offset, self._page)])
        self.is_whole = (
            hasher.digest() == self._header[LABEL_BYTES:SIGNED_BYTES]
            and bundle.read(self._store, INCOMING, 0, HEADER_BYTES) == self._header
        )
        if not self.is_whole:
            self._store.discard()
