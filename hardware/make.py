"""Makes the files in hardware/board, and the firmware's default pins, from `circuit`.

    python -m hardware.make

It takes a few minutes, and needs the programs that `python3 tests/run.py --hardware` installs.
"""

import json
import subprocess
from dataclasses import asdict
from pathlib import Path

from hardware import (
    assembly_drawing,
    circuit,
    factory,
    footprints,
    geometry,
    own_library,
    programs,
    router,
    silkscreen,
)
from hardware.project import BOARD, FOLDER, ROOT, SCHEMATIC
from hardware.schematic import schematic

_NOTICE = "`python -m hardware.make` writes this from the circuit."


def plain_texts() -> dict[Path, str]:
    """The files that can be made without KiCad."""
    pins = ("EMITTERS", "RECEIVERS", "PIXELS", "BUTTON", "OFF")
    lines = [f"{name} = {getattr(circuit, name)}\n" for name in pins]
    return own_library.files() | {
        ROOT / "device/hexdevice/drivers/pins.py": (
            f'"""The default pins. {_NOTICE}"""\n\n{"".join(lines)}'
        ),
        FOLDER / "parts.csv": factory.parts_csv(),
        FOLDER / "placement.csv": factory.placement_csv(),
    }


def library_texts() -> dict[Path, str]:
    """The files that need KiCad's symbols or footprints, but not its programs."""
    return {
        SCHEMATIC: schematic(),
        FOLDER / "assembly.svg": assembly_drawing.drawing(),
        FOLDER / "dimensions.scad": _shell_dimensions(),
    }


def _shell_dimensions() -> str:
    boxes = []
    for part in circuit.PARTS.values():
        if part.component.lcsc_number:
            left, bottom, right, top = footprints.load(part.component.footprint).courtyard
            size = (round(right - left, 2), round(top - bottom, 2), part.component.height)
            boxes.append((part.x, part.y, part.angle, *size))
    dimensions = {
        "board_flats": geometry.ACROSS_FLATS,
        "optic_offset": geometry.OPTIC_OFFSET,
        "notch_depth": geometry.NOTCH_DEPTH,
        "pico_shift": geometry.PICO_SHIFT,
        "screw_post": geometry.SCREW_POST_DIAMETER,
        "off_button": (circuit.PARTS["S3"].x, circuit.PARTS["S3"].y, 0),
        "outline": geometry.outline(),
        "screws": geometry.screws(),
        "parts": boxes,
    }
    lines = [f"{name} = {json.dumps(value)};\n" for name, value in dimensions.items()]
    return (
        f"// {_NOTICE}\n// Each of the parts is x, y, angle, width, depth and height.\n"
        + "".join(lines)
    )


def write_texts() -> None:
    # The order matters, because `library_texts` reads the library that `plain_texts` provides.
    for texts in (plain_texts, library_texts):
        for path, text in texts().items():
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")


def write_board() -> None:
    layout = asdict(router.route()) | asdict(silkscreen.lay_out())
    programs.pcbnew("build", given=json.dumps(layout))
    programs.pcbnew("plot", BOARD, FOLDER / "gerbers")


def write_pictures() -> None:
    pdf = programs.eeschema(SCHEMATIC, ".pdf", "export", "--file_format", "pdf")
    (FOLDER / "schematic.pdf").write_bytes(pdf)
    _draw_side("top", "F", [])
    _draw_side("bottom", "B", ["--mirror=Y"])
    _draw_shell("exploded", "shell", "--imgsize=700,1000", "--camera=0,0,52,70,0,200,420")
    _draw_shell("section", "sections", "--imgsize=1000,1100", "--camera=0,-28,0,0,0,0,205")


def _draw_side(side: str, letter: str, flags: list[str]) -> None:
    layers = {
        "tile-NPTH.drl": "#ffffffff",
        "tile-PTH.drl": "#0b2a18ff",
        "tile-Edge_Cuts.gm1": "#ffffffff",
        f"tile-{letter}_SilkS.g{side[0]}o": "#ffffffff",
        f"tile-{letter}_Mask.g{side[0]}s": "#e8c060ff",
        f"tile-{letter}_Cu.g{side[0]}l": "#2c7a4aff",
    }
    command = ["gerbv", "-x", "png", "-D", "360", "-a", "-b", "#12482a", *flags]
    command += [f"--foreground={colour}" for colour in layers.values()]
    subprocess.run([*command, "-o", f"../{side}.png", *layers], cwd=FOLDER / "gerbers", check=True)


def _draw_shell(part: str, name: str, *view: str) -> None:
    command = ["xvfb-run", "-a", "openscad", "-q", "-D", f'part="{part}"', *view, "--projection=o"]
    command += ["--colorscheme=Tomorrow", "-o", f"{name}.png", "shell.scad"]
    subprocess.run(command, cwd=FOLDER, check=True)


if __name__ == "__main__":
    write_texts()
    write_board()
    write_pictures()
