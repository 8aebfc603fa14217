"""The six links in a live game: when each sends, which have a neighbour, and the shared clock.

The end with the greater tile id polls and the other answers, so an idle link has no collisions.
Either end sends at once when it has something new. Every tile follows whichever clock is ahead.
What a frame holds is left to `channel`.
"""

from hexcore.base.buffers import read_number
from hexcore.base.clock import PAST, TIME_MASK
from hexcore.base.hashing import fold, fold_bytes
from hexcore.base.hexes import FACES
from hexcore.base.native import const
from hexcore.cluster.node import Node
from hexcore.cluster.peer import Peer
from hexcore.cluster.states import UP
from hexcore.comms.wire import ASK, EMPTY_FRAME_BYTES, EXTENSION, LIVE, PAYLOAD_AT
from hexcore.live.channel import CLOCK, HEADER_BYTES, Channel
from hexcore.live.shouts import Shouts

# A face is polled after this much silence, at the next tick, so that one step serves several faces.
POLL_MS = const(34)
# A neighbour has left after this long with no light. The game then knows within 200 ms.
MISSED_MS = const(176)
_CLOCK_MS = const(200)  # How often an idle face sends the clock.
_BUSY_CLOCK_MS = const(400)  # How often a face with other things to send does.
_STREAM_GAP_MS = const(26)  # A neighbour whose value changes at every tick is heard this often.
_BEACON_TICKS = const(3)  # The fewest ticks between two beacons on an empty face.


class LiveLinks:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._hash = node.replica.version.hash
        self.shouts = Shouts(node.tile_id)
        self.channels = tuple(Channel(face, self.shouts) for face in range(FACES))
        self._offset_ms = -node.now & TIME_MASK
        self._lit_ms = [node.now] * FACES
        self._clocked_ms = [node.now] * FACES
        self._beacon_ticks = 0  # Until the next beacon.
        self.has_new_datagram = False  # One has come since the last tick.
        self._jitter = node.tile_id

    def table_ms(self, now: int) -> int:
        return (now + self._offset_ms) & TIME_MASK

    def note_light(self, faces: int) -> None:
        """`faces` has a bit for each face on which any byte has come, even a damaged one."""
        now, lit_ms = self._node.now, self._lit_ms
        for face in range(FACES):
            if faces >> face & 1:
                lit_ms[face] = now

    def touching(self) -> int:
        """A bit for each face whose neighbour is there and plays this game."""
        node = self._node
        now, sleep_count = node.now, node.sleep.count
        peers, channels, lit_ms = node.peers, self.channels, self._lit_ms
        faces = 0
        for face in range(FACES):
            peer, channel = peers[face], channels[face]
            if peer.state >= UP and channel.is_open and channel.met_ms == peer.met_ms:
                if peer.status.sleep_count != sleep_count:
                    lit_ms[face] = now  # It is still waking.
                if (now - lit_ms[face]) & TIME_MASK < MISSED_MS:
                    faces |= 1 << face
        return faces

    def end_tick(self, say: bytearray, is_regular: bool = True) -> None:
        """Schedule what the game has to send, the polls, and the beacons that find newcomers.

        Only regular ticks count as time passing, so that extra ones cause no extra beacons.
        """
        node = self._node
        self.has_new_datagram = False
        beacons = is_regular and self._is_beacon_due()
        now, owing = node.now, self.shouts.owing
        peers, channels = node.peers, self.channels
        linked = 0
        for face in range(FACES):
            peer, channel = peers[face], channels[face]
            link = peer.link
            if say[face] != channel.value:
                channel.say(say[face])
            if peer.state >= UP:
                linked |= 1 << face
                is_quiet = (now - link.heard_ms) & TIME_MASK >= POLL_MS
                if is_quiet or owing >> face & 1 or channel.is_urgent():
                    link.prompt(now)
            elif beacons and not link.tries:
                link.call_for(now)
        self.shouts.end_tick(linked, is_regular)

    def _is_beacon_due(self) -> bool:
        if self._beacon_ticks:
            self._beacon_ticks -= 1
        else:  # At a fixed pace, two good crystals would keep their beacons colliding for minutes.
            self._jitter = fold(self._jitter, 1)
            self._beacon_ticks = _BEACON_TICKS + (self._jitter >> 8) % 3
        return not self._beacon_ticks

    def hear(self, peer: Peer, tag: int, at: int, size: int) -> None:
        node = self._node
        link = peer.link
        inbox = link.inbox
        if inbox[at] != LIVE or size < HEADER_BYTES:
            return
        if tag != fold_bytes(self._hash ^ peer.name_in, inbox, at, at + size):
            peer.misunderstand()
            return
        channel = self.channels[link.face]
        if channel.met_ms != peer.met_ms:
            channel.begin(peer.met_ms)
        if size == HEADER_BYTES:  # Most frames have no content.
            channel.read(inbox, at, size)
            return
        head, waiting_bytes = self.shouts.head, channel.inbox_size
        content = channel.read(inbox, at, size)
        if channel.inbox_size != waiting_bytes:
            self.has_new_datagram = True
        elif content == CLOCK and size == HEADER_BYTES + 4:
            ahead_ms = read_number(inbox, at + HEADER_BYTES) - self.table_ms(node.now)
            ahead_ms += link.loop_ms + link.airtime_ms(EMPTY_FRAME_BYTES + size) - 1
            if ahead_ms & TIME_MASK < PAST:
                self._offset_ms = (self._offset_ms + (ahead_ms & TIME_MASK)) & TIME_MASK
        elif self.shouts.head != head:  # New shouts are passed on without waiting for a tick.
            for other in node.peers:
                if self.shouts.owing & other.link.bit:
                    other.link.prompt(node.now)

    def speak(self, peer: Peer) -> bool:
        node = self._node
        now = node.now
        link = peer.link
        face = link.face
        channel = self.channels[face]
        if channel.met_ms != peer.met_ms:
            channel.begin(peer.met_ms)
        if self.shouts.owing >> face & 1:
            channel.choose_batch()
        leads = node.tile_id > peer.status.tile_id
        patience_ms = POLL_MS if leads else MISSED_MS
        urgent = channel.is_urgent()
        tries = link.tries
        silent_ms = (now - link.heard_ms) & TIME_MASK
        if not leads and channel.is_streaming and silent_ms < _STREAM_GAP_MS:
            # The other end sends at every tick, so our new value can wait for our next answer.
            urgent = channel.has_content()
            if not (urgent or link.must_speak):
                link.wait_until(link.heard_ms + _STREAM_GAP_MS)
                return False
        asks = urgent or tries or silent_ms >= patience_ms
        if not asks:
            link.wait_until(link.heard_ms + MISSED_MS)
            if not link.must_speak:
                return False
        clock_ms = -1
        unclocked_ms = (now - self._clocked_ms[face]) & TIME_MASK
        if unclocked_ms >= (_BUSY_CLOCK_MS if urgent else _CLOCK_MS) and not tries:
            self._clocked_ms[face] = now
            clock_ms = self.table_ms(now)
        out = link.out
        size = channel.write(out, clock_ms)
        tag = fold_bytes(self._hash ^ peer.name_out, out, PAYLOAD_AT, PAYLOAD_AT + size)
        link.send(now, EXTENSION | ASK if asks else EXTENSION, tag, size)
        # A face is deaf while it sends. If long frames were repeated quickly, they would drown
        # every answer of a slow neighbour, so only short frames and first tries are.
        if asks and leads and (size <= HEADER_BYTES + 4 or link.tries < 2):
            link.keep_knocking()
        return True
