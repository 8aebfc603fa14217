"""What a deploy does to one simulated tile: it puts a signed bundle there and starts it again."""

from hexcore.games import BUILT_IN
from hexcore.rules.playable import Playable
from hexcore.rules.seats import carry_seating
from hexcore.updates import bundle
from hexcore.updates.terms import MOST_GAMES
from hexsim.inputs.errors import InputError
from hexsim.inputs.packing import TROUBLES, GameToTeach, content_of, pack_body, seal
from hexsim.world.agreement import groups
from hexsim.world.simtile import SimTile
from hexsim.world.table import Table

_POLL_MS = 20
_FIRST_ADVERT_MS = 3500  # Longer than the gap between two adverts.
_FIRST_STAMP = 1000


def teach(table: Table, tile: SimTile, lesson: GameToTeach) -> None:
    """Deploys a maker's game, and chooses it. Raises InputError if the tile has no place for it."""
    registry = tile.store.registry
    if registry.listed - len(BUILT_IN) >= MOST_GAMES and not tile.store.has_game(lesson.name):
        raise InputError(
            f"a tile holds {MOST_GAMES} games of your own, and {lesson.name} would be one more on "
            f"tile {tile.number}. Teach fewer, or give it the name of one that it may replace."
        )
    table.game_paths[lesson.name] = lesson.path
    before = _choice_of(tile)
    body = pack_body(lesson.files.by_path(lesson.name))
    _deploy(table, tile, lesson.name, body, lesson.files.fingerprint)
    index = registry.index_of(lesson.files.fingerprint ^ tile.choice.edition)
    _choose(table, tile, index, before)
    tile.store.note_taught()
    table.power_on(tile)


def remove_game(table: Table, tile: SimTile, name: str) -> None:
    registry = tile.store.registry
    rules = registry.fingerprints[registry.index_in(_setup_of(tile))]
    before = _choice_of(tile)
    _deploy(table, tile, name, pack_body({}), 0)
    if registry.index_of(rules) >= 0:
        tile.setup = registry.setup_of(registry.index_of(rules), before[1])
    else:
        _choose(table, tile, 0, before)
    table.power_on(tile)


def put_firmware(table: Table, tile: SimTile, body: bytes) -> None:
    _deploy(table, tile, "", body, content_of(body))
    table.power_on(tile)


def has_spread(table: Table, tile: SimTile) -> bool:
    """Whether every tile that this one can reach has the same bundles."""
    return not _tiles_behind(table, tile)


def await_spreading(table: Table, tile: SimTile, patience_ms: float) -> bool:
    """Returns whether `has_spread` came true. It also ends once the tiles have stopped trying."""
    end_ms = table.now_ms + patience_ms
    busy_ms = table.now_ms
    while not has_spread(table, tile):
        if any(other.core and other.insight.is_carrying for other in table.tiles.values()):
            busy_ms = table.now_ms
        if table.now_ms > min(end_ms, busy_ms + _FIRST_ADVERT_MS * (1 + 10 * table.faults.loss)):
            return False
        table.run_for(_POLL_MS)
    return True


def why_not_spread(table: Table, tile: SimTile) -> str:
    """A phrase for an error message, after `await_spreading` has returned False."""
    behind = _tiles_behind(table, tile)
    for other in behind:
        if other.core and other.core.trouble:
            what = other.core.trouble_name or "the firmware"
            return f"tile {other.number} refused {what}: {TROUBLES[other.core.trouble]}"
    numbers = ", ".join(str(other.number) for other in behind)
    return f"it did not reach {'tile' if len(behind) == 1 else 'tiles'} {numbers} in time"


def _tiles_behind(table: Table, tile: SimTile) -> list[SimTile]:
    piece = next((group for group in groups(table) if tile in group), [])
    summary = tile.store.summary
    return [other for other in piece if other.core and other.store.summary != summary]


def _deploy(table: Table, tile: SimTile, name: str, body: bytes, content: int) -> None:
    """`name` is the game's, or empty for a firmware."""
    table.power_off(tile)
    store = tile.store
    clock_s = _FIRST_STAMP + int(table.now_ms) // 1000
    former = bundle.catalogue(store).get(name)
    stamp = max(clock_s, former[1].stamp + 1 if former else 0)
    store.put(name or bundle.RUNNING, seal(name, body, content, stamp, store.key))
    store.note_deployed(name, clock_s)


def _setup_of(tile: SimTile) -> int:
    """A game that is under way keeps a newer setup from being stored."""
    return tile.core.setup if tile.core else tile.setup


def _choice_of(tile: SimTile) -> tuple[type[Playable], int]:
    registry, setup = tile.store.registry, _setup_of(tile)
    return registry.load(registry.index_in(setup)), registry.options_in(setup)


def _choose(table: Table, tile: SimTile, index: int, before: tuple[type[Playable], int]) -> None:
    """The seats stay. The revision grows by more than any menu could have added by now."""
    registry = tile.store.registry
    tile.setup = registry.setup_of(index, carry_seating(registry.load(index), 0, *before))
    tile.revision += _FIRST_STAMP + int(table.now_ms)
