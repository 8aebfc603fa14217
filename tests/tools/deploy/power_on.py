"""Runs in MicroPython: starts it as a board does, on littlefs, with the flash kept in a file.

Arguments: a folder, and "main" to run main.py. Every write to the flash is also added to a
journal, from which `replay_cuts.py` rebuilds the flash as it was at any moment.
"""

import select
import struct
import sys

import vfs

BLOCK = 4096
ERASE, BLOCK_COUNT, BLOCK_SIZE = 6, 4, 5


class FileFlash:
    def __init__(self, folder):
        self.image = open(folder + "/flash", "r+b")  # noqa: SIM115
        self.journal = open(folder + "/journal", "ab")  # noqa: SIM115
        self.blocks = self.image.seek(0, 2) // BLOCK

    def readblocks(self, block, buffer, offset=0):
        self.image.seek(block * BLOCK + offset)
        self.image.readinto(buffer)

    def writeblocks(self, block, data, offset=0):
        self.journal.write(struct.pack("<II", block * BLOCK + offset, len(data)) + data)
        self.image.seek(block * BLOCK + offset)
        self.image.write(data)

    def ioctl(self, request, block):
        if request == ERASE:
            self.writeblocks(block, b"\xff" * BLOCK)
        return {BLOCK_COUNT: self.blocks, BLOCK_SIZE: BLOCK}.get(request, 0)


class Machine:
    """The parts of `machine` that a deploy and the tests' firmware use."""

    def __init__(self, folder):
        self.folder = folder
        self.keys = select.poll()
        self.keys.register(sys.stdin, select.POLLIN)

    def unique_id(self):
        return self.folder.encode()

    def reset(self):
        sys.exit()

    def idle(self):
        """A board's USB interrupt turns Ctrl-C into an exception. Here a busy loop must ask."""
        if self.keys.poll(10) and sys.stdin.buffer.read(1) in (b"\x03", b""):
            raise KeyboardInterrupt


def power_on(folder, run_main):
    flash = FileFlash(folder)
    try:
        files = vfs.VfsLfs2(flash, progsize=256)
    except OSError:
        vfs.VfsLfs2.mkfs(flash, progsize=256)
        files = vfs.VfsLfs2(flash, progsize=256)
    vfs.umount("/")
    vfs.mount(files, "/")
    sys.path[:] = ["", ".frozen", "/lib"]
    sys.modules["machine"] = Machine(folder)
    if run_main and "main.py" in [entry[0] for entry in files.ilistdir("/")]:
        with open("main.py") as main:
            exec(main.read(), {"__name__": "__main__"})


power_on(sys.argv[1], sys.argv[2] == "main")
