"""Play on a table of simulated tiles in the browser."""

import argparse
import contextlib
import random
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from hexsim.inputs.errors import quoted
from hexsim.inputs.layouts import load_layout
from hexsim.inputs.scenario import Scenario
from hextools import numbers
from hextools.game_flags import add_game_flags, choice_from, given_options

if TYPE_CHECKING:
    from hexsim.web.realtime.real_boards import RealBoards

_MAX_PORT = 65535
_LOOPBACK_FOR_WILDCARD = {"0.0.0.0": "127.0.0.1", "[::]": "[::1]"}


def port_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 6 and int(text) <= _MAX_PORT):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a port from 0 to {_MAX_PORT}")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "layout",
        nargs="?",
        default="3x3",
        metavar="LAYOUT",
        help="a name (3x3, hex19, tri10), a picture or a file that holds one; 3x3 if left out",
    )
    parser.add_argument(
        "--port", type=port_number, metavar="N", help="listen here; 0 is any free port"
    )
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        metavar="ADDRESS",
        help="listen on this address; 0.0.0.0 lets in anyone on your network, such as a phone",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the URL")
    parser.add_argument("--seed", type=numbers.seed, metavar="N", help="decides all that is random")
    parser.add_argument("--neopixel", metavar="PIN", help="show the tiles on real rings too")
    parser.add_argument(
        "--tile",
        action="append",
        default=[],
        metavar="PORT",
        help="put the deployed board on this USB port on the table; may be repeated",
    )
    add_game_flags(parser)


def run(args: argparse.Namespace) -> int:
    import asyncio

    from hexsim.reports.rings import Rings
    from hexsim.web.http.serving import serve_until_stopped
    from hexsim.web.session.frames import FrameLoop
    from hexsim.web.session.table_session import Session
    from hextools.maker import template

    layout = load_layout(args.layout)
    choice = choice_from(args)
    choice.check_layout(layout)
    seed = random.randrange(1_000_000) if args.seed is None else args.seed
    host = args.host.strip().strip("[]") or "127.0.0.1"
    with contextlib.ExitStack() as stack:
        session = Session(
            Scenario(layout, [], choice, seed=seed),
            _real_boards(args, stack),
            Path(template.__file__),
        )
        rings = stack.enter_context(Rings(args.neopixel, len(layout))) if args.neopixel else None
        frame_loop = FrameLoop(session, rings)
        asyncio.run(
            serve_until_stopped(frame_loop, host, args.port, lambda url: _announce(url, args))
        )
    return 0


def _real_boards(args: argparse.Namespace, stack: contextlib.ExitStack) -> "RealBoards | None":
    if not args.tile:
        return None
    from hexsim.web.realtime.real_boards import RealBoards
    from hextools.deploy.request import revision_now
    from hextools.usb_tile import UsbTile

    boards = [stack.enter_context(UsbTile(spec)) for spec in dict.fromkeys(args.tile)]
    return RealBoards(boards, revision_now() if args.game or given_options(args) else 0)


def _announce(url: str, args: argparse.Namespace) -> None:
    import webbrowser

    from hexsim.web.http.server import is_loopback

    for wildcard, loopback in _LOOPBACK_FOR_WILDCARD.items():
        url = url.replace(f"//{wildcard}:", f"//{loopback}:")
    print(f"The table is at {url} (Ctrl-C stops it)", flush=True)
    if not is_loopback(args.host.strip("[] ")):
        print(
            "Anyone on your network can play too, at this computer's IP address and that port.",
            file=sys.stderr,
        )
    if not args.no_browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
