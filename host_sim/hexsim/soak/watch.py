"""What must hold at every instant, checked from outside the tiles as each one changes."""

from collections import deque
from dataclasses import asdict

from hexcore.cluster.replica import STRAY_TILES
from hexcore.cluster.reset_games import REMEMBERED_RESETS
from hexcore.comms.wire import MAX_FRAME_BYTES
from hexcore.laptop.instruments import instrument
from hexcore.tile import Tile
from hexsim.world.simtile import Boot, Flight, SimTile
from hexsim.world.table import Table

# A 16-bit CRC passes one damaged frame in 65,536, so a run may see this many. The tile then rejects
# such a frame because its tag is wrong.
_MOST_CRC_COLLISIONS = 2


class Violation(Exception):
    """The tiles broke one of their guarantees."""


class Watch:
    def __init__(self, table: Table) -> None:
        self.contents: dict[int, bytes] = {}  # By hash: each state that a player's move made.
        self.parents: dict[int, int] = {}  # By hash: the hash of the state before that move.
        self.ended_games: set[int] = set()  # Those that a player really reset, or finished.
        self.sound_frames: set[bytes] = set()  # Every frame as it was sent, before any damage.
        self._crc_collisions = 0
        table.make_core = lambda tile, boot: WatchedTile(self, tile, boot)
        table.on_change.append(self._on_change)
        table.on_datagram.append(self._on_datagram)

    def descends(self, state_hash: int, ancestor: int) -> bool:
        while state_hash != ancestor and state_hash in self.parents:
            state_hash = self.parents[state_hash]
        return state_hash == ancestor

    def note_accepted(self, frame: bytes) -> None:
        if frame not in self.sound_frames:
            self._crc_collisions += 1
            if self._crc_collisions > _MOST_CRC_COLLISIONS:
                raise Violation("frames that nobody sent are passing the CRC")

    def _on_datagram(self, flight: Flight) -> None:
        if len(flight.data) > MAX_FRAME_BYTES:
            raise Violation(f"tile {flight.source.tile.number} sent an oversized frame")
        self.sound_frames.add(bytes(flight.data))

    def _on_change(self, tile: SimTile) -> None:
        assert isinstance(tile.core, WatchedTile)
        tile.core.before_change()


class WatchedTile(Tile):
    """The real core, with hooks at each point where it may make a new state or end a game."""

    def __init__(self, watch: Watch, tile: SimTile, boot: Boot) -> None:
        super().__init__(
            tile.store.registry,
            flash=tile.flash,
            store=tile.store,
            saves=tile.saves,
            **asdict(boot),
        )
        self._watch = watch
        self._name = f"tile {tile.number}"
        self._insight = self.insight()
        self._version = self._insight.version
        self._rank = self._present_rank()
        self._was_open = False
        self._reset_ids: deque[int] = deque(maxlen=REMEMBERED_RESETS)
        instrument(self, self)

    def before_change(self) -> None:
        """Check the tile's state, if it has changed since the last check.

        The core also calls this before it replaces a state, because a state may arrive and be
        replaced within one step, and would otherwise never be checked.
        """
        rank = self._present_rank()
        if rank == self._rank:
            return
        former_game, game = self._rank[2], rank[2]
        is_over = self._insight.replica.is_over()
        if rank < self._rank:
            if former_game not in self._watch.ended_games:
                raise Violation(f"{self._name} went back on a game that nobody reset")
            self._reset_ids.append(former_game)
        if game in self._reset_ids:
            raise Violation(f"{self._name} took up a game that it knew to be reset")
        if game and self._watch.contents.get(self._version.hash) != self._content():
            raise Violation(f"{self._name} holds a state that no player's moves made")
        if self._was_open and is_over and game != former_game:
            raise Violation(f"{self._name} gave up a game in play for a finished one")
        self._rank = rank
        self._was_open = bool(game) and not is_over

    def made_state(self, parent_hash: int) -> None:
        watch = self._watch
        watch.contents.setdefault(self._version.hash, self._content())
        watch.parents.setdefault(self._version.hash, parent_hash)
        if self._insight.replica.is_over():
            watch.ended_games.add(self._version.game_id)

    def ended_game(self, by_player: bool) -> None:
        if by_player:
            self._watch.ended_games.add(self._version.game_id)
        self._was_open = False

    def lowered_weight(self) -> None:
        if self._insight.topology.count > STRAY_TILES:
            raise Violation(f"{self._name} lowered its rank, though it is no stray")
        self._rank = self._present_rank()

    def took_frame(self, frame: bytes, overfilled: bool) -> None:
        if overfilled:
            raise Violation(f"{self._name} overfilled an inbox")
        self._watch.note_accepted(frame)

    def _present_rank(self) -> tuple[int, ...]:
        version = self._version
        return (version.weight, version.moves, version.game_id, version.revision, version.hash)

    def _content(self) -> bytes:
        board, journal = self._insight.board, self._insight.replica.journal
        size = board.size
        header = f"{self._version.rules} {self._version.options} {board.axes}".encode()
        cells = board.spots[:size].tobytes() + board.owners[:size] + board.marks[:size]
        return header + cells + board.data + journal.buffer[: journal.size_bytes()]
