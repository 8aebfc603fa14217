"""What each of the last moves changed, so that any game's moves can be taken back.

The journal is part of the game's state. It is the same on every tile, and it is sent in snapshots
and saved, so it is kept in one buffer: a header and then the entries, oldest first.

An entry has three lists, for the owners, the marks and the data, and then a trailer. Each list is
the (index, former byte) pairs of what changed, followed by the number of pairs. Counts and lengths
come last because an undo reads the buffer backwards from its end.
"""

from hexcore.base.buffers import copy_bytes, fill
from hexcore.base.heap import WHOLE
from hexcore.base.native import const, micropython, ptr8
from hexcore.cluster.status import MAX_JOURNAL_CHUNKS
from hexcore.rules.board import Board
from hexcore.rules.cells import DATA_BYTES, Cells

CHUNK_BYTES = const(54)
DEPTH = const(12)  # Older moves are forgotten, and sooner if their changes fill the buffer.

# The header.
_USED_AT = const(0)  # Two bytes: the length of all the entries.
_ENTRIES_AT = const(2)
_FIXED_AT = const(3)  # The cells from this one on were added, and no move has used them.
_KEPT_AT = const(4)  # How many undone moves' dice draws are kept for the next moves that roll.
_DRAWS_AT = const(5)  # Two bytes for each.
_START = const(_DRAWS_AT + 2 * DEPTH)
_END = const(MAX_JOURNAL_CHUNKS * CHUNK_BYTES)
_TRAILER_BYTES = const(5)  # The former `fixed`, the move's draws (2), the entry's length (2).


class Journal:
    def __init__(self) -> None:
        self.buffer = bytearray(_END)

    def begin(self, size: int) -> None:
        fill(self.buffer, 0, len(self.buffer))
        self.buffer[_FIXED_AT] = size

    def copy_from(self, other: "Journal") -> None:
        self.buffer[WHOLE] = other.buffer

    def size_bytes(self) -> int:
        return _START + self._word(_USED_AT)

    def chunks(self) -> int:
        return (self.size_bytes() + CHUNK_BYTES - 1) // CHUNK_BYTES

    def depth(self) -> int:
        return self.buffer[_ENTRIES_AT]

    def fixed(self) -> int:
        """How many cells must stay on the board. Any later ones were added and are unused."""
        return self.buffer[_FIXED_AT]

    def kept_draws(self) -> int:
        """The draws of the last move that was undone, which the next move must reuse; or 0."""
        kept = self.buffer[_KEPT_AT]
        return self._word(_DRAWS_AT + 2 * kept - 2) if kept else 0

    def is_sound(self, size: int) -> bool:
        return (
            self.size_bytes() <= _END
            and self.depth() <= DEPTH
            and self.buffer[_KEPT_AT] <= DEPTH
            and 0 < self.fixed() <= size
        )

    @micropython.viper
    def record(self, before: Cells, board: Cells, cell: int, draws: int) -> int:
        """Record the move on `cell` that turned `before` into `board`. Returns the entry's size."""
        buffer = ptr8(self.buffer)
        fixed = buffer[_FIXED_AT]
        if cell >= fixed:
            buffer[_FIXED_AT] = cell + 1
        length = int(self._list_changes(before, board, 0)) + _TRAILER_BYTES
        if draws and buffer[_KEPT_AT]:
            buffer[_KEPT_AT] = buffer[_KEPT_AT] - 1

        # Keep the newest entries that there is room for.
        end = _START + (buffer[_USED_AT] | (buffer[_USED_AT + 1] << 8))
        first = end
        entries = 1
        while entries < DEPTH and first > _START:
            index = first - (buffer[first - 2] | (buffer[first - 1] << 8))
            if index < _START or end - index + length > _END - _START:
                break
            first = index
            entries += 1
        if first > _START:
            end = int(copy_bytes(buffer, _START, buffer, first, end - first))
        if end + length <= _END:
            end = int(self._list_changes(before, board, end))
            buffer[end] = fixed
            buffer[end + 1] = draws & 0xFF
            buffer[end + 2] = draws >> 8
            buffer[end + 3] = length & 0xFF
            buffer[end + 4] = length >> 8
            end += _TRAILER_BYTES
        else:
            entries = 0  # The entry is larger than the whole buffer, so nothing can be undone.
        buffer[_ENTRIES_AT] = entries
        buffer[_USED_AT] = (end - _START) & 0xFF
        buffer[_USED_AT + 1] = (end - _START) >> 8
        return length

    @micropython.viper
    def _list_changes(self, before: Cells, board: Cells, start: int) -> int:
        """Write the three lists at `start`, and return where they end.

        With a `start` of 0 it writes no lists and so returns their length. That pass also raises
        `fixed` past every cell that the move changed.
        """
        buffer = ptr8(self.buffer)
        at = start
        size = int(board.size)
        old = ptr8(before.owners)
        new = ptr8(board.owners)
        for part in range(3):
            if part == 1:
                old = ptr8(before.marks)
                new = ptr8(board.marks)
            elif part == 2:
                old = ptr8(before.data)
                new = ptr8(board.data)
                size = int(DATA_BYTES)
            first = at
            for index in range(size):
                if old[index] != new[index]:
                    if start:
                        buffer[at] = index
                        buffer[at + 1] = old[index]
                    elif part < 2 and index >= buffer[_FIXED_AT]:
                        buffer[_FIXED_AT] = index + 1
                    at += 2
            if start:
                buffer[at] = (at - first) >> 1
            at += 1
        return at

    def take_back(self, board: Board) -> bool:
        """Undo the newest entry, and say if it was valid. If not, the caller must roll back."""
        buffer = self.buffer
        at = self.size_bytes() - _TRAILER_BYTES
        if at < _START or not 0 < buffer[at] <= board.size:
            return False
        fixed = buffer[at]
        draws = self._word(at + 1)
        for part in range(3):
            target = board.data if part == 0 else board.marks if part == 1 else board.owners
            at -= 1
            if at - 2 * buffer[at] < _START:
                return False
            for _ in range(buffer[at]):
                at -= 2
                if buffer[at] >= (board.size if part else DATA_BYTES):
                    return False
                target[buffer[at]] = buffer[at + 1]
        self._set_word(_USED_AT, at - _START)
        buffer[_ENTRIES_AT] -= 1
        if draws and buffer[_KEPT_AT] < DEPTH:
            self._set_word(_DRAWS_AT + 2 * buffer[_KEPT_AT], draws)
            buffer[_KEPT_AT] += 1
        if fixed < buffer[_FIXED_AT]:
            board.resize(fixed, board.axes)  # Drop the added cells that only this move had used.
        buffer[_FIXED_AT] = fixed
        return board.reindex()

    def _word(self, at: int) -> int:
        return self.buffer[at] | self.buffer[at + 1] << 8

    def _set_word(self, at: int, value: int) -> None:
        self.buffer[at] = value & 0xFF
        self.buffer[at + 1] = value >> 8
