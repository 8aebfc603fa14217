"""A maker's own games, as they lie in a slot.

The source travels with the compiled game, so that any computer can carry it into the next deploy
and compile it for whatever MicroPython the tile has by then. A tile's copy is never run here.
"""

import math
from collections.abc import Mapping

from hexcore.games import BUILT_IN
from hexcore.games.live import LIVE
from hexcore.rules.registry import fingerprint
from hexdevice.storage.registry import INDEX
from hexsim.inputs.errors import InputError
from hexsim.inputs.packing import SOURCE, games_in
from hexsim.inputs.packing import GameFiles as GameFiles
from hexsim.inputs.packing import module_name as module_name
from hextools.deploy import firmware
from hextools.deploy.inline_constants import rewrite_game
from hextools.deploy.request import Request
from hextools.deploy.slots import Slot

MOST_CODE_BYTES = 48 * 1024  # The heap that is kept free for a game.


def held(live: Slot | None, learnt: Mapping[str, GameFiles | None]) -> dict[str, GameFiles]:
    """Each game that the tile carries now, by module name."""
    sources = {path: live.read(path) for path in live.digests if SOURCE.match(path)} if live else {}
    return {name: game for name, game in {**games_in(sources), **learnt}.items() if game}


def wanted(carried: Mapping[str, GameFiles], request: Request) -> dict[str, GameFiles]:
    removed = set(map(module_name, request.remove_games))
    games = {name: game for name, game in carried.items() if name not in removed}
    for game, source in request.add_games.items():
        games[module_name(game)] = GameFiles(source, request.add_helpers.get(game, {}))
    return games


def slot_files(games: Mapping[str, GameFiles], mpy: int) -> dict[str, bytes]:
    """The maker's games, and the index of all that the tile carries."""
    files = {INDEX: index(games).encode()}
    for name, game in games.items():
        files |= game_files(name, game, mpy)
    return files


def game_files(name: str, game: GameFiles, mpy: int) -> dict[str, bytes]:
    modules = {f"helpers/{name}/{helper}": text for helper, text in game.helpers.items()}
    modules[f"mygames/{name}"] = game.source
    return game.by_path(name) | {
        f"{module}.mpy": firmware.compile_module(f"{module}.py", rewrite_game(text), mpy)
        for module, text in modules.items()
    }


def check_size(name: str, game: GameFiles, mpy: int) -> None:
    files = game_files(name, game, mpy)
    size_bytes = sum(len(data) for path, data in files.items() if path.endswith(".mpy"))
    if size_bytes > MOST_CODE_BYTES:
        raise InputError(
            f"{name} compiles to {math.ceil(size_bytes / 1024)} KB, and a tile has room for "
            f"{MOST_CODE_BYTES // 1024} KB. Make the game smaller. Comments take no room."
        )


def index(games: Mapping[str, GameFiles]) -> str:
    """The file that lists a tile's games in the menu's order, with fingerprints and modules."""
    lines = [f"{fingerprint(game)} {game.__module__}\n" for game in BUILT_IN]
    for name, game in sorted(games.items()):
        lines.append(f"{game.fingerprint} mygames.{name}\n")
    return "".join(lines + [f"{fingerprint(game)} {game.__module__} +\n" for game in LIVE])
