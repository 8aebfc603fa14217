"""The choice of game: names in the settings, and a number on the tile. Loaded only to convert.

The settings keep names, because the numbers change when a game is added or removed.
"""

from hexcore.base.native import TYPE_CHECKING
from hexcore.rules.seats import SKILL_SHIFT, SKILLS, kept_seating, players_in, with_seating
from hexcore.rules.setups import chosen_by, number_of
from hexcore.tile import Tile
from hexdevice.storage import files
from hexdevice.storage.registry import FlashRegistry
from hexdevice.storage.settings import Settings

if TYPE_CHECKING:
    from collections.abc import Mapping

    from hexcore.rules.options import Value


def setup_for(registry: FlashRegistry, name: str, chosen: "Mapping[str, Value]") -> int:
    """Raises ValueError for a game or an option that is not on this tile."""
    names = registry.names()
    # As it is stored, or as a title such as "Tic-Tac-Two".
    for spelt in (name.replace("-", "_") or names[0], "".join(name.replace("-", " ").split())):
        if spelt in names:
            index = names.index(spelt)
            if not registry.is_usable(index):
                raise ValueError(f"{name} is set aside")
            return registry.setup_of(index, number_of(registry.load(index), chosen))
    raise ValueError(f"there is no game {name}; the games are {', '.join(names)}")


def stored_setup(registry: FlashRegistry, settings: Settings) -> int:
    """The settings' game and options, with the seats that the tiles play."""
    setup = setup_for(registry, settings.game, settings.options)
    index, seats = registry.index_in(setup), sum(1 << n - 1 for n in set(settings.computer))
    skill = SKILLS.index(settings.skill)
    options = with_seating(registry.load(index), registry.options_in(setup), seats, skill)
    return registry.setup_of(index, options)


def store(tile: Tile, registry: FlashRegistry) -> None:
    game, options = registry.load(registry.index_in(tile.setup)), registry.options_in(tile.setup)
    settings = files.load_settings()
    settings.choose(game.name, chosen_by(game, options), tile.revision)
    seating = kept_seating(game, options)
    settings.seat(players_in(seating), SKILLS[seating >> SKILL_SHIFT])
    files.save_settings(settings)
    tile.mark_saved()
