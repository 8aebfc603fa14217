"""One open page: the messages that it may send, and what it has asked to see.

A message is a JSON object with a `type` and exactly the fields that `MESSAGES` lists.
"""

import json
from typing import Any

from hexcore.player.button import HOLD_MS
from hexcore.rules.gestures import CLICK, HOLD, LONG_PRESS, LONG_PRESS_MS
from hexsim.inputs.errors import InputError, quoted
from hexsim.inputs.layouts import parse_layout
from hexsim.inputs.steps import FAULT_VERBS, PRESS_MS, parse_step
from hexsim.solver.advice import level_named
from hexsim.web.realtime.pace import SPEEDS
from hexsim.web.realtime.simulation import Actor
from hexsim.web.session.guard import stop_on_error
from hexsim.web.session.table_session import Session
from hexsim.web.views.status import why_no_hint

MAX_MESSAGE_BYTES = 16_384
MESSAGES: dict[str, dict[str, tuple[type, ...]]] = {
    "down": {"tile": (int,), "since_ms": (int,)},
    "up": {"tile": (int,), "held_ms": (int,)},
    "step": {"text": (str,)},
    "start": {"game": (str,), "options": (dict,), "layout": (str, type(None))},
    "start_with_seats": {
        "game": (str,),
        "options": (dict,),
        "layout": (str, type(None)),
        "seats": (list,),
        "skill": (str,),
    },
    "computer": {"players": (list,), "level": (str,)},
    "teach": {"tile": (int,)},
    "restart": {},
    "undo": {},
    "hint": {},
    "pace": {"paused": (bool,), "speed": (int, float)},
    "single_step": {},
    "stop_watching": {},
    "skip_to_end": {},
    "stop_undo": {},
    "leave_menu": {},
    "look": {"sparks": (bool,), "tile": (int, type(None)), "heartbeats": (bool,)},
}
# Any other message waits for an undo to finish, since it could change what is being taken back.
_NEVER_DEFERRED = ("look", "pace", "stop_undo")
_HANDLING_VERBS = ("lift", "move", "turn", "add", "remove", "reboot")
_MAX_PLAYERS = 6
_LONGEST_PRESS_MS = 15_000  # A longer press would be the same gesture.


class Client:
    def __init__(self, session: Session) -> None:
        self.shows_datagrams = False
        self.inspected: int | None = None
        self.heartbeats = False
        self._session = session
        self._sim = session.sim
        self._pressed: set[int] = set()
        self._held_back: set[int] = set()  # Presses that began in the computer's turn.
        self._carried: set[int] = set()

    def handle(self, text: str) -> None:
        """Act on a message, or raise InputError and change nothing.

        A message of the type "x" is handled by the method `_on_x`.
        """
        kind, fields = _parse(text)
        if self._session.undoing and kind not in _NEVER_DEFERRED:
            self._session.defer(lambda: self.handle(text))
            return
        self._follow_table()
        with stop_on_error(self._sim, passing=InputError):
            getattr(self, f"_on_{kind}")(**fields)

    def leave(self) -> None:
        """The page has closed, so release its buttons and put back the tiles that it carried."""
        self._follow_table()
        sim = self._sim
        for number in self._pressed:
            sim.release(number)
        for tile in sim.tiles:
            if tile.layer and tile.number in self._carried:
                q, r = sim.place_of(tile)
                with stop_on_error(sim):
                    sim.do(parse_step(f"move {tile.number} to {q},{r}"), Actor.SETUP)

    def _follow_table(self) -> None:
        """If the table has been replaced, forget this page's presses and drags on the old one."""
        if self._sim is not self._session.sim:
            self._sim = self._session.sim
            self._pressed.clear()
            self._held_back.clear()
            self._carried.clear()

    def _on_down(self, tile: int, since_ms: int) -> None:
        if tile not in self._sim.table.tiles:
            raise InputError(f"There is no tile {quoted(tile)}.")
        if self._would_move_for_computer(tile, CLICK):
            # A click must not move for the computer, but a longer press may be allowed. So the
            # decision waits for the release.
            self._held_back.add(tile)
            return
        self._press(tile, since_ms)

    def _would_move_for_computer(self, tile: int, gesture: int) -> bool:
        session = self._session
        return session.guarded(
            lambda: session.computer.would_move_for_it(self._sim, tile, gesture), False
        )

    def _press(self, tile: int, since_ms: int) -> None:
        session = self._session
        session.stop_playback()
        self._pressed.add(tile)
        # Presses made during a pause happen together, which is how to stage a clash.
        self._sim.press(tile, _duration(since_ms), in_turn=not session.pace.paused)

    def _on_up(self, tile: int, held_ms: int) -> None:
        if tile in self._held_back and tile in self._sim.table.tiles:
            self._held_back.remove(tile)
            gesture = HOLD if held_ms > HOLD_MS else LONG_PRESS
            if held_ms < LONG_PRESS_MS or self._would_move_for_computer(tile, gesture):
                raise InputError("It is the computer's turn.")
            self._press(tile, 0)
        if tile in self._pressed:
            self._pressed.remove(tile)
            self._sim.release(tile, _duration(held_ms))

    def _on_step(self, text: str) -> None:
        step = parse_step(text)
        tiles = self._sim.table.tiles
        if step.verb == "reboot" and any(n in tiles and tiles[n].guest for n in step.tiles):
            raise InputError("That tile is a real board. Unplug it to start it again.")
        if step.verb in _HANDLING_VERBS:
            self._session.stop_playback()
        elif step.verb not in FAULT_VERBS:
            raise InputError(f"The page cannot send the step {quoted(text)}.")
        if self._session.crash:
            raise InputError("The table has stopped. Mend the game, or press Restart or Undo.")
        self._sim.do(step)
        if step.verb == "lift":
            self._carried.update(step.tiles)
        elif step.verb == "move":
            self._carried.difference_update(step.tiles)

    def _on_start(self, game: str, options: dict[str, object], layout: str | None) -> None:
        self._session.start(game, options, None if layout is None else parse_layout(layout))

    def _on_start_with_seats(
        self,
        game: str,
        options: dict[str, object],
        layout: str | None,
        seats: list[object],
        skill: str,
    ) -> None:
        self._session.start(
            game, options, None if layout is None else parse_layout(layout), seats, skill
        )

    def _on_computer(self, players: list[object], level: str) -> None:
        numbers = {n for n in players if type(n) is int and 1 <= n <= _MAX_PLAYERS}
        if len(numbers) < len(players):
            raise InputError("Give players from 1 to 6.")
        self._session.computer.take_seats(numbers, level_named(level))

    def _on_teach(self, tile: int) -> None:
        self._session.stop_playback()
        self._session.teach(tile)

    def _on_restart(self) -> None:
        self._session.restart()

    def _on_undo(self) -> None:
        self._session.undo()

    def _on_stop_undo(self) -> None:
        self._session.stop_undoing()

    def _on_leave_menu(self) -> None:
        """A hold on the tile that opened a menu closes it."""
        for tile in self._sim.tiles:
            if tile.core and tile.insight.menu:
                self._session.stop_playback()
                self._sim.press(tile.number)
                self._sim.release(tile.number, PRESS_MS["hold"])

    def _on_hint(self) -> None:
        session = self._session
        reason = session.guarded(lambda: why_no_hint(self._sim, session.computer), None)
        if reason or session.crash:
            raise InputError(reason or "The table has stopped.")
        session.computer.ask_for_hint()

    def _on_pace(self, paused: bool, speed: float) -> None:
        if speed not in SPEEDS:
            raise InputError(f"The speeds are {', '.join(map(str, SPEEDS))}.")
        if paused or speed != 1:
            self._check_time_is_simulated()
        self._session.pace.set(paused, speed)

    def _on_single_step(self) -> None:
        self._check_time_is_simulated()
        if not self._session.crash:
            self._session.pace.step(self._sim)

    def _check_time_is_simulated(self) -> None:
        if self._sim.is_real_time:
            raise InputError("A real board is on the table, so time cannot be stopped or slowed.")

    def _on_stop_watching(self) -> None:
        self._session.stop_playback()

    def _on_skip_to_end(self) -> None:
        if playback := self._session.playback:
            self._session.pace.set(paused=False, speed=self._session.pace.speed)
            playback.skip_to_end()

    def _on_look(self, sparks: bool, tile: int | None, heartbeats: bool) -> None:
        """Choose what the workbench is sent. `sparks` asks for the datagrams in flight."""
        self.shows_datagrams, self.inspected, self.heartbeats = sparks, tile, heartbeats


def _duration(ms: int) -> int:
    return min(max(ms, 0), _LONGEST_PRESS_MS)


def _parse(text: str) -> tuple[str, dict[str, Any]]:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InputError("A message must be one JSON object.")
    kind = fields.pop("type", None)
    if not isinstance(kind, str) or kind not in MESSAGES:
        raise InputError(f"There is no message {quoted(kind)}.")
    wanted = MESSAGES[kind]
    if fields.keys() != wanted.keys() or any(type(fields[k]) not in wanted[k] for k in wanted):
        raise InputError(f"A {kind} message is malformed. Its fields are: {', '.join(wanted)}.")
    return kind, fields
