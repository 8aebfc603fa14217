"""Several tiles, one cable and blank boards, through the command."""

import io
import threading
import time
from types import SimpleNamespace

import pytest

from hexdevice.archives import archive_for
from hextools.cli import main
from hextools.deploy import drives, fleet
from hextools.deploy.display import Display
from tests.tools.deploy.fake_usb import UsbPort, uf2
from tests.tools.deploy.small_firmware import booted

pytestmark = pytest.mark.usefixtures("release")
BIG = archive_for("hexcore/big.mpy").encode()
BOOTS = "boots old old old"


@pytest.fixture
def tiles(new_board, usb, monkeypatch):
    deadline = time.monotonic() + 120

    def short_sleep(_):
        assert time.monotonic() < deadline, "still waiting for a tile"
        time.sleep(0.01)

    monkeypatch.setattr(fleet, "time", SimpleNamespace(sleep=short_sleep, monotonic=time.monotonic))
    boards = [new_board() for _ in range(3)]
    usb += [UsbPort(board.port) for board in boards]
    return boards


class BootDrive:
    """A board in BOOTSEL mode: a drive, until an image is copied to it."""

    def __init__(self, board, monkeypatch):
        self.folder = board.folder / "RPI-RP2"
        self.folder.mkdir()
        (self.folder / "INFO_UF2.TXT").write_text("UF2 Bootloader v3.0\nBoard-ID: RPI-RP2\n")
        self.mounted = True
        others, flash = drives.psutil.disk_partitions, drives.flash
        entry = SimpleNamespace(fstype="vfat", mountpoint=str(self.folder))

        def flash_and_restart(drive, image):
            flash(drive, image)
            if drive == self.folder:
                self.mounted = False
                board.plug_in()

        monkeypatch.setattr(drives, "flash", flash_and_restart)
        monkeypatch.setattr(
            drives.psutil, "disk_partitions", lambda all: others(all) + [entry] * self.mounted
        )


@pytest.fixture
def image(tmp_path):
    path = tmp_path / "pico.uf2"
    path.write_bytes(uf2())
    return str(path)


def on_each_prompt(monkeypatch, *actions):
    """Plays the maker, who does the next thing whenever asked to plug in a tile."""
    pending, say = list(actions), Display.say

    def respond(display, words):
        say(display, words)
        if "plug in" in words.lower():
            pending.pop(0)()

    monkeypatch.setattr(Display, "say", respond)


def press_ctrl_c():
    raise KeyboardInterrupt


def test_with_no_board_or_several_nothing_is_written(tiles, capsys):
    assert main(["deploy"]) == 2
    assert "No board found" in capsys.readouterr().err
    tiles[0].plug_in(), tiles[1].plug_in()
    assert main(["deploy"]) == 2
    assert "Several boards" in capsys.readouterr().err
    assert tiles[0].heard == tiles[1].heard == b""


def test_all_tiles_are_served_at_once(tiles, capsys):
    everyone_is_writing = threading.Barrier(len(tiles), timeout=15)

    def meet(data):
        if b"out = open('hextiles/a/" + BIG in data:
            everyone_is_writing.wait()
        return data

    for tile in tiles:
        tile.tamper = meet
        tile.plug_in()
    assert main(["deploy", "--all", "--port", tiles[0].port]) == 0
    assert "3 of 3 tiles done" in capsys.readouterr().out
    assert [booted(tile) for tile in tiles] == [BOOTS] * 3


def test_one_failure_stops_no_other_tile(tiles, capsys):
    tiles[0].pull_plug_when = lambda: b"a/" + BIG in tiles[0].heard
    flags = [word for tile in tiles for word in ("--port", tile.plug_in().port)]
    assert main(["deploy", *flags]) == 1
    printed = capsys.readouterr()
    assert f"{tiles[0].port}: failed" in printed.err
    assert "2 of 3 tiles done" in printed.out
    assert [booted(tile) for tile in tiles[1:]] == [BOOTS] * 2


def test_each_counts_tiles_once_and_waits_through_a_failure(tiles, monkeypatch, capsys):
    def swap(old, new):
        return lambda: (tiles[old].unplug(), tiles[new].plug_in())

    tiles[1].pull_plug_when = lambda: b"a/" + BIG in tiles[1].heard
    on_each_prompt(monkeypatch, tiles[0].plug_in, swap(0, 1), swap(1, 0), swap(0, 2))
    assert main(["deploy", "--each", "2"]) == 0
    printed = capsys.readouterr()
    assert printed.out.count("1 of 2 done") == 3
    assert "counted already" in printed.out
    assert printed.out.endswith("2 tiles done.\n")
    assert "stopped answering" in printed.err
    assert booted(tiles[0]) == booted(tiles[2]) == BOOTS


def test_each_flashes_blank_boards_and_ends_on_ctrl_c(tiles, image, monkeypatch, capsys):
    def blank(number):
        return lambda: (tiles[0].unplug(), BootDrive(tiles[number], monkeypatch))

    on_each_prompt(monkeypatch, blank(0), blank(1), press_ctrl_c)
    assert main(["deploy", "--each", "--uf2", image]) == 0
    assert capsys.readouterr().out.endswith("2 tiles done.\n")
    assert booted(tiles[0]) == booted(tiles[1]) == BOOTS


def test_a_blank_board_is_flashed_and_then_deployed_to_and_no_other(
    tiles, image, monkeypatch, capsys
):
    drive = BootDrive(tiles[0], monkeypatch)
    assert main(["deploy"]) == 2
    assert "BOOTSEL mode and runs no MicroPython" in capsys.readouterr().err
    tiles[1].plug_in()
    assert main(["deploy", "--uf2", image]) == 0
    assert (drive.folder / "firmware.uf2").read_bytes() == uf2()
    assert booted(tiles[0]) == BOOTS
    assert tiles[1].heard == b""


def test_uf2_explains_no_drive_an_unmounted_one_and_several(tiles, image, monkeypatch, capsys):
    def complaint():
        assert main(["deploy", "--uf2", image]) == 2
        return capsys.readouterr().err

    assert "No board is in BOOTSEL mode" in complaint()
    drives.LINUX_LABEL.touch()
    assert "udisksctl mount" in complaint()
    BootDrive(tiles[0], monkeypatch), BootDrive(tiles[1], monkeypatch)
    assert "2 boards are in BOOTSEL mode" in complaint()
    assert main(["deploy", "--uf2", image, "--all"]) == 0
    assert booted(tiles[0]) == booted(tiles[1]) == BOOTS


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not a UF2"),
        (b"<html>" * 200, "not a UF2"),
        (uf2()[:700], "cut short"),
        (uf2(family=0xE48BFF59), "another chip"),
        (uf2(b"blink"), "does not hold MicroPython"),
    ],
    ids=["empty", "web page", "cut", "RP2350", "other firmware"],
)
def test_a_wrong_image_is_never_copied(tiles, tmp_path, monkeypatch, capsys, content, words):
    drive = BootDrive(tiles[0], monkeypatch)
    (tmp_path / "x.uf2").write_bytes(content)
    assert main(["deploy", "--uf2", str(tmp_path / "x.uf2")]) == 2
    assert words in capsys.readouterr().err
    assert drive.mounted


def test_a_terminal_shows_progress(tiles, monkeypatch):
    screen = io.StringIO()
    screen.isatty = lambda: True
    monkeypatch.setattr("sys.stdout", screen)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "300")
    assert main(["deploy", "--port", tiles[0].plug_in().port]) == 0
    assert "connecting" in screen.getvalue()
    assert "deployed and verified" in screen.getvalue()


def test_a_pico_2_in_bootsel_is_named_as_that_and_takes_only_its_own_image(
    tmp_path, monkeypatch, capsys
):
    assert main(["deploy"]) == 2
    assert "press its button" in capsys.readouterr().err
    (tmp_path / "INFO_UF2.TXT").write_text("Model: Raspberry Pi RP2350\nBoard-ID: RP2350\n")
    mounted = SimpleNamespace(fstype="vfat", mountpoint=str(tmp_path))
    monkeypatch.setattr(drives.psutil, "disk_partitions", lambda all: [mounted])
    assert main(["deploy"]) == 2
    assert "in BOOTSEL mode" in capsys.readouterr().err
    for family in (drives.RP2040_FAMILY, drives.RP2350_ARM_FAMILY):
        (tmp_path / f"{family}.bin").write_bytes(uf2(family=family))
    assert main(["deploy", "--uf2", str(tmp_path / f"{drives.RP2040_FAMILY}.bin")]) == 2
    assert "has an RP2350" in capsys.readouterr().err
    image = drives.read_uf2(tmp_path / f"{drives.RP2350_ARM_FAMILY}.bin")
    drives.flash(tmp_path, image)
    assert (tmp_path / "firmware.uf2").read_bytes() == image
