"""The editor's files, copied into the worker's own file system so that games load as usual."""

import contextlib
import re
from collections.abc import Mapping
from pathlib import Path

from hexsim.inputs.errors import InputError, quoted
from hexsim.inputs.gamefile import read_helpers
from hexsim.inputs.packing import GameToTeach
from hexsim.inputs.textfile import read_text

# Files from a link, or from Open, lie in a folder if their names are already in use.
_FILE_NAME = re.compile(r"(\w{1,20}/)?[^/\\\0]{1,100}\.py")


class Workspace:
    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        # Reading a file tidies its text. This maps each tidied text back to what was typed.
        self._as_typed: dict[str, str] = {}

    @property
    def paths(self) -> list[Path]:
        return list(map(Path, self._texts))

    def write(self, files: Mapping[str, str]) -> None:
        """Make these the only files. One with an impossible name is left out."""
        files = {name: text for name, text in files.items() if _FILE_NAME.fullmatch(name)}
        for name in self._texts.keys() - files.keys():
            Path(name).unlink()
        for name, text in files.items():
            if self._texts.get(name) != text:
                Path(name).parent.mkdir(exist_ok=True)
                Path(name).write_text(text, "utf-8", errors="replace")
                with contextlib.suppress(InputError):  # Loading the game will report it.
                    self._as_typed[read_text(Path(name))] = text
        self._texts = files

    def game_that_uses(self, name: str, in_play: Path | None) -> Path:
        """The file itself, or if it is a helper, a game that imports it."""
        if name not in self._texts:
            raise InputError(f"{quoted(name)} cannot name a game's file. Use one like mygame.py.")
        path = Path(name)
        helpers = {
            other: read_helpers(other, self._texts[other.as_posix()])
            for other in sorted(self.paths, key=lambda other: other != in_play)
            if other.parent == path.parent
        }
        games = [each for each in helpers if all(each.stem not in h for h in helpers.values())]
        return next((game for game in games if path.stem in helpers[game]), path)

    def describe(self, game: GameToTeach) -> dict[str, object]:
        """A game's files as they were typed, for the editor to compare and for a link to carry."""
        helpers = {game.path.with_stem(name): text for name, text in game.files.helpers.items()}
        texts = {game.path: game.files.source} | helpers
        return {
            "file": game.path.as_posix(),
            "files": {path.as_posix(): self._as_typed.get(t, t) for path, t in texts.items()},
        }
