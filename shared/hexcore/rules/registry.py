"""The games that a tile carries. On the wire a game is its fingerprint and its options' number.

That number is mixed-radix: for each option in turn, the place of its value.

A setup is one number for a game and its options, which means something only on this tile. The
listed games have setups from 0 up. The extras, which are the built-in live games, count down from
-1, so that they leave the setups of the listed games unchanged.
"""

from hexcore.base.hashing import fold_bytes
from hexcore.base.native import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Sequence

    from hexcore.rules.playable import Playable

SET_ASIDE = const(-2)  # In place of the fingerprint of a game that must not be played.


def fingerprint(game: "type[Playable]") -> int:
    """Thirty bits that differ if the rules do. This allocates.

    A maker's file gives its own. A built-in game's covers its name, its options and a number that
    is raised whenever its rules change.
    """
    if "source_number" in game.__dict__:
        return game.source_number
    words = [game.name, game.__name__, str(game.rules_number)]
    for option in game.options:
        words += [option.name] + [str(value) for value in option.values]
    text = bytearray(" ".join(words).encode())
    return fold_bytes(1, text, 0, len(text))


class GameRegistry:
    """This base class has every game in memory. The device's loads each from flash on demand."""

    edits = 0  # How often a game has come or gone.

    def __init__(
        self,
        games: "Sequence[type[Playable]]",
        extras: "Sequence[type[Playable]]" = (),
        edition: int = 0,
    ) -> None:
        """`edition` is mixed into each fingerprint, so tiles that differ in it share no game."""
        self._games = tuple(games) + tuple(game for game in extras if game not in games)
        self.listed = len(games)  # How many games come before the extras.
        self.fingerprints = [fingerprint(game) ^ edition for game in self._games]

    def load(self, index: int) -> "type[Playable]":
        return self._games[index]

    def name(self, index: int) -> str:
        """A game's name, spelt as its module is. This never loads the game."""
        return self._games[index].name.replace("-", "_")

    def keep_only(self, index: int) -> None:
        """Every game but this one may be unloaded."""

    def is_usable(self, index: int) -> bool:
        return self.fingerprints[index] != SET_ASIDE

    def index_of(self, rules: int) -> int:
        """The index of the game with this fingerprint, or -1."""
        return self.fingerprints.index(rules) if rules in self.fingerprints else -1

    def setup_of(self, index: int, options: int) -> int:
        if index < self.listed:
            return index + self.listed * options
        return ~(index - self.listed + (len(self.fingerprints) - self.listed) * options)

    def index_in(self, setup: int) -> int:
        if setup >= 0:
            return setup % self.listed
        return self.listed + ~setup % (len(self.fingerprints) - self.listed)

    def options_in(self, setup: int) -> int:
        if setup >= 0:
            return setup // self.listed
        return ~setup // (len(self.fingerprints) - self.listed)
