"""The makers' games that a session knows: every version that it has loaded, and which is newest."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from hexcore.games import BUILT_IN
from hexsim.inputs.catalogue import Choice, OptionError, choose_among, choose_own
from hexsim.inputs.errors import InputError, quoted
from hexsim.inputs.gamefile import MAX_GAMES, letters_of, load_game_file, texts_of
from hexsim.inputs.packing import GameFiles, GameToTeach, module_name
from hexsim.web.history.saving import saved_name

MOST_OWN_GAMES = MAX_GAMES - len(BUILT_IN)


@dataclass(frozen=True)
class GameVersion:
    game: type[Any]
    source: GameToTeach

    @property
    def path(self) -> Path:
        return self.source.path

    @classmethod
    def read(cls, path: Path) -> "GameVersion":
        """The text is the one that was run, even if the file changes meanwhile."""
        game = load_game_file(path)[0]
        (_, source), *helpers = texts_of(game).items()
        files = GameFiles(source, {file.stem: text for file, text in helpers})
        return cls(game, GameToTeach(module_name(game.name), files, path))


class GameLibrary:
    def __init__(self, sample: Path | None = None) -> None:
        """`sample` is the game that the workbench teaches if the maker has given none."""
        # The games that the page lists. Its `path` is the maker's file that was used last.
        self.offer = Choice()
        self._sample = sample
        self._trusted = [sample] if sample else []
        self._versions: dict[int, GameVersion] = {}  # By fingerprint.
        self._newest: dict[Path, GameVersion] = {}
        self._offered: list[Path] = []

    def set_trusted(self, paths: list[Path]) -> None:
        """Let an opened scenario play these files, though they may not have been loaded."""
        self._trusted = paths

    def load(self, path: Path) -> GameVersion:
        """Read a game as its file now is."""
        version = GameVersion.read(path)
        self._versions[version.game.source_number] = self._newest[path] = version
        return version

    def list_last(self, path: Path) -> None:
        """Offer the newest version of a loaded game, in place of any other of its name."""
        name = letters_of(self._newest[path].game.name)
        others = [
            other
            for other in self._offered
            if other != path and letters_of(self._newest[other].game.name) != name
        ]
        self._offered = [*others[1 - MOST_OWN_GAMES :], path]
        games = (self._newest[each].game for each in self._offered)
        self.offer = Choice((*BUILT_IN, *games), path=path)

    @property
    def file_to_teach(self) -> Path | None:
        return self.offer.path or self._sample

    def version_of(self, game: type[Any]) -> GameVersion | None:
        """None for a built-in game."""
        return self._versions.get(getattr(game, "source_number", 0))

    def is_outdated(self, version: GameVersion) -> bool:
        return self._newest[version.path].source.files != version.source.files

    def choose(self, name: str, options: Mapping[str, object]) -> Choice:
        """Choose a listed game.

        The tiles get no other maker's game along with it, because a saved scenario can name only
        one.
        """
        return self._choice_of(choose_among(self.offer, name, options).game, options)

    def choose_file(self, path: Path) -> Choice:
        return self._choice_of(self._newest[path].game, {})

    def newest_of(self, choice: Choice) -> Choice:
        """The same game in its newest version, with whatever options and seats it still has."""
        try:
            newest = self._choice_of(choice.game, choice.changed_options)
        except OptionError:
            newest = self._choice_of(choice.game, {})
        with contextlib.suppress(OptionError):
            newest = newest.with_seats(choice.seats, choice.skill)
        return newest

    def find_for_scenario(self, name: str, files: GameFiles | None) -> GameToTeach:
        """The game that an opened scenario names. The scenario's own copy is never run.

        If the session has not seen that very text, it plays its own file of the same name.
        """
        file_name = PurePosixPath(name.replace("\\", "/")).name
        for path in self._trusted:
            if path not in self._newest and saved_name(path).lower() == file_name.lower():
                with contextlib.suppress(InputError):
                    self.load(path)
        if files and files.fingerprint in self._versions:
            return self._versions[files.fingerprint].source
        for path in [*reversed(self._offered), *self._newest]:
            if file_name.lower() in (saved_name(path).lower(), path.name.lower()):
                return self._newest[path].source
        raise InputError(
            f"there is no game {quoted(file_name)} here, and an opened scenario never runs a "
            "file. If you trust it, load that game first: with --game, or on a site with Open."
        )

    def _choice_of(self, game: type[Any], options: Mapping[str, object]) -> Choice:
        if version := self.version_of(game):
            return choose_own(self._newest[version.path].game, version.path, options)
        return choose_among(Choice(), game.name, options)
