"""This tile's copy of the game: the order of moves, clashes, changes of shape, undo and resets.

It knows no game's rules and no links. A state is named by a hash chain: a move's result is the
hash of the state before it, folded with the move's bytes. So a tile can tell from one hash whether
a move follows its own state. Two moves that were made from the same state are a clash. Every tile
keeps the one with the greater result, so a tile that applied the other rolls it back.
"""

from struct import pack_into

from hexcore.base.buffers import read_number
from hexcore.base.dice import Dice
from hexcore.base.hashing import MAX_NUMBER, fold, fold_bytes, successor
from hexcore.base.heap import Heap
from hexcore.base.native import TYPE_CHECKING, const, micropython, ptr16
from hexcore.cluster.journal import Journal
from hexcore.cluster.movelog import (
    DRAWS_AT,
    ENTRIES,
    FIRST_MOVE_BYTES,
    FLAGS_AT,
    GAME_ID_AT,
    GROWS,
    LONG_MOVE_BYTES,
    MOVE_BYTES,
    TAKES_BACK,
    TRIMS,
    WEIGHT_AT,
    MoveLog,
)
from hexcore.cluster.reset_games import ResetGames, restored_id
from hexcore.cluster.snapshot import Download, State
from hexcore.cluster.topology import Topology
from hexcore.comms.wire import crc16
from hexcore.rules.board import Board
from hexcore.rules.cells import DATA_BYTES, Cells
from hexcore.rules.game import Game
from hexcore.rules.registry import GameRegistry

if TYPE_CHECKING:
    from typing import Any

STRAY_TILES = const(2)  # The moves of a piece this small weigh nothing.


class Replica(State):
    def __init__(
        self, registry: GameRegistry, heap: Heap, topology: Topology, download: Download
    ) -> None:
        self.board = Board()
        super().__init__(self.board, Journal())
        self.registry = registry
        self.game = Game(self.board)  # `load_game` replaces it, perhaps with a live game.
        self.loaded = -1  # The fingerprint of the game that is loaded.
        self.is_makers_game = False  # It is not one of the built-in games.
        self.problem: str | None = None  # Why no game can start.
        self.log = MoveLog()
        self.reset_games = ResetGames()
        self.laid_out = -1  # The map's count of edits when the blank board was laid out.
        self._heap = heap
        self._topology = topology
        self._opening_hash = 0  # Of the blank and its layout. A first move follows from it.
        # The state before the last move or reset, for settling a clash or undoing that reset. A
        # change that may fail also copies the state here first, so that it can be rolled back.
        self._before = State(Cells(), Journal())
        self._download = download
        self._payload = bytearray(FIRST_MOVE_BYTES)
        self._shape = 0  # A hash of the spots, as `try_shape` last left them.
        self._dealer = Dice(0)
        self._tried = -1  # The result of the last clashing move that beat ours. It gets one try.

    # What the rest may ask.

    def is_over(self) -> bool:
        return self.version.game_id != 0 and self.game.is_over()

    def is_laid_out(self) -> bool:
        return self.version.game_id != 0 or self.laid_out == self._topology.edits

    def can_undo_reset(self) -> bool:
        former = self._before.version
        if (
            self.version.game_id
            or not former.game_id
            or former.game_id != self.reset_games.newest()
        ):
            return False
        return self.registry.index_of(former.rules) >= 0

    def check(self) -> int:
        """A checksum of the board. After the same moves, it differs only if the rules do."""
        board = self.board
        owners, marks = crc16(board.owners, 0, board.size), crc16(board.marks, 0, board.size)
        return (3 * owners + 5 * marks + crc16(board.data, 0, DATA_BYTES)) & 0xFFFF

    def shape_hash(self) -> int:
        return self._fold_spots(1)

    def own_weight(self) -> int:
        """The weight of a move that this tile makes now."""
        live_tiles = self._topology.live_tiles()
        return live_tiles if live_tiles > STRAY_TILES else 0

    # The choice of game.

    def become_blank(self, rules: int, options: int, revision: int) -> None:
        self.version.become_blank(rules, options, revision)
        self.log.clear()
        self.laid_out = -1

    def load_game(self) -> None:
        """Load the game that the version names. That allocates, so only the reconciler does it."""
        rules = self.version.rules
        if rules != self.loaded:
            index = self.registry.index_of(rules)
            self._heap.open()
            self.game = Game(self.board)  # The last game goes first, to make room.
            self.registry.keep_only(index)
            game: Any = self.registry.load(index)(self.board)
            self.game = game
            self.loaded = rules
            self.is_makers_game = not type(game).__module__.startswith("hexcore.")
            self._heap.close()
        self.game.take_options(self.version.options)

    def lay_out(self) -> None:
        """Before the first move the board follows the map. This brings it up to date."""
        if self.is_laid_out() or self.loaded != self.version.rules:
            return
        topology = self._topology
        game = self.game
        self.laid_out = topology.edits
        game.take_options(self.version.options)
        self.problem = game.lay_out(topology.present)
        self.journal.begin(self.board.size)
        self._opening_hash = self._fold_spots(self.version.hash)
        if not self.problem and game.is_dealt():
            seed = fold(topology.number, topology.starter)  # Alike on every tile of the piece.
            self._dealer.reseed(seed)
            game.deal_board(self._dealer)
            self._opening_hash = fold(self._opening_hash, seed)

    # Whole states.

    def reset(self) -> None:
        """End the game under way. Only `undo_reset` brings it back, under another id."""
        version = self.version
        self.reset_games.add(version.game_id)
        self._before.copy_from(self)
        self.become_blank(version.rules, version.options, version.revision)

    def undo_reset(self) -> None:
        """Bring back the game that was reset. It needs a new id, as tiles refuse the old one."""
        version, former = self.version, self._before.version
        revision = version.revision
        if version.rules != former.rules or version.options != former.options:
            revision = successor(revision, MAX_NUMBER)
        game_id = restored_id(former.game_id)
        self._roll_back()
        version.revise(revision)
        version.advance(fold(fold(version.hash, game_id), revision), game_id, self.own_weight())
        self.problem = None
        self.load_game()

    def lower_weight(self, weight: int) -> None:
        self.version.lower_weight(weight)
        self.log.clear()

    def install(self, state: State) -> bool:
        """Take a whole state from a neighbour or from flash, unless it is unsound."""
        if self.registry.index_of(state.version.rules) < 0:
            return False
        self.log.clear()
        self._before.copy_from(self)
        self.copy_from(state)
        self.load_game()
        game = self.game
        if (
            not game.plays_in_real_time
            and self.board.reindex()
            and self.journal.is_sound(self.board.size)
            and not game.option_conflict()
            and game.is_sound()
        ):
            self.problem = None
            return True
        self._roll_back()
        self.load_game()
        self.laid_out = -1
        return False

    def replay_on_present_tiles(self) -> bool:
        """Make the game's moves again on a board of only the tiles that are here.

        It returns False and changes nothing unless the log still holds every move, and the rules
        allow each one on the new board. A dealt board cannot be rebuilt in this way.
        """
        log, board, game, version = self.log, self.board, self.game, self.version
        if log.count != version.moves or game.is_dealt():
            return False
        self._before.copy_from(self)
        scratch = self._download.as_scratch().cells
        fits = not game.lay_out(self._topology.present)
        self.journal.begin(board.size)
        for age in range(log.count):
            size = log.write((log.newest - log.count + 1 + age) % ENTRIES, self._payload, 0)
            data = self._payload
            cell = board.cell_at[self._before.cells.spots[data[0]]]
            move = data[1] | data[2] << 8
            if not (
                fits and (size == MOVE_BYTES or not data[FLAGS_AT]) and self.allows(cell, move)
            ):
                self._roll_back()
                return False
            scratch.copy_from(board)
            game.apply(cell, move)
            draws = data[DRAWS_AT] | data[DRAWS_AT + 1] << 8 if size > MOVE_BYTES else 0
            self.journal.record(scratch, board, cell, draws)
        log.clear()
        # It adds no weight, so any real move that was made meanwhile outranks it.
        version.advance(self._fold_spots(version.hash), version.game_id, 0)
        return True

    # Moves.

    def allows(self, cell: int, move: int) -> bool:
        game = self.game
        return cell < self.board.size and not game.is_over() and game.allows(cell, move)

    def try_shape(self, flags: int) -> bool:
        """Reshape the board as a move with these flags would, and say whether that was possible.

        If it was, the caller must either apply that move or call `give_up_shape`.
        """
        self._before.copy_from(self)
        board, present = self.board, self._topology.present
        fixed, size = self.journal.fixed(), board.size
        while size > fixed and (flags & GROWS or not present[board.spots[size - 1]]):
            size -= 1
        board.resize(size, board.axes)
        board.reindex()
        if flags & GROWS and self._topology.count > size - board.count_absent(present, 0):
            if not board.grow(present):
                self._roll_back()
                return False
            self.game.tiles_added(size)
        self._shape = self.shape_hash()
        return True

    def give_up_shape(self) -> None:
        self._roll_back()

    def play(self, cell: int, move: int, game_id: int, flags: int = 0, draws: int = 0) -> bool:
        """Make this tile's own move, if it is allowed. Only a first move uses `game_id`."""
        version, data = self.version, self._payload
        size = LONG_MOVE_BYTES if flags or draws else MOVE_BYTES
        if flags & (GROWS | TRIMS):
            game_id = self._shape  # The same field of the payload carries the new shape's hash.
        if flags & (GROWS | TRIMS) or not version.game_id:
            size = FIRST_MOVE_BYTES
        pack_into("<BHBBHI", data, 0, cell, move, self.own_weight(), flags, draws, game_id)
        origin = version.hash if version.game_id else self._opening_hash
        return self._apply(fold_bytes(origin, data, 0, size), data, 0, size)

    def take_move(self, result: int, data: bytearray, at: int, size: int) -> bool:
        """Apply a neighbour's move if it leads to `result` from this state, or beats our last."""
        version = self.version
        if size != MOVE_BYTES and size != LONG_MOVE_BYTES and size != FIRST_MOVE_BYTES:
            return False
        origin = version.hash
        if not version.game_id:
            self.lay_out()
            origin = self._opening_hash if self.is_laid_out() else 0
        if fold_bytes(origin, data, at, at + size) == result:
            return self._apply(result, data, at, size)
        return self._settle_clash(result, data, at, size)

    def _settle_clash(self, result: int, data: bytearray, at: int, size: int) -> bool:
        """If this move and our last were made from one state, keep the one whose result wins."""
        version, before = self.version, self._before.version
        origin = before.hash if before.game_id else self._opening_hash
        if self.log.origin != before.hash or fold_bytes(origin, data, at, at + size) != result:
            return False
        game_id = before.game_id
        if not game_id and size == FIRST_MOVE_BYTES:
            game_id = read_number(data, at + GAME_ID_AT)
        ours = version.hash
        # This is the order of `Version.outranks`. The two have the same moves and revision.
        margin = before.weight + data[at + WEIGHT_AT] - version.weight
        if (margin or game_id - version.game_id or result - ours) < 0:
            self.log.note_loser(result)
            return False
        if result == self._tried:
            return False  # This move has already failed here, so its state must be fetched whole.
        self._tried = result
        our_size = self.log.pop(self._payload)
        spare = self._download.as_scratch()
        spare.copy_from(self)
        self._roll_back()
        if not self._apply(result, data, at, size):  # Put our own move back.
            self.log.push(version.hash, ours, self._payload, 0, our_size)
            self._before.copy_from(self)
            self.copy_from(spare)
            self.board.reindex()
            return False
        self.log.note_loser(ours)
        return True

    def _apply(self, result: int, data: bytearray, at: int, size: int) -> bool:
        version = self.version
        cell = data[at]
        move = data[at + 1] | data[at + 2] << 8
        flags = data[at + FLAGS_AT] if size > MOVE_BYTES else 0
        game_id = version.game_id
        if not game_id:
            game_id = read_number(data, at + GAME_ID_AT) if size == FIRST_MOVE_BYTES else 0
            if flags or not self._may_begin(game_id):
                return False
        game = self.game
        if not flags:
            # This is `allows`, written out because every relayed move passes here.
            if cell >= self.board.size or game.is_over() or not game.allows(cell, move):
                return False
            self._before.copy_from(self)
        elif not self._prepare(flags, cell, move, data, at, size):
            return False
        if flags != TAKES_BACK:
            game.apply(cell, move)
            draws = data[at + DRAWS_AT] | data[at + DRAWS_AT + 1] << 8 if size > MOVE_BYTES else 0
            self.journal.record(self._before.cells, self.board, cell, draws)
        self.log.push(version.hash, result, data, at, size)
        version.advance(result, game_id, data[at + WEIGHT_AT])
        return True

    def _may_begin(self, game_id: int) -> bool:
        if self.problem or self.game.plays_in_real_time:
            return False
        return game_id != 0 and not self.reset_games.holds(game_id)

    def _prepare(
        self, flags: int, cell: int, move: int, data: bytearray, at: int, size: int
    ) -> bool:
        """Take back the last move, or reshape the board for this one. A failure changes nothing."""
        if flags == TAKES_BACK:
            if not self.journal.depth():
                return False
            self._before.copy_from(self)
            done = self.journal.take_back(self.board) and self.game.is_sound()
        elif size == FIRST_MOVE_BYTES and self.try_shape(flags):
            done = self._shape == read_number(data, at + GAME_ID_AT) and self.allows(cell, move)
        else:
            return False
        if not done:
            self._roll_back()
        return done

    def _roll_back(self) -> None:
        self.copy_from(self._before)
        self.board.reindex()

    @micropython.viper
    def _fold_spots(self, digest: int) -> int:
        spots = ptr16(self.board.spots)
        for cell in range(int(self.board.size)):
            digest = int(fold(digest, spots[cell] + 1))
        return digest
