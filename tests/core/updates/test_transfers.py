"""One tile teaches the rest, quickly and through any interruption."""

from hexcore.comms import wire
from hexcore.updates import bundle, terms
from hexsim.inputs.packing import pack_body
from hexsim.world import teaching
from hextools.bench.updates import game_ms, game_of_size
from tests.core.updates.helpers import (
    FIRMWARE,
    game_to_teach,
    give,
    playing,
    spread,
    teach,
)
from tests.play import NOISY, Cluster


def data_bytes(cluster):
    sizes = []
    cluster.table.on_datagram.append(
        lambda f: f.data[wire.HEAD_AT] == terms.DATA and sizes.append(len(f.data) - 9)
    )
    return sizes


def test_a_tile_runs_only_what_has_reached_it():
    cluster = Cluster()
    cluster.do("lift 9")
    assert teach(cluster, 1, game_to_teach())
    assert [tile.core.game_name for tile in cluster.tiles.values()][7:] == ["mygame", "texas3step"]
    cluster.do("place 9")
    assert spread(cluster, 1)
    assert playing(cluster) == {game_to_teach().files.fingerprint}


def test_a_new_version_ends_the_old_ones_game_and_a_removal_spreads_too():
    cluster = Cluster(faults=NOISY)
    teach(cluster, 1, game_to_teach())
    cluster.click(1, 2)
    assert teach(cluster, 9, game_to_teach(extra="# Mended."))
    assert cluster.settle()["board"] == [0] * 9
    assert playing(cluster) == {game_to_teach(extra="# Mended.").files.fingerprint}
    assert cluster.do("undo 5")["board"] == [0] * 9
    teaching.remove_game(cluster.table, cluster.tiles[3], "mygame")
    assert spread(cluster, 3)
    assert cluster.settle()["game"] == "texas3step"
    assert {tile.store.registry.listed for tile in cluster.tiles.values()} == {2}


def test_the_ring_fills_as_the_game_comes():
    cluster = Cluster("2x1")
    teaching.teach(cluster.table, cluster.tiles[1], game_of_size(8000))
    full = []
    while not teaching.has_spread(cluster.table, cluster.tiles[1]):
        cluster.table.run_for(100)
        if cluster.tiles[2].insight.fetched_share:
            full.append(cluster.pixels(2).count((0, 224, 255)))
    assert full == sorted(full) and set(full) == set(range(6))


def test_a_game_spreads_quickly_because_tiles_pass_it_on_as_it_comes():
    """In simulated time. `bench --cluster` has the figures."""
    assert game_ms("hex19", 0, 0) < 5000
    assert game_ms("hex19", 0.3, 0) < 15_000
    assert game_ms("14x1", 0, 0) < 2 * game_ms("4x1", 0, 0)


def test_a_transfer_that_is_cut_goes_on_from_where_it_was_with_another_neighbour():
    cluster = Cluster("2x1")
    sizes = data_bytes(cluster)
    big = game_of_size(12_000)
    teaching.teach(cluster.table, cluster.tiles[1], big)
    while (cluster.tiles[2].insight.fetched_share or 0) < 0.6:
        cluster.table.run_for(50)
    whole = cluster.tiles[1].store.bundles["mygame"]
    cluster.do("remove 1", "wait 8000", "reboot 2")
    other = cluster.table.add((2, 0))
    give(cluster, other.number, "mygame", whole)
    assert spread(cluster, other.number)
    assert cluster.tiles[2].store.bundles == {"mygame": whole}
    assert sum(sizes) < 1.05 * len(whole)


def test_a_firmware_waits_for_the_game_to_end_and_only_its_changes_are_sent():
    cluster = Cluster("4x1")
    table, tiles = cluster.table, cluster.tiles
    cluster.click(1)
    teaching.put_firmware(table, tiles[1], pack_body(FIRMWARE))
    assert spread(cluster, 1)
    assert cluster.do("wait 40000")["board"] == [1, 0, 0, 0]
    assert set(tiles[4].store.bundles) == {bundle.NEXT}
    cluster.do("long 1", "wait 8000")
    assert set(tiles[4].store.bundles) == {bundle.RUNNING}
    sizes = data_bytes(cluster)
    teaching.put_firmware(table, tiles[1], pack_body(FIRMWARE | {"3.mpy": b"mended"}))
    assert spread(cluster, 1)
    assert sum(sizes) < 3 * 400


def test_a_tile_of_another_protocol_is_taught_all_the_same():
    cluster = Cluster("2x1")

    def as_version_3(flight):
        if flight.data[wire.HEAD_AT] >> wire.VERSION_SHIFT == wire.VERSION:
            flight.data[wire.HEAD_AT] += 1 << wire.VERSION_SHIFT
            flight.data[-2:] = wire.crc16(flight.data, 1, len(flight.data) - 2).to_bytes(2, "big")

    cluster.table.on_datagram.append(as_version_3)
    cluster.table.run_for(3000)
    assert any(face.foreign for face in cluster.tiles[2].insight.faces)
    teaching.put_firmware(cluster.table, cluster.tiles[1], pack_body(FIRMWARE))
    assert spread(cluster, 1)


def test_a_tile_that_is_alone_keeps_a_new_firmware_waiting_until_it_has_a_neighbour():
    cluster = Cluster("4x1")
    cluster.click(1)
    teaching.put_firmware(cluster.table, cluster.tiles[1], pack_body(FIRMWARE))
    assert spread(cluster, 1)
    cluster.do("lift 4", "wait 8000", "long 4", "long 1", "wait 10000")
    assert set(cluster.tiles[3].store.bundles) == {bundle.RUNNING}
    assert set(cluster.tiles[4].store.bundles) == {bundle.NEXT}
    cluster.do("place 4", "wait 10000")
    assert set(cluster.tiles[4].store.bundles) == {bundle.RUNNING}
