"""`play --tile`, with the real firmware on real MicroPython behind a pseudo-terminal."""

import re
import time

import pytest
from playwright.sync_api import expect

from hextools import usb_tile
from hextools.cli import main
from tests.device.cable import Cable
from tests.device.unix_tile import UnixTile, install


@pytest.fixture
def board(tmp_path):
    install(tmp_path)
    tile = UnixTile(tmp_path, seed=1)
    yield tile
    tile.close()
    assert not (tmp_path / "hextiles/crash.txt").exists()


def test_a_board_plays_whole_games_is_moved_and_comes_back_when_plugged_in(
    board, open_page, tmp_path
):
    cable = Cable(board, tmp_path / "port")
    with cable:
        player = open_page("--tile", cable.port)
        player.holds(1, "empty, a real board")
        expect(player.tile(1)).to_have_css("opacity", "1")  # Or its USB label is hidden.
        player.claim(1, 4, 2, 5, 3)
        player.sees("Player 1.*wins")
        player.holds(1, "X, winning, a real board")
        assert any(board.wire), "its own ring shows the game too"

        player.start("Tic-Tac-Two")
        player.holds(1, "empty, a real board")
        player.button("Workbench").click()
        expect(player.page.locator("#beliefs")).to_have_text(
            re.compile(r"Real board.*tictactwo.*loop[\d.]+ ms.*free[\d,]+ bytes")
        )
        player.button("Pause").click()
        player.says("toast", "real board is on the table")
        player.button("Workbench").click()

        player.start("Texas3Step")
        player.drag(1, 3, 0)
        player.tile(1).focus()
        player.page.keyboard.press("r")
        player.let_tiles_run(3)

        def own_button():
            board.press(True)
            time.sleep(0.3)
            board.press(False)

        player.press_until_moved(own_button)
        player.holds(1, "X, a real board")
    player.holds(1, "empty, a real board, lifted")
    player.claim(5)
    with cable:
        player.holds(1, "X, a real board")
        player.claim(3, 6, 2)
        player.sees("Player 1.*wins")
    board.run(2500)
    board.sent.clear()
    board.run(700)
    assert board.sent, "with the laptop gone, it is back on its own faces"


def test_a_port_with_no_tile_and_a_layout_with_no_room_are_refused(
    board, tmp_path, monkeypatch, capsys
):
    assert main(["play", "--no-browser", "--tile", str(tmp_path / "none")]) == 2
    assert "There is no port" in capsys.readouterr().err
    with Cable(board, tmp_path / "port") as cable:
        assert main(["play", "1x1", "--no-browser", "--tile", cable.port]) == 2
    assert "larger layout" in capsys.readouterr().err
    monkeypatch.setattr(usb_tile, "GREETING_S", 0.2)
    assert main(["play", "--no-browser", "--tile", "loop://"]) == 2
    assert "hextiles deploy" in capsys.readouterr().err
