"""Brings one tile up to date, in an order that leaves it able to boot after a cut at any point.

The idle slot is filled, checked and tried on the board. Only then do three renames take effect:
the pointer, the settings and, on a new tile, main.py.
"""

import re
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from hexcore.games import BUILT_IN
from hexdevice.storage import settings as settings_file
from hexdevice.storage.settings import Settings, SettingsError
from hexdevice.updates import releases
from hexsim.blinks import origin
from hexsim.inputs.errors import quoted
from hexsim.inputs.gamefile import MAX_GAMES
from hextools.deploy import archives, bundles, firmware, keys, own_games
from hextools.deploy.board import BoardConnection
from hextools.deploy.errors import GET_MICROPYTHON, BoardError, CodeError
from hextools.deploy.flash import INCOMING, KEPT, Flash
from hextools.deploy.request import Request
from hextools.deploy.slots import Slot, live_and_idle

SETTINGS = settings_file.PATH.lstrip("/")
MAIN = "main.py"
LEARNT = "hextiles/learnt"
OLDEST_MICROPYTHON = (1, 26)
DESKTOPS = ("linux", "darwin", "win32")
PORTABLE = "hexcore."  # These modules import no hardware, so a desktop can import them too.
GAMES = "hexcore.games."  # These are left to `on_board.try_games`, which loads one at a time.

_KEY_LOCK = threading.Lock()  # Or a first deploy to several tiles could make several keys.
_MAKERS_LINE = re.compile(r'"(?:mygames|helpers/\w+)/(\w+)\.py", line (\d+)')
_RADIO_NOTE = (
    "This board has a radio, which takes the pins that watch the cell. The tile will not warn of a "
    "low cell or switch off on a flat one. Use a Pico or a Pico 2 without the W, or deploy with "
    "--battery none if it has no cell."
)

Progress = Callable[[str, int, int], None]  # What is happening, bytes sent, bytes to send.


@dataclass
class Outcome:
    unique_id: bytes
    files: int = 0
    files_sent: int = 0
    bytes_sent: int = 0
    firmware_changed: bool = False
    settings_changed: bool = False
    settings: Settings = field(default_factory=Settings)
    own_games: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_dry_run: bool = False
    has_faces: bool = False  # MicroPython on a desktop has none.
    versions: dict[str, int] = field(default_factory=dict)  # As `Bundles.versions`.


def install(
    board: BoardConnection, request: Request, progress: Progress = lambda *_: None
) -> Outcome:
    return _Installation(board, request, progress).run()


class _Installation:
    def __init__(self, board: BoardConnection, request: Request, progress: Progress) -> None:
        identity = board.identity
        if not identity.is_tile_chip and identity.platform not in DESKTOPS:
            raise BoardError(
                f"The board on {board.port} is {quoted(identity.chip)}, and a tile needs an "
                "RP2040, or an RP2350 with MicroPython for Arm. Nothing was changed."
            )
        if identity.version < OLDEST_MICROPYTHON:
            raise BoardError(
                f"The board on {board.port} has MicroPython {identity.version[0]}."
                f"{identity.version[1]}, which is too old: before 1.26 it loses USB when it naps. "
                + GET_MICROPYTHON
            )
        self._board = board
        self._request = request
        self._progress = progress
        self._outcome = Outcome(identity.unique_id, has_faces=identity.is_tile_chip)
        self._sent_bytes = 0
        self._report("reading")
        self._flash = Flash(board, self._count_sent)
        self._live, self._idle, self._installed = live_and_idle(self._flash)
        self._bundles = bundles.Bundles(self._flash)
        self._planned: dict[str, bytes] = {}
        with _KEY_LOCK:
            self._key, is_new = keys.load_key(may_create=not request.dry_run)
        if is_new:
            verb = "Would make" if request.dry_run else "Made"
            self._outcome.notes.append(f"{verb} a key for your set of tiles: {keys.key_path()}")

    def run(self) -> Outcome:
        outcome = self._outcome
        self._check_release()
        stored = self._flash.read(SETTINGS)
        outcome.settings = self._settings_from(stored or b"")
        if self._board.identity.has_radio and outcome.settings.battery == "lipo":
            outcome.notes.append(_RADIO_NOTE)
        files = self._files()
        outcome.files = len(files)
        outcome.firmware_changed = not (self._installed and self._live.holds_only(files))
        if self._request.dry_run:
            self._describe_dry_run(files, stored)
            return outcome
        try:
            self._flash.remove(INCOMING)  # Left by a deploy that was cut short.
            self._bundles.cancel_trial()
            if outcome.firmware_changed:
                self._fill_idle_slot(files)
                self._try_loading(self._idle, firmware.module_names())
                self._idle.make_live()
            elif self._request.chooses_game:
                self._try_loading(self._live, [])
            self._store_settings(stored)
            self._store_main()
            self._store_bundles()
        except CodeError as error:
            raise self._explain(error, files) from None
        return outcome

    def _check_release(self) -> None:
        files = [self._live.read(releases.FILE) if self._installed else b""]
        files.append(self._bundles.waiting_firmware().get(releases.FILE, b""))
        for theirs in map(releases.release_in, files):
            if releases.is_older(firmware.release(), theirs) and not self._request.may_downgrade:
                raise BoardError(
                    f"The tile on {self._board.port} has the firmware of Hextiles {theirs}, and "
                    f"this is {firmware.release()}, so the tile keeps what it has. Update Hextiles "
                    "on this computer, or add --downgrade to put the older firmware on your tiles."
                )

    def _settings_from(self, stored: bytes) -> Settings:
        try:
            return self._request.apply(stored)
        except SettingsError as error:
            raise BoardError(
                f"The settings of the tile on {self._board.port} cannot be used: {error} Nothing "
                f"was changed. Correct the flags, or the file (mpremote edit :{SETTINGS}), or add "
                "--reset-settings."
            ) from None

    def _files(self) -> dict[str, bytes]:
        """All that the slot should hold, by path. It also plans the bundles."""
        self._report("compiling")
        mpy = self._board.identity.mpy
        held = own_games.held(self._live if self._installed else None, self._bundles.games())
        games = own_games.wanted(held, self._request)
        if len(BUILT_IN) + len(games) > MAX_GAMES:
            raise BoardError(
                f"A tile holds {MAX_GAMES - len(BUILT_IN)} games of your own, and the one on "
                f"{self._board.port} would have {', '.join(sorted(games))}. Add --remove-game NAME."
            )
        self._outcome.own_games = sorted(games)
        for game in self._request.remove_games:
            if own_games.module_name(game) not in held:
                self._outcome.notes.append(f"It has no game of yours called {quoted(game)}.")
        for name in map(own_games.module_name, self._request.add_games):
            own_games.check_size(name, games[name], mpy)
        compiled = firmware.slot_files(mpy, self._request.may_downgrade)
        self._planned = self._bundles.plan(compiled, games, self._request, self._key)
        return compiled | own_games.slot_files(games, mpy)

    def _count_unsent(self, files: Mapping[str, bytes]) -> None:
        sizes = [
            len(data)
            for name, data in files.items()
            if not (self._idle.holds(name, data) or self._live.holds(name, data))
        ]
        self._outcome.files_sent, self._outcome.bytes_sent = len(sizes), sum(sizes)

    def _describe_dry_run(self, files: Mapping[str, bytes], stored: bytes | None) -> None:
        outcome = self._outcome
        outcome.is_dry_run = True
        self._count_unsent(files)
        live = self._live.digests if self._installed else {}
        if not live:
            outcome.notes.append("Would install the firmware for the first time.")
        else:
            outcome.notes += self._changes_to(files)
        before = []
        with suppress(SettingsError):  # --reset-settings is the way out of such a file.
            before = settings_file.parse(stored or b"").to_bytes().splitlines()
        for line in outcome.settings.to_bytes().splitlines():
            if line not in before and not line.startswith(b"#"):
                outcome.settings_changed = True
                outcome.notes.append(f"Would set {line.decode(errors='replace')}")
        if self._flash.read(bundles.KEY) not in (None, self._key):
            outcome.settings_changed = True
            outcome.notes.append("Would replace another set's key with yours.")
        if self._flash.read(MAIN) not in (None, firmware.main_py()):
            outcome.firmware_changed = True
            outcome.notes.append(f"Would move its /main.py to /{KEPT}/.")

    def _changes_to(self, files: Mapping[str, bytes]) -> Iterator[str]:
        """How these files differ from the live slot's, naming modules and not their archives."""
        live = self._live
        same = {name for name, data in files.items() if live.holds(name, data)}
        old = archives.expand(
            {
                name: live.read(name) if name.endswith(archives.SUFFIX) else b""
                for name in live.digests.keys() - same
            }
        )
        new = archives.expand({name: files[name] for name in files.keys() - same})
        for name in sorted({*old, *new}):
            if old.get(name) != new.get(name):
                verb = "remove" if name not in new else "replace" if name in old else "add"
                yield f"Would {verb} {name}"

    def _fill_idle_slot(self, files: Mapping[str, bytes]) -> None:
        self._board.run(f"remove_unpacked_games({LEARNT!a})")  # The new slot has those games.
        for path, kept in self._idle.clear_for(files).items():
            self._outcome.notes.append(f"/{path} was in the way, and is now /{kept}.")
        self._count_unsent(files)
        self._sent_bytes = 0
        self._report("sending")
        self._idle.fill(files, self._live)

    def _try_loading(self, slot: Slot, modules: list[str]) -> None:
        """Has the board import these modules and set up its games, to prove that it can."""
        self._report("checking")
        modules = [module for module in modules if not module.startswith(GAMES)]
        if self._board.identity.platform in DESKTOPS:
            modules = [module for module in modules if module.startswith(PORTABLE)]
        settings = self._outcome.settings
        choice = (settings.game, settings.options) if self._request.chooses_game else ("", {})
        self._board.run("forget()")
        self._board.run(f"sys.path.insert(0, {slot.folder!a})")
        try:
            for module in modules:
                self._board.run(f"load({module!a})")
            self._board.run(f"try_games({slot.folder!a}, *{choice!a})")
        except CodeError as error:
            place = _place_in_game(error, self._request)
            raise BoardError(
                f"The tile on {self._board.port} cannot run this{place}: "
                f"{error.exception.removeprefix('ValueError: ').rstrip('.')}. It keeps what it had."
            ) from None
        self._board.run("forget()")

    def _store_settings(self, stored: bytes | None) -> None:
        request, outcome = self._request, self._outcome
        data = outcome.settings.to_bytes()
        if stored is not None:
            if request.reset_settings and stored != data:
                kept = self._flash.keep_copy(SETTINGS, stored)
                outcome.notes.append(f"Its old settings are now /{kept}.")
            elif request.reset_settings or data == settings_file.parse(stored).to_bytes():
                return
        self._flash.replace(SETTINGS, data)
        outcome.settings_changed = True

    def _store_bundles(self) -> None:
        flash, outcome = self._flash, self._outcome
        self._report("signing")
        former = flash.read(bundles.KEY)
        if former != self._key:
            if former:
                kept = flash.keep_copy(bundles.KEY, former)
                outcome.notes.append(
                    f"It had another set's key, which is now /{kept}. Tiles with that key will no "
                    "longer learn from this one."
                )
            flash.replace(bundles.KEY, self._key)
        self._bundles.write(self._planned)
        outcome.firmware_changed |= bool(self._planned)
        self._bundles.note_deploy(self._planned, self._request)
        outcome.versions = self._bundles.versions

    def _store_main(self) -> None:
        ours, theirs = firmware.main_py(), self._flash.read(MAIN)
        if theirs == ours:
            return
        if theirs:
            kept = self._flash.keep_copy(MAIN, theirs)
            self._outcome.notes.append(f"Its old /main.py is now /{kept}.")
        self._flash.replace(MAIN, ours)
        self._outcome.firmware_changed = True

    def _explain(self, error: CodeError, files: Mapping[str, bytes]) -> BoardError:
        if error.exception not in ("OSError: 28", "OSError: [Errno 28] ENOSPC"):
            return error
        # Remove the unfinished copy, or the tile would have no room to save its settings.
        with suppress(CodeError):
            self._flash.remove(INCOMING)
            live_and_idle(self._flash)[1].clear_for({})
        return BoardError(
            f"The flash of the board on {self._board.port} is full: it has "
            f"{self._flash.free_bytes() // 1024} KB free, and a deploy needs about "
            f"{self._flash.room_for(files) // 1024} KB. Find files to remove with: mpremote tree"
        )

    def _count_sent(self, size: int) -> None:
        self._sent_bytes += size
        if self._sent_bytes <= self._outcome.bytes_sent:
            self._report("sending")

    def _report(self, doing: str) -> None:
        self._progress(doing, self._sent_bytes, self._outcome.bytes_sent)


def _place_in_game(error: CodeError, request: Request) -> str:
    """The last line of a maker's game that the traceback names, if any."""
    places = _MAKERS_LINE.findall(error.traceback)
    if not places:
        return ""
    module, line = places[-1]
    sources = {own_games.module_name(game): text for game, text in request.add_games.items()}
    file, line = origin(sources.get(module, ""), int(line)) or (f"{module}.py", line)
    return f' ("{file}", line {line})'
