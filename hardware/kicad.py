"""Everything that needs KiCad's `pcbnew` module. On Debian, only the system's Python has it.

python3 -m hardware.kicad build < layout.json    writes the board from `circuit`
python3 -m hardware.kicad plot BOARD FOLDER      writes its Gerber and drill files
python3 -m hardware.kicad check BOARD            prints the report of its design-rule check
"""

import itertools
import json
import math
import sys
import tempfile
from typing import Any

import pcbnew

from hardware import circuit, factory, geometry, pico, project
from hardware.board_file import SHEET_MIDDLE
from hardware.geometry import Point

_LAYERS = ("F_Cu", "B_Cu", "F_Paste", "F_SilkS", "B_SilkS", "F_Mask", "B_Mask", "Edge_Cuts")
_MM = pcbnew.FromMM


def _at(x: float, y: float) -> Any:
    return pcbnew.wxPointMM(SHEET_MIDDLE + x, SHEET_MIDDLE - y)


def build(layout: dict[str, Any]) -> None:
    """Writes the board. `layout` has the fields of a `Copper` and of a `Silkscreen`."""
    board = pcbnew.NewBoard(str(project.BOARD))
    _set_rules(board.GetDesignSettings())
    nets = {net: pcbnew.NETINFO_ITEM(board, project.kicad_net_name(net)) for net in circuit.NETS}
    for net in nets.values():
        board.Add(net)
    edge = geometry.outline()
    for start, end in itertools.pairwise([*edge, edge[0]]):
        _add_shape(board, pcbnew.SHAPE_T_SEGMENT, start, end, pcbnew.Edge_Cuts, 0.05)
    for part in circuit.PARTS.values():
        _add_part(board, part, nets, layout)
    _add_tracks(board, nets, layout)
    _add_zones(board, nets["GND"])
    _add_silkscreen(board, layout)
    pcbnew.SaveBoard(str(project.BOARD), board)
    # The zone filler follows the design rules only on a board that was loaded from a file.
    board = pcbnew.LoadBoard(str(project.BOARD))
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())
    pcbnew.SaveBoard(str(project.BOARD), board)
    project.BOARD.with_suffix(".kicad_prl").unlink(missing_ok=True)


def _set_rules(rules: Any) -> None:
    rules.GetNetClasses().GetDefault().SetClearance(_MM(factory.CLEARANCE))
    rules.m_CopperEdgeClearance = _MM(factory.EDGE_CLEARANCE)
    rules.m_HoleClearance = _MM(factory.HOLE_CLEARANCE)
    rules.SetAuxOrigin(_at(0, 0))


def _add_shape(board: Any, kind: int, start: Point, end: Point, layer: int, width: float) -> None:
    shape = pcbnew.PCB_SHAPE(board)
    shape.SetShape(kind)
    shape.SetStart(_at(*start))
    shape.SetEnd(_at(*end))
    shape.SetFilled(kind == pcbnew.SHAPE_T_CIRCLE)
    shape.SetLayer(layer)
    shape.SetWidth(_MM(width))
    board.Add(shape)


def _add_part(board: Any, part: circuit.Part, nets: dict[str, Any], layout: dict[str, Any]) -> None:
    path = project.footprint_file(part.component.footprint)
    footprint = pcbnew.FootprintLoad(str(path.parent), path.stem)
    board.Add(footprint)
    footprint.SetFPID(pcbnew.LIB_ID(*part.component.footprint.split(":")))
    footprint.SetPath(pcbnew.KIID_PATH(f"/{project.stable_uuid(part.reference)}"))
    footprint.SetReference(part.reference)
    footprint.SetValue(part.component.value)
    footprint.Value().SetVisible(False)
    for pad in footprint.Pads():
        if pad.GetNumber() in part.nets:
            pad.SetNet(nets[part.nets[pad.GetNumber()]])
    for item in footprint.GraphicalItems():
        if item.GetLayer() == pcbnew.F_SilkS and isinstance(item, pcbnew.FP_TEXT):
            # The library's own marks are not printed, because our dots mark every pin 1 alike.
            item.SetLayer(pcbnew.F_Fab)
        elif item.GetLayer() == pcbnew.F_SilkS:
            item.SetWidth(_MM(factory.SILK_LINE))  # The library's lines are too fine to print.
    footprint.SetOrientationDegrees(part.angle)
    footprint.SetPosition(_at(part.x, part.y))
    if part.is_underneath:
        footprint.Flip(footprint.GetPosition(), True)
    label = footprint.Reference()
    label.SetVisible(part.reference in layout["references"])
    if text := layout["references"].get(part.reference):
        label.SetKeepUpright(False)
        _set_text(label, text, footprint.GetOrientationDegrees())
        label.SetLocalCoord()


def _set_text(item: Any, text: dict[str, Any], footprint_angle: float = 0) -> None:
    """KiCad takes the angle of a footprint's text as relative to the footprint's own angle."""
    item.SetText(text["words"])
    item.SetTextPos(_at(*text["at"]))
    item.SetTextAngle(10 * (text["angle"] - footprint_angle))
    item.SetTextSize(pcbnew.wxSizeMM(text["height"] * factory.SILK_WIDTH_TO_HEIGHT, text["height"]))
    item.SetTextThickness(_MM(factory.SILK_LINE))
    item.SetLayer(pcbnew.B_SilkS if text["is_underneath"] else pcbnew.F_SilkS)
    item.SetMirrored(text["is_underneath"])


def _add_silkscreen(board: Any, layout: dict[str, Any]) -> None:
    for text in layout["texts"]:
        item = pcbnew.PCB_TEXT(board)
        _set_text(item, text)
        board.Add(item)
    radius = (factory.SILK_DOT - factory.SILK_LINE) / 2
    for dots, layer in (("pin_1_dots", pcbnew.F_SilkS), ("solder_dots", pcbnew.B_SilkS)):
        for x, y in layout[dots]:
            circle = pcbnew.SHAPE_T_CIRCLE
            _add_shape(board, circle, (x, y), (x + radius, y), layer, factory.SILK_LINE)


def _add_tracks(board: Any, nets: dict[str, Any], layout: dict[str, Any]) -> None:
    for net, layer, start, end, width in layout["tracks"]:
        track = pcbnew.PCB_TRACK(board)
        track.SetStart(_at(*start))
        track.SetEnd(_at(*end))
        track.SetWidth(_MM(width))
        track.SetLayer(pcbnew.B_Cu if layer else pcbnew.F_Cu)
        track.SetNet(nets[net])
        board.Add(track)
    for net, point in layout["vias"]:
        via = pcbnew.PCB_VIA(board)
        via.SetPosition(_at(*point))
        via.SetWidth(_MM(factory.VIA_DIAMETER))
        via.SetDrill(_MM(factory.VIA_DRILL))
        via.SetNet(nets[net])
        board.Add(via)


def _add_zones(board: Any, ground: Any) -> None:
    for layer in (pcbnew.F_Cu, pcbnew.B_Cu):
        pour = _add_zone(board, layer, geometry.outline())
        pour.SetNet(ground)
        pour.SetLocalClearance(_MM(0.25))
        pour.SetMinThickness(_MM(0.25))
        pour.SetThermalReliefGap(_MM(0.3))
        pour.SetThermalReliefSpokeWidth(_MM(0.3))
        # A screw post could wear through the solder mask, so no copper may lie under one.
        for x, y in geometry.screws():
            radius = geometry.SCREW_POST_DIAMETER / 2
            angles = (math.tau * step / 24 for step in range(24))
            ring = [(x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles]
            _add_keep_out(board, layer, ring)
    for left, bottom, right, top in pico.BARE_COPPER:
        corners = ((left, bottom), (right, bottom), (right, top), (left, top))
        _add_keep_out(board, pcbnew.B_Cu, [circuit.PARTS["U1"].on_board(*at) for at in corners])


def _add_zone(board: Any, layer: int, corners: list[Point]) -> Any:
    zone = pcbnew.ZONE(board)
    zone.SetLayer(layer)
    zone.Outline().NewOutline()
    for corner in corners:
        zone.Outline().Append(*_at(*corner))
    board.Add(zone)
    return zone


def _add_keep_out(board: Any, layer: int, corners: list[Point]) -> None:
    area = _add_zone(board, layer, corners)
    area.SetIsRuleArea(True)
    area.SetDoNotAllowCopperPour(True)
    area.SetDoNotAllowTracks(True)
    area.SetDoNotAllowVias(True)
    area.SetDoNotAllowPads(False)
    area.SetDoNotAllowFootprints(False)


def plot(path: str, folder: str) -> None:
    board = pcbnew.LoadBoard(path)
    plotter = pcbnew.PLOT_CONTROLLER(board)
    options = plotter.GetPlotOptions()
    options.SetOutputDirectory(folder)
    options.SetUseAuxOrigin(True)
    options.SetUseGerberProtelExtensions(True)
    options.SetUseGerberX2format(False)
    options.SetIncludeGerberNetlistInfo(False)
    options.SetExcludeEdgeLayer(True)
    for name in _LAYERS:
        plotter.SetLayer(getattr(pcbnew, name))
        plotter.OpenPlotfile(name, pcbnew.PLOT_FORMAT_GERBER, name)
        plotter.PlotLayer()
    plotter.ClosePlot()
    drills = pcbnew.EXCELLON_WRITER(board)
    drills.SetOptions(False, True, _at(0, 0), False)
    drills.SetFormat(True)
    drills.CreateDrillandMapFilesSet(folder, True, False)


def check(path: str) -> str:
    with tempfile.NamedTemporaryFile("r") as report:
        board = pcbnew.LoadBoard(path)
        pcbnew.WriteDRCReport(board, report.name, pcbnew.EDA_UNITS_MILLIMETRES, True)
        return report.read()


if __name__ == "__main__":
    job, *arguments = sys.argv[1:]
    if job == "build":
        build(json.load(sys.stdin))
    elif job == "plot":
        plot(*arguments)
    else:
        print(check(*arguments))
