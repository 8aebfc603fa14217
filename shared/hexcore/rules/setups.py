"""The setup: one number that names a game in a list, with its options. It never leaves a tile.

The number is mixed-radix. Its lowest digit is the game's index in the list, and each further digit
is the index of one option's value. So 0 is the first game with its defaults, and every number from
0 up is a valid setup. Only `GameRegistry` uses negative setups, for the built-in live games.
"""

from hexcore.base.native import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from hexcore.rules.game import Game
    from hexcore.rules.options import Value
    from hexcore.rules.playable import Playable


def number_of(game: "type[Playable]", chosen: "Mapping[str, Value]") -> int:
    """Pack options into their number. Those left out take their defaults. This allocates."""
    for key in chosen:
        if key not in [option.name for option in game.options]:
            raise ValueError(f"{game.name} has no option {key}")
    number = 0
    for option in reversed(game.options):
        value = chosen.get(option.name, option.values[0])
        if value not in option.values:
            raise ValueError(f"{option.name} cannot be {value}")
        number = number * len(option.values) + option.values.index(value)
    return number


def chosen_by(game: "type[Playable]", number: int) -> "dict[str, Value]":
    """Unpack the options' number into a dict of all the options. This allocates."""
    chosen = {}
    for option in game.options:
        chosen[option.name] = option.values[number % len(option.values)]
        number //= len(option.values)
    return chosen


def pack(games: "Sequence[type[Game]]", name: str, chosen: "Mapping[str, Value]") -> int:
    """The setup for a game by name. Options left out take their defaults. This allocates."""
    names = [game.name for game in games]
    if name not in names:
        raise ValueError(f"there is no game {name}; the games are {', '.join(names)}")
    index = names.index(name)
    return index + len(games) * number_of(games[index], chosen)


def unpack(games: "Sequence[type[Game]]", setup: int) -> "tuple[str, dict[str, Value]]":
    """A setup's game and all its options, by name. This allocates."""
    game = games[setup % len(games)]
    return game.name, chosen_by(game, setup // len(games))


def configure(games: "Sequence[Game]", setup: int) -> "Game":
    """The setup's game, with its options set."""
    game = games[setup % len(games)]
    setup //= len(games)
    for option in game.options:
        setattr(game, option.name, option.values[setup % len(option.values)])
        setup //= len(option.values)
    return game


def place_in(games: "Sequence[Game]", setup: int, index: int) -> int:
    """Where in its `values` this setup has the game's option `index`."""
    options = games[setup % len(games)].options
    setup //= len(games)
    for earlier in range(index):
        setup //= len(options[earlier].values)
    return setup % len(options[index].values)


def with_place(games: "Sequence[Game]", setup: int, index: int, place: int) -> int:
    """The same setup, with option `index` changed to the value at `place`."""
    options = games[setup % len(games)].options
    changed = setup % len(games)
    weight = len(games)
    for other in range(len(options)):
        changed += weight * (place if other == index else place_in(games, setup, other))
        weight *= len(options[other].values)
    return changed
