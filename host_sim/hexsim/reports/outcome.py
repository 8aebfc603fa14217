"""What the tiles on a table believe, as the plain data of `hextiles run --json`."""

from typing import Any

from hexcore.base.hexes import FACES
from hexcore.cluster.replica import Replica
from hexcore.rules.game import Game
from hexcore.rules.grid import NO_CELL
from hexsim.inputs.layouts import Place
from hexsim.world.agreement import pieces
from hexsim.world.simtile import SimTile
from hexsim.world.table import Table


def replica_of(tile: SimTile) -> Replica:
    """A powered tile's copy of the game."""
    return tile.insight.replica


def own_owner(tile: SimTile) -> int:
    """Who holds this tile, as it believes."""
    return tile.insight.owner if tile.core else 0


def result_of(game: Game) -> str:
    if not game.is_over():
        return "open"
    return "win" if game.winner() else "draw"


def outcome(table: Table) -> dict[str, Any]:
    """`board` is what each tile believes of itself. The rest describes the largest piece."""
    piece = pieces(table)[0]
    replica = replica_of(piece[0])
    game = replica.game
    tiles = table.tiles.values()
    common = {
        "game": game.name,
        "asleep": [bool(tile.core and tile.core.asleep) for tile in tiles],
        "menu": [tile.insight.menu_choice if tile.core else None for tile in tiles],
        "computer": piece[0].insight.seats,
    }
    if game.plays_in_real_time:
        return common | {"facts": [t.insight.game.facts() if t.core else None for t in tiles]}
    colours = [game.colour(player) for player in range(1, game.players + 1)]
    origin_q, origin_r = table.origin
    return {
        "result": result_of(game),
        "winner": game.winner() or None,
        "turn": None if game.is_over() else game.turn(),
        "board": [own_owner(tile) for tile in tiles],
        "winning": [tile.number for tile in tiles if _is_winning(tile, replica)],
        "colours": [colour if colour >= 0 else None for colour in colours],
        "problem": replica.problem,
        "wanted": [[q - origin_q, r - origin_r] for q, r in wanted_places(piece)],
        **common,
        **game.facts(),
    }


def arrangement(table: Table) -> dict[str, Any]:
    """Where each tile lies, counted from where tile 1 began, and which way it is turned."""
    origin_q, origin_r = table.origin
    tiles = table.tiles.values()
    return {
        "places": [
            None if tile.layer else [tile.place[0] - origin_q, tile.place[1] - origin_r]
            for tile in tiles
        ],
        "rotations": [tile.rotation for tile in tiles],
    }


def spot_of(tile: SimTile, observer: SimTile) -> int:
    """Where a tile lies on the map of another in the same piece."""
    topology = observer.insight.topology
    q, r = tile.place[0] - observer.place[0], tile.place[1] - observer.place[1]
    for _ in range((topology.rotation - observer.rotation) % FACES):
        q, r = -r, q + r
    return (topology.spot + q) % 32 + (topology.spot // 32 + r) % 32 * 32


def wanted_places(piece: list[SimTile]) -> list[Place]:
    """Where on the table this piece is asking for a tile, in reading order."""

    def seen_from(tile: SimTile, spot: int) -> tuple[int, Place]:
        topology = tile.insight.topology
        q, r = spot_offset(topology.spot, spot)
        for _ in range((tile.rotation - topology.rotation) % FACES):
            q, r = -r, q + r
        return max(abs(q), abs(r), abs(q + r)), (tile.place[0] + q, tile.place[1] + r)

    spots = piece[0].insight.wanted_spots
    places = [min(seen_from(tile, spot) for tile in piece)[1] for spot in spots]
    return sorted(places, key=lambda place: place[::-1])


def spot_offset(origin: int, spot: int) -> Place:
    """The (q, r) from one spot to another. Coordinates wrap at 32, so it takes the shorter way."""
    return (spot - origin + 16) % 32 - 16, (spot // 32 - origin // 32 + 16) % 32 - 16


def _is_winning(tile: SimTile, replica: Replica) -> bool:
    if not tile.core or not replica.game.winner():
        return False
    cell = replica.board.cell_at[tile.insight.topology.spot]
    same_game = tile.insight.version.game_id == replica.version.game_id
    return same_game and cell != NO_CELL and replica.game.is_winning(cell)


def hex_colours(leds: bytes) -> list[str]:
    return [f"#{leds[at : at + 3].hex()}" for at in range(0, len(leds), 3)]
