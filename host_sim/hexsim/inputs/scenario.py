"""Reads scenario files. All of a file is checked before any of it runs."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from hexsim.inputs.catalogue import Choice, OptionError, choose, choose_among, choose_own, spell
from hexsim.inputs.errors import InputError, quoted, suggest
from hexsim.inputs.gamefile import is_game_file_name, run_game_file, warn_of_doubts
from hexsim.inputs.layouts import Layout, load_layout
from hexsim.inputs.packing import GameFiles, GameToTeach, module_name
from hexsim.inputs.steps import Step, StepReader
from hexsim.inputs.textfile import clean, find_file, read_text
from hexsim.inputs.toml import as_windows_path, read_toml

KEYS = (
    *("layout", "game", "steps", "dice", "seed", "computer", "skill"),
    *("options", "expect", "sources"),
)
REPORT_KEYS = (
    *("agreed", "result", "winner", "turn", "board", "winning", "colours", "problem"),
    *("leds", "baud", "loop_ms", "simulated_ms", "steps", "game", "asleep", "wanted", "facts"),
    *("places", "rotations", "computer", "menu", "failures"),
)
_NEVER_RUNS = (
    "an opened scenario never runs a file. If you trust it, start again with --game and its path."
)

# Given a file's name and its entry under `[sources]`, if it has one, this returns the game.
GameFinder = Callable[[str, GameFiles | None], GameToTeach]


@dataclass(frozen=True)
class Scenario:
    layout: Layout
    steps: list[Step]
    choice: Choice = field(default_factory=Choice)
    dice: list[int] = field(default_factory=list)
    seed: int = 0
    expect: dict[str, Any] = field(default_factory=dict)


def load_scenario(
    path: Path, game: str | Path | None = None, options: Mapping[str, object] | None = None
) -> Scenario:
    """`game` replaces the scenario's own, and `options` override those that it sets."""
    path = Path(path)
    return _Reader(read_text(path), str(path), path.parent).read(game, options or {})


def parse_scenario(
    text: str,
    name: str = "scenario",
    folder: Path | None = None,
    game: str | Path | None = None,
    loaded: Choice | None = None,
    find_game: GameFinder | None = None,
) -> Scenario:
    """Layout and game files are looked for in `folder`. With none, nothing is read or run.

    `game`, a name or a path from the current folder, replaces the scenario's own. `loaded` is a
    maker's game that is already in memory. It is used if the scenario names a file with the same
    name. `find_game`, if it is given, is asked for every game file that the scenario names.
    """
    return _Reader(clean(text), name, folder, loaded, find_game).read(game, {})


class _Reader:
    def __init__(
        self,
        text: str,
        name: str,
        folder: Path | None,
        loaded: Choice | None = None,
        find_game: GameFinder | None = None,
    ) -> None:
        self._text = text
        self._name = name
        self._folder = folder
        self._loaded = loaded
        self._finder = find_game
        self._sources: dict[str, GameFiles] = {}

    def read(self, game: str | Path | None, overrides: Mapping[str, object]) -> Scenario:
        top = self._known(read_toml(self._text, self._name), KEYS, "key")
        for key, example in (("layout", '"3x3"'), ("steps", '["click 5", "click 1"]')):
            if key not in top:
                raise self._error(
                    key, f"{key} is missing. Above any [table], add: {key} = {example}"
                )
        layout_text = self._typed(top, "layout", str, '"3x3"')
        as_path = as_windows_path(layout_text)
        if self._folder and (file := find_file(self._folder, as_path)) and file.is_file():
            layout_text = as_path
        try:
            layout = load_layout(layout_text, self._folder)
        except InputError as error:
            raise self._error("layout", f"in the layout, {error}") from None
        self._read_sources(self._typed(top, "sources", dict, '{ "x.py" = { source = "" } }', {}))
        choice = self._choice(top, game, layout, overrides)
        expect = self._typed(top, "expect", dict, "{ winner = 1 }", {})
        report_keys = (*REPORT_KEYS, *(() if choice.is_live else choice.new_game().facts()))
        steps = self._typed(top, "steps", list, '["click 5", "click 1"]')
        return Scenario(
            layout,
            self._steps(steps, layout, report_keys),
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

    def _read_sources(self, entries: dict[str, Any]) -> None:
        for name, entry in entries.items():
            match entry:
                case {"source": str(source)} if _is_table_of_text(entry.get("helpers", {})):
                    self._sources[name] = GameFiles(source, entry.get("helpers", {}))
                case _:
                    wanted = 'source = "..." and, if it has any, helpers = { name = "..." }'
                    raise self._error("sources", f"under sources, {quoted(name)} needs {wanted}.")

    def _choice(
        self,
        top: dict[str, Any],
        game: str | Path | None,
        layout: Layout,
        overrides: Mapping[str, object],
    ) -> Choice:
        options = self._typed(top, "options", dict, "{ length = 4 }", {})
        self._check_distinct(options)
        overridden = set(map(spell, overrides))
        options = {k: v for k, v in options.items() if spell(k) not in overridden} | {**overrides}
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
            if spell(error.key) in overridden:
                raise InputError(f"--option: {error}") from None
            raise self._error(error.key, str(error)) from None
        return choice

    def _own_choice(self, game: str, options: dict[str, Any]) -> Choice:
        game = as_windows_path(game.strip())
        if game in self._sources or (self._finder and is_game_file_name(game)):
            found = self._game_to_teach(game)
            own = _run(found.path, found.files)
            warn_of_doubts(own, found.path)
            return choose_own(own, found.path, options)
        file_name = _file_name(game)
        if self._folder and not find_file(self._folder, game):
            # The scenario may have come from elsewhere, so look for the game beside it too.
            game = file_name if find_file(self._folder, file_name) else game
        if self._folder or not is_game_file_name(file_name):
            return choose(game, options, self._folder)
        if self._loaded and self._is_loaded(game):
            return choose_among(self._loaded, self._loaded.games[-1].name, options)
        raise OptionError("game", f"there is no game {quoted(file_name)} here, and {_NEVER_RUNS}")

    def _is_loaded(self, name: str) -> bool:
        path = self._loaded and self._loaded.path
        return bool(path and path.name.lower() == _file_name(name).lower())

    def _game_to_teach(self, name: str) -> GameToTeach:
        files = self._sources.get(name)
        if self._finder:
            return self._finder(name, files)
        if not self._folder:
            if self._loaded and self._loaded.path and self._is_loaded(name):
                return GameToTeach.read(self._loaded.path)
            raise InputError(_NEVER_RUNS)
        if files:
            named = Path(_file_name(name) or "game.py")
            return GameToTeach(module_name(_run(named, files).name), files, named)
        places = ((self._folder, name), (self._folder, _file_name(name)), (Path(), name))
        path = next(filter(None, (find_file(*place) for place in places)), None)
        if not path:
            raise InputError(f"there is no game file {quoted(name)}. Check the path.")
        return GameToTeach.read(path)

    def _steps(self, texts: list[object], layout: Layout, keys: Collection[str]) -> list[Step]:
        """Read the steps, and check that each `expect` step names one of `keys`.

        That check stops at the first step that could change the game, and with it the keys.
        """
        reader = StepReader(len(layout), layout, find_game=self._game_to_teach)
        steps: list[Step] = []
        may_change_game = False
        at = self._find_key("steps") or 0
        for number, text in enumerate(texts, 1):
            at = max(at, self._text.find(str(text), at) + 1)
            try:
                step = reader.read(str(text))
                may_change_game |= step.verb in ("teach", "hold", "press", "down")
                key = spell(step.expectation.keys[0]) if step.expectation else ""
                if key and key not in map(spell, keys) and not may_change_game:
                    raise InputError(f"the JSON has no key {quoted(key)}. {suggest(key, keys)}")
            except InputError as error:
                raise self._error_at(at, f"step {number}, {quoted(text)}: {error}") from None
            steps.append(step)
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


def _file_name(path: str) -> str:
    return PurePosixPath(path.replace("\\", "/")).name


def _is_table_of_text(value: object) -> bool:
    return isinstance(value, dict) and all(
        name.isidentifier() and isinstance(text, str) for name, text in value.items()
    )


def _run(path: Path, files: GameFiles) -> type[Any]:
    return run_game_file(path, files.source, {}, given_helpers=files.helpers)
