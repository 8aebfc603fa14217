"""A live game's sixteen saved bytes outlive its versions, and go when it is removed."""

from tests.device.soak.table import LinkedTiles
from tests.device.updates.makers_games import teach, wait_until_all_run, write_game

COUNTS_ITS_STARTS = "self.saved[0] += 1; self.save(); print('starts', self.saved[0])"


def test_saved_bytes_survive_a_power_cut_and_a_new_version_and_are_removed_with_the_game():
    with LinkedTiles() as table:
        first, second = tiles = table.add_row(2)
        for version in (1, 2):
            teach(table, first, write_game(table, version, "my_game", start=COUNTS_ITS_STARTS))
            wait_until_all_run(table, version, "my_game")
            table.run(5000)
        for tile in tiles:
            starts = tile.printed.count(b"starts ")
            tile.switch_on()
            table.counters(tile)
            assert starts >= 2 and f"starts {starts + 1}\n".encode() in tile.printed
        assert table.hextiles(first, "deploy", "--remove-game", "my_game").code == 0
        table.run(5000)
        assert not [path for path in (*first.files(), *second.files()) if "/saved/" in path]
