"""Texas3Step, by KenChiefEngineer: take turns to claim tiles, and three in a line wins.

The author's design describes both a move and a tile's state with one word of six bits, A to F. A
seventh bit says whether it is a play word or a set-up word, which chooses a player's colour:

    word    A          B            C          D          E          F
    play    game over  in the line  1 moved    2 moved    1 holds    2 holds
    set-up  colour     colour       colour     set-up     1's        2's

A move is one word. If a player's first claim is a click, they get a random colour, and the move
also carries the set-up word for it in its high byte.
"""

from hexcore.base.dice import Dice
from hexcore.base.native import const
from hexcore.rules.board import ANYONE, BLANK, Board
from hexcore.rules.game import NO_MOVE, NOBODY, Game
from hexcore.rules.gestures import CLICK
from hexcore.rules.grid import NO_CELL
from hexcore.rules.groups import Groups
from hexcore.rules.lights import ALL, COLOURS, DIM, FULL, PATTERNS, PIPS, STEADY, WHITE, Lights
from hexcore.rules.options import GRID, LENGTH, Option, Preset
from hexcore.rules.problems import NO_WAY_TO_WIN

GAME_OVER = const(0x20)
IN_LINE = const(0x10)
ONE_MOVED = const(0x08)
TWO_MOVED = const(0x04)
ONE_HOLDS = const(0x02)
TWO_HOLDS = const(0x01)
SET_UP = const(0x44)  # The seventh bit and bit D, which every set-up word has.
_TABLE = const(0x40)  # The seventh bit.
_COLOUR_SHIFT = const(3)

# Each cell's mark is the last word that was played on it. These are offsets in `board.data`, where
# bytes 1 and 2 hold each player's set-up word, or 0 until that player has a colour.
_LAST_WORD = const(0)  # The last play word.
_CHOOSING = const(3)  # The cell on which a colour is being chosen, plus one.
_WINNER = const(4)
_FEWEST_LINES = const(5)  # For the corner rule.

# For each colour, those that colour-blind players can tell from it. Random pairs come from here.
PARTNERS = (b"\4\5\7", b"\4\5", b"\5\6", b"\5\6", b"\0\1", b"\0\1\2\3", b"\2\3", b"\0")


def _set_up_word(player: int, colour: int) -> int:
    return SET_UP | colour << _COLOUR_SHIFT | ONE_HOLDS >> player - 1


class Texas3Step(Game):
    name = "texas3step"
    title = "Texas3Step"
    options = (
        LENGTH,
        GRID,
        Option("shape", ("line", "group"), "win with a straight line, or any connected group"),
        Option("fairness", ("none", "swap", "corner", "trap"), "offsets the first move's edge"),
    )
    presets = (
        Preset("Classic"),
        Preset("Swap", fairness="swap"),
        Preset("Corner", fairness="corner"),
        Preset("Four in a line", length=4),
        Preset("Trap", length=4, fairness="trap"),
        Preset("Groups of four", length=4, shape="group"),
    )
    length: int
    shape: str
    fairness: str

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._groups = Groups(board)

    def option_conflict(self) -> "str | None":
        if self.shape == "group" and self.grid == "square":
            return "groups join through touching faces, so they cannot use a square grid"
        if self.shape == "group" and self.fairness == "trap":
            return "the trap rule is about lines, so it cannot be played with groups"
        if self.fairness == "trap" and self.length < 4:
            return "the trap rule needs a length of 4 or more"
        return None

    def layout_problem(self) -> "str | None":
        return None if self._can_win(1) else NO_WAY_TO_WIN

    def start(self) -> None:
        if self.fairness == "corner":
            self.board.data[_FEWEST_LINES] = self.board.fewest_lines(self.length)

    def is_sound(self) -> bool:
        board = self.board
        counts = board.counts
        return (
            counts[BLANK] + counts[1] + counts[2] == board.size
            and board.data[_CHOOSING] <= board.size
            and board.data[_WINNER] <= 2
        )

    def turn(self) -> int:
        return 2 if self.board.data[_LAST_WORD] & ONE_MOVED else 1

    def is_over(self) -> bool:
        return self.board.data[_LAST_WORD] & GAME_OVER != 0

    def winner(self) -> int:
        return self.board.data[_WINNER]

    def is_winning(self, cell: int) -> bool:
        return self.board.marks[cell] & (_TABLE | IN_LINE) == IN_LINE

    def colour(self, player: int) -> int:
        word = self.board.data[player]
        return word >> _COLOUR_SHIFT & 7 if word else -1

    def choosing_on(self) -> int:
        """The cell on which the player to move is choosing a colour, or NO_CELL."""
        return (self.board.data[_CHOOSING] - 1) & NO_CELL

    def may_claim(self, cell: int) -> bool:
        board = self.board
        if board.owners[cell]:
            return self.fairness == "swap" and not board.data[2]
        if self.fairness == "corner" and not board.data[1]:
            return board.lines_through(cell, self.length, ANYONE) == self.board.data[_FEWEST_LINES]
        return True

    def move_for(self, cell: int, gesture: int, dice: Dice) -> int:
        player = self.turn()
        if self.board.data[_CHOOSING]:
            if cell != self.choosing_on():
                return NO_MOVE
            return self._next_colour(player) if gesture == CLICK else self._claim(cell, player)
        if not self.may_claim(cell):
            return NO_MOVE
        if self.board.data[player]:
            return self._claim(cell, player) if gesture == CLICK else NO_MOVE
        if gesture != CLICK:
            return NO_MOVE if self.board.owners[cell] else self._next_colour(player)
        if player == 1:
            colour = dice.below(len(COLOURS))
        else:
            partners = PARTNERS[self.colour(1)]
            colour = partners[dice.below(len(partners))]
        return self._claim(cell, player) | _set_up_word(player, colour) << 8

    def move_for_missing(self, cell: int) -> int:
        """A player whose tile goes while they choose a colour keeps the one that it showed."""
        return self._claim(cell, self.turn()) if cell == self.choosing_on() else NO_MOVE

    def allows(self, cell: int, move: int) -> bool:
        player = self.turn()
        if self.board.data[_CHOOSING]:
            return cell == self.choosing_on() and (
                move == self._next_colour(player) or move == self._claim(cell, player)
            )
        if not self.may_claim(cell):
            return False
        if self.board.data[player]:
            return move == self._claim(cell, player)
        if move == self._next_colour(player):
            return not self.board.owners[cell]
        colour = move >> 8 + _COLOUR_SHIFT & 7
        return colour != self.colour(3 - player) and (
            move == self._claim(cell, player) | _set_up_word(player, colour) << 8
        )

    def apply(self, cell: int, move: int) -> None:
        board = self.board
        data = board.data
        word = board.marks[cell] = move & 0xFF
        player = 1 if word & ONE_HOLDS else 2
        board.put(cell, player)
        if word & _TABLE:
            data[player] = word
            data[_CHOOSING] = cell + 1
            return
        if move >> 8:
            data[player] = move >> 8
        data[_CHOOSING] = 0
        data[_LAST_WORD] = word
        if word & IN_LINE:
            data[_WINNER] = player
            self._mark_winners(cell, player)
        elif word & GAME_OVER and self._is_trapped(cell):
            data[_WINNER] = 3 - player

    def _next_colour(self, player: int) -> int:
        """The set-up word for the colour after this player's, skipping the other player's."""
        colour = (self.colour(player) + 1) % len(COLOURS)
        if colour == self.colour(3 - player):
            colour = (colour + 1) % len(COLOURS)
        return _set_up_word(player, colour)

    def _claim(self, cell: int, player: int) -> int:
        """The play word for a claim, which says whether it ends the game."""
        board = self.board
        word = (ONE_MOVED | ONE_HOLDS) >> player - 1
        former = board.unclaim(cell) if board.owners[cell] else BLANK
        if (
            board.claim(cell, player, self.length)
            if self.shape == "line"
            else self._groups_up(cell, player)
        ):
            word |= GAME_OVER | IN_LINE
        elif self.fairness == "trap":
            if board.in_line(cell, self.length - 1) or not board.counts[BLANK]:
                word |= GAME_OVER
        elif not (self._can_win(player) or self._can_win(3 - player)):
            word |= GAME_OVER
        board.put(cell, former)
        return word

    def _groups_up(self, cell: int, player: int) -> bool:
        """Claim the cell, and say whether that makes a winning group."""
        self.board.put(cell, player)
        return self._groups.around(cell) >= self.length

    def _is_trapped(self, cell: int) -> bool:
        return self.fairness == "trap" and self.board.in_line(cell, self.length - 1)

    def _can_win(self, player: int) -> bool:
        if self.shape == "group":
            return self._groups.has_room(player, self.length)
        return self.board.has_room_for_line(player, self.length)

    def _mark_winners(self, cell: int, player: int) -> None:
        board = self.board
        if self.shape == "group":
            for member in range(self._groups.around(cell)):
                board.marks[self._groups.members[member]] |= IN_LINE
            return
        for direction in range(board.directions):
            # There was no line before this claim, so every winning tile is in line with it.
            other = board.neighbour(cell, direction)
            while other != NO_CELL and board.owners[other] == player:
                if board.in_line(other, self.length):
                    board.marks[other] |= IN_LINE
                other = board.neighbour(other, direction)

    def look(self, cell: int, lights: Lights) -> None:
        owner = self.board.owners[cell]
        player = self.turn()
        if self.is_over():
            self._look_finished(cell, lights)
        elif cell == self.choosing_on():
            lights.paint(lights.spin(0b011111, 150), self._rgb(owner), FULL)
        elif owner:
            lights.paint(PATTERNS[owner], self._rgb(owner), lights.signal(STEADY, FULL))
            if self.may_claim(cell):
                lights.paint(ALL ^ PATTERNS[owner], WHITE, lights.pulse(0, DIM, 1000))
        else:
            mover = player if self.board.data[_CHOOSING] else 3 - player
            lights.paint(ALL, self._rgb(mover), lights.signal(0, DIM))
            if not self.board.data[1]:
                lights.paint_geometry(self.board.square)
            if self.may_claim(cell):
                lights.paint(lights.spin(PIPS[player], 700), self._rgb(player), DIM + 20)

    def _look_finished(self, cell: int, lights: Lights) -> None:
        winner = self.winner()
        if winner == NOBODY:
            lights.paint_draw(self._rgb(1), self._rgb(2))
        elif self.is_winning(cell):
            lights.paint_winning(self._rgb(winner))
        else:
            lights.paint(PATTERNS[winner], self._rgb(winner), lights.signal(DIM, DIM + 40))

    def _rgb(self, player: int) -> int:
        colour = self.colour(player)
        return COLOURS[colour] if colour >= 0 else WHITE

    def instruction(self) -> str:
        player = self.turn()
        if self.board.data[_CHOOSING]:
            return "click the circling tile for the next colour, or long-press it to keep this one"
        if self.board.data[player]:
            return "click a blank tile"
        tile = "a blank tile"
        if self.fairness == "corner" and player == 1:
            tile = "a tile with a circling light"
        swap = "; or click player 1's to take it" if self.fairness == "swap" and player == 2 else ""
        return f"click {tile}, or long-press it to choose your colour{swap}"
