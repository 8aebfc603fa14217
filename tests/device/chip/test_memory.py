"""What is left of an emulated chip's heap."""

import re
from pathlib import Path

import pytest

from hexcore.games import texas3step
from tests.device.emulator import measure_opponent
from tests.device.emulator.flashing import deployed, with_files
from tests.device.guest import counters
from tests.device.soak.table import LinkedTiles
from tests.release.de47f62 import FILES, tile_files

FREE_FOR_A_MAKERS_GAME_BYTES = 48 * 1024


def test_large_games_of_your_own_find_room_in_a_heap_that_is_never_compacted(
    emulator, flash, tmp_path
):
    source = Path(texas3step.__file__).read_text()
    flags = []
    for name in ("one", "two", "three"):
        # Each has names of its own, and MicroPython keeps all names in a few large blocks.
        text = re.sub(r"\b(_[a-z]\w+|[A-Z]+_(HOLDS|MOVED)|player|word)\b", rf"\1_{name}", source)
        path = tmp_path / f"{name}.py"
        path.write_text(text.replace("texas3step", name))
        flags += ["--game", path]
    flash = deployed(*flags, flash=flash)
    seen = counters(emulator.boot(flash), emulator.run)
    assert (seen["game"], seen["crashes"]) == ("three", 0)


def test_a_chip_plays_a_seat_as_the_simulator_says_it_would(flash):
    seen = measure_opponent.measure(flash, *measure_opponent.CASES[0])
    assert seen["worst_turn_ms"] < 20  # By the emulator's clock.
    assert max(seen["waits_ms"]) < 3000
    charged_ms, real_ms, _ = seen["searches: charged ms, real ms, tries"][0]
    assert real_ms == pytest.approx(charged_ms, rel=0.3)


def test_48_kb_are_free_for_a_makers_game_while_the_tiles_play_a_seat(flash):
    """Fill is about the smallest possible game. The menu has been used, and the opponent is on."""
    bundle = "hextiles/parcels/fill"
    flash = with_files({bundle: tile_files("pico_tile.zip")[bundle]}, flash)
    seen, _ = measure_opponent.play(flash, "3x3", str(FILES / "fill.py"), {})
    print(seen)
    assert seen["free_bytes"] >= FREE_FOR_A_MAKERS_GAME_BYTES


def test_the_firmware_soak_leaves_the_same_share_of_the_heap_free_as_a_chip(emulator, flash):
    def free_share(seen):
        return seen["free_bytes"] / (seen["free_bytes"] + seen["used_bytes"])

    on_chip = free_share(counters(emulator.boot(flash), emulator.run))
    with LinkedTiles() as table:
        in_soak = free_share(table.counters(table.add((0, 0))))
    assert in_soak == pytest.approx(on_chip, rel=0.1), "change HEAP_BYTES in soak/tile.py"
