import sys

import pytest
from hypothesis import HealthCheck, settings

from tests import toolchain

# Property tests draw the same examples on every run, and never fail for being slow.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


# The markers of the tests that run only when a flag asks for them, and how the summary names them.
OPTIONAL = {
    "browser": "that need a browser",
    "hardware": "that need KiCad, ngspice or OpenSCAD",
    "windows": "that need Windows or Wine",
    "slow": "that are long sweeps or need a C++ compiler",
}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run every test, as CI does")
    parser.addoption("--hardware", action="store_true", help="check the board and the shells too")


def markers_left_out(config):
    if config.getoption("all"):
        return []
    is_run = {"hardware": config.getoption("hardware"), "windows": sys.platform == "win32"}
    return [name for name in OPTIONAL if not is_run.get(name)]


@pytest.hookimpl(tryfirst=True)  # Before `-m` reads the markers.
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
    left_out = markers_left_out(config)
    items[:] = [item for item in items if not any(map(item.get_closest_marker, left_out))]


def pytest_terminal_summary(terminalreporter, config):
    if left_out := markers_left_out(config):
        kinds = "; ".join(f"tests {OPTIONAL[name]}" for name in left_out)
        terminalreporter.write_line(f"Left out: {kinds}. Add --all to run everything.")


@pytest.fixture(scope="session", autouse=True)
def own_key(tmp_path_factory):
    """No test reads or makes the key in the user's own configuration folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEXTILES_KEY", str(tmp_path_factory.mktemp("configuration") / "key"))
        yield


@pytest.fixture
def workshop(tmp_path, monkeypatch):
    """Makes an empty folder the current one, and tells the commands where MicroPython is."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HEXTILES_MICROPYTHON", toolchain.micropython())
