"""Decides when the game goes into flash, and when it comes back. `record` is what is kept."""

from hexcore.base.clock import FOREVER_MS, since
from hexcore.base.heap import Heap
from hexcore.base.native import TYPE_CHECKING, const
from hexcore.cluster.gaps import Gaps
from hexcore.cluster.node import Node
from hexcore.cluster.rearranging import YIELD_MS
from hexcore.cluster.replica import STRAY_TILES
from hexcore.rules.seats import seating_in

if TYPE_CHECKING:
    from typing import Protocol

    from hexcore.saving.restore import PendingRestore

    class Flash(Protocol):
        """One record. A power cut during a write leaves the old one or the new."""

        def read(self) -> bytes: ...
        def write(self, record: bytes) -> None: ...


# A write stalls the tile, so a game is saved only when no move has been made for _QUIET_MS. Each
# tile adds its own share of _STAGGER_MS, so that neighbours seldom stall together. With the wait
# for the next beat and the write itself, a game is in flash within five seconds.
_QUIET_MS = const(2600)
_STAGGER_MS = const(1100)
_RESTORE_MODULE = "hexcore.saving.restore"
_RECORD_MODULE = "hexcore.saving.record"


class Autosave:
    def __init__(self, node: Node, gaps: Gaps, flash: "Flash", heap: Heap) -> None:
        self._node = node
        self._gaps = gaps
        self._flash = flash
        self._heap = heap
        self.open_id = 0  # The id of the game that the record holds, or 0 if it holds none.
        # The state's hash, the choice's revision, and the map's size and edits, when it was saved.
        self._hash = self._revision = self._tiles = self._edits = 0
        self.pending_restore: PendingRestore | None = None  # That game, while it may yet come back.
        record = flash.read()
        if record:
            from hexcore.saving.restore import read_record

            pending = self.pending_restore = read_record(node, bytearray(record))
            if pending:
                version = pending.status.version
                self.open_id, self._hash = version.game_id, version.hash
                self._revision, self._tiles = pending.revision, pending.tiles
            else:
                heap.unload(_RESTORE_MODULE)
            heap.unload(_RECORD_MODULE)

    def is_outdated(self) -> bool:
        """Whether the record holds a game that must not come back."""
        replica = self._node.replica
        version = replica.version
        if version.game_id:
            return version.game_id != self.open_id or replica.is_over()
        return replica.reset_games.holds(self.open_id) or version.revision > self._revision

    def is_due(self) -> bool:
        """Whether the game has been still for long enough, and the record lacks something of it."""
        node = self._node
        replica, topology = node.replica, node.topology
        quiet_ms = _QUIET_MS + node.tile_id % _STAGGER_MS
        if not replica.version.game_id or since(node.now, node.moved_ms) < quiet_ms:
            return False
        still_ms = since(node.now, topology.edited_ms)
        if replica.is_over() or still_ms < YIELD_MS:
            return False
        if topology.count <= STRAY_TILES < replica.board.size:
            return False  # A tile that has been lifted keeps its record of the whole table.
        if replica.version.hash != self._hash:
            return True
        # The game is as saved, but the table's shape may be new. Tiles are switched off one by one,
        # so a table that has only shrunk is not saved again.
        is_new = self._gaps.newcomers > 0 or topology.count > self._tiles
        return (
            is_new
            and topology.edits != self._edits
            and topology.count >= self._tiles
            and still_ms >= quiet_ms
        )

    def write(self, with_game: bool, stored_revision: int) -> None:
        """Write the record. Without `with_game`, it holds only which games have ended.

        `stored_revision` is the revision in the tile's settings. If a game is chosen with a
        revision above both that and the present one, the saved game does not come back.
        """
        node = self._node
        replica = node.replica
        version, reset_games = replica.version, replica.reset_games
        self._heap.open()
        self._drop_pending_restore()
        if replica.is_over():
            reset_games.note_finished(version.game_id, version.weight)
        from hexcore.saving.record import make_record

        self._revision = max(version.revision, stored_revision)
        self._flash.write(make_record(node, self._gaps, with_game, self._revision))
        self._heap.unload(_RECORD_MODULE)
        self.open_id = version.game_id if with_game else 0
        self._hash = version.hash if with_game else 0
        self._tiles, self._edits = node.topology.count, node.topology.edits
        self._heap.close()

    def step_restore(self, hurried: bool) -> int:
        """Bring the game back if the tiles lie as they did. Returns the wait for the next try.

        With `hurried`, the button is down, so the tile tries at once.
        """
        pending_restore = self.pending_restore
        assert pending_restore
        replica = self._node.replica
        # An opponent that has the first move would start a new game, and that ends the saved one.
        has_opponent = seating_in(replica.game, replica.version.options) != 0
        self._node.expect_saved_game(has_opponent and pending_restore.may_come_back())
        wait_ms = pending_restore.wait_ms()
        is_too_late = replica.version.game_id or self.is_outdated()
        if is_too_late or not wait_ms or (hurried and wait_ms < FOREVER_MS):
            self._heap.open()
            if is_too_late or pending_restore.attempt(hurried):
                self._drop_pending_restore()
            self._heap.close()
            return 1
        return wait_ms

    def _drop_pending_restore(self) -> None:
        if self.pending_restore:
            self.pending_restore = None
            self._node.expect_saved_game(False)
            self._node.note_change()
            self._heap.unload(_RESTORE_MODULE)
