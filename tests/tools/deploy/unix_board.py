"""A board on a serial port: real MicroPython and real littlefs behind a pseudo-terminal."""

import ast
import os
import pty
import select
import subprocess
import threading
import time
import tty
from pathlib import Path

from tests import toolchain

POWER_ON = Path(__file__).with_name("power_on.py")
PICO_FLASH_BLOCKS = 352
RAW_SOFT_RESET = b"OK\r\n"


class UnixBoard:
    """`port` is a link that exists while the board is plugged in.

    `heard` and `said` hold the bytes that went to it and came from it. A test may set `tamper`, to
    change bytes on their way in, and `pull_plug_when`, to cut the power when it returns True.
    """

    def __init__(self, folder, blocks=PICO_FLASH_BLOCKS):
        folder.mkdir()
        self.folder = folder
        self.port = str(folder / "port")
        self.flash, self.journal = folder / "flash", folder / "journal"
        self.flash.write_bytes(b"\xff" * 4096 * blocks)
        self.heard = bytearray()
        self.said = bytearray()
        self.tamper = lambda data: data
        self.pull_plug_when = lambda: False
        self._thread = None

    def plug_in(self):
        master, slave = pty.openpty()
        tty.setraw(slave)
        os.set_blocking(master, False)
        self.heard.clear()
        self.said.clear()
        self._unplugging = threading.Event()
        self._thread = threading.Thread(target=self._relay, args=(master, slave), daemon=True)
        os.symlink(os.ttyname(slave), self.port)
        self._thread.start()
        return self

    def unplug(self):
        if self._thread:
            self._unplugging.set()
            self._thread.join()
            self._thread = None

    def wait_until_it_says(self, words):
        deadline = time.monotonic() + 60
        while words not in self.said:
            assert time.monotonic() < deadline, bytes(self.said[-500:])
            time.sleep(0.01)

    def offline(self, code, mode="repl"):
        """What code prints on the board after a power cut. The board is left unplugged."""
        self.unplug()
        script = POWER_ON.read_text() + code
        command = [toolchain.micropython(), "-c", script, self.folder, mode]
        done = subprocess.run(command, capture_output=True, text=True, input="", timeout=60)
        return (done.stdout + done.stderr).strip()

    def boot(self):
        return self.offline("", "main")

    def files(self):
        listing = self.offline(
            "import os\n"
            "found, folders = {}, ['']\n"
            "for folder in folders:\n"
            "    for name, kind, *_ in os.ilistdir(folder + '/'):\n"
            "        path = folder + '/' + name\n"
            "        if kind == 0x4000: folders.append(path)\n"
            "        else: found[path] = open(path, 'rb').read()\n"
            "print(found)"
        )
        return ast.literal_eval(listing)

    def put(self, files):
        code = "import os\n"
        for path, data in files.items():
            for parent in reversed(Path(path).parents[:-1]):
                code += f"try: os.mkdir({str(parent)!r})\nexcept OSError: pass\n"
            code += f"with open({path!r}, 'wb') as file: file.write({data!r})\n"
        assert self.offline(code) == ""

    def _start(self, raw):
        mode = "repl" if raw else "main"
        process = subprocess.Popen(
            [toolchain.micropython(), "-i", "-c", POWER_ON.read_text(), self.folder, mode],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
            env={},
        )
        if raw:
            process.stdin.write(b"\x01")
        return process

    def _relay(self, master, slave):
        process = self._start(raw=False)
        unsent = bytearray()
        while not self._unplugging.is_set() and not self.pull_plug_when():
            writers = [master] if unsent else []
            readable, writable, _ = select.select([master, process.stdout], writers, [], 0.02)
            if process.stdout in readable:
                data = process.stdout.read(4096)
                if not data:  # The unix port exits where a board would soft-reset.
                    process.communicate()
                    process = self._start(raw=self.said.endswith(RAW_SOFT_RESET))
                    data = b"MPY: soft reboot\r\n"
                self.said += data
                unsent += data
            elif master in readable:
                data = self.tamper(os.read(master, 4096))
                self.heard += data
                try:
                    process.stdin.write(data)
                except BrokenPipeError:
                    continue
            if writable:
                del unsent[: os.write(master, unsent)]
        process.kill()
        process.communicate()
        os.unlink(self.port)
        os.close(master)
        os.close(slave)
