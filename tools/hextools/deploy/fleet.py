"""Deploys to several tiles: all at once, or one after another on a single cable."""

import functools
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from hexsim.inputs.errors import InputError
from hextools.deploy import drives, ports
from hextools.deploy.board import connect
from hextools.deploy.display import Display
from hextools.deploy.errors import BoardError
from hextools.deploy.install import Outcome, install
from hextools.deploy.request import Request

POLL_S = 0.2
SETTLE_S = 1.0  # A port that has just appeared may still belong to root, or be probed.
RESTART_S = 30.0


class _Cancelled(Exception):
    """Ctrl-C reaches only the main thread, which passes it on to the others with this."""


def deploy_one(
    port: str, request: Request, display: Display, stop: threading.Event | None = None
) -> Outcome:
    with display.working_on(port) as show:

        def progress(doing: str, sent_bytes: int, total_bytes: int) -> None:
            if stop and stop.is_set():
                raise _Cancelled
            show(doing, sent_bytes, total_bytes)

        with connect(port) as board:
            outcome = install(board, request, progress)
    display.done(port, outcome)
    return outcome


def deploy_together(targets: Sequence[str], request: Request, display: Display) -> int:
    """One tile's failure stops no other. Returns how many failed."""
    stop = threading.Event()

    def fails(port: str) -> bool:
        try:
            deploy_one(port, request, display, stop)
        except InputError as error:
            display.failed(port, error)
            return True
        return False

    with ThreadPoolExecutor(len(targets)) as pool:
        try:
            return sum(pool.map(fails, targets))
        finally:
            stop.set()


def flash_blank_boards(image: bytes, display: Display) -> list[str]:
    """Puts MicroPython on every board in BOOTSEL mode, and returns the ports they came back on."""
    appeared: list[str] = []
    for drive in drives.find_drives():
        before = set(ports.find_boards())
        display.say(f"{drive}: copying MicroPython")
        drives.flash(drive, image)
        deadline = time.monotonic() + RESTART_S
        while not (new := set(ports.find_boards()) - before):
            if time.monotonic() > deadline:
                raise BoardError(
                    f"The board at {drive} did not come back as a serial port. Check that the UF2 "
                    "file is the one for this board, plug it in again and retry."
                )
            time.sleep(POLL_S)
        time.sleep(SETTLE_S)
        appeared += sorted(new)
    return appeared


class Queue:
    """Tiles as they are plugged in. One that fails is tried again when it is plugged in again."""

    def __init__(
        self, specs: Sequence[str], request: Request, image: bytes | None, display: Display
    ) -> None:
        self.count = 0
        self.last_failed = False
        self._specs = specs
        self._request = request
        self._image = image
        self._display = display
        # The port and USB serial number of each tile that has been tried and is still plugged in.
        self._served: set[tuple[str, str | None]] = set()
        self._done_ids: set[bytes] = set()
        self._drive_seen: tuple[bool, str | None] = (False, None)

    def serve(self, goal: int | None) -> None:
        """Returns when `goal` tiles are done; with None, only Ctrl-C ends it."""
        self._display.say("Plug in a tile. Ctrl-C ends this.")
        while self.count != goal:
            self._attempt("BOOTSEL", self._flash_new_drives)
            attached = ports.attached(self._specs)
            self._served &= set(attached)
            waiting = [tile for tile in attached if tile not in self._served]
            if not waiting:
                time.sleep(POLL_S)
                continue
            self._served.add(waiting[0])
            port, _ = waiting[0]
            time.sleep(SETTLE_S)
            self._attempt(port, functools.partial(self._deploy, port))
            if self.count != goal:
                tally = f"{self.count} of {goal}" if goal else self.count
                self._display.say(f"{tally} done. Unplug this tile and plug in the next.")

    def _deploy(self, port: str) -> None:
        self.last_failed = True
        outcome = deploy_one(port, self._request, self._display)
        self.last_failed = False
        # On some makes of board, every flash chip has the same id. So an id that has been seen
        # marks the same tile only if the deploy also found nothing to change.
        worked = outcome.firmware_changed or outcome.settings_changed
        if outcome.unique_id in self._done_ids and not worked:
            self._display.say("That tile was counted already.")
        else:
            self.count += 1
        self._done_ids.add(outcome.unique_id)

    def _flash_new_drives(self) -> None:
        """Acts only on a change, so that a drive that cannot be flashed is reported once."""
        hint = drives.unmounted_drive_hint()
        mounted = bool(drives.find_drives())
        seen, self._drive_seen = self._drive_seen, (mounted, hint)
        if seen == self._drive_seen or not (mounted or hint):
            return
        if self._image is None:
            raise ports.no_board()
        if hint:
            self._display.say(f"A board is in BOOTSEL mode. {hint}")
            return
        flashed = flash_blank_boards(self._image, self._display)
        self._served = {tile for tile in self._served if tile[0] not in flashed}
        self._drive_seen = (False, None)

    def _attempt(self, where: str, work: Callable[[], None]) -> None:
        try:
            work()
        except BoardError as error:
            self._display.failed(where, error)
