"""Plays Texas3Step perfectly on up to twelve tiles.

A set of cells is a mask of twelve bits. One table says of every set whether it holds a win or a
trap, and a transposition table remembers results. Each search answers one question: can one player,
the attacker, force a win? `think` builds the tables and then searches, a slice of time at a time.
"""

from array import array

from hexcore.base.buffers import fill
from hexcore.base.native import TYPE_CHECKING, const, micropython, ptr8, ptr16
from hexcore.opponent.costs import DRAWN_US, MASK_US, NODE_US
from hexcore.rules.grid import NO_CELL

if TYPE_CHECKING:
    from typing import Any

MOST_CELLS = const(12)
_SETS = const(1 << MOST_CELLS)
_RESULTS = const(512)
_RESULT_BYTES = const(3 * _RESULTS)  # Each is a tag of two bytes, and the result plus 1.

# The flags in the table of sets.
_WIN = const(1)
_TRAP = const(2)
_JOINED = const(2)  # Its cells are connected. Groups have no traps, so the two can share a bit.

# Each level of the search has eight words of the stack. These are offsets within them.
_MINE = const(0)  # The mover's cells.
_THEIRS = const(1)
_CLAIMS = const(2)  # The claims that are left to try.
_SHARED = const(3)  # The blank cells that are no trap for the other player.
_KILLER = const(4)  # The last claim that succeeded at this level.

_NO_PRESS = const(-1)
_OPEN = const(-1)  # The value of `_known` until a position's result is known.

# The passes.
_SAFE = const(0)  # Find a claim that does not lose.
_WINNING = const(1)  # Then find one that wins.
# Under the swap rule the other player would take over a winning first claim, so a safe one is also
# checked not to win.
_UNSWAPPABLE = const(2)


class Proof:
    def __init__(self, game: "Any") -> None:
        self._game = game
        self._sets = bytearray(_SETS)
        self._results = bytearray(_RESULT_BYTES)
        self._trap = _TRAP if game.fairness == "trap" else 0
        self._shape = -1
        self._drawn = self._built = 0
        self._ranks = bytearray(MOST_CELLS)
        self._bits = array("H", bytes(2 * MOST_CELLS))  # By cell. The likeliest are the lowest.
        self._touching = array("H", bytes(2 * MOST_CELLS))
        self._stack = array("H", bytes(2 * 8 * (MOST_CELLS + 2)))
        self._level = self._attacker = self._known = self._pass = self._asked = 0
        self._cell = self.choice = _NO_PRESS
        self.is_done = False
        self.nodes = 0

    def begin(self, shape: int) -> bool:
        """Start on a new position. Returns False if the board is too large.

        `shape` is a hash of the board's shape. The tables are kept for as long as it is the same.
        """
        if self._game.board.size > MOST_CELLS:
            return False
        if shape != self._shape:
            self._shape, self._drawn, self._built = shape, 0, 0
            fill(self._sets, 0, _SETS)
            fill(self._results, 0, _RESULT_BYTES)
        self._cell = self.choice = _NO_PRESS
        self._pass, self._asked, self.is_done, self.nodes = _SAFE, 0, False, 0
        return True

    def think(self, worths: "array[int]", budget_us: int) -> int:
        """Do the next piece of work, and return the microseconds that it takes on a chip.

        `worths` has an entry for each cell, and a claim whose worth is 0 is not considered.
        """
        size = self._game.board.size
        sets = 1 << size
        if self._drawn < 3 * size:
            stage, cell = self._drawn // size, self._drawn % size
            self._drawn += 1
            if stage == 0:
                self._rank(cell)
            elif stage == 1:
                self._number(cell)
            else:
                self._mark(cell)
            return DRAWN_US
        if self._built < sets:
            first, self._built = self._built, min(sets, self._built + budget_us // MASK_US + 1)
            self._build(first, self._built)
            return (self._built - first) * MASK_US
        if self._cell == _NO_PRESS:
            self._ask_next(worths)
            return 20 * NODE_US
        steps = budget_us // NODE_US + 1
        steps -= self._search(steps)
        self.nodes += steps
        if self._level < 0:
            self._conclude()
        return (steps + 5) * NODE_US

    def _ask_next(self, worths: "array[int]") -> None:
        """Start a search from the most promising claim that has not been ruled out."""
        best = 0
        for cell in range(self._game.board.size):
            rank = _SETS - self._bits[cell] if self._trap else worths[cell]
            if worths[cell] and not self._asked >> cell & 1 and rank > best:
                self._cell, best = cell, rank
        if self._cell == _NO_PRESS:
            self.is_done = True
        else:
            self._ask(self._pass != _SAFE)

    def _ask(self, attacks: bool) -> None:
        """Start a search from a claim of `_cell`, with the claimant as attacker or defender."""
        board, player = self._game.board, self._game.turn()
        mine, theirs = self._bits[self._cell], 0
        for cell in range(board.size):
            if board.owners[cell] == player:
                mine |= self._bits[cell]
            elif board.owners[cell] and cell != self._cell:
                theirs |= self._bits[cell]
        self._stack[_MINE], self._stack[_THEIRS] = theirs, mine
        self._level, self._attacker, self._known = 0, 1 if attacks else 0, _OPEN

    def _conclude(self) -> None:
        """Act on a finished search. `_known` is 1 if the other player, who moves next, succeeds."""
        game, cell, is_good = self._game, self._cell, not self._known
        may_be_taken = game.fairness == "swap" and game.board.counts[0] == game.board.size
        if self._pass == _SAFE and is_good and may_be_taken:
            self._pass = _UNSWAPPABLE
            self._ask(True)
            return
        self._cell = _NO_PRESS
        if self._pass == _SAFE and is_good:
            self.choice, self._pass = cell, _WINNING
        elif (self._pass == _WINNING and is_good) or (self._pass == _UNSWAPPABLE and not is_good):
            self.choice, self.is_done = cell, True
        else:
            self._asked |= 1 << cell
            self._pass = _SAFE if self._pass == _UNSWAPPABLE else self._pass

    def _rank(self, cell: int) -> None:
        """Rank the cell in the order in which claims are tried.

        The middle comes first. With traps the edge does, which makes the search fifty times faster.
        """
        edges = 0
        for direction in range(8):
            edges += self._game.board.adjacent[cell << 3 | direction] == NO_CELL
        self._ranks[cell] = (8 - edges if self._trap else edges) * MOST_CELLS + cell

    def _number(self, cell: int) -> None:
        """Give the cell its bit, in the order of the ranks."""
        bit = 1
        for other in range(self._game.board.size):
            bit <<= self._ranks[other] < self._ranks[cell]
        self._bits[cell] = bit

    def _mark(self, cell: int) -> None:
        """Note the cells that touch this one, and the lines that start at it."""
        game, bits, adjacent = self._game, self._bits, self._game.board.adjacent
        self._touching[cell] = 0
        for direction in range(game.board.directions):
            other, line, left = adjacent[cell << 3 | direction], bits[cell], game.length - 1
            if other != NO_CELL and direction < 6:
                self._touching[cell] |= bits[other]
            while left and other != NO_CELL and game.shape == "line":
                line |= bits[other]
                left -= 1
                if left < 2:
                    self._sets[line] |= self._trap if left else _WIN
                other = adjacent[other << 3 | direction]

    @micropython.viper
    def _build(self, first: int, end: int) -> int:
        """Fill in the flags of these sets, each from the subsets that lack one of its cells.

        A set holds any win or trap that such a subset holds. It is joined if one of the subsets is
        joined and touches the cell that it lacks.
        """
        sets = ptr8(self._sets)
        bits = ptr16(self._bits)
        touching = ptr16(self._touching)
        game = self._game
        size = int(game.board.size)
        group = int(game.length) if game.shape == "group" else 0
        for cells in range(first, end):
            flags = 0
            count = 0
            for cell in range(size):
                rest = cells ^ bits[cell]
                if rest < cells:
                    count += 1
                    less = sets[rest]
                    flags |= less & (_WIN if group else _WIN | _TRAP)
                    if group and (rest == 0 or (less & _JOINED and touching[cell] & rest)):
                        flags |= _JOINED
            if group and flags & _JOINED and count >= group:
                flags |= _WIN
            sets[cells] = sets[cells] | flags
        return end

    @micropython.viper
    def _search(self, steps: int) -> int:
        """Go on with the depth-first search for up to this many steps, and return those left.

        `known` is 1 if the player to move at `level` succeeds, and 0 if they fail. The attacker
        succeeds by winning, and the defender by not losing.
        """
        sets = ptr8(self._sets)
        results = ptr8(self._results)
        stack = ptr16(self._stack)
        every = (1 << int(self._game.board.size)) - 1
        level = int(self._level)
        known = int(self._known)
        attacker = int(self._attacker)
        trap = int(self._trap)
        while steps and level >= 0:
            steps -= 1
            frame = level << 3
            mine = stack[frame + _MINE]
            theirs = stack[frame + _THEIRS]
            attacks = (level & 1) ^ attacker ^ 1
            # The index and the tag together determine both sets, so no two positions are confused.
            at = 3 * ((mine ^ (theirs * 421 >> 1)) & (_RESULTS - 1))
            tag = (theirs << 4) | ((mine >> 9) << 1) | attacks
            claims = 0
            if known == _OPEN:
                blank = every ^ mine ^ theirs
                cells = blank | (mine if attacks else theirs)
                hopes = sets[cells] & _WIN
                cells ^= mine | theirs
                hopes |= sets[cells] & trap
                if blank == 0 or hopes == 0:
                    known = attacks ^ 1
                elif results[at + 2] and (results[at] | (results[at + 1] << 8)) == tag:
                    known = results[at + 2] - 1
                else:
                    threats = 0
                    shared = 0
                    while blank:
                        bit = blank & (0 - blank)
                        blank ^= bit
                        cells = mine | bit
                        flags = sets[cells]
                        if flags & _WIN:
                            known = 1
                            break
                        if flags & trap == 0:
                            claims |= bit
                        cells = theirs | bit
                        flags = sets[cells]
                        if flags & _WIN:
                            threats |= bit
                        elif flags & trap == 0:
                            shared |= bit
                    stack[frame + _SHARED] = shared
                    if threats:
                        claims = 0 if threats & (threats - 1) else claims & threats
                    if known == _OPEN and claims == 0:
                        known = 0
            else:  # A claim has been searched. If the other player succeeded, try the next one.
                claims = stack[frame + _CLAIMS]
                if known and claims:
                    known = _OPEN
                else:
                    known ^= 1
                    if known:
                        stack[frame + _KILLER] = stack[frame + 8 + _THEIRS] ^ mine
                    results[at] = tag & 0xFF
                    results[at + 1] = tag >> 8
                    results[at + 2] = known + 1
            if known == _OPEN:
                # Prefer cells that the other player could use, and of those the killer move.
                bit = claims & stack[frame + _SHARED]
                if bit == 0:
                    bit = claims
                bit = stack[frame + _KILLER] if bit & stack[frame + _KILLER] else bit & (0 - bit)
                stack[frame + _CLAIMS] = claims ^ bit
                stack[frame + 8 + _MINE] = theirs
                stack[frame + 8 + _THEIRS] = mine | bit
                level += 1
            else:
                level -= 1
        self._level = level
        self._known = known
        return steps
