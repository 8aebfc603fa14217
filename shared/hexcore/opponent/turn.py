"""The limits on one of the tiles' turns, however many presses it takes: its time and its length."""

from hexcore.base.native import const
from hexcore.opponent.search import NO_PRESS, Search

THINKING_MS = const(2500)  # The presses of a turn share this.
# A search that has yet to weigh every choice once may go on until the turn has taken this long.
_OVERTIME_MS = const(2800)
_MOST_IDLE_PRESSES = const(8)  # After this many that fill no cell, the turn ends if it can.


class Turn:
    def __init__(self) -> None:
        self.begin()

    def begin(self) -> None:
        self.thought_ms = 0
        self._idle_presses = 0

    def add_press(self, thought_ms: int, filled_a_cell: bool) -> None:
        """Count a press. Those that fill a cell need no limit, since the blank cells run out."""
        self.thought_ms += thought_ms
        self._idle_presses += not filled_a_cell

    def must_end(self) -> bool:
        return self._idle_presses >= _MOST_IDLE_PRESSES

    def has_time(self, search: Search, thought_ms: int) -> bool:
        """Whether a search that has taken this long may go on."""
        if search.press == NO_PRESS:
            return True
        if not search.has_weighed():
            return self.thought_ms + thought_ms < _OVERTIME_MS
        left_ms = THINKING_MS - self.thought_ms
        # A press that keeps the turn leaves half of the time for those that follow it.
        return thought_ms < (left_ms // 2 if search.keeps_turn() else left_ms)
