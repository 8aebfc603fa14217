"""Noughts and crosses, written as a maker would."""

from hexcore.api import BLANK, NOBODY, Game, Option


class Noughts(Game):
    name = "noughts"
    options = (Option("players", (2, 3)), Option("line", ("wins", "loses")))
    square_by_default = True

    def allows(self, cell, move):
        return move == 0 and self.board.owners[cell] == BLANK

    def apply(self, cell, move):
        player = self.turn()
        self.board.put(cell, player)
        self.pass_turn()
        if self.board.in_line(cell, 3):
            self.finish(player if self.line == "wins" else self.turn())
        elif not self.board.counts[BLANK]:
            self.finish(NOBODY)

    def look(self, cell, lights):
        pass
