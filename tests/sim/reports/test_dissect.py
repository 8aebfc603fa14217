"""Decoding datagrams into words."""

from random import Random

import pytest

from hexcore.comms import wire
from hexsim.reports.dissect import KINDS, dissect
from tests.play import Cluster


def frame(head, payload=b"", tag=0x1234):
    data = bytearray(wire.PAYLOAD_AT) + payload + bytes(2)
    wire.encode(data, head, tag, len(payload))
    return data


@pytest.fixture(scope="module")
def traffic():
    flights = []
    cluster = Cluster(prepare=lambda table: table.on_datagram.append(flights.append))
    cluster.do("click 5", "click 1", "reboot 9")
    return cluster, [dissect(flight.data) for flight in flights]


def test_all_that_tiles_send_is_understood(traffic):
    flights = []
    live = Cluster("2x1", "puddle", prepare=lambda table: table.on_datagram.append(flights.append))
    live.do("click 1", "wait 300")
    datagrams = traffic[1] + [dissect(flight.data) for flight in flights]
    assert {datagram.kind for datagram in datagrams} == {*KINDS.values(), "live"} - {"extension"}
    assert "live (ask): says 0, and 1 shouts" in map(str, datagrams)


def test_the_words_match_what_the_tiles_hold(traffic):
    cluster, datagrams = traffic
    core = cluster.tiles[5].core
    game_id = core.node.replica.version.game_id
    first_move = next(datagram for datagram in datagrams if datagram.kind == "move")
    assert first_move.meaning.startswith(f"cell {core.insight().cell}, move 0x")
    assert first_move.meaning.endswith(f"starts game {game_id:08x}")
    assert any(
        f"tile {core.node.tile_id:08x}" in d.meaning and f"{game_id:08x} at move 2" in d.meaning
        for d in datagrams
    )


def test_a_datagram_is_described_in_one_line():
    assert str(dissect(frame(wire.MOVE | wire.ASK, b"\4\x0a\0\x09"))) == (
        "move (ask): cell 4, move 0x000a"
    )
    cells = frame(wire.CELLS, bytes((2, 0, 1, 0, 3 | 2 << 5, 0)))
    assert str(dissect(cells)) == "cells: spots 3,2; sent 2, heard 1"


def test_any_cut_or_flipped_bit_is_damage():
    sound = frame(wire.MOVE, b"\4\x0a\0\x09")
    for size in range(len(sound)):
        assert dissect(sound[:size]).kind == "damaged"
    for bit in range(8 * len(sound)):
        flipped = bytearray(sound)
        flipped[bit // 8] ^= 1 << bit % 8
        assert dissect(flipped).kind == "damaged"


def test_another_protocol_version_is_foreign():
    assert dissect(frame(0xE0)).kind == "foreign"


def test_a_sound_crc_over_nonsense_is_that_kind_or_damage():
    rng = Random(1)
    for kind in range(8):
        for size in range(56):
            assert dissect(frame(kind, rng.randbytes(size))).kind in (
                KINDS[kind],
                "live",
                "damaged",
            )
