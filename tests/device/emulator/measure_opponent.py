"""Measures the tiles' own player on an emulated RP2040, against the simulator's play of it.

HEXTILES_UF2=pico.uf2 python -m tests.device.emulator.measure_opponent [--flash FILE]
"""

import argparse
import re
from dataclasses import replace
from pathlib import Path

from hexcore.opponent.costs import STEP_US
from hexsim.inputs.catalogue import choose
from tests.device.emulator.chips import BOOT_MS, Emulator
from tests.device.emulator.flashing import deployed
from tests.device.emulator.measure import TurnTimes
from tests.device.guest import Guest, counters

CASES = (
    ("4x3", "texas3step", {"length": 4, "fairness": "trap"}),
    ("hex19", "texas3step", {"length": 4}),
    ("3x3", "tictactwo", {}),
)
# At each move, prints what the search was charged by the table of costs, and what it really took.
TIMING_PATCH = """
import time, hexdevice.loop.heap as h
from hexcore.opponent.search import Search
unload, think, sums = h.Heap.unload, Search.think, [0, 0, 0]
h.Heap.unload = lambda heap, name: name != "hexcore.opponent" and unload(heap, name)
def timed(search):
    sums[1] = sums[1] or time.ticks_us()
    spent = think(search)
    sums[0] += spent + %d
    sums[2] = time.ticks_us()
    return spent
whole_cell = Search.cell
def cell(search):
    print("searched", sums[0] // 1000, time.ticks_diff(sums[2], sums[1]) // 1000, search.tries)
    sums[0] = sums[1] = 0
    return whole_cell(search)
Search.think, Search.cell = timed, cell
from hexdevice import boot
boot.main()
"""


def measure(flash, *case):
    """The patch takes time and heap of its own, so it gets a run to itself."""
    patch = TIMING_PATCH % STEP_US
    searches = re.findall(rb"searched (\d+) (\d+) (\d+)", play(flash, *case, patch)[1])
    figures = {"searches: charged ms, real ms, tries": [tuple(map(int, t)) for t in searches]}
    return figures | play(flash, *case)[0]


def let_the_chip_lead(guest):
    """The tile with the greatest id takes the first cell, and that cell's tile searches."""
    table = guest.table
    table.make_core = lambda tile, boot: table.plain_core(tile, replace(boot, tile_id=tile.number))
    for tile in guest.hosts:
        table.power_off(tile)
        table.power_on(tile)
    guest.wait_for_map()


def play(flash, layout, game, options, patch=None, moves=3):
    """Returns the figures, and what the chip printed."""
    with Emulator() as emulator:
        chip = emulator.boot(flash)
        if patch:
            chip.run_at_repl(patch)
            emulator.wait_for(lambda: chip.sent, BOOT_MS)
        for held_ms in (5500, 2200):  # Seats are given from the menu, whose names stay in memory.
            chip.hold(held_ms)
            emulator.run(400)
        guest = Guest(chip, emulator.now_ms, layout, 5, choose(game, options))
        let_the_chip_lead(guest)
        guest.choose(choose(game, options).with_seats([1, 2]))
        # The chip takes over two seconds to load the opponent, save the choice and tidy its heap.
        # A new map puts off the first move until it has finished.
        guest.run(1400)
        guest.table.power_off(guest.hosts[-1])
        guest.table.power_on(guest.hosts[-1])
        guest.run(1200)
        counters(chip, guest.run)
        watch = TurnTimes(chip)
        watch.turns_ms()
        version, waits_ms = guest.hosts[0].insight.version, []
        for made in range(moves):
            began_ms = emulator.now_ms
            guest.wait_for(lambda made=made: version.moves > made)
            waits_ms.append(round(emulator.now_ms - began_ms))
        assert 0 not in [tile.insight.cell for tile in guest.hosts]
        printed = bytes(chip.printed)
        worst_ms = max(watch.turns_ms())
        seen = counters(chip, guest.run)
        assert not seen["crashes"], seen["last_crash"]
        return {
            "waits_ms": waits_ms,
            "worst_turn_ms": round(worst_ms, 1),
            "free_bytes": seen["free_bytes"],
            "allocated_bytes": seen["allocated_bytes"],
        }, printed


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
