"""The output and the exit codes of `hextiles solve`."""

import json

import pytest

from hextools.cli import main


def solve(capsys, *arguments):
    assert main(["solve", *arguments]) == 0
    return capsys.readouterr().out


def test_json_marks_forbidden_openings_as_null(capsys):
    report = json.loads(solve(capsys, "3x3", "--fairness", "corner", "--json"))
    assert report["result"] == "draw"
    assert report["openings"] == ["draw", "draw", None, "draw", None, "draw", None, "draw", "draw"]


def test_openings_follow_the_tiles_in_reading_order(capsys):
    picture = "   O\n  O O\n O O O\nO O O O\n O"
    shifted = json.loads(solve(capsys, picture, "--fairness", "corner", "--json"))["openings"]
    assert [tile for tile, result in enumerate(shifted, 1) if result] == [11]


def test_the_board_is_drawn_with_a_key(capsys):
    lines = solve(capsys, "3x3", "--shape", "group", "--length", "4").splitlines()
    assert lines[0] == "Texas3Step on 9 tiles, length 4, shape group"
    assert [line.split() for line in lines[2:5]] == [list("LWW"), list("WWW"), list("WWL")]
    assert "W player 1 wins, L player 1 loses" in lines[6]
    assert lines[-1] == "Player 1 wins with perfect play."


def test_tic_tac_two_gives_chances(capsys):
    assert "player 1 wins  50.01596%" in solve(capsys, "3x3", "--game", "tictactwo")


def test_a_time_limit_gives_what_is_known(capsys):
    arguments = ["15x15", "--length", "5", "--grid", "square", "--time-limit", "0.1"]
    report = json.loads(solve(capsys, *arguments, "--json"))
    assert (report["result"], report["complete"], report["stopped_by"]) == (
        "unknown",
        False,
        "time",
    )
    assert report["result_range"] == ["draw", "win"]
    assert len(report["openings"]) == len(report["opening_ranges"]) == 225
    assert "Not finished in 0.1 s" in solve(capsys, *arguments)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["2x2"], "no way to win"),
        (["hex7", "--grid", "square"], "parallelogram"),
        (["4x4", "--fairness", "trap"], "length of 4"),
        (["hex37", "--game", "tictactwo"], "too many"),
    ],
)
def test_what_cannot_be_solved_is_bad_input(capsys, arguments, cause):
    assert main(["solve", *arguments, "--json"]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert cause in err


@pytest.mark.parametrize("limit", ["0", "-1", "nan", "inf", "soon"])
def test_a_time_limit_must_be_some_seconds(capsys, limit):
    with pytest.raises(SystemExit) as stop:
        main(["solve", "3x3", f"--time-limit={limit}"])
    assert stop.value.code == 2
    assert "number of seconds" in capsys.readouterr().err
