"""Serves a built site on loopback, for `hextiles site --serve`."""

import contextlib
import functools
import http.server
from pathlib import Path
from typing import ClassVar

from hexsim.inputs.errors import InputError

# A browser stores the editor's files separately for each port, so the port should not vary.
USUAL_PORT = 8639


class _Handler(http.server.SimpleHTTPRequestHandler):
    # The default asks the system for these types, and Windows often calls a script plain text.
    extensions_map: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        ".html": "text/html; charset=utf-8",
        ".js": "text/javascript",
        ".css": "text/css",
        ".json": "application/json",
        ".svg": "image/svg+xml",
        ".md": "text/plain; charset=utf-8",
        ".bin": "application/octet-stream",
    }

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # The browser has left the page.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Log nothing. Each visit makes some fifty requests, which are of no interest."""


def open_server(folder: Path, port: int | None) -> http.server.ThreadingHTTPServer:
    """With no port it takes the usual one, or any other if that is in use."""
    handler = functools.partial(_Handler, directory=str(folder))
    try:
        address = ("127.0.0.1", USUAL_PORT if port is None else port)
        return http.server.ThreadingHTTPServer(address, handler)
    except OSError as error:
        if port is None:
            return open_server(folder, 0)
        raise InputError(
            f"cannot listen on port {port}: {error.strerror}. Choose another with --port."
        ) from None
