"""How fast a game or a firmware that is deployed to one tile reaches the rest."""

import statistics
from dataclasses import dataclass
from pathlib import Path
from random import Random

from hexdevice.archives import archive_for
from hexsim.inputs.packing import GameFiles, GameToTeach, pack_body
from hexsim.inputs.steps import Step
from hexsim.world.infrared import BITS_PER_BYTE
from hexsim.world.teaching import await_spreading, put_firmware, teach
from hextools.bench.cluster import RandomPlay
from hextools.maker import template

GAME_BYTES = 4096
SEEDS = 5
_PATIENCE_MS = 600_000


@dataclass(frozen=True)
class UpdateResult:
    what: str
    value: float
    unit: str


def measure_updates() -> list[UpdateResult]:
    """Each update starts at a corner, and ends when the last tile has stored and verified it."""
    small, lossy, large = (
        statistics.median(game_ms(layout, loss, seed) for seed in range(SEEDS))
        for layout, loss in (("hex19", 0), ("hex19", 0.3), ("hex169", 0))
    )
    files = firmware_files()
    match = RandomPlay("hex19")
    airtime_ms = 1000 * sum(map(len, files.values())) * BITS_PER_BYTE / match.runner.table.baud
    whole_ms = firmware_ms(match, files)
    archive = archive_for("hexcore/tile.mpy")
    changed = files | {archive: files[archive] + b"\0"}
    match.runner.table.run_for(30_000)
    usual_ms, during_ms = move_ms(files)
    return [
        UpdateResult("A game of 4 KB reaches 19 tiles", round(small / 1000, 2), "s"),
        UpdateResult("The same at 30% loss", round(lossy / 1000, 2), "s"),
        UpdateResult("The same on 169 tiles", round(large / small, 2), "times as long"),
        UpdateResult("A whole firmware reaches 19 tiles", round(whole_ms / 1000, 1), "s"),
        UpdateResult("Against one copy's airtime", round(whole_ms / airtime_ms, 2), "times"),
        UpdateResult("With one file changed", round(firmware_ms(match, changed) / 1000, 1), "s"),
        UpdateResult("A move during a transfer", round(during_ms / usual_ms, 2), "times as long"),
    ]


def game_of_size(size_bytes: int) -> GameToTeach:
    """The template, with a comment of noise that makes it this large even when it is packed."""
    path = Path(template.__file__)
    source, rng = path.read_text("utf-8"), Random(size_bytes)
    while len(pack_body(GameFiles(source).by_path("mygame"))) < size_bytes:
        source += f"# {rng.randbytes(32).hex()}\n"
    return GameToTeach("mygame", GameFiles(source), path)


def game_ms(layout: str, loss: float, seed: int) -> float:
    table = RandomPlay(layout, loss).runner.table
    table.run_for(137 * seed)
    start_ms = table.now_ms
    teach(table, table.tiles[1], game_of_size(GAME_BYTES))
    if not await_spreading(table, table.tiles[1], _PATIENCE_MS):
        raise RuntimeError("the game did not reach every tile")
    return max(tile.busy_until_ms for tile in table.tiles.values()) - start_ms


def firmware_files() -> dict[str, bytes]:
    from hextools.deploy import firmware, own_games

    return firmware.slot_files(firmware.RP2040_MPY) | own_games.slot_files({}, firmware.RP2040_MPY)


def firmware_ms(match: RandomPlay, files: dict[str, bytes]) -> float:
    table = match.runner.table
    start_ms = table.now_ms
    put_firmware(table, table.tiles[1], pack_body(files))
    if not await_spreading(table, table.tiles[1], _PATIENCE_MS):
        raise RuntimeError("the firmware did not reach every tile")
    return table.now_ms - start_ms


def move_ms(files: dict[str, bytes], moves: int = 40) -> tuple[float, float]:
    """The median time of the same moves, with no transfer and then during one."""
    medians = []
    for is_transferring in (False, True):
        match = RandomPlay("hex19", length=5)
        table = match.runner.table
        if is_transferring:
            put_firmware(table, table.tiles[1], pack_body(files))
        match.runner.perform(Step("wait", wait_ms=2000))
        times = []
        for _ in range(moves):
            match.start_again_if_over()
            times.append(match.play_one_second()[1])
        if is_transferring and table.tiles[19].insight.fetched_share is None:
            raise RuntimeError("the transfer ended before the moves did")
        medians.append(statistics.median(times))
    return medians[0], medians[1]
