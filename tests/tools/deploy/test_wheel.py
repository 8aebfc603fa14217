"""A deploy from an installed wheel, with no checkout in reach."""

import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from hextools.deploy.archives import expand
from hextools.deploy.inline_constants import LAPTOP_ONLY

ROOT = Path(__file__).parents[3]


@pytest.mark.slow
def test_a_wheel_carries_all_that_a_tile_needs(board, tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index"]
    subprocess.run([*pip, "--target", site, wheel], check=True)
    # Without `site`, Python reads no .pth file, and so never finds the editable install.
    command = [sys.executable, "-S", "-m", "hextools", "deploy", "--port", board.plug_in().port]
    path = f"{site}:{sysconfig.get_path('purelib')}"
    subprocess.run(command, cwd=tmp_path, env={"PYTHONPATH": path}, check=True)
    files = board.files()
    assert files["/main.py"] == (ROOT / "device" / "main.py").read_bytes()
    files = expand({path.removeprefix("/hextiles/a/"): data for path, data in files.items()})
    for folder in ("shared", "device"):
        for source in (ROOT / folder).glob("hex*/**/*.py"):
            name = source.relative_to(ROOT / folder).with_suffix(".mpy").as_posix()
            is_only_a_docstring = re.fullmatch(r'"""[^"]*"""\n', source.read_text("utf-8"))
            if name.startswith(LAPTOP_ONLY) or (source.stem == "__init__" and is_only_a_docstring):
                assert name not in files
            else:
                assert name.replace("hexcore/compat/", "hexcore/") in files
