"""Texas3Step as its players meet it: colours, lights, resets and the author's word."""

import itertools
import math

import pytest

from hexcore.comms.wire import HEAD_AT, KIND_MASK, MOVE, PAYLOAD_AT
from hexcore.games.texas3step import PARTNERS
from hexcore.rules.lights import COLOURS, PATTERNS
from hexsim.reports.outcome import replica_of
from tests.play import Cluster


def test_a_long_first_claim_chooses_a_colour_and_holds_the_turn():
    cluster = Cluster()
    first = cluster.do("long 5")
    assert (first["board"][4], first["turn"]) == (1, 1)
    assert cluster.click(1) == first
    assert [cluster.click(5)["colours"][0] for _ in range(9)] == [1, 2, 3, 4, 5, 6, 7, 0, 1]
    confirmed = cluster.do("long 5")
    assert (confirmed["turn"], confirmed["colours"]) == (2, [1, None])


def test_the_second_player_cannot_choose_the_first_players_colour():
    cluster = Cluster()
    taken = cluster.click(5)["colours"][0]
    cluster.do("long 1")
    assert {cluster.click(1)["colours"][1] for _ in range(8)} == set(range(8)) - {taken}


def test_random_colours_vary_and_are_partners():
    cluster = Cluster("4x1")
    pairs = set()
    for _ in range(40):
        pairs.add(tuple(cluster.click(1, 4)["colours"]))
        cluster.do("long 1")
    assert {first for first, _ in pairs} == set(range(8))
    assert all(second in PARTNERS[first] for first, second in pairs)


@pytest.mark.parametrize(
    "steps",
    [
        ("click 5", "long 5"),
        ("click 5", "click 1", "long 9"),
        ("long 5", "long 1"),
        ("click 5", "click 1", "click 4", "click 2", "click 6", "long 7"),
    ],
    ids=["on a claim", "on a blank, later", "elsewhere while choosing", "after the end"],
)
def test_every_other_long_press_resets(steps):
    cluster = Cluster()
    blank = cluster.settle()
    assert cluster.do(*steps) == blank
    assert cluster.click(3)["board"] == [0, 0, 1, 0, 0, 0, 0, 0, 0]


def test_a_reset_keeps_the_options():
    cluster = Cluster("4x4", length=4)
    cluster.do("click 1", "long 1")
    assert cluster.click(1, 5, 2, 6, 3)["result"] == "open"


def test_a_full_board_and_a_dead_one_are_draws():
    assert Cluster("3x1").click(1, 2)["result"] == "draw"
    full = Cluster("4x4", length=4, fairness="trap").click(
        1, 3, 2, 4, 7, 5, 8, 6, 9, 11, 10, 12, 15, 13, 16, 14
    )
    assert (full["result"], 0 in full["board"]) == ("draw", False)


def test_a_layout_with_no_line_says_so_until_it_is_built():
    cluster = Cluster("2x2")
    refused = cluster.do("click 1", "long 2", "wait 1000")
    assert (refused["board"], refused["problem"]) == ([0] * 4, "the layout has no way to win")
    waiting = set(cluster.pixels(1))
    cluster.table.add((2, 0))
    assert cluster.settle()["problem"] is None
    assert set(cluster.pixels(1)) != waiting
    assert cluster.click(1)["board"][0] == 1


def test_every_tile_signals_a_claim():
    cluster = Cluster()
    cluster.do("click 5", "wait 1000", "click 1")
    signalled = [sum(map(sum, cluster.pixels(number))) for number in cluster.tiles]
    cluster.do("wait 1000")
    resting = [sum(map(sum, cluster.pixels(number))) for number in cluster.tiles]
    assert all(flash > 1.2 * rest for flash, rest in zip(signalled, resting, strict=True))


def test_blank_tiles_show_the_turn_and_claims_their_owner_without_hue():
    cluster = Cluster()
    cluster.do("click 5", "wait 1000")
    assert cluster.lit(9) == 2
    cluster.do("click 1", "wait 1000")
    assert (cluster.lit(9), cluster.lit(5), cluster.lit(1)) == (1, 3, 4)


def test_no_two_patterns_are_alike_at_any_rotation():
    def rotations(pattern):
        return frozenset((pattern << turn | pattern >> 6 - turn) & 63 for turn in range(6))

    assert len({rotations(pattern) for pattern in PATTERNS}) == 7


def test_the_winning_tiles_stand_out_and_the_rest_show_who_won():
    cluster = Cluster()
    cluster.click(1, 5, 2, 4, 9, 6)
    cluster.do("wait 1000")
    glow = {number: sum(map(sum, cluster.pixels(number))) for number in cluster.tiles}
    assert min(glow[n] for n in (4, 5, 6)) > 2 * max(glow[n] for n in (1, 2, 3, 7, 8, 9))
    assert {cluster.lit(n) for n in (1, 2, 3, 7, 8, 9)} == {PATTERNS[2].bit_count()}


def test_the_authors_word_is_in_the_datagrams_and_in_the_state():
    words = []

    def note(flight):
        if (
            flight.data[HEAD_AT] & KIND_MASK == MOVE
            and flight.data[PAYLOAD_AT + 1] not in words[-1:]
        ):
            words.append(flight.data[PAYLOAD_AT + 1])

    cluster = Cluster()
    cluster.table.on_datagram.append(note)
    cluster.do("long 5", "click 5", "long 5", "click 1", "click 4", "click 2", "click 6")
    #                 table ABCDEF
    assert words == [
        0b1_000110,
        0b1_001110,
        0b0_001010,
        0b0_000101,
        0b0_001010,
        0b0_000101,
        0b0_111010,
    ]
    marks = replica_of(cluster.tiles[9]).board.marks
    held = [marks[cluster.tiles[number].insight.cell] for number in (1, 5, 6, 9)]
    assert held == [0b000101, 0b011010, 0b111010, 0]


# Linear RGB as dichromats see it: the matrices of Machado, Oliveira and Fernandes (2009).
DICHROMATS = {
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def hue_seen(colour, matrix):
    """Chromaticity alone, since a tile's brightness varies."""
    linear = [(channel / 255) ** 2.2 for channel in colour.to_bytes(3, "big")]
    seen = [max(0, sum(m * c for m, c in zip(row, linear, strict=True))) for row in matrix]
    return [channel / sum(seen) for channel in seen]


def test_colour_blind_players_can_tell_every_random_pair_apart():
    def likeness(one, other):
        return min(
            math.dist(hue_seen(COLOURS[one], m), hue_seen(COLOURS[other], m))
            for m in DICHROMATS.values()
        )

    pairs = {(one, other) for one in range(8) for other in PARTNERS[one]}
    assert min(itertools.starmap(likeness, pairs)) > 0.3
    assert likeness(0, 3) < 0.3  # Red and green, to show that the measure can fail.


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


def test_sides_differ_in_pattern_whatever_their_colours():
    cluster = Cluster()
    cluster.do("long 1", "long 1", "long 2", "long 2", "wait 1000")  # Red and orange.
    assert [cluster.lit(1), cluster.lit(2)] == [PATTERNS[1].bit_count(), PATTERNS[2].bit_count()]
    assert cluster.lit(1) != cluster.lit(2)
