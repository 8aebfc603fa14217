"""Check a tile's wiring: its pixels, its button and each face.

The faces are tested against a second tile, switched on with its button held. Put that tile
against each face in turn. Exits 0 only if everything was tested and is good.
"""

import argparse

from hexsim.inputs.errors import InputError

LONGEST_WAIT_S = 3600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", metavar="P", help="the tile's port, if several are plugged in")
    parser.add_argument(
        "--wait",
        type=float,
        default=20,
        metavar="SECONDS",
        help="how long to wait for the click, and for each next face (default: 20)",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    import json
    import sys

    from rich.console import Console

    from hextools.deploy.board import connect
    from hextools.deploy.ports import choose_port
    from hextools.selftest import report, session

    if not 0 < args.wait <= LONGEST_WAIT_S:
        raise InputError(f"--wait takes seconds, more than 0 and at most {LONGEST_WAIT_S}.")
    guide = Console(stderr=True, markup=False, highlight=False)
    can_ask = sys.stdin is not None and sys.stdin.isatty()
    with connect(choose_port(args.port)) as board:
        findings = session.examine(board, guide, round(args.wait * 1000), can_ask)
    result = report.summarise(findings)
    if args.json:
        print(json.dumps(result))
    else:
        report.show(result, Console(markup=False, highlight=False))
    return 0 if result["passed"] else 1
