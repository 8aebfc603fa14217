"""A simulated tile's bundles and games. A learnt game is run from the bytes that the tile got."""

import functools
import math
from pathlib import Path
from typing import Any

from hexcore.games.live import LIVE
from hexcore.rules.registry import fingerprint
from hexcore.updates import bundle
from hexcore.updates.bundle import INCOMING, NEXT, RUNNING
from hexcore.updates.terms import PAGE_BYTES, WILL_NOT_LOAD
from hexsim.inputs.catalogue import Choice
from hexsim.inputs.errors import InputError
from hexsim.inputs.gamefile import run_game_file
from hexsim.inputs.packing import games_in, module_name, unpack
from hexsim.world.flash import WRITE_MS
from hexsim.world.tile_registry import TileRegistry

KEY = b"one maker's set of simulated tiles"
FLASH_BYTES = 1_000_000  # What a Pico has free beside its two slots, roughly.
_COMMIT_MS = 5  # littlefs notes a rename or a removal in a page or two.
_GAME_FOLDERS = 3
_key_id = functools.cache(bundle.key_id)


class SimRegistry(TileRegistry):
    def __init__(self, choice: Choice) -> None:
        self._choice = choice
        self._games, self.listed = choice.registry._games, choice.registry.listed
        self.fingerprints = choice.registry.fingerprints
        self._learnt: dict[str, type[Any] | None] = {}

    def module_names(self) -> list[str]:
        return [module_name(game.name) for game in self._games]

    def learn(self, name: str, game: type[Any] | None) -> None:
        """With None, the game of that name is removed."""
        self._learnt[name] = game
        games = {module_name(each.name): each for each in self._choice.games} | self._learnt
        listed = tuple(filter(None, games.values()))
        self._games, self.listed = listed + LIVE, len(listed)
        self.fingerprints = [fingerprint(each) ^ self._choice.edition for each in self._games]
        self.edits += 1


class SimBundleStore:
    def __init__(self, choice: Choice, paths: dict[str, Path]) -> None:
        """`paths` only lets an error name the maker's file. No game is read from there."""
        self.key = KEY
        self.code_format = 0
        self.capacity = FLASH_BYTES
        self.troubles: dict[str, tuple[int, int]] = {}
        self.is_on_trial = False  # The simulator has only one firmware, so it begins no trials.
        self.deployed_names: list[str] = []
        self.deployed_stamp = 0
        self.is_chosen = self.is_taught = False
        self.registry = SimRegistry(choice)
        self.bundles: dict[str, bytes] = {}
        self.owed_ms = 0.0  # Time in flash that the table has yet to charge.
        self._paths = paths
        self._lasting_bytes = 0

    @property
    def summary(self) -> int:
        return bundle.summary(bundle.catalogue(self)) if self.bundles else 0

    @property
    def key_id(self) -> int:
        return _key_id(self.key)

    @property
    def has_new_firmware(self) -> bool:
        return NEXT in self.bundles

    def names(self) -> list[str]:
        return list(self.bundles)

    def size(self, name: str) -> int:
        return len(self.bundles.get(name, b""))

    def read(self, name: str, offset: int, buffer: bytearray | memoryview) -> int:
        data = self.bundles.get(name, b"")[offset : offset + len(buffer)]
        buffer[: len(data)] = data
        return len(data)

    def append(self, data: memoryview, lasting: bool) -> None:
        if len(data) > self.free_bytes():
            raise OSError("the flash is full")
        is_reopened = 0 < self._lasting_bytes == self.size(INCOMING)  # Its last sector is copied.
        self.owed_ms += WRITE_MS * (1 + is_reopened)
        self.bundles[INCOMING] = self.bundles.get(INCOMING, b"") + bytes(data)
        if lasting:
            self._lasting_bytes = self.size(INCOMING)

    def discard(self) -> None:
        if self.bundles.pop(INCOMING, None):
            self.owed_ms += _COMMIT_MS
        self._lasting_bytes = 0

    def free_bytes(self) -> int:
        return self.capacity - sum(map(len, self.bundles.values()))

    def make_room(self, size_bytes: int) -> bool:
        return size_bytes <= self.free_bytes()

    def has_game(self, name: str) -> bool:
        return name in self.registry.module_names()

    def keep_as(self, name: str) -> None:
        self.bundles[name] = self.bundles[INCOMING]
        self.discard()

    def confirm(self) -> None:
        self.is_on_trial = False

    def can_run(self, code_format: int) -> bool:
        return code_format in (0, self.code_format)

    def install(self, name: str) -> int:
        try:
            self.put(name, self.bundles[INCOMING])
        except (InputError, ValueError, KeyError):
            return WILL_NOT_LOAD
        if name != NEXT:
            self.owed_ms += unpacking_ms(self.bundles[name]) + _GAME_FOLDERS * WRITE_MS
        self.discard()
        return 0

    # The simulator calls these, for a deploy, a power cut or a restart.

    def put(self, name: str, data: bytes) -> None:
        if name not in (NEXT, RUNNING):
            files = unpack(data)
            path = self._paths.get(name, Path(f"{name}.py"))
            self.registry.learn(name, _load(name, data, path) if files else None)
        self.bundles[name] = data

    def note_deployed(self, name: str, clock_s: int) -> None:
        self.deployed_names, self.deployed_stamp = [name], clock_s
        if not name:
            self.bundles.pop(NEXT, None)

    def note_taught(self) -> None:
        self.is_chosen = self.is_taught = True

    def lose_power(self) -> None:
        self.deployed_names = []
        self.is_chosen = self.is_taught = False
        self.owed_ms = 0
        if INCOMING in self.bundles:
            self.bundles[INCOMING] = self.bundles[INCOMING][: self._lasting_bytes]

    def change_over(self) -> float:
        """The simulator has only one firmware to run, so this only takes the time. Returns that."""
        self.bundles[RUNNING] = self.bundles.pop(NEXT)
        return unpacking_ms(self.bundles[RUNNING])


def unpacking_ms(data: bytes) -> float:
    return WRITE_MS * sum(math.ceil(len(file) / PAGE_BYTES) for file in unpack(data).values())


@functools.lru_cache(16)
def _load(name: str, data: bytes, path: Path) -> type[Any]:
    game = games_in(unpack(data))[name]
    return run_game_file(path, game.source, {}, given_helpers=game.helpers)
