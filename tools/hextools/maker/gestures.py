"""What `check` does to the tiles of a live game: presses, rearranging, power cuts and waiting."""

from collections.abc import Callable
from random import Random

from hexsim.inputs.layouts import neighbours
from hexsim.inputs.steps import PRESS_MS
from hexsim.world.simtile import SimTile
from hexsim.world.table import Table

# How often each is picked. Sleep takes long, so it is rare.
WEIGHTS = {
    "click": 30,
    "double": 8,
    "triple": 6,
    "many": 3,
    "press": 3,
    "long": 8,
    "pair": 3,
    "lift": 14,
    "move": 6,
    "carry_off": 4,
    "turn": 3,
    "reboot": 2,
    "rejoin": 1,
    "sleep": 0.3,
}
_CLICKS = {"click": 1, "double": 2, "triple": 3}
_CLICK_MS = 70


class Hand:
    """Makes the gestures in `WEIGHTS`, as a player's hand would."""

    def __init__(self, table: Table, rng: Random, wait: Callable[[int], None]) -> None:
        """`wait` lets that many milliseconds pass."""
        self._table = table
        self._rng = rng
        self._wait = wait
        self.presses = 0

    def make(self, gesture: str, tile: SimTile) -> None:
        """Make the gesture, and leave every tile on the table and switched on."""
        rng = self._rng
        if gesture in _CLICKS or gesture == "many":
            for _ in range(_CLICKS.get(gesture) or rng.randint(4, 7)):
                self._press([tile], _CLICK_MS)
        elif gesture == "pair":
            self._press([tile, rng.choice(list(self._table.tiles.values()))], _CLICK_MS)
        elif gesture == "press":
            self._press([tile], rng.randint(300, 1800))
        elif gesture == "long":
            self._press([tile], rng.choice((2200, 3300, 4700)))
        elif gesture == "sleep":
            self._press([tile], PRESS_MS["sleep"])
            self._wait(1000)
            self._press([tile], PRESS_MS["click"])
        elif gesture == "turn":
            self._table.move({tile: (0, tile.place, tile.rotation + rng.randint(1, 5))})
        elif gesture in ("reboot", "rejoin"):
            self._restart(tile, gesture == "rejoin" and len(self._table.tiles) > 1)
        else:
            self._carry(tile, gesture)

    def _press(self, tiles: list[SimTile], duration_ms: int) -> None:
        for is_down, wait_ms in ((True, duration_ms), (False, _CLICK_MS)):
            for tile in tiles:
                self._table.set_button(tile, is_down)
            self._wait(wait_ms)
        self.presses += 1

    def _carry(self, tile: SimTile, gesture: str) -> None:
        table, rng = self._table, self._rng
        table.move({tile: (1, tile.place, tile.rotation)})
        self._wait(rng.choice((400, 700)) if gesture == "lift" else 1200)
        if gesture == "carry_off":
            self._wait(rng.choice((1000, 5500)))
            self.make(rng.choice(("click", "double", "triple", "long")), tile)
            self._wait(500)
        place = tile.place
        if gesture == "move":
            others = [other.place for other in table.tiles.values() if other is not tile]
            free = [near for at in others for near in neighbours(at) if not table.tile_at(near)]
            place = rng.choice(free or [place])
        table.move({tile: (0, place, rng.randrange(6))})

    def _restart(self, tile: SimTile, with_another_game: bool) -> None:
        """A tile that starts with another game is given this one by its neighbours."""
        table = self._table
        table.power_off(tile)
        if with_another_game:
            neighbour = next(other for other in table.tiles.values() if other is not tile)
            table.power_off(neighbour)
            neighbour.revision += 1  # The later choice wins.
            table.power_on(neighbour)
            tile.setup = 0
        self._wait(300)
        table.power_on(tile)
        self._wait(1500 if with_another_game else 0)
