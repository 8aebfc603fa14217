"""Games and firmware that are deployed to one tile in the middle of all the other faults."""

from collections.abc import Callable
from pathlib import Path
from random import Random

from hexcore.updates import bundle
from hexcore.updates.bundle import HEADER_BYTES
from hexsim.inputs.packing import GameFiles, GameToTeach, pack_body
from hexsim.soak.watch import Violation
from hexsim.world import teaching
from hexsim.world.agreement import pieces
from hexsim.world.table import Table

_GAME = """
from hexcore.api import Game

class Taught(Game):
    name = "{name}"

    def allows(self, cell, move):
        return not self.board.owners[cell]

    def apply(self, cell, move):
        self.board.put(cell, self.turn())
        self.board.marks[cell] = {mark}
        self.pass_turn()

    def look(self, cell, lights):
        pass
# {filler}
"""
_NAMES = ("red", "blue")
_SPREADING_MS = 40_000
_POLL_MS = 500


class Deploys:
    def __init__(self, table: Table, rng: Random) -> None:
        self._table = table
        self._rng = rng
        self._deployed: set[bytes] = set()  # Bodies only, as a tile may change a stamp.
        self._files = {f"{number}.mpy": rng.randbytes(700) for number in range(7)}

    def book(self, within_ms: float) -> None:
        """Schedule one to three deploys, at random instants within this time."""
        for _ in range(self._rng.randint(1, 3)):
            self._table.call_at(self._table.now_ms + self._rng.uniform(0, within_ms), self._deploy)

    def demand_spreading(self, keep_awake: Callable[[], None]) -> None:
        """In each piece, every tile comes to hold the latest of everything, and nothing else."""
        table = self._table
        for _ in range(0, _SPREADING_MS, _POLL_MS):
            if self._have_spread():
                break
            keep_awake()
            table.run_for(_POLL_MS)
        else:
            raise Violation("a game or a firmware did not spread")
        for tile in table.tiles.values():
            for name, data in tile.store.bundles.items():
                if name != bundle.INCOMING and data[HEADER_BYTES:] not in self._deployed:
                    raise Violation(f"tile {tile.number} installed what nobody deployed")

    def _have_spread(self) -> bool:
        tiles = self._table.tiles.values()
        if any(not tile.core or tile.insight.is_carrying for tile in tiles):
            return False
        return all(
            len({tile.store.summary for tile in piece}) == 1 for piece in pieces(self._table)
        )

    def _deploy(self) -> None:
        table, rng = self._table, self._rng
        tile = rng.choice(list(table.tiles.values()))
        if not tile.core:
            return
        name, kind = rng.choice(_NAMES), rng.random()
        if kind < 0.6:
            filler = rng.randbytes(rng.choice((0, 500, 4500))).hex()
            source = _GAME.format(name=name, mark=rng.randrange(256), filler=filler)
            teaching.teach(table, tile, GameToTeach(name, GameFiles(source), Path(f"{name}.py")))
        elif kind < 0.75:
            teaching.remove_game(table, tile, name)
        else:
            self._files[rng.choice(list(self._files))] = rng.randbytes(700)
            teaching.put_firmware(table, tile, pack_body(self._files))
            name = bundle.RUNNING
        self._deployed.add(tile.store.bundles[name][HEADER_BYTES:])
