"""A scenario's `teach` step."""

import json

import pytest

from hextools.cli import main
from tests.core.updates.helpers import SOURCE


def test_the_step_teaches_a_game_that_then_is_played(tmp_path, capsys):
    (tmp_path / "My Game.py").write_text(SOURCE)
    steps = ["click 1", "Teach 5 My Game.py", "click 1", "click 4", "click 2", "click 5", "click 3"]
    (tmp_path / "s.toml").write_text(f'layout = "3x3"\nsteps = {json.dumps(steps)}')
    assert main(["run", str(tmp_path / "s.toml"), "--loss", "0.3", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["game"], report["winner"]) == ("mygame", 1)
    assert report["steps"][1]["board"] == [0] * 9


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("teach 5 none.py", "no game file"),
        ("teach 5", "one tile and"),
        ("teach 5 bad.py", "line 1"),
    ],
)
def test_a_bad_step_is_refused(tmp_path, capsys, step, words):
    (tmp_path / "bad.py").write_text("1 / 0")
    (tmp_path / "s.toml").write_text(f'layout = "3x3"\nsteps = ["{step}"]')
    assert main(["run", str(tmp_path / "s.toml")]) == 2
    assert words in capsys.readouterr().err


def run_steps(folder, steps):
    (folder / "s.toml").write_text(f'layout = "2x1"\nsteps = {json.dumps(steps)}')
    return main(["run", str(folder / "s.toml")])


def test_a_fifteenth_game_is_refused_but_a_new_version_of_the_fourteenth_is_not(tmp_path, capsys):
    for number in range(15):
        (tmp_path / f"g{number}.py").write_text(SOURCE.replace('"mygame"', f'"g{number}"'))
    steps = [
        f"at {100 * place} teach 1 g{number}.py"
        for place, number in enumerate([*range(14), 13, 14])
    ]
    assert run_steps(tmp_path, steps) == 2
    assert "holds 14 games of your own, and g14 would be one more" in capsys.readouterr().err


def test_a_game_of_300_kb_is_refused_with_the_limit(tmp_path, capsys):
    (tmp_path / "big.py").write_text(SOURCE + "# A long table.\n" * 20_000)
    assert run_steps(tmp_path, ["teach 1 big.py"]) == 2
    assert "a tile takes at most 200 KB" in capsys.readouterr().err
