"""A tile that cannot take a bundle says why, and is counted as stuck."""

import pytest

from hexcore.updates import terms
from hexsim.inputs.packing import pack_body
from hexsim.world import teaching
from hextools.bench.updates import game_of_size
from tests.core.updates.helpers import (
    FIRMWARE,
    FRIENDS_KEY,
    game_to_teach,
    give,
    sealed,
    spread,
)
from tests.play import NOISY, Cluster


@pytest.mark.parametrize("trouble", range(1, 5))
def test_a_refusal_is_shown_and_leaves_the_old_games_playable(trouble):
    cluster = Cluster("4x1")
    store = cluster.tiles[2].store
    data = sealed(game_to_teach(extra="1 / 0" * (trouble == terms.WILL_NOT_LOAD)))
    if trouble == terms.FLASH_FULL:
        store.capacity = 20_000
    elif trouble == terms.REGISTRY_FULL:
        for number in range(terms.MOST_GAMES):
            store.bundles[f"g{number}"] = sealed(game_to_teach(f"g{number}"), key=b"unshared")
    elif trouble == terms.OTHER_CHIP:
        data = sealed(game_to_teach(), code_format=0x1F06)
    before = set(store.bundles)
    give(cluster, 1, "mygame", data)
    cluster.table.run_for(5000)
    core = cluster.tiles[2].core
    assert (core.trouble, core.trouble_name, set(store.bundles)) == (trouble, "mygame", before)
    orange = set()
    for _ in range(10):
        cluster.table.run_for(100)
        orange.add(cluster.pixels(2).count((255, 120, 0)))
    assert orange == {0, trouble}
    assert cluster.click(1, 2)["board"] == [1, 2, 0, 0]
    cluster.table.run_for(5000)
    assert not any(tile.insight.is_carrying for tile in cluster.tiles.values())


@pytest.mark.parametrize("faults", [None, NOISY])
def test_the_count_finds_which_tiles_have_a_game_and_which_cannot_take_it(faults):
    cluster = Cluster("hex19", faults=faults)
    cluster.tiles[19].store.key = FRIENDS_KEY
    teaching.teach(cluster.table, cluster.tiles[1], game_of_size(4096))
    core = cluster.tiles[1].core

    def count():
        counts = core.counts_finished
        core.count_tiles()
        while core.counts_finished == counts:
            cluster.table.run_for(50)
        return [core.tiles_counted, core.tiles_current, core.tiles_stuck]

    cluster.table.run_for(1200)
    assert count()[1] < 18
    spread(cluster, 1)
    assert count() == [19, 18, 1]


def test_a_trouble_outlasts_the_success_of_another_game_and_ends_with_its_own():
    cluster = Cluster("2x1")
    core = cluster.tiles[2].core
    give(cluster, 1, "bad", sealed(game_to_teach("bad", "1 / 0")))
    cluster.table.run_for(4000)
    give(cluster, 1, "good", sealed(game_to_teach("good")))
    cluster.table.run_for(6000)
    assert "good" in cluster.tiles[2].store.bundles
    assert (core.trouble, core.trouble_name) == (terms.WILL_NOT_LOAD, "bad")
    assert teaching.why_not_spread(cluster.table, cluster.tiles[1]).startswith("tile 2 refused bad")
    give(cluster, 1, "bad", sealed(game_to_teach("bad"), stamp=6))
    cluster.table.run_for(6000)
    assert (core.trouble, core.trouble_name) == (0, "")


def test_a_tile_that_only_stores_a_firmware_is_not_counted():
    cluster = Cluster("3x1")
    cluster.click(1)
    teaching.put_firmware(cluster.table, cluster.tiles[1], pack_body(FIRMWARE))
    assert spread(cluster, 1)
    core = cluster.tiles[1].core
    core.count_tiles()
    cluster.table.run_for(2000)
    assert (core.tiles_counted, core.tiles_current, core.tiles_stuck) == (3, 1, 0)
