import pytest

from tests.device.unix_tile import UnixTile, install


@pytest.fixture
def home(tmp_path):
    """The folder /hextiles, on the flash that is shared by every tile that `switch_on` starts."""
    install(tmp_path)
    return tmp_path / "hextiles"


@pytest.fixture
def switch_on(home):
    tiles = []

    def switch_on(**how):
        tiles.append(UnixTile(home.parent, seed=len(tiles), **how))
        return tiles[-1]

    yield switch_on
    for tile in tiles:
        tile.close()
