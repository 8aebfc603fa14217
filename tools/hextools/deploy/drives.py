"""Boards in BOOTSEL mode, which show up as a USB drive, and the UF2 files that they take."""

import os
import struct
from pathlib import Path
from typing import NamedTuple

import psutil

from hexsim.inputs.errors import InputError, quoted
from hextools.deploy.errors import GET_MICROPYTHON, BoardError

LINUX_LABEL = Path("/dev/disk/by-label/RPI-RP2")
# Magic, magic, flags, address, payload size, block number, block count, family, payload, magic.
BLOCK = struct.Struct("<8I476sI")
MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
RP2040_FAMILY = 0xE48BFF56
RP2350_ARM_FAMILY = 0xE48BFF59
# By the id in a drive's INFO_UF2.TXT, which is also its label.
CHIPS = {"RPI-RP2": ("RP2040", RP2040_FAMILY), "RP2350": ("RP2350", RP2350_ARM_FAMILY)}
_LARGEST_UF2_BYTES = 33 << 20  # Twice the largest flash, as blocks are half padding.


class _Block(NamedTuple):
    magic: tuple[int, int, int]
    block_count: int
    family: int
    payload: bytes


def _blocks_in(image: bytes) -> list[_Block]:
    """An unfinished block at the end is left out."""
    whole = image[: len(image) - len(image) % BLOCK.size]
    return [
        _Block((first, second, last), count, family, payload[:size])
        for first, second, _, _, size, _, count, family, payload, last in BLOCK.iter_unpack(whole)
    ]


def find_drives() -> list[Path]:
    """Where boards in BOOTSEL mode are mounted."""
    found = []
    for partition in psutil.disk_partitions(all=True):
        kind = partition.fstype.lower()
        if "fat" in kind or kind in ("msdos", "lifs"):  # The last two are macOS's names for FAT.
            found.append(Path(partition.mountpoint))
    return list(filter(_chip_of, found))


def _chip_of(drive: Path) -> tuple[str, int] | None:
    try:
        about = (drive / "INFO_UF2.TXT").read_text(errors="replace")
    except OSError:
        return None
    return next((chip for name, chip in CHIPS.items() if f"Board-ID: {name}" in about), None)


def unmounted_drive_hint() -> str | None:
    """What to do about a board in BOOTSEL mode that Linux sees and has not mounted."""
    labels = [path for path in map(LINUX_LABEL.with_name, CHIPS) if path.exists()]
    if not labels or find_drives():
        return None
    return f"Its drive is not mounted. Mount it with: udisksctl mount -b {labels[0]}"


def read_uf2(path: Path) -> bytes:
    """The file's bytes, if it is a whole MicroPython image for a chip that a tile can have."""
    name = quoted(path.name)
    try:
        with path.open("rb") as file:
            image = file.read(_LARGEST_UF2_BYTES)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from None
    blocks = _blocks_in(image)
    if not blocks or any(block.magic != MAGIC for block in blocks):
        raise InputError(f"{name} is not a UF2 file. {GET_MICROPYTHON}")
    ours = [block for block in blocks if block.family in (RP2040_FAMILY, RP2350_ARM_FAMILY)]
    if not ours:
        raise InputError(
            f"{name} is for another chip than the RP2040 or RP2350 Arm. {GET_MICROPYTHON}"
        )
    if len(ours) < ours[0].block_count:
        raise InputError(f"{name} is cut short. Download it again.")
    if b"MicroPython" not in b"".join(block.payload for block in ours):
        raise InputError(f"{name} does not hold MicroPython. {GET_MICROPYTHON}")
    return image


def flash(drive: Path, image: bytes) -> None:
    """Copies an image to a board, which then restarts and comes back as a serial port."""
    families = {block.family for block in _blocks_in(image)}
    if (chip := _chip_of(drive)) and chip[1] not in families:
        raise BoardError(
            f"The board at {drive} has an {chip[0]}, and the file is for another chip. "
            + GET_MICROPYTHON
        )
    try:
        file = (drive / "firmware.uf2").open("wb")
    except OSError as error:
        raise BoardError(
            f"Cannot write to the board's drive {drive}: {error.strerror}. "
            "Copy the UF2 file there yourself, then run hextiles deploy."
        ) from None
    try:
        with file:
            file.write(image)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        # The board restarts on the last block, before the system has finished with the drive.
        # Whether it took the image shows in whether its port appears.
        return
