"""The circuit of a tile, described once. `python -m hardware.make` derives everything else.

Lengths are millimetres, seen from above with face 0 towards +y. Angles are degrees anticlockwise.
"""

import math
from dataclasses import dataclass, field

from hardware import footprints as shape
from hardware.footprints import Footprint

ACROSS_FLATS = 60
OPTIC_OFFSET = 4  # The emitter is this far right of a face's middle, seen from inside.
NOTCH = (3.6, 2.9)  # In the edge, for a lens: its width and its depth.
SCREW_CORNERS = (30, 150, 270)  # Clockwise from face 0.
SCREW_RADIUS = 28.5
CUT_CORNER = (90, 30.5)  # The cell's wires come up here: the corner, and the radius that is left.
PICO_SHIFT = 4  # Towards face 0, so that its socket reaches the outside.

EMITTERS = (2, 3, 4, 5, 6, 7)
RECEIVERS = (8, 9, 10, 11, 12, 13)
PIXELS, BUTTON, OFF = 14, 15, 16
FACE_OHMS = {"emitter": 270, "load": 1200, "base": 47, "pull_up": 4700}
LATCH = {"gate": 100_000, "charge": 47_000, "hold": 100_000, "bleed": 4700}


@dataclass(frozen=True)
class Part:
    name: str
    kind: str  # Which symbol draws it.
    value: str
    footprint: Footprint
    nets: dict[str, str] = field(hash=False)  # By pad.
    x: float
    y: float
    angle: float
    block: str
    cents: float  # Each, in a batch of ten tiles. An estimate.
    by_hand: bool = False


def ohms(value: int) -> str:
    return f"{value / 1000:g}k" if value >= 1000 else f"{value}R"


def turned(clockwise: float, along: float, out: float) -> tuple[float, float]:
    sine, cosine = math.sin(math.radians(clockwise)), math.cos(math.radians(clockwise))
    return round(along * cosine + out * sine, 4), round(out * cosine - along * sine, 4)


class _Block:
    """Parts that are placed together, in coordinates that are turned to a face or a corner."""

    def __init__(self, title: str, clockwise: float = 0) -> None:
        self.parts: list[Part] = []
        self._title = title
        self._clockwise = clockwise

    def add(
        self,
        name: str,
        what: tuple[str, str, Footprint, float],
        nets: str,
        at: tuple[float, float, float],
    ) -> None:
        """`nets` has one for each pad, in order, with - for none."""
        kind, value, footprint, cents = what
        pads = dict.fromkeys(pad.name for pad in footprint.pads)
        joined = {pad: net for pad, net in zip(pads, nets.split(), strict=True) if net != "-"}
        place = (*turned(self._clockwise, *at[:2]), (at[2] - self._clockwise) % 360)
        by_hand = footprint in (shape.LEADS, shape.PICO)
        self.parts.append(
            Part(name, kind, value, footprint, joined, *place, self._title, cents, by_hand)
        )


def _resistor(value: int) -> tuple[str, str, Footprint, float]:
    return "resistor", ohms(value), shape.SIZE_0402, 0.2


def _capacitor(value: str) -> tuple[str, str, Footprint, float]:
    is_small = value in ("100nF", "1uF")
    return "capacitor", value, shape.SIZE_0402 if is_small else shape.SIZE_0805, 1


_SMALL_FET = ("nmos", "BSS138", shape.SOT_23, 2)
_SMALL_DIODE = ("diode", "1N4148W", shape.SOD_123, 1)


def _face(n: int) -> _Block:
    block = _Block(f"Face {n}", 60 * n)
    emitter, receiver = f"GP{EMITTERS[n]}", f"GP{RECEIVERS[n]}"
    onward = f"DIN{n + 1}" if n < 5 else "-"
    out = ACROSS_FLATS / 2 - NOTCH[1] - 2
    for name, what, nets, at in (
        ("D1", ("led", "TSAL4400", shape.LEADS, 15), f"LED{n} GND", (OPTIC_OFFSET, out, 0)),
        ("R1", _resistor(FACE_OHMS["emitter"]), f"{emitter} LED{n}", (4.6, 20.6, 90)),
        ("Q1", ("photo", "TEFT4300", shape.LEADS, 25), f"3V3 EYE{n}", (-OPTIC_OFFSET, out, 0)),
        ("R2", _resistor(FACE_OHMS["load"]), f"GND EYE{n}", (-4.8, 20.6, 90)),
        ("R5", _resistor(FACE_OHMS["base"]), f"BASE{n} EYE{n}", (-3.2, 20.6, 90)),
        ("Q2", ("npn", "MMBT3904", shape.SOT_23, 1), f"BASE{n} GND {receiver}", (-0.3, 20.4, 0)),
        ("R3", _resistor(FACE_OHMS["pull_up"]), f"{receiver} 3V3", (2.8, 20.6, 90)),
        ("D2", ("pixel", "WS2812B", shape.PIXEL, 8), f"VPIX {onward} GND DIN{n}", (0, 15, 180)),
        ("C2", _capacitor("100nF"), "VPIX GND", (4.6, 15, 90)),
    ):
        block.add(f"{name}{n}", what, nets, at)
    return block


def _pico() -> _Block:
    block = _Block("Pico, on the underside")
    nets = " ".join(shape.PICO_PINS.values())
    block.add("U1", ("box", "Pico", shape.PICO, 400), nets, (0, PICO_SHIFT, 0))
    block.add("R4", _resistor(470), f"GP{PIXELS} DIN0", (-3, 10, 0))
    return block


def _cell() -> _Block:
    block = _Block("Cell and charger", CUT_CORNER[0])
    block.add("J1", ("box", "S2B-PH-SM4-TB", shape.JST_PH, 15), "GND VBAT -", (0, 24.8, 180))
    return block


def _charger() -> _Block:
    block = _Block("Cell and charger", 330)
    charger = ("box", "MCP73831T-2ACI/OT", shape.SOT_23_5, 70)
    block.add("U2", charger, "- GND VBAT VBUS PROG", (0, 25.4, 0))
    block.add("R6", _resistor(10_000), "GND PROG", (0, 28.2, 0))  # 100 mA.
    block.add("C3", _capacitor("10uF"), "VBAT GND", (-1.2, 21.6, 270))
    block.add("C4", _capacitor("10uF"), "VBUS GND", (1.2, 21.6, 270))
    return block


def _latch() -> _Block:
    """A press pulls GATE low. VPIX then keeps it low through Q4, until OFF empties C5."""
    block = _Block("Button and power latch")
    for name, what, nets, at in (
        ("S2", ("button", "TL3342F160QG", shape.BUTTON, 10), "KEY GND", (0, 0, 0)),
        ("D3", _SMALL_DIODE, f"KEY GP{BUTTON}", (-6.6, -0.2, 270)),
        ("D4", _SMALL_DIODE, "KEY GATE", (-3.2, 5, 180)),
        ("Q3", ("pmos", "AO3401A", shape.SOT_23, 4), "GATE VBAT VPIX", (2.6, 7.4, 0)),
        ("R7", _resistor(LATCH["gate"]), "GATE VBAT", (-1.4, 7.6, 270)),
        ("D5", ("schottky", "B5819W", shape.SOD_123, 2), "VSYS VPIX", (6.6, 3.6, 90)),
        ("C1", _capacitor("10uF"), "VPIX GND", (7.2, -2.4, 270)),
        ("R8", _resistor(LATCH["bleed"]), "VPIX GND", (9.4, 0.4, 270)),
        ("Q4", _SMALL_FET, "HOLD GND GATE", (2.8, -5.6, 0)),
        ("R9", _resistor(LATCH["charge"]), "HOLD VPIX", (3, -8.6, 0)),
        ("R61", _resistor(LATCH["hold"]), "GND HOLD", (0, -8.6, 0)),
        ("C5", _capacitor("1uF"), "GND HOLD", (0, -10.2, 0)),
        ("Q5", _SMALL_FET, f"GP{OFF} GND HOLD", (-2.8, -5.6, 0)),
        ("R60", _resistor(100_000), f"GP{OFF} GND", (-6, -5.6, 270)),
    ):
        block.add(name, what, nets, at)
    return block


PARTS = tuple(
    part
    for block in (*map(_face, range(6)), _pico(), _cell(), _charger(), _latch())
    for part in block.parts
)
NETS = tuple(sorted({net for part in PARTS for net in part.nets.values()}))
# What else goes into each tile, in cents for a batch of ten. These are estimates too.
OTHER_CENTS = {
    "Bare board": 50,
    "Assembly: set-up, stencil and loading fees": 270,
    "Protected cell, 400 mAh, with a JST PH plug": 300,
    "Twelve magnets, 5 x 2 mm": 60,
    "Three screws and filament": 50,
}


def hand_joints() -> int:
    return sum(len(part.nets) for part in PARTS if part.by_hand)


def outline() -> list[tuple[float, float]]:
    apothem, (width, depth) = ACROSS_FLATS / 2, NOTCH
    points = []
    for clockwise in range(0, 360, 60):
        for middle in (-OPTIC_OFFSET, OPTIC_OFFSET):
            left, right, floor = middle - width / 2, middle + width / 2, apothem - depth
            notch = ((left, apothem), (left, floor), (right, floor), (right, apothem))
            points += [turned(clockwise, *point) for point in notch]
        corner, tip = clockwise + 30, apothem * 2 / math.sqrt(3)
        if corner == CUT_CORNER[0]:
            half = (tip - CUT_CORNER[1]) * math.sqrt(3)
            points += [turned(corner, along, CUT_CORNER[1]) for along in (-half, half)]
        else:
            points.append(turned(corner, 0, tip))
    return points


def screws() -> list[tuple[float, float]]:
    return [turned(corner, 0, SCREW_RADIUS) for corner in SCREW_CORNERS]
