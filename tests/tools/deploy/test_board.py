"""Finding a board, stopping whatever it runs, and saying why that failed."""

import dataclasses
import errno
import os
import pty
import subprocess
import sys
import tty

import pytest
import serial

from hexsim.inputs.errors import InputError
from hextools.cli import main
from hextools.deploy import board as board_module
from hextools.deploy import firmware, ports
from hextools.deploy.board import connect, explain_open_failure
from hextools.deploy.errors import BoardError, CodeError
from hextools.deploy.install import install
from hextools.deploy.request import Request
from tests import toolchain
from tests.tools.deploy.fake_usb import UsbPort

STUBBORN = b"""\
import machine
for attempt in range(3):
    try:
        while True:
            print("busy", attempt)
            machine.idle()
    except KeyboardInterrupt:
        pass
"""


@pytest.mark.parametrize("main", [STUBBORN, b"1 / 0", b"def ("], ids=["busy", "crash", "syntax"])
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


def test_a_pico_2_is_deployed_to_and_has_its_own_machine_code(board, release):
    with connect(board.plug_in().port) as connected:
        chip = "Raspberry Pi Pico2 with RP2350"
        connected.identity = dataclasses.replace(connected.identity, chip=chip)
        assert connected.identity.is_tile_chip
    mpy = 6 | 3 << 8 | firmware.ARCHITECTURES.index("armv7emsp") << 10
    viper = "@micropython.viper\ndef f(): pass"
    assert firmware.compile_module("x.py", viper, mpy)[2] >> 2 == 7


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


def test_without_the_compilers_package_only_compiling_fails(monkeypatch):
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="Windows on Arm"):
        firmware.compile_module("never_compiled.py", "pass", firmware.RP2040_MPY)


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


def test_only_likely_boards_are_chosen_unasked(usb):
    usb += [UsbPort("COM1", vid=None), UsbPort("COM3", vid=0x1A86), UsbPort("COM4", pid=0x000C)]
    with pytest.raises(BoardError, match=r"No board found.* COM3 or COM4, name it with --port"):
        ports.choose_port(None)
    usb.append(UsbPort("COM10", serial_number="E66141"))
    assert ports.choose_port(None) == ports.choose_port("auto") == "COM10"
    usb.append(UsbPort("COM9", vid=0x239A))
    with pytest.raises(BoardError, match=r"Several boards .* COM9, COM10.*--port.*--all"):
        ports.choose_ports([], every=False)
    assert ports.choose_ports(["id:e66141", "c10"], every=True) == ["COM10", "COM9"]


def test_ports_are_spelled_as_for_mpremote():
    specs = ["a0", "u1", "port:auto", "rfc2217://127.0.0.1:2217"]
    expected = ["/dev/ttyACM0", "/dev/ttyUSB1", "auto", "rfc2217://127.0.0.1:2217"]
    assert [ports.choose_port(spec) for spec in specs] == expected
    with pytest.raises(BoardError, match='serial number "77"'):
        ports.choose_port("id:77")


def test_the_whole_firmware_compiles_for_the_rp2040():
    files = firmware.compile_firmware(firmware.RP2040_MPY)
    assert {"hexcore/tile.mpy", "hexcore/games/__init__.mpy", "hexdevice/boot.mpy"} <= set(files)
    assert (
        files["hexcore/comms/wire.mpy"][:3] == b"M\x06\x13"
    )  # Format 6.3, with ARMv6-M machine code.


@pytest.mark.parametrize(
    ("mpy", "words"),
    [
        (6 | 2 << 8 | 4 << 10, r"too old: it loads \.mpy format 6\.2"),
        (0, "too old"),
        (99 | 4 << 10, "upgrade mpy-cross"),
        (6 | 3 << 8, "cannot load machine code"),
    ],
)
def test_a_micropython_that_could_not_load_the_files_is_refused(mpy, words):
    with pytest.raises(BoardError, match=words):
        firmware.compile_firmware(mpy)


def test_a_compile_error_names_the_file_and_line():
    with pytest.raises(InputError, match=r"compile mygames/x\.py: line 2.*SyntaxError"):
        firmware.compile_module("mygames/x.py", "\nmatch x:\n case 1: pass", firmware.RP2040_MPY)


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
