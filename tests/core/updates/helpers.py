"""Games and firmware for simulated tiles to pass on."""

from pathlib import Path
from random import Random

from hexsim.inputs.packing import GameFiles, GameToTeach, pack_body, seal
from hexsim.world import teaching
from hexsim.world.bundle_store import KEY
from hextools.maker import template

SOURCE = Path(template.__file__).read_text()
FRIENDS_KEY = b"a friend's"
FIRMWARE = {f"{number}.mpy": Random(number).randbytes(1500) for number in range(8)}


def game_to_teach(name="mygame", extra=""):
    return GameToTeach(
        name, GameFiles(SOURCE.replace('"mygame"', f'"{name}"') + extra), Path("x.py")
    )


def sealed(taught, stamp=5, key=KEY, code_format=0):
    body = pack_body(taught.files.by_path(taught.name))
    return seal(taught.name, body, taught.files.fingerprint, stamp, key, code_format)


def teach(cluster, number, taught):
    teaching.teach(cluster.table, cluster.tiles[number], taught)
    return spread(cluster, number)


def spread(cluster, number):
    """Waits for this tile's bundles to reach the others, and returns whether they did."""
    done = teaching.await_spreading(cluster.table, cluster.tiles[number], 120_000)
    cluster.table.run_for(2500)
    return done


def playing(cluster):
    return {tile.insight.version.rules for tile in cluster.tiles.values()}


def give(cluster, number, name, data):
    """Puts any bytes on a tile, as whoever holds it could."""
    cluster.tiles[number].store.bundles[name] = data
    cluster.table.power_on(cluster.tiles[number])
