"""A simulated tile's parcels and its shelf. It plays what it unpacks from its own bytes."""

import functools
import math
from pathlib import Path
from typing import Any

from hexcore.games.live import LIVE
from hexcore.rules.shelf import Shelf, fingerprint
from hexcore.spread import parcel
from hexcore.spread.parcel import INCOMING, NEXT, RUNNING
from hexcore.spread.terms import PAGE_BYTES, WILL_NOT_LOAD
from hexsim.inputs.catalogue import Choice
from hexsim.inputs.errors import InputError
from hexsim.inputs.gamefile import run_game_file
from hexsim.inputs.packing import games_in, module_name, unpack
from hexsim.world.flash import WRITE_MS

KEY = b"one maker's set of simulated tiles"
FLASH_BYTES = 1_000_000  # What a Pico has free beside its two slots, roughly.
_COMMIT_MS = 5  # littlefs notes a rename or a removal in a page or two.
_GAME_FOLDERS = 3
_key_id = functools.cache(parcel.key_id)


class OwnShelf(Shelf):
    def __init__(self, choice: Choice) -> None:
        self._choice = choice
        self._games, self.listed = choice.shelf._games, choice.shelf.listed
        self.fingerprints = choice.shelf.fingerprints
        self._learnt: dict[str, type[Any] | None] = {}

    def learn(self, name: str, game: type[Any] | None) -> None:
        """With None, that game goes."""
        self._learnt[name] = game
        games = {module_name(each.name): each for each in self._choice.games} | self._learnt
        listed = tuple(filter(None, games.values()))
        self._games, self.listed = listed + LIVE, len(listed)
        self.fingerprints = [fingerprint(each) ^ self._choice.edition for each in self._games]
        self.edits += 1


class Library:
    def __init__(self, choice: Choice, paths: dict[str, Path]) -> None:
        """`paths` only lets an error name the maker's file. No game is read from there."""
        self.key = KEY
        self.code_format = 0
        self.capacity = FLASH_BYTES
        self.trouble = 0
        self.is_taught = False
        self.shelf = OwnShelf(choice)
        self.parcels: dict[str, bytes] = {}
        self.owed_ms = 0.0  # Time in flash that the table has yet to charge.
        self._paths = paths
        self._lasting_bytes = 0

    @property
    def summary(self) -> int:
        return parcel.summary(parcel.catalogue(self)) if self.parcels else 0

    @property
    def key_id(self) -> int:
        return _key_id(self.key)

    @property
    def has_new_firmware(self) -> bool:
        return NEXT in self.parcels

    def names(self) -> list[str]:
        return list(self.parcels)

    def size(self, name: str) -> int:
        return len(self.parcels.get(name, b""))

    def read(self, name: str, offset: int, buffer: bytearray | memoryview) -> int:
        data = self.parcels.get(name, b"")[offset : offset + len(buffer)]
        buffer[: len(data)] = data
        return len(data)

    def append(self, data: memoryview, lasting: bool) -> None:
        if len(data) > self.free_bytes():
            raise OSError("the flash is full")
        is_reopened = 0 < self._lasting_bytes == self.size(INCOMING)  # Its last sector is copied.
        self.owed_ms += WRITE_MS * (1 + is_reopened)
        self.parcels[INCOMING] = self.parcels.get(INCOMING, b"") + bytes(data)
        if lasting:
            self._lasting_bytes = self.size(INCOMING)

    def discard(self) -> None:
        if self.parcels.pop(INCOMING, None):
            self.owed_ms += _COMMIT_MS
        self._lasting_bytes = 0

    def free_bytes(self) -> int:
        return self.capacity - sum(map(len, self.parcels.values()))

    def can_run(self, code_format: int) -> bool:
        return code_format in (0, self.code_format)

    def install(self, name: str) -> int:
        try:
            self.put(name, self.parcels[INCOMING])
        except (InputError, ValueError, KeyError):
            return WILL_NOT_LOAD
        if name != NEXT:
            self.owed_ms += unpacking_ms(self.parcels[name]) + _GAME_FOLDERS * WRITE_MS
        self.discard()
        return 0

    # What happens to it from outside.

    def put(self, name: str, data: bytes) -> None:
        if name not in (NEXT, RUNNING):
            files = unpack(data)
            path = self._paths.get(name, Path(f"{name}.py"))
            self.shelf.learn(name, _load(name, data, path) if files else None)
        self.parcels[name] = data

    def lose_power(self) -> None:
        self.is_taught = False
        self.owed_ms = 0
        if INCOMING in self.parcels:
            self.parcels[INCOMING] = self.parcels[INCOMING][: self._lasting_bytes]

    def change_over(self) -> float:
        """The simulator has only one firmware to run, so this only takes the time. Returns that."""
        self.parcels[RUNNING] = self.parcels.pop(NEXT)
        return unpacking_ms(self.parcels[RUNNING])


def unpacking_ms(data: bytes) -> float:
    return WRITE_MS * sum(math.ceil(len(file) / PAGE_BYTES) for file in unpack(data).values())


@functools.lru_cache(16)
def _load(name: str, data: bytes, path: Path) -> type[Any]:
    game = games_in(unpack(data))[name]
    return run_game_file(path, game.source, {}, given_helpers=game.helpers)
