"""The checks read the files that a maker would order or print, not the code that wrote them.

To run them on another revision, set HEXTILES_HARDWARE to its `hardware` folder.
"""

import os
from pathlib import Path

import pytest

from hardware import board_file, project


@pytest.fixture(scope="session")
def design():
    """The `hardware` folder that is being checked."""
    return Path(os.environ.get("HEXTILES_HARDWARE", project.ROOT / "hardware")).resolve()


@pytest.fixture(scope="session")
def folder(design):
    """The folder of the circuit board's files."""
    return design / "board"


@pytest.fixture(scope="session")
def board(folder):
    return board_file.load(folder / "tile.kicad_pcb")
