"""The four live games, played to their ends by a player who looks at the tiles."""

import inspect

import pytest

from hexcore.games.live import LIVE
from hexsim import Cluster, Faults


def wait_for(cluster, condition, patience_ms=20_000):
    for _ in range(patience_ms // 40):
        facts = cluster.wait(40)["facts"]
        if condition(facts):
            return facts
    raise AssertionError(facts)


def tile_with(facts, key, value):
    return next((at for at, each in enumerate(facts, 1) if each[key] == value), None)


@pytest.mark.parametrize("game", LIVE, ids=lambda game: game.name)
def test_each_is_short(game):
    assert len(inspect.getsource(inspect.getmodule(game)).splitlines()) < 120


@pytest.mark.parametrize("layout", ["1x1", "2x1", "hex7"])
def test_firefly_counts_catches_on_every_tile_and_ends_after_three_slips(layout):
    cluster = Cluster(layout, "firefly", faults=Faults(loss=0.1))
    cluster.do("wait 600", "click 1")
    for _ in range(3):
        facts = wait_for(cluster, lambda facts: tile_with(facts, "showing", "firefly"))
        cluster.click(tile_with(facts, "showing", "firefly"))
    assert {(each["score"], each["lives"]) for each in cluster.wait(300)["facts"]} == {(3, 3)}
    facts = wait_for(cluster, lambda facts: not any(each["lives"] for each in facts), 60_000)
    assert {each["score"] for each in facts} == {3}


def test_stepstones_goes_on_while_stones_are_dried_and_ends_when_they_are_not():
    cluster = Cluster("2x1", "stepstones")
    cluster.do("wait 600", "click 1")
    for sunk in (1, 2, 1):
        wait_for(cluster, lambda facts, sunk=sunk: facts[sunk - 1]["stone"] == "sunk")
        cluster.do(f"lift {sunk}", f"place {sunk}")
    facts = wait_for(cluster, lambda facts: not any(each["playing"] for each in facts))
    assert facts == [{"stone": "dry", "hops": 4, "playing": False}] * 2


def turned(threads, faces):
    return (threads << faces | threads >> 6 - faces) & 63


def solve_weave(tiles, threads, turns=()):
    """Clicks for each tile after which every thread meets another."""
    if len(turns) == len(tiles):
        return turns
    for clicks in range(6):
        now = [turned(*pair) for pair in zip(threads, (*turns, clicks), strict=False)]
        for face in tiles[len(turns)].faces:
            other = face.peer.tile.number - 1 if face.peer else None
            theirs = (
                0 if other is None else other < len(turns) and now[other] >> face.peer.index & 1
            )
            if (other is None or other < len(turns)) and now[-1] >> face.index & 1 != theirs:
                break
        else:
            if found := solve_weave(tiles, threads, (*turns, clicks)):
                return found
    return None


@pytest.mark.parametrize("layout", ["2x1", "tri6", "3x3", "hex19"])
@pytest.mark.parametrize("seed", range(2))
def test_weave_deals_a_puzzle_that_can_be_solved_on_any_layout(layout, seed):
    cluster = Cluster(layout, "weave", seed=seed)
    facts = wait_for(cluster, lambda facts: all(each["threads"] for each in facts))
    assert any(each["loose"] for each in cluster.wait(200)["facts"])
    turns = solve_weave(list(cluster.table.tiles.values()), [each["threads"] for each in facts])
    cluster.click(*(number for number, clicks in enumerate(turns, 1) for _ in range(clicks)))
    wait_for(cluster, lambda facts: all(each["solved"] for each in facts))


def test_a_ring_in_the_puddle_reaches_near_tiles_before_far_ones():
    cluster = Cluster("5x1", "puddle")
    cluster.wait(3000)
    table = cluster.table
    table.set_button(table.tiles[1], True)
    reached = []
    for _ in range(60):
        table.run_for(20)
        for number, tile in table.tiles.items():
            if number not in reached and max(tile.leds(table.now_ms)) > 150:
                reached.append(number)
    assert reached == [1, 2, 3, 4, 5]
    table.run_for(1200)
    assert [each["raining"] for each in cluster.wait(20)["facts"]] == [True] * 5
