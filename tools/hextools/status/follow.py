"""Shows what a tile prints while it plays on."""

import codecs
import re
import time
from collections.abc import Callable

from hextools.deploy.errors import BoardError
from hextools.status.counters import open_port

RETRY_S = 0.5
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # A terminal would obey these.


def follow(port: str, show: Callable[[str], None], note: Callable[[str], None]) -> None:
    """Only Ctrl-C ends it. `note` is told when the tile goes, as at a reset, and comes back."""
    connection = open_port(port)
    note(f"Showing what the tile on {port} prints. Ctrl-C ends this.")
    while True:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        try:
            with connection:
                while True:
                    text = decoder.decode(connection.read(max(1, connection.in_waiting)))
                    show(_CONTROL.sub("?", text.replace("\r", "")))
        except OSError:
            note("The tile has gone. Waiting for it to come back.")
        while True:
            time.sleep(RETRY_S)
            try:
                connection = open_port(port)
            except BoardError:
                continue
            note("The tile is back.")
            break
