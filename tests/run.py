"""Sets up everything the checks need, then runs ruff, mypy and pytest.

Arguments go to pytest: `python3 tests/run.py tests/core -x`. With `--hardware` it also installs
KiCad and ngspice, and checks the circuit board.
"""

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def main():
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Hextiles needs Python 3.11 or later.")
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    for module, *arguments in (
        ("pip", "install", "--quiet", "pip>=25.1"),
        ("pip", "install", "--quiet", "--editable", ".", "--group", "dev"),
        ("tests.toolchain", *sys.argv[1:]),
        ("ruff", "check", "."),
        ("ruff", "format", "--check", "."),
        ("mypy",),
        ("pytest", "-q", "-n", "auto", *sys.argv[1:]),
    ):
        print("==", module, *arguments, flush=True)
        if exit_code := subprocess.run([PYTHON, "-m", module, *arguments], cwd=ROOT).returncode:
            sys.exit(exit_code)


if __name__ == "__main__":
    main()
