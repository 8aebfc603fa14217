"""Put the firmware on a tile over USB. It teaches the tiles that it touches.

Only changed files are sent, and a tile keeps its settings, its game and your own games unless a
flag changes them. Cut off at any point, a tile boots the old version or the new.
"""

import argparse
import contextlib
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from hexsim.inputs.errors import InputError
from hexsim.inputs.gamefile import files_stamp
from hextools.deploy import flags
from hextools.deploy.request import Request

if TYPE_CHECKING:
    from hextools.deploy.display import Display

UNTIL_INTERRUPTED = -1
_WATCH_S = 0.2
_MOST_ATTEMPTS = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    tiles = parser.add_argument_group("which tiles (with none of these, the only one attached)")
    tiles.add_argument(
        "--port", action="append", default=[], metavar="P", help="as for mpremote; may be repeated"
    )
    many = tiles.add_mutually_exclusive_group()
    many.add_argument("--all", action="store_true", help="every attached board, at once")
    many.add_argument(
        "--each",
        nargs="?",
        type=_tile_count,
        const=UNTIL_INTERRUPTED,
        metavar="N",
        help="each tile as you plug it in, until N are done or you press Ctrl-C",
    )
    tiles.add_argument(
        "--uf2", type=Path, metavar="FILE", help="first put this MicroPython on a board in BOOTSEL"
    )
    parser.add_argument(
        "--watch", action="store_true", help="deploy again whenever the --game file is saved"
    )
    parser.add_argument(
        "--no-wait", action="store_true", help="do not wait for the tile to teach its neighbours"
    )
    flags.add_request_flags(parser)


def run(args: argparse.Namespace) -> int:
    from hextools.deploy import drives, fleet
    from hextools.deploy.display import Display
    from hextools.deploy.errors import BoardLost

    request = flags.request_from(args)
    if args.watch and (args.each or args.all or len(args.port) > 1 or not request.add_games):
        raise InputError("--watch needs one tile, and --game with the file of your own game.")
    if args.dry_run and args.uf2:
        raise InputError("--dry-run cannot look inside a board in BOOTSEL mode. Leave one out.")
    image = drives.read_uf2(Path(os.path.expanduser(args.uf2))) if args.uf2 else None
    with Display() as display:
        if args.each:
            return _each(args, request, image, display)
        targets = _targets(args, image, display)
        if len(targets) > 1:
            failures = fleet.deploy_together(targets, request, display)
            display.say(f"{len(targets) - failures} of {len(targets)} tiles done.")
            return 1 if failures else 0
        if args.watch:
            return _watch(args, targets[0], display)
        try:
            return _deploy_and_wait(args, targets[0], request, display)
        except BoardLost as error:
            display.failed(targets[0], error)
            return 1


def _deploy_and_wait(
    args: argparse.Namespace,
    port: str,
    request: Request,
    display: "Display",
    is_cancelled: Callable[[], bool] = lambda: False,
) -> int:
    from hextools.deploy import fleet
    from hextools.deploy.waiting import WaitResult, wait_for_cluster

    for _ in range(_MOST_ATTEMPTS):
        outcome = fleet.deploy_one(port, request, display)
        if args.no_wait or args.dry_run or not outcome.has_faces:
            return 0
        result = wait_for_cluster(port, outcome.versions, display, is_cancelled)
        if result != WaitResult.REPLACED:
            return 0 if result == WaitResult.DONE else 1
        # The tile now holds the neighbour's stamp, so the next attempt signs with a greater one.
        display.say("A neighbour had a version that is marked as later, and the tile took it.")
    display.say("Another deploy seems to be under way. Let it finish, and deploy again.")
    return 1


def _watch(args: argparse.Namespace, port: str, display: "Display") -> int:
    """Deploys at each save, until Ctrl-C. After a mistake, the tiles keep what they had."""
    paths = flags.game_paths(args)
    deployed = seen = None

    def stamps() -> list[object]:
        return [files_stamp(path) for path in paths]

    with contextlib.suppress(KeyboardInterrupt):
        while True:
            before, seen = seen, stamps()
            # An editor may save in several writes, so wait until two polls see the same files.
            if before == seen != deployed:
                deployed = seen
                try:
                    request = flags.request_from(args)
                    _deploy_and_wait(args, port, request, display, lambda: stamps() != deployed)  # noqa: B023
                except InputError as error:
                    display.failed(port, error)
                display.say("Waiting for the next save. Ctrl-C ends this.")
            time.sleep(_WATCH_S)
    return 0


def _each(
    args: argparse.Namespace, request: Request, image: bytes | None, display: "Display"
) -> int:
    from hextools.deploy.fleet import Queue

    goal = None if args.each == UNTIL_INTERRUPTED else args.each
    queue = Queue(args.port, request, image, display)
    try:
        queue.serve(goal)
    except KeyboardInterrupt:
        if goal:
            raise
    finally:
        display.say(f"{queue.count} {'tile' if queue.count == 1 else 'tiles'} done.")
    return 1 if queue.last_failed else 0


def _targets(args: argparse.Namespace, image: bytes | None, display: "Display") -> list[str]:
    from hextools.deploy import drives, fleet, ports

    if image is None:
        return ports.choose_ports(args.port, args.all)
    blank = drives.find_drives()
    if hint := drives.unmounted_drive_hint():
        raise InputError(f"A board is in BOOTSEL mode. {hint}")
    if not blank:
        raise InputError(
            "No board is in BOOTSEL mode. Hold its BOOTSEL button while you plug it in, or leave "
            "out --uf2 if it has MicroPython already."
        )
    if len(blank) > 1 and not args.all:
        raise InputError(f"{len(blank)} boards are in BOOTSEL mode. Add --all, or leave only one.")
    flashed = fleet.flash_blank_boards(image, display)
    return ports.choose_ports([*flashed, *args.port], args.all)


def _tile_count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9 and int(text)):
        raise argparse.ArgumentTypeError("give the number of tiles, from 1")
    return int(text)
