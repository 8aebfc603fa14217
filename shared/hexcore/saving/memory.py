"""Decides when the game goes into flash, and when it comes back. `record` is what is kept."""

from hexcore.base.clock import FOREVER_MS, since
from hexcore.base.heap import Heap
from hexcore.base.native import TYPE_CHECKING, const
from hexcore.cluster.gaps import Gaps
from hexcore.cluster.node import YIELD_MS, Node
from hexcore.cluster.replica import STRAY_TILES

if TYPE_CHECKING:
    from typing import Protocol

    from hexcore.saving.recall import Recall

    class Flash(Protocol):
        """One record. A power cut during a write leaves the old one or the new."""

        def read(self) -> bytes: ...
        def write(self, record: bytes) -> None: ...


# With a beat and the write itself, a game is in flash within five seconds.
_QUIET_MS = const(2600)
_STAGGER_MS = const(1100)  # So that neighbours are seldom busy together.
_RECALL_MODULE = "hexcore.saving.recall"
_RECORD_MODULE = "hexcore.saving.record"


class Memory:
    def __init__(self, node: Node, gaps: Gaps, flash: "Flash", heap: Heap) -> None:
        self._node = node
        self._gaps = gaps
        self._flash = flash
        self._heap = heap
        self.open_id = 0  # Of the game that the record holds, if it holds one.
        self._hash = self._revision = self._tiles = self._edits = 0
        self.recall: Recall | None = None  # That game, while it may yet come back.
        record = flash.read()
        if record:
            from hexcore.saving.recall import read_record

            self.recall = read_record(node, bytearray(record))
            if self.recall:
                version = self.recall.status.version
                self.open_id, self._hash = version.game_id, version.hash
                self._revision, self._tiles = self.recall.revision, self.recall.tiles
            else:
                heap.unload(_RECALL_MODULE)
            heap.unload(_RECORD_MODULE)

    def is_outdated(self) -> bool:
        """Whether the record holds a game that must not come back."""
        replica = self._node.replica
        version = replica.version
        if version.game_id:
            return version.game_id != self.open_id or replica.is_over()
        return replica.graves.holds(self.open_id) or version.revision > self._revision

    def is_due(self) -> bool:
        """Whether the game has been still for long enough, and the record lacks something of it."""
        node = self._node
        replica, survey = node.replica, node.survey
        quiet_ms = _QUIET_MS + node.tile_id % _STAGGER_MS
        if not replica.version.game_id or since(node.now, node.moved_ms) < quiet_ms:
            return False
        still_ms = since(node.now, survey.edited_ms)
        if replica.is_over() or still_ms < YIELD_MS:
            return False
        if survey.count <= STRAY_TILES < replica.board.size:
            return False
        if replica.version.hash != self._hash:
            return True
        # Tiles are switched off one by one, so a table that has only shrunk is no new shape.
        is_new = self._gaps.newcomers > 0 or survey.count > self._tiles
        return (
            is_new
            and survey.edits != self._edits
            and survey.count >= self._tiles
            and still_ms >= quiet_ms
        )

    def write(self, with_game: bool, stored_revision: int) -> None:
        """A later choice than the one in the tile's settings will end the saved game."""
        node = self._node
        replica = node.replica
        version, graves = replica.version, replica.graves
        self._heap.open()
        self._forget_recall()
        if replica.is_over():
            graves.note_finished(version.game_id, version.weight)
        from hexcore.saving.record import make_record

        self._revision = max(version.revision, stored_revision)
        self._flash.write(make_record(node, self._gaps, with_game, self._revision))
        self._heap.unload(_RECORD_MODULE)
        self.open_id = version.game_id if with_game else 0
        self._hash = version.hash if with_game else 0
        self._tiles, self._edits = node.survey.count, node.survey.edits
        self._heap.close()

    def tend_recall(self, hurried: bool) -> int:
        """Bring the game back if the tiles lie as they did. Returns the wait for the next try."""
        recall = self.recall
        assert recall
        wait_ms = recall.wait_ms()
        is_spent = self._node.replica.version.game_id or self.is_outdated()
        if is_spent or not wait_ms or (hurried and wait_ms < FOREVER_MS):
            self._heap.open()
            if is_spent or recall.attempt(hurried):
                self._forget_recall()
            self._heap.close()
            return 1
        return wait_ms

    def _forget_recall(self) -> None:
        if self.recall:
            self.recall = None
            self._node.note_change()
            self._heap.unload(_RECALL_MODULE)
