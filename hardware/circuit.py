"""Every part of the board, with its nets and its place. docs/circuit.md explains the circuit.

`python -m hardware.make` derives the KiCad files and the factory's files from this.
"""

from dataclasses import dataclass, field

from hardware import catalog, geometry, pico
from hardware.catalog import Component
from hardware.geometry import OPTIC_OFFSET, Point, turned

REVISION = 2
# GPIO numbers. The firmware's default pins are generated from these.
EMITTERS = (2, 3, 4, 5, 6, 7)
RECEIVERS = (8, 9, 10, 11, 12, 13)
PIXELS, BUTTON, OFF = 14, 15, 16
POWER_NETS = ("CELL", "VBAT", "VSW", "VPIX", "VSYS", "VBUS", "+3V3", "GND")
# The Pico's grounds are joined inside it, so soldering these two is enough.
SOLDERED_GROUND_PINS = (18, 38)


@dataclass(frozen=True)
class Part:
    reference: str
    component: Component
    nets: dict[str, str] = field(hash=False)  # By pad number.
    x: float
    y: float
    angle: float  # Degrees anticlockwise, as in KiCad.

    @property
    def is_underneath(self) -> bool:
        return self.component is catalog.PICO

    def on_board(self, x: float, y: float) -> Point:
        """Where a point of the part's footprint lies on the board."""
        x, y = turned(-self.angle, -x if self.is_underneath else x, y)
        return self.x + x, self.y + y


# A row describes one part. It has the reference, the component, the net of each pad in turn ("-"
# for none) and the place. The place is how far to the right, how far out from the middle of the
# board, and the angle.
_Row = tuple[str, Component, str, tuple[float, float, float]]


def _placed(bearing: float, *rows: _Row) -> list[Part]:
    """Makes parts from rows whose places are relative to the face or corner at this bearing."""
    return [
        Part(
            reference,
            component,
            {str(pad): net for pad, net in enumerate(nets.split(), 1) if net != "-"},
            *turned(bearing, along, out),
            (angle - bearing) % 360,
        )
        for reference, component, nets, (along, out, angle) in rows
    ]


def _face(n: int) -> list[Part]:
    emitter, receiver = f"GP{EMITTERS[n]}", f"GP{RECEIVERS[n]}"
    next_pixel = f"DIN{n + 1}" if n < 5 else "-"
    return _placed(
        60 * n,
        (f"D1{n}", catalog.EMITTER, f"GND LED{n}", (OPTIC_OFFSET, 23.1, 0)),
        (f"R1{n}", catalog.R_240, f"{emitter} LED{n}", (3.6, 20.8, 180)),
        (f"Q1{n}", catalog.RECEIVER, f"+3V3 EYE{n}", (-OPTIC_OFFSET, 23.1, 0)),
        (f"R2{n}", catalog.R_750, f"EYE{n} GND", (-3.6, 20.8, 180)),
        (f"R5{n}", catalog.R_47, f"EYE{n} BASE{n}", (-3, 19.1, 0)),
        (f"Q2{n}", catalog.NPN, f"BASE{n} GND {receiver}", (0, 19.8, 0)),
        (f"R3{n}", catalog.R_10K, f"+3V3 {receiver}", (3, 19.1, 180)),
        (f"D2{n}", catalog.PIXEL, f"VPIX {next_pixel} GND DIN{n}", (0, 15, 180)),
        (f"C2{n}", catalog.C_100N, "VPIX GND", (4.3, 15.4, 90)),
    )


def _pico() -> list[Part]:
    gpios = (*EMITTERS, *RECEIVERS, PIXELS, BUTTON, OFF)
    used = {*POWER_NETS, *(f"GP{gpio}" for gpio in gpios)}
    nets = " ".join(name if name in used else "-" for name in pico.PIN_NAMES.values())
    return _placed(0, ("U1", catalog.PICO, nets, (0, geometry.PICO_SHIFT, 0)))


def _pixel_data() -> list[Part]:
    """U3 raises the data level. On USB the pixels have 5 V, and 3.3 V would be too low for them."""
    return _placed(
        150,
        ("U3", catalog.LEVEL_SHIFTER, f"- GP{PIXELS} GND DATA VPIX", (0, 15, 0)),
        ("C6", catalog.C_100N, "VPIX GND", (1, 17.6, 180)),
    ) + _placed(0, ("R4", catalog.R_470, "DATA DIN0", (-4.3, 15.4, 270)))


def _reverse_protection() -> list[Part]:
    """Q7 joins the cell to VBAT only while Q8 sees a positive voltage at the socket.

    A cell whose own protection has tripped shows no voltage, so Q7 would never turn on. Q9 and R63
    pass the charger's voltage to such a cell, which resets its protection.
    """
    return _placed(
        geometry.CELL_CORNER,
        ("J1", catalog.CELL_SOCKET, "GND CELL", (0, 24.8, 180)),
        ("Q7", catalog.PMOS, "CELL_GATE VBAT CELL", (0, 15.2, 90)),
        ("C7", catalog.C_100N, "CELL GND", (0, 18.6, 0)),
    ) + _placed(
        30,
        ("Q8", catalog.NMOS, "CELL GND CELL_GATE", (0, 14.4, 0)),
        ("R62", catalog.R_1M, "VBAT CELL_GATE", (-1, 17.2, 0)),
        ("Q9", catalog.PMOS, "GND VBAT WAKE", (0, 20.6, 0)),
        ("R63", catalog.R_47K, "CELL WAKE", (0, 23.8, 0)),
    )


def _charger() -> list[Part]:
    """R6 sets a charge of 100 mA. R8 keeps leakage from holding VBUS up with no cable in."""
    return _placed(
        330,
        ("U2", catalog.CHARGER, "STAT GND VBAT VBUS PROG", (0, 23.6, 0)),
        ("R6", catalog.R_10K, "PROG GND", (3.2, 24.6, 270)),
        ("C3", catalog.C_10U, "VBAT GND", (-1.2, 19.2, 270)),
        ("C4", catalog.C_10U, "VBUS GND", (1.2, 19.2, 270)),
        ("R8", catalog.R_4K7, "VBUS GND", (0, 14.6, 180)),
        ("R64", catalog.R_1K, "VBUS CHARGING", (-2.6, 27.6, 180)),
        ("D7", catalog.RED_LED, "STAT CHARGING", (-2.2, 29.4, 180)),
        ("R65", catalog.R_1K, "STAT FULL", (2.6, 27.6, 0)),
        ("D8", catalog.GREEN_LED, "GND FULL", (2.2, 29.4, 0)),
    )


def _latch() -> list[Part]:
    """The power switch. S2 pulls GATE low, which turns on Q3 and so joins the cell to the tile.

    Q30 and Q4 then hold each other on, and GATE low, until S3 or Q5 discharges C5. The feedback
    comes from Q30 and not from the load, whose capacitors would set the latch again.
    """
    return _placed(
        0,
        ("S2", catalog.BUTTON, "KEY GND", (0, 0, 0)),
        ("D3", catalog.DIODE, f"KEY GP{BUTTON}", (6, -0.4, 270)),
        ("D4", catalog.DIODE, "KEY GATE", (-6, 0, 90)),
        ("Q3", catalog.PMOS, "GATE VBAT VSW", (-2.8, 6.4, 180)),
        ("R7", catalog.R_100K, "VBAT GATE", (0, 9.6, 0)),
        ("Q30", catalog.PMOS, "GATE VBAT FEEDBACK", (2.8, 6.4, 0)),
        ("R9", catalog.R_10K, "FEEDBACK HOLD", (4.4, -5.6, 270)),
        ("Q4", catalog.NMOS, "HOLD GND GATE", (0, -5.6, 180)),
        ("R61", catalog.R_100K, "HOLD GND", (1.6, -8.8, 0)),
        ("C5", catalog.C_1U, "HOLD GND", (-1.6, -8.8, 180)),
    ) + _placed(
        210,
        ("Q5", catalog.NMOS, f"GP{OFF} GND HOLD", (0, 14.6, 0)),
        ("R60", catalog.R_4K7, f"GP{OFF} GND", (0, 18, 0)),
        ("S3", catalog.BUTTON, "HOLD GND", (0, 26, 90)),
    )


def _load_sharing() -> list[Part]:
    """On USB, D6 feeds the tile and Q6 cuts off the cell, so that the charger can finish.

    R66 discharges C1 when the tile is off, so that the pixels reset.
    """
    return _placed(
        270,
        ("Q6", catalog.PMOS, "VBUS VPIX VSW", (0, 14.4, 0)),
        ("D6", catalog.SCHOTTKY, "VPIX VBUS", (0, 18.8, 0)),
        ("D5", catalog.SCHOTTKY, "VSYS VPIX", (0, 22.8, 180)),
        ("C1", catalog.C_10U, "VPIX GND", (0, 10.4, 0)),
        ("R66", catalog.R_4K7, "VPIX GND", (3.6, 9, 0)),
    )


def _test_points_and_holes() -> list[Part]:
    parts = _placed(
        150,
        ("TP1", catalog.TEST_POINT, "GND", (-1.8, 23.2, 0)),
        ("TP2", catalog.TEST_POINT, "VPIX", (0, 20.4, 0)),
    ) + _placed(90, ("TP3", catalog.TEST_POINT, "VBAT", (0, 11, 0)))
    for number, corner in enumerate(geometry.SCREW_CORNERS, 1):
        parts += _placed(
            corner, (f"H{number}", catalog.SCREW_HOLE, "", (0, geometry.SCREW_RADIUS, 0))
        )
    return parts


PARTS = {
    part.reference: part
    for block in (
        *map(_face, range(6)),
        _pico(),
        _pixel_data(),
        _reverse_protection(),
        _charger(),
        _latch(),
        _load_sharing(),
        _test_points_and_holes(),
    )
    for part in block
}
NETS = tuple(sorted({net for part in PARTS.values() for net in part.nets.values()}))
SOLDERED_PICO_PINS = tuple(
    int(pad)
    for pad, net in PARTS["U1"].nets.items()
    if net != "GND" or int(pad) in SOLDERED_GROUND_PINS
)
HAND_JOINTS = len(SOLDERED_PICO_PINS) + 2 * (len(EMITTERS) + len(RECEIVERS))
