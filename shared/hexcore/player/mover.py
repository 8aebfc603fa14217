"""Turns a gesture on this tile into a move, a reset or an undo of a board game."""

from hexcore.base.clock import since
from hexcore.base.dice import Dice
from hexcore.base.recorded_dice import RecordedDice
from hexcore.cluster.gaps import Gaps
from hexcore.cluster.movelog import GROWS, TAKES_BACK, TRIMS
from hexcore.cluster.node import Node
from hexcore.cluster.rearranging import GROW_MS, YIELD_MS
from hexcore.cluster.reconciler import CALM_MS
from hexcore.rules.game import MAX_MOVE, NO_MOVE, GameError
from hexcore.rules.gestures import CLICK
from hexcore.rules.grid import NO_CELL


class Mover:
    def __init__(self, node: Node, gaps: Gaps, dice: Dice) -> None:
        self._node = node
        self._gaps = gaps
        self._dice = dice
        self._recorded_dice = RecordedDice(dice)

    def is_placed(self) -> bool:
        """Whether this tile knows where it lies. A first move also waits for the whole map."""
        node = self._node
        if node.replica.version.game_id:
            return not node.rearranging.is_about_to_yield()
        return since(node.now, node.topology.edited_ms) > CALM_MS

    def act(self, gesture: int, may_move: bool) -> bool:
        """Carry out a click or a long press, and say whether it did anything."""
        node = self._node
        replica = node.replica
        replica.lay_out()
        if may_move and not replica.problem and not replica.game.is_over():
            if self.move_on(node.topology.spot, gesture):
                return True
            if gesture == CLICK and self._gaps.stuck and self._move_for_missing_tile():
                if not replica.game.is_over():
                    self.move_on(node.topology.spot, gesture)
                return True
        if gesture == CLICK or not replica.version.game_id:
            return False
        node.reset()
        if replica.game.is_dealt():
            node.restart_survey()  # The next deal is seeded with the survey's number.
        return True

    def take_back(self) -> bool:
        """Undo the last move, or on a blank board the last reset. Returns False to refuse."""
        node = self._node
        if node.replica.version.game_id:
            return node.play(0, 0, 0, TAKES_BACK)
        node.request_reset_undo()
        return node.reset_undo_wanted or not node.replica.reset_games.newest()

    def move_on(self, spot: int, gesture: int) -> bool:
        """Make the move that this gesture means on this spot, and say whether there was one."""
        replica = self._node.replica
        flags = self._reshaping() if replica.version.game_id else 0
        if flags and not replica.try_shape(flags):
            flags = 0
        cell = replica.board.cell_at[spot]
        dice = self._recorded_dice
        dice.begin(replica.journal.kept_draws())
        move = NO_MOVE if cell == NO_CELL else replica.game.move_for(cell, gesture, dice)
        if flags:
            replica.give_up_shape()
        if move == NO_MOVE:
            return False
        if not (isinstance(move, int) and 0 <= move <= MAX_MOVE):
            raise GameError("move_for() must return NO_MOVE or a number from 0 to 65535")
        game_id = replica.version.game_id or self._dice.bits() << 15 | self._dice.bits() or 1
        return self._node.play(cell, move, game_id, flags, dice.drawn())

    def _reshaping(self) -> int:
        """The flag, GROWS, TRIMS or 0, with which the next move fits the board to the tiles.

        The board changes shape only as part of a move, so rearranging alone leaves no trace.
        """
        node = self._node
        replica, topology = node.replica, node.topology
        board = replica.board
        still_ms = since(node.now, topology.edited_ms)
        absent = board.count_absent(topology.present, 0)
        has_newcomers = replica.game.takes_added_tiles and topology.count > board.size - absent
        if has_newcomers and (still_ms >= GROW_MS or board.cell_at[topology.spot] == NO_CELL):
            return GROWS
        last = board.size - 1
        is_spare = last >= replica.journal.fixed() and board.count_absent(topology.present, last)
        return TRIMS if is_spare and still_ms >= YIELD_MS else 0

    def _move_for_missing_tile(self) -> bool:
        """Make the move that a game offers for a tile that has gone."""
        replica = self._node.replica
        for cell in range(replica.board.size):
            if self._gaps.is_wanted(cell):
                move = replica.game.move_for_missing(cell)
                if move != NO_MOVE and self._node.play(cell, move, 0):
                    return True
        return False
