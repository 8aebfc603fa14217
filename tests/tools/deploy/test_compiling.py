"""Compiling for the format and the processor that a board reports."""

import sys

import pytest

from hexsim.inputs.errors import InputError
from hextools.deploy import firmware
from hextools.deploy.errors import BoardError


def test_the_whole_firmware_compiles_for_the_rp2040():
    files = firmware.compile_firmware(firmware.RP2040_MPY)
    assert {"hexcore/tile.mpy", "hexcore/games/__init__.mpy", "hexdevice/boot.mpy"} <= set(files)
    header = files["hexcore/comms/wire.mpy"][:3]
    assert header == b"M\x06\x13"  # Format 6.3, with ARMv6-M machine code.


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


def test_without_the_compilers_package_only_compiling_fails(monkeypatch):
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="Windows on Arm"):
        firmware.compile_module("never_compiled.py", "pass", firmware.RP2040_MPY)


def test_a_pico_2_gets_machine_code_for_its_own_processor():
    mpy = 6 | 3 << 8 | firmware.ARCHITECTURES.index("armv7emsp") << 10
    viper = "@micropython.viper\ndef f(): pass"
    assert firmware.compile_module("x.py", viper, mpy)[2] >> 2 == 7
