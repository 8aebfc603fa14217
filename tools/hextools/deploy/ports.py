"""Finds boards among the serial ports, and reads `--port` as `mpremote connect` does."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress

from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from hexsim.inputs.errors import quoted
from hextools.deploy import drives
from hextools.deploy.errors import GET_MICROPYTHON, BoardError

# The USB vendors of MicroPython's RP2040 boards: Raspberry Pi, Adafruit, Pimoroni, SparkFun and
# Pololu. Windows reports its own driver as the manufacturer, so the name alone would not do.
VENDORS = frozenset({0x2E8A, 0x239A, 0x16D0, 0x1B4F, 0x1FFB})
DEBUG_PROBES = frozenset({(0x2E8A, 0x0004), (0x2E8A, 0x000C)})
SHORTCUTS = {"a": "/dev/ttyACM", "u": "/dev/ttyUSB", "c": "COM"}


def _may_be_tile(port: ListPortInfo) -> bool:
    if (port.vid, port.pid) in DEBUG_PROBES:
        return False
    return port.vid in VENDORS or port.manufacturer == "MicroPython"


def find_boards() -> list[str]:
    """The ports that may be tiles. Others are never opened, as that could disturb a device."""
    return [port.device for port in sorted(list_ports.comports()) if _may_be_tile(port)]


def choose_port(spec: str | None) -> str:
    """The port that `--port` names, or with no flag that of the only board."""
    if spec is not None and spec != "auto":
        return _resolve(spec)
    boards = find_boards()
    if not boards:
        raise no_board()
    if len(boards) > 1:
        raise BoardError(
            f"Several boards are attached: {', '.join(boards)}. Say which with --port "
            "(hextiles deploy also takes --all)."
        )
    return boards[0]


def choose_ports(specs: Sequence[str], every: bool) -> list[str]:
    """The ports that `--port` and `--all` name, each once however it was spelled."""
    named = [choose_port(spec) for spec in specs]
    if every:
        named += find_boards()
    unique = {os.path.realpath(port): port for port in reversed(named)}
    return [port for port in dict.fromkeys(named) if port in unique.values()] or [choose_port(None)]


def attached(specs: Sequence[str]) -> list[tuple[str, str | None]]:
    """Those of the named ports that exist now, or with none named every board's.

    Each comes with its USB serial number, since the next tile on a cable gets the same port.
    """
    serials = {port.device.lower(): port.serial_number for port in list_ports.comports()}
    found = find_boards() if not specs or "auto" in specs else []
    for spec in specs:
        with suppress(BoardError):
            port = _resolve(spec)
            if port.lower() in serials or "://" in port or os.path.exists(port):
                found.append(port)
    return [(port, serials.get(port.lower())) for port in found]


def no_board() -> BoardError:
    if drives.find_drives() or drives.unmounted_drive_hint():
        return BoardError(f"A board is in BOOTSEL mode and runs no MicroPython. {GET_MICROPYTHON}")
    message = (
        "No board found. A sleeping tile has its USB off: press its button, then plug it in "
        "again. The cable must carry data, not only charge. "
        "A new board needs MicroPython first: see --uf2 in hextiles deploy --help."
    )
    if others := [port.device for port in sorted(list_ports.comports()) if port.vid is not None]:
        message += f" If the tile is on {' or '.join(others)}, name it with --port."
    return BoardError(message)


def _resolve(spec: str) -> str:
    if spec.startswith("id:"):
        for port in list_ports.comports():
            # Windows gives serial numbers in capitals.
            if (port.serial_number or "").lower() == spec[3:].lower():
                return port.device
        raise BoardError(
            f"No board has the serial number {quoted(spec[3:])}. List them with: mpremote devs"
        )
    if shortcut := re.fullmatch(r"([auc])(\d+)", spec):
        return SHORTCUTS[shortcut[1]] + shortcut[2]
    return spec.removeprefix("port:")
