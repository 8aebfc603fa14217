"""Loads and runs the parts that only some choices of game need: the live runtime and the opponent.

Code lives on the heap, so each is imported when the cluster's choice calls for it and unloaded
afterwards.
"""

from hexcore.base.dice import Dice
from hexcore.base.heap import Heap
from hexcore.base.native import TYPE_CHECKING
from hexcore.cluster.gaps import Gaps
from hexcore.cluster.node import Node
from hexcore.player.mover import Mover
from hexcore.rules.seats import seating_in

if TYPE_CHECKING:
    from typing import Any

    from hexcore.live.runner import LiveRunner
    from hexcore.live.saver import SavedBytesStore
    from hexcore.opponent.seat import Seat

_LIVE_PACKAGE = "hexcore.live"
_OPPONENT_PACKAGE = "hexcore.opponent"


class Runtimes:
    def __init__(
        self,
        node: Node,
        gaps: Gaps,
        mover: Mover,
        dice: Dice,
        heap: Heap,
        saves: "SavedBytesStore | None",
    ) -> None:
        self.live_runner: LiveRunner | None = None
        self.opponent: Seat | None = None
        self._node = node
        self._gaps = gaps
        self._mover = mover
        self._dice = dice
        self._heap = heap
        self._saves = saves
        # The game and options that the opponent was last loaded or unloaded for.
        self._seated_game: object = None
        self._seated_options = 0

    def follow_live_game(self, was_chosen: bool) -> bool:
        """Start, restart or stop the live game to match the chosen game. Returns whether it did."""
        node = self._node
        game: Any = node.replica.game
        if self.live_runner:
            if self.live_runner.hash == node.replica.version.hash:
                return False
            self.live_runner.write_saved()
        elif not game.plays_in_real_time:
            return False
        self._heap.open()
        self.live_runner = None
        node.extend(None)
        if game.plays_in_real_time:
            from hexcore.live.runner import LiveRunner

            self.live_runner = LiveRunner(
                node, game, self._dice, was_chosen, self._heap, self._saves
            )
            node.extend(self.live_runner.links)
        else:
            self._heap.unload(_LIVE_PACKAGE)
        self._heap.close()
        return True

    def follow_seats(self) -> None:
        """Load the opponent if the options give the tiles a seat, and unload it if not."""
        node = self._node
        game, options = node.replica.game, node.replica.version.options
        if game is self._seated_game and options == self._seated_options:
            return
        self._seated_game, self._seated_options = game, options
        seating = seating_in(game, options)
        if not (seating or self.opponent):
            return
        self._heap.open()
        self.opponent = None
        self._heap.unload(_OPPONENT_PACKAGE)
        if seating:
            from hexcore.opponent.seat import Seat

            game.take_options(options)
            self.opponent = Seat(node, self._gaps, seating, self._mover.move_on)
        self._heap.close()
