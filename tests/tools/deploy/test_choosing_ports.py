"""Which serial ports a command uses, with and without `--port`."""

import pytest

from hextools.deploy import ports
from hextools.deploy.errors import BoardError
from tests.tools.deploy.fake_usb import UsbPort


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
