"""Two sets of tiles, with different keys, pushed together and parted again."""

from pathlib import Path

import pytest

from hexcore.player.panel import ACCEPT_MS
from hexsim.inputs.packing import GameFiles, GameToTeach
from hexsim.world import teaching
from tests.core.tables import OUTNUMBER, tap
from tests.play import NOISY, Cluster

GAME = GameToTeach("outnumber", GameFiles(Path(OUTNUMBER).read_text()), Path(OUTNUMBER))
THEIRS, OURS = (1, 2, 3), (4, 5, 6)
GREEN = (0, 255, 64)


def put(cluster, numbers, layer, wait_ms):
    tiles = [cluster.tiles[number] for number in numbers]
    cluster.table.move({tile: (layer, tile.place, tile.rotation) for tile in tiles})
    cluster.table.run_for(wait_ms)


def playing(cluster, numbers):
    return {cluster.tiles[number].core.game_name for number in numbers}


def pushed_together(key=b"a friend's", in_play=False, **keywords):
    """The first row plays a maker's game. The second has made a later choice of Texas3Step."""
    cluster = Cluster("3x2", **keywords)
    table = cluster.table
    put(cluster, THEIRS, 1, 0)
    for number in THEIRS:
        cluster.tiles[number].store.key = key
        teaching.teach(table, cluster.tiles[number], GAME)
    for number in OURS:
        cluster.tiles[number].revision = cluster.tiles[3].revision + 10
        table.power_on(cluster.tiles[number])
    table.run_for(8000)
    if in_play:
        tap(table, cluster.tiles[4], 0)
        table.run_for(500)
    put(cluster, THEIRS, 0, 8000)
    return cluster


def shows_offer(cluster, number):
    shown = set()
    for _ in range(4):
        cluster.table.run_for(150)
        shown |= set(cluster.pixels(number))
    return GREEN in shown


def hold(cluster, number, held_ms):
    """Returns the lights just before the button is let go."""
    cluster.table.set_button(cluster.tiles[number], True)
    cluster.table.run_for(held_ms)
    lights = cluster.pixels(number)
    cluster.table.set_button(cluster.tiles[number], False)
    cluster.table.run_for(12_000)
    return lights


@pytest.mark.parametrize("in_play", [False, True])
@pytest.mark.parametrize("faults", [{}, NOISY], ids=["clean", "noisy"])
def test_the_offer_shows_and_each_set_keeps_its_own_choice(faults, in_play):
    cluster = pushed_together(in_play=in_play, faults=faults)
    assert any(shows_offer(cluster, number) for number in OURS)
    put(cluster, THEIRS, 1, 3000)
    for tile in cluster.tiles.values():
        cluster.table.power_on(tile)
    assert (playing(cluster, THEIRS), playing(cluster, OURS)) == ({"outnumber"}, {"texas3step"})


def test_tiles_of_one_set_take_the_later_choice():
    cluster = pushed_together(key=Cluster("1x1").tiles[1].store.key)
    assert playing(cluster, THEIRS + OURS) == {"texas3step"}


def test_a_hold_until_the_ring_is_green_accepts_the_game_and_all_play_it():
    cluster = pushed_together()
    assert hold(cluster, 5, ACCEPT_MS + 1000) == [GREEN] * 6
    assert playing(cluster, THEIRS + OURS) == {"outnumber"}


@pytest.mark.parametrize("held_ms", [100, 3000, 6000, 9000, 15_000, 21_000])
def test_no_other_press_accepts_the_game(held_ms):
    cluster = pushed_together()
    assert hold(cluster, 5, held_ms) != [GREEN] * 6
    assert playing(cluster, OURS) == {"texas3step"}
    assert not cluster.tiles[5].store.bundles
