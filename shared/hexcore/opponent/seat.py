"""Plays the tiles' seats: who thinks, for how long, and what the lights show of it.

Every tile holds the board, so any of them could run the search. The tile with the lowest cell
number does, and if it is taken away, the next one starts afresh. The presses that it chooses become
moves just as a person's do.
"""

from hexcore.base.clock import FOREVER_MS, since
from hexcore.base.dice import Dice
from hexcore.base.hashing import fold
from hexcore.base.native import TYPE_CHECKING, const
from hexcore.cluster.gaps import Gaps
from hexcore.cluster.movelog import FIRST_MOVE_BYTES, FLAGS_AT, MOVE_BYTES, TAKES_BACK
from hexcore.cluster.node import Node
from hexcore.cluster.replica import STRAY_TILES
from hexcore.opponent.costs import STEP_US
from hexcore.opponent.search import NO_PRESS, Search
from hexcore.opponent.turn import Turn
from hexcore.rules.board import BLANK
from hexcore.rules.grid import NO_CELL
from hexcore.rules.lights import ALL, STEADY, WHITE, Lights
from hexcore.rules.seats import SEATS_MASK, SKILL_SHIFT

if TYPE_CHECKING:
    from collections.abc import Callable

PAUSE_MS = const(900)  # Each press takes at least this long, so that people can follow.
_STILL_MS = const(300)  # Thinking begins when the map has not changed for this long.
_LAID_MS = const(1500)  # Before a first move it waits longer: someone may still be laying tiles.
_RECHECK_MS = const(50)
_BLINK_MS = const(150)


class Seat:
    def __init__(
        self, node: Node, gaps: Gaps, seating: int, move_on: "Callable[[int, int], bool]"
    ) -> None:
        """`move_on` makes the move for a spot and a gesture, with this tile's real dice."""
        self._node = node
        self._gaps = gaps
        self._game = node.replica.game
        self._move_on = move_on
        self.seats, self.skill = seating & SEATS_MASK, seating >> SKILL_SHIFT
        self.search = Search(self._game, Dice(fold(node.tile_id, node.now)))
        self.work_us = 0  # What the last step's thinking takes on a chip.
        self._turn = Turn()
        self._mid_turn_hash = -1  # The state after this tile's last press, if that kept the turn.
        self._hash = self._edits = -1
        self._began_ms = node.now
        self._thought_ms = 0
        self._has_turn = self._is_thinker = self._has_begun = False
        self._moved_on = NO_CELL  # Where the last move was, if it was the tiles'.

    def has_turn(self) -> bool:
        """Whether it is the tiles' turn. It never is while play waits for a missing tile."""
        replica, game = self._node.replica, self._game
        if replica.problem or not replica.board.size or game.is_over() or self._gaps.stuck:
            return False
        return self.seats >> game.turn() - 1 & 1 == 1

    def has_person(self) -> bool:
        return ~self.seats & (1 << self._game.players) - 1 != 0

    def is_thinking(self) -> bool:
        """Whether some tile of this piece is thinking. One or two lifted tiles never think."""
        node = self._node
        is_stray = node.topology.count <= STRAY_TILES < node.replica.board.size
        return self.has_turn() and not (is_stray or node.asleep)

    def step(self, is_quiet: bool) -> int:
        """Think for a slice if this step has nothing else in it. Returns the wait for the next."""
        node, search = self._node, self.search
        self.work_us = 0
        if self._hash != node.replica.version.hash or self._edits != node.topology.edits:
            self._start_over()
        if not self._has_begun:
            return self._begin() if self._is_thinker else FOREVER_MS
        waited_ms = since(node.now, self._began_ms)
        if not search.is_done and self._turn.has_time(search, waited_ms):
            self._thought_ms = waited_ms
            if is_quiet:
                self.work_us = STEP_US + search.think()
            return 1
        if search.press == NO_PRESS:
            return FOREVER_MS
        if waited_ms < PAUSE_MS:
            return PAUSE_MS - waited_ms
        self._has_begun = False
        if self.is_thinking():
            self._press()
        return 1

    def pause(self) -> None:
        """Call this in place of `step` to hold play up. Thinking then begins afresh."""
        self.work_us = 0
        self._has_begun = False

    def look(self, lights: Lights, cell: int) -> None:
        is_fresh = self._moved_on != NO_CELL and lights.since_move_ms < PAUSE_MS
        if is_fresh and cell == self._moved_on and lights.since_move_ms // _BLINK_MS & 1:
            lights.paint(ALL, 0, 0)
        elif not is_fresh and self.is_thinking():
            lights.paint(lights.spin(1, 60), WHITE, STEADY)

    def _press(self) -> None:
        replica, game, search = self._node.replica, self._game, self.search
        board = replica.board
        player, blanks = game.turn(), board.counts[BLANK]
        shape = replica.shape_hash()
        search.presses.note_real_press()
        if self._move_on(board.spots[search.cell()], search.gesture()):
            # In mid-turn, the search looks back at the position that was noted above. If this
            # press added or dropped cells, that copy does not fit the board, so it starts afresh.
            is_mid_turn = game.turn() == player and replica.shape_hash() == shape
            self._mid_turn_hash = replica.version.hash if is_mid_turn else -1
            if game.players > 1:  # A puzzle for one player would otherwise be one long turn.
                self._turn.add_press(self._thought_ms, board.counts[BLANK] < blanks)

    def _start_over(self) -> None:
        """Drop any search that is under way, because the game or the map has changed."""
        replica, topology = self._node.replica, self._node.topology
        log = replica.log
        if self._hash != replica.version.hash:
            at = log.newest * FIRST_MOVE_BYTES
            is_undo = (
                log.sizes[log.newest] > MOVE_BYTES and log.payloads[at + FLAGS_AT] == TAKES_BACK
            )
            is_move = replica.version.game_id and log.count and not is_undo
            self._moved_on = log.payloads[at] if self._has_turn and is_move else NO_CELL
        self._hash, self._edits = replica.version.hash, topology.edits
        self._has_turn = self.has_turn()
        self._has_begun = False
        # Only a guess: `_begin` decides, once the map has settled.
        self._is_thinker = self._has_turn or self._gaps.stuck or not replica.version.game_id

    def _begin(self) -> int:
        """Start thinking, if that falls to this tile. Returns the wait for the next step."""
        node = self._node
        replica, topology = node.replica, node.topology
        still_ms = _STILL_MS if replica.version.game_id else _LAID_MS
        if node.asleep:
            return FOREVER_MS
        if node.moved_ms == node.now:
            return 1  # The move is passed on first.
        if not (replica.is_laid_out() and node.is_still(still_ms)) or (
            self._gaps.stuck and node.dirty
        ):
            return _RECHECK_MS
        board = replica.board
        first = 0
        while first < board.size and not topology.present[board.spots[first]]:
            first += 1
        self._has_turn = self.has_turn()
        self._is_thinker = first == board.cell_at[topology.spot] and self.is_thinking()
        if not self._is_thinker:
            return FOREVER_MS
        self._has_begun, self._began_ms = True, node.now
        self._thought_ms = 0
        is_mid_turn = replica.version.hash == self._mid_turn_hash
        if not is_mid_turn:
            self._turn.begin()
        must_end = self._turn.must_end()
        self.search.begin(self.skill, topology.present, replica.shape_hash(), is_mid_turn, must_end)
        return 1
