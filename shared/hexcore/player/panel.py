"""The player's side of a tile: where each gesture goes, and what the lights show."""

from hexcore.base.clock import FOREVER_MS, since
from hexcore.base.native import TYPE_CHECKING, const
from hexcore.cluster.gaps import Gaps
from hexcore.cluster.node import Node
from hexcore.cluster.states import UP
from hexcore.player.button import HOLD_MS, Button
from hexcore.player.menu_control import MenuControl
from hexcore.player.mover import Mover
from hexcore.player.runtimes import Runtimes
from hexcore.rules.gestures import CLICK, HOLD, LONG_PRESS, LONG_PRESS_MS, NO_GESTURE
from hexcore.rules.grid import NO_CELL
from hexcore.rules.lights import (
    ALL,
    BLUE,
    DIM,
    FAINT,
    FULL,
    GREEN,
    MAGENTA,
    RED,
    STEADY,
    WHITE,
    YELLOW,
    Lights,
)

if TYPE_CHECKING:
    from hexcore.updates.advertiser import Advertiser


# As a hold gets longer it means the menu, then undo, then sleep. Any longer hold means the menu
# again, so that a button which was held down by accident, as under a book, does no harm.
STAGE_MS = const(3000)
UNDO_MS = const(HOLD_MS + STAGE_MS)
SLEEP_MS = const(UNDO_MS + STAGE_MS)
# Accepting a friend's game runs a stranger's code, so it needs a hold that play never makes.
ACCEPT_MS = const(16_000)
_ACCEPT_END_MS = const(20_000)
_UNDO = const(4)  # An undo waits like a gesture, so it takes the number after those in `gestures`.

_PATIENCE_MS = const(3000)  # How long a gesture waits for the tile to find its place.
_ORDER_MS = const(50)  # The most that it then waits for the older gestures of other tiles.
_CLASH_MS = const(1600)  # How long after a click another tile's move may still replace it.
# A lost click is made again only if the map changed after it, or at most this long before it.
_REARRANGED_MS = const(200)
_RECHECK_MS = const(10)
_REFUSAL_MS = const(480)
_BLINK_MS = const(120)
_WANTED_MS = const(300)
_RING_DELAY_MS = const(300)  # A plain click shows no ring.
_LIVE_RING_DELAY_MS = const(HOLD_MS - 1500)  # A live game keeps its lights for a long press too.


class Panel:
    def __init__(
        self,
        node: Node,
        gaps: Gaps,
        mover: Mover,
        runtimes: Runtimes,
        menu: MenuControl,
        advertiser: "Advertiser | None",
    ) -> None:
        self.button = Button()
        self.lights = Lights()
        self.busy = False  # It needs `update` even while the button is up.
        self.waiting = NO_GESTURE  # A gesture that has yet to act.
        self._node = node
        self._gaps = gaps
        self._advertiser = advertiser
        self._menu = menu
        self._mover = mover
        self._runtimes = runtimes
        self._gesture_ms = self._ready_ms = self._refused_ms = node.now
        self._gesture_hash = 0  # The state that the gesture was made on.
        # After a click here makes a move, these hold the game's id, its count of moves and its
        # board's checksum, so that `_redo_lost_click` can tell if the move was replaced.
        self._clicked_id = self._clicked_moves = self._clicked_check = 0
        self.refused = False
        self._pressed_view = 0  # What the menu showed here when the button went down.
        self._is_games_hold = False  # This press belongs to a live game, however long it lasts.

    def drop_gesture(self) -> None:
        """Forget a gesture that has yet to act, because the game that it was made in has gone."""
        self.waiting = NO_GESTURE

    def update(self, pressed: bool) -> int:
        """Follow the button, and return the longest wait before the next update."""
        node = self._node
        now = node.now
        button = self.button
        was_down = button.down
        gesture = button.update(now, pressed)
        menu, live_runner = self._menu, self._runtimes.live_runner
        if button.down and not was_down:
            if node.asleep:
                button.ignore()  # The press that wakes does nothing else.
            node.stay_awake()
            self._pressed_view = menu.view()
            self._is_games_hold = False
        if button.down != was_down:
            menu.touch()
        if live_runner and not menu.is_shown:
            if button.down != was_down and not (button.ignored and button.down):
                live_runner.on_button(button.down, gesture)
            if button.down and live_runner.keeps_holds():
                self._is_games_hold = True
        if gesture:
            self._route(gesture)
        if self._clicked_id and not self.waiting:
            self._redo_lost_click()
        if self.waiting:
            self._try_gesture()
        is_pending = self.waiting != NO_GESTURE or self._clicked_id != 0
        self.busy = button.down or button.settling or is_pending
        wait_ms = _RECHECK_MS if self.waiting else _CLASH_MS // 8 if is_pending else FOREVER_MS
        return min(button.wait_ms(now), wait_ms)

    def note_stall(self) -> None:
        self.button.note_stall()
        self.busy = True

    def beat(self) -> None:
        """At each heartbeat, forget an old refusal, or it would show again when the clock wraps."""
        if since(self._node.now, self._refused_ms) > _REFUSAL_MS:
            self.refused = False

    def _route(self, gesture: int) -> None:
        menu = self._menu
        if self._is_games_hold or (gesture != HOLD and menu.view() != self._pressed_view):
            return  # If the menu changed under the finger, the player meant something else.
        if menu.list:
            menu.press_list(gesture)
        elif gesture == HOLD:
            self._end_hold(self.button.pressed_ms)
        elif not (menu.is_shown and menu.table):
            if not self._runtimes.live_runner:
                self._queue(gesture)
        elif gesture == LONG_PRESS:
            self._refuse()
        elif menu.table.take():
            self._queue(_UNDO)

    def _end_hold(self, held_ms: int) -> None:
        if self._advertiser and self._would_accept(held_ms):
            self._advertiser.accept_offer()
        elif SLEEP_MS <= held_ms < SLEEP_MS + STAGE_MS:
            self._node.fall_asleep()
        elif UNDO_MS <= held_ms < SLEEP_MS and not self._runtimes.live_runner:
            self._menu.close()
            self._queue(_UNDO)
        else:
            self._menu.open()

    def _queue(self, gesture: int) -> None:
        node = self._node
        self.waiting = gesture
        self._gesture_ms = self._ready_ms = node.now
        self._gesture_hash = node.replica.version.hash

    def _refuse(self) -> None:
        self.refused = True
        self._refused_ms = self._node.now

    def _would_accept(self, held_ms: int) -> bool:
        has_offer = self._advertiser is not None and self._advertiser.has_offer
        return has_offer and ACCEPT_MS <= held_ms < _ACCEPT_END_MS and not self._menu.list

    def _try_gesture(self) -> None:
        """Carry out the waiting gesture, once this tile knows where it lies.

        Several tiles may find their places at the same moment. The longer a click has waited, the
        sooner it then acts, so that clicks act in about the order in which they were made.
        """
        node = self._node
        now = node.now
        if since(now, self._gesture_ms) <= _PATIENCE_MS:
            if not self._mover.is_placed():
                self._ready_ms = now
                return
            waited_ms = since(self._ready_ms, self._gesture_ms)
            if waited_ms and since(now, self._ready_ms) < _ORDER_MS - waited_ms // 4:
                return
        gesture = self.waiting
        self.waiting = NO_GESTURE
        version = node.replica.version
        opponent = self._runtimes.opponent
        if gesture == _UNDO:
            done = self._mover.take_back()
            while opponent and opponent.has_turn() and opponent.has_person() and version.game_id:
                if not self._mover.take_back():
                    break
        else:
            is_current = gesture == CLICK or version.hash == self._gesture_hash
            done = is_current and self._mover.act(gesture, not (opponent and opponent.has_turn()))
        self._clicked_id = version.game_id if done and gesture == CLICK else 0
        self._clicked_moves, self._clicked_check = version.moves, node.replica.check()
        if not done:
            self._refuse()

    def _redo_lost_click(self) -> None:
        """Click again if this tile's move lost a clash just after tiles were rearranged.

        Moves travel slowly then, so two players who clicked one after the other may have moved from
        the same state. Only one of those moves stands, and the other is made again after it.
        """
        node = self._node
        replica = node.replica
        version = replica.version
        age_ms = since(node.now, self._gesture_ms)
        if version.game_id != self._clicked_id:
            is_lost = version.game_id != 0 and self._clicked_moves == 1
        elif version.moves == self._clicked_moves and age_ms <= _CLASH_MS:
            if replica.check() == self._clicked_check:
                return
            is_lost = True
        else:
            is_lost = False
        self._clicked_id = 0
        if is_lost and since(node.now, node.topology.edited_ms) < age_ms + _REARRANGED_MS:
            self.waiting = CLICK

    def render(self, now: int) -> None:
        node = self._node
        lights = self.lights
        lights.begin(now, min(since(now, node.moved_ms), FOREVER_MS), node.topology.rotation)
        if node.asleep:
            return
        menu = self._menu
        held_ms = 0 if self.button.ignored or self._is_games_hold else self.button.held_ms(now)
        is_live = self._runtimes.live_runner and not menu.is_shown
        refused_ms = since(now, self._refused_ms)
        if held_ms >= (_LIVE_RING_DELAY_MS if is_live else _RING_DELAY_MS):
            self._show_press(held_ms)
        elif self.refused and refused_ms < _REFUSAL_MS:
            lights.paint(ALL, RED, 0 if refused_ms // _BLINK_MS & 1 else STEADY)
        elif menu.is_shown:
            menu.look(lights)
        else:
            self._show_game(now)
            for peer in node.peers:
                if peer.foreign and peer.state < UP:
                    lights.paint(peer.link.bit, MAGENTA, lights.pulse(DIM, FULL, 400))
            if self._gaps.faces:
                lights.paint(self._gaps.faces, WHITE, FULL if now // _WANTED_MS & 1 else 0)
            if self._advertiser:
                self._advertiser.look(lights)

    def _show_press(self, held_ms: int) -> None:
        """Show what letting go will do. The ring fills as the press nears its next meaning."""
        lights = self.lights
        if held_ms < LONG_PRESS_MS:
            lights.paint((2 << held_ms * 5 // LONG_PRESS_MS) - 1, WHITE, DIM)
        elif held_ms <= HOLD_MS:
            lights.paint(ALL, WHITE, STEADY)
            filled = (held_ms - LONG_PRESS_MS) * 6 // (HOLD_MS + 1 - LONG_PRESS_MS)
            lights.paint((1 << filled) - 1, BLUE, FULL)
        elif UNDO_MS <= held_ms < SLEEP_MS and not (self._menu.list or self._runtimes.live_runner):
            lights.paint(ALL, YELLOW, FULL)
            lights.paint(1 << 5 - held_ms // 100 % 6, 0, 0)  # A gap that runs backwards.
        elif SLEEP_MS <= held_ms < SLEEP_MS + STAGE_MS and not self._menu.list:
            lights.paint(0b001001, MAGENTA, FAINT)
        elif self._would_accept(held_ms):
            lights.paint(ALL, GREEN, FULL)
        else:
            lights.paint(ALL, BLUE, FULL)

    def _show_game(self, now: int) -> None:
        node = self._node
        replica = node.replica
        lights = self.lights
        cell = replica.board.cell_at[node.topology.spot]
        if self._runtimes.live_runner:
            self._runtimes.live_runner.look(lights)
        elif replica.problem:
            lights.paint_problem(replica.problem, DIM)
        elif cell != NO_CELL:
            replica.game.look(cell, lights)
            if self._runtimes.opponent:
                self._runtimes.opponent.look(lights, cell)
        elif self._gaps.is_left_out:
            for peer in node.peers:
                if peer.state >= UP:
                    lights.paint(peer.link.bit, RED, lights.pulse(DIM, FULL, 400))
        else:  # It joins the board with the next move.
            lights.paint(lights.spin(1, 80 if node.dirty else 700), WHITE, DIM)
