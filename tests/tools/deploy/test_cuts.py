"""Wherever a deploy is cut off, the tile boots the old version or the new, and never a mix."""

import ast
import itertools
import subprocess
from pathlib import Path

import pytest

from hexdevice.storage.settings import parse
from hextools.deploy.errors import BoardLost
from tests import toolchain
from tests.tools.deploy.small_firmware import booted, deploy

REPLAY = Path(__file__).with_name("replay_cuts.py")
OLD, NEW = "boots old old old", "boots new new new"
MAKERS_MAIN = b"import machine\nprint('the maker')\nmachine.idle()\n"


def lasting_files(board):
    """All but `deployed`, which holds the time, and which a real firmware removes as it starts."""
    return {path: data for path, data in board.files().items() if path != "/hextiles/deployed"}


def after_every_flash_write(board, work):
    """What boots, and with what brightness, if the power fails during or after each write."""
    board.unplug()
    before = board.folder / "before"
    before.write_bytes(board.flash.read_bytes())
    board.journal.write_bytes(b"")
    work()
    board.unplug()
    command = [toolchain.micropython(), "-X", "heapsize=16M", REPLAY, before, board.journal]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    moments = (line.split(" => ") for line in lines)
    states = [(boots, parse(ast.literal_eval(file)).brightness) for file, boots in moments]
    return [state for state, _ in itertools.groupby(states)]


@pytest.mark.parametrize("earlier", [[], ["older"]], ids=["empty idle slot", "used idle slot"])
def test_a_power_cut_at_any_flash_write_of_an_update(board, release, earlier):
    for version in [*earlier, "old"]:
        release(version)
        deploy(board, settings={"brightness": "11"})
    board.put({f"/hextiles/{path}": b"mine" for path in ("crash.txt", "a/notes", "b/notes")})
    release("new")
    states = after_every_flash_write(board, lambda: deploy(board, settings={"brightness": "22"}))
    assert states == [(OLD, 11), (NEW, 11), (NEW, 22)]


def test_a_power_cut_at_any_flash_write_of_a_first_deploy(board, release):
    board.put({"/main.py": MAKERS_MAIN})
    states = after_every_flash_write(board, lambda: deploy(board, settings={"brightness": "22"}))
    assert states == [("the maker", 40), ("the maker", 22), (OLD, 22)]


@pytest.mark.slow
def test_a_cable_pulled_after_any_command_that_wrote_is_made_good_by_deploying_again(
    board, release
):
    release("older")
    deploy(board)
    release("old")
    deploy(board)
    board.unplug()
    start = board.flash.read_bytes()
    release("new")
    sizes_at_commands = []

    def note_journal(data):
        if b"\x05A\x01" in data:  # mpremote begins a command.
            sizes_at_commands.append(board.journal.stat().st_size)
        return data

    board.journal.write_bytes(b"")
    board.tamper = note_journal
    deploy(board)
    finished = lasting_files(board)
    cuts = sorted(set(sizes_at_commands) - {0})
    assert len(cuts) >= 10
    seen = []
    for cut in cuts:
        board.flash.write_bytes(start)
        board.journal.write_bytes(b"")
        board.pull_plug_when = lambda cut=cut: board.journal.stat().st_size >= cut
        with pytest.raises(BoardLost, match="stopped answering"):
            deploy(board)
        board.pull_plug_when = lambda: False
        seen.append(booted(board))
        deploy(board)
        assert lasting_files(board) == finished
    assert [version for version, _ in itertools.groupby(seen)] == [OLD, NEW]
