"""Opens and closes the menu on this tile, to match what the rest of the piece shows.

The tile that was held shows a list (`menu`), and each of the others shows one entry of a page
(`table_menu`). Both are loaded only while they are needed. The held tile keeps the menu open: the
others show it only while that tile is on their map, and it closes when that tile's list does. The
tiles agree on the page through one shared record, which is `node.menu`.
"""

from hexcore.base.clock import FOREVER_MS, since
from hexcore.base.hashing import fold
from hexcore.base.heap import Heap
from hexcore.base.native import TYPE_CHECKING, const
from hexcore.cluster.node import Node
from hexcore.cluster.rearranging import YIELD_MS
from hexcore.cluster.reconciler import CALM_MS
from hexcore.cluster.shared_menu import CLOSED
from hexcore.rules.gestures import CLICK
from hexcore.rules.lights import Lights

if TYPE_CHECKING:
    from hexcore.player.menu import Menu
    from hexcore.player.table_menu import TableMenu

IDLE_MS = const(20_000)  # With no press for this long, the held tile closes the menu.
_ABANDONED_MS = const(25_000)  # After this long any tile closes it: the held one must have gone.
_RECHECK_MS = const(20)
_SHOWS_GAME = const(-2)
_SHOWS_LIST = const(-3)
_MODULES = (
    "hexcore.player.menu",
    "hexcore.player.table_menu",
    "hexcore.player.menu_pages",
    "hexcore.player.emblems",
    "hexcore.player.choosing",
    "hexcore.rules.emblem",
    "hexcore.rules.setups",
)


class MenuControl:
    def __init__(self, node: Node, heap: Heap) -> None:
        self.list: Menu | None = None  # On the tile that was held.
        self.table: TableMenu | None = None  # On each of the others.
        self.is_active = False  # It needs `step`.
        self.is_shown = False  # The menu has this tile's button and lights, and play is paused.
        self.is_settled = True  # What it shows is up to date with the map.
        self._node = node
        self._heap = heap
        self._opening = 0  # The number of the last menu that this tile opened.
        self._count = 0  # The shared record's count when it was last seen to change,
        self._used_ms = node.now  # and the time of that.
        self._map_edits = self._held_spot = -1  # What this tile's entry was worked out from.

    def open(self) -> None:
        """This tile was held. If the menu was open elsewhere, it moves here."""
        node = self._node
        self._unload()
        self._heap.open()
        from hexcore.player.menu import Menu

        self.list = Menu(node)
        self._heap.close()
        self._opening = fold(node.tile_id, node.now)
        node.open_menu(self._opening)

    def close(self) -> None:
        """Close the menu on every tile, and change nothing else."""
        if self.is_shown:
            self._node.turn_menu(CLOSED, 0)

    def view(self) -> int:
        """A number that changes whenever a click on this tile comes to mean something else."""
        if self.list:
            return _SHOWS_LIST
        return self.table.entry() if self.table and self.is_shown else _SHOWS_GAME

    def touch(self) -> None:
        """The held tile's button went down or up, which keeps the menu open."""
        shared = self._node.menu
        if self.list:
            self.list.touch()
            self._node.turn_menu(shared.page, shared.sheet)

    def press_list(self, gesture: int) -> None:
        node, shared = self._node, self._node.menu
        assert self.list
        self._heap.open()
        self.list.press(gesture)
        self._heap.close()
        if not self.list.is_open:
            self.close()
        elif gesture == CLICK and node.topology.count == 2:
            node.turn_menu(shared.page, shared.sheet + 1)  # No third tile can show "more".

    def look(self, lights: Lights) -> None:
        if self.list:
            self.list.look(lights)
        elif self.table:
            self.table.look(lights)

    def step(self, pressed: bool) -> int:
        """Follow the shared record and the map. Returns the longest wait before the next step."""
        node, shared = self._node, self._node.menu
        if shared.count != self._count or (pressed and self.list):
            self._count, self._used_ms = shared.count, node.now
        was_shown, was_settled = self.is_shown, self.is_settled
        self.is_settled = True
        wait_ms = self._hold() if self.list else FOREVER_MS
        if shared.page and not self.list:
            wait_ms = self._follow()
        if not shared.page:
            self._unload()
            self.is_settled = True
        self.is_active = shared.page != CLOSED
        if self.is_shown != was_shown or self.is_settled != was_settled:
            node.note_change()
            return 1
        return wait_ms

    def _hold(self) -> int:
        """Keep the shared record in step with this tile's list."""
        node, shared = self._node, self._node.menu
        assert self.list
        if shared.opening != self._opening:
            if shared.page:
                self._unload()  # Another tile was held later, or at the same moment and won.
                return 1
            # This tile had missed an earlier menu, so its own count was too low to win.
            node.open_menu(self._opening)
        self.is_shown = True
        left_ms = IDLE_MS - since(node.now, self._used_ms)
        if shared.page and (left_ms <= 0 or self.list.is_stale()):
            self.close()
        elif shared.page and shared.held_spot != node.topology.spot:
            node.move_menu()
        return max(1, left_ms)

    def _follow(self) -> int:
        """Show this tile's entry of a menu that another tile opened."""
        node, shared, topology = self._node, self._node.menu, self._node.topology
        if node.asleep or since(node.now, self._used_ms) >= _ABANDONED_MS:
            node.turn_menu(CLOSED, 0)
            return 1
        if self.table and self.table.registry_edits != node.replica.registry.edits:
            self._unload()
        if topology.edits != self._map_edits or shared.held_spot != self._held_spot:
            self.is_settled = self._find_place()
        if self.table and not self.table.pages:
            self._heap.open()
            self.table.read_next_game()
            self._heap.close()
            self.is_settled = False
            return 1
        return FOREVER_MS if self.is_settled else _RECHECK_MS

    def _find_place(self) -> bool:
        """Work out from the map which entry this tile shows, if any.

        Returns False if the map is changing, in which case the tile keeps what it shows.
        """
        node, topology = self._node, self._node.topology
        held_spot = node.menu.held_spot
        if held_spot != topology.spot and topology.present[held_spot]:
            if not self.table:
                self._heap.open()
                from hexcore.player.table_menu import TableMenu

                self.table = TableMenu(node, self._heap)
                self._heap.close()
            self.is_shown = True
            if since(node.now, topology.edited_ms) < CALM_MS:
                return False
            self.table.find_slot(held_spot)
        elif not node.is_still(YIELD_MS):
            return False  # A survey that is under way may yet find the held tile.
        elif held_spot == topology.spot:
            node.turn_menu(CLOSED, 0)  # The held tile has restarted, or this one took its place.
        else:
            self.is_shown = False
        self._map_edits, self._held_spot = topology.edits, held_spot
        return True

    def _unload(self) -> None:
        self.is_shown = False
        self._map_edits = -1
        if self.list or self.table:
            replica = self._node.replica
            self._heap.open()
            self.list = self.table = None
            for module in _MODULES:
                self._heap.unload(module)
            replica.registry.keep_only(replica.registry.index_of(replica.version.rules))
            self._heap.close()
