"""Finds the subcommands, runs one and turns its outcome into an exit code."""

# Most imports are inside the functions, so that `main` can catch a Ctrl-C while they load.
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse
    from collections.abc import Sequence

BAD_INPUT = 2
INTERRUPTED = 130
READER_GONE = 141  # What a shell reports for a program that SIGPIPE ended.


def build_parser() -> "argparse.ArgumentParser":
    import argparse
    import importlib.metadata
    import pkgutil

    from hextools import commands

    parser = argparse.ArgumentParser(
        prog="hextiles", description="Simulate, solve and deploy games for hexagonal tiles."
    )
    version = importlib.metadata.version("hextiles")
    parser.add_argument("--version", action="version", version=f"hextiles {version}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        about = module.__doc__ or ""
        subparser = subparsers.add_parser(found.name, help=about.split("\n")[0], description=about)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    return parser


def main(argv: "Sequence[str] | None" = None) -> int:
    try:
        from hextools.output import OutputLost, guarded_output

        with guarded_output():
            try:
                try:
                    return _run(argv)
                finally:
                    sys.stdout.flush()
            except OutputLost as error:
                if error.reader_gone:  # As after `| head`.
                    return READER_GONE
                print(f"hextiles: stdout cannot be written: {error}.", file=sys.stderr)
                return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(argv: "Sequence[str] | None") -> int:
    from hexsim.inputs import stuck
    from hexsim.inputs.errors import InputError
    from hextools.output import game_warnings_shown

    args = build_parser().parse_args(argv)
    stuck.last_resort = _exit_from_stuck_game
    try:
        with game_warnings_shown():
            exit_code: int = args.run(args)
    except InputError as error:
        print(f"hextiles: {error}", file=sys.stderr)
        return BAD_INPUT
    finally:
        stuck.last_resort = None
    return exit_code


def _exit_from_stuck_game(file: str, line: int) -> None:
    """Ends the process from the watchdog's thread, when a game is stuck in the main one."""
    import os

    message = "this does not return and cannot be interrupted. Look for a call that waits"
    print(f"hextiles: {file}, line {line}: {message}.", file=sys.stderr, flush=True)
    os._exit(BAD_INPUT)
