"""Reads scenario files. All of a file is checked before any of it runs."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hexsim.inputs.catalogue import Choice, OptionError, choose, choose_among, spell
from hexsim.inputs.errors import InputError, quoted, suggest
from hexsim.inputs.layouts import Layout, load_layout
from hexsim.inputs.steps import Step, StepReader
from hexsim.inputs.textfile import clean, find_file, read_text
from hexsim.inputs.toml import read_toml

KEYS = ("layout", "game", "steps", "dice", "seed", "computer", "skill", "options", "expect")
REPORT_KEYS = (
    *("agreed", "result", "winner", "turn", "board", "winning", "colours", "problem"),
    *("leds", "baud", "loop_ms", "simulated_ms", "steps", "game", "asleep", "wanted", "facts"),
)


@dataclass(frozen=True)
class Scenario:
    layout: Layout
    steps: list[Step]
    choice: Choice = field(default_factory=Choice)
    dice: list[int] = field(default_factory=list)
    seed: int = 0
    expect: dict[str, Any] = field(default_factory=dict)


def load_scenario(path: Path, game: str | None = None) -> Scenario:
    return parse_scenario(read_text(path), str(path), path.parent, game)


def parse_scenario(
    text: str,
    name: str = "scenario",
    folder: Path | None = None,
    game: str | None = None,
    loaded: Choice | None = None,
) -> Scenario:
    """Layout and game files are looked for in `folder`; with none, no file is read or run.

    `game`, a name or a path from the current folder, replaces the scenario's own. `loaded` is a
    maker's game that is already in memory, and serves a scenario that names a file like its own.
    """
    return _Reader(clean(text), name, folder, loaded).read(game)


class _Reader:
    def __init__(self, text: str, name: str, folder: Path | None, loaded: Choice | None) -> None:
        self._text = text
        self._name = name
        self._folder = folder
        self._loaded = loaded

    def read(self, game: str | None) -> Scenario:
        top = self._known(read_toml(self._text, self._name), KEYS, "key")
        for key, example in (("layout", '"3x3"'), ("steps", '["click 5", "click 1"]')):
            if key not in top:
                raise self._error(
                    key, f"{key} is missing. Above any [table], add: {key} = {example}"
                )
        layout_text = self._typed(top, "layout", str, '"3x3"')
        try:
            layout = load_layout(layout_text, self._folder)
        except InputError as error:
            raise self._error("layout", f"in the layout, {error}") from None
        choice = self._choice(top, game, layout)
        expect = self._typed(top, "expect", dict, "{ winner = 1 }", {})
        report_keys = (*REPORT_KEYS, *(() if choice.is_live else choice.new_game().facts()))
        return Scenario(
            layout,
            self._steps(self._typed(top, "steps", list, '["click 5", "click 1"]'), layout),
            choice,
            self._dice(self._typed(top, "dice", list, "[1, 6, 2]", [])),
            self._typed(top, "seed", int, "7", 0),
            self._known(expect, report_keys, "key to expect"),
        )

    def _known(self, table: dict[str, Any], keys: Collection[str], what: str) -> dict[str, Any]:
        self._check_distinct(table)
        for key in table:
            if spell(key) not in keys:
                hint = self._misplaced(key) or suggest(spell(key), keys)
                raise self._error(key, f"unknown {what}, {quoted(key)}. {hint}")
        return {spell(key): value for key, value in table.items()}

    def _check_distinct(self, table: dict[str, Any]) -> None:
        seen = set()
        for key in table:
            if spell(key) in seen:
                raise self._error(key, f"{quoted(key)} is given twice. Keep one.")
            seen.add(spell(key))

    def _misplaced(self, key: str) -> str | None:
        if spell(key) in KEYS:
            return "Move it to the top of the file, above any [table]."
        if any(option.name == spell(key) for game in Choice().games for option in game.options):
            return "Move it under [options]."
        return None

    def _typed(
        self, top: dict[str, Any], key: str, kind: type, example: str, default: object = None
    ) -> Any:
        value = top.get(key, default)
        if type(value) is not kind:
            raise self._error(
                key, f"{key} cannot be {quoted(value)}. Write it as: {key} = {example}"
            )
        return value

    def _choice(self, top: dict[str, Any], game: str | None, layout: Layout) -> Choice:
        options = self._typed(top, "options", dict, "{ length = 4 }", {})
        self._check_distinct(options)
        own_game = self._typed(top, "game", str, '"texas3step"', Choice().game.name)
        try:
            choice = choose(game, options) if game else self._own_choice(own_game, options)
            choice.check_layout(layout)
            seats = top.get("computer", [])
            seats = seats if isinstance(seats, list) else [seats]
            choice = choice.with_seats(seats, top.get("skill", "best"))
        except OptionError as error:
            if game and error.key == "game":
                raise InputError(f"--game: {error}") from None
            raise self._error(error.key, str(error)) from None
        return choice

    def _own_choice(self, game: str, options: dict[str, Any]) -> Choice:
        file_name = re.split(r"[/\\]", game.strip())[-1]
        if self._folder and not find_file(self._folder, game.strip()):
            # Its folder may have been moved or shared since it named the game by a whole path.
            game = file_name if find_file(self._folder, file_name) else game
        if self._folder or not file_name.lower().endswith(".py"):
            return choose(game, options, self._folder)
        loaded = self._loaded
        if loaded and loaded.path and loaded.path.name.lower() == file_name.lower():
            return choose_among(loaded, loaded.games[-1].name, options)
        raise OptionError(
            "game",
            f"there is no game {quoted(file_name)} here, and an opened scenario never runs a "
            "file. If you trust it, start again with --game and its path.",
        )

    def _find_game(self, name: str) -> Path | None:
        file_name = re.split(r"[/\\]", name)[-1]
        if self._folder:
            places = ((self._folder, name), (self._folder, file_name), (Path(), name))
            return next(filter(None, (find_file(*place) for place in places)), None)
        path = self._loaded and self._loaded.path
        if path and path.name.lower() == file_name.lower():
            return path
        raise InputError(
            "an opened scenario never runs a file. If you trust it, start again with --game and "
            "its path."
        )

    def _steps(self, texts: list[object], layout: Layout) -> list[Step]:
        reader = StepReader(len(layout), layout, find_game=self._find_game)
        steps = []
        at = self._find_key("steps") or 0
        for number, text in enumerate(texts, 1):
            at = max(at, self._text.find(str(text), at) + 1)
            try:
                steps.append(reader.read(str(text)))
            except InputError as error:
                raise self._error_at(at, f"step {number}, {quoted(text)}: {error}") from None
        return steps

    def _dice(self, rolls: list[Any]) -> list[int]:
        for number, roll in enumerate(rolls, 1):
            if type(roll) is not int or not 1 <= roll <= 6:
                raise self._error("dice", f"dice: roll {number} is {quoted(roll)}. Use 1 to 6.")
        return rolls

    def _find_key(self, key: str) -> int | None:
        pattern = rf"(?im)(?:^|[{{,.])[ \t\[\"']{{0,40}}({re.escape(key[:100])})[ \t\"']*[=\].]"
        found = re.search(pattern, self._text)
        return found.start(1) if found else None

    def _error(self, key: str, message: str) -> InputError:
        return self._error_at(self._find_key(key), message)

    def _error_at(self, at: int | None, message: str) -> InputError:
        line = "" if at is None else f", line {self._text.count(chr(10), 0, at) + 1}"
        return InputError(f"{self._name}{line}: {message}")
