"""One copy of a game with no tiles round it, for when only the rules or the look matter."""

from hexcore.base.dice import Dice
from hexcore.base.hexes import SPOTS
from hexcore.rules.game import NO_MOVE
from hexcore.rules.gestures import CLICK
from hexcore.rules.lights import Lights
from hexsim.inputs.catalogue import Choice
from hexsim.inputs.layouts import Layout


class Solo:
    def __init__(self, choice: Choice, layout: Layout, dice: Dice | None = None) -> None:
        self.game = choice.new_game()
        self.dice = dice or Dice(0)
        spots = [r % 32 << 5 | q % 32 for q, r in layout]
        present = bytearray(SPOTS)
        for spot in spots:
            present[spot] = 1
        self.problem = self.game.lay_out(present)
        if not self.problem:
            self.game.deal_board(Dice(1))
        self.cells = [self.game.board.cell_at[spot] for spot in spots]  # In the tiles' order.

    def press(self, number: int, gesture: int = CLICK) -> bool:
        """Make a gesture on a tile, numbered from 1, and say whether that was a move."""
        game, cell = self.game, self.cells[number - 1]
        if self.problem or game.is_over():
            return False
        move = game.move_for(cell, gesture, self.dice)
        if move == NO_MOVE or not game.allows(cell, move):
            return False
        game.apply(cell, move)
        return True

    def leds(self, since_move_ms: int, now_ms: int = 0) -> list[bytes]:
        """Each tile's eighteen bytes."""
        lights = Lights()
        painted = []
        for cell in self.cells:
            lights.begin(now_ms, since_move_ms)
            self.game.look(cell, lights)
            painted.append(bytes(lights.leds))
        return painted
