"""Draws the pictures of the hand-wired tile into docs/img: `python -m hardware.draw`.

The pin numbers are the firmware's defaults, and the faces are those of shell.scad.
"""

import itertools
import math
import re
from pathlib import Path

import schemdraw
from schemdraw import elements as parts

from hardware.spice.infrared import HAND_WIRED
from hexdevice.storage.settings import Settings

HARDWARE = Path(__file__).resolve().parent
PICTURES = HARDWARE.parent / "docs" / "img"
PINS = Settings()


def span(pins: list[int]) -> str:
    return f"GP{pins[0]}\u2013{pins[-1]}"


def value(role: str) -> str:
    ohms = getattr(HAND_WIRED, role)
    return f"{ohms / 1000:g} k\u03a9" if ohms >= 1000 else f"{ohms} \u03a9"


def title(words: str, at: tuple[float, float]) -> None:
    parts.Label().at(at).right().label(words, halign="left", fontsize=15, color="#1f4e8c")


def draw_face() -> None:
    title("Each face (build six)", (-2, 5.6))
    parts.Tag(width=2).at((0.4, 3.2)).left().label(span(PINS.emitters))
    parts.Resistor().at((0.4, 3.2)).right().label(f"R1 {value('emitter')}")
    parts.LED().down().length(4.7).label("IR\nTSAL4400", loc="top")
    parts.Ground()

    eye = parts.NpnPhoto(circle=True).right().anchor("collector").at((9, 3.2))
    eye.label("Q1\nTEFT4300", loc="right")
    parts.Line().at(eye.collector).up(0.8)
    parts.Vdd().label("3V3")
    parts.Line().at(eye.emitter).toy(0.7)
    junction = parts.Dot()
    parts.Resistor().down().toy(-1.5).label(f"R2\n{value('load')}")
    parts.Ground()
    parts.Resistor().at(junction.center).right(3).label(f"R5 {value('base')}", loc="bottom")
    switch = parts.BjtNpn(circle=True).right().anchor("base").label("Q2\n2N3904", loc="right")
    parts.Line().at(switch.emitter).toy(-1.5)
    parts.Ground()
    parts.Line().at(switch.collector).toy(1.9)
    output = parts.Dot()
    parts.Resistor().up().toy(4).label(f"R3\n{value('pull_up')}", loc="bottom")
    parts.Vdd().label("3V3")
    parts.Line().at(output.center).right(2)
    parts.Tag(width=2.2).right().label(span(PINS.receivers))


def draw_power() -> None:
    title("Power", (-2, -3.4))
    pins = [
        parts.IcPin(name="5V", side="left", anchorname="supply"),
        parts.IcPin(name="BAT", side="right"),
        parts.IcPin(name="GND", side="bottom"),
    ]
    charger = parts.Ic(pins=pins, size=(3, 1.8)).right().anchor("supply").at((0.4, -5.8))
    charger.label("Charger, 100 mA", loc="top")
    parts.Tag(width=2).at((0.4, -5.8)).left().label("VBUS")
    parts.Ground().at(charger.GND).right()
    parts.Line().at(charger.BAT).right(1)
    cell = parts.Dot()
    parts.BatteryCell().down(2).label(
        "Protected cell, 3.7 V\nin the charger's socket", loc="bottom"
    )
    parts.Ground()
    parts.Switch().at(cell.center).right(5).label("S1 off switch")
    switched = parts.Dot()
    parts.Line().up(0.6)
    parts.Vdd().label("VPIX")
    parts.Schottky().at(switched.center).right().tox(14.9).label("D1 1N5817")
    parts.Tag(width=2.2).right().label("VSYS")


def draw_pixels() -> None:
    title("Pixels and button", (-2, -9.8))
    parts.Tag(width=2).at((0.4, -13)).left().label(f"GP{PINS.pixels}")
    wire = parts.Resistor().at((0.4, -13)).right(2.2).label("R4 470 \u03a9")
    for face in (0, 5):
        pins = [
            parts.IcPin(name="in", side="left", anchorname="data_in"),
            parts.IcPin(name="out", side="right"),
            parts.IcPin(side="top", anchorname="plus"),
            parts.IcPin(side="bottom", anchorname="minus"),
        ]
        pixel = parts.Ic(pins=pins, size=(2.8, 2)).right().anchor("data_in").at(wire.end)
        pixel.label(f"pixel {face}", loc="center", ofst=(-0.1, 0.55))
        parts.Vdd().at(pixel.plus).right().label("VPIX")
        parts.Ground().at(pixel.minus).right()
        if not face:
            wire = parts.Line(ls=":").at(pixel.out).right(1.4).label("1 to 4")
    parts.Vdd().at((12.4, -11.5)).right().label("VPIX")
    parts.Capacitor2(polar=True).down().toy(-14.5).label("C1\n100 \u00b5F", loc="bottom")
    parts.Ground()
    parts.Tag(width=1.6).at((15.5, -11.5)).right().label(f"GP{PINS.button}")
    parts.Button().at((15.5, -11.5)).down().toy(-14.5).label("S2\nbutton", loc="bottom")
    parts.Ground()


def schematic() -> str:
    with schemdraw.Drawing(canvas="svg", show=False) as drawing:
        drawing.config(fontsize=12, bgcolor="white", margin=0.5, lw=1.5)
        draw_face()
        draw_power()
        draw_pixels()
    return drawing.get_imagedata("svg").decode() + "\n"


def wires() -> str:
    """Three boards in a row. Face 1 of each meets face 4, which is opposite, of the next."""
    right, left = f"GP{PINS.receivers[1]}", f"GP{PINS.receivers[4]}"
    with schemdraw.Drawing(canvas="svg", show=False) as drawing:
        drawing.config(fontsize=12, bgcolor="white", margin=0.5, lw=1.5)
        boards = []
        for number in range(3):
            pins = [
                parts.IcPin(name=left, side="left", anchorname="west"),
                parts.IcPin(name=right, side="right", anchorname="east"),
                parts.IcPin(name="GND", side="bottom"),
            ]
            board = parts.Ic(pins=pins, size=(3.4, 2.4)).right().at((8 * number, 0))
            boards.append(board.label(f"Tile {number + 1}", loc="top"))
        for one, other in itertools.pairwise(boards):
            parts.Line(color="#b35900").at(one.east).to(other.west).label("face 1 to face 4")
            parts.Line().at(one.GND).to(other.GND)
        parts.Dot().at(boards[1].GND)
    return drawing.get_imagedata("svg").decode() + "\n"


def shell_parameter(name: str) -> float:
    source = (HARDWARE / "shell.scad").read_text(encoding="utf-8")
    return float(re.findall(rf"^{name} = (-?[\d.]+);", source, re.MULTILINE)[0])


def faces() -> str:
    """One tile from above, in millimetres. SVG's y runs down, so its angles run clockwise."""
    apothem = shell_parameter("across_flats") / 2
    shapes = []

    def place(face: int, along: float, out: float) -> tuple[float, float]:
        sine, cosine = math.sin(math.radians(60 * face)), math.cos(math.radians(60 * face))
        return round(along * cosine + out * sine, 2), round(along * sine - out * cosine, 2)

    def text(at: tuple[float, float], words: str, size: float, colour: str = "#222") -> None:
        shapes.append(
            f'<text x="{at[0]}" y="{at[1] + size * 0.35:.2f}" font-size="{size}" '
            f'fill="{colour}">{words}</text>'
        )

    def badge(at: tuple[float, float], words: str, colour: str, radius: float = 3) -> None:
        shapes.append(f'<circle cx="{at[0]}" cy="{at[1]}" r="{radius}" fill="{colour}"/>')
        text(at, words, radius * 1.25, "white")

    corners = " ".join("{},{}".format(*place(face, apothem / 3**0.5, apothem)) for face in range(6))
    shapes.append(f'<polygon points="{corners}" fill="#f1f3f6" stroke="#222" stroke-width=".5"/>')
    marks = (
        ("emitter_offset", "E", "#b35900", "emitter"),
        ("receiver_offset", "R", "#222", "receiver"),
        ("north_offset", "N", "#c62828", "north out"),
        ("south_offset", "S", "#1f4e8c", "south out"),
    )
    for face in range(6):
        for parameter, letter, colour, _ in marks:
            badge(place(face, shell_parameter(parameter), apothem - 3.6), letter, colour)
        badge(place(face, 0, apothem * 0.55), str(face), "#2e7d32", 5.5)
        x, y = place(face, 0, apothem + (9 if face % 3 else 6))
        text((x, y - 2.1), f"E GP{PINS.emitters[face]}", 3.4, marks[0][2])
        text((x, y + 2.1), f"R GP{PINS.receivers[face]}", 3.4)
    text((0, 0), "button", 3.4)
    text((0, -apothem + 10), "USB below", 3)
    legend = [*(mark[1:] for mark in marks), ("0", "#2e7d32", "face, pixel")]
    for row, (letter, colour, meaning) in enumerate(legend):
        badge((apothem + 22, 9 * row - 18), letter, colour)
        text((apothem + 36, 9 * row - 18), meaning, 3.4)
    left, top = -apothem - 14, -apothem - 14
    width, height = 2 * apothem + 62, 2 * apothem + 28
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" '
        f'width="{width * 4.5:.0f}" font-family="sans-serif" text-anchor="middle">\n'
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="white"/>\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )


if __name__ == "__main__":
    for draw in (schematic, faces, wires):
        (PICTURES / f"{draw.__name__}.svg").write_text(draw(), encoding="utf-8", newline="\n")
