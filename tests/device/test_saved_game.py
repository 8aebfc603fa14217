"""The saved game on real littlefs, with the size of a Pico's flash."""

import ast
import struct
from collections import Counter

from hexdevice import storage
from tests.tools.deploy.unix_board import UnixBoard

BLOCK = 4096
ERASES = 100_000  # For each sector, by the W25Q16JV's datasheet.
WRITES_IN_A_GAME = 40
SAVE = f"""
def save(number, size):
    with open({storage.GAME_PATH!r}, 'wb') as file:
        file.write(bytes([number % 256]) * size)
"""


def board_with_firmware(tmp_path):
    board = UnixBoard(tmp_path / "board")
    files = {f"/hextiles/a/{number}.mpy": b"x" * 30 for number in range(3)}
    board.put(files | {storage.GAME_PATH: b"\0" * 200})
    slots = (
        "for n in range(140): f = open(f'/hextiles/a/m{n}', 'wb'); f.write(bytes(2000)); f.close()"
    )
    assert board.offline(slots) == ""
    board.journal.write_bytes(b"")
    return board


def writes(board):
    journal, at = board.journal.read_bytes(), 0
    while at < len(journal):
        address, size = struct.unpack_from("<II", journal, at)
        yield address, journal[at + 8 : at + 8 + size]
        at += 8 + size


def test_a_cut_at_any_point_of_a_write_leaves_the_old_record_or_the_new(tmp_path):
    board = board_with_firmware(tmp_path)
    flash = bytearray(board.flash.read_bytes())
    assert board.offline(f"{SAVE}save(1, 900); save(2, 200)") == ""
    seen = []
    for address, data in list(writes(board)):
        for part in (data[: len(data) // 2], data):
            flash[address : address + len(part)] = part
            board.flash.write_bytes(flash)
            record = ast.literal_eval(
                board.offline(f"print(open({storage.GAME_PATH!r}, 'rb').read())")
            )
            seen += [record] if record not in seen[-1:] else []
    assert seen == [b"\0" * 200, b"\1" * 900, b"\2" * 200]


def test_the_flash_outlasts_100_000_games(tmp_path):
    """Every game is long and slow, and the tile is switched off and on between them."""
    board, games, erased = board_with_firmware(tmp_path), 600, Counter()
    for game in range(games):
        play = f"""
for move in range({WRITES_IN_A_GAME}):
    with open({storage.GAME_PATH!r}, 'wb') as file:
        file.write(b'%5d%5d' % ({game}, move) * 30)
"""
        assert board.offline(play) == ""
        erased.update(at // BLOCK for at, data in writes(board) if data == b"\xff" * BLOCK)
        board.journal.write_bytes(b"")
    life = ERASES * games // max(erased.values())
    print(f"The most worn sector lasts {life} games")
    assert life > 100_000
