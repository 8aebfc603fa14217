"""Makes everything in hardware/board, and the firmware's default pins, from `circuit`.

    python -m hardware.make

It needs gerbv, and KiCad 6, which `python3 tests/run.py --hardware` installs.
"""

import csv
import io
import json
import subprocess
from dataclasses import asdict
from pathlib import Path

from hardware import circuit, router
from hardware.circuit import PARTS
from hardware.schematic import schematic

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "hardware" / "board"
BOARD = FOLDER / "tile.kicad_pcb"
_KICADS_PYTHON = "/usr/bin/python3"


def kicad(*arguments: object, given: str = "") -> str:
    command = [_KICADS_PYTHON, "-B", "-m", "hardware.kicad", *map(str, arguments)]
    return subprocess.check_output(command, input=given, cwd=ROOT, text=True)


def texts() -> dict[Path, str]:
    """Each file that needs no tool to make."""
    placed = [part for part in PARTS if not part.by_hand]
    kinds: dict[tuple[str, str], list[str]] = {}
    for part in placed:
        kinds.setdefault((part.value, part.footprint.name), []).append(part.name)
    return {
        ROOT / "device/hexdevice/pins.py": (
            '"""The default pins. `python -m hardware.make` writes this from the circuit."""\n\n'
            f"EMITTERS = {circuit.EMITTERS}\nRECEIVERS = {circuit.RECEIVERS}\n"
            f"PIXELS = {circuit.PIXELS}\nBUTTON = {circuit.BUTTON}\nOFF = {circuit.OFF}\n"
        ),
        FOLDER / "parts.csv": _csv(
            ["Comment", "Designator", "Footprint", "Quantity"],
            [[value, ",".join(names), size, len(names)] for (value, size), names in kinds.items()],
        ),
        FOLDER / "placement.csv": _csv(
            ["Designator", "Mid X", "Mid Y", "Layer", "Rotation"],
            [[p.name, f"{p.x:.3f}mm", f"{p.y:.3f}mm", "Top", p.angle] for p in placed],
        ),
        FOLDER / "dimensions.scad": (
            "// `python -m hardware.make` writes this from the circuit.\n"
            f"board_flats = {circuit.ACROSS_FLATS};\noptic_offset = {circuit.OPTIC_OFFSET};\n"
            f"notch_depth = {circuit.NOTCH[1]};\npico_shift = {circuit.PICO_SHIFT};\n"
            f"outline = {json.dumps(circuit.outline())};\n"
            f"screws = {json.dumps(circuit.screws())};\n"
            "// On the top: x, y, angle, width, depth and height.\n"
            f"parts = {json.dumps([_box(part) for part in PARTS if part.name != 'U1'])};\n"
        ),
    }


def cents() -> dict[str, float]:
    """What one tile costs, by kind of thing."""
    optics = sum(part.cents for part in PARTS if part.by_hand and part.name != "U1")
    return {
        "Raspberry Pi Pico": sum(part.cents for part in PARTS if part.name == "U1"),
        "Six TSAL4400 emitters and six TEFT4300 receivers": optics,
        "The parts that the factory places": sum(p.cents for p in PARTS if not p.by_hand),
        **circuit.OTHER_CENTS,
    }


def _box(part: circuit.Part) -> list[float]:
    height = {"J1": 5.6, "S2": 1.5}.get(part.name, 1.7)
    return [part.x, part.y, part.angle, *part.footprint.room, height]


def _csv(heading: list[str], rows: list[list[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([heading, *rows])
    return text.getvalue()


def _picture(side: str, letter: str, flags: list[str]) -> None:
    layers = {
        "tile-NPTH.drl": "#ffffffff",
        "tile-PTH.drl": "#0b2a18ff",
        "tile-Edge_Cuts.gm1": "#ffffffff",
        f"tile-{letter}_SilkS.g{side[0]}o": "#ffffffff",
        f"tile-{letter}_Mask.g{side[0]}s": "#e8c060ff",
        f"tile-{letter}_Cu.g{side[0]}l": "#3c9a62ff",
    }
    command = ["gerbv", "-x", "png", "-D", "320", "-a", "-b", "#12482a", *flags]
    command += [f"--foreground={colour}" for colour in layers.values()]
    subprocess.run([*command, "-o", f"../{side}.png", *layers], cwd=FOLDER / "gerbers", check=True)


def main() -> None:
    for path, text in {**texts(), FOLDER / "schematic.svg": schematic()}.items():
        path.write_text(text, encoding="utf-8", newline="\n")
    sizes = {"track": router.TRACK, "via": router.VIA, "drill": router.DRILL}
    copper = asdict(router.route()) | sizes | {"screw_hole": router.SCREW_HOLE}
    kicad("build", given=json.dumps(copper))
    kicad("plot", BOARD, FOLDER / "gerbers")
    _picture("top", "F", [])
    _picture("bottom", "B", ["--mirror=Y"])


if __name__ == "__main__":
    main()
