"""The search for the trap rule, under which a player may lose by having to move."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from hexsim.solver.geometry import bits
from hexsim.solver.proof import HELD, OPEN, WON, Prover

_FEW_BLANKS = 20


class TrapProver(Prover):
    def depths(self, blanks: int) -> Iterator[int]:
        # Most wins come when the board is nearly full, so the depths between seldom settle any.
        return iter((0, 1, 2, blanks)) if blanks <= _FEW_BLANKS else super().depths(blanks)

    def attack(self, attacker: int, defender: int, blank: int, depth: int) -> int:
        targets = self.targets
        if attacker & targets.goals:
            return WON
        cells, forced = self._playable(attacker, defender, blank)
        if not cells:
            return HELD
        if forced:
            attacker, defender = targets.claim(attacker, defender, cells.bit_length() - 1)
            return self.defend(attacker, defender, blank ^ cells, depth)
        mine, theirs = targets.tiers(attacker), targets.tiers(defender)
        if not (reduce(or_, mine) & targets.goals or reduce(or_, theirs) & targets.traps):
            return HELD
        key, useful = self._key_and_useful_cells(mine, theirs, blank)
        key = (key << 8 | blank.bit_count()) << 1 | 1
        if (answer := self._look_up(key, depth)) is not None:
            return answer
        answer = HELD
        if not depth:
            answer = OPEN
            cells &= targets.cells(mine[1] & targets.goals)
        for cell in self._candidates(cells, useful, mine, theirs):
            after = targets.claim(attacker, defender, cell)
            answer = max(answer, self.defend(*after, blank ^ 1 << cell, max(depth - 1, 0)))
            if answer == WON:
                break
        return self._remember(key, depth, answer)

    def defend(self, attacker: int, defender: int, blank: int, depth: int) -> int:
        targets = self.targets
        if defender & targets.goals or not blank:
            return HELD
        cells, forced = self._playable(defender, attacker, blank)
        if not cells:
            return WON
        if forced:
            defender, attacker = targets.claim(defender, attacker, cells.bit_length() - 1)
            return self.attack(attacker, defender, blank ^ cells, depth)
        mine, theirs = targets.tiers(attacker), targets.tiers(defender)
        key, useful = self._key_and_useful_cells(mine, theirs, blank)
        key = (key << 8 | blank.bit_count()) << 1
        if (answer := self._look_up(key, depth)) is not None:
            return answer
        answer = WON
        for cell in self._candidates(cells, useful, theirs, mine):
            blocking, blocked = targets.claim(defender, attacker, cell)
            if (answer := self.attack(blocked, blocking, blank ^ 1 << cell, depth)) != WON:
                break
        return self._remember(key, depth, answer)

    def _playable(self, mover: int, other: int, blank: int) -> tuple[int, bool]:
        """The cells that do not lose at once, and whether a threat dictates them."""
        targets = self.targets
        safe = blank & ~targets.cells(mover & targets.traps)
        threats = targets.cells(other & targets.goals) & blank
        if not threats:
            return safe, False
        return 0 if threats & threats - 1 else safe & threats, True

    def _candidates(
        self, playable: int, useful: dict[int, int], mover: list[int], other: list[int]
    ) -> list[int]:
        """Best first, and only one of the cells that lie on the very same live targets."""
        targets = self.targets
        # Prefer a cell that makes a threat, that does not bring the mover nearer to a trap, and
        # that does not block one of the other player's traps.
        costs = (
            (-40, mover[1] & targets.goals),
            (4, mover[1] & targets.traps),
            (1, mover[2] & targets.traps),
            (16, other[0]),
            (2, other[1] & targets.traps),
        )
        kinds = {useful.get(cell, 0): cell for cell in bits(playable)}
        ranked = [
            (sum([cost * (through & these).bit_count() for cost, these in costs]), cell)
            for through, cell in kinds.items()
        ]
        return [cell for _, cell in sorted(ranked)]
