"""Runs on MicroPython: replays `trace.bin` with the heap locked, and prints one line of JSON."""

import builtins
import io
import json
import sys

import micropython
import utime

from hexcore.base.dice import Dice
from hexcore.base.heap import Heap
from hexcore.games import BUILT_IN
from hexcore.games.live import LIVE
from hexcore.rules.playable import Playable
from hexcore.rules.registry import GameRegistry
from hexcore.tile import Tile
from hextools.replay.trace import Player


class _LockedHeap(Heap):
    """The heap is locked, except between the core's own calls of `open` and `close`."""

    def __init__(self, locks: bool) -> None:
        self.depth = 1 if locks else 2  # The heap is locked at 0, which 2 never comes down to.

    def open(self) -> None:
        self.depth += 1
        if self.depth == 1:
            micropython.heap_unlock()

    def close(self) -> None:
        self.depth -= 1
        if not self.depth:
            micropython.heap_lock()


class _LoadedDice(Dice):
    """`rolls` has an entry for each roll: the value that a scenario fixed, or 0 if random."""

    def __init__(self, seed: int, rolls: "list[int]") -> None:
        super().__init__(seed)
        self._rolls = rolls
        self._next = 0

    def roll(self) -> int:
        self._next += 1
        loaded = self._rolls[self._next - 1] if self._next <= len(self._rolls) else 0
        return loaded or Dice.roll(self)


class _SavedBytes:
    def __init__(self, in_hex: "dict[str, str]") -> None:
        self._by_game = {game: bytes.fromhex(text) for game, text in in_hex.items()}

    def read(self, game: str) -> bytes:
        return self._by_game.get(game, b"")

    def write(self, game: str, data: bytes) -> None:
        self._by_game[game] = bytes(data)


class _Registry(GameRegistry):
    """Like a tile's, it imports the maker's game afresh at switch-on and after another game."""

    def __init__(self, modules: "list[str]", source_number: int, edition: int) -> None:
        self._modules = modules
        self._own: type[Playable] | None = None
        own = self._import()
        own.source_number = source_number
        super().__init__(BUILT_IN + (own,), LIVE, edition)

    def load(self, index: int) -> "type[Playable]":
        if index != len(BUILT_IN):
            return super().load(index)
        return self._own or self._import()

    def keep_only(self, index: int) -> None:
        if index != len(BUILT_IN):
            self._own = None

    def _import(self) -> "type[Playable]":
        for name in self._modules:
            sys.modules.pop(name, None)
        name = self._modules[0]
        for value in __import__(name).__dict__.values():
            if isinstance(value, type) and issubclass(value, Playable) and value.__module__ == name:
                self._own = value
                return value
        raise ValueError("the file defines no game")


class _TimeWithoutSleep:
    """Stands in for the module `time`. The probe has already counted a game's short sleeps."""

    def sleep(self, duration: float) -> None:
        pass

    sleep_ms = sleep_us = sleep

    def __getattr__(self, name: str) -> object:
        return getattr(utime, name)


def main(folder: str, game_modules: "list[str]", locks_heap: bool = True) -> None:
    """`game_modules` are a maker's game and then its helpers, if the tiles carry one."""
    player = Player()
    header = {"tile": None}
    failure = traceback = None
    took_us = 0
    failed_at = builtins._failed_at_ = [""]  # type: ignore[attr-defined]  # See `wasm.py`.
    sys.modules["time"] = _TimeWithoutSleep()  # type: ignore[assignment]
    try:
        with open(folder + "/trace.bin", "rb") as file:
            while not failure and (line := file.readline()):
                header = record = json.loads(line)
                trace = bytearray(record["size"])
                file.readinto(trace)
                boot, saved = record["boot"], record["saved"]
                heap = _LockedHeap(locks_heap)
                player.record = bytes.fromhex(record["record"])
                tile = Tile(
                    _Registry(game_modules, record["source_number"], boot["edition"])
                    if game_modules
                    else BUILT_IN,
                    dice=_LoadedDice(boot["seed"], record["loaded_rolls"]),
                    flash=player,
                    saves=None if saved is None else _SavedBytes(saved),
                    heap=heap,
                    **boot,
                )
                heap.close()
                try:
                    began_us = utime.ticks_us()
                    failure = player.play(tile, trace)
                    took_us += utime.ticks_diff(utime.ticks_us(), began_us)
                finally:
                    heap.open()
    except Exception as error:
        failure = "it allocated" if isinstance(error, MemoryError) else "it raised " + repr(error)
        text = io.StringIO()
        sys.print_exception(error, text)  # type: ignore[attr-defined]
        traceback = failed_at[0] + text.getvalue()
    verdict = {"failure": failure, "traceback": traceback, "tile": header["tile"]}
    print(json.dumps(dict(verdict, steps=player.steps, frames=player.frames, took_us=took_us)))
