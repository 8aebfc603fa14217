"""The base class of a board game: its rules and its lights, with no links, time or hardware.

Every tile holds the whole board and applies every move, so all that a game remembers must be in
the board: `owners` (through `put`), `marks` and `data`. A move is a cell and a number below 65536.
The clicked tile draws any randomness and puts it in that number. No method but `__init__` may
allocate.
"""

from hexcore.base.dice import Dice
from hexcore.base.native import const
from hexcore.rules.gestures import CLICK
from hexcore.rules.lights import COLOUR_NAMES, Lights
from hexcore.rules.playable import Playable
from hexcore.rules.problems import NOT_A_PARALLELOGRAM, TOO_LARGE

NO_MOVE = const(-1)
MAX_MOVE = const(0xFFFF)
NOBODY = const(0)

# `turn`, `finish` and related methods use these two bytes of `board.data`. The rest are the game's.
_TURNS_AT = const(30)
_OUTCOME_AT = const(31)
_OVER = const(8)


class GameError(ValueError):
    """A game broke this module's contract."""


class Game(Playable):
    players = 2
    grid = "auto"
    square_by_default = False  # What `grid = "auto"` means on a parallelogram.
    takes_added_tiles = True  # Whether tiles that come during a game become cells.

    def lay_out(self, present: bytearray) -> "str | None":
        """Make the board an empty one on these spots. Returns why it cannot be played, if so."""
        square = self.grid == "square" or (self.grid == "auto" and self.square_by_default)
        if not self.board.lay_out(present, square):
            return TOO_LARGE
        if self.grid == "square" and not self.board.square:
            return NOT_A_PARALLELOGRAM
        problem = self.option_conflict() or self.layout_problem()
        if not problem:
            self.start()
        return problem

    def is_dealt(self) -> bool:
        return type(self).deal_board is not Game.deal_board

    # A game must define these three.

    def allows(self, cell: int, move: int) -> bool:
        """Whether the rules allow this move now. It may have come from a neighbour."""
        raise NotImplementedError

    def apply(self, cell: int, move: int) -> None:
        """Make a move that `allows` has accepted."""
        raise NotImplementedError

    def look(self, cell: int, lights: Lights) -> None:
        """Paint one tile. The lights start dark."""
        raise NotImplementedError

    # It may define these.

    def move_for(self, cell: int, gesture: int, dice: Dice) -> int:
        """The move that a CLICK or LONG_PRESS makes. With NO_MOVE, a long press resets."""
        return 0 if gesture == CLICK else NO_MOVE

    def start(self) -> None:
        """Prepare an empty board, all zeros. This runs again whenever the layout changes."""

    def deal_board(self, dice: Dice) -> None:
        """Add chance to what `start` prepared. These dice give the same numbers on every tile."""

    def tiles_added(self, first_cell: int) -> None:
        """The cells from this one on are new and blank. It runs just before a move."""

    def move_for_missing(self, cell: int) -> int:
        """A move to make for a cell whose tile has gone, when no other tile can move."""
        return NO_MOVE

    def worth(self, cell: int) -> int:
        """For the tiles as an opponent: how good a click here is for the player to move.

        From -1000 to 1000. It is asked only where a move is allowed, and must leave the board as
        it found it. Wins and losses that lie a few moves ahead are found without it.
        """
        return 0

    def layout_problem(self) -> "str | None":
        """Why this empty board cannot be played."""
        return None

    def is_sound(self) -> bool:
        """Whether a state that a neighbour sent whole is safe to play on and to draw."""
        return self.board.data[_TURNS_AT] < self.players and self.winner() <= self.players

    def is_winning(self, cell: int) -> bool:
        """Whether this cell is part of what won the game."""
        return False

    def colour(self, player: int) -> int:
        """A player's index in `lights.COLOURS`, or -1 while they have none."""
        return b"\0\5\2\7\6\3"[player - 1]

    def symbol_of(self, player: int) -> int:
        """The owner that stands for this player on the board now."""
        return player

    # A tile never calls these, so they may allocate.

    def symbol_name(self, symbol: int) -> str:
        """One character for an owner, 1 to 6, on a screen."""
        return "XOABCD"[symbol - 1]

    def instruction(self) -> str:
        """What the player to move should do next, to follow their name."""
        return "click a tile"

    def chances(self, cell: int) -> "dict[int, int]":
        """Each move that a click here may make, with its relative weight. Empty if refused.

        By default this gives one move. Override it if the dice affect the play, and not only the
        colours.
        """
        move = self.move_for(cell, CLICK, Dice(0))
        return {move: 1} if move != NO_MOVE and self.allows(cell, move) else {}

    def player_name(self, player: int) -> str:
        colour = self.colour(player)
        hue = f", {COLOUR_NAMES[colour]}" if colour >= 0 else ""
        return f"Player {player} ({self.symbol_name(self.symbol_of(player))}{hue})"

    def prompt(self) -> str:
        """One plain line: whose turn it is and what to do next, or how the game ended."""
        if not self.is_over():
            return f"{self.player_name(self.turn())}: {self.instruction()}."
        result = f"{self.player_name(self.winner())} wins." if self.winner() else "It is a draw."
        return f"{result} A long press on any tile starts again."

    # A game keeps track of turns and of its result with these, or overrides all of them.

    def turn(self) -> int:
        """The player to move, from 1."""
        return self.board.data[_TURNS_AT] + 1

    def pass_turn(self) -> None:
        self.board.data[_TURNS_AT] = self.turn() % self.players

    def finish(self, winner: int) -> None:
        """End the game. If the winner is NOBODY, it is a draw."""
        if not 0 <= winner <= self.players:
            raise GameError("finish() needs a player's number, or NOBODY")
        self.board.data[_OUTCOME_AT] = _OVER | winner

    def is_over(self) -> bool:
        return self.board.data[_OUTCOME_AT] != 0

    def winner(self) -> int:
        return self.board.data[_OUTCOME_AT] & (_OVER - 1)
