"""Handles a neighbour's status frame, and decides whose sleep count and whose game to keep.

It also decides whether the two tiles can play together at all. If they cannot, the neighbour is
called unfit and the link stays down. Whose coordinates to keep is left to `rearranging`.
"""

from hexcore.base.clock import since
from hexcore.base.hashing import fold_bytes
from hexcore.base.native import const
from hexcore.cluster.node import Node
from hexcore.cluster.peer import Peer
from hexcore.cluster.states import TOLD, UP
from hexcore.cluster.status import MAKERS_GAME, OVER, UNFIT, WANTS_RESET_UNDONE, Status
from hexcore.comms.wire import ANSWER, VERSION

_LONE_TILE_WAIT_MS = const(1500)


def hear_status(node: Node, peer: Peer, head: int, tag: int, at: int, size: int) -> bool:
    """Act on a status frame, and return whether it was well formed."""
    status = node.status
    inbox = peer.link.inbox
    if (
        tag != fold_bytes(VERSION, inbox, at, at + size)
        or not status.read(inbox, at, size)
        or status.tile_id == node.tile_id  # Our own light, reflected from another face.
    ):
        return False
    _learn_of_ended_games(node, status)
    unfit = _is_unfit(node, peer, status)
    either_unfit = unfit or status.flags & UNFIT
    if peer.state >= UP and (
        either_unfit or status.tile_id != peer.status.tile_id or status.face != peer.status.face
    ):
        node.lose(peer)
    if either_unfit:
        peer.hear_unfit_status(head, unfit, status.version, node.now)
        return True
    just_met = peer.state < UP
    node.adopt_status(peer, head)

    node.sleep.hear(status.sleep_count, node.now, just_met)
    node.follow_sleep()
    _compare_states(node, peer, status)
    node.rearranging.compare_places(peer, just_met)

    topology = node.topology
    # Unless this status answers ours, the neighbour may not have heard us yet.
    unheard = just_met and not head & ANSWER
    if unheard:
        peer.have_news()
    if (
        topology.shared_with(status)
        and topology.lies_beside(peer.link.face, status)
        and status.sleep_count == node.sleep.count
    ):
        peer.prove_synced(peer.hash, not unheard and peer.hash == node.replica.version.hash)
    return True


def _learn_of_ended_games(node: Node, status: Status) -> None:
    """Work out which games have ended: this tile's, the one in its flash, or the neighbour's."""
    replica = node.replica
    reset_games = replica.reset_games
    theirs = status.version
    if status.reset_id == replica.version.game_id:
        node.reset()
    if status.reset_id == reset_games.saved_id:
        reset_games.add(status.reset_id)
    if not theirs.game_id or theirs.game_id == replica.version.game_id or status.flags & OVER:
        return
    if theirs.game_id == reset_games.finished_id and theirs.weight < reset_games.finished_weight:
        reset_games.add(theirs.game_id)  # It holds an earlier state of a game that has finished.
    if replica.is_over() and not reset_games.holds(theirs.game_id):
        node.reset()  # A finished game makes way for one that is in play.


def _is_wanted(node: Node, status: Status) -> bool:
    """Whether this tile should take the neighbour's state in place of its own."""
    replica = node.replica
    ours, theirs = replica.version, status.version
    if theirs.hash == ours.hash or replica.reset_games.holds(theirs.game_id):
        return False
    in_play = ours.game_id != 0 and not replica.is_over()
    if status.flags & OVER and in_play and theirs.game_id != ours.game_id:
        return False
    return theirs.outranks(ours)


def _is_unfit(node: Node, peer: Peer, status: Status) -> bool:
    """Whether the neighbour plays a game that this tile lacks, or plays it by other rules."""
    replica = node.replica
    if status.version.hash == replica.version.hash:
        return status.version.game_id != 0 and status.check != replica.check()
    rules = status.version.rules
    if replica.registry.index_of(rules) >= 0:
        return False
    if _is_wanted(node, status):
        # The link stays up while the game is being fetched. If it broke, every tile that the game
        # reached would start a new survey.
        return not (node.updates and node.updates.is_fetching(rules))
    # This tile's state would win, and the neighbour would give up its own choice of game. That must
    # not happen to a friend's tile. So a new neighbour that plays a maker's game is kept apart
    # until an advert shows that it has this tile's key.
    is_new_with_makers_game = peer.state < UP and status.flags & MAKERS_GAME != 0
    return is_new_with_makers_game and node.updates is not None and rules != peer.own_set_rules


def _compare_states(node: Node, peer: Peer, status: Status) -> None:
    """If the neighbour's state wins, take it at once if it is blank, or else start to fetch it."""
    replica = node.replica
    ours, theirs = replica.version, status.version
    if replica.reset_games.holds(theirs.game_id):
        peer.have_news()  # Our status will say that its game was reset.
    if status.flags & WANTS_RESET_UNDONE and replica.can_undo_reset():
        node.request_reset_undo()
    node.rearranging.follow_lowered_weight(peer)
    if not _is_wanted(node, status) or replica.registry.index_of(theirs.rules) < 0:
        return
    if theirs.rules != ours.rules and peer.told != TOLD and node.offers_makers_game():
        return  # Its answer to our status may say that it lacks our game: see `_is_unfit`.
    if not theirs.game_id:
        replica.become_blank(theirs.rules, theirs.options, theirs.revision)
        node.state_replaced()
        return
    if (
        theirs.game_id != ours.game_id
        and status.live_tiles == 1
        and since(node.now, peer.met_ms) < _LONE_TILE_WAIT_MS
    ):
        # This tile would take its coordinates along with the game, but a lone tile may have been
        # put down turned. The wait gives it time to correct itself from its other neighbours.
        return
    # A download that is under way goes on, unless this state beats it or its sources have gone.
    download = node.download
    if (
        not (download.missing or download.completed_by >= 0)
        or (theirs.hash != download.version.hash and theirs.outranks(download.version))
        or not node.is_offered(download.version.hash)
    ):
        download.begin(status)
