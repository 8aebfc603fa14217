"""Simulates one infrared link, from the sender's pin to the receiver's.

The manufacturer publishes no models of the optical parts, so these are ours. The phototransistor's
model has its datasheet's gain. The datasheet gives only a typical speed, so to be safe the model is
twice as slow. `switching_us` measures that with the datasheet's own test circuit.
"""

import itertools
from dataclasses import dataclass

import numpy as np

from hardware.board_file import BoardFile
from hardware.spice.ngspice import transient

BAUD = 38400
# These follow a long dark period. They have single bits next to the longest runs of equal bits.
BYTES = b"\x55\x00\xff\x10\xef\xa5"
GAP_CM = 0.7  # From the emitter's chip to the receiver's, when two tiles touch.
# The least, the typical and the most. No maximum is given for the TEFT4300, so it is assumed.
EMITTER_MW_PER_SR = (16, 36, 80)  # TSAL4400, at 100 mA.
RECEIVER_MA_PER_MW = (0.8, 3.2, 6.4)  # TEFT4300, for each mW/cm2.
AMBIENT_MW = (0, 0.02)  # Of infrared, inside the shell's black hole: none, and a bright room.
_PIN_OHMS = 40
_PHOTO_GAIN = 500
_IDLE_US = 3000

_MODELS = f"""
.model photo npn is=1e-13 bf={_PHOTO_GAIN} br=2 cjc=15p cje=90p tf=0.25n tr=300n vaf=100
.model ir d is=2e-13 n=1.9 rs=1.2
"""


@dataclass(frozen=True)
class FaceCircuit:
    """The resistors of a face, in ohms, and the size of its tile."""

    emitter: float
    load: float
    base: float
    pull_up: float
    tolerance: float
    tile_cm: float

    @classmethod
    def of_board(cls, board: BoardFile) -> "FaceCircuit":
        emitter, load, base, pull_up = (board.parts[f"R{n}0"].quantity for n in (1, 2, 5, 3))
        return cls(emitter, load, base, pull_up, tolerance=0.01, tile_cm=6.53)


HAND_WIRED = FaceCircuit(emitter=270, load=1200, base=47, pull_up=4700, tolerance=0.05, tile_cm=9)


@dataclass(frozen=True)
class Corner:
    """One combination of the parts' tolerances and the conditions, at which to simulate."""

    emitter: float  # In mW/sr.
    receiver: float  # In mA for each mW/cm2.
    ambient_mw: float
    # With 1, the resistors, the supply and Q2's gain are all at the end of their tolerance that
    # weakens the signal. With -1 they all strengthen it, and with 0 they are nominal.
    skew: int = 0
    gap_cm: float = GAP_CM


def switching_us() -> float:
    """The time for 5 mA into 100 ohms to fall to a tenth. The datasheet's figure is 2.3 us."""
    light = f"ilight c b pwl(0 {5e-3 / _PHOTO_GAIN} 5u {5e-3 / _PHOTO_GAIN} 5.01u 0)"
    netlist = f"{_MODELS}\nv c 0 5\n{light}\nq c b e photo\nr e 0 100"
    time, volts = transient(netlist, 20, 0.02, "v(e)")
    return float(time[volts < volts[0] / 10][0] - 5)


def margin_us(link: FaceCircuit, corner: Corner, baud: int = BAUD) -> float:
    """How far the firmware's worst sample lies from a wrong level. Negative if a bit is wrong."""
    bit_us = 1e6 / baud
    bits = [bit for byte in BYTES for bit in (0, *(byte >> n & 1 for n in range(8)), 1)]
    netlist = _netlist(link, corner, bits, bit_us)
    time, volts = transient(netlist, _IDLE_US + len(bits) * bit_us + 20, 0.25, "v(out)")
    is_low, is_high = volts < 0.8, volts > 2.0  # An RP2040's guaranteed input levels.
    margin = bit_us / 2 if is_high[time < _IDLE_US].all() else -bit_us
    for first in range(0, len(bits), 10):
        falls = time[(time > _IDLE_US + first * bit_us) & (volts < 1.4)]
        for place, bit in enumerate(bits[first : first + 10]):
            sample = (falls[0] if len(falls) else time[0]) + (place + 0.5) * bit_us
            is_right = is_high if bit else is_low
            if not is_right[min(np.searchsorted(time, sample), len(time) - 1)]:
                return -1
            margin = np.abs(time[~is_right] - sample).min(initial=margin)
    return float(margin)


def _netlist(link: FaceCircuit, corner: Corner, bits: list[int], bit_us: float) -> str:
    supply, error = 3.3 * (1 - 0.03 * corner.skew), link.tolerance * corner.skew
    points = ["0 0"]
    for at, (before, bit) in enumerate(itertools.pairwise([1, *bits])):
        start = _IDLE_US + at * bit_us
        points.append(f"{start}u {supply * (1 - before)} {start + 0.05}u {supply * (1 - bit)}")
    base_amps_per_mw = corner.receiver / 1000 / _PHOTO_GAIN
    gain = 200 - 100 * corner.skew
    return f"""{_MODELS}
        .model small npn is=6.7f bf={gain} br=0.7 cjc=3.6p cje=4.5p tf=0.3n tr=240n
        vcc vcc 0 {supply}
        vpin pin 0 pwl({" ".join(points)})
        r1 pin led {link.emitter * (1 + error) + _PIN_OHMS}
        d1 led sense ir
        vsense sense 0 0
        flight vcc b vsense {corner.emitter / 0.1 / corner.gap_cm**2 * base_amps_per_mw}
        iroom vcc b {corner.ambient_mw * base_amps_per_mw + 1e-10}
        q1 vcc b eye photo
        r2 eye 0 {link.load * (1 - error)}
        r5 eye base {link.base * (1 - error)}
        q2 out base 0 small
        r3 vcc out {link.pull_up * (1 - error)}
        cpin out 0 20p"""


def worst_margins_us(link: FaceCircuit) -> dict[float, list[float]]:
    """For each emitter, the least margin with each receiver, over all the other corners."""
    others = list(itertools.product(AMBIENT_MW, (1, -1)))
    return {
        emitter: [
            min(margin_us(link, Corner(emitter, receiver, *other)) for other in others)
            for receiver in RECEIVER_MA_PER_MW
        ]
        for emitter in EMITTER_MW_PER_SR
    }


def is_heard_across_an_empty_place(link: FaceCircuit) -> bool:
    """Whether the strongest parts link across one tile's width, in the dark or in a bright room."""
    strongest = (EMITTER_MW_PER_SR[-1], RECEIVER_MA_PER_MW[-1])
    corners = (Corner(*strongest, mw, -1, GAP_CM + link.tile_cm) for mw in AMBIENT_MW)
    return any(margin_us(link, corner) > 0 for corner in corners)


def blinding_mw(link: FaceCircuit, receiver: float) -> float:
    """The least ambient light, in steps of 20%, that spoils a typical emitter's bytes."""
    ambient_mw = AMBIENT_MW[1]
    while margin_us(link, Corner(EMITTER_MW_PER_SR[1], receiver, ambient_mw)) > 0:
        ambient_mw *= 1.2
    return ambient_mw
