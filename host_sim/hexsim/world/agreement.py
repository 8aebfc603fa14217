"""Watches whether the tiles of each piece agree. It only looks; no tile learns anything from it."""

from collections import Counter

from hexcore.base.hexes import FACES
from hexsim.world.simtile import SimTile
from hexsim.world.table import Table

PATIENCE_MS = 60_000

_Belief = tuple[int, ...]


def pieces(table: Table) -> list[list[SimTile]]:
    """The simulated tiles that have power, grouped by working links. The largest piece is first."""
    return [piece for group in groups(table) if (piece := [t for t in group if t.core])]


def groups(table: Table) -> list[list[SimTile]]:
    """The same as `pieces`, but with any real boards that are among the tiles."""
    unseen = {tile: None for tile in table.tiles.values() if tile.is_on}
    found = []
    while unseen:
        piece = [next(iter(unseen))]
        del unseen[piece[0]]
        for tile in piece:
            for face in tile.faces:
                if face.peer and face.peer.tile in unseen and not (face.dark or face.peer.dark):
                    del unseen[face.peer.tile]
                    piece.append(face.peer.tile)
        found.append(piece)
    return sorted(found, key=len, reverse=True)


def _belief(tile: SimTile, piece_size: int) -> _Belief:
    """All that must be alike across a piece. Empty while the tile does not know its place."""
    insight = tile.insight
    topology, version = insight.topology, insight.version
    if topology.count != piece_size or not insight.is_settled:
        return ()
    # The turn and shift that take the table's coordinates to this tile's own.
    turn = (topology.rotation - tile.rotation) % FACES
    q, r = tile.place
    for _ in range(turn):
        q, r = -r, q + r
    shift = ((topology.spot - q) % 32, (topology.spot // 32 - r) % 32)
    state = (version.hash, insight.replica.check(), insight.menu_page)
    return (*state, topology.number, topology.starter, insight.sleep_count, turn, *shift)


class Agreement:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.reached_ms = 0.0  # When the tiles last came to agree.
        self.reached_air_bytes = 0  # All the bytes sent until then.
        self._stale = True
        self._halt = False
        self._beliefs: dict[SimTile, _Belief] = {}
        # For each tile: its piece's size with and without real boards, and that piece's beliefs.
        self._tallies: dict[SimTile, tuple[int, int, Counter[_Belief]]] = {}
        self._split = 0  # How many pieces do not agree.
        table.on_change.append(self._on_change)
        table.on_rearrange.append(self._on_rearrange)

    @property
    def holds(self) -> bool:
        if self._stale:
            self._recount()
        return not self._split

    def settle(self, patience_ms: float = PATIENCE_MS) -> bool:
        """Run the table until all agree, and say whether they did in time."""
        table = self._table
        end_ms = table.now_ms + patience_ms
        while table.now_ms < end_ms and not self.holds:
            self._halt = True
            table.run_until(end_ms)
            self._halt = False
            table.run_until(self.reached_ms)
        return self.holds

    def _on_rearrange(self) -> None:
        self._stale = True

    def _recount(self) -> None:
        self._stale = False
        self._split = 0
        for group in groups(self._table):
            if not (piece := [tile for tile in group if tile.core]):
                continue
            beliefs = {tile: _belief(tile, len(group)) for tile in piece}
            tally = (len(group), len(piece), Counter(beliefs.values()))
            self._beliefs.update(beliefs)
            self._tallies.update(dict.fromkeys(piece, tally))
            self._split += not beliefs[piece[0]] or tally[2][beliefs[piece[0]]] != len(piece)

    def _on_change(self, tile: SimTile) -> None:
        if self._stale:
            self._recount()
        else:
            with_real_boards, size, tally = self._tallies[tile]
            old, new = self._beliefs[tile], _belief(tile, with_real_boards)
            if new == old:
                return
            self._beliefs[tile] = new
            self._split += bool(old) and tally[old] == size
            tally[old] -= 1
            if not tally[old]:
                del tally[old]
            tally[new] += 1
            self._split -= bool(new) and tally[new] == size
        if not self._split:
            self.reached_ms = tile.busy_until_ms
            self.reached_air_bytes = self._table.air_bytes(self.reached_ms)
            if self._halt:
                self._table.halt()
