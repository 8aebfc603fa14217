"""Where each symbol and wire goes on the schematic. `schematic` turns this into KiCad's file.

Places are in steps of 2.54 mm from a block's origin, with y upwards. A symbol's place is followed
by its angle and, if it is mirrored, by the axis.

A wire is a list of pins, such as Q7.3, and points, such as 11,10. A semicolon starts another
branch of the same net, and @ marks the point that carries the net's name. Pins that no wire
reaches are given the name of their net.
"""

from dataclasses import dataclass

from hardware.geometry import Point


@dataclass(frozen=True)
class Block:
    title: str
    origin: Point  # From the sheet's top left corner, to the right and downwards.
    top: float  # The height of the title above the origin.
    symbols: dict[str, str]
    wires: tuple[str, ...] = ()
    # Nets that are supplied only through a diode or a socket. Without a power flag, KiCad's
    # electrical rules would report that nothing drives them.
    power_flags: tuple[str, ...] = ()


def _face(n: int) -> Block:
    places = {"R1": "5,6 90", "D1": "11,3 90", "Q1": "17,8 0", "R2": "18,0.5 0"}
    places |= {"R5": "23,3 90", "Q2": "31,3 0", "R3": "32,8 0"}
    wires = (
        f"R1{n}.2 @7.5,6 11,6 D1{n}.2",
        f"Q1{n}.2 @18,4.5 18,3 R2{n}.1; 18,3 R5{n}.1",
        f"R5{n}.2 @25.5,3 Q2{n}.1",
        f"R3{n}.2 32,6 Q2{n}.3; 32,6 @36,6",
    )
    symbols = {f"{name}{n}": place for name, place in places.items()}
    return Block(f"Face {n}", (12 + 50 * (n % 3), 96 + 21 * (n // 3)), 13, symbols, wires)


_PIXELS = Block(
    "Pixels",
    (12, 135),
    9,
    {"U3": "5,0 0", "R4": "14,0 90", "C6": "5,-10 0"}
    | {f"D2{n}": f"{24 + 14 * n},0 0" for n in range(6)}
    | {f"C2{n}": f"{24 + 14 * n},-10 0" for n in range(6)},
    (
        "U3.4 @9,0 R4.1",
        "R4.2 @17,0 D20.4",
        *(f"D2{n}.2 @{30 + 14 * n},0 D2{n + 1}.4" for n in range(5)),
    ),
)
_CELL = Block(
    "Cell socket, protected against a reversed plug",
    (12, 33),
    24,
    {
        "J1": "0,9 180",
        "C7": "7,6.5 0",
        "Q8": "15,2 0",
        "Q7": "22,9 90",
        "R62": "28,7.5 0",
        "R63": "14,19 90",
        "Q9": "22,18 90",
        "TP3": "33,11 0",
    },
    (
        "J1.1 3,9 @3,7",
        "J1.2 @4,10 7,10 11,10 Q7.3; 7,10 C7.1; 11,10 11,2 Q8.1; 11,10 11,19 R63.1",
        "R63.2 @16.5,19 Q9.3",
        "Q8.3 16,5 @16.5,5 22,5 Q7.1; 22,5 28,5 R62.2",
        "Q7.2 28,10 @29.5,10 33,10 TP3.1; 28,10 R62.1; 28,10 28,19 Q9.2",
    ),
)
_CHARGER = Block(
    "Charger, 100 mA",
    (62, 33),
    24,
    {
        "C4": "0,14 0",
        "R8": "6,14 0",
        "U2": "12,8 0",
        "R6": "4,4.5 0",
        "C3": "23,15 0",
        "R64": "30,16 0",
        "D7": "30,10 90",
        "R65": "30,4.5 0",
        "D8": "30,-1 90",
    },
    (
        "U2.5 @5,7 4,7 R6.1",
        "U2.1 @24,7 30,7 D7.1; 30,7 R65.1",
        "R64.2 @30,13 D7.2",
        "R65.2 @30,1.5 D8.2",
    ),
)
_LOAD_SHARING = Block(
    "Supply: from USB if it is there, else from the cell",
    (112, 33),
    24,
    {"Q6": "6,8 90", "D6": "15,12.5 90", "D5": "31,9 180"}
    | {"R66": "15,6.5 0", "C1": "20,6.5 0", "TP2": "25,10 0"},
    ("Q6.2 @10,9 15,9 20,9 25,9 D5.2; 15,9 D6.1; 15,9 R66.1; 20,9 C1.1; 25,9 TP2.1",),
)
_LATCH = Block(
    "Buttons and power latch: S2 plays and switches on, S3 switches off",
    (12, 71),
    29,
    {
        "D3": "0,12 180",
        "S2": "4,7 270",
        "D4": "9,12 0",
        "R7": "14,23.5 0",
        "Q3": "20,21 0 x",
        "Q30": "20,12 0 x",
        "R9": "21,6.5 0",
        "Q4": "15,4 0 y",
        "R61": "21,1.5 0",
        "C5": "27,1.5 0",
        "S3": "33,1 270",
        "Q5": "48,1 0 y",
        "R60": "55,-1.5 0",
    },
    (
        "D3.1 4,12 @4.5,12 D4.1; 4,12 S2.1",
        "R7.2 14,21 Q3.1; 14,21 @14,16 14,12 Q30.1; 14,12 D4.2; 14,12 Q4.3",
        "Q30.3 @21,9 R9.1",
        "Q4.1 @18,4 21,4 27,4 33,4 47,4 Q5.3; 21,4 R9.2; 21,4 R61.1; 27,4 C5.1; 33,4 S3.1",
        "Q5.1 55,1 @57,1; 55,1 R60.1",
    ),
)
_PICO = Block("Raspberry Pi Pico, on the underside", (90, 60), 18, {"U1": "14,0 0"})
_OTHER = Block(
    "Screw holes, ground test point and power flags",
    (126, 60),
    18,
    {"H1": "2,10 0", "H2": "10,10 0", "H3": "18,10 0", "TP1": "26,10 0"},
    power_flags=("GND", "VPIX", "VSYS"),
)

BLOCKS = (_CELL, _CHARGER, _LOAD_SHARING, _LATCH, _PICO, _OTHER, *map(_face, range(6)), _PIXELS)
