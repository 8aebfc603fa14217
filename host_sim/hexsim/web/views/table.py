"""What the page is told of the table, as plain data."""

from typing import Any

from hexcore.games.texas3step import Texas3Step
from hexcore.games.tictactwo_rules import LAST_MOVE, ROLLED, TicTacTwoRules
from hexcore.rules.board import Board
from hexcore.rules.game import Game
from hexcore.rules.grid import NO_CELL
from hexcore.rules.lights import COLOURS
from hexcore.rules.seats import SKILLS
from hexsim.inputs.catalogue import Choice, spell
from hexsim.inputs.layouts import parse_layout
from hexsim.reports.dissect import describe_spot
from hexsim.reports.menu_key import describe_choice
from hexsim.reports.outcome import replica_of, result_of, spot_of, spot_offset
from hexsim.solver import LEVELS
from hexsim.web.realtime.simulation import Simulation
from hexsim.web.views.goals import goal_of
from hexsim.world.agreement import groups
from hexsim.world.guest import Guest
from hexsim.world.simtile import SimTile

LAYOUTS = ("3x3", "4x4", "5x5", "tri10", "tri21", "hex19", "hex37", "hex61", "hex169")
_ACTIONS = ("Roll", "Place", "Move", "Remove", "Flip", "Skip", "Change sides")


def describe_offer(offer: Choice) -> dict[str, Any]:
    """The games, options, layouts and levels that the dialog for a new game offers."""
    return {
        "layouts": [{"name": name, "places": parse_layout(name)} for name in LAYOUTS],
        "levels": LEVELS,
        "skills": SKILLS[::-1],
        "file": offer.path and offer.path.name,
        "games": [
            {
                "name": game.name,
                "title": str(game.title or game.name),
                "players": getattr(game, "players", 0),
                "live": game.plays_in_real_time,
                "about": goal_of(game(Board())),
                "options": [
                    {"name": o.name, "about": str(o.about), "values": list(map(spell, o.values))}
                    for o in game.options
                ],
                "presets": [
                    {"name": str(p.name), "chosen": {k: spell(v) for k, v in p.chosen.items()}}
                    for p in game.presets
                ],
            }
            for game in offer.carried
        ],
    }


def describe_tiles(sim: Simulation, with_claims: bool = True) -> list[dict[str, Any]]:
    """Each tile's place and state. With `with_claims` false, the game is never called."""
    if not with_claims:
        return [_describe_tile(sim, tile, None) for tile in sim.tiles]
    observers = {tile: tile for tile in sim.tiles if tile.core}
    for group in groups(sim.table) if sim.is_real_time else ():
        if observer := next((tile for tile in group if tile.core), None):
            observers |= {tile: observer for tile in group if tile.guest}
    return [_describe_tile(sim, tile, observers.get(tile)) for tile in sim.tiles]


def describe_game(observer: SimTile) -> dict[str, Any]:
    """The game as this powered tile holds it."""
    replica = replica_of(observer)
    game = replica.game
    described = {
        "name": game.name,
        "title": str(game.title or game.name),
        "options": {option.name: spell(getattr(game, option.name)) for option in game.options},
        "goal": goal_of(game),
        "tiles_play": {"seats": observer.insight.seats, "skill": observer.insight.skill},
        "live": game.plays_in_real_time,
    }
    if game.plays_in_real_time:
        return described | {
            "moves": 0,
            "result": "open",
            "turn": None,
            "winner": 0,
            "players": [],
            "die": None,
        }
    playable = not replica.problem
    is_rolling = playable and not game.is_over()
    scores = game.facts().get("scores") if playable and getattr(game, "scoring", True) else None
    return described | {
        # While a colour is being chosen, the page must not merge two quick clicks into one.
        "stepping": isinstance(game, Texas3Step) and game.choosing_on() != NO_CELL,
        "moves": replica.version.moves,
        "result": result_of(game),
        "turn": game.turn() if playable and not game.is_over() else None,
        "winner": game.winner(),
        "players": [
            {
                "symbol": str(game.symbol_name(game.symbol_of(player))),
                "colour": _colour(game, player),
                "score": str(scores[player - 1]) if isinstance(scores, list) else None,
            }
            for player in range(1, game.players + 1)
        ],
        "die": _die(game) if isinstance(game, TicTacTwoRules) and is_rolling else None,
    }


def prompt(observer: SimTile) -> str:
    """What one tile would ask of its players. `status.py` describes the whole table."""
    assert observer.core
    insight = observer.insight
    if observer.core.asleep:
        return "The tiles are asleep. Click any tile to wake them."
    if insight.live_game:
        return str(insight.live_game.instruction())
    if problem := insight.replica.problem:
        return f"No game can start: {problem}. Move or add tiles."
    return str(insight.game.prompt())


def inspect(tile: SimTile) -> dict[str, Any]:
    """One tile's own view: what it believes, its map and each face's counters."""
    if tile.guest:
        return _inspect_guest(tile, tile.guest)
    if not tile.core:
        return {"tile": tile.number, "beliefs": [["Power", "off"]], "map": [], "faces": []}
    insight = tile.insight
    topology, version, board, cell = insight.topology, insight.version, insight.board, insight.cell
    live_game = insight.live_game
    return {
        "tile": tile.number,
        "beliefs": [
            ["Id", f"{insight.tile_id:08x}"],
            ["Lies at", f"{describe_spot(topology.spot)} on its map"],
            ["Board's place", "none" if cell == NO_CELL else f"{cell + 1} of {board.size}"],
            ["Topology", f"no. {topology.number}, {topology.count} live"],
            ["Game", f"{version.game_id:08x}" if version.game_id else "none yet"],
            ["Moves", str(version.moves)],
            ["State", f"{version.hash:08x}"],
            *([str(key), str(value)] for key, value in insight.game.facts().items()),
        ],
        "map": [
            {
                "place": spot_offset(topology.spot, board.spots[other]),
                "live": bool(topology.present[board.spots[other]]),
                **_mark(insight.game, board.owners[other]),
            }
            for other in range(board.size)
        ],
        "faces": [
            {
                "touches": face.peer.tile.number if face.peer else None,
                "link": "up" if link.linked else "foreign" if link.foreign else "down",
                "sent": link.sent_frames,
                "good": link.good_frames,
                "bad": link.bad_frames,
                "values": live_game and [live_game.say[face.index], live_game.heard[face.index]],
            }
            for face, link in zip(tile.faces, insight.faces, strict=True)
        ],
    }


def _inspect_guest(tile: SimTile, guest: Guest) -> dict[str, Any]:
    seen: dict[str, Any] = guest.counters()
    beliefs = [["Real board", guest.name if guest.is_connected else f"{guest.name}, unplugged"]]
    faces = []
    if seen:
        beliefs += [
            ["Game", str(seen["game"])],
            ["Longest loop", f"{seen['worst_loop_us'] / 1000:.1f} ms"],
            ["Heap free", f"{seen['free_bytes']:,} bytes"],
        ]
        faces = [
            {
                "touches": face.peer.tile.number if face.peer else None,
                "link": "up" if seen["up"][face.index] else "down",
                **{kind: seen[f"{kind}_frames"][face.index] for kind in ("sent", "good", "bad")},
            }
            for face in tile.faces
        ]
    return {"tile": tile.number, "beliefs": beliefs, "map": [], "faces": faces}


def _describe_tile(sim: Simulation, tile: SimTile, observer: SimTile | None) -> dict[str, Any]:
    """`observer` supplies the claim. It is the tile itself, or a simulated one for a real board."""
    described = {
        "number": tile.number,
        "place": sim.place_of(tile),
        "rotation": tile.rotation,
        "lifted": tile.layer != 0,
        "powered": tile.is_on,
        "real": tile.guest is not None,
        "pressed": tile.pressed,
        "menu": bool(tile.core and tile.insight.in_menu),
    }
    if observer and tile.core and described["menu"]:
        described["choice"] = describe_choice(tile.core)
    cell = observer.insight.board.cell_at[spot_of(tile, observer)] if observer else NO_CELL
    if observer and cell != NO_CELL and (owner := observer.insight.board.owners[cell]):
        game = observer.insight.game
        winning = bool(game.winner() and game.is_winning(cell))
        described |= {**_mark(game, owner), "winning": winning}
    return described


def _mark(game: Game, owner: int) -> dict[str, str | None]:
    if not owner:
        return {}
    holders = [p for p in range(1, game.players + 1) if game.symbol_of(p) == owner]
    colour = _colour(game, holders[0]) if holders else None
    return {"symbol": str(game.symbol_name(owner)), "colour": colour}


def _colour(game: Game, player: int) -> str | None:
    colour = game.colour(player)
    return f"#{COLOURS[colour]:06x}" if colour >= 0 else None


def _die(game: TicTacTwoRules) -> dict[str, Any]:
    last = game.board.data[LAST_MOVE]
    pips = game.awaited() or (last & 7 if last & ROLLED else 0)
    again = pips == 6 and game.six == "again"
    return {
        "pips": pips,
        "action": "Again" if again else _ACTIONS[pips],
        "new": bool(last & ROLLED),
        "due": not game.awaited() and not game.is_over(),
    }
