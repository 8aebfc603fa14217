"""What one `hextiles deploy` asks of every tile, and what that does to a tile's settings."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field

from hexdevice.storage import settings as settings_file
from hexdevice.storage.settings import Settings

REVISION_EPOCH_S = 1_735_689_600  # The start of 2025.
# A tile that sets a game aside adds 1 to that game's revision, and the next deploy's revision must
# still be greater. So a step is far shorter than a deploy takes. The revisions last until 2059.
REVISION_STEP_S = 2


def revision_now() -> int:
    """The revision for a deploy's choice of game. A cluster plays the choice with the greatest.

    Adding 1 to this tile's own revision would not be enough, because its neighbours' may be far
    greater, as they are when this tile is new. So a deploy takes its revision from the clock, which
    rises faster than choices in the menu can raise it.
    """
    steps = int(time.time() - REVISION_EPOCH_S) // REVISION_STEP_S
    return max(0, min(steps, settings_file.LAST_REVISION // 2))


def stamp_now() -> int:
    """The stamp that orders versions of a game or a firmware: the seconds since the start of 2025.

    It has to fit in 30 bits, so it stops rising in 2059. After that, `Bundles.plan` gives each new
    version one more than the last.
    """
    return max(1, min(int(time.time()) - REVISION_EPOCH_S, (1 << 30) - (1 << 20)))


@dataclass(frozen=True)
class Request:
    settings: Mapping[str, str] = field(default_factory=dict)  # As typed.
    reset_settings: bool = False
    game: str | None = None  # With None, the options change the game that the tile has.
    options: Mapping[str, bool | int | str] = field(default_factory=dict)
    add_games: Mapping[str, str] = field(default_factory=dict)  # A maker's source, by game name.
    remove_games: tuple[str, ...] = ()
    revision: int = field(default_factory=revision_now)
    add_helpers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # Sources, by game.
    dry_run: bool = False
    stamp: int = field(default_factory=stamp_now)  # For each new version that is signed.
    may_downgrade: bool = False

    @property
    def chooses_game(self) -> bool:
        return self.game is not None or bool(self.options)

    def apply(self, stored: bytes) -> Settings:
        """The settings that a tile with this file should have. Raises SettingsError."""
        settings = settings_file.parse(b"" if self.reset_settings else stored)
        for name, text in self.settings.items():
            settings.set(name, text)
        settings.check()
        game, options = settings.game, dict(settings.options)
        if game in self.remove_games:
            game, options = "", {}
        if self.game is not None:
            game, options = self.game, {}
        options.update(self.options)
        changed = (game, options) != (settings.game, settings.options)
        if changed or (self.chooses_game and settings.revision < self.revision):
            settings.choose(game, options, max(settings.revision + 1, self.revision))
        return settings_file.parse(settings.to_bytes())  # As the tile will read them.
