import pytest

from tests.sim.web.headless import OWN_GAME


@pytest.fixture
def game_file(tmp_path):
    path = tmp_path / "paint.py"
    path.write_text(OWN_GAME)
    return path
