"""The loop loses no byte that its faces receive."""

from hexcore.comms import wire
from tests.device.guest import counters

# A face receives nothing while it sends, so these tests use this `prelude` to stop it from sending.
MUTE = "import hexdevice.drivers.faces as faces; faces.Face.send = lambda face, data, size: True"


def digests(count):
    frame = bytearray(wire.MAX_FRAME_BYTES)
    return frame[: wire.encode(frame, wire.DIGEST, 0, 0)] * count


def test_loses_no_byte_while_busy_for_20_ms_at_the_fastest_rate(home, switch_on):
    (home / "settings.txt").write_text("baud = 115200")
    tile = switch_on(baud=115200, prelude=MUTE)
    for _ in range(3):  # Round the end of the ring.
        tile.run(30)
        tile.stall(21)
        for face in range(6):
            tile.hear(face, digests(25), tile.now_ms + 1)
    tile.run(30)
    seen = counters(tile, tile.run)
    assert (seen["good_frames"], seen["bad_frames"]) == ([75] * 6, [0] * 6)


def test_a_ring_that_overflows_keeps_its_newest_frames(switch_on):
    tile = switch_on(prelude=MUTE)
    tile.run(30)
    tile.stall(200)
    tile.hear(0, digests(70), tile.now_ms + 1)
    tile.run(250)
    seen = counters(tile, tile.run)
    assert (seen["good_frames"][0], seen["bad_frames"][0]) == (256 // 9, 1)


def test_goes_on_listening_when_a_dma_count_runs_out(switch_on):
    tile = switch_on(prelude=MUTE + "; faces.BYTES_PER_RUN = 256")
    for _ in range(3):
        tile.hear(0, bytes(4) + digests(28), tile.now_ms + 10)
        tile.run(100)
    assert counters(tile, tile.run)["good_frames"][0] == 3 * 28
