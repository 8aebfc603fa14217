"""Turns that take several presses: they end, in time, and are played with sense."""

from pathlib import Path

import pytest

from hexcore.cluster.rearranging import GROW_MS
from hexcore.rules.board import ANYONE
from hexcore.rules.seats import SKILLS
from hexsim import Cluster, choose, parse_layout
from hexsim.inputs.scenario import Scenario
from hexsim.playing.runner import Runner
from hextools.replay.recorder import Recorder
from tests.core.opponent.duels import Duel
from tests.core.opponent.own_games.confirm import Confirm
from tests.locked_heap import RUNTIMES, replay_on

CONFIRM = str(Path(__file__).with_name("own_games") / "confirm.py")
SPREAD = str(Path(__file__).with_name("own_games") / "spread.py")


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize("layout", ["3x1", "hex37"])
@pytest.mark.parametrize(("counts", "most_presses"), [(False, 2), (True, 9)])
def test_a_turn_ends_even_when_every_way_to_end_it_loses(layout, skill, counts, most_presses):
    duel = Duel(layout, CONFIRM, counts=counts)
    duel.press(0)
    presses, thought_ms = duel.whole_turn(skill)
    assert duel.game.winner() == 1
    assert presses <= most_presses and thought_ms <= 3000


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize("safe", [1, 4, 7])
def test_it_selects_the_one_piece_that_does_not_lose(skill, safe):
    duel = Duel("hex7", CONFIRM, safe=safe)
    duel.press(0)
    assert duel.whole_turn(skill)[0] == 2
    assert not duel.game.is_over()


@pytest.mark.parametrize(("layout", "skill"), [("hex19", "best"), ("hex61", "easy")])
def test_selecting_and_moving_takes_two_presses_and_at_most_three_seconds(layout, skill):
    duel = Duel(layout, SPREAD)
    turns = []
    while not duel.game.is_over() and len(turns) < (12 if skill == "best" else 200):
        turns.append(duel.whole_turn(skill))
    assert {presses for presses, _ in turns} == {2}
    assert max(thought_ms for _, thought_ms in turns) <= 3000


def crowded(layout):
    """Player 1 has all but the last few cells, so that hardly any of their pieces can move."""
    duel = Duel(layout, SPREAD)
    for cell in range(duel.board.size - 2):
        duel.board.put(cell, 1)
    return duel


@pytest.mark.parametrize("skill", SKILLS)
def test_it_does_not_select_a_piece_that_cannot_move(skill):
    presses, thought_ms = crowded("hex61").whole_turn(skill)
    assert presses == 2 and thought_ms <= 3000


def test_it_selects_again_when_it_finds_a_piece_selected_that_cannot_move():
    duel = crowded("hex37")
    duel.search.presses.note_real_press()
    duel.press(0)
    duel.is_mid_turn = True
    assert duel.whole_turn()[0] <= 3
    assert duel.game.winner() == 1


def test_the_tiles_end_a_lost_turn_and_a_turn_of_two_presses_within_three_seconds():
    assert Cluster("3x1", CONFIRM, computer=[2]).click(1)["winner"] == 1
    cluster = Cluster("hex19", SPREAD, computer=[2])
    table = cluster.table
    tiles = {tile.insight.cell: tile for tile in table.tiles.values()}
    cluster.click(tiles[0].number)
    for level in (True, False):
        table.set_button(tiles[1], level)
        table.run_for(50)
    assert tiles[0].insight.game.turn() == 2
    table.run_for(2950)
    assert (tiles[0].insight.game.turn(), tiles[0].insight.version.moves) == (1, 4)


def test_the_search_sees_only_real_boards_after_a_press_that_took_in_a_new_tile():
    class Checked(Confirm):
        def allows(self, cell, move):
            assert sum(self.board.counts[:ANYONE]) == self.board.size
            return True

    cluster = Cluster("3x1", Checked, {"safe": 2}, computer=[2])
    cluster.click(1)
    table, insight = cluster.table, cluster.table.tiles[1].insight
    table.add((3, 0))
    table.run_for(GROW_MS - 400)  # So the person's move is too early to add a cell.
    table.set_button(table.tiles[1], True)
    table.run_for(50)
    table.set_button(table.tiles[1], False)
    table.run_for(200)
    assert (insight.game.turn(), insight.board.size) == (2, 3)
    table.run_for(3000)
    assert (insight.game.turn(), insight.board.size, insight.game.is_over()) == (1, 4, False)


@pytest.mark.slow
@pytest.mark.parametrize("runtime", RUNTIMES)
def test_it_allocates_nothing_in_a_turn_of_several_presses(runtime, tmp_path):
    recorder = Recorder()
    layout, choice = parse_layout("4x4"), choose(SPREAD).with_seats([1, 2], "best")
    runner = Runner(Scenario(layout, [], choice, []), prepare=recorder.attach)
    runner.table.run_for(20_000)
    assert runner.table.tiles[1].insight.version.moves > 8
    verdict = replay_on(runtime, recorder, tmp_path, Path(SPREAD))
    assert verdict.failure is None, verdict
