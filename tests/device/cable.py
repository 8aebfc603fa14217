"""Runs a `UnixTile` in real time, with its USB behind a pseudo-terminal."""

import os
import pty
import select
import threading
import time
import tty
from contextlib import suppress

STEP_MS = 2


class Cable:
    """The path `port` exists only inside the `with` block. `run(ms)` lets the tile's time pass."""

    def __init__(self, tile, port, run=None):
        self.tile, self.port = tile, str(port)
        self._run = run or tile.run

    def __enter__(self):
        master, slave = pty.openpty()
        tty.setraw(slave)
        os.set_blocking(master, False)
        os.symlink(os.ttyname(slave), self.port)
        self._unplugging = threading.Event()
        self._thread = threading.Thread(target=self._carry, args=(master, slave), daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._unplugging.set()
        self._thread.join()

    def _carry(self, master, slave):
        tile = self.tile
        tile.printed.clear()
        due_s = time.monotonic()
        while not self._unplugging.is_set():
            due_s = max(due_s + STEP_MS / 1000, time.monotonic() - 0.05)
            self._run(STEP_MS)
            with suppress(BlockingIOError):
                del tile.printed[: os.write(master, tile.printed)]
            if select.select([master], [], [], 0)[0]:
                tile.type(os.read(master, 4096))
            time.sleep(max(0, due_s - time.monotonic()))
        os.unlink(self.port)
        os.close(master)
        os.close(slave)
