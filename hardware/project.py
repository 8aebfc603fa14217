"""Where the KiCad project and its libraries are, and the names that schematic and board share."""

import os
import uuid
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "hardware" / "board"
BOARD = FOLDER / "tile.kicad_pcb"
SCHEMATIC = FOLDER / "tile.kicad_sch"
OWN_LIBRARY = "hextiles"
POWER_SYMBOLS = ("GND", "+3V3", "VBUS")

_FOOTPRINTS = Path(os.environ.get("KICAD6_FOOTPRINT_DIR", "/usr/share/kicad/footprints"))
_SYMBOLS = Path(os.environ.get("KICAD6_SYMBOL_DIR", "/usr/share/kicad/symbols"))


def footprint_file(identifier: str) -> Path:
    library, name = identifier.split(":")
    folder = FOLDER if library == OWN_LIBRARY else _FOOTPRINTS
    return folder / f"{library}.pretty" / f"{name}.kicad_mod"


def symbol_file(library: str) -> Path:
    return (FOLDER if library == OWN_LIBRARY else _SYMBOLS) / f"{library}.kicad_sym"


def kicad_net_name(net: str) -> str:
    """KiCad puts the sheet's path before a net that is named by a label."""
    return net if net in POWER_SYMBOLS else f"/{net}"


def stable_uuid(name: str) -> str:
    """The same UUID on every run. A footprint names its symbol by the UUID of their reference."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, name))
