"""Texas3Step: what each claim in a position leads to.

The game itself says which claims are allowed and which of them end it. The prover takes over from
there.
"""

import functools
import random
from collections.abc import Iterator
from dataclasses import dataclass

from hexcore.base.dice import Dice
from hexcore.games.texas3step import Texas3Step
from hexcore.rules.gestures import CLICK, LONG_PRESS
from hexcore.rules.grid import NO_CELL
from hexsim.solver import geometry
from hexsim.solver.advice import BEST, DRAW, EASY, LOSS, WIN, Advice
from hexsim.solver.limits import Deadline, OutOfTime
from hexsim.solver.position import Position, State
from hexsim.solver.proof import HELD, OPEN, TABLE_BYTES, WON, Prover
from hexsim.solver.race import RaceProver
from hexsim.solver.rules import Rules
from hexsim.solver.targets import Targets
from hexsim.solver.trap import TrapProver


@dataclass
class Claim:
    """A claim, with the others that are its mirror images, and what is proved of it so far."""

    cells: list[int]
    state: State
    promise: int  # A guess at how good the claim is. The most promising are searched first.
    swappable: bool = False  # Under the swap rule, the other player may take this claim over.
    wins: int = OPEN  # The prover's answer with the claimant as the attacker.
    loses: int = OPEN  # Its answer with the other player as the attacker.
    plies: int = 0  # Larger for a result that took longer to force.

    def bounds(self) -> tuple[int, int]:
        """The least and the most that the claimant gets under perfect play."""
        least = WIN if self.wins == WON else DRAW if self.loses == HELD else LOSS
        most = LOSS if self.loses == WON else DRAW if self.wins == HELD else WIN
        if not self.swappable:
            return least, most
        # The other player takes whichever side of this opening is the better.
        return min(least, -most), DRAW if least <= DRAW <= most else LOSS

    def is_settled(self) -> bool:
        return WON in (self.wins, self.loses) or OPEN not in (self.wins, self.loses)


class Analysis:
    def __init__(self, position: Position, table_bytes: int = TABLE_BYTES) -> None:
        self._rules = Rules(position, (CLICK,))
        self._size = len(position.spots)
        self._player = self._rules.game.turn()
        self._targets = targets = targets_for(position.setting())
        self.prover: Prover = (TrapProver if targets.traps else RaceProver)(targets, table_bytes)
        self._owners = position.state[: self._size]
        self._progress = targets.start(*self._holdings(self._owners))
        self.claims = sorted(self._claims(position.state), key=lambda claim: -claim.promise)

    def bounds(self) -> tuple[int, int]:
        least, most = zip(*(claim.bounds() for claim in self.claims), strict=True)
        return max(least), max(most)

    def deepen(self, deadline: Deadline) -> Iterator[Claim]:
        """Search ever deeper, yielding each claim as more is proved of it, until time is up."""
        self.prover.deadline = deadline
        try:
            for depth in self.prover.depths(self._owners.count(0)):
                unsettled = [claim for claim in self.claims if not claim.is_settled()]
                if not unsettled:
                    return
                for claim in unsettled:
                    deadline.check()
                    if self._search(claim, depth):
                        yield claim
        except OutOfTime:
            return

    def _search(self, claim: Claim, depth: int) -> bool:
        before = claim.wins, claim.loses
        mine, theirs, blank = self._after(claim)
        claim.plies = depth + 2
        if claim.loses == OPEN:
            claim.loses = self.prover.attack(theirs, mine, blank, max(depth - 1, 0))
        if claim.wins == OPEN and claim.loses != WON:
            claim.wins = self.prover.defend(mine, theirs, blank, depth)
        return (claim.wins, claim.loses) != before

    def _claims(self, state: State) -> Iterator[Claim]:
        owners = self._owners
        symmetries = [
            symmetry
            for symmetry in geometry.symmetries(self._rules.game.board)
            if bytes(owners[cell] for cell in symmetry) == owners
        ]
        tiers = [self._targets.tiers(progress) for progress in self._progress]
        for (cell, _), after in self._rules.sample(state, Dice(0)).items():
            images = sorted({symmetry[cell] for symmetry in symmetries})
            if cell == images[0]:
                (promise,) = self._targets.promise([cell], *tiers)
                yield self._first_look(Claim(images, after, promise))

    def _first_look(self, claim: Claim) -> Claim:
        """Settle a claim that ends the game, or that lets the other player win at once."""
        game = self._rules.at(claim.state)
        assert isinstance(game, Texas3Step)
        if game.is_over():
            claim.wins = WON if game.winner() == self._player else HELD
            claim.loses = WON if game.winner() == 3 - self._player else HELD
            return claim
        claim.swappable = game.may_claim(claim.cells[0])
        if self._progress[1] & self._targets.goals & ~self._targets.through[claim.cells[0]]:
            claim.loses, claim.plies = WON, 1
        return claim

    def _after(self, claim: Claim) -> tuple[int, int, int]:
        cell = claim.cells[0]
        owners = claim.state[: self._size]
        blank = sum(1 << other for other, owner in enumerate(owners) if not owner)
        if self._owners[cell]:  # A swap.
            return *self._targets.start(*self._holdings(owners)), blank
        return *self._targets.claim(*self._progress, cell), blank

    def _holdings(self, owners: bytes) -> tuple[list[int], list[int]]:
        return (
            [cell for cell, owner in enumerate(owners) if owner == self._player],
            [cell for cell, owner in enumerate(owners) if owner == 3 - self._player],
        )


def advise(position: Position, level: str, rng: random.Random, deadline: Deadline) -> Advice:
    game = position.new_game()
    assert isinstance(game, Texas3Step)
    if game.choosing_on() != NO_CELL:
        return Advice(game.choosing_on(), LONG_PRESS)
    analysis = Analysis(position)
    claims = analysis.claims
    if level == BEST:
        proofs = analysis.deepen(deadline)
        while len(set(analysis.bounds())) > 1 and next(proofs, None):
            pass

    def merit(claim: Claim) -> tuple[float, ...]:
        least, most = claim.bounds()
        if level == EASY:  # It sees only the claims that end the game.
            return (least if not claim.plies and claim.is_settled() else DRAW, rng.random())
        # Under the swap rule a strong opening would be taken over, so a weak one is preferred.
        promise = -claim.promise if claim.swappable else claim.promise
        delay = claim.plies * (most == LOSS) - claim.plies * (least == WIN)
        noise = 0.1 if level == BEST else 0.6
        return least, most, delay, promise * rng.uniform(1 - noise, 1 + noise), rng.random()

    best = max(claims, key=merit)
    return Advice(rng.choice(best.cells), CLICK, *best.bounds())


@functools.lru_cache(maxsize=1)
def targets_for(setting: Position) -> Targets:
    game = setting.new_game()
    assert isinstance(game, Texas3Step)
    board = game.board
    find = geometry.groups if game.shape == "group" else geometry.lines
    traps = geometry.lines(board, game.length - 1) if game.fairness == "trap" else []
    return Targets(board.size, find(board, game.length), traps)
