"""Finds whose moves were dropped when pieces that were played apart are pushed together."""

from dataclasses import dataclass

from hexsim.web.history.entries import TableState, standing_moves
from hexsim.web.history.narration import name_tiles


@dataclass(frozen=True)
class Merge:
    kept: tuple[int, ...]  # The tiles whose game stood.
    dropped: tuple[int, ...]  # The tiles that gave up their own moves for it.

    @property
    def text(self) -> str:
        kept = f"The game on {name_tiles(self.kept)} stood, and the" if self.kept else "The"
        return f"{kept} moves made on {name_tiles(self.dropped)} were dropped."


class MergeDetector:
    """Compares what the tiles hold with what they held before they were last moved."""

    def __init__(self) -> None:
        self._before: TableState = {}

    def note_rearranging(self, before: TableState) -> None:
        self._before = before

    def note_press(self) -> None:
        """Stop comparing, since a move that disappears after a press may have been undone."""
        self._before = {}

    def find(self, now: TableState) -> Merge | None:
        """The merge that has dropped moves, if any. Call this only while the tiles agree."""
        before = {number: state for number, state in self._before.items() if number in now}
        if all(state.last_move is now[number].last_move for number, state in before.items()):
            return None
        standing = {None, *standing_moves(state.last_move for state in now.values())}
        dropped = [number for number in before if before[number].last_move not in standing]
        adopted = standing_moves(now[number].last_move for number in dropped)
        kept = [number for number in before if before[number].last_move in adopted]
        return Merge(tuple(kept), tuple(dropped)) if dropped else None
