"""What `python -m hardware.make` writes is up to date."""

import math

import pytest

from hardware import circuit, make, programs, project
from hexdevice.storage.settings import Settings

STALE = "Run: python -m hardware.make"


@pytest.mark.parametrize("path", make.plain_texts(), ids=lambda path: path.name)
def test_the_plain_files_are_current(path):
    assert path.read_text("utf-8") == make.plain_texts()[path], STALE


@pytest.mark.hardware
def test_the_files_that_need_kicads_libraries_are_current():
    for path, text in make.library_texts().items():
        assert path.read_text("utf-8") == text, STALE


def test_the_board_holds_the_circuit(board):
    assert board.parts.keys() == circuit.PARTS.keys(), STALE
    for reference, part in circuit.PARTS.items():
        placed = board.parts[reference]
        nets = {pad: project.kicad_net_name(net) for pad, net in part.nets.items()}
        assert (placed.value, placed.nets) == (part.component.value, nets), STALE
        assert math.dist(placed.at, (part.x, part.y)) < 0.002, STALE


def test_the_firmwares_default_pins_reach_the_right_parts(board):
    def reaches(gpio, reference):
        return f"/GP{gpio}" in board.parts[reference].nets.values()

    defaults = Settings()
    for face in range(6):
        assert reaches(defaults.emitters[face], f"R1{face}")
        assert reaches(defaults.receivers[face], f"Q2{face}")
    assert reaches(defaults.pixels, "U3")
    assert reaches(defaults.button, "D3")
    assert reaches(defaults.off_pin, "Q5")


@pytest.mark.hardware
def test_the_gerbers_match_the_board(folder, tmp_path):
    def drawn(gerbers):
        return {
            path.name: [line for line in path.read_text().splitlines() if line[:1] in "XD"]
            for path in gerbers.iterdir()
        }

    programs.pcbnew("plot", folder / "tile.kicad_pcb", tmp_path)
    assert drawn(tmp_path) == drawn(folder / "gerbers"), STALE
