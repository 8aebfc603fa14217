"""A whole state of a game, and its transfer in chunks to a tile that the move log cannot help.

Chunk 0 is the geometry and the game's data. Then come the cells, 18 to a chunk, and the journal.
Any neighbour that holds the state can supply any chunk.
"""

from hexcore.base.buffers import copy_bytes
from hexcore.base.native import const
from hexcore.cluster.journal import CHUNK_BYTES, Journal
from hexcore.cluster.status import Status, Version
from hexcore.comms.wire import PAYLOAD_AT
from hexcore.rules.cells import CELL_BYTES, DATA_BYTES, Cells

NO_MOVES = const(0x80)  # Added to a wanted chunk's index: do not send moves in its place.
_CHUNK_CELLS = const(CHUNK_BYTES // CELL_BYTES)


class State:
    """Everything that makes up one state of a game."""

    def __init__(self, cells: Cells, journal: Journal) -> None:
        self.version = Version()
        self.cells = cells
        self.journal = journal

    def copy_from(self, other: "State") -> None:
        self.version.copy_from(other.version)
        self.cells.copy_from(other.cells)
        self.journal.copy_from(other.journal)

    def chunks(self) -> int:
        return chunk_count(self.cells.size) + self.journal.chunks()


def chunk_count(size: int) -> int:
    """How many chunks a board of this size takes, not counting the journal's."""
    return 1 + (size + _CHUNK_CELLS - 1) // _CHUNK_CELLS


def write_chunk(state: State, index: int, frame: bytearray) -> int:
    """Put a chunk in a frame, and return the payload's size."""
    cells = state.cells
    frame[PAYLOAD_AT] = index
    at = PAYLOAD_AT + 1
    start = (index - chunk_count(cells.size)) * CHUNK_BYTES
    if index == 0:
        frame[at] = cells.axes
        end = copy_bytes(frame, at + 1, cells.data, 0, DATA_BYTES)
    elif start < 0:
        first = (index - 1) * _CHUNK_CELLS
        end = cells.pack(frame, at, first, min(first + _CHUNK_CELLS, cells.size))
    else:
        size = min(CHUNK_BYTES, state.journal.size_bytes() - start)
        end = copy_bytes(frame, at, state.journal.buffer, start, size)
    return end - PAYLOAD_AT


class Download:
    """The state being fetched. Chunks may come in any order, and each is needed only once."""

    def __init__(self) -> None:
        self.state = State(Cells(), Journal())
        self.version = self.state.version
        self.missing = 0  # A bit for each chunk. With none, nothing is being fetched.
        self.moves_failed = False  # A neighbour sent a move instead, which did not apply.
        self.completed_by = -1  # The face that sent the last chunk, until the state is taken.
        self._chunks = 1
        self._asked = 0

    def begin(self, status: Status) -> None:
        self.version.copy_from(status.version)
        self.state.cells.clear()
        self.state.cells.resize(status.size, 0)
        self.moves_failed = False
        self.completed_by = -1
        self._chunks = chunk_count(status.size) + status.journal_chunks
        self.missing = (1 << self._chunks) - 1

    def cancel(self) -> None:
        self.missing = 0
        self.completed_by = -1

    def as_scratch(self) -> State:
        """Cancel the download, and return its buffers for use as scratch space."""
        self.cancel()
        return self.state

    def note_failed_move(self) -> None:
        self.moves_failed = True

    def next_wanted(self) -> int:
        """The payload of the next want. The missing chunks take turns, so neighbours share them."""
        while True:
            self._asked = (self._asked + 1) % self._chunks
            if self.missing >> self._asked & 1:
                return self._asked | (NO_MOVES if self.moves_failed else 0)

    def take(self, face: int, data: bytearray, at: int, size: int) -> bool:
        """Store a chunk, and say whether that completes the state."""
        cells = self.state.cells
        index = data[at]
        if index >= self._chunks or not self.missing >> index & 1:
            return False
        start = (index - chunk_count(cells.size)) * CHUNK_BYTES
        if index == 0:
            if size != 2 + DATA_BYTES:
                return False
            cells.resize(cells.size, data[at + 1])
            copy_bytes(cells.data, 0, data, at + 2, DATA_BYTES)
        elif start < 0:
            first = (index - 1) * _CHUNK_CELLS
            end = min(first + _CHUNK_CELLS, cells.size)
            if size != 1 + CELL_BYTES * (end - first):
                return False
            cells.unpack(data, at + 1, first, end)
        else:
            copy_bytes(self.state.journal.buffer, start, data, at + 1, size - 1)
        self.missing ^= 1 << index
        if not self.missing:
            self.completed_by = face
        return not self.missing
