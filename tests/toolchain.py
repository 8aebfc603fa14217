"""The programs that the tests need besides Python, kept in `.tools/`.

`python -m tests.toolchain` installs whichever are missing, and takes `--hardware` and `--all` as
`run.py` does. A test that asks for one that is not there fails; it never skips.
"""

import asyncio
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from hexsim.site import runtime
from hextools.replay import wasm

TOOLS = Path(__file__).resolve().parent.parent / ".tools"
MICROPYTHON = TOOLS / "micropython" / "bin" / "micropython"
NEWEST_MICROPYTHON = TOOLS / "newest-micropython" / "bin" / "micropython"
OWN_NODE = TOOLS / "node" / "bin"
WASM = TOOLS / "node_modules" / wasm.PACKAGE.name / wasm.MAIN_FILE
RP2040JS = TOOLS / "node_modules" / "rp2040js" / "dist" / "esm" / "index.js"
PYODIDE = TOOLS / "node_modules" / runtime.PYODIDE.name
ACE = TOOLS / "node_modules" / runtime.EDITOR.name
WINDOWS_PYTHON = TOOLS / "windows" / "python.exe"
WINDOWS_PACKAGES = WINDOWS_PYTHON.parent / "Lib" / "site-packages"
WINE_PREFIX = TOOLS / "wine"
BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome")
# A program or a folder that the tests use, and the Debian package that has it.
COMPILERS = {"g++": "g++", "avr-g++": "gcc-avr", "/usr/lib/avr/lib": "avr-libc", "simavr": "simavr"}
WINE = {"wine": "wine", "/usr/lib/wine/wine64": "wine64"}
HARDWARE_TOOLS = {
    "pcbnew": "kicad",
    "/usr/share/kicad/footprints": "kicad-footprints",
    "/usr/share/kicad/symbols": "kicad-symbols",
    "ngspice": "ngspice",
    "openscad": "openscad",
    "gerbv": "gerbv",
    "Xvfb": "xvfb",
    "xdotool": "xdotool",
    "xclip": "xclip",
    "xauth": "xauth",
}


def _search_path():
    return f"{os.environ['PATH']}{os.pathsep}{OWN_NODE}"


def _required(name, path):
    if not path or not Path(path).exists():
        raise FileNotFoundError(f"{name} is not installed. Run: python3 tests/run.py --all")
    return str(path)


def micropython():
    return _required("MicroPython", MICROPYTHON)


def newest_micropython():
    return _required("The newest MicroPython", NEWEST_MICROPYTHON)


def node():
    return _required("Node.js", shutil.which("node", path=_search_path()))


def micropython_wasm():
    return _required("MicroPython's WebAssembly build", WASM)


def rp2040js():
    return _required("rp2040js", RP2040JS)


def chromium():
    """The system's Chromium, or None for the one that Playwright installed."""
    return next(filter(None, map(shutil.which, BROWSER_NAMES)), None)


def firefox():
    return _required("Firefox", _find_firefox())


def _find_firefox():
    names = ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
    return next(filter(None, map(shutil.which, names)), None)


def pyodide():
    return _required("Pyodide", PYODIDE)


def ace():
    return _required("Ace", ACE)


def gxx():
    return _required("g++", shutil.which("g++"))


def avr_gxx():
    return _required("avr-g++", shutil.which("avr-g++"))


def simavr():
    return _required("simavr", shutil.which("simavr"))


def wine():
    return _required("Wine", shutil.which("wine"))


def wine_environment():
    return {"WINEPREFIX": str(WINE_PREFIX), "WINEDEBUG": "-all"}


def windows_python():
    return _required("Python for Windows", WINDOWS_PYTHON)


def _install_from_conda_forge(specs, prefix, platform=None):
    import rattler

    async def install():
        subdir = rattler.Subdir(platform) if platform else rattler.Subdir.current()
        virtual = rattler.VirtualPackage.detect()
        records = await rattler.solve(
            ["conda-forge"], specs, platforms=[subdir, "noarch"], virtual_packages=virtual
        )
        await rattler.install(records, prefix, platform=subdir, show_progress=False)

    print("Installing", ", ".join(specs), flush=True)
    asyncio.run(install())


def _install_from_debian(*packages):
    """Returns whether the packages were installed."""
    if not shutil.which("apt-get"):
        return False
    apt_get = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
    apt_get += ["-o", "DPkg::Lock::Timeout=300"]  # A new machine is often busy updating itself.
    subprocess.run([*apt_get, "update", "-qq"], check=False)
    install = [*apt_get, "install", "-qqy", "--no-install-recommends", *packages]
    return subprocess.run(install, check=False).returncode == 0


def _install_micropython(version, path):
    """conda-forge builds it only for Linux. Elsewhere the one on the PATH is used instead."""
    if sys.platform == "linux":
        _install_from_conda_forge([f"micropython {version}.*"], path.parent.parent)
    elif found := shutil.which("micropython"):
        path.parent.mkdir(parents=True)
        path.symlink_to(found)
    else:
        sys.exit("The tests need MicroPython. On macOS: brew install micropython")


def install_missing():
    for version, path in (("1.28", MICROPYTHON), ("1.29", NEWEST_MICROPYTHON)):
        if not path.exists() and sys.platform != "win32":
            _install_micropython(version, path)
    if not shutil.which("npm", path=_search_path()):
        _install_from_conda_forge(["nodejs >=20"], OWN_NODE.parent)
    if not all(path.exists() for path in (WASM, RP2040JS, PYODIDE, ACE)):
        used_by_hextiles = (wasm.PACKAGE, runtime.PYODIDE, runtime.EDITOR)
        packages = [f"{package.name}@{package.version}" for package in used_by_hextiles]
        npm = shutil.which("npm", path=_search_path())
        subprocess.run(
            [npm, "install", "--silent", "--prefix", TOOLS, *packages, "rp2040js@1.4.3"],
            env=os.environ | {"PATH": _search_path()},
            check=True,
        )


def install_browsers():
    if not chromium() and not _install_from_debian("chromium"):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    if not _find_firefox() and not any(map(_install_from_debian, ("firefox-esr", "firefox"))):
        sys.exit("The tests of the page need Firefox. Install it from https://www.firefox.com.")


def install_windows():
    """Python and Node.js for Windows, with Hextiles' dependencies, and Wine to run them."""
    install_debian_tools("journeys on Windows", WINE)
    if not WINE_PREFIX.exists():
        environment = os.environ | wine_environment()
        subprocess.run([wine(), "winecfg", "-v", "win10"], env=environment, check=True)
    if not (WINDOWS_PACKAGES / "numpy").exists():
        # Wine 8 lacks a function that Python 3.12 calls. NumPy 2.0 is known to work there.
        _install_from_conda_forge(["python 3.11.*", "nodejs 20.*"], WINDOWS_PYTHON.parent, "win-64")
        project = tomllib.loads((TOOLS.parent / "pyproject.toml").read_text())["project"]
        wanted = [*project["dependencies"], *project["optional-dependencies"]["blinks"]]
        wanted.append("numpy==2.0.*")
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
        pip += ["--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:"]
        subprocess.run([*pip, "--target", WINDOWS_PACKAGES, *wanted], check=True)


def install_debian_tools(purpose, tools):
    missing = [
        package
        for name, package in tools.items()
        if not (shutil.which(name) or Path(name).exists())
    ]
    if missing and not _install_from_debian(*missing):
        sys.exit(f"The {purpose} need {', '.join(missing)}, as Debian 12 packages them.")


if __name__ == "__main__":
    install_missing()
    if "--all" in sys.argv:
        install_browsers()
        install_debian_tools("tests of Blinks sketches", COMPILERS)
        install_windows()
    if "--all" in sys.argv or "--hardware" in sys.argv:
        install_debian_tools("checks of the circuit board and the shells", HARDWARE_TOOLS)
