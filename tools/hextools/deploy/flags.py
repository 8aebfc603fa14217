"""The flags that say what a tile should hold, checked before any board is touched."""

import argparse
from collections.abc import Mapping
from pathlib import Path

from hexcore.games import BUILT_IN
from hexdevice.storage.settings import Settings, SettingsError
from hexsim.inputs.catalogue import Choice, OptionError, choose, spell
from hexsim.inputs.errors import InputError
from hexsim.inputs.gamefile import is_game_file_name
from hexsim.inputs.packing import GameToTeach
from hextools import game_flags
from hextools.deploy.request import Request

SETTING_FLAGS = {
    "brightness": ("PERCENT", "1 to 100"),
    "baud": ("RATE", "of the IR links; the same on every tile"),
    "current_limit_ma": ("MA", "the most that the pixels may draw"),
    "emitters": ("PINS", "six GP numbers, face 0 first: 2,3,4,5,6,7"),
    "receivers": ("PINS", "six GP numbers, face 0 first"),
    "pixels": ("PIN", "the GP number of the pixels' data line"),
    "button": ("PIN", "the GP number of the button"),
    "pixel_faces": ("FACES", "the face of each pixel along the chain: 0,1,2,3,4,5"),
    "pixel_order": ("ORDER", "the order in which the pixels take colours: grb, rgb, ..."),
    "link": ("KIND", "ir, or wire: one jumper for each face, on its receiver's pin"),
    "board": ("KIND", "pico, or other: one on which GP23, 24, 25 and 29 are free"),
    "battery": ("KIND", "lipo, or none if VSYS has another supply"),
    "off_pin": ("PIN", "the GP number that opens a power latch"),
}


def add_request_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="only say what would change")
    parser.add_argument(
        "--downgrade", action="store_true", help="replace a firmware of a later release"
    )
    settings = parser.add_argument_group("settings, which a tile keeps")
    for name, (metavar, about) in SETTING_FLAGS.items():
        settings.add_argument(_flag(name), dest=f"set_{name}", metavar=metavar, help=about)
    settings.add_argument("--reset-settings", action="store_true", help="start from the defaults")
    settings.add_argument(
        "--remove-game",
        action="append",
        default=[],
        metavar="NAME",
        help="take a game of your own off the tile",
    )
    game_flags.add_game_flags(parser)


def request_from(args: argparse.Namespace) -> Request:
    typed = game_flags.given_options(args)
    choice = _choose(args.game, typed)
    removed = tuple(map(spell, args.remove_game))
    for name in removed:
        if name in [game.name for game in BUILT_IN]:
            raise InputError(f"--remove-game takes a game of your own, and {name} is built in.")
        if name == choice.game.name and choice.path:
            raise InputError(f"--game adds {name} and --remove-game removes it. Leave one out.")
    if args.game:
        game_flags.warn_of_idle_options(choice, typed)
    # Every game that is given goes onto the tile, and the last is played.
    added = [*(_choose(game, {}) for game in args.games_given[:-1]), choice]
    games = {each.game.name: GameToTeach.read(each.path).files for each in added if each.path}
    return Request(
        settings=_settings(args),
        reset_settings=args.reset_settings,
        game=None if args.game is None else choice.game.name,
        options={
            name: value
            for name, value in choice.options.items()
            if spell(name) in map(spell, typed)
        },
        add_games={name: game.source for name, game in games.items()},
        add_helpers={name: game.helpers for name, game in games.items()},
        remove_games=removed,
        dry_run=args.dry_run,
        may_downgrade=args.downgrade,
    )


def game_paths(args: argparse.Namespace) -> list[Path]:
    return [path for game in args.games_given if (path := _choose(game, {}).path)]


def _choose(game: str | None, typed: Mapping[str, str]) -> Choice:
    if game is None:
        # The options are for whichever game a tile has, which is not known yet. They are checked
        # here against a built-in game that has them all, and later on the tile itself.
        names = set(map(spell, typed))
        fitting = (g for g in BUILT_IN if names <= {option.name for option in g.options})
        return choose(next(fitting, BUILT_IN[0]).name, typed)
    try:
        return choose(game, typed)
    except OptionError as error:
        if error.key == "game" and not is_game_file_name(spell(game)):
            raise InputError(f"{error} For a game of your own, give its .py file.") from None
        raise


def _settings(args: argparse.Namespace) -> dict[str, str]:
    typed = {name: getattr(args, f"set_{name}") for name in SETTING_FLAGS}
    settings = {name: text for name, text in typed.items() if text is not None}
    for name, text in settings.items():
        try:
            Settings().set(name, text)
        except SettingsError as error:
            raise InputError(f"{_flag(name)}: {error}") from None
    return settings


def _flag(setting: str) -> str:
    return "--" + setting.replace("_", "-")
