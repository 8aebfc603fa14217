"""Writes the footprints and the symbol that KiCad 6's libraries lack."""

from pathlib import Path

from hardware import pico, project
from hardware.project import FOLDER, OWN_LIBRARY

_FONT = "(effects (font (size 1.27 1.27)))"
_PIN_TYPES = {"GND": "power_in", "VSYS": "power_in", "VBUS": "power_out", "+3V3": "power_out"}


def files() -> dict[Path, str]:
    def table(kind: str, file_name: str) -> str:
        entry = f'(name "{OWN_LIBRARY}")(type "KiCad")(uri "${{KIPRJMOD}}/{file_name}")'
        return f'({kind}_lib_table\n  (lib {entry}(options "")(descr ""))\n)\n'

    footprints = {"Pico": _pico_pads(), "Emitter": _legs("2", "1"), "Receiver": _legs("1", "2")}
    return {
        FOLDER / "fp-lib-table": table("fp", f"{OWN_LIBRARY}.pretty"),
        FOLDER / "sym-lib-table": table("sym", f"{OWN_LIBRARY}.kicad_sym"),
        project.symbol_file(OWN_LIBRARY): _pico_symbol(),
    } | {
        project.footprint_file(f"{OWN_LIBRARY}:{name}"): _footprint(name, items)
        for name, items in footprints.items()
    }


def _footprint(name: str, items: list[str]) -> str:
    font = "(effects (font (size 1 1) (thickness 0.15)))"
    lines = [
        f'(footprint "{name}" (version 20211014) (generator hextiles) (layer "F.Cu") (attr smd)',
        f'(fp_text reference "REF**" (at 0 0) (layer "F.SilkS") {font})',
        f'(fp_text value "{name}" (at 0 0) (layer "F.Fab") {font})',
    ]
    return "\n  ".join(lines + items) + "\n)\n"


def _pad(number: str, x: float, y: float, width: float, height: float) -> str:
    """A pad with no solder paste, because it is soldered by hand. KiCad's y runs downwards."""
    return f'(pad "{number}" smd rect (at {x} {-y}) (size {width} {height}) (layers F.Cu F.Mask))'


def _rectangle(layer: str, x: float, y: float) -> str:
    return f'(fp_rect (start {-x} {-y}) (end {x} {y}) (layer "{layer}") (width 0.05) (fill none))'


def _legs(left: str, right: str) -> list[str]:
    """A 3 mm lens lies in a notch of the edge, with its legs flat on these two pads."""
    pads = [_pad(left, -1.27, 0, 1.4, 2.4), _pad(right, 1.27, 0, 1.4, 2.4)]
    return [*pads, _rectangle("F.CrtYd", 2.15, 1.4)]


def _pico_pads() -> list[str]:
    """Unused pins have pads too, so that no track can pass under them."""
    drill = pico.LUG_HOLE_DIAMETER
    hole = f"(size {drill} {drill}) (drill {drill}) (layers *.Cu *.Mask)"
    return [
        *(_pad(str(pin), *pico.pad_centre(pin), *pico.PAD_SIZE) for pin in pico.PIN_NAMES),
        *(f'(pad "" np_thru_hole circle (at {x} {-y}) {hole})' for x, y in pico.LUG_HOLES),
        _rectangle("F.Fab", pico.WIDTH / 2, pico.LENGTH / 2),
        _rectangle("F.CrtYd", 11.55, 25.75),
    ]


def _pico_symbol() -> str:
    pins = []
    for pin, name in pico.PIN_NAMES.items():
        kind = "bidirectional" if name.startswith("GP") else _PIN_TYPES.get(name, "passive")
        x, angle = (-15.24, 0) if pin <= 20 else (15.24, 180)
        pins.append(
            f"      (pin {kind} line (at {x} {pico.pad_centre(pin)[1]} {angle}) (length 2.54)"
            f' (name "{name}" {_FONT}) (number "{pin}" {_FONT}))\n'
        )
    return (
        "(kicad_symbol_lib (version 20211014) (generator hextiles)\n"
        '  (symbol "Pico" (in_bom yes) (on_board yes)\n'
        f'    (property "Reference" "U" (id 0) (at 0 30.48 0) {_FONT})\n'
        f'    (property "Value" "Pico" (id 1) (at 0 27.94 0) {_FONT})\n'
        '    (symbol "Pico_1_1"\n'
        "      (rectangle (start -12.7 26.67) (end 12.7 -26.67)"
        " (stroke (width 0.254) (type default) (color 0 0 0 0)) (fill (type background)))\n"
        f"{''.join(pins)}    )\n  )\n)\n"
    )
