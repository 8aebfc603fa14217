"""Games on emulated chips."""

from hexcore.comms import wire
from hexsim.world.infrared import BITS_PER_BYTE
from tests.device.emulator import usb
from tests.device.emulator.chips import BOOT_MS, Emulator
from tests.device.emulator.flashing import with_settings
from tests.device.guest import Guest, counters


def moves_sent(chip, face, other, other_face):
    """Counts the moves sent on a face, except any that collided with the other face's bytes.

    A move that collides with a heartbeat is lost, so it is right for the tile to send it again.
    """
    sent = [(at_ms, byte) for at_ms, on, byte in chip.sent if on == face]
    against = [at_ms for at_ms, on, _ in other.sent if on == other_face]
    data = bytearray(byte for _, byte in sent)
    byte_ms = 1000 * BITS_PER_BYTE / chip.baud
    at, moves = 0, 0
    while (at := wire.find_frame(data, at, len(data))) + wire.HEAD_AT < len(data):
        end = at + data[at + wire.LENGTH_AT] + wire.ENVELOPE_BYTES
        if data[at + wire.HEAD_AT] & wire.KIND_MASK == wire.MOVE:
            began_ms, ended_ms = sent[at][0], sent[end - 1][0] + byte_ms
            moves += not any(began_ms - byte_ms < at_ms < ended_ms for at_ms in against)
        at = end
    return moves


def test_a_deployed_chip_takes_a_click_lights_its_pixels_and_allocates_nothing(emulator, flash):
    chip = emulator.boot(flash)
    guest = Guest(chip, emulator.now_ms, "3x3", 5)
    counters(chip, guest.run)
    guest.wait_for_map()
    blank = chip.wire
    guest.click(5)
    guest.run(700)
    assert sum(chip.wire) > 2 * sum(blank)
    for number in (1, 4, 2, 6):
        guest.click(number)
    assert guest.board() == [2, 2, 0, 1, 1, 1, 0, 0, 0]
    seen = counters(chip, guest.run)
    assert (seen["up"], seen["allocated_bytes"], seen["crashes"]) == ([True] * 6, 0, 0)

    status = usb.hextiles(chip, "status")
    assert "texas3step at 38400 baud, awake" in status.stdout, status.stderr


def test_chips_linked_by_light_exchange_claims_with_clocks_2_percent_apart(emulator, flash):
    """There are three, as two tiles are too few for a line and would take no claim."""
    left, middle, right = chips = [emulator.add(flash, speed=speed) for speed in (0.99, 1.01, 0.99)]
    left.join(5, middle, 1, afterglow_us=2)
    middle.join(4, right, 0, afterglow_us=2)
    for face in (1, 4):
        middle.aim(face, middle, face)  # Its own reflection.
    emulator.wait_for(lambda: all(chip.sent for chip in chips), BOOT_MS)
    linked = [face in (1, 4) for face in range(6)]
    emulator.wait_for(lambda: counters(middle, emulator.run)["up"] == linked, 3000, step_ms=200)
    emulator.run(200)

    left.click()
    right.click()  # Its neighbour passes this on only if it follows the first claim.
    emulator.run(700)
    assert [moves_sent(left, 5, middle, 1), moves_sent(middle, 4, right, 0)] == [1, 1]
    assert [moves_sent(right, 0, middle, 4), moves_sent(middle, 1, left, 5)] == [1, 1]
    # The only line now holds both colours, so every tile calls the draw and shows them both.
    assert left.wire == middle.wire == right.wire
    assert len({left.wire[at : at + 3] for at in range(0, 18, 3)} - {bytes(3)}) == 2


def test_a_chip_keeps_a_game_through_a_power_cycle(emulator, flash):
    """Its neighbours lose their records, so the game can come only from the chip's flash."""
    chip = emulator.boot(flash)
    guest = Guest(chip, emulator.now_ms, "3x3", 5)
    guest.wait_for_map()
    for number in (5, 1, 4):
        guest.click(number)
    guest.run(5000)
    seen = counters(chip, guest.run)
    assert (seen["up"], seen["crashes"]) == ([True] * 6, 0)
    with Emulator() as later:
        again = Guest(later.boot(chip.flash()), later.now_ms, "3x3", 5)
        again.wait_for(lambda: all(host.insight.version.moves for host in again.hosts))
        again.run(1000)
        assert again.board() == [2, 0, 0, 1, 1, 0, 0, 0, 0]


def test_two_chips_play_a_live_game(emulator, flash):
    flash = with_settings(flash, game="stepstones")
    one, other = chips = [emulator.add(flash) for _ in range(2)]
    one.join(5, other, 1)
    emulator.wait_for(lambda: all(chip.sent for chip in chips), BOOT_MS)
    emulator.run(1500)

    def has_frog(chip):
        green, red, blue = (sum(chip.wire[part::3]) for part in range(3))
        return green > 3 * (red + blue)

    one.click()
    emulator.wait_for(lambda: has_frog(one) and not has_frog(other), 1000, step_ms=50)
    emulator.wait_for(lambda: has_frog(other) and not has_frog(one), 6000, step_ms=50)
    assert counters(other, emulator.run)["crashes"] == 0


def test_chips_play_over_wires_and_never_drive_one_high(emulator, flash):
    """There are three, as two tiles are too few for a line."""
    flash = with_settings(flash, link="wire")
    left, middle, right = chips = [emulator.add(flash, speed=speed) for speed in (0.99, 1.01, 0.99)]
    left.join(5, middle, 1)
    middle.join(4, right, 0)
    emulator.wait_for(lambda: all(chip.sent for chip in chips), BOOT_MS)
    emulator.run(1200)
    left.click()
    right.click()
    emulator.run(700)
    assert left.wire == middle.wire == right.wire
    assert len({left.wire[at : at + 3] for at in range(0, 18, 3)} - {bytes(3)}) == 2
    assert not any(chip.drove_high or any(chip.lit) for chip in chips)
