"""What must be true of the tiles once they have been left alone for long enough.

Each check returns what is still wrong, or None. What a tile runs is known from what it prints.
"""

import re
from dataclasses import dataclass, field

from hexsim.inputs.packing import games_in, unpack
from tests.device.soak import games, images
from tests.device.soak.games import Version

WATCH_MS = 1000
BUNDLES = "hextiles/parcels/"


@dataclass
class Deployed:
    """What the deploys so far have asked for."""

    firmware: int = 0
    games: dict = field(default_factory=dict)  # The last version of each, by name.
    chosen: Version | None = None


def watch(table, ms=WATCH_MS):
    """For each tile, the names and versions of the games that it runs in the next moments."""
    starts = [len(tile.printed) for tile in table.tiles]
    table.run(ms)
    return [
        {
            (name.decode(), int(number))
            for name, number in re.findall(rb"running (\w+) (\d+)\n", text)
        }
        for text in (tile.printed[start:] for tile, start in zip(table.tiles, starts, strict=True))
    ]


def firmware_of(tile):
    """The number that its firmware last printed as it started. The first firmware is 0."""
    return int(re.findall(rb"firmware (\d+)\n", b"firmware 0\n" + tile.printed)[-1])


def unmet(table, deployed):
    starts = [tile.usb_sessions + tile.soft_resets for tile in table.tiles]
    running = watch(table)
    for tile, before in zip(table.tiles, starts, strict=True):
        if tile.at_repl:
            return f"main.py has ended on tile {tile.name}"
        if tile.usb_sessions + tile.soft_resets != before:
            return f"tile {tile.name} is still resetting"
        if firmware_of(tile) != deployed.firmware:
            return f"tile {tile.name} runs firmware {firmware_of(tile)}, not {deployed.firmware}"
    return _wrong_code(table, deployed, running) or _wrong_answers(table, deployed, running)


def _wrong_code(table, deployed, running):
    chosen = deployed.chosen
    for tile, seen in zip(table.tiles, running, strict=True):
        for name, number in seen:
            last = deployed.games.get(name)
            if not last or last.number != number:
                return f"tile {tile.name} runs {name} {number}, and the last is {last or 'removed'}"
            if last.kind in games.FATAL:
                return f"tile {tile.name} has not set aside {last}"
        if chosen and chosen.kind in games.GOOD and seen != {chosen[:2]}:
            return f"tile {tile.name} does not run {chosen}"
    return None


def _wrong_answers(table, deployed, running):
    answers = [table.ask(tile, WATCH_MS) for tile in table.tiles]
    if None in answers:
        return f"tile {answers.index(None) + 1} does not answer"
    if len({answer["game"] for answer in answers}) > 1 and not any(a["trouble"] for a in answers):
        return f"the tiles play {[answer['game'] for answer in answers]}"
    chosen = deployed.chosen
    if chosen and chosen.kind in games.FATAL:
        if any(answer["game"] == chosen.name for answer in answers):
            return f"{chosen} is still the game"
        # One tile is enough. The others may change game with it before they meet the fault.
        if not any(_reports_trouble_with(answer, chosen) for answer in answers):
            return f"no tile says what became of {chosen}"
    if chosen and chosen.kind == games.TOO_LARGE:
        for tile, seen, answer in zip(table.tiles, running, answers, strict=True):
            if not (seen or _reports_trouble_with(answer, chosen)):
                return f"tile {tile.name} neither runs {chosen} nor says why not"
    return _wrong_stores(table, deployed, answers)


def _reports_trouble_with(answer, version):
    refused = answer["trouble"] and answer["trouble_with"] == version.name
    return refused or version.name in answer["last_crash"]


def _wrong_stores(table, deployed, answers):
    wanted = {name: version.source() for name, version in deployed.games.items()}
    for tile, answer in zip(table.tiles, answers, strict=True):
        held = {}
        for name, data in images.files_in(tile.image(), BUNDLES).items():
            if name.removeprefix(BUNDLES).isidentifier():
                held |= {name: game.source for name, game in games_in(unpack(data)).items()}
        for name in sorted({*wanted, *held}):
            last = deployed.games.get(name)
            is_excused = (
                last and last.kind == games.TOO_LARGE and _reports_trouble_with(answer, last)
            )
            if held.get(name) != wanted.get(name) and not is_excused:
                return f"tile {tile.name} stores the wrong {name}: the last is {last or 'removed'}"
    return None
