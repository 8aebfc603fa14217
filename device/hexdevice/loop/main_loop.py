"""The main loop: carries bytes, the button and light between the hardware and the core.

A turn allocates nothing, unless the core loads a part or saves the game. What is left to do after
that, or for USB, is done by `idle_tasks`, between turns that have nothing else in them.
"""

import machine
from utime import sleep_ms, ticks_add, ticks_diff, ticks_ms, ticks_us

from hexcore.base.heap import WHOLE
from hexcore.base.native import TYPE_CHECKING, const
from hexcore.cluster.sleep import LISTEN_MS, NAP_MS
from hexcore.comms.wire import ENVELOPE_BYTES, LENGTH_AT
from hexcore.tile import Tile
from hexdevice.drivers.debounce import Debouncer
from hexdevice.drivers.hardware import Hardware
from hexdevice.drivers.pixels import DARK
from hexdevice.drivers.power import NEW_FIRMWARE
from hexdevice.loop.heap import Heap
from hexdevice.loop.idle_tasks import IdleTasks
from hexdevice.storage.crash_log import GameTooSlow
from hexdevice.updates.bundle_store import FlashBundleStore

if TYPE_CHECKING:
    from typing import Any

TRIAL_OVERDUE = const(5)  # A reason for the loop to end, beside those in `drivers.power`.

_DRAW_MS = const(20)
_DOZE_MS = const(25)  # A nap is cut into these, to catch the shortest press of a finger.
_LAST_BYTE_MS = const(3)  # At the slowest baud rate, with a tick to spare.
_EAGER_TURNS = const(4)  # The loop sleeps only after this many empty turns, as more bytes may come.
# A step for bytes in the middle of a frame could still be running when the frame ends, and would
# delay passing a move on. So it is put off for this long, by which time a move has ended.
_MID_FRAME_MS = const(5)
# An idle task waits at most this many drawn frames, because a live game may leave no turn empty.
_TASK_PATIENCE = const(2)
_SLOW_TURN_MS = const(100)  # Neighbours' requests time out during a turn that is longer than this.
_MOST_SLOW_MS = const(3000)  # A game is stopped once `slow_ms` passes this.
_WARNING_MS = const(8192)  # A low cell is shown once in this time,
_WINK_MS = const(300)  # for this long.
_LOW_CELL = b"\xff\xa0\x00" + bytes(15)
_STIR_MASK = const(0x7FFF)


class Loop:
    def __init__(
        self,
        tile: Tile,
        hardware: Hardware,
        watchdog: machine.WDT,
        idle_tasks: IdleTasks,
        heap: Heap,
        store: FlashBundleStore,
    ) -> None:
        self.tile = tile
        self.hardware = hardware
        self.heap = heap
        self._attach(hardware.faces, hardware.pixels, hardware.button)
        self.button = Debouncer()
        self.watchdog = watchdog
        self.store = store
        self.idle_tasks = idle_tasks
        self.step_at = self.draw_at = self.nap_at = self.check_at = ticks_ms()
        self.worst_us = 0
        self.task_frames = 0  # For how many frames an idle task has been waiting.
        self.ending = 0
        self.slow_ms = 0  # The time spent in slow turns, less that of the frames since.

    def _attach(self, faces: "Any", pixels: "Any", button_pin: "Any") -> None:
        self.faces = faces
        self.routes = [(1 << f.number, f, self.tile.frames[f.number]) for f in faces.each]
        self.pixels = pixels
        self.button_pin = button_pin
        self.at_table = faces is not self.hardware.faces
        self.unsent = 0  # Faces whose frame waits for the one before it to leave.

    def run(self) -> int:
        """Returns why it ended, for `shutdown`."""
        self.idle_tasks.do_one(0)
        empty_turns = 0
        while not self.ending:
            if self.task_frames and self.idle_tasks.must_finish():
                self.task_frames = int(self.idle_tasks.do_one(self.worst_us))
            elif self.turn():
                empty_turns = 0
                if self.task_frames > _TASK_PATIENCE:
                    self.task_frames = int(self.idle_tasks.do_one(self.worst_us))
            elif self.task_frames:
                self.task_frames = int(self.idle_tasks.do_one(self.worst_us))
            elif empty_turns < _EAGER_TURNS:
                empty_turns += 1
            else:
                sleep_ms(1)  # With the processor stopped. DMA goes on listening.
        return self.ending

    def turn(self) -> bool:
        """Does whatever is due, and says whether bytes came or the core took a step."""
        began_us = ticks_us()
        now = ticks_ms()
        tile, button, jobs = self.tile, self.button, self.heap.ended_jobs
        arrivals = tile.arrivals
        busy: bool = self.faces.deliver(tile if self.at_table else arrivals)
        if button.update(now, not self.button_pin.value()):
            tile.stir(began_us & _STIR_MASK)
            self.step_at = now
        elif busy and not arrivals.needs_step and ticks_diff(self.step_at, now) > _MID_FRAME_MS:
            self.step_at = ticks_add(now, _MID_FRAME_MS)
        if arrivals.needs_step or ticks_diff(now, self.step_at) >= 0:
            self.step_at = ticks_add(now, tile.step(now, button.pressed))
            self.unsent |= tile.sending
            busy = True
        if self.unsent:
            self._send()
        # Drawing waits for a turn with nothing else in it, but no longer than a frame.
        drawing = ticks_diff(now, self.draw_at) >= (_DRAW_MS if busy else 0)
        if drawing:
            self._draw(now)
        elif not busy:
            return False
        took_us = ticks_diff(ticks_us(), began_us)
        if took_us > self.worst_us:
            self.worst_us = took_us
        if took_us > 1000 * _SLOW_TURN_MS and jobs == self.heap.ended_jobs:
            self._note_slow_turn(took_us // 1000)
        if drawing:
            self._between_frames(now)
        return busy

    def _note_slow_turn(self, took_ms: int) -> None:
        """The firmware's own slow jobs all end by closing the heap, so this turn was the game's.

        One slow turn does no harm, however long. But a game that takes most of the time in them
        would keep the tile from its button, and from learning the game's next version.
        """
        self.slow_ms += min(took_ms, _MOST_SLOW_MS // 3)
        if self.slow_ms > _MOST_SLOW_MS:
            self.heap.open()
            raise GameTooSlow(
                f"{self.tile.game_name} keeps the tile busy for {took_ms} ms at a time"
            )

    def _send(self) -> None:
        unsent = self.unsent
        for bit, face, frame in self.routes:
            if unsent & bit and face.send(frame, frame[LENGTH_AT] + ENVELOPE_BYTES):
                unsent ^= bit
        self.unsent = unsent

    def _draw(self, now: int) -> None:
        self.draw_at = ticks_add(now, _DRAW_MS)
        tile = self.tile
        tile.render(now)
        if self.hardware.power.is_low and now % _WARNING_MS < _WINK_MS and not tile.asleep:
            tile.leds[WHOLE] = _LOW_CELL
        self.pixels.show(tile.leds)

    def _between_frames(self, now: int) -> None:
        self.watchdog.feed()
        if self.slow_ms:
            self.slow_ms = max(0, self.slow_ms - _DRAW_MS)
        self.task_frames = self.task_frames + 1 if self.idle_tasks.are_waiting() else 0
        if self.idle_tasks.console.at_table != self.at_table:
            self._change_table()
        if ticks_diff(now, self.check_at) >= 0:
            self.check_at = ticks_add(now, 1000)
            self.ending = self.hardware.power.each_second(self.tile.asleep and not self.at_table)
            if not self.ending and self.tile.wants_restart:
                self.ending = NEW_FIRMWARE
            elif not self.ending and self.store.is_trial_overdue():
                self.ending = TRIAL_OVERDUE
        if self.task_frames or self.at_table or not self.tile.may_nap:
            self.nap_at = now
        elif ticks_diff(now, self.nap_at) >= 0 and not self.button.settling:
            self._nap()

    def _change_table(self) -> None:
        hardware = self.hardware
        self.heap.open()
        if self.at_table:
            self._attach(hardware.faces, hardware.pixels, hardware.button)
            self.heap.unload("hexdevice.loop.usb_faces")
        else:
            from hexdevice.loop.usb_faces import UsbFaces

            usb_faces = UsbFaces(self.idle_tasks.console, hardware.pixels, hardware.button)
            self._attach(usb_faces, usb_faces, usb_faces)
        self.heap.close()

    def _nap(self) -> None:
        """PIO stops with the clocks, so an emitter that is lit now would stay lit."""
        if self.unsent or self.faces.have_unsent():
            return
        wake_at = ticks_add(ticks_ms(), NAP_MS)
        self.pixels.show(DARK)
        sleep_ms(_LAST_BYTE_MS)
        self.faces.pause(self.tile)
        left_ms = ticks_diff(wake_at, ticks_ms())
        while left_ms > 0 and self.button.pressed != self.button_pin.value():
            machine.lightsleep(min(left_ms, _DOZE_MS))  # Any USB interrupt ends it early.
            left_ms = ticks_diff(wake_at, ticks_ms())
        self.faces.resume()
        self.nap_at = self.draw_at = ticks_add(ticks_ms(), LISTEN_MS)
