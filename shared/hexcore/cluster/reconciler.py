"""The work that follows a change, but cannot be done while a frame is being answered.

Installing a fetched state or undoing a reset may load a game, which allocates. Laying out a blank
board, finding gaps and making repairs all wait until the map has been still for a while.
The tile calls `reconcile` for as long as the node is `dirty`.
"""

from hexcore.base.clock import FOREVER_MS, since
from hexcore.base.native import const
from hexcore.cluster.gaps import Gaps
from hexcore.cluster.node import Node
from hexcore.cluster.peer import UNKNOWN
from hexcore.cluster.rearranging import GROW_MS

CALM_MS = const(80)  # A blank board is laid out when the map has been still for this long.
_GAPS_MS = const(250)  # A game's board is compared with the map after this long.


class Reconciler:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.gaps = Gaps(node.replica, node.topology)

    def reconcile(self) -> int:
        """Do what can be done now, and return the longest wait before the next call."""
        node = self._node
        replica = node.replica
        if node.download.completed_by >= 0:
            self._install_download()
        if node.reset_undo_wanted:
            node.undo_reset()
        if replica.loaded != replica.version.rules:
            replica.load_game()
        wait_ms = self._reconcile_game() if replica.version.game_id else self._reconcile_blank()
        if not wait_ms:
            node.note_reconciled(self.gaps.absent + self.gaps.newcomers > 0)
        return wait_ms or FOREVER_MS

    def _install_download(self) -> None:
        node = self._node
        peer = node.peers[node.download.completed_by]
        is_other_game = node.download.version.game_id != node.replica.version.game_id
        if node.replica.install(node.download.state):
            node.state_replaced()
            node.rearranging.on_state_fetched(peer, is_other_game)
        else:
            node.download.cancel()
            peer.holds(UNKNOWN)

    def _reconcile_blank(self) -> int:
        """Returns the wait before the work can go on, or 0 when it is done."""
        node = self._node
        replica = node.replica
        self.gaps.clear()
        left_ms = CALM_MS - since(node.now, node.topology.edited_ms)
        if left_ms > 0 and replica.laid_out >= 0 and not replica.is_laid_out():
            return left_ms
        replica.lay_out()
        node.rearranging.finish_review()
        return 0

    def _reconcile_game(self) -> int:
        """Returns the wait before the work can go on, or 0 when it is done."""
        node, gaps = self._node, self.gaps
        if node.moved_ms == node.now:
            return 1  # The move is passed on first.
        still_ms = since(node.now, node.topology.edited_ms)
        if still_ms < _GAPS_MS:
            return _GAPS_MS - still_ms
        if node.rearranging.lower_weight_again() or not gaps.update():
            return 1
        wait_ms = node.rearranging.review(gaps.absent > 0)
        return wait_ms or (max(0, GROW_MS - still_ms) if gaps.newcomers else 0)
