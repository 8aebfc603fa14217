"""Connecting to a board whatever it runs, and saying why a board or a port cannot be used."""

import dataclasses
import errno
import os
import pty
import subprocess
import tty

import pytest
import serial

from hextools.deploy import board as board_module
from hextools.deploy.board import connect, explain_open_failure
from hextools.deploy.errors import BoardError, CodeError
from hextools.deploy.install import install
from hextools.deploy.request import Request
from tests import toolchain

CATCHES_CTRL_C = b"""\
import machine
for attempt in range(3):
    try:
        while True:
            print("busy", attempt)
            machine.idle()
    except KeyboardInterrupt:
        pass
"""


@pytest.mark.parametrize(
    "main", [CATCHES_CTRL_C, b"1 / 0", b"def ("], ids=["busy", "crash", "syntax"]
)
def test_a_board_is_reached_whatever_its_main_does(board, main):
    board.put({"/main.py": main})
    with connect(board.plug_in().port) as connected:
        assert connected.evaluate("6 * 7") == 42


def test_output_arrives_by_line_and_an_exception_leaves_the_board_usable(board):
    lines = []
    with connect(board.plug_in().port) as connected:
        assert connected.run("print('a')\nprint('b', end='')", lines.append) == "a\nb"
        with pytest.raises(CodeError, match="raised ZeroDivisionError"):
            connected.run("1 / 0")
        with pytest.raises(BoardError, match="has no Hextiles firmware"):
            connected.use_firmware()
    assert lines == ["a", "b"]


def test_plain_micropython_on_a_terminal_takes_a_deploy_into_its_own_folder(tmp_path, release):
    master, slave = pty.openpty()
    tty.setraw(slave)
    # With the terminal as its input, MicroPython would flush it after each command, and so
    # discard whatever of its output we had not yet read.
    command = [toolchain.micropython(), "-i"]
    with (
        subprocess.Popen(["cat"], stdin=master, stdout=subprocess.PIPE) as keys,
        subprocess.Popen(
            command, cwd=tmp_path, env={}, stdin=keys.stdout, stdout=master, stderr=master
        ) as process,
    ):
        try:
            with connect(os.ttyname(slave)) as connected:
                install(connected, Request())
            assert process.poll() is None
        finally:
            process.kill()
            keys.kill()
            os.close(master)
            os.close(slave)
    assert (tmp_path / "hextiles" / "slot").read_text() == "a"


def test_a_port_where_nothing_answers_has_no_micropython(monkeypatch):
    monkeypatch.setattr(board_module, "INTERRUPT_S", 0.01)
    master, slave = pty.openpty()
    with pytest.raises(BoardError, match=r"No MicroPython answers .* --uf2"):  # noqa: SIM117
        with connect(os.ttyname(slave)):
            pass
    os.close(master)
    os.close(slave)


def test_circuitpython_is_named(board, monkeypatch):
    disguised = board_module.IDENTIFY.replace("((about.name,", "(('circuitpython',")
    monkeypatch.setattr(board_module, "IDENTIFY", disguised)
    with pytest.raises(BoardError, match='runs "circuitpython", not MicroPython'):  # noqa: SIM117
        with connect(board.plug_in().port):
            pass


@pytest.mark.parametrize(
    ("about", "words"),
    [
        ({"chip": "Generic ESP32 module with ESP32"}, "ESP32.*needs an RP2040"),
        ({"chip": "Raspberry Pi Pico2 with RP2350-RISCV"}, "MicroPython for Arm"),
        ({"chip": "Raspberry Pi Pico with RP2040", "version": (1, 25, 0)}, "1.25.*too old"),
    ],
)
def test_a_board_that_cannot_be_a_tile_is_left_alone(board, release, about, words):
    with connect(board.plug_in().port) as connected:
        connected.identity = dataclasses.replace(connected.identity, platform="rp2", **about)
        with pytest.raises(BoardError, match=words):
            install(connected, Request())
    assert board.files() == {}


def test_a_pico_2_can_be_a_tile(board, release):
    with connect(board.plug_in().port) as connected:
        chip = "Raspberry Pi Pico2 with RP2350"
        connected.identity = dataclasses.replace(connected.identity, chip=chip)
        assert connected.identity.is_tile_chip


def test_a_port_that_another_program_holds_is_busy(board):
    with serial.Serial(board.plug_in().port, exclusive=True):
        assert "is busy" in failure_to_open(board.port)


def test_a_missing_port_and_a_plain_file_are_told_apart(tmp_path):
    assert "There is no port" in failure_to_open(str(tmp_path / "gone"))
    (tmp_path / "file").write_text("mine")
    assert "Cannot open" in failure_to_open(str(tmp_path / "file"))
    assert (tmp_path / "file").read_text() == "mine"


def test_a_port_without_permission_says_which_group_to_join(monkeypatch):
    def refuse(*_):  # File modes do not stop root, which these tests may run as.
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", refuse)
        message = failure_to_open("/dev/tile")
    assert "no permission" in message
    assert "dialout" in message


@pytest.mark.parametrize(
    ("cause", "words"),
    [(PermissionError(13, "Access is denied."), "is busy"), (FileNotFoundError(2, ""), "no port")],
)
def test_windows_errors_are_read_from_pyserials_text(cause, words):
    error = serial.SerialException(f"could not open port 'COM7': {cause!r}")
    assert words in str(explain_open_failure("COM7", error, platform="win32"))


def failure_to_open(port):
    with pytest.raises(BoardError) as failure, connect(port):
        pass
    return str(failure.value)


def test_a_port_that_never_stops_printing_is_given_up_on(monkeypatch):
    monkeypatch.setattr(board_module, "INTERRUPT_S", 0.05)
    master, slave = pty.openpty()
    tty.setraw(slave)
    with subprocess.Popen(["yes", "$GPGGA,noise"], stdout=master) as chatter:
        try:
            with (
                pytest.raises(BoardError, match="No MicroPython") as refusal,
                connect(os.ttyname(slave)),
            ):
                pass
        finally:
            chatter.kill()
    assert len(str(refusal.value)) < 400
    os.close(master)
    os.close(slave)
