"""A fixed share of the soak, and proof that it notices bugs."""

import functools
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import hexcore
from hexcore.cluster.shared_menu import CLOSED
from hexcore.player.table_menu import TableMenu
from hexsim.soak.guarantees import EPISODES
from hexsim.soak.seed_run import SeedRun, run_seed
from hextools.cli import main
from hextools.replay.launch import copy_core
from tests.locked_heap import plant

BUGS = {
    "the CRC is ignored": (
        "base/cpython_fast_paths.py",
        "> end or not crc_hqx(",
        "> end or 0 <= crc_hqx(",
    ),
    "no tie-break": ("cluster/status.py", "return self.game_id > other.game_id", "return False"),
    "no last tie-break": ("cluster/status.py", "return self.hash > other.hash", "return False"),
    "no repair": ("cluster/meeting.py", "download.begin(status)", "pass"),
    "a wrap is mishandled": (
        "cluster/speaker.py",
        "(now - link.heard_ms) & TIME_MASK",
        "now - link.heard_ms",
    ),
    "a reset is forgotten": (
        "cluster/reset_games.py",
        "return game_id != 0 and",
        "return False and",
    ),
    "a blank wipes a game": (
        "cluster/status.py",
        "self.weight > other.weight",
        "self.weight < other.weight",
    ),
    "a snapshot drops marks": ("rules/cells.py", "marks[cell] = data[at + 2]", "marks[cell] = 0"),
    "no tile returns to its anchor": ("cluster/rearranging.py", "if found < 0:", "if True:"),
    "a tile joins at once": (
        "cluster/rearranging.py",
        "GROW_MS = const(2500)",
        "GROW_MS = const(0)",
    ),
    "no tile is asked for": ("cluster/gaps.py", "self.faces |= 1 << face", "pass"),
    "strays keep their weight": (
        "cluster/rearranging.py",
        "if self._lower_weight():",
        "if False:",
    ),
    "a finished game does not make way": (
        "cluster/meeting.py",
        "if replica.is_over() and not reset_games",
        "if False and not reset_games",
    ),
    "a game is saved too late": ("saving/autosave.py", "const(2600)", "const(5600)"),
    "an undo leaves a mark": (
        "cluster/journal.py",
        "target[buffer[at]] = buffer[at + 1]",
        "target[buffer[at]] |= buffer[at + 1]",
    ),
    "a press wakes only some": (
        "cluster/sleep.py",
        "if count <= self.count:",
        "if count <= self.count or self.count & 1:",
    ),
    "only the first cell's tile thinks": ("opponent/seat.py", "first += 1", "break"),
    "a kept file is copied askew": (
        "updates/fetch.py",
        "known[entry] - offset",
        "known[entry] - offset + 1",
    ),
    "the loser of two openers keeps its list": (
        "player/menu_control.py",
        "        if shared.opening != self._opening:",
        "        if False:",
    ),
    "two tiles take one slot": (
        "player/table_menu.py",
        "if self._slot == self._slots:",
        "if self._slot > 4:",
    ),
    "the menu is never sent": (
        "cluster/speaker.py",
        "elif node.menu.owed & synced_bit:",
        "elif False:",
    ),
    "a shout is heard twice": ("live/shouts.py", "if index >= 0:", "if index >= 0 and index & 7:"),
}
# For a bug that only a rare kind of run can find, this code makes every seed a run of that kind.
OFTEN = {
    "no tile returns to its anchor": "guarantees.EPISODES = {'put_back': 1}",
    "a tile joins at once": "guarantees.EPISODES = {'brush': 1}",
    "a finished game does not make way": "guarantees.EPISODES = {'stray': 1}",
    "a game is saved too late": "guarantees.EPISODES = {'blackout': 1}",
    "an undo leaves a mark": "guarantees.EPISODES = {'undo': 1}",
    "only the first cell's tile thinks": "seed_run._OPPONENT_SHARE = 1",
    "a kept file is copied askew": "seed_run._DEPLOY_SHARE = 1",
    "the loser of two openers keeps its list": "seed_run._MENU_SHARE = 1",
    "two tiles take one slot": "seed_run._MENU_SHARE = 1",
    "the menu is never sent": "seed_run._MENU_SHARE = 1",
    "a shout is heard twice": "seed_run._LIVE_SHARE = 1",
}
FIND_A_FAILURE = """
from hexsim.soak import guarantees, seed_run
from hexsim.soak.seed_run import run_seed
{}
print(next(r.failure for r in map(run_seed, range(300)) if r.failure))
"""


@functools.cache
def result_of(seed):
    return run_seed(seed)


@pytest.mark.parametrize(
    "first", [0, *(pytest.param(first, marks=pytest.mark.slow) for first in range(10, 130, 10))]
)
def test_the_first_seeds_pass(first):
    for result in map(result_of, range(first, first + 10)):
        assert not result.failure, f"Replay: hextiles soak --seed {result.seed} --runs 1"


@pytest.mark.slow
def test_the_first_seeds_put_each_guarantee_to_the_test():
    episodes = {result_of(seed).episode for seed in range(130)}
    assert episodes == {None, *EPISODES, "deploys", "opponent", "menu"}


def with_bug(bug, folder, *arguments):
    copy_core(folder)
    plant(folder, *bug)
    env = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.run([sys.executable, *arguments], env=env, capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize("name", BUGS)
def test_the_soak_catches_a_planted_bug(name, tmp_path):
    done = with_bug(BUGS[name], tmp_path, "-c", FIND_A_FAILURE.format(OFTEN.get(name, "")))
    assert done.returncode == 0, done.stderr
    assert done.stdout.strip().endswith(" ms"), "a guarantee should break, with no exception"


@pytest.mark.parametrize("name", BUGS)
def test_each_bug_can_still_be_planted(name):
    file, old, _ = BUGS[name]
    assert old in (Path(hexcore.__file__).parent / file).read_text(encoding="utf-8")


def test_a_failure_exits_1_and_prints_the_command_that_replays_it(tmp_path):
    bug = BUGS["no repair"]
    done = with_bug(bug, tmp_path / "a", "-m", "hextools", "soak", "--runs", "4", "--json")
    failure = json.loads(done.stdout)["failures"][0]
    again = with_bug(bug, tmp_path / "b", "-m", "hextools", *failure["replay"].split()[1:])
    assert (done.returncode, again.returncode) == (1, 1)
    assert failure["reason"] in again.stdout
    assert failure["replay"] in again.stdout


def test_the_json_is_the_same_on_any_number_of_processes(capsys):
    outputs = []
    for jobs in ("1", "2"):
        assert main(["soak", "--seed", "7", "--runs", "3", "--jobs", jobs, "--json"]) == 0
        outputs.append(json.loads(capsys.readouterr().out))
    assert outputs[0] == outputs[1]
    assert (outputs[0]["runs"], outputs[0]["failures"]) == (3, [])


RARE_CASES = {
    "a lone tile sleeps again while another piece is still waking": 4620,
    "the tiles play a seat while the menu is being opened": 5228,
    "a stray moves as the other lowers its weight, before they share a map": 5877,
    "a click that lost a clash is made again after the tiles agree": 11897,
    "a click in the menu gives the tiles a seat before a power cut": 17489,
    "the held tile's new spot is owed behind the last acknowledgement of the map": 17613,
    "the tiles' own press adds a cell to the board, and keeps the turn": 19024,
    "a click in the menu gives the tiles a seat, so the table is not quiet": 26262,
}


@pytest.mark.slow
@pytest.mark.parametrize("case", RARE_CASES)
def test_a_seed_that_reaches_a_rare_case_passes(case):
    assert not run_seed(RARE_CASES[case]).failure


def test_a_tile_that_wakes_but_sleeps_again_early_is_caught(tmp_path):
    waking = "self.count = min((self.count | _ASKED) + 1, MAX_COUNT - _ASKED)"
    bug = ("cluster/sleep.py", waking, f"{waking}; self.active_ms -= self.idle_ms // 4")
    sleepy_seed = 4
    program = f"from hexsim.soak.seed_run import run_seed; print(run_seed({sleepy_seed}).failure)"
    assert "back to sleep before its idle time" in with_bug(bug, tmp_path, "-c", program).stdout


def test_a_menu_bug_is_caught_on_a_table_whose_tiles_were_thinking(monkeypatch):
    """The bug is planted only after the faults, so that the seed plays as usual until then."""
    visit_menu, take = SeedRun._visit_menu, TableMenu.take

    def take_and_undo_on_leaving(menu):
        return take(menu) or menu._node.menu.page == CLOSED

    def plant_and_visit_menu(run, chaos):
        assert run.table.tiles[1].insight.is_thinking
        monkeypatch.setattr(TableMenu, "take", take_and_undo_on_leaving)
        visit_menu(run, chaos)

    monkeypatch.setattr(SeedRun, "_visit_menu", plant_and_visit_menu)
    result = run_seed(RARE_CASES["the tiles play a seat while the menu is being opened"])
    assert "leaving it changed the game" in str(result.failure)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1877, 3053, 8021, 9507, 10632, 10758, 13484, 17064])
def test_a_seed_that_reaches_a_rare_race_passes(seed, monkeypatch):
    monkeypatch.setattr("hexsim.soak.seed_run._MENU_SHARE", 0)  # The races need no menu.
    assert not run_seed(seed).failure
