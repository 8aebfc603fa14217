"""A maker's own games, as they lie in a slot.

The source travels with the compiled game, so that any computer can carry it into the next deploy
and compile it for whatever MicroPython the tile has by then. A tile's copy is never run here.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from hexcore.games import BUILT_IN
from hexcore.games.live import LIVE
from hexcore.rules.shelf import fingerprint
from hexdevice.shelf import INDEX
from hexsim.inputs.gamefile import source_number
from hextools.deploy import firmware
from hextools.deploy.request import Request
from hextools.deploy.shrink import shrink_game
from hextools.deploy.slots import Slot

SOURCE = re.compile(r"sources/(\w+)(?:/(\w+))?\.py")  # A game's, or that of one of its helpers.


@dataclass(frozen=True)
class GameFiles:
    source: str
    helpers: Mapping[str, str] = field(default_factory=dict)


def module_name(game: str) -> str:
    return re.sub(r"[^a-z0-9_]", "_", game.lower())


def wanted(live: Slot | None, request: Request) -> dict[str, GameFiles]:
    """Each game that the tile should carry, by module name."""
    texts: dict[str, dict[str, str]] = {}
    for match in filter(None, map(SOURCE.fullmatch, live.digests if live else ())):
        assert live
        text = live.read(match[0]).decode(errors="replace")
        texts.setdefault(match[1], {})[match[2] or ""] = text
    removed = set(map(module_name, request.remove_games))
    games = {n: GameFiles(t.pop(""), t) for n, t in texts.items() if "" in t and n not in removed}
    for game, source in request.add_games.items():
        games[module_name(game)] = GameFiles(source, request.add_helpers.get(game, {}))
    return games


def absent(live: Slot, request: Request) -> list[str]:
    """The games that were to be removed and are not there."""
    return [
        game
        for game in request.remove_games
        if f"sources/{module_name(game)}.py" not in live.digests
    ]


def slot_files(games: Mapping[str, GameFiles], mpy: int) -> dict[str, bytes]:
    """The maker's games, and the index of all that the tile carries."""
    files = {INDEX: index(games).encode()}
    for name, game in games.items():
        modules = {(f"mygames/{name}", f"sources/{name}"): game.source}
        for helper, text in game.helpers.items():
            modules[f"helpers/{name}/{helper}", f"sources/{name}/{helper}"] = text
        for (module, source), text in modules.items():
            files[f"{source}.py"] = text.encode()
            files[f"{module}.mpy"] = firmware.compile_module(f"{module}.py", shrink_game(text), mpy)
    return files


def index(games: Mapping[str, GameFiles]) -> str:
    """In the menu's order."""
    lines = [f"{fingerprint(game)} {game.__module__}\n" for game in BUILT_IN]
    for name, game in sorted(games.items()):
        lines.append(f"{source_number(game.source, game.helpers)} mygames.{name}\n")
    return "".join(lines + [f"{fingerprint(game)} {game.__module__} +\n" for game in LIVE])
