"""Runs the session on the wall clock, and turns it into frames for the pages and for real rings."""

import asyncio
import base64
import json
import time
from collections.abc import Awaitable, Callable

from hexsim.inputs.catalogue import Choice
from hexsim.inputs.errors import InputError
from hexsim.inputs.gamefile import files_stamp
from hexsim.reports.rings import Rings
from hexsim.web.realtime.capture import describe_in_flight
from hexsim.web.session.client import Client
from hexsim.web.session.guard import stop_on_error
from hexsim.web.session.table_session import Session
from hexsim.web.views import table as view

FRAME_S = 1 / 30
_SIMULATING_S = 0.02  # The longest that the simulator runs before the event loop gets a turn.
# Making frames takes at most this share of the time, so a large table shows fewer frames and keeps
# its speed.
_FRAME_SHARE = 0.25
_REAL_BOARD_S = 0.001  # A real board expects its answers within a few milliseconds.
_INSPECTOR_S = 0.2
_FILE_CHECK_S = 0.2


class FrameSender:
    """Sends frames to one page. While a page is slow to take one, it is sent no others."""

    def __init__(self, client: Client, send: Callable[[str], Awaitable[None]]) -> None:
        self.client = client
        self._inspected_at = 0.0
        self._send = send
        self._sending: asyncio.Task[None] | None = None
        self._sent: dict[str, str] = {}

    @property
    def busy(self) -> bool:
        return bool(self._sending and not self._sending.done())

    def is_inspection_due(self, now: float) -> bool:
        if is_due := now >= self._inspected_at + _INSPECTOR_S:
            self._inspected_at = now
        return is_due

    def offer(self, parts: dict[str, str]) -> None:
        """Send those parts, each already JSON, that the page does not have."""
        news = {key: text for key, text in parts.items() if self._sent.get(key) != text}
        if news:
            self._sent |= news
            members = ",".join(f'"{key}":{text}' for key, text in news.items())
            self._sending = asyncio.create_task(self._deliver(f"{{{members}}}"))

    async def _deliver(self, text: str) -> None:
        try:
            await self._send(text)
        except ConnectionError:
            self._sent.clear()


class FrameLoop:
    def __init__(self, session: Session, rings: Rings | None = None) -> None:
        self.session = session
        self.senders: set[FrameSender] = set()
        self.frames = 0
        self._rings = rings
        self._described_offer = (session.offer, self._describe_offer())
        self._file_seen = self._file_loaded = files_stamp(session.offer.path)

    async def run(self) -> None:
        last = frame_due = file_due = time.perf_counter()
        while True:
            now = time.perf_counter()
            behind = self.session.run(now - last, _SIMULATING_S)
            last = now
            if now >= file_due:
                file_due = now + _FILE_CHECK_S
                self._check_file()
            if now >= frame_due:
                began = time.perf_counter()
                self.send_frame(now)
                cost_s = time.perf_counter() - began
                frame_due = now + max(FRAME_S, cost_s / _FRAME_SHARE * (2 if behind else 1))
            rest_s = _REAL_BOARD_S if self.session.real_boards.boards else FRAME_S
            await asyncio.sleep(0 if behind else min(rest_s, frame_due - time.perf_counter()))

    def _check_file(self) -> None:
        """Reload the maker's game if its files have changed.

        An editor may take several writes to save, so two checks in a row must find the same files.
        """
        seen, self._file_seen = self._file_seen, files_stamp(self.session.offer.path)
        if seen == self._file_seen != self._file_loaded:
            self._file_loaded = seen
            self.session.reload()

    def send_frame(self, now: float) -> None:
        session = self.session
        sim = session.sim
        flights = session.capture.take_started(sim.now_ms)
        senders = [sender for sender in self.senders if not sender.busy]
        if not senders and not self._rings:
            return
        self.frames += 1
        leds: list[bytes] = session.guarded(lambda: [t.leds(sim.now_ms) for t in sim.tiles], [])
        self._show_on_rings(leds)
        if self._described_offer[0] is not session.offer:
            self._described_offer = (session.offer, self._describe_offer())
        parts = {
            "offer": self._described_offer[1],
            "state": json.dumps(session.state(), default=str),
            "leds": f'"{base64.b64encode(b"".join(leds)).decode()}"',
            # This changes every second, so that a page hears even from a paused table.
            "pulse": str(int(now)),
            "now_ms": f"{session.pace.shown_ms(sim):.2f}",
        }
        for sender in senders:
            own = dict(parts)
            if sender.client.shows_datagrams:
                own["sparks"] = json.dumps([describe_in_flight(flight) for flight in flights])
            if sender.is_inspection_due(now):
                own["inspector"] = self._inspect(sender.client)
            sender.offer(own)

    def _inspect(self, client: Client) -> str:
        session = self.session
        if tile := session.sim.table.tiles.get(client.inspected or 0):
            datagrams = session.capture.recent(tile.number, client.heartbeats)
            if inside := session.guarded(lambda: view.inspect(tile), None):
                return json.dumps({**inside, "datagrams": datagrams})
        return "null"

    def _describe_offer(self) -> str:
        """The list of games, as JSON. Even a stopped table needs it, so that one can be chosen."""
        with stop_on_error(self.session.sim):
            return json.dumps(view.describe_offer(self.session.offer))
        return json.dumps(view.describe_offer(Choice()))

    def _show_on_rings(self, leds: list[bytes]) -> None:
        if not self._rings:
            return
        try:
            self._rings.show(leds)
        except InputError as error:
            self._rings = None
            self.session.announce(str(error))
