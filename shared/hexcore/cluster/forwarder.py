"""Cut-through forwarding: a move is passed on before this tile applies it.

Applying a move takes longer than sending it, and would otherwise be paid for at every hop. A move's
tag names the state that it leads to, so one hash shows whether it follows this tile's state.
The frame stays in the inbox, and `listener` then checks and applies it like any other.
"""

from hexcore.base.buffers import copy_bytes, read_number
from hexcore.base.hashing import fold_bytes
from hexcore.cluster.movelog import FIRST_MOVE_BYTES, MOVE_BYTES
from hexcore.cluster.node import Node
from hexcore.cluster.peer import UNKNOWN
from hexcore.cluster.states import TOLD, UP
from hexcore.comms.wire import ASK, EMPTY_FRAME_BYTES, MOVE, PAYLOAD_AT, TAG_AT, find_frame

# Add these to the sender's face to get the three faces opposite. They are negative so that an index
# wraps round by itself. The neighbours on the other two faces touch the sender, and hear it too.
_ONWARD = (-3, -4, -2)


class Forwarder:
    def __init__(self, node: Node) -> None:
        self._node = node
        # Only one move is forwarded from each state, so an illegal one cannot go round a loop.
        self._forwarded_from = UNKNOWN

    def forward(self, face: int) -> int:
        """This face's inbox holds one whole move. Returns a bit for each face that now sends it."""
        node = self._node
        peers = node.peers
        state_hash = node.replica.version.hash
        sender = peers[face]
        inbox, end = sender.link.inbox, sender.link.filled
        size = end - EMPTY_FRAME_BYTES
        result = read_number(inbox, TAG_AT) ^ sender.name_in
        if not (
            state_hash != self._forwarded_from
            and sender.state >= UP
            and MOVE_BYTES <= size <= FIRST_MOVE_BYTES
            and find_frame(inbox, 0, end) == 0
            and fold_bytes(state_hash, inbox, PAYLOAD_AT, PAYLOAD_AT + size) == result
        ):
            return 0
        self._forwarded_from = state_hash
        now = node.now
        sending = 0
        for turn in _ONWARD:
            peer = peers[face + turn]
            link = peer.link
            if (
                peer.hash == state_hash
                and peer.told == TOLD
                and not (link.tries or link.filled)
                # Bytes on the next face are most likely the same move, from a tile that touches it.
                and not (peers[face + turn - 1].link.filled or peers[face + turn + 1].link.filled)
                and link.is_free(now)
            ):
                copy_bytes(link.out, PAYLOAD_AT, inbox, PAYLOAD_AT, size)
                link.send(now, MOVE | ASK, result ^ peer.name_out, size)
                sending |= link.bit
        return sending
