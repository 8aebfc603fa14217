"""What must be true of the table's menu, and a visit to it under loss with tiles being lifted."""

from collections.abc import Callable
from random import Random

from hexsim.soak.chaos import HOLD_MS, Chaos
from hexsim.soak.watch import Violation
from hexsim.world.infrared import Faults
from hexsim.world.simtile import SimTile
from hexsim.world.table import Table

_CLOSING_MS = 32_000  # The 25 s after which any tile closes a menu, on a clock that is 10% slow.
_SHORTEST_IDLE_MS = 17_000  # The held tile's 20 s, on a clock that is 10% fast.
_PAGE_TURNS = ("more", "opponent", "first", "presets")
_MOST_CLICKS = 60


def check_menu(piece: list[SimTile]) -> None:
    """A piece shows no menu, or one: a list on one tile and a different choice on each other."""
    if not any(tile.insight.in_menu for tile in piece):
        return
    others = [tile for tile in piece if not tile.insight.menu]
    if len(others) != len(piece) - 1:
        raise Violation(f"a menu has {len(piece) - len(others)} held tiles")
    words = [word for tile in others if (word := tile.insight.menu_choice) != "back"]
    if None in words:
        raise Violation("a tile shows no choice in an open menu")
    if len(set(words)) < len(words):
        raise Violation("two tiles show the same choice")


def await_closing(table: Table) -> None:
    """Leave the tiles alone until no menu is open."""
    end_ms = table.now_ms + _CLOSING_MS
    while any(tile.core and tile.insight.knows_of_open_menu for tile in table.tiles.values()):
        if table.now_ms > end_ms:
            raise Violation("a menu that nobody uses stays open")
        table.run_for(500)


class MenuVisit:
    """Opens and uses the menu, on a table whose tiles agree and lie in one piece."""

    def __init__(self, table: Table, chaos: Chaos, rng: Random, agree: Callable[[], None]) -> None:
        self._table = table
        self._chaos = chaos
        self._rng = rng
        self._agree = agree
        self._tiles = list(table.tiles.values())
        self._pressed_ms = table.now_ms

    def run(self) -> None:
        rng = self._rng
        self._table.faults = Faults(loss=rng.choice((0, 0.1, 0.3)), corrupt=rng.choice((0, 0.05)))
        before = self._states()
        self._open()
        for _ in range(rng.randint(1, 4)):
            rng.choice((self._turn_page, self._turn_page, self._lift_a_tile))()
        if rng.random() < 0.5:
            self._click_until(None)
            if self._states() != before:
                raise Violation("opening the menu and leaving it changed the game")
        else:
            self._click_until("puddle")
            if {tile.insight.game.name for tile in self._tiles} != {"puddle"}:
                raise Violation("a game that was chosen in the menu did not start")
        self._table.faults = Faults()

    def _open(self) -> None:
        """One player holds a tile, or two let go of theirs at about the same moment."""
        rng = self._rng
        for tile in rng.sample(self._tiles, rng.choice((1, 2))):
            self._chaos.press(tile, HOLD_MS, rng.choice((0, rng.uniform(0, 150))))
        self._table.run_for(HOLD_MS + 300)
        self._demand_menu()

    def _turn_page(self) -> None:
        offers = [tile for tile in self._tiles if tile.insight.menu_choice in _PAGE_TURNS]
        if offers:
            self._click(self._rng.choice(offers))
            self._demand_menu()

    def _lift_a_tile(self) -> None:
        table, tile = self._table, self._rng.choice(self._tiles)
        layer = tile.layer
        table.move({tile: (-1, tile.place, tile.rotation)})
        table.run_for(self._rng.choice((200, 2500)))
        table.move({tile: (layer, tile.place, self._rng.randrange(6))})
        self._settle()
        if not any(tile.insight.in_menu for tile in self._tiles):
            if self._table.now_ms - self._pressed_ms < _SHORTEST_IDLE_MS:
                raise Violation("lifting a tile and putting it back closed the menu")
            self._open()

    def _click_until(self, word: str | None) -> None:
        """Go back to the first page, and then on to this word. With None, leave the menu."""
        onward = "more"
        for _ in range(_MOST_CLICKS):
            offers = {tile.insight.menu_choice: tile for tile in self._tiles}
            if not any(offers):
                return
            is_first_page = self._tiles[0].insight.is_on_first_menu_page
            if is_first_page and "more" not in offers:
                onward = "back"  # This is the last sheet, so the word is on an earlier one.
            wanted = (word, onward) if word and is_first_page else ("back", "more")
            self._click(next(offers[each] for each in wanted if each in offers))
        raise Violation(f"{_MOST_CLICKS} clicks did not reach {word or 'the way out'}")

    def _click(self, tile: SimTile) -> None:
        self._chaos.press(tile, 100)
        self._table.run_for(250)
        self._pressed_ms = self._table.now_ms
        self._settle()

    def _demand_menu(self) -> None:
        self._pressed_ms = self._table.now_ms
        self._settle()
        if not all(tile.insight.in_menu for tile in self._tiles):
            raise Violation("the menu is not open on every tile")

    def _settle(self) -> None:
        """Let the menu spread under loss for a moment, and then demand agreement without loss."""
        self._table.run_for(300)
        faults, self._table.faults = self._table.faults, Faults()
        self._agree()
        self._table.faults = faults

    def _states(self) -> set[int]:
        return {tile.insight.version.hash for tile in self._tiles}
