"""Finds two home tiles far apart, and the two ways between them along the edge of the piece.

The edge is the loop of all the pixels that face outwards. Every tile walks the same loop on the
board, and notes where its own pixels lie on it. Side 0 runs clockwise from home 0 to home 1, and
side 1 runs on from there back to home 0.
"""

from hexcore.api import FACES, NO_CELL, Board

# One step in each direction, in the board's coordinates.
STEP_X = (1, 0, -1, -1, 0, 1)
STEP_Y = (0, 1, 1, 0, -1, -1)


class Rim:
    def __init__(self) -> None:
        self.homes = bytearray(2)  # Their cells.
        self.lengths = [0, 0]  # Each side's length in pixels, not counting the homes'.
        self.sides = bytearray(FACES)  # For each of this tile's faces, its side,
        self.places = [-1] * FACES  # and its place along that side, or -1.
        self.gates = bytearray(2)  # On a home tile, the face at which each side meets it.

    def trace(self, board: Board, own_cell: int, rotation: int) -> None:
        first = self.homes[0] = farthest(board, 0)
        second = self.homes[1] = farthest(board, first)
        self.lengths[0] = self.lengths[1] = start = side = 0
        for face in range(FACES):
            self.places[face] = -1
        # No cell is farther from cell 0, so a step that leads farther is sure to leave the piece.
        x, y = board.xs[first] - board.xs[0], board.ys[first] - board.ys[0]
        while distance(x + STEP_X[start], y + STEP_Y[start]) <= distance(x, y):
            start += 1
        cell, direction = first, start
        while True:
            neighbour = board.neighbour(cell, (direction + 1) % FACES)
            if neighbour == NO_CELL:
                direction = (direction + 1) % FACES
            else:
                if cell == own_cell:
                    self.gates[side] = (direction - rotation) % FACES
                cell, direction = neighbour, (direction - 1) % FACES
                if cell == own_cell:
                    self.gates[side] = (direction - rotation) % FACES
                side |= cell == second
            if cell == first and direction == start:
                return
            if cell != first and cell != second:
                if cell == own_cell:
                    face = (direction - rotation) % FACES
                    self.sides[face], self.places[face] = side, self.lengths[side]
                self.lengths[side] += 1


def distance(x: int, y: int) -> int:
    """The square of the straight distance."""
    return x * x + x * y + y * y


def farthest(board: Board, origin: int) -> int:
    best = most = 0
    for cell in range(board.size):
        away = distance(board.xs[cell] - board.xs[origin], board.ys[cell] - board.ys[origin])
        if away > most:
            best, most = cell, away
    return best
