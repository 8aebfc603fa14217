"""Watches a simulation, and lists what was done in the order in which it was done.

Rearrangements are read from the simulation's actions. Moves are found by watching the tiles' states
instead, because a press may be refused, lose a clash or take effect later, and because the tiles'
own opponent moves without any press.
"""

import bisect
from collections.abc import Collection
from dataclasses import dataclass, replace

from hexcore.cluster.movelog import FIRST_MOVE_BYTES, FLAGS_AT, MOVE_BYTES, TAKES_BACK
from hexcore.cluster.reset_games import restored_id
from hexcore.laptop.insight import Insight
from hexsim.inputs.steps import Step
from hexsim.reports.outcome import spot_of
from hexsim.web.history.entries import (
    Checkpoint,
    Entry,
    GameEnded,
    Move,
    Rearrangement,
    TableState,
    TileState,
    lineage,
    standing_moves,
)
from hexsim.web.history.merges import Merge, MergeDetector
from hexsim.web.history.narration import is_roll, name_tiles, tell_move
from hexsim.web.realtime.simulation import Action, Actor, Simulation
from hexsim.world.agreement import groups
from hexsim.world.simtile import SimTile

_REARRANGING = {"move": "moving", "turn": "turning", "add": "adding", "remove": "removing"}
_PRESS_EFFECT_MS = 4000  # A press has its effect within this time of its release, or never.
_MOST_TABLES = 10  # Undo goes back through this many earlier tables.


@dataclass
class NewTable:
    """How a table came to be laid. Taking that back returns to the table before it."""

    description: str
    former: "History | None"
    computer_seats: Collection[int]  # The players that the computer had on the former table.

    def forget_former(self) -> None:
        self.former = None


@dataclass(frozen=True)
class _Press:
    checkpoint: Checkpoint
    actor: Actor
    # The moment before the hold that opened the menu. It is `checkpoint` if no menu was open.
    menu_opened: Checkpoint


@dataclass(frozen=True)
class _Observation:
    """One tile's state when it was last looked at."""

    state: TileState
    core: object  # A different object here means that the tile has rebooted.
    hash: int
    game_id: int
    moves: int
    turn: int


class History:
    def __init__(self, sim: Simulation, origin: NewTable | None = None) -> None:
        self.sim = sim
        self.origin = origin
        self._entries: list[Entry] = []
        self._merges = MergeDetector()
        self._seen: dict[int, _Observation] = {}
        self._by_hash: dict[int, _Observation] = {}  # Every state that any tile has held.
        # The move that led to each position, with keys from `_position_key`.
        self._by_position: dict[bytes, Move | None] = {}
        self._ended_games: set[int] = set()
        self._presses: dict[int, _Press] = {}  # The last press on each tile.
        self._last_press: _Press | None = None
        self._unexplained_until_ms = 0  # Until then, the last press may yet show an effect.
        sim.on_action.append(self._on_action)
        sim.table.on_change.append(self._on_change)
        self._forget_old_tables()

    # What the status and Undo read.

    def state(self) -> TableState:
        return {n: self._seen[n].state for n in self.sim.table.tiles if n in self._seen}

    def standing(self) -> list[Entry]:
        """All that was done and has been neither taken back nor dropped, oldest first."""
        moves = standing_moves(state.last_move for state in self.state().values())
        return [each for each in self._entries if not isinstance(each, Move) or each in moves]

    def latest_moves(self, tile: SimTile, most: int) -> list[Move]:
        """The moves that this tile holds, newest first, since anything else was last done."""
        seen = self._seen.get(tile.number)
        others = (each for each in reversed(self._entries) if not isinstance(each, Move))
        since = next((each.checkpoint for each in others), Checkpoint(0, 0))
        moves = zip(range(most), lineage(seen.state.last_move if seen else None), strict=False)
        return [move for _, move in moves if move.checkpoint > since]

    def merge(self) -> Merge | None:
        """What the last rearranging dropped, if nothing has been pressed since."""
        return self._merges.find(self.state()) if self.sim.runner.agreement.holds else None

    def unrecorded_press(self) -> Entry | None:
        """The last press, if it made no entry, as when it crashed the game."""
        press = self._last_press
        if not press or (self._entries and self._entries[-1].checkpoint >= press.checkpoint):
            return None
        return Entry("the last press", press.checkpoint, {})

    # Actions.

    def _now(self) -> Checkpoint:
        return Checkpoint(int(self.sim.table.now_ms), len(self.sim.actions))

    def _on_action(self, action: Action) -> None:
        step = action.step
        if step.verb == "down":
            self._note_press(action)
        elif step.verb == "up":
            self._unexplained_until_ms = self.sim.now_ms + _PRESS_EFFECT_MS
        elif action.actor is Actor.UNDO:
            self._entries.remove(next(e for e in self._entries[::-1] if type(e) is Rearrangement))
            self._merges.note_press()
        elif step.verb == "teach":
            self._unexplained_until_ms = 0
            self._merges.note_press()
            self._add(Entry(f"teaching {name_tiles(step.tiles)}", self._now(), self.state()))
        elif step.verb in (*_REARRANGING, "place", "restore"):
            self._merges.note_rearranging(self.state())
            if action.actor is Actor.PERSON and (inverse := self._inverse_of(step)):
                description = f"{_REARRANGING.get(step.verb, 'adding')} {name_tiles(inverse.tiles)}"
                self._add(Rearrangement(description, self._now(), self.state(), inverse))

    def _note_press(self, action: Action) -> None:
        now, last = self._now(), self._last_press
        is_menu_open = any(tile.core and tile.insight.menu for tile in self.sim.tiles)
        opened = last.menu_opened if last and is_menu_open else now
        self._last_press = _Press(now, action.actor, opened)
        self._presses |= dict.fromkeys(action.step.tiles, self._last_press)
        self._merges.note_press()

    def _inverse_of(self, step: Step) -> Step | None:
        """None if the step leaves the tiles as they lay."""
        if step.verb == "add":
            added = sum(action.step.verb == "add" for action in self.sim.actions)
            return Step("remove", (len(self.sim.start.layout) + added + 1,))
        if step.verb == "move":
            origin = self.sim.place_of(self.sim.table.tiles[step.tiles[0]])
            return replace(step, place=origin) if origin != step.place else None
        if step.verb == "turn":
            return replace(step, amount=-step.amount)
        opposite = {"remove": "restore", "restore": "remove"}.get(step.verb)
        return Step(opposite, step.tiles) if opposite else None

    # Changes in the tiles.

    def _on_change(self, tile: SimTile) -> None:
        """Work out which move, reset or undo has brought this tile to its new state."""
        insight = tile.insight
        version = insight.version
        former = self._seen.get(tile.number)
        if former and former.hash == version.hash and former.core is tile.core:
            return
        if former and former.core is not tile.core:
            former = None
        known = self._by_hash.get(version.hash)
        if not version.game_id:
            last_move = None
            if former:
                self._note_blank(tile, former, is_new=not known)
        elif known:
            last_move = known.state.last_move
        else:
            last_move = self._by_position[_position_key(insight)] = self._find_last_move(
                tile, former
            )
        cells = insight.board.size if version.game_id else 0
        state = TileState(last_move, (version.rules, version.options), cells)
        turn = insight.game.turn() if version.game_id else 1
        seen = _Observation(state, tile.core, version.hash, version.game_id, version.moves, turn)
        self._seen[tile.number] = self._by_hash[version.hash] = seen

    def _note_blank(self, tile: SimTile, former: _Observation, is_new: bool) -> None:
        """Add an entry for the reset, or the choice in the menu, that has made this tile blank.

        Only the first tile adds one. The others become blank by following a neighbour.
        """
        insight = tile.insight
        is_same_setup = former.state.setup == (insight.version.rules, insight.version.options)
        is_reset = is_same_setup and former.game_id not in (0, *self._ended_games)
        self._ended_games.add(former.game_id)
        if not (is_new or is_reset) or not (press := self._take_press()):
            return
        checkpoint = press.checkpoint
        if not self._entries or self._entries[-1].checkpoint < press.menu_opened:
            checkpoint = press.menu_opened
        title = insight.game.title or insight.game.name
        description = "the reset" if is_reset else f"choosing {title} on the tiles' menu"
        self._add(GameEnded(description, checkpoint, self.state(), former.game_id, tile.number))

    def _find_last_move(self, tile: SimTile, former: _Observation | None) -> Move | None:
        """Find the last move of a state that no tile has held before. A new move is recorded."""
        insight = tile.insight
        version, log = insight.version, insight.replica.log
        held = former.state.last_move if former else None
        if not (log.count and former):
            # No move led here. The tiles have given a known position a new hash, or restored it.
            for entry in reversed(self._entries):
                if type(entry) is GameEnded and restored_id(entry.game_id) == version.game_id:
                    self._note_taken_back(entry, tile)
                    break
            return self._by_position.get(_position_key(insight), held)
        payload = log.payloads[log.newest * FIRST_MOVE_BYTES :][: log.sizes[log.newest]]
        if len(payload) > MOVE_BYTES and payload[FLAGS_AT] == TAKES_BACK:
            taken = list(lineage(held))[: max(1, version.moves - former.moves)]
            if taken:
                self._note_taken_back(taken[0], tile)
            return taken[-1].parent if taken else None
        return self._note_move(tile, self._by_hash.get(log.origin, former), cell=payload[0])

    def _note_move(self, tile: SimTile, parent: _Observation, cell: int) -> Move:
        """Add an entry for the move that this tile has just applied."""
        insight = tile.insight
        game, player = insight.game, parent.turn
        number = self._tile_on(cell, tile)
        press = self._presses.get(number)
        if player in insight.seats:
            actor, checkpoint = Actor.TILES, self._now()
        elif press and not self.sim.table.tiles[number].guest:
            actor, checkpoint = press.actor, press.checkpoint
        else:  # A press of a real board's own button is not among the actions.
            actor, checkpoint = press.actor if press else Actor.PERSON, self._now()
        if press is self._last_press and actor is not Actor.TILES:
            self._unexplained_until_ms = 0
        rolled = is_roll(game)
        move = Move(
            f"player {player}'s {'roll' if rolled else f'move on tile {number}'}",
            checkpoint,
            self.state(),
            parent=parent.state.last_move,
            actor=actor,
            player=player,
            tile=None if rolled else number,
            told=tell_move(game, number, player),
            loses_turn=rolled and game.turn() != player,
        )
        self._add(move)
        return move

    def _note_taken_back(self, entry: Entry, tile: SimTile) -> None:
        """Record that the tiles' own undo has taken this entry back.

        Usually the entry just leaves the list. If a person's gesture took back something other than
        the last entry, the gesture is listed as an entry of its own, so that Undo can reverse it.
        """
        press = self._take_press()
        if press and press.actor is Actor.PERSON and self.standing()[-1:] != [entry]:
            self._add(Entry(f"the undo on tile {tile.number}", press.checkpoint, self.state()))
        elif not isinstance(entry, Move):  # A move stops standing when no tile holds it.
            self._entries.remove(entry)

    def _take_press(self) -> _Press | None:
        """The last press, if it is recent and has explained no other change."""
        is_recent = self.sim.table.now_ms < self._unexplained_until_ms
        self._unexplained_until_ms = 0
        return self._last_press if is_recent else None

    def _tile_on(self, cell: int, observer: SimTile) -> int:
        """The number of the tile on a cell of this tile's board, or its own if that is missing."""
        if cell == observer.insight.cell:
            return observer.number
        piece = next(group for group in groups(self.sim.table) if observer in group)
        spot = observer.insight.board.spots[cell]
        return next((t.number for t in piece if spot_of(t, observer) == spot), observer.number)

    def _add(self, entry: Entry) -> None:
        """Insert an entry by the time of its checkpoint, but never before its parent move.

        A click can take effect after something that was done later, so entries arrive out of order.
        """
        index = bisect.bisect(self._entries, entry.checkpoint, key=lambda each: each.checkpoint)
        if isinstance(entry, Move) and entry.parent in self._entries[index:]:
            index = self._entries.index(entry.parent) + 1
        self._entries.insert(index, entry)

    def _forget_old_tables(self) -> None:
        origin = self.origin
        for _ in range(_MOST_TABLES):
            origin = origin.former.origin if origin and origin.former else None
        if origin:
            origin.forget_former()


def _position_key(insight: Insight) -> bytes:
    """Bytes that identify a position on any tile, even after empty cells have joined the board."""
    board = insight.board
    cells = (bytes(part[: board.size]).rstrip(b"\0") for part in (board.owners, board.marks))
    return b"|".join((str(insight.version.rules).encode(), *cells, bytes(board.data)))
