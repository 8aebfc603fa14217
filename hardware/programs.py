"""Runs KiCad 6 in subprocesses.

Only the system's Python can import KiCad's `pcbnew` module. The schematic editor has no command
line, so KiAuto operates its dialogs on a hidden display.
"""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

from hardware.project import ROOT

_SYSTEM_PYTHON = "/usr/bin/python3"


def pcbnew(*arguments: object, given: str = "") -> str:
    """Runs a command of `hardware.kicad` with `given` as its input, and returns what it printed."""
    command = [_SYSTEM_PYTHON, "-B", "-m", "hardware.kicad", *map(str, arguments)]
    return subprocess.check_output(command, input=given, cwd=ROOT, text=True)


def eeschema(schematic: Path, suffix: str, *job: str) -> bytes:
    """Runs KiAuto's `eeschema_do` on a copy, and returns the output file that has this suffix."""
    script = Path(sysconfig.get_path("scripts"), "eeschema_do")
    with tempfile.TemporaryDirectory() as home:
        copy = Path(shutil.copytree(schematic.parent, Path(home, "project")), schematic.name)
        output = Path(home, "output", copy.stem + suffix)
        command = [_SYSTEM_PYTHON, "-B", str(script), "--time_out_scale", "5"]
        command += [*job, str(copy), str(output.parent)]
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": home,  # KiAuto rewrites KiCad's settings, so it must not find the user's.
            "PYTHONPATH": sysconfig.get_path("purelib"),
        }
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        if not output.exists():
            raise RuntimeError(f"KiCad's schematic editor wrote no {suffix} file:\n{done.stderr}")
        return output.read_bytes()
