"""The board's answers about lines, against a slow and obvious count, and its growth."""

from random import Random

import pytest

from hexcore.rules.board import ANYONE, BLANK, Board
from hexcore.rules.cells import Cells
from hexcore.rules.grid import NO_CELL
from hexsim.inputs.layouts import parse_layout
from hexsim.soak.draws import grow_blob
from tests.core.games.texas3step_referee import lines_of
from tests.shapes import snake


def present(layout, turns=0, shift=(0, 0)):
    """The layout's spots in some tile's coordinates, in its own order."""
    for _ in range(turns):
        layout = [(-r, q + r) for q, r in layout]
    spots = [(r + shift[1]) % 32 << 5 | (q + shift[0]) % 32 for q, r in layout]
    return spots, bytearray(spot in spots for spot in range(1024))


@pytest.mark.parametrize("seed", range(36))
def test_every_answer_about_lines_matches_a_plain_count(seed):
    rng = Random(seed)
    name = ("6x5", "29x2", "hex37", "snake", "blob", "3x9")[seed % 6]
    square = name[0].isdigit() and seed % 4 < 3
    layout = {"snake": snake(70), "blob": grow_blob(rng, 50, 0.2)}.get(name) or parse_layout(name)
    spots, marked = present(layout, seed // 6, (rng.randrange(32), rng.randrange(32)))
    board = Board()
    assert board.lay_out(marked, square)
    assert board.square == square
    cells = [board.cell_at[spot] for spot in spots]
    for _ in range(3 * len(cells)):
        board.put(rng.choice(cells), rng.choice((0, 1, 1, 1, 6)))
    saved = Cells()
    saved.copy_from(board)
    copy = Board()
    copy.copy_from(saved)
    assert copy.reindex()

    for length in range(3, 7):
        lines = [{cells[n - 1] for n in line} for line in lines_of(layout, length, square)]
        for owner in (1, 6):
            held = {cell for cell in cells if board.owners[cell] == owner}
            free = {cell for cell in cells if board.owners[cell] == BLANK}
            for each in (board, copy):
                assert each.counts[owner] == len(held)
                assert each.has_room_for_line(owner, length) == any(
                    line <= held | free for line in lines
                )
                for cell in cells:
                    through = [line for line in lines if cell in line]
                    assert each.lines_through(cell, length, ANYONE) == len(through)
                    assert each.lines_through(cell, length, owner) == sum(
                        line <= held for line in through
                    )
                    assert each.completes_line(cell, owner, length) == any(
                        line <= held | {cell} for line in through
                    )


def test_growth_keeps_cell_numbers_and_is_all_or_nothing():
    board = Board()
    board.lay_out(present([(q, 0) for q in range(5, 10)])[1], False)
    board.put(0, 1)
    board.put(1, 1)
    assert not board.grow(present([(q, 0) for q in range(31)])[1])
    assert (board.size, board.cell_at[4]) == (5, NO_CELL)
    assert board.grow(present([(q, 0) for q in range(30)])[1])
    assert (board.size, board.cell_at[5]) == (30, 0)
    assert board.completes_line(board.cell_at[4], 1, 3)


@pytest.mark.parametrize(("cell", "owner"), [(9, 1), (-1, 1), (NO_CELL, 1), (0, 7), (0, -1)])
def test_put_refuses_a_cell_or_an_owner_that_is_out_of_range(cell, owner):
    board = Board()
    board.lay_out(present(parse_layout("3x3"))[1], False)
    with pytest.raises(ValueError, match="needs a cell"):
        board.put(cell, owner)
