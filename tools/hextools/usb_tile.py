"""The laptop's end of `hexdevice.loop.usb_faces`: a board that sits on the browser's table."""

import queue
import threading
import time
from contextlib import suppress
from typing import Any, Self

import serial

from hexdevice.loop import usb_faces
from hextools.deploy.board import explain_open_failure
from hextools.deploy.errors import BoardError
from hextools.deploy.ports import choose_port
from hextools.status.counters import counters_in

GREETING_S = 10.0  # Long enough for a tile that is starting.
_JOIN_TABLE, _STATUS = b"\x14", b"?"  # See `hexdevice.loop.console`.
_JOIN_EVERY_S = 0.25  # A board leaves the table unless the request to join keeps coming.
_SILENCE_S = 2.0  # A board that has sent no pixels for this long counts as disconnected.
_ASK_S = 1.0
_MOST_WAITING = 200  # Datagrams from the board. If the table takes none, later ones are dropped.
_LONGEST_LINE = 8192


class UsbTile:
    """Use in a `with`. A thread keeps the port open, and opens it again whenever it comes back."""

    def __init__(self, spec: str) -> None:
        self.name = choose_port(spec)
        self.leds = bytes(18)
        self._spec = spec
        self._heard_s = self._asked_s = -_SILENCE_S
        self._counters: dict[str, object] = {}
        self._sent: queue.Queue[tuple[int, bytes]] = queue.Queue(_MOST_WAITING)
        self._outgoing: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._closing = threading.Event()
        self._thread = threading.Thread(
            target=self._stay_connected, args=(self._open(),), daemon=True
        )

    def __enter__(self) -> Self:
        self._thread.start()
        end_s = time.monotonic() + GREETING_S
        while not self.is_connected:
            if time.monotonic() > end_s:
                self.__exit__()
                raise BoardError(
                    f"No tile answers on {self.name}. Put the current firmware on it with: "
                    "hextiles deploy"
                )
            time.sleep(0.02)
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._thread.join()

    @property
    def is_connected(self) -> bool:
        return time.monotonic() - self._heard_s < _SILENCE_S

    def hear(self, face: int, data: bytes) -> None:
        self._write(face, data[: usb_faces.MOST_BYTES])

    def take_sent(self) -> list[tuple[int, bytes]]:
        return [self._sent.get() for _ in range(self._sent.qsize())]

    def press(self, down: bool) -> None:
        self._write(usb_faces.BUTTON, bytes([down]))

    def start_over(self) -> None:
        self._write(usb_faces.BUTTON, bytes([usb_faces.START_OVER]))

    def counters(self) -> dict[str, object]:
        if self.is_connected and time.monotonic() > self._asked_s + _ASK_S:
            self._asked_s = time.monotonic()
            self._outgoing.put(_STATUS)
        return self._counters

    def _write(self, kind: int, data: bytes) -> None:
        if self.is_connected:  # Otherwise the board may be at its REPL, and take this as typing.
            message = bytearray(2 * len(data) + 3)
            size = usb_faces.wrap(message, kind, bytearray(data), len(data))
            self._outgoing.put(bytes(message[:size]))

    def _open(self) -> Any:
        try:
            return serial.serial_for_url(
                choose_port(self._spec), 115200, timeout=0.001, write_timeout=5, exclusive=True
            )
        except (OSError, ValueError) as error:
            raise explain_open_failure(self.name, error) from None

    def _stay_connected(self, connection: Any) -> None:
        while True:
            with suppress(OSError, BoardError), connection or self._open() as opened:
                self._exchange(opened)
            connection, self._heard_s, self.leds = None, -_SILENCE_S, bytes(18)
            if self._closing.wait(_JOIN_EVERY_S):
                return

    def _exchange(self, connection: Any) -> None:
        reader, text, joined_s = usb_faces.Reader(), bytearray(), 0.0
        while not self._outgoing.empty():  # Discard what was meant for an earlier connection.
            self._outgoing.get()
        while not self._closing.is_set():
            if time.monotonic() > joined_s + _JOIN_EVERY_S:
                joined_s = time.monotonic()
                connection.write(_JOIN_TABLE)
            while not self._outgoing.empty():
                connection.write(self._outgoing.get())
            for byte in connection.read(4096):
                kind = reader.take(byte)
                if kind == usb_faces.TEXT:
                    text.append(byte)
                    if byte == ord("\n") or len(text) > _LONGEST_LINE:
                        self._counters = counters_in(bytes(text)) or self._counters
                        text.clear()
                elif kind != usb_faces.PART:
                    self._handle_message(kind, bytes(reader.data[1 : 1 + reader.size]))

    def _handle_message(self, kind: int, data: bytes) -> None:
        if kind == usb_faces.PIXELS and len(data) == len(self.leds):
            self.leds, self._heard_s = data, time.monotonic()
        elif kind < usb_faces.PIXELS and data:
            with suppress(queue.Full):
                self._sent.put_nowait((kind, data))
