"""A sketch is accepted wherever a game file is, and errors name the sketch's own lines."""

import importlib.util
import json
import shutil
from pathlib import Path

import pytest

from hexsim.blinks import loading
from hextools.cli import main
from tests.blinks.harness import EXAMPLE

SCENARIO = 'game = "{game}"\nlayout = "3x1"\nsteps = ["click 1", "wait 1500"]\n'


@pytest.fixture
def hextiles(workshop, capsys):
    """Returns the exit code, stdout and stderr. The example is in the folder `ripple`."""
    shutil.copytree(EXAMPLE.parent, "ripple")

    def hextiles(*arguments):
        return main(list(arguments)), *capsys.readouterr()

    return hextiles


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


def played(hextiles, game):
    write({"play.toml": SCENARIO.format(game=game)})
    code, out, err = hextiles("run", "play.toml", "--json")
    assert (code, err) == (0, "")
    return json.loads(out)


def test_a_sketch_its_folder_and_its_translation_all_play_alike(hextiles):
    assert hextiles("translate", "ripple", "-o", "ripple.py")[0] == 0
    assert hextiles("translate", "ripple/ripple.ino")[1] == Path("ripple.py").read_text()
    reports = [played(hextiles, game) for game in ("ripple/ripple.ino", "./ripple", "ripple.py")]
    assert all(report["facts"] == [{"phase": 0, "wavesSeen": 1}] * 3 for report in reports)
    assert reports[0]["leds"] == reports[1]["leds"]


def test_a_sketch_can_be_taught_to_tiles(hextiles):
    steps = '["teach 1 ripple/ripple.ino", "wait 20000", "click 3", "wait 1500"]'
    write({"teach.toml": f'layout = "3x1"\nsteps = {steps}\n'})
    code, out, _ = hextiles("run", "teach.toml", "--json")
    assert (code, [each["wavesSeen"] for each in json.loads(out)["facts"]]) == (0, [1, 1, 1])


def test_translate_overwrites_only_an_unedited_translation(hextiles):
    for _ in range(2):
        assert hextiles("translate", "ripple", "-o", "mine.py")[0] == 0
    write({"mine.py": Path("mine.py").read_text().replace("= 90", "= 50")})
    for kept in ("mine.py", "ripple/ripple.ino"):
        before = Path(kept).read_text()
        code, _, err = hextiles("translate", "ripple", "-o", kept)
        assert (code, "would be lost" in err, Path(kept).read_text()) == (2, True, before)


def test_an_error_from_the_compiler_names_the_file_and_line(hextiles):
    write({"ripple/extra.cpp": "\n\nvoid f() { PORTB = 1; }"})
    code, out, err = hextiles("translate", "ripple")
    assert (code, out) == (2, "")
    assert err.startswith(f"hextiles: {Path('ripple/extra.cpp')}, line 3: PORTB is a register")


def test_an_error_in_play_names_the_file_and_line(hextiles):
    write(
        {
            "bad/bad.ino": "void fail();\nvoid setup() {}\nvoid loop() { fail(); }",
            "bad/fail.cpp": "void (*call)();\n\n\nvoid fail() {\n  call();\n}",
            "play.toml": SCENARIO.format(game="bad/bad.ino"),
        }
    )
    code, _, err = hextiles("run", "play.toml")
    assert code != 0
    assert f"{Path('bad/fail.cpp')}, line 5" in err


def test_check_reports_an_index_out_of_range_and_the_cost_of_floats(hextiles):
    source = "byte a[2], i = 2; float f;\nvoid setup() {}\nvoid loop() {\n  a[i]++;\n  f += 0.5;\n}"
    write({"odd/odd.ino": source})
    code, out, _ = hextiles("check", "odd", "--json", "--games", "1", "--layout", "1x1")
    warnings = [(w["file"], w["line"], w["message"][:24]) for w in json.loads(out)["warnings"]]
    assert code == 0
    assert warnings == [
        ("odd.ino", 4, "the index 2 is out of ra"),
        ("odd.ino", 5, "floating point allocates"),
    ]


def test_without_the_extra_a_sketch_says_how_to_install_it(hextiles, monkeypatch):
    find_spec = importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda n: n != "clang" and find_spec(n))
    code, _, err = hextiles("translate", "ripple")
    assert (code, 'pip install ".[blinks]"' in err) == (2, True)


def test_a_sketch_that_ran_out_of_time_on_a_busy_computer_is_tried_again(hextiles, monkeypatch):
    write({"ripple/extra.cpp": "// No other test translates these sources.\n"})
    with monkeypatch.context() as busy:
        busy.setattr(loading, "PATIENCE_S", 0)
        assert hextiles("translate", "ripple")[0] == 2
    assert hextiles("translate", "ripple")[0] == 0


def test_a_sketch_that_never_finishes_compiling_is_stopped(hextiles, monkeypatch):
    monkeypatch.setattr(loading, "PATIENCE_S", 1)
    doubling = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40))
    write({"ripple/bomb.cpp": f"#define M0\n{doubling}M40\n"})
    code, _, err = hextiles("translate", "ripple")
    assert (code, "was stopped after 1 seconds" in err) == (2, True)
