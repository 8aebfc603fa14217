"""Where each kind of part has its pads, in millimetres from its middle, with y upwards."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pad:
    name: str
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Footprint:
    name: str
    pads: tuple[Pad, ...]
    room: tuple[float, float]  # No other part may come within this box.
    marks: tuple[tuple[str, float, float], ...] = ()  # Printed beside it.
    underside: bool = False


def _two(name: str, x: float, size: tuple[float, float], room: tuple[float, float]) -> Footprint:
    return Footprint(name, (Pad("1", -x, 0, *size), Pad("2", x, 0, *size)), room)


def _pads(size: tuple[float, float], *places: tuple[str, float, float]) -> tuple[Pad, ...]:
    return tuple(Pad(name, x, y, *size) for name, x, y in places)


SIZE_0402 = _two("0402", 0.51, (0.54, 0.64), (1.9, 1))
SIZE_0805 = _two("0805", 0.95, (1, 1.45), (3.4, 2))
SOD_123 = _two("SOD-123", 1.65, (0.9, 1.2), (4.7, 2.3))  # Pad 1 is the cathode.
SOT_23 = Footprint(
    "SOT-23",
    _pads((1.45, 0.6), ("1", -0.95, 0.95), ("2", -0.95, -0.95), ("3", 0.95, 0)),
    (3.8, 3.4),
)
SOT_23_5 = Footprint(
    "SOT-23-5",
    _pads((1.3, 0.6), *((str(n + 1), -1.15, 0.95 - 0.95 * n) for n in range(3)))
    + _pads((1.3, 0.6), ("4", 1.15, -0.95), ("5", 1.15, 0.95)),
    (4.1, 3.4),
)
PIXEL = Footprint(
    "5050",
    _pads(
        (1.5, 0.9), ("1", -2.45, 1.65), ("2", -2.45, -1.65), ("3", 2.45, -1.65), ("4", 2.45, 1.65)
    ),
    (6.9, 5.5),
)
BUTTON = Footprint(
    "TL3342",
    _pads((1.7, 1), ("1", -3.15, 1.9), ("1", 3.15, 1.9), ("2", -3.15, -1.9), ("2", 3.15, -1.9)),
    (8.5, 6),
)
JST_PH = Footprint(
    "JST-PH-2",
    _pads((1, 3.5), ("1", -1, 2.85), ("2", 1, 2.85))
    + _pads((1.5, 3.4), ("MP", -3.35, -2.9), ("MP", 3.35, -2.9)),
    (9, 9.8),
    (("+", 1, 5.6),),
)
# A 3 mm part lies in a notch of the edge, with its legs flat on these two.
LEADS = Footprint("Legs", _pads((1.4, 3), ("1", -1.27, 0), ("2", 1.27, 0)), (4.2, 3.2))

# Only the pins that are used have a pad. The Pico hangs face down, so pin 1 is on the right.
PICO_PINS = {
    4: "GP2",
    5: "GP3",
    6: "GP4",
    7: "GP5",
    9: "GP6",
    10: "GP7",
    11: "GP8",
    12: "GP9",
    14: "GP10",
    15: "GP11",
    16: "GP12",
    17: "GP13",
    18: "GND",
    19: "GP14",
    20: "GP15",
    21: "GP16",
    36: "3V3",
    38: "GND",
    39: "VSYS",
    40: "VBUS",
}
PICO = Footprint(
    "Pico",
    tuple(
        Pad(str(pin), 9.9 if pin <= 20 else -9.9, 24.13 - 2.54 * min(pin - 1, 40 - pin), 3, 1.6)
        for pin in PICO_PINS
    ),
    (21, 51),
    (("USB", 0, 19),),
    underside=True,
)
PICO_TEST_POINTS = (-5, 11, 5, 25.5)  # Bare copper under its socket: left, bottom, right, top.
