"""How the tiles on the table differ from a game's board, and where one is wanted.

A gap is a cell whose tile has gone. The tiles beside a wanted gap blink to ask the players for a
tile. A gap is wanted if it holds a claim. Every gap is wanted if no tile that is here can move, or
if a claim lies in a gap that no tile touches, since nothing could blink at that one.
"""

from hexcore.base.dice import Dice
from hexcore.base.hexes import FACES, beside
from hexcore.base.native import const
from hexcore.cluster.movelog import GROWS
from hexcore.cluster.replica import Replica
from hexcore.cluster.topology import Topology
from hexcore.rules.game import NO_MOVE
from hexcore.rules.gestures import CLICK
from hexcore.rules.grid import NO_CELL

_CELLS_PER_STEP = const(12)


class Gaps:
    def __init__(self, replica: Replica, topology: Topology) -> None:
        self._replica = replica
        self._topology = topology
        self._dice = Dice(0)  # For trial moves, which must not use up the players' rolls.
        self.clear()

    def clear(self) -> None:
        self.absent = 0  # Cells with no tile.
        self.newcomers = 0  # Tiles with no cell.
        self.is_left_out = False  # This tile has no cell, and the board cannot grow to add one.
        self.stuck = False  # No click on any cell that is here would be a move.
        self.faces = 0  # A bit for each of this tile's faces that looks at a wanted place.
        self._all_wanted = self._none_can_move = self._has_hidden_claim = False
        self._edits = self._hash = -1
        self._cell = 0

    def is_wanted(self, cell: int) -> bool:
        board = self._replica.board
        if not self.absent or cell >= board.size or self._topology.present[board.spots[cell]]:
            return False
        return self._all_wanted or board.owners[cell] != 0

    def update(self) -> bool:
        """Examine the next few cells, and say whether the results are now complete.

        A large board takes several calls, so that no one step keeps the links waiting.
        """
        replica, topology = self._replica, self._topology
        board = replica.board
        if self._edits != topology.edits or self._hash != replica.version.hash:
            self._begin()
        if self._cell < board.size:
            end = min(self._cell + _CELLS_PER_STEP, board.size)
            for cell in range(self._cell, end):
                self._consider(cell)
            self._cell = end
            if end < board.size:
                return False
        self.stuck = self._none_can_move
        self._all_wanted = self.stuck or self._has_hidden_claim
        self.faces = 0
        for face in range(FACES if self.absent else 0):
            if self.is_wanted(board.cell_at[beside(topology.spot, topology.direction(face))]):
                self.faces |= 1 << face
        return True

    def _begin(self) -> None:
        replica, topology = self._replica, self._topology
        board = replica.board
        self._edits, self._hash = topology.edits, replica.version.hash
        self.absent = board.count_absent(topology.present, 0)
        self.newcomers = topology.count - board.size + self.absent
        self._cell = 0 if self.absent else board.size
        self._none_can_move = self.absent > 0 and not replica.is_over()
        self._has_hidden_claim = False
        self.is_left_out = board.cell_at[topology.spot] == NO_CELL
        if self.is_left_out and replica.game.takes_added_tiles and replica.try_shape(GROWS):
            replica.give_up_shape()
            self.is_left_out = False

    def _consider(self, cell: int) -> None:
        board, game = self._replica.board, self._replica.game
        present = self._topology.present
        spot = board.spots[cell]
        if present[spot]:
            if self._none_can_move:
                move = game.move_for(cell, CLICK, self._dice)
                self._none_can_move = move == NO_MOVE or not game.allows(cell, move)
        elif board.owners[cell] and not self._has_hidden_claim:
            self._has_hidden_claim = True
            for direction in range(FACES):
                if present[beside(spot, direction)]:
                    self._has_hidden_claim = False
