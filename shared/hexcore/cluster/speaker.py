"""What a face says when it falls due: the most urgent thing that its neighbour lacks."""

from hexcore.base.clock import FOREVER_MS, TIME_MASK, since
from hexcore.base.hashing import fold_bytes
from hexcore.base.native import const
from hexcore.cluster.movelog import FIRST_MOVE_BYTES, MOVE_BYTES, NO_ENTRY, WEIGHT_AT, MoveLog
from hexcore.cluster.node import Node
from hexcore.cluster.peer import UNKNOWN, Peer
from hexcore.cluster.shared_menu import MENU_BYTES
from hexcore.cluster.sleep import NAP_MS
from hexcore.cluster.snapshot import write_chunk
from hexcore.cluster.states import CALLING, SYNCED, TOLD, UP
from hexcore.cluster.status import (
    EXPECTS_SAVED_GAME,
    MAKERS_GAME,
    MAP_IN_DOUBT,
    OVER,
    UNFIT,
    WANTS_RESET_UNDONE,
)
from hexcore.comms.link import GONE_MS, PROBE_MS
from hexcore.comms.wire import (
    ANSWER,
    ASK,
    BEACON,
    CELLS,
    CHUNK,
    DIGEST,
    EXTENSION,
    MOVE,
    PAYLOAD_AT,
    STATUS,
    VERSION,
    WANT,
)

_WAKE_UP_TRIES = const(12)  # These outlast a nap, so a neighbour heard after them is awake.
_TRIES_ASLEEP = const(40)  # Then a sleeping tile stops calling a neighbour that does not answer.


def speak(node: Node, peer: Peer) -> bool:
    """Put a frame in the link's buffer if there is reason to, and set when it next falls due."""
    now = node.now
    link = peer.link
    if not link.is_free(now):
        return False
    asleep = node.asleep
    if asleep and link.tries >= _TRIES_ASLEEP:
        link.wait_until(now + FOREVER_MS)
        return False
    silent_ms = 0 if asleep else (now - link.heard_ms) & TIME_MASK
    if silent_ms >= GONE_MS and peer.state >= UP:
        node.lose(peer)
        link.call_for(now)
    if peer.state < UP:
        return _call_unlinked(node, peer)
    # A move goes before a status, but only once: the neighbour may be unable to apply it.
    differs = peer.hash != node.replica.version.hash
    if differs and not (peer.had_move and (peer.answer_owed or peer.told != TOLD)):
        log = node.replica.log
        entry = log.newest if peer.hash == log.origin else log.next_after(peer.hash)
        if entry != NO_ENTRY:
            _send_move(log, entry, peer, now)
            return True
    if silent_ms >= PROBE_MS:
        _send_digest(node, peer, ASK)  # The shortest question gets the most chances of a reply.
        return True
    link.wait_until(now + FOREVER_MS if asleep else link.heard_ms + PROBE_MS)
    return _keep_in_step(node, peer, differs)


def _keep_in_step(node: Node, peer: Peer, differs: bool) -> bool:
    """Send the first of these that is needed: status, repair, map, menu, live frame, heartbeat."""
    link = peer.link
    topology = node.topology
    synced_bit = link.bit if peer.state == SYNCED else 0
    if peer.told != TOLD or peer.answer_owed:
        _tell(node, peer)
    elif differs or peer.chunk_wanted != UNKNOWN:
        return _repair(node, peer)
    elif not synced_bit and link.must_speak:
        _send_status(node, peer)
    elif (topology.owing | topology.ack_owed) & synced_bit:
        _send_cells(node, peer)
    elif node.menu.owed & synced_bit:
        asks = node.menu.write(link.face, link.out)
        _send_with_hash(node, peer, EXTENSION | ASK if asks else EXTENSION, MENU_BYTES)
    elif node.extension and not node.asleep:
        return node.extension.speak(peer)
    elif link.must_speak:
        _send_digest(node, peer, 0)
    else:
        return False
    return True


def _call_unlinked(node: Node, peer: Peer) -> bool:
    now = node.now
    link = peer.link
    link.wait_until(now + FOREVER_MS)
    if peer.state == CALLING or peer.answer_owed:
        _send_status(node, peer)
        return True
    link.stop_asking()
    if not link.must_speak or (link.good_frames and since(now, link.heard_ms) < PROBE_MS):
        return False  # A beacon so soon could drop a link that the other end has just raised.
    link.send(now, BEACON, 0, 0)
    return True


def _tell(node: Node, peer: Peer) -> None:
    """Send our status.

    A neighbour that is still asleep listens only briefly between naps. To wake it, the retries are
    short digests with no backing off, so that one falls in that time. They stop when it speaks.
    """
    link = peer.link
    sleeps = not node.asleep and peer.status.sleep_count != node.sleep.count and peer.told != TOLD
    is_listening = link.tries > _WAKE_UP_TRIES and since(node.now, link.heard_ms) < NAP_MS
    waking = sleeps and not link.must_speak and not is_listening
    if waking and link.tries:
        _send_digest(node, peer, ASK)
    else:
        _send_status(node, peer)
    if waking:
        link.keep_knocking()


def _repair(node: Node, peer: Peer) -> bool:
    """Send or request a chunk, since no move in the log leads from its state to ours."""
    link = peer.link
    download = node.download
    if peer.chunk_wanted != UNKNOWN:
        size = write_chunk(node.replica, peer.chunk_wanted, link.out)
        peer.want_chunk(UNKNOWN)
        tag = fold_bytes(node.replica.version.hash, link.out, PAYLOAD_AT, PAYLOAD_AT + size)
        link.send(node.now, CHUNK, tag, size)
    elif download.missing and peer.hash == download.version.hash:
        link.out[PAYLOAD_AT] = download.next_wanted()
        link.send(node.now, WANT | ASK, peer.hash, 1)
    elif link.must_speak:
        _send_status(node, peer)
    else:
        return False
    return True


def _send_move(log: MoveLog, entry: int, peer: Peer, now: int) -> None:
    tag = log.results[entry] ^ peer.name_out
    if log.sizes[entry] == MOVE_BYTES:
        data = log.payloads
        entry *= FIRST_MOVE_BYTES
        move = data[entry + 1] | data[entry + 2] << 8
        peer.link.send_move(now, tag, data[entry], move, data[entry + WEIGHT_AT])
    else:
        peer.link.send(now, MOVE | ASK, tag, log.write(entry, peer.link.out, PAYLOAD_AT))
    if peer.told != TOLD or peer.answer_owed or peer.chunk_wanted != UNKNOWN:
        peer.sent_move()


def _send_digest(node: Node, peer: Peer, flags: int) -> None:
    link = peer.link
    replica = node.replica
    size = 0
    if peer.check_owed and not flags and node.moved_ms != node.now and replica.version.game_id:
        check = replica.check()
        link.out[PAYLOAD_AT] = check & 0xFF
        link.out[PAYLOAD_AT + 1] = check >> 8
        size = 2
        peer.sent_check()
    link.send(node.now, DIGEST | flags, replica.version.hash ^ peer.key_out, size)


def _send_cells(node: Node, peer: Peer) -> None:
    link = peer.link
    head = CELLS | ASK if node.topology.owing & link.bit else CELLS
    _send_with_hash(node, peer, head, node.topology.write_cells(link.face, link.out))
    if not head & ASK and node.menu.owed & link.bit:
        link.leave_gap()  # No reply will come to prompt this face, and the menu must not wait.


def _send_with_hash(node: Node, peer: Peer, head: int, size: int) -> None:
    """Send the payload that is in place, with a tag that covers it and serves as a digest too."""
    link = peer.link
    payload_hash = fold_bytes(1, link.out, PAYLOAD_AT, PAYLOAD_AT + size)
    link.send(node.now, head, node.replica.version.hash ^ peer.key_out ^ payload_hash, size)


def _send_status(node: Node, peer: Peer) -> None:
    link = peer.link
    topology = node.topology
    replica = node.replica
    status = node.status
    status.tile_id = node.tile_id
    status.face = link.face
    status.spot = topology.spot
    status.direction = topology.direction(link.face)
    status.survey_number = topology.number
    status.survey_starter = topology.starter
    status.live_tiles = topology.live_tiles()
    status.version.copy_from(replica.version)
    their_game = peer.status.version.game_id
    status.reset_id = (
        their_game if replica.reset_games.holds(their_game) else replica.reset_games.newest()
    )
    status.sleep_count = node.sleep.count
    status.flags = (UNFIT if peer.unfit else 0) | (
        WANTS_RESET_UNDONE if node.reset_undo_beats else 0
    )
    status.flags |= MAP_IN_DOUBT if node.rearranging.is_in_doubt() else 0
    status.flags |= MAKERS_GAME if node.offers_makers_game() else 0
    status.flags |= EXPECTS_SAVED_GAME if node.expects_saved_game else 0
    if replica.version.game_id:
        status.flags |= OVER if replica.is_over() else 0
        status.size = replica.board.size
        status.journal_chunks = replica.journal.chunks()
        status.check = replica.check()
        status.anchor = topology.anchor
        status.anchored_tiles = topology.anchored_tiles()
    size = status.write(link.out)

    head = STATUS | ANSWER if peer.answer_owed else STATUS
    # In a live game the neighbour sends no digests, so only its status can end a disagreement.
    needs_answer = peer.told != TOLD or (node.extension and not peer.answer_owed)
    if peer.state == CALLING or (peer.state >= UP and needs_answer):
        head |= ASK
    peer.sent_status()
    link.send(node.now, head, fold_bytes(VERSION, link.out, PAYLOAD_AT, PAYLOAD_AT + size), size)
    if not head & ASK:
        link.leave_gap()  # No reply is due, but either end may have more to say.
