"""`hextiles run`, as a script sees it."""

import contextlib
import json
import re
from pathlib import Path

import pytest

from hextools.cli import main
from hextools.commands import run as run_command

EXAMPLES = Path(__file__).parents[3] / "examples"
SCENARIO = """layout = '''
 O O
O O O
 O O
'''
game = "texas3step"
steps = [
  "click 4",
  "click 1+2",
  "wait 50",
  "click 3",
  "click 7",
  "click 5",
]

[options]
fairness = "swap"

[expect]
agreed = true
result = "win"
turn = "none"
"""


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, *flags):
        path = tmp_path / "game.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        exit_code = main(["run", str(path), *flags])
        return exit_code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.name)
def test_each_example_meets_its_expectations(example, capsys):
    assert main(["run", str(example)]) == 0
    assert ("best 1" if example.stem == "potato" else "wins") in capsys.readouterr().out


def test_the_board_is_drawn_with_the_winning_line(run):
    _, out, _ = run(SCENARIO)
    assert re.search(r"\[X\] \[X\] \[X\]\n +6 +O", out)


def test_the_json_has_the_promised_shape(run):
    exit_code, out, err = run(SCENARIO, "--json")
    report = json.loads(out)
    assert (exit_code, err) == (0, "")
    assert (report["winner"], report["winning"], report["baud"]) == (1, [3, 4, 5], 38400)
    assert [len(pixels) for pixels in report["leds"]] == [6] * 7
    assert re.fullmatch("#[0-9a-f]{6}", report["leds"][0][0])
    first = report["steps"][0]
    assert 0 < first.pop("settled_ms") < report["simulated_ms"]
    assert first.pop("air_bytes") >= 6 * 12
    assert first == {"step": "click 4", "board": [0, 0, 0, 1, 0, 0, 0], "turn": 2, "result": "open"}


def test_the_seed_decides_everything(run):
    noisy = ("--json", "--loss", "0.3", "--corrupt", "10%")
    assert run(SCENARIO, "--seed", "5", *noisy) == run(SCENARIO, "--seed", "5", *noisy)
    assert run(SCENARIO, "--seed", "5", *noisy) != run(SCENARIO, "--seed", "6", *noisy)


def test_an_option_is_overridden_by_its_flag(run):
    three_in_a_row = (
        'layout = "4x2"\nsteps = ["click 1", "click 5", "click 2", "click 6", "click 3"]'
    )
    assert json.loads(run(three_in_a_row, "--json")[1])["winner"] == 1
    assert json.loads(run(three_in_a_row, "--json", "--option", "length=4")[1])["winner"] is None
    assert "--option: texas3step has no option" in run(three_in_a_row, "--option", "lenth=4")[2]


def test_an_unmet_expectation_exits_1(run):
    exit_code, out, err = run(SCENARIO + "winner = 2", "--json")
    assert (exit_code, json.loads(out)["winner"]) == (1, 1)
    assert "expected winner = 2, but it is 1" in err


def test_tiles_that_cannot_hear_each_other_do_not_agree(run):
    exit_code, out, _ = run('layout = "3x1"\nsteps = ["click 1"]', "--json", "--loss", "1")
    assert (exit_code, json.loads(out)["agreed"]) == (1, False)


@pytest.mark.parametrize(
    "variant",
    [
        SCENARIO.replace("\n", "\r\n"),
        "\N{ZERO WIDTH NO-BREAK SPACE}" + SCENARIO,
        SCENARIO.encode("utf-16"),
        SCENARIO.replace(" ", "\t"),
        SCENARIO.replace("\n", "\n\n"),
        SCENARIO.replace("\n", "  \n"),
        SCENARIO.upper(),
        SCENARIO.title(),
        re.sub('"(.*)"', "\u201c\\1\u201d", SCENARIO),
        SCENARIO.replace("1+2", " 1 + 2 ").replace("wait 50", "wait 50 ms"),
    ],
    ids=["crlf", "bom", "utf16", "tabs", "blank", "trail", "upper", "title", "curly", "spaced"],
)
def test_a_scenario_reads_the_same_however_it_was_saved(run, variant):
    assert run(variant, "--json") == run(SCENARIO, "--json")


def test_a_layout_file_is_found_beside_the_scenario(run, tmp_path):
    (tmp_path / "row.txt").write_text("O O O O")
    _, out, _ = run('layout = "ROW.TXT"\nsteps = []', "--json")
    assert json.loads(out)["board"] == [0] * 4


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("steps", "stpes", 'line 7: unknown key, "stpes". Did you mean "steps"?'),
        ("fairness", "fairnes", 'line 17: texas3step has no option "fairnes". Did you mean'),
        ("agreed", "agread", 'line 20: unknown key to expect, "agread"'),
        ('"swap"', '"swop"', "line 17: fairness cannot be"),
        ('"swap"', '"trap"', "the trap rule needs a length of 4"),
        ('fairness = "swap"', 'grid = "square"', 'line 17: grid "square" needs a parallelogram'),
        ('fairness = "swap"', "length = 7", "Use 3 to 6"),
        ("texas3step", "texas", 'line 6: there is no game "texas"'),
        ("click 7", "click 8", 'line 12: step 5, "click 8": there is no tile 8'),
        ("click 7", "click 0", "there is no tile 0"),
        ("click 7", "clik 7", 'Did you mean "click"?'),
        ("click 7", "place 7", "tile 7 is on the table"),
        ("click 7", "click", "give tile numbers"),
        ("wait 50", "wait -5", "give whole milliseconds"),
        ("O O O", "O . . . O", "2 pieces"),
        ('"click 3",', '"click 3"', "not valid TOML"),
        ('game = "texas3step"', "dice = [1, 7]", "line 6: dice: roll 2"),
        ('game = "texas3step"', "length = 4", "Move it under [options]"),
        ('game = "texas3step"', 'Steps = ["click 1"]', "is given twice"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_place(run, old, new, message):
    exit_code, out, err = run(SCENARIO.replace(old, new), "--json")
    assert (exit_code, out) == (2, "")
    assert "game.toml" in err
    assert message in err


def test_a_file_that_is_missing_binary_or_huge_is_refused(run, capsys):
    assert "not a text file" in run(b"PK\3\4\0\0")[2]
    assert "over the limit of 1,000,000 bytes" in run(SCENARIO + "#" * 1_000_000)[2]
    assert main(["run", "no-such.toml"]) == 2
    assert "no such file" in capsys.readouterr().err


@pytest.mark.parametrize("share", ["1.5", "-1", "nan", "lots"])
def test_a_share_outside_0_to_1_is_refused(run, share, capsys):
    with pytest.raises(SystemExit, match="2"):
        run(SCENARIO, f"--loss={share}")
    assert "a share from 0 to 1" in capsys.readouterr().err


def test_progress_follows_simulated_time(run, monkeypatch):
    counted = []

    @contextlib.contextmanager
    def progress(label, total):
        yield lambda: counted.append(total)

    monkeypatch.setattr(run_command, "progress", progress)
    run('layout = "2x1"\nsteps = ["wait 60000"]')
    assert 60 <= len(counted) <= counted[0] < 70
