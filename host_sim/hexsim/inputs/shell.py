"""Writes a path into a command that is printed for someone to paste."""

import shlex
import sys


def shell_word(text: str) -> str:
    """The text as one word of a shell command, with quotes if it needs them.

    Windows' command prompt knows only double quotes, and no file's name there can hold one.
    """
    quoted = shlex.quote(text)
    return f'"{text}"' if sys.platform == "win32" and quoted != text else quoted
