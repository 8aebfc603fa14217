"""The lights that a tile shows in any board game: presses, refusals and added tiles."""

from hexsim.reports.outcome import replica_of
from tests.play import Cluster


def test_a_tile_that_can_join_shows_one_white_light():
    cluster = Cluster()
    cluster.do("click 1", "add 3,0")
    assert [len(set(pixel)) for pixel in cluster.pixels(10) if any(pixel)] == [1]


def test_a_tile_that_fits_nowhere_warns_on_its_face():
    cluster = Cluster("30x1")
    cluster.click(1)
    extra = cluster.table.add((30, 0))
    cluster.table.run_for(6000)
    face = next(face.index for face in extra.faces if face.peer)
    assert [index for index, pixel in enumerate(cluster.pixels(31)) if any(pixel)] == [face]
    assert {replica_of(tile).board.size for tile in cluster.tiles.values()} == {30}


def test_a_refused_click_blinks_on_that_tile_alone():
    cluster = Cluster()
    cluster.do("click 5", "wait 1000", "click 5")
    assert [n for n in cluster.tiles if cluster.lit(n) == 6] == [5]
    cluster.do("wait 1000")
    assert cluster.lit(5) == 3


def test_the_ring_fills_as_a_press_grows():
    cluster = Cluster()
    cluster.table.set_button(cluster.tiles[1], True)
    lit = []
    for _ in range(5):
        cluster.table.run_for(430)
        lit.append(cluster.lit(1))
    assert lit == [2, 3, 4, 5, 6]
