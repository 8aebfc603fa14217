"""The games on offer, and a checked choice of one with its options."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hexcore.games import BUILT_IN
from hexcore.games.live import LIVE
from hexcore.rules.board import Board
from hexcore.rules.game import Game
from hexcore.rules.options import Option
from hexcore.rules.playable import Playable
from hexcore.rules.registry import GameRegistry
from hexcore.rules.seats import SKILL_SHIFT, SKILLS, has_seats, players_in, seating_in, with_seating
from hexcore.rules.setups import chosen_by, number_of
from hexsim.inputs.errors import InputError, quoted, suggest
from hexsim.inputs.gamefile import is_game_file_name, letters_of, load_game_class, load_game_file
from hexsim.inputs.layouts import Layout, is_parallelogram
from hexsim.inputs.textfile import find_file

Value = int | str | bool


class OptionError(InputError):
    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


@dataclass(frozen=True)
class Choice:
    """The games that a set of tiles carries, and the game and options that are chosen."""

    games: tuple[type[Any], ...] = BUILT_IN  # The tiles carry these, and the live games too.
    setup: int = 0  # The chosen one and its options: see `GameRegistry`.
    edition: int = 0  # Tiles of different editions count as having different rules.
    path: Path | None = None  # The maker's own game file, if there is one.

    @property
    def registry(self) -> GameRegistry:
        return _registry(self.games, self.edition)  # type: ignore[arg-type]

    shelf = registry  # An earlier name, which other programs may still use.

    @property
    def carried(self) -> list[type[Any]]:
        return [self.registry.load(index) for index in range(len(self.registry.fingerprints))]

    @property
    def game(self) -> type[Game]:
        """The chosen game's class. If `is_live`, it is really a LiveGame."""
        return self.carried[self.registry.index_in(self.setup)]

    @property
    def is_live(self) -> bool:
        return self.game.plays_in_real_time

    @property
    def options(self) -> dict[str, Value]:
        return chosen_by(self.game, self.registry.options_in(self.setup))

    @property
    def changed_options(self) -> dict[str, Value]:
        """The options that are not at their defaults."""
        defaults = {option.name: option.values[0] for option in self.game.options}
        return {name: value for name, value in self.options.items() if value != defaults[name]}

    @property
    def seats(self) -> list[int]:
        """The players that the tiles play themselves."""
        return players_in(seating_in(self.game, self.registry.options_in(self.setup)))

    @property
    def skill(self) -> str:
        return SKILLS[seating_in(self.game, self.registry.options_in(self.setup)) >> SKILL_SHIFT]

    def with_seats(self, seats: Sequence[object], skill: object = SKILLS[0]) -> "Choice":
        if spell(skill) not in SKILLS:
            raise OptionError("skill", f"skill cannot be {quoted(skill)}. Use easy, fair or best.")
        if seats and not has_seats(self.game):
            why = "is a live game" if self.is_live else "has too many options"
            raise OptionError("computer", f"{self.game.name} {why}, so the tiles take no seat.")
        players = self.new_game().players if seats else 0
        for seat in seats:
            if type(seat) is not int or not 1 <= seat <= players:
                message = f"there is no player {quoted(seat)} for the tiles. Use 1 to {players}."
                raise OptionError("computer", message)
        bits = sum(1 << player for player in range(players) if player + 1 in seats)
        options = self.registry.options_in(self.setup)
        options = with_seating(self.game, options, bits, SKILLS.index(spell(skill)))
        return replace(
            self, setup=self.registry.setup_of(self.registry.index_in(self.setup), options)
        )

    def new_game(self) -> Game:
        """The chosen game with its options set, on a board of its own that has no cells yet."""
        game = self.game(Board())
        game.take_options(self.registry.options_in(self.setup))
        return game

    def check_layout(self, layout: Layout) -> None:
        if self.options.get("grid") == "square" and not is_parallelogram(layout):
            raise OptionError(
                "grid", 'grid "square" needs a parallelogram, such as 3x3. Use one, or grid "hex".'
            )


@functools.lru_cache(32)
def _registry(games: tuple[type[Game], ...], edition: int) -> GameRegistry:
    return GameRegistry(games, LIVE, edition)


def choose(
    game: str | Path | type[Playable] = BUILT_IN[0].name,
    options: Mapping[str, object] | None = None,
    folder: Path | None = Path(),
) -> Choice:
    """A game by its name, its class or its file in `folder`. With no folder, no file is run."""
    if isinstance(game, type):
        if not issubclass(game, Playable):
            raise OptionError("game", f"{game.__name__} is no subclass of Game or LiveGame.")
        if game in Choice().carried:
            return choose_among(Choice(), game.name, options or {})
        return choose_own(load_game_class(game), None, options or {})
    name = str(game).strip()
    is_path = isinstance(game, Path) or is_game_file_name(name)
    is_built_in = letters_of(name) in [each.name for each in Choice().carried]
    if folder and name and (is_path or not is_built_in):
        # A scenario that the page saved lies among the downloads, away from its game.
        path = find_file(folder, name) or find_file(Path(), name)
        if path and (is_path or path.is_dir()):  # A bare word may name a sketch's folder.
            return choose_own(load_game_file(path)[0], path, options or {})
        if is_path:
            raise OptionError("game", f"there is no game file {quoted(name)}. Check the path.")
    return choose_among(Choice(), name, options or {})


def choose_own(game: type[Any], path: Path | None, options: Mapping[str, object]) -> Choice:
    """A maker's game that has been loaded, on tiles that carry it beside the built-in ones."""
    return choose_among(Choice((*BUILT_IN, game), path=path), game.name, options)


def choose_among(offer: Choice, name: str, options: Mapping[str, object]) -> Choice:
    """Choose a game and its options from among the games that `offer` carries."""
    # A maker's game comes before a live one of the same name.
    game = next((g for g in offer.carried if letters_of(g.name) == letters_of(name)), None)
    if not game:
        hint = suggest(name.lower(), [g.name for g in offer.carried])
        raise OptionError("game", f"there is no game {quoted(name)}. {hint}")
    chosen = {}
    for key, given in options.items():
        option = _find_option(offer, game, key)
        chosen[option.name] = _find_value(option, given)
    setup = offer.registry.setup_of(offer.carried.index(game), number_of(game, chosen))
    choice = replace(offer, setup=setup)
    if conflict := choice.new_game().option_conflict():
        raise OptionError("options", f"{conflict}. Change one of these options.")
    return choice


def spell(value: object) -> str:
    """A value as it is typed in a flag."""
    return str(value).strip().lower()


def describe_values(option: Option) -> str:
    numbers = sorted(value for value in option.values if type(value) is int)
    if len(numbers) == len(option.values) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{numbers[0]} to {numbers[-1]}"
    return ", ".join(map(spell, option.values))


def _find_option(offer: Choice, game: type[Game], key: str) -> Option:
    for option in game.options:
        if option.name.lower() == spell(key):
            return option
    names = [option.name for option in game.options]
    hint = suggest(spell(key), names) if names else "It has none."
    for other in offer.carried:
        if any(option.name == spell(key) for option in other.options):
            hint = f'That belongs to the game "{other.name}": choose it, or leave the option out.'
    raise OptionError(key, f"{game.name} has no option {quoted(key)}. {hint}")


def _find_value(option: Option, given: object) -> Value:
    for value in option.values:
        if spell(value) == spell(given):
            return value
    message = f"{option.name} cannot be {quoted(given)}. Use {describe_values(option)}."
    raise OptionError(option.name, message)
