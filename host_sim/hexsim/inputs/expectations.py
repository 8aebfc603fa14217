"""What a scenario expects of the JSON of `run`, in an `expect` step or under `[expect]`."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from hexsim.inputs.errors import InputError, quoted, suggest
from hexsim.inputs.toml import read_toml

# The keys whose lists have an entry for each tile.
PER_TILE_KEYS = ("board", "leds", "facts", "asleep", "places", "rotations", "menu")

_EXAMPLE = 'as in "expect turn = 2" or "expect facts.2.health = 55"'


@dataclass(frozen=True)
class Expectation:
    keys: tuple[str, ...]  # The path into the JSON, such as ("facts", "2", "health").
    text: str  # The value as it was typed.
    value: Any = field(compare=False)

    def __str__(self) -> str:
        return f"{'.'.join(self.keys)} = {self.text}"

    def mismatch(self, report: Mapping[str, Any], tile_numbers: Sequence[int]) -> str | None:
        """How the report differs from what is expected. None if it does not."""
        actual = by_tile_number(report, tile_numbers, self.keys[0], len(self.keys) > 1)
        for depth, key in enumerate(self.keys):
            entries = _entries(actual)
            found = _find_key(entries, key)
            if found is None:
                owner = ".".join(self.keys[:depth]) or "the JSON"
                hint = suggest(key, entries) if entries else f"It is {_shown(actual)}."
                return f"expected {self}, but {owner} has no {quoted(key)}. {hint}"
            actual = entries[found]
        return (
            None if matches(self.value, actual) else f"expected {self}, but it is {_shown(actual)}"
        )


def parse_expectation(text: str) -> Expectation:
    """Read the `KEY = VALUE` of an `expect` step."""
    found = re.fullmatch(r"\s*([\w-]+(?:\.[\w-]+)*)\s*==?\s*([^\n]*\S)\s*", text)
    if not found:
        raise InputError(f"give a key, = and a value, {_EXAMPLE}.")
    keys, typed = tuple(found[1].split(".")), found[2]
    # A single word needs no quotes, which would be a nuisance inside the quotes of the step.
    if re.fullmatch(r"[A-Za-z#][\w-]*", typed):
        return Expectation(keys, typed, typed)
    try:
        return Expectation(keys, typed, read_toml(f"value = {typed}", "")["value"])
    except InputError:
        raise InputError(f"{quoted(typed)} is not a TOML value. Write it {_EXAMPLE}.") from None


def by_tile_number(
    report: Mapping[str, Any], tile_numbers: Sequence[int], key: str, is_indexed: bool
) -> Mapping[str, Any]:
    """The report, with the list under `key` keyed by tile number if it is going to be indexed."""
    key = key.lower()
    if is_indexed and key in PER_TILE_KEYS and key in report:
        return {**report, key: dict(zip(map(str, tile_numbers), report[key], strict=False))}
    return report


def matches(expected: object, actual: object) -> bool:
    """A list must match whole, and a table in the keys that it has. Letter case is ignored."""
    if isinstance(expected, list) and isinstance(actual, list | tuple | bytes | bytearray):
        return len(expected) == len(actual) and all(map(matches, expected, actual))
    if isinstance(expected, dict) and isinstance(actual, dict | list | tuple):
        entries = _entries(actual)
        return all(
            matches(value, entries.get(_find_key(entries, key) or ""))
            for key, value in expected.items()
        )
    if actual is None:
        return _spelt(expected) in ("none", "null")  # TOML has no null.
    return _spelt(expected) == _spelt(actual) or (type(actual) is float and expected == actual)


def _entries(value: object) -> dict[str, Any]:
    if isinstance(value, list | tuple | bytes | bytearray):
        return {str(index): item for index, item in enumerate(value)}
    return {str(key): item for key, item in value.items()} if isinstance(value, Mapping) else {}


def _find_key(entries: Mapping[str, Any], key: str) -> str | None:
    return key if key in entries else next((k for k in entries if _spelt(k) == _spelt(key)), None)


def _spelt(value: object) -> str:
    return str(value).strip().lower()


def _shown(value: object) -> str:
    return json.dumps(value, default=str)
