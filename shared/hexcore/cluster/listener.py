"""What a tile does with each kind of frame. A status is left to `meeting`."""

from hexcore.base.buffers import read_number
from hexcore.base.hashing import fold_bytes
from hexcore.base.hexes import FACES
from hexcore.cluster.meeting import hear_status
from hexcore.cluster.movelog import NO_ENTRY
from hexcore.cluster.node import Node
from hexcore.cluster.peer import UNKNOWN, Peer
from hexcore.cluster.shared_menu import MENU_BYTES
from hexcore.cluster.snapshot import NO_MOVES
from hexcore.cluster.states import SYNCED, TELLING, UP
from hexcore.cluster.topology import CELLS_HEADER_BYTES
from hexcore.comms.link import NO_FRAME
from hexcore.comms.wire import (
    ASK,
    BEACON,
    CELLS,
    CHUNK,
    DIGEST,
    FIXED,
    HEAD_AT,
    KIND_MASK,
    LENGTH_AT,
    MENU,
    MOVE,
    PAYLOAD_AT,
    STATUS,
    TAG_AT,
    VERSION,
    VERSION_SHIFT,
    WANT,
)


def listen(node: Node, peer: Peer) -> None:
    """Act on every whole frame that this face has received."""
    now = node.now
    link = peer.link
    inbox = link.inbox
    while link.filled:
        at = link.next_frame(now)
        if at == NO_FRAME:
            break
        head = inbox[at + HEAD_AT]
        kind = head & KIND_MASK
        size = inbox[at + LENGTH_AT] + (HEAD_AT - PAYLOAD_AT)  # Negative if there is no tag.
        if head >> VERSION_SHIFT != VERSION:
            if head >> VERSION_SHIFT != FIXED:
                peer.hear_incompatible(now)
            elif node.updates and size >= 0:
                link.count_fixed(now)
                node.updates.hear(
                    peer, head, read_number(inbox, at + TAG_AT), at + PAYLOAD_AT, size
                )
            continue
        tag = read_number(inbox, at + TAG_AT) if size >= 0 else 0
        at += PAYLOAD_AT
        if size < 0 or (kind == STATUS and not hear_status(node, peer, head, tag, at, size)):
            link.count_bad()
            continue
        if kind == STATUS:
            pass
        elif kind == BEACON or peer.state < UP:
            if peer.state >= UP:
                node.lose(peer)  # A beacon says that its sender hears nobody.
            peer.hear_unlinked()
        elif kind == MOVE:
            _hear_move(node, peer, tag ^ peer.name_in, at, size)
        elif kind == DIGEST:
            _hear_digest(node, peer, tag ^ peer.key_in, at, size)
        elif kind == CELLS:
            _hear_cells(node, peer, head, tag, at, size)
        elif kind == WANT:
            _hear_want(node, peer, tag, at, size)
        elif kind == CHUNK:
            _hear_chunk(node, peer, tag, at, size)
        elif size == MENU_BYTES and inbox[at] == MENU:
            _hear_menu(node, peer, head, tag, at)
        elif node.extension and size:
            node.extension.hear(peer, tag, at, size)
            if link.tries and peer.state == SYNCED and node.topology.owing & link.bit:
                # We await the acknowledgement of a CELLS frame, and a live frame is not that.
                link.count_good(now, head, False)
                continue
        # A frame that was sent before our status arrived is no answer to it. If it brought the
        # status's retry forward, a fast tile and a slow one could collide in the same way for ever.
        # So in that case the retry keeps its random delay.
        link.count_good(now, head, peer.told != TELLING or kind == STATUS or peer.state < UP)
    if link.hearing and node.moved_ms == now:
        _hold_back_sides(node, peer)  # It is most likely the same move, a moment later.


def _hold_back_sides(node: Node, peer: Peer) -> None:
    """Delay passing a move to the two neighbours that also touch its sender.

    They have just heard it too. If both ends of such a link sent it at once, the frames would
    collide. So the end with the lower id waits for one round trip, and the other for two.
    """
    now = node.now
    face = peer.link.face
    for onward in (1, 5):
        side = node.peers[(face + onward) % FACES]
        link = side.link
        if link.due_ms == now and not link.must_speak:
            link.hold_back(now, 1 if node.tile_id < side.status.tile_id else 2)


def _hear_hash(node: Node, peer: Peer, state_hash: int) -> bool:
    """Note the state that the neighbour holds. If we do not know that one, exchange statuses."""
    has_ours = state_hash == node.replica.version.hash
    if has_ours or node.replica.log.next_after(state_hash) != NO_ENTRY:
        peer.prove_synced(state_hash, has_ours)
        return True
    peer.misunderstand()
    return False


def _hear_digest(node: Node, peer: Peer, state_hash: int, at: int, size: int) -> None:
    replica = node.replica
    if _hear_hash(node, peer, state_hash) and size == 2 and state_hash == replica.version.hash:
        inbox = peer.link.inbox
        if replica.version.game_id and inbox[at] | inbox[at + 1] << 8 != replica.check():
            peer.have_news()  # Exchange statuses, which show whether its rules really differ.


def _hear_move(node: Node, peer: Peer, result: int, at: int, size: int) -> None:
    """A move needs no survey, so it passes while tiles are being rearranged."""
    replica = node.replica
    if result != replica.version.hash:
        if replica.take_move(result, peer.link.inbox, at, size):
            node.moved()
        elif node.download.missing and peer.hash == node.download.version.hash:
            node.download.note_failed_move()  # Our next want asks for chunks, not moves.
            return
        elif replica.log.next_after(result) == NO_ENTRY:
            peer.misunderstand()
            return
    peer.holds(result)
    if node.moved_ms == node.now:
        _hold_back_sides(node, peer)


def _hear_cells(node: Node, peer: Peer, head: int, tag: int, at: int, size: int) -> None:
    link = peer.link
    state_hash = tag ^ peer.key_in ^ fold_bytes(1, link.inbox, at, at + size)
    if size >= CELLS_HEADER_BYTES and _hear_hash(node, peer, state_hash):
        if head & ASK:
            node.topology.owe_ack(link.face)
        if node.topology.read_cells(link.face, link.inbox, at, at + size, node.now):
            node.survey_grew()


def _hear_menu(node: Node, peer: Peer, head: int, tag: int, at: int) -> None:
    link = peer.link
    state_hash = tag ^ peer.key_in ^ fold_bytes(1, link.inbox, at, at + MENU_BYTES)
    is_readable = _hear_hash(node, peer, state_hash)
    if is_readable and node.menu.read(link.face, link.inbox, at, head & ASK != 0):
        node.menu_changed()


def _hear_want(node: Node, peer: Peer, wanted_hash: int, at: int, size: int) -> None:
    replica = node.replica
    if size == 1 and replica.version.game_id and wanted_hash == replica.version.hash:
        index = peer.link.inbox[at]
        if index & ~NO_MOVES < replica.chunks():
            peer.want_chunk(index & ~NO_MOVES)
        if index & NO_MOVES:
            peer.holds(UNKNOWN)
    else:
        peer.have_news()


def _hear_chunk(node: Node, peer: Peer, tag: int, at: int, size: int) -> None:
    download = node.download
    inbox = peer.link.inbox
    if (
        download.missing
        and size
        and peer.hash == download.version.hash
        and tag == fold_bytes(peer.hash, inbox, at, at + size)
        and download.take(peer.link.face, inbox, at, size)
    ):
        node.note_change()  # The reconciler installs it, as that may load another game.
