"""`hextiles status`, against the firmware on desktop MicroPython behind a loopback socket."""

import json
import select
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest.mock import Mock

import pytest

from hextools.cli import main
from hextools.status import counters
from tests.device.soak.table import LinkedTiles
from tests.device.updates.makers_games import teach, write_game


@pytest.fixture
def status(capsys):
    def status(tile, *flags):
        with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor(1) as pool:
            port = f"socket://127.0.0.1:{server.getsockname()[1]}"
            exit_code = pool.submit(main, ["status", "--port", port, *flags])
            with server.accept()[0] as line, suppress(ConnectionError):
                tile.type(line.recv(1))
                while not (exit_code.done() or select.select([line], [], [], 0.01)[0]):
                    tile.printed.clear()
                    tile.run(1000)
                    line.sendall(tile.printed)
            return exit_code.result(), *capsys.readouterr()

    return status


def test_shows_the_counters_and_the_last_crash(home, switch_on, status):
    (home / "crash.txt").write_text("KeyError: [bold]\x1b[2J\n")
    (home / "a/release.txt").write_text("0.4.0\n")
    tile = switch_on()
    exit_code, out, error = status(tile)
    assert exit_code == 0, error
    assert "texas3step at 38400 baud, awake" in out
    assert "Firmware: release 0.4.0" in out
    assert "KeyError: [bold]?[2J" in out
    assert json.loads(status(tile, "--json")[1])["up"] == [False] * 6


def test_a_tile_that_cannot_start_says_why(home, switch_on, status):
    (home / "settings.txt").write_text("baud = fast")
    exit_code, _, error = status(switch_on())
    assert exit_code == 2
    assert 'line 1: baud cannot be "fast"' in error


def test_a_tile_that_is_in_self_test_gets_advice_to_restart_it(switch_on, status, monkeypatch):
    monkeypatch.setattr(counters, "PATIENCE_S", 0.1)
    exit_code, _, error = status(switch_on(pressed=True))
    assert exit_code == 2
    assert "switch it off and on" in error


def test_another_devices_chatter_is_not_shown_as_a_crash(status, monkeypatch):
    class GpsReceiver:
        printed = bytearray()

        def type(self, data):
            pass

        def run(self, ms):
            self.printed += b"$GPGGA,123519,4807.038,N\r\n" * 200

    monkeypatch.setattr(counters, "PATIENCE_S", 0.5)
    exit_code, _, error = status(GpsReceiver())
    assert exit_code == 2 and len(error) < 600 and "crash" not in error


def test_a_game_that_prints_at_every_tick_does_not_garble_the_answer():
    with LinkedTiles() as table:
        (tile,) = table.add_row(1)
        teach(table, tile, write_game(table, 1, tick="print('tick', end=' ')"))
        done = table.hextiles(tile, "status", "--json")
    assert json.loads(done.output)["game"] == "mine"


def test_follow_shows_what_a_game_prints_through_a_reset_until_ctrl_c(monkeypatch):
    with LinkedTiles() as table:
        (tile,) = table.add_row(1)
        prints = "if self.ticks == 50: print('caf\\xe9 \\x1b[2J')"
        teach(table, tile, write_game(table, 1, tick=prints))
        run, start_ms = table.run, table.now_ms
        events = {4000: tile.switch_on, 8000: Mock(side_effect=KeyboardInterrupt)}

        def run_with_events(ms):
            run(ms)
            if events and table.now_ms > start_ms + min(events):
                events.pop(min(events))()

        monkeypatch.setattr(table, "run", run_with_events)
        done = table.hextiles(tile, "status", "--follow")
    assert done.code == 0
    for part in done.output.split("The tile is back."):
        assert "running mine 1\n" in part and "caf\xe9 ?[2J\n" in part
    assert done.output.count("The tile is back.") == 1
