"""Runs on MicroPython: replays `trace.bin` with the heap locked, and prints one line of JSON."""

import io
import json
import sys

import micropython
from utime import ticks_diff, ticks_us

from hexcore.base.heap import Heap
from hexcore.games import BUILT_IN
from hexcore.rules.playable import Playable
from hexcore.tile import Tile
from hextools.replay.trace import Player


class _LockedHeap(Heap):
    """Locked in play, but for the jobs that the core declares."""

    def __init__(self) -> None:
        self.depth = 1

    def open(self) -> None:
        self.depth += 1
        if self.depth == 1:
            micropython.heap_unlock()

    def close(self) -> None:
        self.depth -= 1
        if not self.depth:
            micropython.heap_lock()


def _games(module_name: str) -> "tuple[type[Playable], ...]":
    if not module_name:
        return BUILT_IN
    module = __import__(module_name)
    for value in module.__dict__.values():
        if (
            isinstance(value, type)
            and issubclass(value, Playable)
            and value.__module__ == module_name
        ):
            return BUILT_IN + (value,)
    raise ValueError("the file defines no game")


def main(folder: str, game_module: str) -> None:
    player = Player()
    header = {"tile": None}
    failure = traceback = None
    took_us = 0
    try:
        games = _games(game_module)
        with open(folder + "/trace.bin", "rb") as file:
            while not failure and (line := file.readline()):
                header = record = json.loads(line)
                trace = bytearray(record["size"])
                file.readinto(trace)
                if game_module:
                    games[-1].source_number = record["source_number"]
                heap = _LockedHeap()
                player.record = bytes.fromhex(record["record"])
                tile = Tile(games, flash=player, heap=heap, **record["boot"])
                heap.close()
                try:
                    began_us = ticks_us()
                    failure = player.play(tile, trace)
                    took_us += ticks_diff(ticks_us(), began_us)
                finally:
                    heap.open()
    except Exception as error:
        failure = "it allocated" if isinstance(error, MemoryError) else "it raised " + repr(error)
        text = io.StringIO()
        sys.print_exception(error, text)  # type: ignore[attr-defined]
        traceback = text.getvalue()
    verdict = {"failure": failure, "traceback": traceback, "tile": header["tile"]}
    print(json.dumps(dict(verdict, steps=player.steps, frames=player.frames, took_us=took_us)))
