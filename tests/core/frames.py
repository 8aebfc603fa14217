"""Frames built the slow way, straight from docs/protocol.md."""

import struct

from hexcore.comms.wire import HEAD_AT, KIND_MASK


def crc16(data):
    crc = 0xFFFF
    for byte in data:
        crc ^= byte << 8
        for _ in range(8):
            crc = (crc << 1 ^ 0x1021 if crc & 0x8000 else crc << 1) & 0xFFFF
    return crc


def envelope(body):
    counted = bytes([len(body)]) + body
    return b"\xa5" + counted + crc16(counted).to_bytes(2, "big")


def frame(kind_and_flags, tag, payload=b"", version=2):
    return envelope(struct.pack("<BI", version << 5 | kind_and_flags, tag) + payload)


def mix(digest, words):
    for word in words:
        digest = (digest & 0x7FFF) * 32070 + (digest >> 15) + word
    return digest


def seal(digest, data):
    """The function that the manual calls `bytes`."""
    for byte in data:
        digest = mix(digest, [byte])
        digest ^= digest >> 11
    return digest


def status_payload(
    tile_id, place, survey, live, choice, state_hash, reset_id=0, sleep=0, flags=0, game=None
):
    """`survey` is (number, starter), and `choice` (rules, options, revision).

    `game` is (id, moves, weight, size, check, anchor, journal chunks, anchored tiles).
    """
    payload = struct.pack("<IH6I", tile_id, place, survey[1], state_hash, *choice, reset_id)
    payload += survey[0].to_bytes(3, "little") + sleep.to_bytes(3, "little") + bytes((live, flags))
    if game:
        game_id, moves, weight, size, check, anchor, chunks, anchored_tiles = game
        payload += struct.pack("<I", game_id) + moves.to_bytes(3, "little")
        payload += weight.to_bytes(3, "little")
        payload += struct.pack("<BHHB", size, check, anchor | chunks << 12, anchored_tiles)
    return payload


def fold(digest, *numbers):
    return mix(digest, [half for number in numbers for half in (number & 0x7FFF, number >> 15)])


def kind_of(flight):
    return flight.data[HEAD_AT] & KIND_MASK
