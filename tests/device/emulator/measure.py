"""Measures the firmware on an emulated RP2040 that sits among simulated tiles.

    HEXTILES_UF2=pico.uf2 python -m tests.device.emulator.measure [LAYOUT ...]

It deploys to a blank chip, puts it in the middle of each layout and plays. The emulator counts
cycles at 125 MHz with no flash cache misses, so a real chip is somewhat slower.
"""

import argparse
import bisect
import random
import statistics
import sys
from pathlib import Path

from rich.console import Console
from rich.table import Table

from hexcore.comms import wire
from hexsim.inputs.catalogue import choose
from hexsim.inputs.errors import InputError
from hexsim.inputs.layouts import parse_layout
from tests.device.emulator.chips import BOOT_MS, UF2, Emulator
from tests.device.emulator.flashing import deployed
from tests.device.guest import Guest, counters

MOVES = 12  # In one game, at most.
GAMES = 10
SAVED_WITHIN_MS = 4500
LARGEST = "\n".join(" " * (row % 2) + "O " * 17 for row in range(15))  # 255 tiles.


def median_and_worst(values_ms):
    return f"{statistics.median(values_ms):.2f} / {max(values_ms):.2f}" if values_ms else "-"


def is_move(data):
    return len(data) > wire.HEAD_AT and data[wire.HEAD_AT] & wire.KIND_MASK == wire.MOVE


def first_move_sent(chip, since_ms):
    """When the chip first began to send a move."""
    starts = []
    for face in range(6):
        sent = [(at_ms, byte) for at_ms, on, byte in chip.sent if on == face and at_ms > since_ms]
        starts += [
            at_ms
            for index, (at_ms, byte) in enumerate(sent)
            if byte == wire.SYNC and is_move([byte for _, byte in sent[index : index + 3]])
        ]
    return min(starts, default=None)


class TurnTimes:
    def __init__(self, chip):
        self.chip = chip
        self.seen = 0

    def turns_ms(self):
        """The lengths of the turns since the last call."""
        turns, self.seen = self.chip.turns[self.seen :], len(self.chip.turns)
        return [ended - began for began, ended in turns]

    def turn_at(self, at_ms):
        began, ended = self.chip.turns[bisect.bisect(self.chip.turns, (at_ms,)) - 1]
        return ended - began


def play(guest, watch, seed=1):
    """For each move that the chip relays: its turn of the loop, and the delay at its pins."""
    chip = watch.chip
    relays, delays = [], []
    numbers = random.Random(seed).sample(
        [tile.number for tile in guest.hosts], min(MOVES, len(guest.hosts))
    )
    for number in [*numbers[:3], guest.seat.number, *numbers[3:]]:
        replica = guest.hosts[0].insight.replica
        if replica.version.game_id and replica.game.is_over():
            break
        began_ms = chip.emulator.now_ms
        guest.click(number)
        sent_ms = first_move_sent(chip, began_ms)
        came = [f.end_ms for f in guest.heard if f.start_ms > began_ms and is_move(f.data)]
        if sent_ms and came and number != guest.seat.number:
            relays.append(watch.turn_at(sent_ms))
            delays.append(sent_ms - min(came))
    return relays, delays


def measure(emulator, flash, layout):
    chip = emulator.add(flash)
    emulator.wait_for(lambda: any(chip.wire), BOOT_MS)
    figures = {"Switching on to the first light, ms": f"{emulator.now_ms:.0f}"}
    emulator.wait_for(lambda: chip.sent, BOOT_MS)
    figures["Switching on to the first frame, ms"] = f"{emulator.now_ms:.0f}"
    places = parse_layout(layout)
    middle = min(places, key=lambda a: sum(abs(a[0] - q) + abs(a[1] - r) for q, r in places))
    guest = Guest(chip, emulator.now_ms, layout, places.index(middle) + 1)
    watch = TurnTimes(chip)
    watch.turns_ms()
    guest.wait_for_map(60_000)
    guest.run(500)
    figures["Worst turn while the map forms, ms"] = f"{max(watch.turns_ms()):.2f}"

    relays, delays, turns = [], [], []
    for seed in range(GAMES):
        if seed:
            guest.hosts[0].core.start_over()
            guest.run(1500)
            watch.turns_ms()
        more_relays, more_delays = play(guest, watch, seed)
        relays += more_relays
        delays += more_delays
        turns += watch.turns_ms()
    figures["Moves relayed, and how many within 2 ms"] = (
        f"{len(delays)}, {sum(ms <= 2 for ms in delays)}"
    )
    figures["Turn that relays a move, median / worst, ms"] = median_and_worst(relays)
    figures["A move's last bit in to first bit out, median / worst, ms"] = median_and_worst(delays)
    figures["Worst turn in play, ms"] = f"{max(turns):.2f}"

    idle_ms = chip.idle_ms
    guest.run(1200)
    figures["Processor stopped between moves"] = f"{(chip.idle_ms - idle_ms) / 1200:.0%}"
    watch.turns_ms()
    guest.click(guest.hosts[0].number, ms=2100)
    guest.run(500)
    figures["Worst turn in a reset, ms"] = f"{max(watch.turns_ms()):.2f}"

    guest.click(guest.hosts[0].number)
    watch.turns_ms()
    guest.run(SAVED_WITHIN_MS)
    figures["Worst turn while the game is saved, ms"] = f"{max(watch.turns_ms()):.2f}"

    heap = counters(chip, guest.run)
    free, total = heap["free_bytes"], heap["free_bytes"] + heap["used_bytes"]
    figures["Heap free"] = f"{free / 1000:.0f} of {total / 1000:.0f} KB, {free / total:.0%}"

    for game in ("tictactwo", "texas3step"):  # The chip saves each choice.
        guest.choose(choose(game))
        guest.run(2000)
    figures["Worst turn while another game is loaded, ms"] = f"{max(watch.turns_ms()):.2f}"
    figures["A relay after answering and saving, ms"] = median_and_worst(play(guest, watch)[0])
    health = counters(chip, guest.run)
    assert not health["crashes"], health["last_crash"]
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument(
        "layouts", nargs="*", default=["3x3", LARGEST], help="default: 9 and 255 tiles"
    )
    parser.add_argument("--flash", type=Path, help="keep the flash here, to deploy only changes")
    args = parser.parse_args()
    if not UF2:
        sys.exit("Set HEXTILES_UF2 to a MicroPython image for the Pico, from micropython.org.")
    try:
        headings = [f"{len(parse_layout(layout))} tiles" for layout in args.layouts]
    except InputError as error:
        sys.exit(str(error))
    console = Console()
    with console.status("Deploying") as status:
        flash = deployed(flash=args.flash and args.flash.exists() and args.flash.read_bytes())
        if args.flash:
            args.flash.write_bytes(flash)
        columns = []
        for layout, heading in zip(args.layouts, headings, strict=True):
            status.update(f"Playing among {heading}")
            with Emulator() as emulator:
                columns.append(measure(emulator, flash, layout))
    table = Table("", *headings)
    for name in columns[0]:
        table.add_row(name, *(column[name] for column in columns))
    console.print(table)


if __name__ == "__main__":
    main()
