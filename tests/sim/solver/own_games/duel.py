"""A click on the first tile wins one time in six, and a long press one time in three.

It does not list its chances. The long press may draw again any number of times.
"""

from hexcore.api import CLICK, NO_MOVE, Game


class Duel(Game):
    name = "duel"

    def move_for(self, cell, gesture, dice):
        if cell:
            return NO_MOVE
        if gesture == CLICK:
            return int(dice.roll() == 6)
        face = dice.below(4)
        while face == 3:
            face = dice.below(4)
        return int(face == 0)

    def allows(self, cell, move):
        return cell == 0 and move <= 1

    def apply(self, cell, move):
        if move:
            self.finish(self.turn())
        self.pass_turn()

    def look(self, cell, lights):
        pass
