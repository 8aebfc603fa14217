"""A saved game, waiting for the tiles to lie in the shape that they had. It may allocate.

It is loaded at switch-on, and unloaded when the game is back or another has begun. One tile that
finds the shape is enough: the others learn the game from it.
"""

from struct import calcsize, unpack_from

from hexcore.base.clock import FOREVER_MS, since
from hexcore.base.hexes import FACES, SPOTS
from hexcore.base.native import const
from hexcore.cluster.node import Node
from hexcore.cluster.reset_games import REMEMBERED_RESETS
from hexcore.cluster.snapshot import Download
from hexcore.cluster.status import MAX_JOURNAL_CHUNKS, Status
from hexcore.comms.wire import crc16
from hexcore.saving.record import GAME_HEADER, RECORD_HEADER, RECORD_VERSION

# How long the map must have been still. Another tile may yet be switched on and change the shape.
# The first try succeeds only if the tile fits its old place in exactly one way. The second comes
# one to two seconds later, at random, and takes any fit, since the tiles may be shuffled.
_IN_PLACE_MS = const(2500)
_SHUFFLED_MS = const(1000)


def read_record(node: Node, record: bytearray) -> "PendingRestore | None":
    """Tell the node which games have ended, and return the record's game if it has one.

    A record that is damaged, or that has another RECORD_VERSION, is ignored.
    """
    at = calcsize(RECORD_HEADER)
    if len(record) < at + 4 * REMEMBERED_RESETS + 2 or crc16(record, 0, len(record)):
        return None
    version, finished_id, finished_weight = unpack_from(RECORD_HEADER, record)
    if version != RECORD_VERSION:
        return None
    reset_games = node.replica.reset_games
    reset_games.note_finished(finished_id, finished_weight)
    for game_id in reversed(unpack_from(f"<{REMEMBERED_RESETS}I", record, at)):
        reset_games.add(game_id)
    at += 4 * REMEMBERED_RESETS
    if at + calcsize(GAME_HEADER) > len(record):
        return None
    pending_restore = PendingRestore(node, record, at)
    if not pending_restore.is_whole():
        return None
    reset_games.note_saved(pending_restore.status.version.game_id)
    return pending_restore


def _turned(spot: int) -> int:
    """A sixth of a turn clockwise, about spot 0."""
    q, r = spot & 31, spot >> 5
    return -r & 31 | (q + r & 31) << 5


def _shifted(spot: int, start: int, end: int) -> int:
    """Move a spot by the step that leads from `start` to `end`."""
    return spot - start + end & 31 | ((spot >> 5) - (start >> 5) + (end >> 5) & 31) << 5


class PendingRestore:
    def __init__(self, node: Node, record: bytearray, at: int) -> None:
        self._node = node
        self._record = record
        status = self.status = Status()
        fields = unpack_from(GAME_HEADER, record, at)
        status.version.restore(*fields[:7])
        self.revision, status.size, status.journal_chunks, status.anchor = fields[7:11]
        self._differing = fields[11]  # At how many spots the table differed from the board.
        self._spots_at = at + calcsize(GAME_HEADER)
        self._shapes: list[set[int]] = []  # The table as it lay, and the board if that differs.
        self._tried = (-1, 0)  # The map's count of edits, and how many tries that map has had.
        self.tiles = 0  # How many were on the table.

    def is_whole(self) -> bool:
        """Whether the record is a complete game that this tile has. It also reads the shapes."""
        status = self.status
        if self._node.replica.registry.index_of(status.version.rules) < 0 or not status.size:
            return False
        if status.journal_chunks > MAX_JOURNAL_CHUNKS or not self._unpack(self._node.download):
            return False
        self._node.download.cancel()
        board = set(self._node.download.state.cells.spots[: status.size])
        table = board ^ set(unpack_from(f"<{self._differing}H", self._record, self._spots_at))
        self._shapes = [table] if table == board else [table, board]
        self.tiles = len(table)
        return status.anchor < SPOTS

    def wait_ms(self) -> int:
        """The wait for the next try, or FOREVER_MS if this map gets none. It never allocates."""
        node = self._node
        topology = node.topology
        tries = self._tried[1] if self._tried[0] == topology.edits else 0
        if tries == 2 or (topology.count != self.tiles and topology.count != self.status.size):
            return FOREVER_MS
        due_ms = _IN_PLACE_MS + (_SHUFFLED_MS + node.tile_id % _SHUFFLED_MS) * tries
        return max(0, due_ms - since(node.now, topology.edited_ms))

    def may_come_back(self) -> bool:
        """Whether a try is due, or some of the tiles are still off. It never allocates."""
        return self._node.topology.count < self.tiles or self.wait_ms() < FOREVER_MS

    def attempt(self, hurried: bool) -> bool:
        """Try to fit the map to a saved shape and restore the game. Returns whether it fitted."""
        node = self._node
        topology = node.topology
        is_last = hurried or self._tried[0] == topology.edits
        self._tried = (topology.edits, 2 if is_last else 1)
        node.note_change()
        for shape in self._shapes:
            fits = self._fits(shape, self.status.anchor)
            for anchor in sorted(shape) if is_last else ():
                fits = fits or self._fits(shape, anchor)
            if len(fits) == 1 or (fits and is_last):
                self._restore(*fits[0])
                return True
        return False

    def _fits(self, shape: "set[int]", anchor: int) -> "list[tuple[int, int]]":
        """Each (anchor, sixths of a turn) that fits the map to the shape, this tile on `anchor`."""
        topology = self._node.topology
        found = []
        for turns in range(FACES if len(shape) == topology.count else 0):
            for spot in topology.spots[: topology.count]:
                spot = _shifted(spot, topology.spot, 0)
                for _ in range(turns):
                    spot = _turned(spot)
                if _shifted(spot, 0, anchor) not in shape:
                    break
            else:
                found.append((anchor, turns))
        return found

    def _restore(self, anchor: int, turns: int) -> None:
        node = self._node
        topology = node.topology
        if self._unpack(node.download) and node.replica.install(node.download.state):
            topology.set_anchor(anchor)
            topology.return_to_anchor((topology.rotation + turns) % FACES, node.now)
            node.rekey()
            node.state_replaced()
        node.download.cancel()

    def _unpack(self, download: Download) -> bool:
        record = self._record
        download.begin(self.status)
        at = self._spots_at + 2 * self._differing
        while at < len(record) - 2 and 0 < record[at] <= min(len(record) - 3 - at, 55):
            if download.take(0, record, at + 1, record[at]):
                return True
            at += 1 + record[at]
        download.cancel()
        return False
