"""Builds a sketch with avr-g++ and the Arduino build's flags, and runs it on simavr."""

import re
import subprocess
from pathlib import Path

from hexsim.blinks.sources import read_sources
from tests import toolchain

NATIVE = Path(__file__).parent / "native"
CHIP = "atmega1284p"  # The same arithmetic as a Blink's chip, with room for a recording.
_FLAGS = ("-Os", "-w", "-std=gnu++11", "-fpermissive", "-fno-exceptions", "-fno-threadsafe-statics")
_DEFINITION = re.compile(
    r"^(?!else\b)((?:\w+[ \t*&]+)+\w+[ \t]*\([^;{}()=]*\))\s*(?://.*\s*)*\{", re.MULTILINE
)


def with_prototypes(text):
    """Like the Arduino IDE, this declares every function just before the first."""
    code = re.sub(r"/\*.*?\*/", lambda match: " " * len(match[0]), text, flags=re.DOTALL)
    found = [each for each in _DEFINITION.finditer(code) if "operator" not in each[1]]
    found = [each for each in found if not each[1].startswith(("template", "constexpr"))]
    prototypes = "".join(" ".join(each[1].split()) + "; " for each in found)
    start = found[0].start() if found else 0
    return text[:start] + prototypes + text[start:]


def run_on_avr(sketch, folder, main, flags=(), library=NATIVE):
    """Return the lines that the sketch writes to its serial port. The file `main` runs it."""
    sources = read_sources(sketch)
    home = sketch if sketch.is_dir() else sketch.parent
    joined = with_prototypes("\n".join(sources.texts[tab] for tab in sources.tabs))
    (folder / "sketch.cpp").write_text(f'#include "Arduino.h"\n#line 1\n{joined}')
    files = [folder / "sketch.cpp", main, *(home / name for name in sources.compiled_apart)]
    paths = [f"-I{each}" for each in (library, NATIVE, home, folder)]
    program = folder / "sketch.elf"
    command = [toolchain.avr_gxx(), f"-mmcu={CHIP}", *_FLAGS, *flags, *paths, *files, "-o", program]
    built = subprocess.run(command, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    ran = subprocess.run(
        [toolchain.simavr(), "-m", CHIP, "-f", "8000000", program],
        capture_output=True,
        timeout=600,
    )
    # simavr shows each line in green, with a dot for its line break.
    return re.findall(r"\x1b\[32m(.*)\.\n", (ran.stdout + ran.stderr).decode(errors="replace"))


def printed_on_avr(sketch, folder, flags=()):
    """The lines from `setup` and one `loop`."""
    return run_on_avr(sketch, folder, NATIVE / "run_once.cpp", flags)
