"""Write the browser table as static files, for any web host."""

import argparse
import shlex
import sys
from pathlib import Path

from hexsim.inputs.errors import InputError, quoted
from hexsim.inputs.textfile import find_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="where to write them")
    parser.add_argument(
        "--game",
        action="append",
        default=[],
        metavar="FILE",
        help="add a game of your own; may be repeated, and the site opens with the last",
    )
    parser.add_argument(
        "--runtime", type=Path, metavar="FOLDER", help="take Pyodide from here, and not from npm"
    )


def run(args: argparse.Namespace) -> int:
    from hexsim.site.build import gather_games, own_python, site_files, write_site
    from hexsim.site.precompile import precompiled
    from hexsim.site.runtime import find_runtime
    from hextools import maker

    templates = [Path(maker.__path__[0], name) for name in ("template.py", "live_template.py")]
    games = gather_games(list(dict.fromkeys(map(_game_file, args.game))), templates)
    parts = find_runtime(args.runtime) | own_python()
    quicker = precompiled(parts)
    files = site_files(quicker or parts, games)
    write_site(args.folder, files)
    if not quicker:
        advice = "Node.js is missing or cannot run this Pyodide, so the site will start slowly."
        print(advice, file=sys.stderr)
    megabytes = sum(map(len, files.values())) / 1e6
    print(f"Wrote {len(files)} files, {megabytes:.1f} MB, to {args.folder}. To try them:\n")
    print(f"  python3 -m http.server --bind 127.0.0.1 -d {shlex.quote(str(args.folder))}")
    return 0


def _game_file(name: str) -> Path:
    path = find_file(Path(), name.strip())
    if not path:
        raise InputError(f"there is no game file {quoted(name)}. Check the path.")
    return path
