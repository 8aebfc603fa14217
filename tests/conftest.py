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


def pytest_addoption(parser):
    parser.addoption("--hardware", action="store_true", help="run the checks that need KiCad too")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("hardware"):
        items[:] = [item for item in items if not item.get_closest_marker("hardware")]


@pytest.fixture(scope="session", autouse=True)
def own_key(tmp_path_factory):
    """No test reads or makes the key in the user's own configuration folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEXTILES_KEY", str(tmp_path_factory.mktemp("configuration") / "key"))
        yield


@pytest.fixture
def workshop(tmp_path, monkeypatch):
    """An empty current folder, with MicroPython at hand."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HEXTILES_MICROPYTHON", toolchain.micropython())
