"""The saved game on real littlefs, with the size of a Pico's flash."""

import ast
import inspect
import struct
from collections import Counter

import pytest

from hexdevice.storage import files, saves
from tests.tools.deploy.unix_board import UnixBoard

BLOCK = 4096
ERASES = 100_000  # For each sector, by the W25Q16JV's datasheet.
WRITES_IN_A_GAME = 100  # Classic Tic-Tac-Two of median length, with a pause after every click.
SOURCE = inspect.getsource(saves.SavedGame) + inspect.getsource(saves._write)
HELPERS = inspect.getsource(files.read) + inspect.getsource(files.make_folder)
START = f"""import errno, os
{HELPERS}
class files: read, make_folder = read, make_folder
_GAME_FOLDER, _GAME_FOLDERS = {saves._GAME_FOLDER!r}, {saves._GAME_FOLDERS}
{SOURCE}
saved = SavedGame(); last = saved.read()
"""


def board_with_firmware(tmp_path):
    """Two slots' worth of files leave about half of the flash free."""
    board = UnixBoard(tmp_path / "board")
    board.put({"/hextiles/slot": b"a"})
    fill = "for n in range(170):\n with open(f'/hextiles/m{n}', 'wb') as f: f.write(bytes(2000))"
    assert board.offline(fill) == ""
    return board


def take_writes(board):
    journal, at = board.journal.read_bytes(), 0
    board.journal.write_bytes(b"")
    while at < len(journal):
        address, size = struct.unpack_from("<II", journal, at)
        yield address, journal[at + 8 : at + 8 + size]
        at += 8 + size


def test_a_cut_at_any_point_of_a_write_leaves_the_old_record_or_the_new(tmp_path):
    """There are enough records to use every folder. Half are too large for littlefs to inline."""
    board = board_with_firmware(tmp_path)
    flash = bytearray(board.flash.read_bytes())
    board.journal.write_bytes(b"")
    records = [bytes([number]) * (200, 1500)[number % 2] for number in range(10)]
    assert board.offline(f"{START}for record in {records}: saved.write(record)") == ""
    seen = [b""]
    for address, data in list(take_writes(board)):
        for part in (data[: len(data) // 2], data):
            flash[address : address + len(part)] = part
            board.flash.write_bytes(flash)
            record = ast.literal_eval(board.offline(f"{START}print(last)"))
            seen += [record] if record != seen[-1] else []
    assert seen == [b"", *records]


@pytest.mark.slow
def test_the_flash_outlasts_100_000_games(tmp_path):
    """The tile is switched off and on between games, which is when littlefs spreads wear least."""
    board, games, erased = board_with_firmware(tmp_path), 400, Counter()
    board.journal.write_bytes(b"")
    for game in range(games):
        play = f"for n in range({WRITES_IN_A_GAME}): saved.write(b'%5d%5d' % ({game}, n) * 30)"
        assert board.offline(START + play) == ""
        erased.update(at // BLOCK for at, data in take_writes(board) if data == b"\xff" * BLOCK)
    life = ERASES * games // max(erased.values())
    print(f"The most worn sector lasts {life} games")
    assert life > 100_000
