"""Draws the board's schematic from `circuit`. Ends that bear the same name are joined."""

from typing import Any

import schemdraw
from schemdraw import elements

from hardware.circuit import PARTS, Part

_COLUMNS, _WIDTH, _HEIGHT = 5, 7.2, 4.2
# Each kind's symbol, and the symbol's end for each pad in turn.
_SYMBOLS: dict[str, tuple[Any, tuple[str, ...]]] = {
    "resistor": (elements.Resistor, ("start", "end")),
    "capacitor": (elements.Capacitor, ("start", "end")),
    "button": (elements.Button, ("start", "end")),
    "led": (elements.LED, ("start", "end")),
    "diode": (elements.Diode, ("end", "start")),
    "schottky": (elements.Schottky, ("end", "start")),
    "photo": (elements.NpnPhoto, ("collector", "emitter")),
    "npn": (elements.BjtNpn, ("base", "emitter", "collector")),
    "nmos": (elements.NFet, ("gate", "source", "drain")),
    "pmos": (elements.PFet, ("gate", "source", "drain")),
}


def schematic() -> str:
    titles = {"Face 0": "Face 0. Faces 1 to 5 are alike, with the next pins and last digits."}
    blocks = dict.fromkeys(p.block for p in PARTS if p.block in titles or "Face" not in p.block)
    with schemdraw.Drawing(canvas="svg", show=False) as drawing:
        drawing.config(fontsize=11, bgcolor="white", margin=0.8, lw=1.3, unit=2.2)
        top = 0.0
        for block in blocks:
            _label((-3, top + 2.2), titles.get(block, block), "left", "#1f4e8c", 15)
            parts = [part for part in PARTS if part.block == block]
            for place, part in enumerate(parts):
                row, column = divmod(place, _COLUMNS)
                _draw(part, column * _WIDTH, top - row * _HEIGHT)
            tallest = max(len(part.nets) for part in parts) / 2 * 0.5
            top -= (len(parts) - 1) // _COLUMNS * _HEIGHT + max(tallest, 1.5) + 3.6
    return str(drawing.get_imagedata("svg").decode()) + "\n"


def _label(at: tuple[float, float], words: str, side: Any, colour: str, size: int = 11) -> None:
    elements.Label().at(at).right().label(words, halign=side, color=colour, fontsize=size, ofst=0)


def _draw(part: Part, x: float, y: float) -> None:
    _label((x, y + 1.3), f"{part.name}  {part.value}", "center", "#222")
    if part.kind in _SYMBOLS:
        make, names = _SYMBOLS[part.kind]
        symbol = make().right().anchor("center").at((x, y))
        ends = [tuple(getattr(symbol, name)) for name in names]
    else:
        rows = (len(part.nets) + 1) // 2
        elements.Rect((-0.8, 0.8), (0.8, 0.7 - rows * 0.5)).right().at((x, y))
        ends = []
        for place, pad in enumerate(part.nets):
            side = -1 if place < rows else 1
            ends.append((x + 0.8 * side, y + 0.5 - 0.5 * (place % rows)))
            _label((x + 0.45 * side, ends[-1][1]), pad, "center", "#666", 9)
    for (end_x, end_y), net in zip(ends, part.nets.values(), strict=True):
        is_left = end_x < x - 0.05
        at = (end_x + (-0.2 if is_left else 0.2), end_y)
        _label(at, net, "right" if is_left else "left", "#b35900")
