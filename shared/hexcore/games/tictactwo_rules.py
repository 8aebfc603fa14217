"""The rules of Mark Sheeky's Tic-Tac-Two: noughts and crosses in which a die says what to do.

A cell's owner is the symbol on it, since players exchange symbols. A turn is up to three moves:
the roll, lifting a symbol, and the action. `tictactwo` adds the lights and the words.

A move has an action's number in bits 0 to 2, and ROLLED is set if it is the roll itself. Bits 3 to
5 are used by a flip and by a change of sides. They say how many places further on the other symbol
or player is, which a second die decides if there are more than two players.
"""

from hexcore.base.dice import Dice
from hexcore.base.native import const
from hexcore.rules.board import BLANK
from hexcore.rules.game import NO_MOVE, NOBODY, Game
from hexcore.rules.gestures import CLICK
from hexcore.rules.grid import NO_CELL
from hexcore.rules.options import GRID, LENGTH, Option
from hexcore.rules.problems import NO_WAY_TO_WIN

PLACE = const(1)
MOVE = const(2)
REMOVE = const(3)
FLIP = const(4)
SKIP = const(5)
CHANGE_SIDES = const(6)
ROLLED = const(0x40)
PLACES_SHIFT = const(3)
MAX_SCORE = const(0xFFFF)  # A score stops here.

DIE_FACES = {
    "classic": (PLACE, MOVE, REMOVE, FLIP, SKIP, CHANGE_SIDES),
    "quick": (PLACE, PLACE, PLACE, MOVE, FLIP, CHANGE_SIDES),
}

_POINTS = (5,) + tuple(range(6, 100)) + tuple(range(5))
_MENU_POINTS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 20, 0)

# Offsets in `board.data`. Cells are stored plus one, so that all zeros is the opening position.
_AWAITED = const(0)
_LIFTED = const(1)
_SYMBOLS = const(2)  # A byte for each player: their symbol, XOR the one they began with.
_SCORES = const(8)  # Two bytes for each player.
# No rule reads these. They are for the lights.
LAST_MOVE = const(20)
LAST_ROLL_ON = const(21)
JUST_SCORED = const(22)


class TicTacTwoRules(Game):
    options = (
        LENGTH,
        GRID,
        Option("die", ("classic", "quick"), "the author's die, or one that mostly places"),
        Option("six", ("swap", "again"), "a six changes sides, or rolls again"),
        Option("scoring", (False, True), "a line gives a point, and play goes on"),
        Option("points", _POINTS, "the score that wins; 0 plays to a full grid", _MENU_POINTS),
        Option("players", (2, 3, 4, 5, 6), "how many play"),
        Option("first", ("x", "o"), "player 1's symbol at the start"),
        Option("theme", ("classic", "sexes"), "X and O, or the Battle of the Sexes"),
    )
    square_by_default = True
    length: int
    die: str
    six: str
    scoring: bool
    points: int
    first: str
    theme: str

    # The position.

    def awaited(self) -> int:
        """The action that the player must now carry out, or 0 if they have yet to roll."""
        return self.board.data[_AWAITED]

    def lifted(self) -> int:
        """The cell whose symbol is being moved, or NO_CELL. The symbol is still on the board."""
        return (self.board.data[_LIFTED] - 1) & NO_CELL

    def symbol_of(self, player: int) -> int:
        return self.board.data[_SYMBOLS + player - 1] ^ self._opening_symbol(player)

    def holder_of(self, symbol: int) -> int:
        for player in range(1, self.players + 1):
            if self.symbol_of(player) == symbol:
                return player
        return NOBODY

    def score(self, player: int) -> int:
        at = _SCORES + 2 * (player - 1)
        return self.board.data[at] | self.board.data[at + 1] << 8

    def may_act_on(self, cell: int) -> bool:
        """Whether a click on this cell carries the awaited action forward."""
        lifted = self.lifted()
        if lifted != NO_CELL:
            return cell == lifted or self.board.touches(lifted, cell)
        return (self.board.owners[cell] == BLANK) == (self.awaited() == PLACE)

    def is_winning(self, cell: int) -> bool:
        winner = self.winner()
        return (
            winner != NOBODY
            and self.board.owners[cell] == self.symbol_of(winner)
            and self.board.in_line(cell, self.length)
        )

    def layout_problem(self) -> "str | None":
        return None if self.board.has_room_for_line(BLANK, self.length) else NO_WAY_TO_WIN

    def is_sound(self) -> bool:
        board = self.board
        cells = board.counts[BLANK]
        for symbol in range(1, self.players + 1):
            cells += board.counts[symbol]
            if self.holder_of(symbol) == NOBODY:
                return False
        lifted = self.lifted()
        if lifted != NO_CELL and not (
            self.awaited() == MOVE and lifted < board.size and board.owners[lifted]
        ):
            return False
        return (
            super().is_sound()
            and cells == board.size
            and (not self.awaited() or self._is_possible(self.awaited()))
            and board.data[LAST_MOVE] & 7 <= CHANGE_SIDES
        )

    # Moves.

    def move_for(self, cell: int, gesture: int, dice: Dice) -> int:
        if gesture != CLICK:
            return NO_MOVE
        move = self.awaited()
        if not move:
            move = ROLLED | DIE_FACES[self.die][dice.roll() - 1]
        elif not self.may_act_on(cell):
            return NO_MOVE
        if self._counts_places(move):
            move |= self._second_die(dice) << PLACES_SHIFT
        return move

    def allows(self, cell: int, move: int) -> bool:
        places = move >> PLACES_SHIFT & 7
        move ^= places << PLACES_SHIFT
        if not (0 < places < self.players if self._counts_places(move) else places == 0):
            return False
        if self.awaited():
            return move == self.awaited() and self.may_act_on(cell)
        return move ^ ROLLED in DIE_FACES[self.die]

    def chances(self, cell: int) -> "dict[int, int]":
        if not self.awaited():
            moves = [ROLLED | action for action in DIE_FACES[self.die]]
        else:
            moves = [self.awaited()] if self.may_act_on(cell) else []
        weights: dict[int, int] = {}
        for move in moves:
            for places in range(1, self.players):
                whole = move | places << PLACES_SHIFT if self._counts_places(move) else move
                weights[whole] = weights.get(whole, 0) + 1
        return weights

    def apply(self, cell: int, move: int) -> None:
        board = self.board
        data = board.data
        action = move & 7
        places = move >> PLACES_SHIFT & 7
        data[LAST_MOVE] = move
        data[JUST_SCORED] = 0
        if move & ROLLED:
            data[LAST_ROLL_ON] = cell + 1
            self._take_roll(action, places)
        elif action == PLACE:
            self._end_turn_with(cell, self.symbol_of(self.turn()))
        elif action == REMOVE:
            self._end_turn_with(cell, BLANK)
        elif action == FLIP:
            self._end_turn_with(cell, self._onward(board.owners[cell], places))
        elif not data[_LIFTED]:
            data[_LIFTED] = cell + 1
        elif cell == self.lifted():
            data[_LIFTED] = 0
        else:
            self._end_turn_with(cell, board.put(self.lifted(), BLANK))

    def _take_roll(self, action: int, places: int) -> None:
        if self._is_possible(action):
            self.board.data[_AWAITED] = action
            return
        if action == CHANGE_SIDES:
            if self.six == "again":
                return
            player = self.turn()
            other = self._onward(player, places)
            difference = self.symbol_of(player) ^ self.symbol_of(other)
            self.board.data[_SYMBOLS + player - 1] ^= difference
            self.board.data[_SYMBOLS + other - 1] ^= difference
        self.pass_turn()

    def _end_turn_with(self, cell: int, symbol: int) -> None:
        """Put a symbol on a cell. If that changes the cell, every line through it is new."""
        board = self.board
        board.data[_AWAITED] = board.data[_LIFTED] = 0
        self.pass_turn()
        if board.unclaim(cell) == symbol or symbol == BLANK:
            board.put(cell, symbol)
        elif board.claim(cell, symbol, self.length):
            if self.scoring:
                self._award(self.holder_of(symbol), board.lines_through(cell, self.length, symbol))
            else:
                self.finish(self.holder_of(symbol))
        if self.scoring and not board.counts[BLANK]:
            self.finish(self._leader())

    def _award(self, player: int, lines: int) -> None:
        data = self.board.data
        score = min(self.score(player) + lines, MAX_SCORE)
        data[_SCORES + 2 * player - 2] = score & 0xFF
        data[_SCORES + 2 * player - 1] = score >> 8
        data[JUST_SCORED] = 1
        if 0 < self.points <= score:
            self.finish(player)

    def _leader(self) -> int:
        leader = NOBODY
        best = 0
        for player in range(1, self.players + 1):
            score = self.score(player)
            if score >= best:
                leader = player if score > best else NOBODY
                best = score
        return leader

    def _is_possible(self, action: int) -> bool:
        blanks = self.board.counts[BLANK]
        return blanks > 0 if action == PLACE else action <= FLIP and blanks < self.board.size

    def _counts_places(self, move: int) -> bool:
        """Whether this move needs the second die, to pick another symbol or player."""
        return move == FLIP or (move == ROLLED | CHANGE_SIDES and self.six == "swap")

    def _second_die(self, dice: Dice) -> int:
        """How many places onward the other symbol or player is. Two players need no die."""
        others = self.players - 1
        if others == 1:
            return 1
        while True:
            face = dice.roll()
            if face <= 6 - 6 % others:
                return (face - 1) % others + 1

    def _onward(self, number: int, places: int) -> int:
        return (number - 1 + places) % self.players + 1

    def _opening_symbol(self, player: int) -> int:
        return 3 - player if self.first == "o" and player <= 2 else player
