"""The search for every rule but the trap, where one more cell never harms its owner."""

from hexsim.solver.geometry import bits
from hexsim.solver.proof import HELD, OPEN, WON, Prover


class RaceProver(Prover):
    def attack(self, attacker: int, defender: int, blank: int, depth: int) -> int:
        targets = self.targets
        if attacker & targets.tier:
            return WON
        if threats := targets.cells(defender & targets.tier) & blank:
            if threats & threats - 1:
                return HELD
            attacker, defender = targets.claim(attacker, defender, threats.bit_length() - 1)
            return self.defend(attacker, defender, blank ^ threats, depth)
        mine = targets.tiers(attacker)
        if _potential(mine) < 0.5:
            return HELD
        theirs = targets.tiers(defender)
        key, useful = self._key_and_useful_cells(mine, theirs, blank)
        key = key << 1 | 1
        if (answer := self._look_up(key, depth)) is not None:
            return answer
        if self._force(attacker, defender, blank, depth + 2):
            return self._remember(key, depth, WON)
        if targets.can_be_paired(attacker, blank):
            return self._remember(key, depth, HELD)
        if not depth:
            return self._remember(key, depth, OPEN)
        answer = HELD
        for cell in self._candidates(useful, mine, theirs):
            after = targets.claim(attacker, defender, cell)
            answer = max(answer, self.defend(*after, blank ^ 1 << cell, depth - 1))
            if answer == WON:
                break
        return self._remember(key, depth, answer)

    def defend(self, attacker: int, defender: int, blank: int, depth: int) -> int:
        targets = self.targets
        if defender & targets.tier:
            return HELD
        if threats := targets.cells(attacker & targets.tier) & blank:
            if threats & threats - 1:
                return WON
            defender, attacker = targets.claim(defender, attacker, threats.bit_length() - 1)
            return self.attack(attacker, defender, blank ^ threats, depth)
        mine = targets.tiers(attacker)
        if _potential(mine) < 1:
            return HELD
        # If the attacker would win were the defender to pass, only a few cells can prevent it.
        zone = self._force(attacker, defender, blank, depth + 2)
        if not zone and not depth:
            return OPEN
        theirs = targets.tiers(defender)
        key, useful = self._key_and_useful_cells(mine, theirs, blank)
        key <<= 1
        if (answer := self._look_up(key, depth)) is not None:
            return answer
        if zone:
            useful = {cell: useful[cell] for cell in bits(zone)}
        answer = WON
        for cell in self._candidates(useful, theirs, mine):
            blocking, blocked = targets.claim(defender, attacker, cell)
            if (answer := self.attack(blocked, blocking, blank ^ 1 << cell, depth)) != WON:
                break
        return self._remember(key, depth, answer)

    def _force(self, attacker: int, defender: int, blank: int, most_threats: int) -> int:
        """Looks for a win by threats alone. Returns the cells that it depends on, or 0.

        Those are the cells claimed on the way, and any on which the defender would threaten.
        """
        targets = self.targets
        tries = targets.cells(attacker >> targets.count & targets.tier) & blank
        if must_block := targets.cells(defender & targets.tier) & blank:
            tries &= 0 if must_block & must_block - 1 else must_block
        if not tries:
            return 0
        self.deadline.check()
        zone = 0
        singles = []
        for cell in bits(tries):
            mine, theirs = targets.claim(attacker, defender, cell)
            left = blank ^ 1 << cell
            threats = targets.cells(mine & targets.tier) & left
            if threats & threats - 1:
                zone = 1 << cell | threats
                break
            singles.append((mine, theirs, left ^ threats, threats.bit_length() - 1))
        if not zone and most_threats > 1:
            for mine, theirs, left, block in singles:
                theirs, mine = targets.claim(theirs, mine, block)
                if zone := self._force(mine, theirs, left, most_threats - 1):
                    zone |= blank ^ left
                    break
        return zone and zone | targets.cells(defender >> targets.count & targets.tier) & blank

    def _candidates(self, useful: dict[int, int], mover: list[int], other: list[int]) -> list[int]:
        """Best first, without any cell whose live targets all pass through a better one."""
        cells = list(useful)
        ranked = sorted(zip(self.targets.promise(cells, mover, other), cells, strict=True))
        kept: list[int] = []
        for _, cell in reversed(ranked):
            targets = useful[cell]
            for better in kept:
                if targets & useful[better] == targets:
                    break
            else:
                kept.append(cell)
        return kept


def _potential(tiers: list[int]) -> float:
    """The Erdős-Selfridge potential. Below 1, a defender who is to move can block every goal."""
    total = 0.0
    for targets in reversed(tiers):
        total = (total + targets.bit_count()) / 2
    return total
