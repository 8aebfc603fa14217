"""These tests run on emulated RP2040s. They need a MicroPython image, named in HEXTILES_UF2."""

import hashlib
from pathlib import Path

import pytest

from hextools.deploy import firmware
from tests.device.emulator.chips import UF2, Emulator
from tests.device.emulator.flashing import deployed
from tests.release.de47f62 import FILES


@pytest.fixture(scope="session", autouse=True)
def needs_image():
    if not UF2:
        pytest.skip("set HEXTILES_UF2 to a MicroPython UF2 for the Pico")


@pytest.fixture(autouse=True)
def pinned_tiles_key(monkeypatch):
    monkeypatch.setenv("HEXTILES_KEY", str(FILES / "key"))


@pytest.fixture(scope="session")
def flash(pytestconfig):
    """A new board after a plain deploy. pytest's cache keeps it until the code changes."""
    deploy_code = sorted(Path(firmware.__file__).parent.glob("*.py"))
    inputs = [list(firmware.sources()), firmware.main_py()]
    inputs += [path.read_bytes() for path in (Path(UF2), *deploy_code)]
    folder = pytestconfig.cache.mkdir("deployed_flash")
    path = folder / hashlib.sha256(repr(inputs).encode()).hexdigest()
    if not path.exists():
        for outdated in folder.iterdir():
            outdated.unlink()
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("HEXTILES_KEY", str(FILES / "key"))
            with Emulator() as emulator:
                # The chip is started once, so that it no longer treats this deploy as the latest.
                path.write_bytes(emulator.boot(deployed()).flash())
    return path.read_bytes()


@pytest.fixture
def emulator():
    with Emulator() as emulator:
        yield emulator
