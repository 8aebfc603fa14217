"""A friend's game is taken only when a player accepts it."""

import pytest

from hexcore.player.panel import ACCEPT_MS
from hexcore.updates import terms
from hexsim.inputs.packing import pack_body
from hexsim.world import teaching
from tests.core.updates.helpers import (
    FIRMWARE,
    FRIENDS_KEY,
    game_to_teach,
    playing,
    teach,
)
from tests.play import Cluster


def hold(cluster, number, ms):
    for pressed, wait_ms in ((True, ms), (False, 8000)):
        cluster.table.set_button(cluster.tiles[number], pressed)
        cluster.table.run_for(wait_ms)


def with_a_friend():
    cluster = Cluster("4x1")
    cluster.tiles[1].store.key = FRIENDS_KEY
    teaching.put_firmware(cluster.table, cluster.tiles[1], pack_body(FIRMWARE))
    assert not teach(cluster, 1, game_to_teach())
    return cluster


def test_a_friends_game_is_taken_only_after_its_own_gesture_and_their_firmware_never():
    cluster = with_a_friend()
    table, tiles = cluster.table, cluster.tiles
    face = next(face.index for face in tiles[2].faces if face.peer and face.peer.tile is tiles[1])
    shown = set()
    for _ in range(10):
        table.run_for(100)
        shown.add(cluster.pixels(2)[face])
    assert shown == {(0, 0, 0), (0, 255, 64)}
    table.run_for(60_000)
    assert not any(tiles[own].store.bundles for own in (2, 3, 4))
    hold(cluster, 2, ACCEPT_MS + 1000)
    assert playing(cluster) == {game_to_teach().files.fingerprint}
    assert set(tiles[4].store.bundles) == {"mygame"}
    assert cluster.click(1, 4)["board"] == [1, 0, 0, 2]


@pytest.mark.parametrize(
    ("number", "ms"),
    [*((2, ms) for ms in (80, 2500, 6000, 9000, 12_000, 15_000, 25_000)), (1, 17_000), (3, 17_000)],
)
def test_no_other_press_takes_a_friends_game(number, ms):
    cluster = with_a_friend()
    hold(cluster, number, ms)
    assert not any(cluster.tiles[own].store.bundles for own in (2, 3, 4))


def test_a_friends_game_with_the_name_of_one_of_yours_is_refused_and_the_ring_shows_why():
    cluster = Cluster("3x1")
    cluster.do("lift 1")
    cluster.tiles[1].store.key = FRIENDS_KEY
    teach(cluster, 1, game_to_teach(extra="# The friend's."))
    teach(cluster, 2, game_to_teach())
    yours = dict(cluster.tiles[2].store.bundles)
    cluster.table.power_off(cluster.tiles[1])
    cluster.do("place 1")
    cluster.table.power_on(cluster.tiles[1])
    cluster.table.run_for(5000)
    hold(cluster, 2, ACCEPT_MS + 1000)
    assert cluster.tiles[2].store.bundles == cluster.tiles[3].store.bundles == yours
    core = cluster.tiles[2].core
    assert (core.trouble, core.trouble_name) == (terms.NAME_TAKEN, "mygame")
    orange = set()
    for _ in range(10):
        cluster.table.run_for(100)
        orange.add(cluster.pixels(2).count((255, 120, 0)))
    assert orange == {0, 6}
