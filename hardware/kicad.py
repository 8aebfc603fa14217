"""All that needs KiCad. It runs under the Python that has `pcbnew`: on Debian, the system's.

python3 -m hardware.kicad build < copper.json    writes the board from `circuit`
python3 -m hardware.kicad plot BOARD FOLDER      writes its Gerber and drill files
python3 -m hardware.kicad check BOARD            prints its rule check and its pads, as JSON
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import pcbnew

from hardware import circuit

BOARD = Path(__file__).parent / "board" / "tile.kicad_pcb"
_MIDDLE = 100  # Of KiCad's sheet, whose y runs downwards.
_LAYERS = ("F_Cu", "B_Cu", "F_Paste", "F_SilkS", "B_SilkS", "F_Mask", "B_Mask", "Edge_Cuts")
_MM = pcbnew.FromMM


def _at(x: float, y: float) -> Any:
    return pcbnew.wxPointMM(_MIDDLE + x, _MIDDLE - y)


def build(copper: dict[str, Any]) -> None:
    board = pcbnew.NewBoard(str(BOARD))
    rules = board.GetDesignSettings()
    rules.GetNetClasses().GetDefault().SetClearance(_MM(0.15))
    rules.m_CopperEdgeClearance = _MM(0.3)
    rules.SetAuxOrigin(_at(0, 0))
    nets = {name: pcbnew.NETINFO_ITEM(board, name) for name in circuit.NETS}
    for net in nets.values():
        board.Add(net)
    _draw(board, board, [_at(*point) for point in circuit.outline()], pcbnew.Edge_Cuts)
    for part in circuit.PARTS:
        _place(board, part, nets)
    for number, screw in enumerate(circuit.screws(), 1):
        _drill(board, f"H{number}", screw, copper["screw_hole"])
    for net, layer, start, end in copper["tracks"]:
        track = pcbnew.PCB_TRACK(board)
        track.SetStart(_at(*start))
        track.SetEnd(_at(*end))
        track.SetWidth(_MM(copper["track"]))
        track.SetLayer(pcbnew.B_Cu if layer else pcbnew.F_Cu)
        track.SetNet(nets[net])
        board.Add(track)
    for net, point in copper["vias"]:
        via = pcbnew.PCB_VIA(board)
        via.SetPosition(_at(*point))
        via.SetWidth(_MM(copper["via"]))
        via.SetDrill(_MM(copper["drill"]))
        via.SetNet(nets[net])
        board.Add(via)
    for face in range(6):
        # The legs: an emitter's long one and a receiver's short one go on the left.
        for words, along in ((str(face), 0), ("L", 1.3), ("S", -6.7)):
            point = circuit.turned(60 * face, along, 28.4 if along == 0 else 24.6)
            _write(board, words, point, -60 * face, False, 1.4 if along == 0 else 0.8)
    _write(board, "HEXTILES", (0, -8), 0, True, 2)
    pcbnew.SaveBoard(str(BOARD), board)
    BOARD.with_suffix(".kicad_prl").unlink(missing_ok=True)


def _draw(board: Any, owner: Any, points: list[Any], layer: int) -> None:
    for start, end in zip(points, points[1:] + points[:1], strict=True):
        line = pcbnew.PCB_SHAPE(board) if owner is board else pcbnew.FP_SHAPE(owner)
        line.SetStart(start)
        line.SetEnd(end)
        line.SetLayer(layer)
        line.SetWidth(_MM(0.05))
        if owner is not board:
            line.SetLocalCoord()
        owner.Add(line)


def _write(
    board: Any, words: str, point: tuple[float, float], angle: float, under: bool, size: float
) -> None:
    text = pcbnew.PCB_TEXT(board)
    text.SetText(words)
    text.SetPosition(_at(*point))
    text.SetTextAngle(10 * angle)
    text.SetTextSize(pcbnew.wxSizeMM(size, size))
    text.SetTextThickness(_MM(0.16))
    text.SetLayer(pcbnew.B_SilkS if under else pcbnew.F_SilkS)
    text.SetMirrored(under)
    board.Add(text)


def _footprint(board: Any, name: str, value: str, kind: str) -> Any:
    footprint = pcbnew.FOOTPRINT(board)
    footprint.SetFPID(pcbnew.LIB_ID("", kind))
    footprint.SetReference(name)
    footprint.SetValue(value)
    for text in (footprint.Reference(), footprint.Value()):
        text.SetLayer(pcbnew.F_Fab)
        text.SetTextSize(pcbnew.wxSizeMM(0.4, 0.4))
    footprint.Value().SetVisible(False)
    board.Add(footprint)
    return footprint


def _place(board: Any, part: circuit.Part, nets: dict[str, Any]) -> None:
    shape = part.footprint
    footprint = _footprint(board, part.name, part.value, shape.name)
    footprint.SetLayer(pcbnew.B_Cu if shape.underside else pcbnew.F_Cu)
    footprint.SetAttributes(pcbnew.FP_SMD)
    for land in shape.pads:
        pad = pcbnew.PAD(footprint)
        pad.SetNumber(land.name)
        pad.SetAttribute(pcbnew.PAD_ATTRIB_SMD)
        pad.SetShape(pcbnew.PAD_SHAPE_RECT)
        pad.SetSize(pcbnew.wxSizeMM(land.width, land.height))
        pad.SetPos0(pcbnew.wxPointMM(land.x, -land.y))
        pad.SetPosition(pcbnew.wxPointMM(land.x, -land.y))
        layers = pcbnew.LSET()
        sides = (pcbnew.B_Cu, pcbnew.B_Mask) if shape.underside else (pcbnew.F_Cu, pcbnew.F_Mask)
        for layer in (*sides, *([] if part.by_hand else [pcbnew.F_Paste])):
            layers.addLayer(layer)
        pad.SetLayerSet(layers)
        if land.name in part.nets:
            pad.SetNet(nets[part.nets[land.name]])
        footprint.Add(pad)
    x, y = shape.room[0] / 2, shape.room[1] / 2
    room = [pcbnew.wxPointMM(*corner) for corner in ((-x, -y), (x, -y), (x, y), (-x, y))]
    _draw(board, footprint, room, pcbnew.B_CrtYd if shape.underside else pcbnew.F_CrtYd)
    footprint.SetOrientationDegrees(part.angle)
    footprint.SetPosition(_at(part.x, part.y))
    for words, *offset in shape.marks:
        x, y = circuit.turned(-part.angle, *offset)
        _write(board, words, (part.x + x, part.y + y), 0, shape.underside, 1.2)


def _drill(board: Any, name: str, point: tuple[float, float], diameter: float) -> None:
    footprint = _footprint(board, name, "M2.5", "Hole")
    pad = pcbnew.PAD(footprint)
    pad.SetAttribute(pcbnew.PAD_ATTRIB_NPTH)
    pad.SetSize(pcbnew.wxSizeMM(diameter, diameter))
    pad.SetDrillSize(pcbnew.wxSizeMM(diameter, diameter))
    pad.SetLayerSet(pad.UnplatedHoleMask())
    footprint.Add(pad)
    footprint.SetPosition(_at(*point))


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


def check(path: str) -> dict[str, Any]:
    board = pcbnew.LoadBoard(path)
    with tempfile.NamedTemporaryFile("r") as report:
        pcbnew.WriteDRCReport(board, report.name, pcbnew.EDA_UNITS_MILLIMETRES, True)
        text = report.read()
    parts = {
        footprint.GetReference(): {
            "value": footprint.GetValue(),
            "at": [
                round(pcbnew.ToMM(footprint.GetPosition().x) - _MIDDLE, 3),
                round(_MIDDLE - pcbnew.ToMM(footprint.GetPosition().y), 3),
            ],
            "nets": {p.GetNumber(): p.GetNetname() for p in footprint.Pads() if p.GetNetname()},
        }
        for footprint in board.GetFootprints()
    }
    return {"report": text, "parts": parts}


if __name__ == "__main__":
    job, *arguments = sys.argv[1:]
    if job == "build":
        build(json.load(sys.stdin))
    elif job == "plot":
        plot(*arguments)
    else:
        print(json.dumps(check(*arguments)))
