"""Packs files into a bundle, and unpacks one. `hexcore.updates.bundle` has the format."""

import hashlib
import math
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from hexcore.updates import bundle, terms
from hexcore.updates.bundle import ENTRY_BYTES, HEADER_BYTES
from hexsim.inputs.errors import InputError
from hexsim.inputs.gamefile import load_game_file, read_helpers, read_source, source_number

SOURCE = re.compile(r"sources/(\w+)(?:/(\w+))?\.py")  # The path of a game or of a helper.
MOST_SOURCE_BYTES = 200 * 1024  # Of a game and its helpers. Every tile stores it and passes it on.
# Why a tile refused a bundle, in words.
TROUBLES = {
    terms.FLASH_FULL: "its flash is full",
    terms.REGISTRY_FULL: f"it holds {terms.MOST_GAMES} games of your own already",
    terms.WILL_NOT_LOAD: "it failed as it was loaded or played",
    terms.OTHER_CHIP: "it is for another processor or .mpy format",
    terms.DID_NOT_START: "it did not come up, or could not have taken the next update",
    terms.NAME_TAKEN: "it is a friend's, and has the name of a game that the tile has",
}
_WINDOW_BITS = 10  # A tile needs this much RAM, as a power of two, to unpack a file.


@dataclass(frozen=True)
class GameFiles:
    source: str
    helpers: Mapping[str, str] = field(default_factory=dict)

    @property
    def fingerprint(self) -> int:
        return source_number(self.source, self.helpers)

    def by_path(self, name: str) -> dict[str, bytes]:
        helpers = {f"sources/{name}/{key}.py": text.encode() for key, text in self.helpers.items()}
        return {f"sources/{name}.py": self.source.encode(), **helpers}


@dataclass(frozen=True)
class GameToTeach:
    """A maker's game, as it was when its file was read."""

    name: str
    files: GameFiles
    path: Path

    @classmethod
    def read(cls, path: Path) -> "GameToTeach":
        """Raises InputError unless it is a game, and small enough for a tile."""
        name, source = module_name(load_game_file(path)[0].name), read_source(path)
        files = GameFiles(source, read_helpers(path, source))
        size_bytes = sum(map(len, files.by_path(name).values()))
        if size_bytes > MOST_SOURCE_BYTES:
            raise InputError(
                f"{path} has {math.ceil(size_bytes / 1024)} KB of source, with its helpers, and a "
                f"tile takes at most {MOST_SOURCE_BYTES // 1024} KB. Make the game smaller."
            )
        return cls(name, files, path)


def module_name(game: str) -> str:
    return re.sub(r"[^a-z0-9_]", "_", game.lower())


def games_in(files: Mapping[str, bytes]) -> dict[str, GameFiles]:
    texts: dict[str, dict[str, str]] = {}
    for match in filter(None, map(SOURCE.fullmatch, files)):
        texts.setdefault(match[1], {})[match[2] or ""] = files[match[0]].decode(errors="replace")
    return {name: GameFiles(found.pop(""), found) for name, found in texts.items() if "" in found}


def pack_body(files: Mapping[str, bytes]) -> bytes:
    blobs = [
        zlib.compress(path.encode() + b"\n" + files[path], 9, -_WINDOW_BITS)
        for path in sorted(files)
    ]
    if len(blobs) > bundle.MOST_FILES or sum(map(len, blobs)) > bundle.MOST_BYTES // 2:
        raise InputError("that is too much for tiles to pass on. Use fewer or smaller files.")
    index = (len(blob).to_bytes(3, "little") + hashlib.sha256(blob).digest() for blob in blobs)
    return b"".join([len(blobs).to_bytes(2, "little"), *(e[:ENTRY_BYTES] for e in index), *blobs])


def content_of(body: bytes) -> int:
    """The `content` of a firmware's label."""
    return int.from_bytes(hashlib.sha256(body).digest()[:4], "big") >> 2


def seal(
    name: str, body: bytes, content: int, stamp: int, key: bytes, code_format: int = 0
) -> bytes:
    """A whole bundle: the body, behind a signed label. For a firmware, `name` is empty."""
    label = bundle.make_label(name, code_format, stamp, content, HEADER_BYTES + len(body), key)
    return bundle.sign(label, hashlib.sha256(body).digest(), key) + body


def unpack(data: bytes) -> dict[str, bytes]:
    """Raises ValueError for a bundle that is damaged."""
    if (
        hashlib.sha256(data[HEADER_BYTES:]).digest()
        != data[bundle.LABEL_BYTES : bundle.SIGNED_BYTES]
    ):
        raise ValueError("a bundle does not match its hash")
    count = bundle.file_count(data[HEADER_BYTES : HEADER_BYTES + 2])
    files = {}
    for offset, entry in bundle.files_in(data[HEADER_BYTES + 2 :][: count * ENTRY_BYTES]):
        try:
            blob = zlib.decompress(data[offset : offset + bundle.size_of(entry)], -_WINDOW_BITS)
        except zlib.error as error:
            raise ValueError(error) from None
        path, _, content = blob.partition(b"\n")
        files[path.decode()] = content
    return files
