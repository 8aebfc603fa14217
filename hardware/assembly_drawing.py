"""Draws the assembly drawing, against which a maker checks the factory's preview."""

import shapely

from hardware import catalog, circuit, footprints, geometry, silkscreen
from hardware.circuit import PARTS, Part

_LEGEND = (
    f"Hextiles board, revision {circuit.REVISION}: the top side. Pin 1 is orange.",
    "On a diode or an LED, pin 1 is the cathode, which has the band or the mark.",
    "On a pixel, the notched corner (blue) is opposite pin 1.",
    "On J1, pin 1 is ground. The cell's red wire goes to the other pin.",
    "Dashed parts are soldered by hand.",
)


def drawing() -> str:
    shapes = [_polygon(shapely.Polygon(geometry.outline()), 'fill="#f4f7f4" stroke="#222"')]
    for x, y in geometry.screws():
        shapes.append(f'<circle cx="{x}" cy="{-y}" r="1.35" fill="white" stroke="#222"/>')
    for part in PARTS.values():
        if part.component not in (catalog.PICO, catalog.SCREW_HOLE):
            shapes += _part(part)
    for face in range(6):
        x, y = geometry.turned(60 * face, 0, 28.2)
        shapes.append(f'<text x="{x:.2f}" y="{0.6 - y:.2f}" font-size="1.6">{face}</text>')
    for line, words in enumerate(_LEGEND):
        shapes.append(f'<text x="-2" y="{33 + 1.8 * line:.1f}" font-size="1.3">{words}</text>')
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-36 -32 68 74" width="1360"'
        ' font-family="sans-serif" text-anchor="middle" stroke-width=".06">\n'
        '<rect x="-36" y="-32" width="68" height="74" fill="white"/>\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )


def _part(part: Part) -> list[str]:
    component, footprint = part.component, footprints.load(part.component.footprint)
    dashes = ' stroke-dasharray=".3"' if component in (catalog.EMITTER, catalog.RECEIVER) else ""
    shapes = [_polygon(silkscreen.courtyard(part), f'fill="white" stroke="#555"{dashes}')]
    for pad in footprint.pads:
        colour = "#ffa030" if component.is_polarised and pad.number == "1" else "#dcd6c4"
        shapes.append(_polygon(silkscreen.pad_area(part, pad), f'fill="{colour}"'))
    if component is catalog.PIXEL:
        corner = [part.on_board(*at) for at in ((2.5, -2.5), (1.3, -2.5), (2.5, -1.3))]
        shapes.append(_polygon(shapely.Polygon(corner), 'fill="#1f4e8c"'))
    is_small = footprint.courtyard[3] < 1
    lines = [(part.reference, 0.7, 0.25)]
    if not is_small and component is not catalog.TEST_POINT:
        lines = [(part.reference, 0.8, 0), (component.value.split("-")[0], 0.55, 0.7)]
    turn = -((part.angle + 89) % 180 - 89)  # The text is never upside down.
    for words, size, drop in lines:
        place = f"translate({part.x:.2f} {-part.y:.2f}) rotate({turn:g})"
        shapes.append(f'<text transform="{place}" y="{drop}" font-size="{size}">{words}</text>')
    return shapes


def _polygon(area: shapely.Polygon, style: str) -> str:
    points = " ".join(f"{x:.2f},{-y:.2f}" for x, y in area.exterior.coords[:-1])
    return f'<polygon points="{points}" {style}/>'
