"""Write a Blinks sketch as a live game in Python, to read or to carry on with.

There is no need to translate a sketch in order to play it: every command that takes a game also
takes a sketch. It needs the extra `blinks`.
"""

import argparse
import zlib
from pathlib import Path

from hexsim.blinks import is_sketch, translate_sketch, without_origins
from hexsim.inputs.errors import InputError, quoted
from hexsim.inputs.shell import shell_word

_CHECKSUM_LINE = "# `hextiles translate` replaces this file only while it is unedited. Checksum: "


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sketch", type=Path, metavar="SKETCH", help="a .ino file, or the folder that holds one"
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="the .py file to write (default: stdout)"
    )


def run(args: argparse.Namespace) -> int:
    if not is_sketch(args.sketch):
        raise InputError(
            f"{args.sketch} is not a sketch. Name a .ino file, or the folder that holds one."
        )
    text = _with_checksum(without_origins(translate_sketch(args.sketch)))
    if not args.output:
        print(text, end="")
        return 0
    _write(args.output, text)
    print(f"Wrote {args.output}. To play it:\n")
    print(f"  hextiles play --game {shell_word(args.output.as_posix())}")
    return 0


def _with_checksum(text: str) -> str:
    return f"{text}\n{_CHECKSUM_LINE}{zlib.crc32(text.encode()):08x}\n"


def _is_expendable(path: Path) -> bool:
    """Whether nothing is lost if it is replaced: it is empty, or an unedited translation."""
    if not path.is_file() or not path.stat().st_size:
        return True
    text = path.read_text("utf-8", errors="replace")
    return text == _with_checksum(text.rpartition(f"\n{_CHECKSUM_LINE}")[0])


def _write(path: Path, text: str) -> None:
    try:
        if not _is_expendable(path):
            raise InputError(
                f"{path} is already there, and holds work that would be lost. "
                "Choose another name, or move it."
            )
        path.write_text(text, encoding="utf-8")
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise InputError(f"{quoted(path)} cannot be written: {reason}. Check the folder.") from None
