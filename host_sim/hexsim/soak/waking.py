"""What must be true when one tile of each sleeping piece is pressed."""

from hexsim.soak.watch import Violation
from hexsim.world.agreement import pieces
from hexsim.world.simtile import SimTile
from hexsim.world.table import Table

_TICK_MS = 1  # A tile's clock counts whole milliseconds.


class WakingCheck:
    """Checks that each piece wakes as a whole, and that no tile goes back to sleep early.

    The soak's idle time is shorter than the time that tiles are given to agree. A piece may
    therefore rightly be asleep again by the time that all pieces agree, so one look at that moment
    is not enough. Instead, this follows every change from the press onwards.
    """

    def __init__(self, table: Table) -> None:
        """Make it just before the presses, while every tile is asleep."""
        self._table = table
        # The tile with the fastest clock is the first to be idle, and others sleep when it does.
        fastest_rate = max(tile.clock_rate for tile in table.tiles.values())
        self._earliest_sleep_ms = table.now_ms + (table.idle_ms - _TICK_MS) / fastest_rate
        self._awake: set[SimTile] = set()
        self._unwoken_pieces = pieces(table)
        table.on_change.append(self._on_change)

    def demand_all_woke(self) -> None:
        """Each piece must have had all of its tiles awake at the same instant."""
        if self._unwoken_pieces:
            raise Violation("a press did not wake every tile")

    def demand_staying_awake(self) -> None:
        """Run the table for as long as no tile may sleep, and then stop watching it."""
        self._table.run_until(self._earliest_sleep_ms)
        self._table.on_change.remove(self._on_change)

    def _on_change(self, tile: SimTile) -> None:
        assert tile.core
        if not tile.core.asleep:
            self._awake.add(tile)
            self._unwoken_pieces = [
                piece for piece in self._unwoken_pieces if not self._awake.issuperset(piece)
            ]
        elif tile in self._awake:
            self._awake.remove(tile)
            if self._table.now_ms < self._earliest_sleep_ms:
                raise Violation(f"tile {tile.number} went back to sleep before its idle time")
