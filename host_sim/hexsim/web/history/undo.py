"""Takes back the last thing that a person did, with any moves that an opponent made after it.

The quick way is tried first: the opposite of a rearrangement, or the tiles' own undo gesture. If
there is none, or the tiles then hold something other than they held before, the recorded actions
are replayed on new tiles up to that moment. That is always exact, but takes longer the longer the
table has run, and a real board cannot be replayed.
"""

import time
from collections.abc import Callable, Collection, Generator, Iterator

from hexsim.inputs.errors import InputError
from hexsim.inputs.steps import PRESS_MS
from hexsim.web.history.entries import (
    Checkpoint,
    Entry,
    GameEnded,
    Move,
    Rearrangement,
    TableState,
    lineage,
)
from hexsim.web.history.recorder import History, NewTable
from hexsim.web.realtime.simulation import Actor, Simulation
from hexsim.world.simtile import SimTile

NOTHING_TO_UNDO = "There is nothing to undo."
_SLICE_MS = 20
_TIMEOUT_MS = 15_000  # The longest wait for the tiles to agree. It must outlast the undo gesture.


def entries_to_undo(history: History, automatic: Collection[int]) -> list[Entry]:
    """The entries that one undo takes back, newest first.

    `automatic` holds the players that the computer or the tiles play. Their moves are taken back
    together with the entry before them, because they would otherwise just be made again.
    """
    found = []
    for entry in reversed(history.standing()):
        found.append(entry)
        is_reply = isinstance(entry, Move) and entry.actor is not Actor.PERSON
        if not (isinstance(entry, Move) and is_reply and entry.player in automatic):
            return found
    return []


def can_undo(history: History, automatic: Collection[int]) -> bool:
    return bool(
        (history.origin and history.origin.former)
        or entries_to_undo(history, automatic)
        or (history.sim.crash and history.unrecorded_press())
    )


class Undo:
    """One undo in progress. When it is done, `history` is the one to go on with."""

    def __init__(self, history: History, automatic: Collection[int]) -> None:
        self.history = history
        self.message = ""
        self.removed_table: NewTable | None = None  # Set if a whole table was taken back.
        self.replayed_share: float | None = None
        self.is_done = False
        self._sim = history.sim
        self._automatic = automatic
        self._work = self._undo()

    def run(self, budget_s: float) -> None:
        """Work for about this long. With a real board, do one step and let real time pass."""
        deadline = time.perf_counter() + budget_s
        for _ in self._work:
            if self._sim.is_real_time or time.perf_counter() > deadline:
                return
        self.is_done = True

    def _undo(self) -> Iterator[None]:
        history, sim = self.history, self._sim
        if not sim.crash:
            yield from self._finish_input()
        fatal_press = history.unrecorded_press() if sim.crash else None
        entries = [fatal_press] if fatal_press else entries_to_undo(history, self._automatic)
        if entries:
            yield from self._take_back(entries)
        elif history.origin and history.origin.former:
            self.history, self.removed_table = history.origin.former, history.origin
            self.message = f"Undid {history.origin.description}."
        else:
            self.message = NOTHING_TO_UNDO

    def _take_back(self, entries: list[Entry]) -> Iterator[None]:
        sim, target = self._sim, entries[-1]
        is_taken_back = not sim.crash and (yield from self._try_quick_way(entries))
        if sim.is_real_time and not is_taken_back:
            self.message = f"With a real board on the table, {target.description} cannot be undone."
            return
        if not (sim.is_real_time or (is_taken_back and _is_restored(target, self.history.state()))):
            yield from self._replay_to(target.checkpoint)
        replies = ", and what was played after it" if len(entries) > 1 else ""
        self.message = f"Undid {target.description}{replies}."

    def _try_quick_way(self, entries: list[Entry]) -> Generator[None, None, bool]:
        """Take the entries back without a replay. Returns whether that worked."""
        sim = self._sim
        if not isinstance(entries[-1], Move | GameEnded | Rearrangement):
            return False
        for entry in entries:
            if isinstance(entry, Rearrangement):
                try:
                    sim.do(entry.inverse, Actor.UNDO)
                except InputError:
                    return False
            elif entry in self.history.standing():  # One gesture takes back the tiles' replies too.
                yield from self._wait_until(lambda: sim.quiet)
                if not (tile := self._tile_that_can_undo(entry)):
                    return False
                yield from self._make_undo_gesture(tile)
            yield from self._wait_until(lambda: sim.quiet)
            if entry in self.history.standing():
                return False
        return sim.quiet or sim.is_real_time

    def _tile_that_can_undo(self, entry: Entry) -> SimTile | None:
        state = self.history.state()
        for tile in self._sim.tiles:
            if tile.core and tile.number in state and tile.insight.can_undo:
                if isinstance(entry, GameEnded):
                    is_holder = tile.number == entry.tile
                else:
                    is_holder = any(move is entry for move in lineage(state[tile.number].last_move))
                if is_holder and not tile.insight.menu:
                    return tile
        return None

    def _make_undo_gesture(self, tile: SimTile) -> Iterator[None]:
        is_asleep = bool(tile.core and tile.core.asleep)  # Then the first press only wakes it.
        for held_ms in [0] * is_asleep + [PRESS_MS["undo"]]:
            self._sim.press(tile.number, actor=Actor.UNDO)
            self._sim.release(tile.number, held_ms)
            yield from self._wait_until(lambda: self._sim.quiet)

    def _replay_to(self, checkpoint: Checkpoint) -> Iterator[None]:
        """Replay the actions on new tiles. The page shows the old table until they are ready."""
        sim = Simulation(self._sim.start, printers=())  # The game has printed its lines already.
        history = History(sim, self.history.origin)

        def run_to(time_ms: int) -> Iterator[None]:
            while sim.now_ms < time_ms:
                sim.run_until(min(time_ms, sim.now_ms + _SLICE_MS))
                self.replayed_share = sim.now_ms / checkpoint.time_ms
                yield

        for action in self._sim.actions[: checkpoint.actions]:
            yield from run_to(action.step.at_ms or 0)
            sim.do(action.step, action.actor)
        yield from run_to(checkpoint.time_ms)
        sim.table.on_print.extend(self._sim.table.on_print)
        self.history, self._sim = history, sim
        yield from self._finish_input()

    def _finish_input(self) -> Iterator[None]:
        """Let any press that has begun take effect, and put down any tile that is lifted."""
        self._sim.release_all()
        yield from self._wait_until(lambda: not self._sim.has_pending_input)

    def _wait_until(self, condition: Callable[[], bool]) -> Iterator[None]:
        sim = self._sim
        end_ms = sim.now_ms + _TIMEOUT_MS
        while not condition() and sim.now_ms < end_ms:
            if not sim.is_real_time:
                sim.run_until(sim.now_ms + _SLICE_MS)
            yield


def _is_restored(entry: Entry, now: TableState) -> bool:
    """Whether each tile holds what it held before the entry.

    A board keeps its size when its first move is taken back. A player can see that difference only
    by moving a tile, so sizes are compared only when the entry is a rearrangement.
    """
    return all(
        (before.last_move, before.setup) == (now[number].last_move, now[number].setup)
        and (before.cells == now[number].cells or not isinstance(entry, Rearrangement))
        for number, before in entry.before.items()
        if number in now
    )
