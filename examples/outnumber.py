"""Outnumber: claim a tile and roll its strength. It captures weaker tiles that it touches.

When the board is full, whoever holds more tiles wins.

    hextiles play hex19 --game examples/outnumber.py
"""

from hexcore.api import (
    BLANK,
    CLICK,
    COLOURS,
    DIM,
    FULL,
    NO_CELL,
    NO_MOVE,
    NOBODY,
    PIPS,
    STEADY,
    Dice,
    Game,
    Lights,
    Option,
    Preset,
)


class Outnumber(Game):
    name = "outnumber"
    title = "Outnumber"
    options = (Option("support", (False, True), "a claim strengthens your tiles beside it"),)
    presets = (Preset("Classic"), Preset("Support", support=True))
    support: bool

    def move_for(self, cell: int, gesture: int, dice: Dice) -> int:
        if gesture == CLICK and self.board.owners[cell] == BLANK:
            return dice.roll()
        return NO_MOVE

    def allows(self, cell: int, move: int) -> bool:
        return self.board.owners[cell] == BLANK and 1 <= move <= 6

    def apply(self, cell: int, move: int) -> None:
        board = self.board
        player = self.turn()
        board.put(cell, player)
        board.marks[cell] = move
        for direction in range(board.directions):
            other = board.neighbour(cell, direction)
            if other == NO_CELL or board.owners[other] == BLANK:
                continue
            if board.owners[other] != player and board.marks[other] < move:
                board.put(other, player)
            elif board.owners[other] == player and self.support:
                board.marks[other] = min(board.marks[other] + 1, 6)
        if board.counts[BLANK]:
            self.pass_turn()
        elif board.counts[1] == board.counts[2]:
            self.finish(NOBODY)
        else:
            self.finish(1 if board.counts[1] > board.counts[2] else 2)

    def is_winning(self, cell: int) -> bool:
        return self.winner() != NOBODY and self.board.owners[cell] == self.winner()

    def look(self, cell: int, lights: Lights) -> None:
        owner = self.board.owners[cell]
        if owner == BLANK:
            lights.paint(lights.spin(1, 700), COLOURS[self.colour(self.turn())], DIM)
        elif self.is_winning(cell):
            lights.paint_winning(COLOURS[self.colour(owner)])
        else:
            pips = PIPS[min(self.board.marks[cell], 6)]
            lights.paint(pips, COLOURS[self.colour(owner)], lights.signal(STEADY, FULL))

    def chances(self, cell: int) -> "dict[int, int]":
        return {roll: 1 for roll in range(1, 7) if self.allows(cell, roll)}

    def instruction(self) -> str:
        return "click a blank tile to claim it and roll its strength"
