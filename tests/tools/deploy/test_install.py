"""What a deploy sends, keeps and refuses, with the real mpremote and real MicroPython."""

import base64
import dataclasses

import pytest

from hexdevice.archives import archive_for
from hexdevice.storage.settings import parse
from hexsim.inputs.errors import InputError
from hexsim.inputs.gamefile import MAX_GAMES
from hextools.cli import main
from hextools.deploy import firmware
from hextools.deploy.board import connect
from hextools.deploy.errors import BoardError, BoardLost
from hextools.deploy.install import install
from hextools.deploy.request import Request
from tests.tools.deploy.small_firmware import booted, deploy

SETTINGS = "/hextiles/settings.txt"
STEADY = "/hextiles/a/" + archive_for("hexcore/steady.mpy")


def test_a_blank_board_gets_compiled_files_and_restarts_into_them(board, release):
    outcome = deploy(board)
    assert outcome.files_sent == outcome.files == len(firmware.slot_files(firmware.RP2040_MPY)) + 1
    board.wait_until_it_says(b"boots old old old")
    files = board.files()
    assert [path for path in files if path.endswith(".py")] == ["/main.py"]
    assert files["/main.py"] == firmware.main_py()
    assert not any("\\" in path for path in files)


def test_an_unchanged_tile_is_not_written_to(board, release):
    deploy(board)
    written = board.journal.stat().st_size
    outcome = deploy(board)
    assert not (outcome.firmware_changed or outcome.settings_changed)
    assert board.journal.stat().st_size == written


def test_a_dry_run_says_what_would_change_and_writes_nothing(board, release, capsys):
    assert main(["deploy", "--port", board.plug_in().port]) == 0
    board.unplug()
    before = board.flash.read_bytes()
    release("new")
    assert main(["deploy", "--port", board.plug_in().port, "--dry-run", "--link", "wire"]) == 0
    said = capsys.readouterr().out
    for words in ("replace hexcore/big", "add hexcore/only_new", "remove hexcore/only_old"):
        assert f"Would {words}.mpy" in said
    assert "Would set link = wire" in said and "steady" not in said
    board.unplug()
    assert board.flash.read_bytes() == before


def test_only_changed_files_cross_the_cable_and_nothing_stale_stays(board, release):
    deploy(board)
    steady = base64.b64encode(board.files()[STEADY])
    assert steady in board.heard
    for version in ("new", "newer"):
        release(version)
        assert deploy(board).files_sent <= 4  # Three modules changed or came, and one went.
        assert steady not in board.heard
    assert booted(board) == "boots newer newer newer"
    assert not any(b"only_old" in data for data in board.files().values())


def test_a_package_that_became_a_module_does_not_hide_it(board, release):
    release("old", **{"hexcore/shape/__init__.py": ""})
    deploy(board)
    release("new")
    deploy(board)
    release("newer", **{"hexcore/shape.py": "FLAT = 1", "hexcore/z.py": "from .shape import FLAT"})
    deploy(board)
    assert booted(board) == "boots newer newer newer"


def test_the_makers_files_survive_and_do_not_shadow_the_firmware(board, release):
    theirs = {
        "/main.py": b"print('mine')",
        "/notes.txt": b"notes",
        "/hexcore/big.py": b"VERSION = 'stray'",
        "/hextiles/a/hexcore/big.py": b"VERSION = 'hand-copied'",
        STEADY: b"not ours, though the name is",
        "/hextiles/b/my caf\xe9's big.py": b"in the other slot",
        "/hextiles/kept/big.py": b"kept earlier",
    }
    board.put(theirs)
    notes = deploy(board).notes
    assert booted(board) == "boots old old old"
    assert "Its old /main.py is now /hextiles/kept/main.py." in notes
    assert "/hextiles/a/hexcore/big.py was in the way, and is now /hextiles/kept/2-big.py." in notes
    release("new")
    deploy(board)
    assert set(theirs.values()) <= set(board.files().values())


@pytest.mark.parametrize(
    "damage",
    [
        {"/hextiles/a/" + archive_for("hexcore/big.mpy"): b"hexcore/bi"},
        {"/hextiles/a/hexcore/__init__.py": b"STALE = 'source'"},
        {"/hextiles/slot": b"\xff"},
        {"/main.py": b""},
    ],
    ids=["cut file", "source hides mpy", "pointer", "main"],
)
def test_a_damaged_tile_is_repaired(board, release, damage):
    deploy(board)
    board.put(damage)
    assert deploy(board).firmware_changed
    assert booted(board) == "boots old old old"


def test_a_byte_damaged_on_the_cable_is_caught_before_the_switch(board, release):
    deploy(board)
    release("new", **{"hexcore/zeros.py": f"ZEROS = {bytes(300)!r}"})
    board.tamper = lambda data: data.replace(b"AAAAAAAA", b"AAAABAAA")
    with pytest.raises(BoardLost, match=r"modules\d+\.bin .* does not match its hash"):
        deploy(board)
    assert booted(board) == "boots old old old"


def test_firmware_that_the_board_cannot_import_never_goes_live(board, release):
    deploy(board)
    release("new", **{"hexcore/fancy.py": "import dataclasses"})
    with pytest.raises(BoardError, match="no module named 'dataclasses'"):
        deploy(board)
    assert booted(board) == "boots old old old"


def test_a_full_flash_is_explained_and_gets_its_room_back(new_board, release):
    board = new_board(blocks=40)
    deploy(board)
    before = board.files()
    release("new", **{"hexcore/huge.py": f"HUGE = {b'x' * 150_000!r}"})
    with pytest.raises(BoardError, match=r"is full: it has \d+ KB free, and a deploy needs about"):
        deploy(board)
    assert board.files() == before


def test_settings_are_kept_byte_for_byte_and_changed_by_name(board, release):
    typed = "\ufeff# caf\xe9\r\nBaud: 19,200  # long wires\r\nbutton = GP20\r\n".encode()
    board.put({SETTINGS: typed})
    deploy(board)
    assert board.files()[SETTINGS] == typed
    assert deploy(board, settings={"brightness": "75"}).settings_changed
    stored = board.files()[SETTINGS]
    assert (parse(stored).baud, parse(stored).button, parse(stored).brightness) == (19200, 20, 75)
    assert b"# long wires" in stored


def test_settings_that_cannot_be_used_stop_the_deploy_until_they_are_reset(board, release):
    board.put({SETTINGS: b"\nbaud = fast\n"})
    with pytest.raises(BoardError, match=r"line 2: baud .* --reset-settings"):
        deploy(board)
    assert list(board.files()) == [SETTINGS]
    deploy(board, reset_settings=True)
    files = board.files()
    assert parse(files[SETTINGS]).baud == 38400
    assert files["/hextiles/kept/settings.txt"] == b"\nbaud = fast\n"


def test_a_flag_that_clashes_with_a_stored_pin_changes_nothing(board, release):
    board.put({SETTINGS: b"button = 20"})
    with pytest.raises(BoardError, match="GP20 is both"):
        deploy(board, settings={"pixels": "20"})
    assert board.files() == {SETTINGS: b"button = 20"}


def test_more_games_than_a_tile_can_hold_are_refused(board, release):
    with pytest.raises(BoardError, match=r"games of your own.*--remove-game"):
        deploy(board, add_games={f"game{number}": "" for number in range(MAX_GAMES)})
    assert board.files() == {}


def test_a_game_that_compiles_to_more_than_a_tile_has_room_for_is_refused(board, release):
    with pytest.raises(InputError, match="big compiles to 49 KB, and a tile has room for 48 KB"):
        deploy(board, add_games={"big": f"TABLE = {bytes(48 * 1024)!r}"})
    assert board.files() == {}


@pytest.mark.parametrize(
    ("chip", "battery", "is_warned"),
    [
        ("Raspberry Pi Pico W", "lipo", True),
        ("Raspberry Pi Pico 2 W", "lipo", True),
        ("Raspberry Pi Pico W", "none", False),
        ("Raspberry Pi Pico", "lipo", False),
    ],
)
def test_a_board_with_a_radio_is_told_that_it_cannot_watch_its_cell(
    board, release, chip, battery, is_warned
):
    with connect(board.plug_in().port) as connected:
        connected.identity = dataclasses.replace(connected.identity, chip=f"{chip} with RP2040")
        outcome = install(connected, Request(settings={"battery": battery}, dry_run=True))
    assert any("has a radio" in note for note in outcome.notes) == is_warned
