"""Real boards on a live table. Each takes the place of one of its first tiles."""

from collections.abc import Sequence

from hexsim.inputs.errors import InputError
from hexsim.inputs.steps import Step
from hexsim.web.live import LiveTable
from hexsim.world.guest import Guest


class Guests:
    def __init__(self, boards: Sequence[Guest] = (), revision: int = 0) -> None:
        """The simulated tiles start with `revision`. With 0, a board's own choice of game wins."""
        self.boards = boards
        self._revision = revision
        self._live: LiveTable | None = None
        self._unplugged: set[int] = set()

    def seat(self, live: LiveTable) -> None:
        """On a table that is new. One that replaces another starts a new game on the boards too."""
        if not self.boards:
            return
        if len(live.tiles) <= len(self.boards):
            raise InputError(
                f"the layout needs more than {len(self.boards)} tiles, as the page follows the "
                "game through a simulated one. Choose a larger layout."
            )
        if self._live:
            revisions = [tile.core.revision for tile in self._live.tiles if tile.core]
            self._revision = max(self._revision, *revisions, 0) + 1
        for board, tile in zip(self.boards, live.tiles, strict=False):
            live.table.power_off(tile)
            tile.guest = board
            board.press(False)
            if self._live:
                board.start_over()
        for tile in live.tiles:
            tile.revision = self._revision
            live.table.power_on(tile)
        live.is_real_time = True
        self._live, self._unplugged = live, set()

    def attend(self) -> str | None:
        """Pass on what the boards sent. One that is unplugged is lifted. Returns any news."""
        live, news = self._live, None
        for tile in live.tiles if live else ():
            if not (live and tile.guest):
                continue
            live.table.pass_on(tile)
            if tile.guest.is_connected == (tile.number in self._unplugged):
                self._unplugged ^= {tile.number}
                if tile.guest.is_connected:
                    live.do(Step("move", (tile.number,), place=live.place_of(tile)))
                else:
                    live.do(Step("lift", (tile.number,)))
                state = "back" if tile.guest.is_connected else "unplugged"
                news = f"Tile {tile.number}, on {tile.guest.name}, is {state}."
        return news
