"""Write the browser table as static files, for any web host."""

import argparse
import contextlib
import sys
from pathlib import Path

from hexsim.inputs.errors import InputError, quoted
from hexsim.inputs.textfile import find_file
from hextools.commands.play import port_number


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
    parser.add_argument(
        "--editor", type=Path, metavar="FOLDER", help="take the Ace editor from here, not from npm"
    )
    parser.add_argument("--serve", action="store_true", help="then serve the site on loopback")
    parser.add_argument("--port", type=port_number, metavar="N", help="for --serve; 0 is any port")


def run(args: argparse.Namespace) -> int:
    from hexsim.site.build import gather_games, own_python, site_files, write_site
    from hexsim.site.precompile import precompiled
    from hexsim.site.runtime import find_runtime
    from hextools import maker

    templates = [Path(maker.__path__[0], name) for name in ("template.py", "live_template.py")]
    games = gather_games(list(dict.fromkeys(map(_game_file, args.game))), templates)
    parts = find_runtime(args.runtime) | own_python()
    editor = _find_editor(args.editor)
    compiled = precompiled(parts)
    files = site_files(compiled or parts, games, editor)
    write_site(args.folder, files)
    if not compiled:
        advice = "Node.js is missing or cannot run this Pyodide, so the site will start slowly."
        print(advice, file=sys.stderr)
    megabytes = sum(map(len, files.values())) / 1e6
    print(f"Wrote {len(files)} files, {megabytes:.1f} MB, to {args.folder}.")
    if args.serve:
        _serve(args.folder, args.port)
    else:
        print("To try them, run the same command with --serve.")
    return 0


def _find_editor(given: Path | None) -> dict[str, bytes] | None:
    from hexsim.site.runtime import EDITOR, find_package

    try:
        return find_package(EDITOR, given)
    except InputError as error:
        if given:
            raise
        print(f"The site will have a plain editor, with no colours: {error}", file=sys.stderr)
        return None


def _serve(folder: Path, port: int | None) -> None:
    from hexsim.site.file_server import open_server

    with open_server(folder, port) as server, contextlib.suppress(KeyboardInterrupt):
        print(
            f"The site is at http://127.0.0.1:{server.server_port}/ (Ctrl-C stops it)", flush=True
        )
        server.serve_forever()


def _game_file(name: str) -> Path:
    path = find_file(Path(), name.strip())
    if not path:
        raise InputError(f"there is no game file {quoted(name)}. Check the path.")
    return path
