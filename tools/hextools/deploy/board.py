"""One board's raw REPL, through mpremote, with every failure turned into a `BoardError`.

For example:

    with connect(choose_port(args.port)) as board:
        board.run("import gc")
        free_bytes = board.evaluate("gc.mem_free()")
"""

import ast
import errno
import math
import struct
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import serial
from mpremote.transport import TransportError  # type: ignore[import-untyped]
from mpremote.transport_serial import SerialTransport  # type: ignore[import-untyped]

from hexsim.inputs.errors import quoted
from hextools.deploy.errors import GET_MICROPYTHON, BoardError, BoardLost, CodeError

ANSWER_S = 20.0  # The longest silence allowed while code runs, unless the caller knows better.
_LONGEST_ANSWER_BYTES = 3_000_000  # The whole flash, in base 64.
INTERRUPT_TRIES = 8
INTERRUPT_S = 1.0
CTRL_A, CTRL_B, CTRL_C, CTRL_D = b"\x01", b"\x02", b"\x03", b"\x04"
RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n"
# mpremote lets pyserial's OSError through, and raises struct.error when a read comes up short.
LINE_ERRORS = (TransportError, OSError, struct.error)

# A watchdog outlives the program that armed it, and would reset the board in mid-upload. The
# addresses are each chip's WATCHDOG_CTRL through its bit-clearing alias, and bit 30 is ENABLE.
IDENTIFY = """\
import sys
try:
    import machine
except ImportError:
    machine = None
about = sys.implementation
chip = getattr(about, '_machine', sys.platform)
for name, address in (('RP2040', 0x4005B000), ('RP2350', 0x400DB000)):
    if about.name == 'micropython' and name in chip:
        machine.mem32[address] = 1 << 30
print(repr((about.name, tuple(about.version[:3]), sys.platform, chip, getattr(about, '_mpy', 0),
    machine.unique_id() if hasattr(machine, 'unique_id') else b'', hasattr(machine, 'reset'))))
"""
USE_FIRMWARE = """\
import sys
with open('hextiles/slot') as pointer:
    sys.path.insert(0, 'hextiles/' + pointer.read().strip())
"""


class _Transport(SerialTransport):  # type: ignore[misc]
    def read_until(
        self,
        min_num_bytes: int,
        ending: bytes,
        timeout: float | None = 10,
        data_consumer: Callable[[bytes], None] | None = None,
        timeout_overall: float | None = None,
    ) -> bytes:
        """Like mpremote's, but it also gives up on a device that never stops sending.

        mpremote checks `timeout_overall` only while no bytes arrive. So this passes it a consumer
        that checks the time and the size at every byte, and raises an exception to end the read.
        """
        end_s = time.monotonic() + (timeout_overall or math.inf)
        heard = bytearray()
        count = 0

        def consume(byte: bytes) -> None:
            nonlocal count
            count += 1
            if data_consumer:
                data_consumer(byte)
                heard.clear()
            heard.extend(byte)
            if heard.endswith(ending) or time.monotonic() > end_s or count > _LONGEST_ANSWER_BYTES:
                raise _StopReading

        with suppress(_StopReading):
            super().read_until(min_num_bytes, ending[-1:], timeout, consume, timeout_overall)
            while heard.endswith(ending[-1:]):  # Only the last byte matched, so read on.
                before = count
                super().read_until(min_num_bytes, ending[-1:], timeout, consume, timeout_overall)
                if count == before:
                    break
        return bytes(heard)


class _StopReading(Exception):
    """Ends mpremote's `read_until` from inside its consumer."""


@dataclass(frozen=True)
class BoardIdentity:
    """What a board says about itself."""

    runtime: str
    version: tuple[int, ...]
    platform: str
    chip: str
    mpy: int  # sys.implementation._mpy: the .mpy format and the architecture that it loads.
    unique_id: bytes
    can_reset: bool  # MicroPython on a desktop cannot: it exits instead.

    @property
    def is_tile_chip(self) -> bool:
        return "RP2040" in self.chip or ("RP2350" in self.chip and "RISCV" not in self.chip)

    @property
    def has_radio(self) -> bool:
        return any(name in self.chip for name in ("Pico W", "Pico 2 W", "Pico2 W"))


class BoardConnection:
    """The raw REPL of a board whose program has been stopped. Get one from `connect`."""

    def __init__(self, port: str, transport: Any) -> None:
        self.port = port
        self._transport = transport
        self._interrupt()
        self.identity = BoardIdentity(*self._literal(self.run(IDENTIFY)))
        if self.identity.runtime != "micropython":
            raise BoardError(
                f"The board on {port} runs {quoted(self.identity.runtime)}, not MicroPython. "
                + GET_MICROPYTHON
            )
        if self.identity.can_reset:
            # In the raw REPL this stops timers and frees the heap, and does not run main.py.
            with self._detecting_loss():
                transport.enter_raw_repl(soft_reset=True, timeout_overall=ANSWER_S)
            self.run("import os\nos.chdir('/')")

    def run(
        self, code: str, on_line: Callable[[str], None] | None = None, silence_s: float = ANSWER_S
    ) -> str:
        """Runs code and returns what it printed. `on_line` gets each line as it is printed."""
        lines: list[str] = []
        pending = bytearray()

        def consume(byte: bytes) -> None:
            if byte == b"\n" or (byte == CTRL_D and pending):
                lines.append(pending.decode(errors="replace").rstrip("\r"))
                pending.clear()
                if on_line:
                    on_line(lines[-1])
            elif byte != CTRL_D:
                pending.extend(byte)

        with self._detecting_loss():
            _, traceback = self._transport.exec_raw(code, silence_s, consume)
        if traceback:
            raise CodeError(self.port, traceback.decode(errors="replace"))
        return "\n".join(lines)

    def evaluate(self, expression: str, silence_s: float = ANSWER_S) -> Any:
        """The value of an expression, which must be made of literals."""
        return self._literal(self.run(f"print(repr({expression}))", silence_s=silence_s))

    def use_firmware(self) -> None:
        """Lets later code import the `hexcore` and `hexdevice` that were deployed."""
        try:
            self.run(USE_FIRMWARE)
        except CodeError:
            raise BoardError(
                f"The board on {self.port} has no Hextiles firmware. Run: hextiles deploy"
            ) from None

    def release(self) -> None:
        """Leaves the raw REPL and starts the board's main.py again."""
        with suppress(*LINE_ERRORS):
            self._transport.serial.write(CTRL_C)
            time.sleep(0.1)  # An interrupt discards whatever was typed just after it.
            self._transport.exit_raw_repl()
            self._transport.read_until(1, b">>> ", timeout=INTERRUPT_S, timeout_overall=ANSWER_S)
            if self.identity.can_reset:
                self._transport.serial.write(CTRL_D)
                self._transport.read_until(1, b"soft reboot", INTERRUPT_S, None, ANSWER_S)

    def _interrupt(self) -> None:
        """Stops the running program. One Ctrl-C is not enough for one that catches it."""
        connection = self._transport.serial
        connection.timeout = INTERRUPT_S
        with self._detecting_loss():
            for _ in range(INTERRUPT_TRIES):
                # A write times out if nothing on the board is reading. That try then fails.
                with suppress(serial.SerialTimeoutException):
                    connection.write(b"\r" + CTRL_C)
                    time.sleep(0.05)
                    connection.reset_input_buffer()
                    connection.write(b"\r" + CTRL_A)
                heard = self._transport.read_until(
                    1, RAW_BANNER, timeout=INTERRUPT_S, timeout_overall=INTERRUPT_S
                )
                if heard.endswith(RAW_BANNER):
                    break
            else:
                raise BoardError(
                    f"No MicroPython answers on {self.port}. If this is a tile, unplug it, switch "
                    f"it off and try again. If it runs other firmware: {GET_MICROPYTHON}"
                )
            # A slow board may still be answering the earlier tries. So have it print a marker, and
            # discard all that comes before. The marker is split so that an echo cannot match it.
            connection.timeout = ANSWER_S
            connection.write(b"print('in' + ' step')" + CTRL_D)
            self._transport.read_until(1, b"in step", timeout=ANSWER_S, timeout_overall=ANSWER_S)
            self._transport.follow(ANSWER_S)

    def _literal(self, printed: str) -> Any:
        try:
            return ast.literal_eval(printed.rpartition("\n")[2])
        except (SyntaxError, ValueError):
            raise BoardLost(
                f"The board on {self.port} answered {quoted(printed)}, which makes no sense. "
                "Close any other program that uses the port, and try again."
            ) from None

    @contextmanager
    def _detecting_loss(self) -> Iterator[None]:
        try:
            yield
        except LINE_ERRORS as error:
            raise BoardLost(
                f"The board on {self.port} stopped answering. Check the cable and try again."
            ) from error


@contextmanager
def connect(port: str) -> Iterator[BoardConnection]:
    """Stops a board's program for the length of the block, and starts it again afterwards."""
    transport = _open(port)
    try:
        board = BoardConnection(port, transport)
        try:
            yield board
        finally:
            board.release()
    finally:
        with suppress(*LINE_ERRORS):
            transport.close()
        with suppress(*LINE_ERRORS):
            transport.serial.close()  # mpremote's close() fails before this if the board is gone.


def _open(port: str) -> Any:
    try:
        try:
            transport = _Transport(port)
        except TransportError:
            # mpremote drops the reason, so ask pyserial again.
            serial.serial_for_url(port, baudrate=115200, exclusive=True).close()
            transport = _Transport(port)
    except (TransportError, OSError, ValueError) as error:
        raise explain_open_failure(port, error) from None
    if not port.startswith("rfc2217:"):  # pyserial has no write timeout for that protocol.
        transport.serial.write_timeout = ANSWER_S / 4
    return transport


def explain_open_failure(port: str, error: Exception, platform: str = sys.platform) -> BoardError:
    number = getattr(error, "errno", None)
    # On Windows pyserial gives only text, and "access is denied" there means that it is in use.
    windows = platform == "win32"
    if number in (errno.EBUSY, errno.EAGAIN) or (windows and "PermissionError" in str(error)):
        return BoardError(
            f"{port} is busy: another program has it open. Close Thonny, mpremote or any serial "
            "monitor, and try again."
        )
    if number in (errno.EACCES, errno.EPERM):
        return BoardError(
            f"You have no permission to open {port}. Join the group that owns it (on Debian and "
            "Ubuntu: sudo usermod -aG dialout $USER), then log out and in again."
        )
    if number == errno.ENOENT or (windows and "FileNotFoundError" in str(error)):
        return BoardError(
            f"There is no port {quoted(port)}. Plug the tile in, or list the ports with: "
            "mpremote devs"
        )
    return BoardError(
        f"Cannot open {quoted(port)} as a serial port ({error}). List the ports with: mpremote devs"
    )
