"""The menu as each tile but the held one shows it: one entry, which a click takes.

A tile carries out its own entry, so it always does what it shows. The others hear only of the
outcome: another page, or a change of the game. This module is loaded while the menu is open. It
allocates while it opens, and then only to start a game.
"""

from hexcore.base.clock import since
from hexcore.base.heap import Heap
from hexcore.base.native import TYPE_CHECKING, const, micropython, ptr16
from hexcore.cluster.node import Node
from hexcore.cluster.shared_menu import CLOSED
from hexcore.player import emblems
from hexcore.player.choosing import GAME_COLOURS, REASON_MS, why_refused
from hexcore.player.menu_pages import (
    BACK,
    GAME,
    GAME_PAGES,
    LEVEL,
    MORE,
    OPPONENT_PAGE,
    PAGE,
    PEOPLE,
    PRESET,
    PRESETS_PAGE,
    SLEEP,
    UNDO,
    MenuPages,
    detail_of,
    game_of,
    kind_of,
)
from hexcore.rules.emblem import Emblem, emblem_problem
from hexcore.rules.lights import ALL, FULL, RED, Lights
from hexcore.rules.seats import carry_seating, has_seats, with_seating
from hexcore.rules.setups import number_of

if TYPE_CHECKING:
    from hexcore.rules.playable import Playable

NO_ENTRY = const(-1)
_UNAVAILABLE = "this tile cannot play that game"
_BLINK_MS = const(120)


class TableMenu:
    def __init__(self, node: Node, heap: Heap) -> None:
        self._node = node
        self._heap = heap
        registry = self._registry = node.replica.registry
        self.registry_edits = registry.edits
        self.reason: str | None = None  # Why the last choice on this tile was refused.
        self._refused_ms = node.now
        self._slot = self._slots = 0

        # The built-in games come first and the others follow by name, so that teaching a game
        # moves none of the built-in ones. `games` holds their places in the registry.
        names = [registry.name(index) for index in range(len(registry.fingerprints))]
        self.games = [index for index in range(len(names)) if names[index] in emblems.BUILT_IN]
        self._preset_counts = [emblems.BUILT_IN[names[index]][0] for index in self.games]
        self._emblems = [emblems.BUILT_IN[names[index]][1] for index in self.games]
        self.games += [names.index(name) for name in sorted(names) if name not in emblems.BUILT_IN]
        self._designs: list[int] = []  # The designs that `made_up_emblem` has used.
        self.pages: MenuPages | None = None  # It is None until every game has been read.

    def read_next_game(self) -> None:
        """Read one maker's game's emblem and presets. Loading all at once would stall the links."""
        registry = self._registry
        if len(self._emblems) < len(self.games):
            index = self.games[len(self._emblems)]
            game = self._load(index)
            if game and game.menu_emblem and not emblem_problem(game):
                self._emblems.append(Emblem(game.menu_emblem, game.menu_emblem_ms))
            else:
                self._emblems.append(emblems.made_up_emblem(registry.name(index), self._designs))
            self._preset_counts.append(len(game.presets) if game else 1)
            self._keep_only_game_in_play()
        if len(self._emblems) == len(self.games):
            self.pages = MenuPages(self._preset_counts)

    def find_slot(self, held_spot: int) -> None:
        """Work out this tile's slot, which decides the entry that it shows.

        Tiles take the slots in the order of their spots, row by row. The last tile stands in for
        the held one, so the other entries keep their places whichever tile is held.
        """
        topology = self._node.topology
        self._slots = topology.count - 1
        self._slot = self._count_before(topology.spot)
        if self._slot == self._slots:
            self._slot = self._count_before(held_spot)

    def entry(self) -> int:
        shared = self._node.menu
        if not (self.pages and self._slots):
            return NO_ENTRY
        return self.pages.entry_at(shared.page, shared.sheet, self._slot, self._slots)

    def previous_sheet(self) -> int:
        shared = self._node.menu
        return (
            self.pages.previous_sheet(shared.page, shared.sheet, self._slots) if self.pages else -1
        )

    def take(self) -> bool:
        """Carry out this tile's entry. Returns True for an undo, which is left to the caller."""
        node, pages, entry = self._node, self.pages, self.entry()
        if not pages or entry == NO_ENTRY:
            return False
        page, sheet = node.menu.page, node.menu.sheet
        kind = kind_of(entry)
        self.reason = None
        if kind == MORE:
            sheet = pages.next_sheet(page, sheet, self._slots)
        elif kind == BACK:
            sheet = self.previous_sheet()
            if sheet < 0:
                page, sheet = pages.parent(page), 0
        elif kind == PAGE:
            page, sheet = detail_of(entry), 0
        elif kind == SLEEP:
            node.fall_asleep()
            page = CLOSED
        elif kind == UNDO or self._start_game(entry):
            page = CLOSED
        node.turn_menu(page, sheet)
        return kind == UNDO

    def look(self, lights: Lights) -> None:
        entry = self.entry()
        refused_ms = since(lights.now_ms, self._refused_ms)
        if self.reason and refused_ms < REASON_MS:
            if self.reason == _UNAVAILABLE:
                lights.paint(ALL, RED, 0 if refused_ms // _BLINK_MS & 1 else FULL)
            else:
                lights.paint_problem(self.reason, FULL)
        elif entry == NO_ENTRY:
            return
        elif kind_of(entry) == PRESET:
            colour = GAME_COLOURS[self.games[game_of(entry)] % len(GAME_COLOURS)]
            lights.paint_number(detail_of(entry) + 1, colour, lights.now_ms)
        else:
            self._emblem_for(kind_of(entry), game_of(entry), detail_of(entry)).paint(lights)

    def _emblem_for(self, kind: int, game: int, detail: int) -> Emblem:
        if kind == GAME or (kind == PAGE and detail >= GAME_PAGES):
            return self._emblems[game]
        if kind >= LEVEL:
            return emblems.LEVEL_SIGNS[detail]
        if kind == PAGE and detail == OPPONENT_PAGE:
            return emblems.OPPONENT_SIGN
        if kind == PAGE:
            return emblems.PRESETS_SIGN if detail == PRESETS_PAGE else emblems.TILES_FIRST_SIGN
        if kind == PEOPLE:
            return emblems.PEOPLE_SIGN
        if kind == UNDO:
            return emblems.UNDO_SIGN
        if kind == SLEEP:
            return emblems.SLEEP_SIGN
        return emblems.MORE_SIGN if kind == MORE else emblems.BACK_SIGN

    def _start_game(self, entry: int) -> bool:
        """Choose a game, a preset or an opponent. Returns False if that is refused."""
        self._heap.open()
        kind, detail = kind_of(entry), detail_of(entry)
        if kind < PEOPLE:
            self.reason = self._choose_preset(self.games[game_of(entry)], detail)
        else:
            self.reason = self._choose_seats(kind, detail)
        if self.reason:
            self._refused_ms = self._node.now
            self._keep_only_game_in_play()
        self._heap.close()
        return not self.reason

    def _choose_preset(self, index: int, preset: int) -> "str | None":
        replica = self._node.replica
        game = self._load(index)
        if not game or preset >= len(game.presets):
            return _UNAVAILABLE
        options = number_of(game, game.presets[preset].chosen)
        options = carry_seating(game, options, replica.game, replica.version.options)
        return self._choose(index, game, options)

    def _choose_seats(self, kind: int, skill: int) -> "str | None":
        """Set the seats. If the present game can have no opponent, start the first board game."""
        replica = self._node.replica
        index, options = self._registry.index_of(replica.version.rules), replica.version.options
        if has_seats(replica.game):
            players = replica.game.players
        else:
            index = options = 0
            players = 2
        game = self._load(index)
        if not game:
            return _UNAVAILABLE
        everyone = (1 << players) - 1
        seats = 0 if kind == PEOPLE else everyone & ~1 if kind == LEVEL else everyone >> 1
        return self._choose(index, game, with_seating(game, options, seats, skill))

    def _choose(self, index: int, game: "type[Playable]", options: int) -> "str | None":
        reason = why_refused(self._node, game, options)
        if not reason:
            self._node.choose(self._registry.fingerprints[index], options, game.plays_in_real_time)
        return reason

    def _load(self, index: int) -> "type[Playable] | None":
        """Load a game. Returns None if it was set aside, or the heap has no room for it."""
        try:
            return self._registry.load(index) if self._registry.is_usable(index) else None
        except MemoryError:
            return None

    def _keep_only_game_in_play(self) -> None:
        self._registry.keep_only(self._registry.index_of(self._node.replica.version.rules))

    @micropython.viper
    def _count_before(self, spot: int) -> int:
        """How many tiles lie in earlier rows, or earlier in this row."""
        topology = self._node.topology
        spots = ptr16(topology.spots)
        # Coordinates run from -16 to 15 in five bits each. Flipping both sign bits orders them.
        before = 0
        for index in range(int(topology.count)):
            if (spots[index] ^ 0x210) < (spot ^ 0x210):
                before += 1
        return before
