"""The words that a tile loads into PIO, run on rp2040py's PIO. No firmware image is needed."""

import inspect
import random
import re

import adafruit_pioasm
import pytest
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.simulator import Simulator

from hexcore.comms import wire
from hexdevice.drivers import uart_program
from hexdevice.drivers.uart_program import CYCLES_PER_BIT, WIRE_WORDS, WORDS

EMITTER, RECEIVER = 2, 8
FRAME_BITS = 180
# Datasheet sections 2.19.6 and 3.7.
EMITTER_CTRL, FUNCTION_PIO0 = 0x40014004 + 8 * EMITTER, 6
RECEIVER_PAD, INPUT_ENABLE = 0x4001C004 + 4 * RECEIVER, 0x40
INSTRUCTIONS, EXECCTRL, EXECUTE, PINCTRL = 0x50200048, 0x502000CC, 0x502000D8, 0x502000DC
CTRL, ENABLE_IN_PHASE = 0x50200000, 0x101
SET_PINDIRS_OUT = 0xE081


class Face:
    """One state machine, set up as `faces` does. Times are in bits at the true rate."""

    def __init__(self, speed=1.0, phase=0.0, words=WORDS):
        self.mcu = mcu = Simulator().rp2040
        for at, word in enumerate(words):
            mcu.write_uint32(INSTRUCTIONS + 4 * at, word)
        mcu.write_uint32(EXECCTRL, RECEIVER << 24 | (len(WORDS) - 1) << 12)
        mcu.write_uint32(PINCTRL, 1 << 26 | 1 << 20 | RECEIVER << 15 | EMITTER << 5 | EMITTER)
        if words is WORDS:
            mcu.write_uint32(EXECUTE, SET_PINDIRS_OUT)
        mcu.write_uint32(EMITTER_CTRL, FUNCTION_PIO0)
        mcu.write_uint32(RECEIVER_PAD, INPUT_ENABLE)
        mcu.write_uint32(CTRL, ENABLE_IN_PHASE)
        self.machine = mcu.pio[0].machines[0]
        self.cycle = 1 / CYCLES_PER_BIT / speed
        self.now = phase
        self.unsent = bytearray()
        self.heard = bytearray()
        self.lit_until = -1.0

    @property
    def lit(self):
        return self.mcu.gpio[EMITTER].value == GPIOPinState.HIGH

    def step(self, light):
        if self.unsent and not self.machine.tx_fifo.full:
            self.machine.write_fifo(self.unsent.pop(0) * 0x01010101)  # As byte-wide DMA does.
        self.mcu.gpio[RECEIVER].set_input_value(not light)
        self.mcu.pio[0].advance(1)
        if not self.machine.rx_fifo.empty:
            self.heard.append(self.machine.read_fifo())
        self.now += self.cycle
        if self.lit:
            self.lit_until = self.now


def run(faces, bits, stray=lambda face, now: False, afterglow=0.0):
    """Every receiver sees every emitter, its own too, and goes on seeing it for `afterglow`."""
    end = faces[0].now + bits
    while (face := min(faces, key=lambda face: face.now)).now < end:
        seen = any(other.lit or face.now < other.lit_until + afterglow for other in faces)
        face.step(seen or stray(face, face.now))


def frame(seed):
    data = bytearray(random.Random(seed).randbytes(wire.MAX_FRAME_BYTES))
    return data[: wire.encode(data, wire.MOVE, seed, 8)]


def test_each_word_is_what_the_assembly_in_its_comment_assembles_to():
    source = re.findall(r"0x\w{4},  # (\w+:)?(.*)", inspect.getsource(uart_program))
    for words, listing in ((WORDS, source[:25]), (WIRE_WORDS, source[:19] + source[25:])):
        lines = [line for label_and_code in listing for line in label_and_code]
        assert tuple(adafruit_pioasm.assemble("\n".join(lines))) == words
        assert len(words) <= 32


def test_bytes_leave_back_to_back_as_8n1_with_a_dark_idle_line():
    face = Face()
    face.unsent += b"\x01\xa5\x00\xff"
    lights = ""
    for _ in range(42 * CYCLES_PER_BIT):
        face.step(False)
        lights += "#" if face.lit else "."
    bits = "#.#######." + "#.#.##.#.." + "#########." + "#........."
    assert lights.strip(".") == "".join(bit * CYCLES_PER_BIT for bit in bits).rstrip(".")


@pytest.mark.parametrize("speed", [0.98, 1.0, 1.02])
@pytest.mark.parametrize("afterglow", [0.0, 0.15])
def test_two_faces_exchange_frames_and_do_not_hear_themselves(speed, afterglow):
    one, other = faces = Face(), Face(speed, phase=0.013)
    for sender, data in ((one, frame(1) + frame(2)), (other, frame(3) + frame(4))):
        run(faces, 1)
        sender.unsent += data
        run(faces, 2 * FRAME_BITS, afterglow=afterglow)
    assert (other.heard, one.heard) == (frame(1) + frame(2), frame(3) + frame(4))


def test_every_byte_arrives_from_a_faster_clock_with_no_pause_between():
    one, other = faces = Face(1.02), Face()
    run(faces, 1)
    one.unsent += bytes(range(256))
    run(faces, 2560)
    assert other.heard == bytes(range(256))


def test_a_frame_is_lost_when_the_clocks_are_8_percent_apart():
    one, other = faces = Face(), Face(1.08)
    run(faces, 1)
    one.unsent += frame(1)
    run(faces, FRAME_BITS)
    assert other.heard != frame(1)


@pytest.mark.parametrize("width", [0.05, 0.2, 0.4])
def test_a_glitch_is_no_byte_and_the_frame_just_after_it_arrives(width):
    one, other = faces = Face(), Face(1.02)
    run(faces, 20.6, stray=lambda _, now: now % 2 < width)
    one.unsent += frame(3)
    run(faces, FRAME_BITS)
    assert (other.heard, one.heard) == (frame(3), b"")


def test_a_flash_within_a_frame_leaves_the_next_frame_whole():
    one, other = faces = Face(), Face(0.98)
    run(faces, 1)
    one.unsent += frame(4)
    run(faces, FRAME_BITS, stray=lambda _, now: 48.3 < now < 52.1)
    assert other.heard != frame(4)
    other.heard.clear()
    one.unsent += frame(5)
    run(faces, FRAME_BITS)
    assert other.heard == frame(5)


def test_a_line_stuck_lit_gives_no_bytes_still_sends_and_then_recovers():
    blinded, other = faces = Face(), Face(1.02)

    def sun(face, _):
        return face is blinded

    run(faces, 100, stray=sun)
    blinded.unsent += frame(6)
    run(faces, FRAME_BITS, stray=sun)
    assert (other.heard, blinded.heard) == (frame(6), b"")
    run(faces, 1)
    other.unsent += frame(7)
    run(faces, FRAME_BITS)
    assert blinded.heard == frame(7)


def test_over_a_wire_the_pin_is_pulled_low_for_the_same_bits_and_never_driven_high():
    light, wired = Face(), Face(words=WIRE_WORDS)
    lit, pulled = "", ""
    for face in (light, wired):
        face.unsent += b"\x01\xa5\x00\xff"
    for _ in range(42 * CYCLES_PER_BIT):
        light.step(False)
        wired.step(False)
        assert not wired.lit
        lit += "#" if light.lit else "."
        pulled += "#" if wired.mcu.pio[0].pin_directions >> EMITTER & 1 else "."
    assert "#" in lit and pulled == lit
