"""Turns what the self-test found into verdicts and advice, for JSON or for a terminal."""

from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from hexdevice.selftest.diagnosis import (
    FAULT,
    GOOD,
    PATTERNS,
    UNTESTED,
    WEAK,
    advise_baud,
    diagnose,
)
from hexdevice.storage.settings import BAUDS
from hextools.selftest.session import SelfTestFindings

STYLES = {GOOD: "green", WEAK: "yellow", FAULT: "red", UNTESTED: "blue"}


def summarise(findings: SelfTestFindings) -> dict[str, Any]:
    settings = findings.settings
    faces = [
        _face(face, findings)
        | {
            "ambient_percent": counts.ambient_percent,
            "crosstalk": [other for other in counts.sees if other != face],
            "errors_in": dict(zip(map(str, BAUDS), counts.errors_in, strict=False)),
            "errors_out": dict(zip(map(str, BAUDS), counts.errors_out, strict=False)),
        }
        for face, counts in enumerate(findings.faces)
    ]
    pixels, button = _pixels(findings), _button(findings)
    return {
        "passed": pixels["verdict"] != FAULT
        and all(part["verdict"] == GOOD for part in (button, *faces)),
        "pixels": pixels,
        "button": button,
        "faces": faces,
        "baud": settings.baud,
        "advised_baud": advise_baud(findings.faces, settings.baud),
        "last_crash": findings.last_crash or None,
    }


def _part(verdict: str, advice: str) -> dict[str, Any]:
    return {"verdict": verdict, "advice": advice}


def _face(face: int, findings: SelfTestFindings) -> dict[str, Any]:
    """The USB plug lies across a face of a finished tile, so that one is tested with no cable."""
    verdict, advice = diagnose(face, findings.faces[face], findings.settings)
    if verdict == UNTESTED and str(face) in findings.good_alone:
        return _part(GOOD, "Not reached now, but it passed the last self-test with no cable.")
    if verdict == UNTESTED and face == 0:
        advice += (
            " If the USB plug is in the way: unplug it, switch the tile off and then on with "
            "its button held, let this face turn green against the other tile, and run this again."
        )
    return _part(verdict, advice)


def _pixels(findings: SelfTestFindings) -> dict[str, Any]:
    if findings.pixels_right is None:
        return _part(UNTESTED, "Only your eyes can tell whether they lit.")
    if findings.pixels_right:
        return _part(GOOD, "You saw all six.")
    return _part(
        FAULT,
        f"None lit: check their power, and that GP{findings.settings.pixels} goes to DIN. Only "
        "the first few: check the joint after the last that lit. Wrong colours: set pixel_order. "
        "Wrong places: set pixel_faces.",
    )


def _button(findings: SelfTestFindings) -> dict[str, Any]:
    pin = f"GP{findings.settings.button}"
    return (
        _part(UNTESTED, f"No press seen. If you pressed it, check that it joins {pin} to ground."),
        _part(FAULT, f"It stays down: {pin} is shorted to ground, or the switch is turned 90°."),
        _part(GOOD, "It clicked."),
    )[findings.button_changes]


def show(result: dict[str, Any], console: Console) -> None:
    table = Table("Face", "Ambient", "Crosstalk", box=box.SIMPLE_HEAD)
    table.title = f"Errors in/out, of {PATTERNS} patterns at each baud rate"
    for baud in BAUDS:
        table.add_column(str(baud), justify="right")
    for number, face in enumerate(result["faces"]):
        lost_in, lost_out = face["errors_in"], face["errors_out"]
        errors = [f"{lost_in[baud]}/{lost_out[baud]}" for baud in lost_in] or ["-"] * len(BAUDS)
        crosstalk = " ".join(map(str, face["crosstalk"])) or "none"
        table.add_row(str(number), f"{face['ambient_percent']}%", crosstalk, *errors)
    console.print(table)

    parts = {"Pixels": result["pixels"], "Button": result["button"]}
    parts |= {f"Face {number}": face for number, face in enumerate(result["faces"])}
    verdicts = Table.grid(padding=(0, 2))
    for name, part in parts.items():
        verdicts.add_row(name, Text(part["verdict"], STYLES[part["verdict"]]), part["advice"])
    console.print(verdicts)
    console.print(f"\n{_baud_advice(result)}")
    if result["last_crash"]:
        console.print(f"\nIts last crash:\n{printable(result['last_crash'])}")


def _baud_advice(result: dict[str, Any]) -> str:
    advised = result["advised_baud"]
    if advised == result["baud"]:
        return f"Keep {advised} baud."
    if advised:
        return f"Use {advised} baud on every tile: hextiles deploy --baud {advised}"
    if any(face["errors_in"] for face in result["faces"]):
        return "Even the slowest baud rate has errors. Mend the weak faces first."
    return "No link was measured, so no baud rate can be advised."


def printable(text: str) -> str:
    """A tile's text without the control characters that a terminal would obey."""
    return "".join(c if c.isprintable() or c == "\n" else "?" for c in text.rstrip())
