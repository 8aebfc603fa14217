"""Counts the tiles that run the same bundles as one that asks. This is the echo algorithm.

A tile's parent is the neighbour that asked it first. It answers that one with the sum of its own
verdict and its other neighbours' answers, and answers any other neighbour with zeros.
"""

from struct import pack_into, unpack_from

from hexcore.base.clock import after, since, until
from hexcore.base.hexes import FACES
from hexcore.base.native import TYPE_CHECKING, const
from hexcore.cluster.node import Node
from hexcore.cluster.states import UP
from hexcore.comms.link import Link
from hexcore.comms.wire import PAYLOAD_AT
from hexcore.updates.terms import COUNT, TALLY

if TYPE_CHECKING:
    from collections.abc import Callable

# A tile's verdict on itself.
BEHIND = const(0)
CURRENT = const(1)
STUCK = const(2)

_ROOT = const(-1)  # In place of a parent's face, on the tile where the count began.
_ASK_MS = const(80)  # A neighbour is asked again after this long, and a random extra.
_SILENCE_MS = const(4000)  # One that has not answered for this long is left out of the count.


class TileCount:
    def __init__(
        self, node: Node, judge: "Callable[[int, int], int]", report: "Callable[[list[int]], None]"
    ) -> None:
        """`judge` gives this tile's verdict for a summary and a key's id.

        `report` gets the result of a count that began here: all tiles, the current and the stuck.
        """
        self._node = node
        self._judge = judge
        self._report = report
        self._round = self._former_round = self._summary = self._key_id = -1
        self._parent = _ROOT
        self._sums = [0, 0, 0]  # All tiles, those that are current and those that are stuck.
        self.waiting = 0  # A bit for each face whose answer has yet to come.
        self.owed = 0  # A bit for each face that is owed an answer.
        self._heard_ms = [0] * FACES
        self._due_ms = [0] * FACES

    @property
    def began_here(self) -> bool:
        return self._parent == _ROOT

    def begin(self, number: int, summary: int, key_id: int, parent: int = _ROOT) -> None:
        node = self._node
        self._former_round, self._round = self._round, number
        self._summary, self._key_id, self._parent = summary, key_id, parent
        verdict = self._judge(summary, key_id)
        self._sums = [1, int(verdict == CURRENT), int(verdict == STUCK)]
        self.waiting = self.owed = 0
        for peer in node.peers:
            face = peer.link.face
            self._heard_ms[face] = self._due_ms[face] = node.now
            if (peer.state >= UP or peer.foreign) and face != parent:
                self.waiting |= peer.link.bit
        self._settle(0)

    def hear(self, link: Link, kind: int, tag: int, at: int, size: int) -> None:
        if kind == COUNT and size == 8 and tag != self._former_round:
            if tag != self._round:
                summary, key_id = unpack_from("<II", link.inbox, at)
                self.begin(tag, summary, key_id, link.face)
            self.owed |= link.bit
        elif kind == TALLY and tag == self._round and self.waiting & link.bit:
            self._heard_ms[link.face] = self._node.now
            if size == 6:  # An empty one says that the sum is on its way.
                sums = unpack_from("<HHH", link.inbox, at)
                self._sums = [self._sums[place] + sums[place] & 0xFFFF for place in range(3)]
                self._settle(link.bit)

    def speak(self, link: Link, may_send: bool) -> bool:
        now, face = self._node.now, link.face
        if self.waiting & link.bit and since(now, self._heard_ms[face]) > _SILENCE_MS:
            self._settle(link.bit)
        if may_send and self.owed & link.bit:
            self.owed ^= link.bit
            is_parent = face == self._parent
            pack_into("<HHH", link.out, PAYLOAD_AT, *(self._sums if is_parent else (0, 0, 0)))
            link.send_fixed(now, TALLY, self._round, 0 if is_parent and self.waiting else 6, False)
            return True
        if may_send and self.waiting & link.bit and not until(now, self._due_ms[face]):
            self._due_ms[face] = after(now, _ASK_MS + (self._node.tile_id + now) % 64)
            pack_into("<II", link.out, PAYLOAD_AT, self._summary, self._key_id)
            link.send_fixed(now, COUNT, self._round, 8, True)
            return True
        return False

    def _settle(self, bit: int) -> None:
        """Stop waiting for this face. If it was the last, report the sums or pass them up."""
        self.waiting &= ~bit
        if self.waiting:
            return
        if self.began_here:
            self._report(self._sums)
        else:
            self.owed |= 1 << self._parent
