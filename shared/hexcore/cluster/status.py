"""The status frame, in which a tile says who it is, where it lies and what it holds."""

from struct import pack_into

from hexcore.base.buffers import read_number
from hexcore.base.hashing import MAX_COUNT, fold
from hexcore.base.hexes import FACES, NOWHERE, SPOTS
from hexcore.base.native import const
from hexcore.comms.wire import PAYLOAD_AT

BLANK_STATUS_BYTES = const(38)
STATUS_BYTES = const(54)  # With a game under way.
MAX_JOURNAL_CHUNKS = const(13)

# Flags. A tile ignores those that it does not know.
UNFIT = const(1)  # The sender cannot play what it last heard that the receiver plays.
OVER = const(2)  # Its game has finished.
WANTS_RESET_UNDONE = const(4)  # A player asked it for the game that was just reset, which it lacks.
MAP_IN_DOUBT = const(8)  # It has just missed a tile that left before any move was made.
MAKERS_GAME = const(16)  # It plays a maker's game, which it can pass on.
EXPECTS_SAVED_GAME = const(32)  # Its saved game may yet come back, so the opponent must wait.

_WORDS = "<IHIIIII"
_COUNTS_AT = const(26)
_GAME_AT = const(38)


class Version:
    """Names one state of the game, and orders it among all others."""

    def __init__(self) -> None:
        self.hash = 0
        self.rules = 0  # The game's fingerprint: see `rules.registry`.
        self.options = 0
        self.revision = 0  # Raised by each choice of a game or options.
        self.game_id = 0  # Drawn by the first move. 0 is a blank: no game is under way.
        self.moves = 0  # An undo counts as a move.
        self.weight = 0  # The sum, over the moves, of the tiles in the piece that made each.

    def copy_from(self, other: "Version") -> None:
        self.hash = other.hash
        self.rules = other.rules
        self.options = other.options
        self.revision = other.revision
        self.game_id = other.game_id
        self.moves = other.moves
        self.weight = other.weight

    def restore(self, *fields: int) -> None:
        """From a saved record. This allocates."""
        self.hash, self.rules, self.options, self.revision = fields[:4]
        self.game_id, self.moves, self.weight = fields[4:]

    def blank_hash(self) -> int:
        return fold(fold(fold(1, self.rules), self.options), self.revision)

    def become_blank(self, rules: int, options: int, revision: int) -> None:
        self.rules = rules
        self.options = options
        self.revision = revision
        self.game_id = self.moves = self.weight = 0
        self.hash = self.blank_hash()

    def advance(self, state_hash: int, game_id: int, weight: int) -> None:
        """Count one more move, of this weight, which has led to `state_hash`."""
        self.hash = state_hash
        self.game_id = game_id
        if self.moves < MAX_COUNT:
            self.moves += 1
        weight += self.weight
        self.weight = weight if weight < MAX_COUNT else MAX_COUNT

    def lower_weight(self, weight: int) -> None:
        self.hash = fold(self.hash, weight)
        self.weight = weight

    def revise(self, revision: int) -> None:
        self.revision = revision

    def outranks(self, other: "Version") -> bool:
        """Whether this state wins. Weight and moves come first, so a blank never beats a game."""
        if self.weight != other.weight:
            return self.weight > other.weight
        if self.moves != other.moves:
            return self.moves > other.moves
        if self.game_id != other.game_id:
            return self.game_id > other.game_id
        if self.revision != other.revision:
            return self.revision > other.revision
        return self.hash > other.hash


class Status:
    """A plain record. Whoever sends one fills it in."""

    def __init__(self) -> None:
        self.tile_id = 0
        self.face = 0  # The sender's own number for the face that sent this.
        self.spot = 0
        self.direction = 0  # Where that face points.
        self.survey_number = 0
        self.survey_starter = 0
        self.live_tiles = 0  # How many tiles its survey has found.
        self.version = Version()
        self.reset_id = 0  # The id of a game that was reset.
        self.sleep_count = 0
        self.flags = 0

        # With a game under way.
        self.size = 0  # Cells on the board.
        self.journal_chunks = 0  # How many chunks its journal takes in a snapshot.
        self.check = 0  # A CRC of the board, which differs only if the rules do.
        self.anchor = NOWHERE  # The sender's spot at the last move.
        self.anchored_tiles = 0  # How many of the live tiles are at their anchors.

    def write(self, frame: bytearray) -> int:
        """Put the fields in a frame, and return the payload's size."""
        version = self.version
        place = self.spot | self.direction << 10 | self.face << 13
        pack_into(
            _WORDS,
            frame,
            PAYLOAD_AT,
            self.tile_id,
            place,
            self.survey_starter,
            version.hash,
            version.rules,
            version.options,
            version.revision,
        )
        # `struct` has no three-byte field. So each count is written as four bytes, and the field
        # that follows overwrites the last of them.
        at = PAYLOAD_AT + _COUNTS_AT
        pack_into("<II", frame, at, self.reset_id, self.survey_number)
        pack_into("<I", frame, at + 7, self.sleep_count)
        pack_into("BB", frame, at + 10, self.live_tiles, self.flags)
        if not version.game_id:
            return BLANK_STATUS_BYTES
        at = PAYLOAD_AT + _GAME_AT
        pack_into("<II", frame, at, version.game_id, version.moves)
        pack_into("<I", frame, at + 7, version.weight)
        anchor = self.anchor | self.journal_chunks << 12
        pack_into("<BHHB", frame, at + 10, self.size, self.check, anchor, self.anchored_tiles)
        return STATUS_BYTES

    def read(self, data: bytearray, at: int, size: int = STATUS_BYTES) -> bool:
        """Take the fields from a payload, and say whether they are in range."""
        if size != BLANK_STATUS_BYTES and size != STATUS_BYTES:
            return False
        self.tile_id = read_number(data, at)
        place = data[at + 4] | data[at + 5] << 8
        self.spot = place % SPOTS
        self.direction = place >> 10 & 7
        self.face = place >> 13
        self.survey_starter = read_number(data, at + 6)
        version = self.version
        version.hash = read_number(data, at + 10)
        version.rules = read_number(data, at + 14)
        version.options = read_number(data, at + 18)
        version.revision = read_number(data, at + 22)
        self.reset_id = read_number(data, at + _COUNTS_AT)
        self.survey_number = read_number(data, at + 30) & MAX_COUNT
        self.sleep_count = read_number(data, at + 33) & MAX_COUNT
        self.live_tiles = data[at + 36]
        self.flags = data[at + 37]
        if self.direction >= FACES or self.face >= FACES:
            return False
        if size == BLANK_STATUS_BYTES:
            version.game_id = version.moves = version.weight = 0
            return True
        at += _GAME_AT
        version.game_id = read_number(data, at)
        version.moves = read_number(data, at + 4) & MAX_COUNT
        version.weight = read_number(data, at + 7) & MAX_COUNT
        self.size = data[at + 10]
        self.check = data[at + 11] | data[at + 12] << 8
        self.anchor = (data[at + 13] | data[at + 14] << 8) & 0x7FF
        self.journal_chunks = data[at + 14] >> 4
        self.anchored_tiles = data[at + 15]
        return (
            version.game_id != 0
            and version.moves != 0
            and self.size != 0
            and 0 < self.journal_chunks <= MAX_JOURNAL_CHUNKS
        )
