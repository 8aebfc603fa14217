"""`--game` and a flag for each game option, shared by the commands that take them."""

import argparse
from collections.abc import Iterable
from typing import Any

from hexcore.games import BUILT_IN
from hexsim.inputs.catalogue import Choice, choose, describe_values, spell
from hexsim.inputs.errors import InputError, quoted
from hextools.output import warn

_OPTIONS = {option.name: option for game in BUILT_IN for option in game.options}


class _GameAction(argparse.Action):
    """Keeps the last --game in `game`, and all of them in `games_given`."""

    def __call__(self, _: object, args: argparse.Namespace, value: Any, __: object = None) -> None:
        args.game, args.games_given = value, [*args.games_given, value]


def add_game_flag(parser: Any, about: str = "") -> None:
    names = ", ".join(game.name for game in Choice().carried)
    about = about or f"{names}, or the .py file of a game of your own"
    parser.add_argument("--game", action=_GameAction, help=about)
    parser.set_defaults(games_given=[])


def only_game(args: argparse.Namespace) -> str | None:
    if len(args.games_given) > 1:
        warn(f"this command takes one --game, so only the last, {quoted(args.game)}, is used.")
    game: str | None = args.game
    return game


def warn_of_idle_options(choice: Choice, typed: Iterable[str]) -> None:
    if "points" in map(spell, typed) and choice.options.get("scoring") is False:
        warn("points does nothing unless scoring is on. Add --scoring, or leave it out.")


def add_game_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the game")
    add_game_flag(group)
    for name, option in _OPTIONS.items():
        is_switch = isinstance(option.values[0], bool)
        group.add_argument(
            f"--{name}",
            dest=f"option_{name}",
            metavar="VALUE",
            nargs="?" if is_switch else None,
            const="true" if is_switch else None,
            help=f"{option.about}: {describe_values(option)}",
        )
    add_option_flag(group, "an option of your own game")


def add_option_flag(parser: Any, about: str) -> None:
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help=about)


def given_options(args: argparse.Namespace) -> dict[str, str]:
    """The options that were typed, not yet checked."""
    given: list[tuple[str, Any]] = [
        (name, getattr(args, f"option_{name}", None)) for name in _OPTIONS
    ]
    for pair in args.option:
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"--option {quoted(pair)} has no value. Write --option NAME=VALUE.")
        given.append((spell(name), value))
    typed: dict[str, str] = {}
    for name, value in (pair for pair in given if pair[1] is not None):
        if spell(typed.get(name, value)) != spell(value):
            warn(f"{name} is given twice: {quoted(value)} is used, not {quoted(typed[name])}.")
        typed[name] = value
    return typed


def choice_from(args: argparse.Namespace) -> Choice:
    typed = given_options(args)
    choice = choose(only_game(args) or BUILT_IN[0].name, typed)
    warn_of_idle_options(choice, typed)
    return choice
