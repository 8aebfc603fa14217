"""Everything that a tile decides when tiles are lifted, moved, split off or put back.

`topology` only keeps the map. This module decides which side of a new join keeps its coordinates,
and repairs what a tile did while its map was out of date. A neighbour is missed only after 1.6 s
of silence, so a move can be made on a map that is no longer true. The table below records what
may have gone wrong, and `review` puts it right once the map is still. docs/rearranging.md walks
through an example.

A tile's anchor is the spot where it lay at the last move. A tile that still lies there is anchored.
"""

from hexcore.base.clock import FOREVER_MS, after, since
from hexcore.base.hashing import fold
from hexcore.base.hexes import FACES, NOWHERE, direction_between
from hexcore.base.native import TYPE_CHECKING, const
from hexcore.cluster.movelog import NO_ENTRY
from hexcore.cluster.peer import UNKNOWN, Peer
from hexcore.cluster.replica import STRAY_TILES
from hexcore.cluster.reset_games import restored_id
from hexcore.cluster.states import UP
from hexcore.cluster.status import Status

if TYPE_CHECKING:
    from hexcore.cluster.node import Node

# How long the map must have been still before a tile in a game takes another side's coordinates.
YIELD_MS = const(500)
# How long it must have been still before a move adds cells for new tiles. By then a tile that only
# brushed against the board has been missed, and so gets no cell.
GROW_MS = const(2500)

# The states. In any state but the first, `review` looks for something to repair.
SETTLED = const(0)
SPLIT = const(1)  # A neighbour left during a game, and moves made since may weigh too much.
IN_DOUBT = const(2)  # The board may have a cell for a tile that left before the first move.
BOTH = const(3)  # Split and in doubt.

# Each event is a row, and each entry is the state that it leads to. A game is new for its first
# 2.5 s, while the map may have yet to show that a tile is missing.
# fmt: off
#                      from: SETTLED   SPLIT    IN_DOUBT  BOTH
LOST_IN_GAME      =         (SPLIT,    SPLIT,   BOTH,     BOTH)
DOUBTED_BOARD     =         (IN_DOUBT, BOTH,    IN_DOUBT, BOTH)
REVIEWED_NEW_GAME =         (SETTLED,  SETTLED, IN_DOUBT, IN_DOUBT)
REVIEWED          =         (SETTLED,  SETTLED, SETTLED,  SETTLED)
# fmt: on

_RELOWERING_MS = const(2000)  # Under loss, two strays can take this long to share a map.
_NEW_GAME_MS = const(2500)
_RECHECK_MS = const(50)
_MOST_RETURNS = const(2)  # To the anchor, in one state of the game and among the same neighbours.


class Rearranging:
    def __init__(self, node: "Node") -> None:
        self._node = node
        self._replica = node.replica
        self._topology = node.topology
        self.state = SETTLED
        self._first_move_ms = after(node.now, -FOREVER_MS)
        self._agreed_weight = 0  # At the last beat at which every neighbour held our state.
        self._weight_at_split = 0  # While split: the most that a lost neighbour is known to hold.

        # When this tile last lowered its weight, and the weight before and after.
        self._lowered_ms = node.now
        self._lowered_from = self._lowered_to = UNKNOWN

        # How often it has returned to its anchor in one game state, among the same neighbours.
        self._returns = self._returns_key = 0

    def is_in_doubt(self) -> bool:
        return self.state == IN_DOUBT or self.state == BOTH

    # Events.

    def on_beat(self, neighbours_agree: bool) -> None:
        now = self._node.now
        if since(now, self._first_move_ms) > FOREVER_MS:
            self._first_move_ms = after(now, -FOREVER_MS)  # Or it would seem new after a wrap.
        if neighbours_agree:
            self._agreed_weight = self._replica.version.weight

    def on_first_move(self) -> None:
        self._first_move_ms = self._node.now

    def on_state_replaced(self) -> None:
        version = self._replica.version
        self._agreed_weight = min(self._agreed_weight, version.weight)
        if version.moves == 1:
            self.on_first_move()

    def on_neighbour_in_doubt(self) -> None:
        if not self._replica.version.game_id or self._is_new_game():
            self.state = DOUBTED_BOARD[self.state]

    def on_neighbour_lost(self, peer: Peer) -> None:
        version, now = self._replica.version, self._node.now
        if not version.game_id:
            self.state = DOUBTED_BOARD[self.state]  # Another tile may be making the first move now.
            return
        # Find the weight of the last state that this neighbour is known to have held. If this tile
        # turns out to be a stray, `_lower_weight` goes back to that.
        unshared = 0 if peer.hash == version.hash else self._replica.log.weight_since(peer.hash)
        weight = self._agreed_weight if unshared == NO_ENTRY else max(0, version.weight - unshared)
        self._weight_at_split = max(weight, self._weight_at_split) if self._is_split() else weight
        self.state = LOST_IN_GAME[self.state]
        if since(now, peer.link.heard_ms) > since(now, self._first_move_ms):
            self.state = DOUBTED_BOARD[self.state]  # It was never heard after the first move.

    def on_state_fetched(self, peer: Peer, is_other_game: bool) -> None:
        """A whole state has been taken from this neighbour. Decide where this tile lies in it."""
        replica, topology = self._replica, self._topology
        if not is_other_game:
            if topology.shared_with(peer.status):  # It was here for the moves that it missed.
                topology.anchor_all()
            return
        self.finish_review()
        if not topology.lies_beside(peer.link.face, peer.status):
            self._node.follow(peer)  # Another game has other coordinates.
        # A game whose reset was undone is the same board, so the anchors still hold for it.
        if replica.version.game_id != restored_id(replica.reset_games.newest()):
            topology.set_anchor(NOWHERE)
            if peer.status.anchored_tiles > 1:  # One tile alone may have been put down turned.
                topology.anchor_all()

    # Which side keeps its coordinates.

    def compare_places(self, peer: Peer, just_met: bool) -> None:
        """Act on the position in the status that this neighbour has just sent."""
        node, topology, status = self._node, self._topology, peer.status
        game_id = self._replica.version.game_id
        same_game = game_id == status.version.game_id
        agreed = topology.lies_beside(peer.link.face, status)
        if same_game and (agreed or not game_id):
            if topology.older_than(status):
                node.follow(peer)
                return
        elif just_met and game_id:
            # Either side may have just been carried here, with its count of tiles out of date.
            node.restart_survey()
            return
        if same_game and not agreed and node.is_still(YIELD_MS):
            if topology.shared_with(status):
                node.restart_survey()  # One survey with two sets of coordinates has a wrong map.
            elif game_id and self._yields_to(status):
                node.follow(peer)

    def is_about_to_yield(self) -> bool:
        """Whether a neighbour in this game has other coordinates, which this tile will take."""
        game_id = self._replica.version.game_id
        for peer in self._node.peers:
            status = peer.status
            if (
                peer.state == UP
                and status.version.game_id == game_id
                and not self._topology.lies_beside(peer.link.face, status)
                and self._yields_to(status)
            ):
                return True
        return False

    def _yields_to(self, status: Status) -> bool:
        """The side with more anchored tiles keeps its coordinates, or else the larger side."""
        topology = self._topology
        if status.anchored_tiles != topology.anchored_tiles():
            return status.anchored_tiles > topology.anchored_tiles()
        if status.live_tiles != topology.live_tiles():
            return status.live_tiles > topology.live_tiles()
        return topology.older_than(status)

    # Repairs.

    def review(self, has_empty_cells: bool) -> int:
        """Make the next repair in a game. Returns the wait for another call, or 0 when done."""
        node, topology = self._node, self._topology
        if self.state != SETTLED or topology.anchored_tiles() < 2:
            if not node.is_still(YIELD_MS):
                return _RECHECK_MS
            if self._return_to_anchor():
                return 1
            if topology.count <= STRAY_TILES:
                if self._lower_weight():
                    return 1
            elif has_empty_cells and self.is_in_doubt() and self._replica.replay_on_present_tiles():
                self.finish_review()
                node.state_replaced()
                return 1
        self.finish_review()
        return 0

    def finish_review(self) -> None:
        is_new_game = self._replica.version.game_id != 0 and self._is_new_game()
        self.state = (REVIEWED_NEW_GAME if is_new_game else REVIEWED)[self.state]

    def follow_lowered_weight(self, peer: Peer) -> None:
        """If the other of two strays has lowered its weight, lower this tile's to match.

        Perhaps only the other tile touched the rest of the table, so this one never saw the split.
        Its heavier state would then win, and undo the lowering.
        """
        ours, theirs = self._replica.version, peer.status.version
        if (
            theirs.weight < ours.weight
            and theirs.hash == fold(ours.hash, theirs.weight)
            and peer.status.live_tiles == STRAY_TILES
            and self._node.linked_faces() == peer.link.bit
        ):
            self._set_weight(theirs.weight)

    def lower_weight_again(self) -> bool:
        """Repeat a lowering that the other of two strays has undone. Returns whether it did.

        The other may move at the very moment that this tile lowers its weight. That move carries
        the old weight, so it outranks the lowered state and brings the old weight back.
        """
        weight = self._replica.version.weight
        if weight != self._lowered_from or self._topology.count != STRAY_TILES:
            return False
        self._lowered_from = UNKNOWN
        if since(self._node.now, self._lowered_ms) >= _RELOWERING_MS:
            return False
        self._set_weight(self._lowered_to)
        return True

    def _lower_weight(self) -> bool:
        """Take back the weight of the moves that a stray made alone. Returns whether it had any.

        A move made before the stray missed the rest was given the whole table's weight. That could
        outrank real play on the main board, so the weight goes back to that of the last state which
        the lost neighbours are known to hold.
        """
        weight = self._replica.version.weight
        if not self._is_split() or self._weight_at_split >= weight:
            return False
        self._lowered_from, self._lowered_to = weight, self._weight_at_split
        self._lowered_ms = self._node.now
        self._set_weight(self._weight_at_split)
        return True

    def _set_weight(self, weight: int) -> None:
        self._replica.lower_weight(weight)
        self.finish_review()
        self._node.download.cancel()
        self._node.tell_all()

    def _return_to_anchor(self) -> bool:
        """Go back to the anchor, if this tile touches the neighbour that it had there.

        One anchored tile cannot fix a piece's coordinates, since it may have been put down turned.
        Two tiles whose anchors touch can: their shared face gives the rotation.
        """
        node, topology = self._node, self._topology
        if topology.anchored_tiles() >= 2 or topology.anchor == NOWHERE:
            return False
        state_hash = self._replica.version.hash
        found = -1
        for peer in node.peers:
            if peer.state >= UP and peer.status.version.hash == state_hash:
                direction = direction_between(topology.anchor, peer.status.anchor)
                rotation = (direction - peer.link.face) % FACES if direction >= 0 else -1
                if rotation == topology.rotation and topology.spot == topology.anchor:
                    return False
                found = max(found, rotation)
        if found < 0:
            return False
        # Neighbours that were swapped can pull this tile to and fro, so it tries only so often.
        key = state_hash
        for peer in node.peers:
            key = fold(key, peer.met_ms)
        if key != self._returns_key:
            self._returns_key, self._returns = key, 0
        if self._returns == _MOST_RETURNS:
            return False
        self._returns += 1
        topology.return_to_anchor(found, node.now)
        node.rekey()
        return True

    def _is_split(self) -> bool:
        return self.state == SPLIT or self.state == BOTH

    def _is_new_game(self) -> bool:
        return since(self._node.now, self._first_move_ms) < _NEW_GAME_MS
