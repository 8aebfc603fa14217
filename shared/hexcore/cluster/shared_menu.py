"""Which page of the menu a piece shows, as one replicated record. It knows no page's content.

Every change raises a count, and the record with the greatest count wins. A tile sends its record
to each neighbour until that neighbour has it, and again at every beat while the menu is open.
"""

from struct import pack_into

from hexcore.base.buffers import read_number
from hexcore.base.hashing import MAX_COUNT, successor
from hexcore.base.hexes import FACES, SPOTS
from hexcore.base.native import const
from hexcore.comms.wire import MENU, PAYLOAD_AT

MENU_BYTES = const(13)
CLOSED = const(0)
FIRST_PAGE = const(1)

_ALL_FACES = const(0x3F)
_TRIES = const(12)  # There is a limit, because a tile with older firmware never confirms.


class SharedMenu:
    def __init__(self) -> None:
        self.count = 0
        self.opening = 0  # A random number for each time that a tile opens the menu.
        self.held_spot = 0  # Where that tile lies.
        self.page = CLOSED
        self.sheet = 0  # Which part of a page that has more entries than there are tiles.
        self.owed = 0  # A bit for each face on which the record is to be sent.
        self._tries = bytearray(FACES)  # How many more times each face asks to have it confirmed.

    def open(self, opening: int, held_spot: int) -> None:
        self.opening, self.held_spot = opening, held_spot
        self.turn_to(FIRST_PAGE, 0)

    def move_to(self, held_spot: int) -> None:
        self.held_spot = held_spot
        self.turn_to(self.page, self.sheet)

    def turn_to(self, page: int, sheet: int) -> None:
        self.page, self.sheet = page, sheet & 0xFF
        self.count = successor(self.count)
        self._owe_all()

    def beat(self) -> None:
        if self.page:
            self.owed = _ALL_FACES

    def write(self, face: int, frame: bytearray) -> bool:
        """Put the record in a frame, and return whether to ask for an answer."""
        page, sheet, spot = self.page, self.sheet, self.held_spot
        pack_into("<BBBHII", frame, PAYLOAD_AT, MENU, page, sheet, spot, self.count, self.opening)
        asks = self._tries[face] > 0
        if asks:
            self._tries[face] -= 1
        if not self._tries[face]:
            self.owed &= ~(1 << face)
        return asks

    def read(self, face: int, data: bytearray, at: int, asks: bool) -> bool:
        """Compare a neighbour's record with this one, and return whether it replaced it."""
        page, sheet = data[at + 1], data[at + 2]
        held_spot = (data[at + 3] | data[at + 4] << 8) % SPOTS
        count, opening = read_number(data, at + 5) & MAX_COUNT, read_number(data, at + 9)
        # The first field that differs decides, and a positive margin means that the neighbour wins.
        # Of two changes made at once, the lower page wins, so closing beats turning a page.
        margin = (
            count - self.count
            or opening - self.opening
            or self.page - page
            or sheet - self.sheet
            or held_spot - self.held_spot
        )
        if margin > 0:
            self.count, self.opening, self.held_spot = count, opening, held_spot
            self.page, self.sheet = page, sheet
            self._owe_all()
        # This face owes the record only if the neighbour asked for an answer or is behind.
        self._tries[face] = _TRIES if margin < 0 else 0
        self.owed = self.owed & ~(1 << face) | (asks or margin < 0) << face
        return margin > 0

    def _owe_all(self) -> None:
        self.owed = _ALL_FACES
        for face in range(FACES):
            self._tries[face] = _TRIES
