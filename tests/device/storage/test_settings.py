import re
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies

import hexdevice
from hexdevice.storage.settings import NAMES, Settings, SettingsError, parse
from tests import toolchain

CLEAN = """\
# Für die Küche
emitters = 16 17 18 19 20 21
baud = 19200
brightness = 75
game = tictactwo
option.length = 4
option.scoring = true
option.die = quick
"""
AS_SAVED = {
    "clean": CLEAN.encode(),
    "BOM and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "UTF-16": b"\xff\xfe" + CLEAN.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 big-endian": b"\xfe\xff" + CLEAN.encode("utf-16-be"),
    "ANSI": CLEAN.encode("cp1252"),
    "capitals": CLEAN.upper().encode(),
    "no last newline": CLEAN.rstrip().encode(),
    "tabs and blank lines": CLEAN.replace(" ", "\t").replace("\n", " \n\n  ").encode(),
    "no-break spaces": CLEAN.replace(" ", "\xa0").encode(),
    "colons": CLEAN.replace(" =", ":").encode(),
    "comments": CLEAN.replace("\n", "  # = why\n").encode(),
    "curly quotes": CLEAN.replace("quick", "“quick”").encode(),
    "units": CLEAN.replace("16 17 18", "GP16, gpio17,18").replace("75", "75 %").encode(),
    "thousands": CLEAN.replace("19200", "19,200").encode(),
}


def values(read):
    return {name: getattr(read, name) for name in (*NAMES, "options")}


@pytest.mark.parametrize("form", AS_SAVED)
def test_reads_the_file_however_it_was_saved_and_writes_it_back_alike(form):
    read = parse(AS_SAVED[form])
    assert values(read) == values(Settings()) | {
        "emitters": [16, 17, 18, 19, 20, 21],
        "baud": 19200,
        "brightness": 75,
        "game": "tictactwo",
        "options": {"length": 4, "scoring": True, "die": "quick"},
    }
    again = parse(read.to_bytes())
    assert values(again) == values(read)
    assert again.to_bytes() == read.to_bytes()


def test_micropython_reads_and_writes_the_same():
    script = (
        f"import sys; sys.path.append({str(Path(hexdevice.__file__).parent.parent)!r})\n"
        "from hexdevice.storage.settings import parse\n"
        f"for data in {list(AS_SAVED.values())}: print(parse(data).to_bytes().hex())"
    )
    printed = subprocess.check_output([toolchain.micropython(), "-c", script], text=True)
    assert printed.split() == [parse(data).to_bytes().hex() for data in AS_SAVED.values()]


def test_a_rewrite_keeps_comments_and_order_and_drops_old_options():
    read = parse(b"# Top\nbrightness = 10  # For night.\n\noption.length = 4\n# End\n")
    read.set("Brightness", "20")
    read.options = {"die": "quick"}
    lines = read.to_bytes().decode().splitlines()
    assert lines[:4] == ["# Top", "brightness = 20  # For night.", "", "# End"]
    assert [line for line in lines if "option" in line] == ["option.die = quick"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nbrightnes = 3", 'line 2: there is no setting "brightnes". Use emitters'),
        ("baud 9600", 'line 1: "baud 9600" is no setting'),
        ("baud = 1000000", 'baud cannot be "1000000". Use one of: 9600, 19200'),
        ("brightness = 0.5", 'brightness takes whole numbers from 1 to 100, not "0.5"'),
        ("brightness =", "brightness takes whole numbers"),
        ("button = 30", "from 0 to 29"),
        ("pixels = -1", "from 0 to 29"),
        ("receivers = 8 9 10", "receivers needs six numbers, not 3"),
        ("button = 4", "GP4 is both the button and emitter 2"),
        ("pixel_faces = 0 1 2 3 4 4", "each face from 0 to 5 once"),
        ("baud = 9600\n\nBAUD = 19200", "line 3: baud is also set on line 1"),
        ("option.length =", "option.length has no value"),
        ("revision = 1073741824", "from 0 to 1073741823"),
        ("lines = 1", "there is no setting"),
        ("\x1b[2J = 1", '"?[2j"'),
    ],
)
def test_an_error_names_the_line_the_cause_and_the_remedy(text, message):
    with pytest.raises(SettingsError, match=re.escape(message)):
        parse(text.encode())


PIECES = [
    *NAMES,
    "option.",
    "x",
    " = ",
    "=",
    ":",
    "#",
    "\n",
    "\r",
    '"',
    "'",
    "9600",
    "1 ",
    "é",
    "-",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    strategies.lists(strategies.sampled_from(PIECES), max_size=8).map("".join).map(str.encode)
    | strategies.binary()
)
def test_any_file_is_refused_or_survives_a_rewrite(data):
    try:
        read = parse(data)
    except SettingsError:
        return
    assert values(parse(read.to_bytes())) == values(read)


def test_curly_quotes_saved_on_windows_are_quotes():
    assert parse("game = \u201ctictactwo\u201d".encode("cp1252")).game == "tictactwo"


@pytest.mark.parametrize("pin", [23, 24, 25, 29])
def test_a_picos_own_pins_are_refused_but_an_older_file_for_another_board_opens(pin):
    settings = Settings()
    settings.set("button", str(pin))
    with pytest.raises(SettingsError, match=f"GP{pin} cannot be the button.*Pico"):
        settings.check()
    older = parse(f"button = {pin}".encode())
    assert (older.button, older.board) == (pin, "other")


def test_wires_leave_the_emitters_pins_free():
    assert parse(b"link = Wire\nbutton = 2").button == 2
