"""What is on each page of the table's menu, and which tile shows which entry.

An entry is one number: its kind, a game's place in the menu's list of games, and a detail, which
is a preset, a skill or a page. A page that has more entries than there are tiles is shown one sheet
at a time. The pages are built when the menu opens, and reading them never allocates.
"""

from hexcore.base.native import TYPE_CHECKING, const
from hexcore.cluster.shared_menu import CLOSED, FIRST_PAGE
from hexcore.rules.seats import BEST, EASY, FAIR

if TYPE_CHECKING:
    from collections.abc import Sequence

# The kinds of entry. Those from GAME on start a game, and those from PEOPLE on set its seats.
BACK = const(0)
MORE = const(1)
UNDO = const(2)
SLEEP = const(3)
PAGE = const(4)  # Turns to the page in its detail.
GAME = const(5)  # Starts a game with its first preset.
PRESET = const(6)
PEOPLE = const(7)  # Takes the tiles' seats away.
LEVEL = const(8)  # The tiles play every seat but the first, with the skill in its detail.
LEVEL_FIRST = const(9)  # They play every seat but the last.

# The pages that follow FIRST_PAGE.
OPPONENT_PAGE = const(2)
TILES_FIRST_PAGE = const(3)
PRESETS_PAGE = const(4)
GAME_PAGES = const(5)  # Then each game has a page of its presets.

MOST_PRESETS = const(200)
_FEW_TILES = const(3)  # With this many or fewer, "back" cannot have a tile to itself.


def entry_of(kind: int, game: int = 0, detail: int = 0) -> int:
    return kind | game << 8 | detail << 16


def kind_of(entry: int) -> int:
    return entry & 0xFF


def game_of(entry: int) -> int:
    return entry >> 8 & 0xFF


def detail_of(entry: int) -> int:
    return entry >> 16


class MenuPages:
    """In its methods, `slots` is the number of tiles that show entries: all but the held one."""

    def __init__(self, preset_counts: "Sequence[int]") -> None:
        games = range(len(preset_counts))
        first = [UNDO, SLEEP, entry_of(PAGE, 0, OPPONENT_PAGE), entry_of(PAGE, 0, PRESETS_PAGE)]
        opponent = [entry_of(LEVEL, 0, skill) for skill in (EASY, FAIR, BEST)]
        self._pages = [
            [],
            first + [entry_of(GAME, game) for game in games],
            opponent + [PEOPLE, entry_of(PAGE, 0, TILES_FIRST_PAGE)],
            [entry_of(LEVEL_FIRST, 0, skill) for skill in (EASY, FAIR, BEST)],
            [entry_of(PAGE, game, GAME_PAGES + game) for game in games if preset_counts[game] > 1],
        ]
        for game in games:
            presets = range(min(preset_counts[game], MOST_PRESETS))
            self._pages.append([entry_of(PRESET, game, preset) for preset in presets])

    def entry_at(self, page: int, sheet: int, slot: int, slots: int) -> int:
        """The entry for the tile in this slot. A tile that has no other entry shows "back"."""
        entries = self._entries(page)
        sheets = self._count_sheets(page, slots)
        sheet = self._own_sheet(page, sheet, slots)
        if slots <= _FEW_TILES:
            has_more = slots > 1
            index = sheet * max(1, slots - 1) + slot
        elif slot == 0:
            return BACK
        else:
            has_more = sheet < sheets - 1
            index = sheet * (slots - 2) + slot - 1
        if has_more and slot == slots - 1:
            return MORE
        return entries[index] if index < len(entries) else BACK

    def next_sheet(self, page: int, sheet: int, slots: int) -> int:
        return (self._own_sheet(page, sheet, slots) + 1) % self._count_sheets(page, slots)

    def previous_sheet(self, page: int, sheet: int, slots: int) -> int:
        """Where "back" leads on this page, or -1 if it leaves the page."""
        return self._own_sheet(page, sheet, slots) - 1 if slots > _FEW_TILES else -1

    def parent(self, page: int) -> int:
        if page >= GAME_PAGES:
            return PRESETS_PAGE
        if page == TILES_FIRST_PAGE:
            return OPPONENT_PAGE
        return CLOSED if page == FIRST_PAGE else FIRST_PAGE

    def _entries(self, page: int) -> "list[int]":
        """A page's entries. A neighbour with more games may name a page that is empty here."""
        return self._pages[page if page < len(self._pages) else CLOSED]

    def _count_sheets(self, page: int, slots: int) -> int:
        entries = len(self._entries(page))
        if slots <= _FEW_TILES:
            return entries // max(1, slots - 1) + 1  # "Back" follows the last entry.
        return max(1, (entries + slots - 4) // (slots - 2))  # The last sheet needs no "more".

    def _own_sheet(self, page: int, sheet: int, slots: int) -> int:
        """Wrap the shared sheet number round to a sheet that this page has.

        It may be past the end if tiles were added, or if the held tile of two was clicked.
        """
        return sheet % self._count_sheets(page, slots)
