"""Cases that ordinary play seldom reaches."""

import pytest

from hexcore.cluster.status import Status
from hexcore.comms.wire import BEACON
from hexcore.games.live import firefly
from hexcore.games.tictactwo_rules import LAST_MOVE
from hextools.bench.live import Bench
from tests.core.frames import frame, status_payload
from tests.play import Cluster


def test_a_claim_that_no_tile_faces_makes_every_empty_place_wanted():
    cluster = Cluster("5x1", length=3)
    cluster.click(5)
    assert cluster.do("remove 4+5")["wanted"] == [[3, 0], [4, 0]]


def test_a_tile_swapped_for_one_in_a_new_place_is_remembered_with_the_game():
    cluster = Cluster()
    cluster.click(1, 5)
    before = cluster.do("wait 5000", "move 9 to 3,0", "wait 5000")
    assert cluster.do("blackout")["board"] == before["board"]


@pytest.mark.parametrize(
    ("face", "direction", "is_sound"), [(5, 5, True), (6, 0, False), (0, 6, False)]
)
def test_a_status_names_a_real_face(face, direction, is_sound):
    payload = status_payload(1, direction << 10 | face << 13, (0, 1), 1, (1, 0, 0), 1)
    assert Status().read(bytearray(payload + bytes(4)), 0, len(payload)) == is_sound


def test_under_corner_only_the_tiles_that_may_be_claimed_circle():
    def circles(number):
        shown = set()
        for _ in range(4):
            cluster.table.run_for(400)
            shown.add(max(range(6), key=lambda at: sum(cluster.pixels(number)[at])))
        return len(shown) > 1

    cluster = Cluster(fairness="corner")
    assert [circles(1), circles(5)] == [True, False]
    cluster.click(1)
    assert circles(5)


def test_values_and_shouts_do_not_wait_for_a_poll():
    """These are simulated times."""
    bench = Bench("hex37")
    assert bench.value_ms(9) < 25
    assert bench.shout_ms(5)[0] < 85


def test_a_state_with_a_roll_of_seven_is_unsound():
    game = Cluster(game="tictactwo").tiles[1].insight.game
    assert game.is_sound()
    game.board.data[LAST_MOVE] = 7
    assert not game.is_sound()


def test_a_finished_game_asks_for_no_blank_tile():
    cluster = Cluster()
    cluster.click(1, 4, 2, 5, 3)
    assert cluster.do("remove 9")["wanted"] == []


def test_a_beacon_ends_a_link_at_once():
    cluster = Cluster("2x1")
    face = next(face for face in cluster.tiles[1].faces if face.peer)
    cluster.table.power_off(cluster.tiles[2])
    cluster.table.run_for(30)
    assert cluster.tiles[1].insight.faces[face.index].linked
    cluster.table.shine(face, frame(BEACON, 0))
    cluster.table.run_for(30)
    assert not cluster.tiles[1].insight.faces[face.index].linked


def test_one_visitor_in_four_is_a_wasp():
    game = Cluster("1x1", "firefly").tiles[1].insight.game
    game.hear(firefly.BEGUN, 0)
    assert 70 < sum(game.hear(firefly.CAUGHT, 0) or game.is_wasp for _ in range(400)) < 130


def test_a_tile_that_can_join_shows_one_white_light():
    cluster = Cluster()
    cluster.do("click 1", "add 3,0")
    assert [len(set(pixel)) for pixel in cluster.pixels(10) if any(pixel)] == [1]
