"""The record that a tile keeps in flash. This makes one, and allocates; `restore` reads one.

A record is RECORD_HEADER, the ids of the games that were reset, any game in play, and a CRC-16.
The game is GAME_HEADER, the spots at which the table differs from the board, and then each chunk of
the snapshot after a byte for its size.
"""

from struct import pack

from hexcore.base.native import const
from hexcore.cluster.gaps import Gaps
from hexcore.cluster.node import Node
from hexcore.cluster.snapshot import write_chunk
from hexcore.comms.wire import MAX_FRAME_BYTES, PAYLOAD_AT, crc16
from hexcore.rules.grid import NO_CELL

RECORD_VERSION = const(1)
RECORD_HEADER = "<BII"  # Its version; the id and weight of a game that finished.
# The version's hash, rules, options, revision, id, moves and weight; the revision in the tile's
# settings; the number of cells and of journal chunks; the tile's spot; how many spots differ.
GAME_HEADER = "<8IBBHH"


def make_record(node: Node, gaps: Gaps, with_game: bool, revision: int) -> bytes:
    reset_games = node.replica.reset_games
    record = bytearray(
        pack(RECORD_HEADER, RECORD_VERSION, reset_games.finished_id, reset_games.finished_weight)
    )
    for game_id in reset_games.ids:
        record += pack("<I", game_id)
    if with_game:
        _add_game(record, node, gaps, revision)
    return bytes(record + pack(">H", crc16(record, 0, len(record))))


def _add_game(record: bytearray, node: Node, gaps: Gaps, revision: int) -> None:
    replica, topology = node.replica, node.topology
    version, board = replica.version, replica.board
    spots = []
    if gaps.absent or gaps.newcomers:
        spots = [spot for spot in board.spots[: board.size] if not topology.present[spot]]
        spots += [s for s in topology.spots[: topology.count] if board.cell_at[s] == NO_CELL]
    record += pack(
        GAME_HEADER,
        version.hash,
        version.rules,
        version.options,
        version.revision,
        version.game_id,
        version.moves,
        version.weight,
        revision,
        board.size,
        replica.journal.chunks(),
        topology.spot,
        len(spots),
    )
    for spot in spots:
        record += pack("<H", spot)
    frame = bytearray(MAX_FRAME_BYTES)
    for index in range(replica.chunks()):
        frame[PAYLOAD_AT - 1] = size = write_chunk(replica, index, frame)
        record += frame[PAYLOAD_AT - 1 : PAYLOAD_AT + size]
