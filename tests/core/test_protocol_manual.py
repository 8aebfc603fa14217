"""A tile made only of what docs/protocol.md says joins real ones and plays."""

import struct

from hexsim.reports.outcome import outcome
from tests.core.frames import fold, frame, seal, status_payload
from tests.play import Cluster

BEACON, DIGEST, MOVE, CELLS, STATUS, WANT, CHUNK, EXTENSION = range(8)
ASK, ANSWER = 0x08, 0x10
STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def test_a_tile_written_from_the_manual():
    cluster = Cluster("2x1")
    table = cluster.table
    face = cluster.tiles[2].faces[-cluster.tiles[2].rotation % 6]  # The one that points right.
    heard = []
    table.on_datagram.append(lambda flight: flight.source is face and heard.append(flight.data))

    def exchange(data, kind):
        """Send a frame, and return the tag and payload of the first reply of this kind."""
        heard.clear()
        table.shine(face, data)
        table.run_for(700 if kind == BEACON else 60)
        reply = next(reply for reply in heard if reply[2] & 7 == kind)
        assert reply == frame(reply[2] & 0x1F, int.from_bytes(reply[3:7], "little"), reply[7:-2])
        return int.from_bytes(reply[3:7], "little"), bytes(reply[7:-2])

    assert exchange(b"", BEACON) == (0, b"")

    # A beacon makes the real tile send its status.
    words = "texas3step Texas3Step 1 length 3 4 5 6 grid auto hex square shape line group"
    choice = (seal(1, f"{words} fairness none swap corner trap".encode()), 0, 0)
    tag, status = exchange(frame(BEACON, 0), STATUS)
    assert tag == seal(2, status)
    peer_id, peer_place, starter, blank = struct.unpack_from("<IHII", status)
    survey = (int.from_bytes(status[30:33], "little"), starter)
    assert blank == fold(1, *choice)
    assert status == status_payload(peer_id, peer_place, survey, 2, choice, blank)

    # Take the place beside it, and answer with a status in its survey.
    dq, dr = STEPS[peer_place >> 10 & 7]
    spot = ((peer_place >> 5) + dr) % 32 << 5 | (peer_place + dq) % 32
    own_id, own_place = 12345, spot | ((peer_place >> 10 & 7) + 3) % 6 << 10 | 4 << 13
    own_name, peer_name = fold(4, own_id), fold(peer_place >> 13, peer_id)
    own_key = fold(1, *survey, 0, own_place & 0x1FFF, own_name)
    peer_key = fold(1, *survey, 0, peer_place & 0x1FFF, peer_name)
    status = status_payload(own_id, own_place, survey, 1, choice, blank)
    exchange(frame(STATUS | ASK | ANSWER, seal(2, status), status), STATUS)

    # Exchange the lists of spots.
    cells = struct.pack("<3H", 1, 0, spot)
    tag, cells = exchange(frame(CELLS | ASK, own_key ^ blank ^ seal(1, cells), cells), CELLS)
    assert tag == peer_key ^ blank ^ seal(1, cells)
    sent_up_to, heard_up_to, *spots = struct.unpack("<4H", cells)
    assert (sent_up_to, heard_up_to) == (3, 1)
    cells = struct.pack("<2H", 1, sent_up_to)
    exchange(frame(CELLS | ASK, own_key ^ blank ^ seal(1, cells), cells), CELLS)

    # Make the first move of game 777, in colour 5.
    board = sorted([*(each & 0x3FF for each in spots), spot])
    claim = struct.pack("<BBBBBHI", board.index(spot), 0b0_001010, 0b1_101110, 3, 0, 0, 777)
    claimed = seal(fold(blank, *(each + 1 for each in board)), claim)
    assert exchange(frame(MOVE | ASK, own_name ^ claimed, claim), DIGEST)[0] == peer_key ^ claimed
    assert (outcome(table)["turn"], outcome(table)["colours"]) == (2, [5, None])

    # Fetch the board and the journal.
    tag, chunk = exchange(frame(WANT | ASK, claimed, b"\1"), CHUNK)
    assert tag == seal(claimed, chunk)
    assert list(struct.iter_unpack("<HB", chunk[1:])) == [
        (each | 1 << 10, 0b001010) if each == spot else (each, 0) for each in board
    ]
    cell = board.index(spot)
    owners, marks, data = (cell, 0, 1), (cell, 0, 1), (0, 0, 1, 0, 2)
    entry = bytes((*owners, *marks, *data)) + struct.pack("<BHH", 3, 0, 16)
    journal = struct.pack("<HBBB24x", len(entry), 1, 3, 0) + entry
    assert exchange(frame(WANT | ASK, claimed, b"\2"), CHUNK)[1] == b"\2" + journal

    # An unknown subtype is answered, and does not count as damage.
    bad_frames = cluster.tiles[2].insight.faces[face.index].bad_frames
    assert exchange(frame(EXTENSION | ASK, 0, b"\xf0 from a later version"), DIGEST)
    assert cluster.tiles[2].insight.faces[face.index].bad_frames == bad_frames

    # Undo the move, and then reset the game.
    undo = struct.pack("<BHBBH", 0, 0, 3, 1, 0)
    exchange(frame(MOVE | ASK, own_name ^ seal(claimed, undo), undo), DIGEST)
    assert (outcome(table)["turn"], cluster.tiles[1].insight.version.moves) == (1, 2)

    status = status_payload(own_id, own_place, survey, 3, choice, blank, reset_id=777)
    exchange(frame(STATUS | ASK, seal(2, status), status), STATUS)
    assert cluster.tiles[1].insight.version.game_id == 0
