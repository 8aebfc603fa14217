"""Real boards on a simulated table. Each takes the place of one of its first tiles."""

from collections.abc import Sequence

from hexsim.inputs.errors import InputError
from hexsim.inputs.steps import Step
from hexsim.web.realtime.simulation import Actor, Simulation
from hexsim.world.guest import Guest


class RealBoards:
    def __init__(self, boards: Sequence[Guest] = (), revision: int = 0) -> None:
        """`revision` is the simulated tiles' setting of that name.

        Tiles adopt the game with the greatest revision, so with 0 a real board's choice stands.
        """
        self.boards = boards
        self._revision = revision
        self._sim: Simulation | None = None
        self._unplugged: set[int] = set()

    def attach(self, sim: Simulation) -> None:
        """Put the boards on a new table. If it replaces another, they start a new game too."""
        if not self.boards:
            return
        if len(sim.tiles) <= len(self.boards):
            raise InputError(
                f"the layout needs more than {len(self.boards)} tiles, as the page follows the "
                "game through a simulated one. Choose a larger layout."
            )
        if self._sim:
            revisions = [tile.core.revision for tile in self._sim.tiles if tile.core]
            self._revision = max(self._revision, *revisions, 0) + 1
        for board, tile in zip(self.boards, sim.tiles, strict=False):
            sim.table.power_off(tile)
            tile.guest = board
            board.press(False)
            if self._sim:
                board.start_over()
        for tile in sim.tiles:
            tile.revision = self._revision
            sim.table.power_on(tile)
        sim.keep_real_time()
        self._sim, self._unplugged = sim, set()

    def update(self) -> str | None:
        """Deliver what the boards sent, and show an unplugged one as lifted.

        Returns a message for the page if a board has been unplugged or has come back.
        """
        sim, news = self._sim, None
        for tile in sim.tiles if sim else ():
            if not (sim and tile.guest):
                continue
            sim.table.pass_on(tile)
            if tile.guest.is_connected == (tile.number in self._unplugged):
                self._unplugged ^= {tile.number}
                if tile.guest.is_connected:
                    sim.do(Step("move", (tile.number,), place=sim.place_of(tile)), Actor.SETUP)
                else:
                    sim.do(Step("lift", (tile.number,)), Actor.SETUP)
                state = "back" if tile.guest.is_connected else "unplugged"
                news = f"Tile {tile.number}, on {tile.guest.name}, is {state}."
        return news
