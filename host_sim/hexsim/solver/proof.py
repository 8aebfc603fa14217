"""Proves whether one player, the attacker, can force a win in Texas3Step.

The answer is WON if the attacker can, HELD if the defender can prevent it, and OPEN if the search
was not deep enough to tell. Every shortcut is exact. A position is a draw if it is HELD with each
player as the attacker. `depth` is how many claims the attacker may still make that are not forced.
"""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from hexsim.solver.geometry import bits
from hexsim.solver.limits import Deadline
from hexsim.solver.targets import Targets

HELD, OPEN, WON = -1, 0, 1

TABLE_BYTES = 200_000_000
_ENTRY_BYTES = 130  # What a dict spends on an entry, apart from the bits of its key.
_PROVED = 1000  # Deeper than any search.


class Prover:
    """What all the rules share: a transposition table of bounded size, and a deadline."""

    def __init__(self, targets: Targets, table_bytes: int = TABLE_BYTES) -> None:
        self.targets = targets
        self.deadline = Deadline(float("inf"))
        self.positions = 0  # How many have been searched.
        key_bytes = (2 * targets.count + len(targets.through)) // 7
        self.capacity = table_bytes // (_ENTRY_BYTES + key_bytes)
        # When the newer half is full, the older is forgotten. An entry is plus or minus _PROVED,
        # or else the depth that was not enough.
        self._newer: dict[int, int] = {}
        self._older: dict[int, int] = {}

    def attack(self, attacker: int, defender: int, blank: int, depth: int) -> int:
        """The answer with the attacker to move, from each side's progress and the blank cells."""
        raise NotImplementedError

    def defend(self, attacker: int, defender: int, blank: int, depth: int) -> int:
        """The answer with the defender to move."""
        raise NotImplementedError

    def depths(self, blanks: int) -> Iterator[int]:
        """The depths for iterative deepening.

        They rise slowly at first, to find quick wins. They then rise faster, so that the tree of a
        drawn game is not searched many times over.
        """
        depth = 0
        while depth < blanks:
            yield depth
            depth += max(depth // 2, 1)
        yield blanks

    def __len__(self) -> int:
        return len(self._newer) + len(self._older)

    def _key_and_useful_cells(
        self, mine: list[int], theirs: list[int], blank: int
    ) -> tuple[int, dict[int, int]]:
        """A key for what is left of the game, and the live targets through each useful cell.

        Positions that differ only in cells that no longer matter get the same key.
        """
        self.positions += 1
        self.deadline.check()
        my_live = reduce(or_, mine)
        their_live = reduce(or_, theirs)
        live = my_live | their_live
        useful = {}
        key = 0
        through = self.targets.through
        for cell in bits(blank):
            if targets := through[cell] & live:
                useful[cell] = targets
                key |= 1 << cell
        count = self.targets.count
        return (key << count | my_live) << count | their_live, useful

    def _look_up(self, key: int, depth: int) -> int | None:
        entry = self._newer.get(key)
        if entry is None:
            if (entry := self._older.get(key)) is None:
                return None
            self._store(key, entry)
        if abs(entry) == _PROVED:
            return entry // _PROVED
        return OPEN if entry >= depth else None

    def _remember(self, key: int, depth: int, answer: int) -> int:
        self._store(key, answer * _PROVED or depth)
        return answer

    def _store(self, key: int, entry: int) -> None:
        if 2 * len(self._newer) >= self.capacity:
            self._older, self._newer = self._newer, {}
        self._newer[key] = entry
