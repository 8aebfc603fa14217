"""Simulates the infrared link and the power latch with ngspice: `python -m hardware.spice`.

The makers publish no models of the optical parts. The phototransistor's has its datasheet's gain,
and is twice as slow as its typical figure, as no worst is given. `switching_us` repeats that test.
"""

import itertools
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hardware.circuit import FACE_OHMS, LATCH

BAUD = 38400
BYTES = b"\x55\x00\xff\x10\xef\xa5"  # Lone bits beside the longest runs, after a long dark.
GAP_CM = 0.7  # From the emitter's chip to the receiver's.
# The least, the typical and the most. No maximum is given for the TEFT4300, so it is assumed.
EMITTER_MW_PER_SR = (16, 36, 80)  # TSAL4400, at 100 mA.
RECEIVER_MA_PER_MW = (0.8, 3.2, 6.4)  # TEFT4300, for each mW/cm2.
AMBIENT_MW = (0, 0.02)  # Of infrared, in the shell's hole: none, and a bright room.
_PHOTO_GAIN = 500
_IDLE_US = 3000

Trace = NDArray[np.float64]
_MODELS = f"""
.model photo npn is=1e-13 bf={_PHOTO_GAIN} br=2 cjc=15p cje=90p tf=0.25n tr=300n vaf=100
.model ir d is=2e-13 n=1.9 rs=1.2
"""


@dataclass(frozen=True)
class Corner:
    emitter: float
    receiver: float
    ambient_mw: float
    skew: int = 0  # With 1, resistors, supply and Q2's gain all weaken the signal. -1 strengthens.


def _run(netlist: str, end_us: float, step_us: float, nodes: str) -> Trace:
    """Columns of microseconds, and then of each node's volts."""
    with tempfile.TemporaryDirectory() as folder:
        control = f"set wr_singlescale\ntran {step_us}u {end_us}u 0 {step_us}u\nwrdata out {nodes}"
        Path(folder, "in").write_text(f"tile\n{netlist}\n.control\n{control}\n.endc\n.end\n")
        done = subprocess.run(["ngspice", "-b", "in"], cwd=folder, capture_output=True, text=True)
        if not Path(folder, "out").exists():
            raise RuntimeError(done.stdout + done.stderr)
        trace: Trace = np.loadtxt(Path(folder, "out"))
    trace[:, 0] *= 1e6
    return trace


def switching_us() -> float:
    """The datasheet's test: 5 mA into 100 ohms, and the time to fall to a tenth. It gives 2.3."""
    light = f"ilight c b pwl(0 {5e-3 / _PHOTO_GAIN} 5u {5e-3 / _PHOTO_GAIN} 5.01u 0)"
    trace = _run(f"{_MODELS}\nv c 0 5\n{light}\nq c b e photo\nr e 0 100", 20, 0.02, "v(e)")
    return float(trace[trace[:, 1] < trace[0, 1] / 10][0, 0] - 5)


def margin_us(corner: Corner, baud: int = BAUD) -> float:
    """How far the firmware's worst sample lies from a wrong level. Negative if a bit is wrong."""
    bit_us, skew = 1e6 / baud, corner.skew
    bits = [bit for byte in BYTES for bit in (0, *(byte >> n & 1 for n in range(8)), 1)]
    supply = 3.3 * (1 - 0.03 * skew)
    points = ["0 0"]
    for at, (before, bit) in enumerate(itertools.pairwise([1, *bits])):
        start = _IDLE_US + at * bit_us
        points.append(f"{start}u {supply * (1 - before)} {start + 0.05}u {supply * (1 - bit)}")
    ohms = {name: value * (1 - 0.05 * skew) for name, value in FACE_OHMS.items()}
    per_mw = corner.receiver / 1000 / _PHOTO_GAIN
    netlist = f"""{_MODELS}
        .model small npn is=6.7f bf={200 - 100 * skew} br=0.7 cjc=3.6p cje=4.5p tf=0.3n tr=240n
        vcc vcc 0 {supply}
        vpin pin 0 pwl({" ".join(points)})
        r1 pin led {FACE_OHMS["emitter"] * (1 + 0.05 * skew) + 40}
        d1 led sense ir
        vsense sense 0 0
        flight vcc b vsense {corner.emitter / 0.1 / GAP_CM**2 * per_mw}
        iroom vcc b {corner.ambient_mw * per_mw + 1e-10}
        q1 vcc b eye photo
        r2 eye 0 {ohms["load"]}
        r5 eye base {ohms["base"]}
        q2 out base 0 small
        r3 vcc out {ohms["pull_up"]}
        cpin out 0 20p"""
    time, volts = _run(netlist, _IDLE_US + len(bits) * bit_us + 20, 0.25, "v(out)").T
    is_low, is_high = volts < 0.8, volts > 2.0  # What an RP2040's pin is sure of.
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


def corners() -> list[Corner]:
    ranges = (EMITTER_MW_PER_SR, RECEIVER_MA_PER_MW, AMBIENT_MW, (1, -1))
    return [Corner(*each) for each in itertools.product(*ranges)]


def worst_margins_us() -> dict[float, list[float]]:
    """For each emitter, the least margin with each receiver, over all the other corners."""
    margins = {corner: margin_us(corner) for corner in corners()}
    return {
        emitter: [
            min(us for c, us in margins.items() if (c.emitter, c.receiver) == (emitter, receiver))
            for receiver in RECEIVER_MA_PER_MW
        ]
        for emitter in EMITTER_MW_PER_SR
    }


def blinding_mw(receiver: float) -> float:
    """The least ambient light, in steps of a fifth, that spoils a typical emitter's bytes."""
    ambient_mw = AMBIENT_MW[1]
    while margin_us(Corner(EMITTER_MW_PER_SR[1], receiver, ambient_mw)) > 0:
        ambient_mw *= 1.2
    return ambient_mw


def latch_volts(cell: float, threshold: float) -> list[float]:
    """VPIX before a click of 60 ms, half a second after it, and a second after OFF goes high."""
    netlist = f"""
        .model small nmos vto={threshold} kp=0.2
        .model large pmos vto=-0.9 kp=8
        .model signal d is=4n n=1.9
        .model schottky d is=10u n=1.1
        .model contact sw vt=0.5 ron=1 roff=1e10
        vcell vbat 0 {cell}
        vfinger finger 0 pwl(0 0 100m 0 101m 1 160m 1 161m 0)
        s2 key 0 finger 0 contact
        d4 gate key signal
        r7 gate vbat {LATCH["gate"]}
        m3 vpix gate vbat vbat large
        c1 vpix 0 10.6u
        r8 vpix 0 {LATCH["bleed"]}
        d5 vpix vsys schottky
        cpico vsys 0 47u
        bpico vsys 0 i=0.025*(1+tanh(20*(v(vsys)-1.8)))/2+v(vsys)/100k
        r9 vpix hold {LATCH["charge"]}
        r61 hold 0 {LATCH["hold"]}
        c5 hold 0 1u
        m4 gate hold 0 0 small
        boff off 0 v=3.3*(1+tanh(5000*(time-0.8)))/2*(1+tanh(20*(v(vsys)-1.8)))/2
        m5 hold off 0 0 small
        .ic v(vpix)=0 v(hold)=0"""
    time, volts = _run(netlist, 1.8e6, 200, "v(vpix)").T
    return [float(volts[np.searchsorted(time, at_us)]) for at_us in (90e3, 700e3, 1.79e6)]


def main() -> None:
    print(f"The model turns off in {switching_us():.1f} us. Margins at {BAUD} baud, in us:")
    for emitter, row in worst_margins_us().items():
        print(f"  {emitter} mW/sr:", *(f"{us:5.1f}" for us in row))
    print("Blinded, in mW/cm2:", *(f"{blinding_mw(each):.2f}" for each in RECEIVER_MA_PER_MW))


if __name__ == "__main__":
    main()
