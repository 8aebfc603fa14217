"""Texas3Step as a race to complete targets: the lines or groups that end the game.

A player's *progress* is one integer, in tiers of one bit for each target. A target's bit is in
tier 0 if the player lacks one of its cells, in tier 1 if two, and so on, and in none once the
other player holds a cell of it. So a claim is a few operations, however many targets there are.
"""

import itertools
from collections.abc import Iterable

from hexsim.solver.geometry import bits


class Targets:
    def __init__(self, size: int, goals: list[int], traps: list[int]) -> None:
        """Completing a goal wins. Completing a trap, and no goal, loses."""
        self.masks = goals + traps
        self.count = len(self.masks)
        self.tier = (1 << self.count) - 1  # The mask of tier 0, with a bit for every target.
        self.goals = (1 << len(goals)) - 1
        self.traps = self.tier ^ self.goals
        self.length = goals[0].bit_count()
        self._shifts = [tier * self.count for tier in range(self.length)]

        through = [bytearray(self.count // 8 + 1) for _ in range(size)]
        for target, mask in enumerate(self.masks):
            for cell in bits(mask):
                through[cell][target >> 3] |= 1 << (target & 7)
        # For each cell, a bit for each target that holds the cell.
        self.through = [int.from_bytes(targets, "little") for targets in through]
        self._in_all_tiers = [sum(t << shift for shift in self._shifts) for t in self.through]

    def start(self, mine: Iterable[int], theirs: Iterable[int]) -> tuple[int, int]:
        """The progress of two players who hold these cells."""
        me = you = self.goals << self._shifts[-1] | self.traps << self._shifts[-2]
        for cell in mine:
            me, you = self.claim(me, you, cell)
        for cell in theirs:
            you, me = self.claim(you, me, cell)
        return me, you

    def claim(self, mover: int, other: int, cell: int) -> tuple[int, int]:
        """Both players' progress after a claim that does not end the game."""
        through = self._in_all_tiers[cell]
        advanced = mover & through
        return mover ^ advanced | advanced >> self.count, other ^ other & through

    def tiers(self, progress: int) -> list[int]:
        return [progress >> shift & self.tier for shift in self._shifts]

    def cells(self, targets: int) -> int:
        """All the cells of these targets."""
        cells = 0
        while targets:
            last = targets.bit_length() - 1
            cells |= self.masks[last]
            targets ^= 1 << last
        return cells

    def can_be_paired(self, progress: int, blank: int) -> bool:
        """Whether separate pairs of blank cells were found such that every live goal holds a pair.

        The other player then blocks them all, by answering each claim with its partner. The search
        is greedy, from the goal with the fewest cells to spare, so it may miss a pairing.
        """
        through = self._in_all_tiers
        while progress:
            if progress & self.tier:
                return False
            tightest = ((progress & -progress).bit_length() - 1) % self.count
            best = None
            for a, b in itertools.combinations(bits(self.masks[tightest] & blank), 2):
                served = progress & through[a] & through[b]
                cramped = progress & (through[a] ^ through[b])
                merit = 4 * served.bit_count() - cramped.bit_count()
                if not best or merit > best[0]:
                    best = merit, served, cramped, 1 << a | 1 << b
            assert best
            _, served, cramped, pair = best
            progress = progress ^ served ^ cramped | cramped >> self.count
            blank ^= pair
        return True

    def promise(self, cells: list[int], mover: list[int], other: list[int]) -> list[int]:
        """A guess at each cell's worth, from both players' tiers: the nearer goals count more."""
        through = [self.through[cell] for cell in cells]
        worth = [0] * len(cells)
        for tiers, weight in (mover, 1), (other, 1):
            for targets in reversed(tiers):
                if goals := targets & self.goals:
                    pairs = zip(worth, through, strict=True)
                    worth = [so_far + weight * (goals & t).bit_count() for so_far, t in pairs]
                weight *= 3
        return worth
