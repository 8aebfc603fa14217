"""Runs a real command with an emulated chip's USB serial port as a socket on loopback."""

import select
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

STEP_MS = 2
PATIENCE_S = 1200


def python(chip, *arguments, meanwhile=lambda: None):
    """Runs `python ARGUMENTS --port PORT` to its end, while all the emulator's chips run."""
    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor(1) as pool:
        port = f"socket://127.0.0.1:{server.getsockname()[1]}"
        command = [sys.executable, *map(str, arguments), "--port", port]
        result = pool.submit(
            subprocess.run, command, input="", capture_output=True, text=True, timeout=PATIENCE_S
        )
        line, forwarded = None, 0
        while not result.done():
            due = time.monotonic() + STEP_MS / 1000  # An idle chip would outrun the host's clock.
            chip.emulator.run(STEP_MS)
            meanwhile()
            if line and forwarded < len(chip.printed):
                with suppress(ConnectionError):
                    forwarded += line.send(chip.printed[forwarded:])
            if not select.select([line or server], [], [], max(0, due - time.monotonic()))[0]:
                continue
            if not line:
                line, forwarded = server.accept()[0], len(chip.printed)
                line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            elif data := _receive(line):
                chip.type(data)
            else:
                line = line.close()
        if line:
            line.close()
        return result.result()


def hextiles(chip, *arguments, **keywords):
    return python(chip, "-m", "hextools", *arguments, **keywords)


def _receive(line):
    try:
        return line.recv(4096)
    except ConnectionError:
        return b""
