"""Asks a playing tile for its counters: a question mark in, one line of JSON out."""

import itertools
import json
import re
import time
from contextlib import suppress
from typing import Any

import serial
from rich import box
from rich.console import Console
from rich.table import Table

from hexcore.updates import terms
from hexdevice.updates.releases import release_in
from hexsim.inputs.errors import quoted
from hexsim.inputs.packing import TROUBLES
from hextools.deploy.board import explain_open_failure
from hextools.deploy.errors import BoardError, BoardLost, TileCannotStart
from hextools.selftest.report import printable

PATIENCE_S = 10.0  # Long enough for a tile that is starting. One that has crashed gets twice this.
_REPEAT_S = 2.0
_MOST_REPORTS = 4  # A game may crash three times, and is then set aside with one more report.
_KEPT_BYTES = 8192
_REPORT = re.compile(r"(?m)^(Traceback|settings\.txt|The watchdog|GP\d+ is both)")
REMEDIES = {
    terms.FLASH_FULL: "Remove a game, or files of your own (mpremote tree), and deploy again.",
    terms.REGISTRY_FULL: "Use hextiles deploy --remove-game.",
    terms.WILL_NOT_LOAD: "See why with: mpremote cat :hextiles/crash.txt",
    terms.OTHER_CHIP: "Deploy to this tile by cable.",
    terms.DID_NOT_START: "The old one runs. Deploy a later one.",
    terms.NAME_TAKEN: "Remove yours with hextiles deploy --remove-game, or rename one of them.",
}
COLUMNS = {"up": "Linked", "sent_frames": "Sent", "good_frames": "Heard", "bad_frames": "Damaged"}


Counters = dict[str, Any]


def open_port(port: str) -> Any:
    try:
        return serial.serial_for_url(port, 115200, timeout=1, write_timeout=5, exclusive=True)
    except (OSError, ValueError) as error:
        raise explain_open_failure(port, error) from None


def ask(port: str, question: bytes = b"?") -> Counters:
    """The tile's counters. The question is repeated, because a tile that restarts forgets it."""
    connection, heard = open_port(port), b""
    start_s = next_s = time.monotonic()
    try:
        with connection:
            while time.monotonic() < start_s + PATIENCE_S * (2 if _reports_in(heard) else 1):
                if time.monotonic() >= next_s:
                    next_s = time.monotonic() + _REPEAT_S
                    connection.write(question)
                heard = (heard + connection.read_until(b"\n", _KEPT_BYTES))[-_KEPT_BYTES:]
                if seen := counters_in(heard):
                    return seen
                if len(_reports_in(heard)) > _MOST_REPORTS:
                    break
    except OSError:
        raise BoardLost(f"The board on {port} stopped answering. Check the cable.") from None
    if reports := _reports_in(heard):
        words = printable(reports[-1][:2000])
        raise TileCannotStart(f"The tile on {port} cannot start. It says:\n{words}")
    raise BoardError(_why_silent(port, heard))


def counters_in(heard: bytes) -> Counters | None:
    with suppress(ValueError, RecursionError):
        last_line = heard.rstrip().rpartition(b"\n")[2]
        seen = json.loads(last_line[last_line.index(b'{"game"') :])  # A game's text may come first.
        if isinstance(seen, dict) and set(COLUMNS) <= set(seen):
            # The firmware of release 0.1.0 sends neither of these keys.
            return {"release": release_in(b""), "versions": {}} | seen
    return None


def _reports_in(heard: bytes) -> list[str]:
    """The whole crash reports in a tile's output. A tile prints a blank line after each."""
    parts = heard.decode(errors="replace").replace("\r", "").split("\n\n")[:-1]
    return [part[found.start() :] for part in parts if (found := _REPORT.search(part))]


def _why_silent(port: str, heard: bytes) -> str:
    if len(heard) > _KEPT_BYTES // 8:
        sample = quoted(heard[-60:].decode(errors="replace"))
        return (
            f"Something on {port} keeps printing, and it is no tile: {sample}. "
            "Check the port with: mpremote devs"
        )
    return (
        f"No game is running on {port}. If the tile is in self-test or at the REPL, unplug it and "
        "switch it off and on, or run: mpremote reset. If it is new, run: hextiles deploy"
    )


def describe_trouble(seen: Counters) -> str:
    what = f"the game {seen['trouble_with']}" if seen["trouble_with"] else "a new firmware"
    trouble = seen["trouble"]
    if trouble not in TROUBLES:
        return f"It refused {what}, for a reason that only a later Hextiles knows."
    return f"It refused {what}: {TROUBLES[trouble]}. {REMEDIES[trouble]}"


def charge(cell_mv: int) -> int:
    """The per cent of usable charge that is left, by a lithium-polymer cell's usual curve."""
    curve = ((3700, 0), (3750, 16), (3850, 42), (4000, 74), (4200, 100))
    for (low_mv, low), (high_mv, high) in itertools.pairwise(curve):
        if cell_mv < high_mv:
            return max(0, low + (high - low) * (cell_mv - low_mv) // (high_mv - low_mv))
    return 100


def show(seen: Counters, console: Console) -> None:
    state = "asleep" if seen["asleep"] else "awake"
    console.print(printable(f"{seen['game']} at {seen['baud']} baud, {state}"))
    on_trial = ", on trial" if seen.get("on_trial") else ""
    console.print(printable(f"Firmware: release {seen['release']}{on_trial}"))
    table = Table("Face", box=box.SIMPLE_HEAD)
    for heading in COLUMNS.values():
        table.add_column(heading, justify="right")
    for face in range(6):
        up, *frames = (seen[name][face] for name in COLUMNS)
        table.add_row(str(face), "yes" if up else "no", *map(str, frames))
    console.print(table)
    console.print(f"Longest turn of the loop: {seen['worst_loop_us'] / 1000:.1f} ms")
    console.print(f"Heap free: {seen['free_bytes']:,} bytes")
    if seen["allocated_bytes"] is not None:
        console.print(f"Allocated since last asked: {seen['allocated_bytes']:,} bytes")
    if cell_mv := seen.get("cell_mv"):
        when = ", before USB was plugged in" if seen.get("on_usb") else ""
        console.print(f"Cell: {cell_mv / 1000:.2f} V, about {charge(cell_mv)}%{when}")
    elif seen.get("on_usb"):
        console.print("Cell: hidden by USB. Switch the tile on before you plug it in.")
    if seen.get("trouble"):
        console.print(printable(describe_trouble(seen)))
    console.print(f"Crashes since it was switched on: {seen['crashes']}")
    if seen["last_crash"]:
        console.print(f"\nIts last crash:\n{printable(seen['last_crash'])}")
