"""Measures the tiles' own player on an emulated RP2040, against the simulator's play of it.

HEXTILES_UF2=pico.uf2 python -m tests.device.emulator.measure_opponent [--flash FILE]
"""

import argparse
import re
from pathlib import Path

from hexcore.opponent.costs import STEP_US
from hexsim.inputs.catalogue import choose
from hextools.deploy.firmware import shrunk_sources
from hextools.deploy.shorten import short_names, shorten
from tests.device.emulator.bench import Bench
from tests.device.emulator.measure import BOOT_MS, Stopwatch, deployed
from tests.device.guest import Guest, counters

CASES = (
    ("4x3", "texas3step", {"length": 4, "fairness": "trap"}),
    ("hex19", "texas3step", {"length": 4}),
    ("3x3", "tictactwo", {}),
)
# At each move, prints what the thought cost by the table, and then by the clock. With the greatest
# id the chip starts the map, and so lies on the first cell, whose tile thinks.
SPY = """
import time, hexcore.tile as core, hexdevice.heap as h
from hexcore.opponent.mind import Mind
unload, think, sums = h.Heap.unload, Mind.think, [0, 0, 0]
h.Heap.unload = lambda heap, name: name != "hexcore.opponent" and unload(heap, name)
def timed(mind):
    sums[1] = sums[1] or time.ticks_us()
    spent = think(mind)
    sums[0] += spent + %d
    sums[2] = time.ticks_us()
    return spent
whole_cell = Mind.cell
def cell(mind):
    print("thought", sums[0] // 1000, time.ticks_diff(sums[2], sums[1]) // 1000, mind.tries)
    sums[0] = sums[1] = 0
    return whole_cell(mind)
Mind.think, Mind.cell = timed, cell
whole = core.Tile
core.Tile = lambda shelf, _, *a, **k: whole(shelf, (1 << 30) - 1, *a, **k)
from hexdevice import boot
boot.main()
"""


def measure(flash, layout, game, options, moves=3):
    with Bench() as bench:
        chip = bench.add(flash)
        bench.wait_for(lambda: chip.sent, BOOT_MS)
        chip.type(b"\x03")
        bench.wait_for(lambda: chip.printed.endswith(b">>> "), 2000)
        chip.sent.clear()
        spy = shorten(SPY % STEP_US, short_names(shrunk_sources()))
        chip.type(f"exec({spy!r})\r".encode())
        bench.wait_for(lambda: chip.sent, BOOT_MS)
        guest = Guest(chip, bench.now_ms, layout, 5)
        guest.wait_for_map()
        guest.choose(choose(game, options).with_seats([1, 2]))
        guest.run(1200)
        counters(chip, guest.run)
        watch = Stopwatch(chip)
        watch.turns_ms()
        version, waits_ms = guest.hosts[0].insight.version, []
        for made in range(moves):
            began_ms = bench.now_ms
            guest.wait_for(lambda made=made: version.moves > made)
            waits_ms.append(round(bench.now_ms - began_ms))
        thoughts = re.findall(rb"thought (\d+) (\d+) (\d+)", chip.printed)
        worst_ms = max(watch.turns_ms())
        seen = counters(chip, guest.run)
        assert not seen["crashes"], seen["last_crash"]
        return {
            "thoughts: charged ms, real ms, tries": [tuple(map(int, each)) for each in thoughts],
            "waits_ms": waits_ms,
            "worst_turn_ms": round(worst_ms, 1),
            "heap_free": round(seen["free_bytes"] / (seen["free_bytes"] + seen["used_bytes"]), 3),
            "allocated_bytes": seen["allocated_bytes"],
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flash", type=Path, help="keep the deployed flash here, or use it")
    path = parser.parse_args().flash
    flash = path.read_bytes() if path and path.exists() else deployed()
    if path:
        path.write_bytes(flash)
    for case in CASES:
        print(*case, measure(flash, *case), sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
