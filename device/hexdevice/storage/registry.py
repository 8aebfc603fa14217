"""The games in a tile's flash, each loaded only while it is used. It touches no hardware."""

import sys

from hexcore.base.heap import Heap
from hexcore.base.native import TYPE_CHECKING
from hexcore.rules.playable import Playable
from hexcore.rules.registry import SET_ASIDE, GameRegistry

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence


# A deploy writes a line for each game: its fingerprint, its module, and a + if it is an extra.
INDEX = "games.txt"
_MAKERS = "mygames"
MAKERS_PACKAGE = _MAKERS + "."
_API = "hexcore.api"
_LIVE_PACKAGE = "hexcore.live"


class FlashRegistry(GameRegistry):
    def __init__(
        self,
        slot: str,
        heap: Heap,
        on_use: "Callable[[int], None] | None" = None,
        failed_games: "Sequence[int]" = (),
    ) -> None:
        """`on_use` is told the fingerprint of each game whose code is about to run."""
        self.slot = slot
        self.heap = heap
        self.failed_games = failed_games  # The fingerprints of those that must not be run.
        self.plays_makers_game = False
        self._on_use = on_use
        self.fingerprints, self.listed = [], 0
        self._modules: list[str] = []
        with open(f"{slot}/{INDEX}") as index:
            for line in index:
                fingerprint, module, *plus = line.split()
                self.fingerprints.append(int(fingerprint))
                self._modules.append(module)
                self.listed += not plus
        self._folders: dict[str, str] = {}  # By module, for each game that is not in the slot.
        self._loaded: dict[int, list[str]] = {}  # For each game in memory, its modules.

    def fingerprint_of(self, name: str) -> int:
        """Of a maker's game, or 0."""
        module = MAKERS_PACKAGE + name
        return self.fingerprints[self._modules.index(module)] if module in self._modules else 0

    def folders(self) -> list[str]:
        return list(self._folders.values())

    def put(self, name: str, fingerprint: int, folder: str) -> None:
        """Add or replace a maker's game, in the order of the alphabet. With 0, remove it."""
        self.unload_all()
        module = MAKERS_PACKAGE + name
        if module in self._modules:
            del self.fingerprints[self._modules.index(module)]
            self._modules.remove(module)
            self._folders.pop(module, "")
            self.listed -= 1
        if fingerprint:
            index = sum(other < module for other in self._modules[: self.listed])
            self._modules.insert(index, module)
            self.fingerprints.insert(index, fingerprint)
            self._folders[module] = folder
            self.listed += 1
        self.edits += 1

    def unload_all(self) -> None:
        """A game that is being played lives on until it is put away."""
        while self._loaded:
            for name in self._loaded.popitem()[1]:
                self.heap.unload(name)

    def name(self, index: int) -> str:
        return self._modules[index].rpartition(".")[2]

    def names(self) -> list[str]:
        return [self.name(index) for index in range(len(self._modules))]

    def set_aside(self, index: int) -> None:
        self.fingerprints[index] = SET_ASIDE

    def load(self, index: int) -> type[Playable]:
        name = self._modules[index]
        self._note_use(index)
        had_live_package = _LIVE_PACKAGE in sys.modules
        if name not in sys.modules or index not in self._loaded:
            self._import(index)
        for game in sys.modules[name].__dict__.values():
            if isinstance(game, type) and issubclass(game, Playable) and game.__module__ == name:
                if not (had_live_package or game.plays_in_real_time):
                    self.heap.unload(_LIVE_PACKAGE)  # Only the API imported it.
                return game
        raise ValueError(f"{name} holds no game")

    def keep_only(self, index: int) -> None:
        self._note_use(index)
        self.plays_makers_game = self._modules[index].startswith(MAKERS_PACKAGE)
        for other in list(self._loaded):
            if other != index:
                for name in self._loaded.pop(other):
                    if name not in self._loaded.get(index, ()):
                        self.heap.unload(name)

    def _note_use(self, index: int) -> None:
        if self._on_use:
            self._on_use(self.fingerprints[index])

    def _import(self, index: int) -> None:
        name = self._modules[index]
        for modules in self._loaded.values():
            for module in modules:
                if not module.startswith(("hexcore.", MAKERS_PACKAGE)):
                    self.heap.unload(module)  # Another game's helper may have the name of ours.
        sys.modules.pop(_MAKERS, None)  # It would remember another game's folder.
        before = list(sys.modules)
        folder = self._folders.get(name, self.slot)
        sys.path.insert(0, folder)
        sys.path.append(f"{folder}/helpers/{self.name(index)}")
        try:
            if name.startswith(MAKERS_PACKAGE):
                # The stack holds only about twelve nested imports. If the game's own imports had
                # to load this package, they could go deeper than that.
                __import__(_LIVE_PACKAGE)
            __import__(name)
        finally:
            sys.path[:] = sys.path[1:-1]
            self.heap.unload(_API)  # The game has taken the names that it needs.
            self._loaded[index] = [new for new in sys.modules if _is_own(new) and new not in before]


def _is_own(module: str) -> bool:
    """Whether only the game that imported it has a use for it."""
    if module.startswith("hexcore"):
        is_for_games = module.startswith(("hexcore.games.", "hexcore.blinks"))
        return is_for_games and module != "hexcore.games.live"
    return module != _MAKERS
