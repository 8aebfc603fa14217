"""Runs in MicroPython: a flash chip kept in a file, under real littlefs."""

import ffi
import vfs
from messages import BLOCK_BYTES, FLASH_BLOCKS, POWER_FAILED

BLOCK_COUNT, BLOCK_SIZE, ERASE = 4, 5, 6
PROT_READ = MAP_SHARED = 1
# The W25Q16JV's typical times.
ERASE_US, PAGE_US, PAGE_BYTES = 45_000, 400, 256
# This stands for the work of opening and loading files, so that a start takes as long as on a chip.
READ_US = 200


class Flash:
    """Time passes half-way through each write, so a power cut then leaves it half done."""

    def __init__(self, image, world=None):
        self._image = image
        self._world = world
        self._erased = b"\xff" * PAGE_BYTES
        # A start makes thousands of reads, which are much cheaper from a mapping of the file.
        libc = ffi.open(None)
        mmap = libc.func("l", "mmap", "lliiil")
        size = FLASH_BLOCKS * BLOCK_BYTES
        self._address = mmap(0, size, PROT_READ, MAP_SHARED, image.fileno(), 0)
        self._memcpy = libc.func("v", "memcpy", "pll")

    def readblocks(self, block, buffer, offset=0):
        self._memcpy(buffer, self._address + block * BLOCK_BYTES + offset, len(buffer))
        world = self._world
        if world and world.flash_takes_time:
            world.now_us += READ_US  # The next write or clock reading catches up with it.

    def writeblocks(self, block, data, offset=0):
        half = len(data) // 2
        self._image.seek(block * BLOCK_BYTES + offset)
        self._image.write(data, half)
        self._take(PAGE_US * len(data) // PAGE_BYTES)
        self._image.write(data, half, len(data) - half)

    def ioctl(self, request, block):
        if request == ERASE:
            self._image.seek(block * BLOCK_BYTES)
            for at in range(0, BLOCK_BYTES, PAGE_BYTES):
                if at == BLOCK_BYTES // 2:
                    self._take(ERASE_US)
                self._image.write(self._erased)
        return FLASH_BLOCKS if request == BLOCK_COUNT else BLOCK_BYTES * (request == BLOCK_SIZE)

    def _take(self, us):
        world = self._world
        if not world:
            return
        if world.writes_until_cut:
            world.writes_until_cut -= 1
            if not world.writes_until_cut:
                world.stop(POWER_FAILED)
        if world.flash_takes_time:
            world.stall(us)


def mount(flash):
    """As a Pico does at its start, which formats a flash that it cannot mount."""
    try:
        files = vfs.VfsLfs2(flash, readsize=PAGE_BYTES, progsize=PAGE_BYTES, mtime=False)
    except OSError:
        vfs.VfsLfs2.mkfs(flash, progsize=PAGE_BYTES)
        files = vfs.VfsLfs2(flash, readsize=PAGE_BYTES, progsize=PAGE_BYTES, mtime=False)
    vfs.umount("/")
    vfs.mount(files, "/")
