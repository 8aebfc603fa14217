"""A click on the first tile passes. One on the second climbs a step, and the top ends the game."""

from hexcore.api import Game, Option


class Stairs(Game):
    name = "stairs"
    options = (Option("top", ("loses", "crashes")), Option("turns", ("alternate", "never")))

    def allows(self, cell, move):
        return move == 0 and cell < 2

    def apply(self, cell, move):
        self.board.data[0] += cell
        if self.turns == "alternate":
            self.pass_turn()
        if self.board.data[0] == 3:
            self.finish(self.turn() if self.top == "loses" else 1 // 0)

    def look(self, cell, lights):
        pass
