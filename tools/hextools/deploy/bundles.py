"""The signed copies of a tile's games and firmware, which it passes on to its neighbours."""

from collections.abc import Mapping
from contextlib import suppress

from hexcore.updates import bundle
from hexcore.updates.bundle import (
    DEFERRED,
    ENTRY_BYTES,
    HEADER_BYTES,
    INCOMING,
    LABEL_BYTES,
    NEXT,
    REFUSED,
    RUNNING,
    Label,
)
from hexsim.inputs.packing import GameFiles, content_of, games_in, pack_body, seal, unpack
from hextools.deploy import own_games
from hextools.deploy.flash import Flash, digest
from hextools.deploy.request import Request, stamp_now

FOLDER = "hextiles/parcels"
KEY = "hextiles/key"
TAUGHT = "hextiles/taught"
TRIAL = "hextiles/trial"
DEPLOYED = "hextiles/deployed"  # `hexdevice.updates.bundle_store` reads and describes it.
CHOSEN = "+chosen"


class Bundles:
    """The bundles in one tile's flash. `hexcore.updates.bundle` gives their format and names."""

    def __init__(self, flash: Flash) -> None:
        self._flash = flash
        self._digests = flash.digests(FOLDER)
        self._digests.pop(INCOMING, None)
        self._digests.pop(DEFERRED, None)
        self._labels: dict[str, Label] = {}
        # `plan` fills this with the content hash of the firmware, under the name "", and of each
        # game that the deploy adds or removes. A removed game's is 0.
        self.versions: dict[str, int] = {}
        for name in self._digests:
            with suppress(ValueError):
                self._labels[name] = Label(flash.read_part(f"{FOLDER}/{name}", 0, LABEL_BYTES))

    def games(self) -> dict[str, GameFiles | None]:
        """The games in the bundles, with None for one that has been removed.

        They overrule the games in the slot, since a neighbour may have sent them after the last
        deploy.
        """
        found: dict[str, GameFiles | None] = {}
        for name, label in self._labels.items():
            if label.name == name:
                with suppress(ValueError):
                    files = unpack(self._flash.read(f"{FOLDER}/{name}") or b"")
                    found[name] = games_in(files).get(name)
        return found

    def plan(
        self,
        firmware: Mapping[str, bytes],
        games: Mapping[str, GameFiles],
        request: Request,
        key: bytes,
    ) -> dict[str, bytes]:
        """Each bundle that has to be written, by name.

        A bundle that is already right is left alone, unless the deploy names its game. A new
        version gets a stamp above those of the versions that the tile holds, so that it wins even
        if this computer's clock is behind.
        """
        mpy = self._flash.board.identity.mpy
        named = {*map(own_games.module_name, (*request.add_games, *request.remove_games))}
        wanted = {RUNNING: {**firmware, **own_games.slot_files({}, mpy)}}
        for name in {*games, *named, *(n for n, label in self._labels.items() if label.name == n)}:
            wanted[name] = own_games.game_files(name, games[name], mpy) if name in games else {}
        planned = {}
        for name, files in wanted.items():
            body = pack_body(files)
            if name == RUNNING:
                label_name, content, rivals = "", content_of(body), [RUNNING, NEXT, REFUSED]
            else:
                label_name, content, rivals = name, games[name].fingerprint if files else 0, [name]
            stamps = [self._labels[rival].stamp for rival in rivals if rival in self._labels]
            about = (label_name, body, content)
            if name == RUNNING or name in named:
                self.versions[label_name] = content
            if len(stamps) == 1 and name not in named:
                with_old_stamp = seal(*about, stamps[0], key, _code_format(files))
                if digest(with_old_stamp) == self._digests.get(name):
                    continue
            stamp = max([request.stamp, *(earlier + 1 for earlier in stamps)])
            if label_name not in self.versions and stamps and content == self._labels[name].content:
                # The same game has only been compiled or signed again. With a new stamp, it would
                # replace a later version on another tile.
                stamp = stamps[0]
            planned[name] = seal(*about, stamp, key, _code_format(files))
        return planned

    def waiting_firmware(self) -> dict[str, bytes]:
        """The files of a firmware that came from a neighbour, and has yet to be confirmed."""
        with suppress(ValueError):
            return unpack(self._flash.read(f"{FOLDER}/{NEXT}") or b"")
        return {}

    def note_deploy(self, planned: Mapping[str, bytes], request: Request) -> None:
        """Tells the tile what it was just sent, so that it does not take a neighbour's instead."""
        names = [name for name in planned if name == RUNNING or name in self.versions]
        names += [CHOSEN] if request.chooses_game else []
        if names:
            self._flash.replace(DEPLOYED, " ".join([str(stamp_now()), *sorted(names)]).encode())
        if request.game in request.add_games:
            self._flash.replace(TAUGHT, b"!")

    def cancel_trial(self) -> None:
        """A firmware on trial lies in the idle slot, which a deploy is about to use."""
        self._flash.remove(TRIAL)
        self._flash.remove(f"{FOLDER}/{NEXT}")
        self._flash.remove(f"{FOLDER}/{DEFERRED}")

    def write(self, planned: Mapping[str, bytes]) -> None:
        for name, data in sorted(planned.items()):
            path = f"{FOLDER}/{name}"
            self._flash.replace(
                path, data, self._shared(path, data) if name in self._labels else {}
            )
        if RUNNING in planned:
            self._flash.remove(f"{FOLDER}/{REFUSED}")

    def _shared(self, path: str, data: bytes) -> dict[int, tuple[int, int]]:
        """For each file that the old bundle has too: its new offset, its old one and its size."""
        count = bundle.file_count(self._flash.read_part(path, HEADER_BYTES, 2))
        old = bundle.files_in(self._flash.read_part(path, HEADER_BYTES + 2, count * ENTRY_BYTES))
        known = {entry: offset for offset, entry in old}
        count = bundle.file_count(data[HEADER_BYTES : HEADER_BYTES + 2])
        return {
            offset: (known[entry], bundle.size_of(entry))
            for offset, entry in bundle.files_in(data[HEADER_BYTES + 2 :][: count * ENTRY_BYTES])
            if entry in known
        }


def _code_format(files: Mapping[str, bytes]) -> int:
    """The format that a tile needs to load these files, as in `sys.implementation._mpy`.

    A .mpy header names a processor only if the file holds machine code, so the greatest is taken.
    """
    compiled = [data for path, data in files.items() if path.endswith(".mpy")]
    return max((data[1] | data[2] << 8 for data in compiled), default=0)
