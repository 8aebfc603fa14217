"""KiCad's own reading of the schematic: its netlist, and its electrical rules."""

import re
import shutil

import pytest

from hardware import programs, sexpr

pytestmark = pytest.mark.hardware


def rule_check(schematic):
    return programs.eeschema(schematic, ".erc", "run_erc").decode()


def test_the_schematic_and_the_board_have_the_same_parts_and_nets(folder, board):
    netlist = sexpr.parse(programs.eeschema(folder / "tile.kicad_sch", ".net", "netlist").decode())
    parts = {
        sexpr.values(part, "ref")[0]: (
            *sexpr.values(part, "value"),
            *sexpr.values(part, "footprint"),
        )
        for part in sexpr.values(netlist, "components")
    }
    assert parts == {name: (part.value, part.footprint_name) for name, part in board.parts.items()}
    pins = {
        (*sexpr.values(pin, "ref"), *sexpr.values(pin, "pin")): name
        for net in sexpr.values(netlist, "nets")
        for pin in sexpr.children(net, "node")
        if not (name := sexpr.values(net, "name")[0]).startswith("unconnected-")
    }
    pads = {(name, pad): net for name, p in board.parts.items() for pad, net in p.nets.items()}
    assert pins == pads


def test_the_electrical_rules_hold(folder):
    """One of the rules is that each embedded symbol is the same as the library's."""
    report = rule_check(folder / "tile.kicad_sch")
    assert "ERC messages: 0 " in report, report


def test_the_electrical_rules_would_find_a_missing_wire(folder, tmp_path):
    schematic = shutil.copytree(folder, tmp_path / "board") / "tile.kicad_sch"
    schematic.write_text(re.sub(r"  \(wire .*\n", "", schematic.read_text(), count=1))
    assert "pin_not_connected" in rule_check(schematic)
