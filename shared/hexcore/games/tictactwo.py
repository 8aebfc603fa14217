"""Tic-Tac-Two as players see it: the lights, and the words for a screen.

Still lights are a symbol, and circling lights are an empty cell. White lights show the die, and a
tile that pulses may be clicked.
"""

from hexcore.base.clock import FOREVER_MS
from hexcore.base.native import const
from hexcore.games.tictactwo_rules import (
    CHANGE_SIDES,
    FLIP,
    JUST_SCORED,
    LAST_MOVE,
    LAST_ROLL_ON,
    PLACE,
    ROLLED,
    TicTacTwoRules,
)
from hexcore.rules.board import BLANK
from hexcore.rules.game import NOBODY
from hexcore.rules.grid import NO_CELL
from hexcore.rules.lights import COLOURS, DIM, FAINT, FULL, PATTERNS, PIPS, STEADY, WHITE, Lights
from hexcore.rules.options import Preset

ROLL_MS = const(1000)  # Every tile shows a roll for this long.
SCORE_PAGE_MS = const(1500)
BOARD_PAGES = const(4)  # The board is shown for this many pages between two showings of the score.
_POINTS_PER_TILE = const(5)
_BEAT_MS = const(700)

_SYMBOL_COLOURS = {"classic": b"\0\5\2\3\6\4", "sexes": b"\4\6\2\3\0\5"}
_ACTIONS = ("", "place", "move", "remove", "flip", "skip", "change sides")


class TicTacTwo(TicTacTwoRules):
    name = "tictactwo"
    title = "Tic-Tac-Two"
    presets = (
        Preset("Classic"),
        Preset("Quick", die="quick"),
        Preset("Points", die="quick", scoring=True),
        Preset("Three players", die="quick", players=3),
        Preset("Battle of the Sexes", theme="sexes"),
    )

    def colour(self, player: int) -> int:
        """The colour of the symbol that this player holds now."""
        return _SYMBOL_COLOURS[self.theme][self.symbol_of(player) - 1]

    def look(self, cell: int, lights: Lights) -> None:
        data = self.board.data
        roll = data[LAST_MOVE] & 7 if self.awaited() or data[LAST_MOVE] & ROLLED else 0
        if data[LAST_MOVE] & ROLLED and lights.since_move_ms < ROLL_MS:
            lights.paint(PIPS[roll], WHITE, FULL)
        elif self.scoring and not self.awaited() and self._look_score(cell, lights):
            pass
        elif self.is_over():
            self._look_finished(cell, lights)
        elif roll and cell + 1 == data[LAST_ROLL_ON] and self._is_die_showing(cell, lights):
            lights.paint(PIPS[roll], WHITE, STEADY)
        else:
            if not data[LAST_ROLL_ON]:
                lights.paint_geometry(self.board.square)
            self._look_cell(cell, lights)

    def _is_die_showing(self, cell: int, lights: Lights) -> bool:
        """The tile that rolled goes on showing the roll, alternating with its cell if need be."""
        if self.awaited():
            return cell != self.lifted() and lights.beat(_BEAT_MS) % 3 == 0
        return self.board.owners[cell] == BLANK or lights.beat(_BEAT_MS) % 3 != 2

    def _look_cell(self, cell: int, lights: Lights) -> None:
        board = self.board
        symbol = board.owners[cell]
        player = self.turn()
        held = self.symbol_of(player)
        if cell == self.lifted():
            lights.paint(lights.spin(PATTERNS[symbol], 120), self._rgb(symbol), FULL)
            lights.paint(lights.spin(1, 120), WHITE, FULL)
            return
        if self.awaited():
            level = lights.pulse(DIM + 30, FULL, 600) if self.may_act_on(cell) else FAINT
        elif symbol:
            level = lights.signal(FULL if symbol == held else DIM + 50, FULL)
        else:
            level = lights.signal(DIM + 20, STEADY)
        # Empty cells show whose turn it is. A full grid has none, so its tiles take turns to do so.
        if not symbol or not (
            board.counts[BLANK] or (lights.beat(2 * _BEAT_MS) + cell) % min(board.size, 9)
        ):
            lights.paint(lights.spin(PIPS[player], 350), self._rgb(held), level)
            if player == 6:  # A full ring would not be seen to circle.
                lights.paint(lights.spin(1, 350), self._rgb(held), level // 2)
        else:
            lights.paint(PATTERNS[symbol], self._rgb(symbol), level)

    def _look_score(self, cell: int, lights: Lights) -> bool:
        """Paint a page of the score if one is due. Tiles keep in step by timing from a move."""
        if lights.since_move_ms >= FOREVER_MS:
            return False
        page_points = _POINTS_PER_TILE * max(1, self.board.size - 1)
        pages = total = 0
        for player in range(1, self.players + 1):
            pages += self._score_pages(player, page_points)
            total += self.score(player)
        page = lights.since_move_ms // SCORE_PAGE_MS
        page -= 1 if self.board.data[JUST_SCORED] else BOARD_PAGES
        if page < 0 or not total:
            return False
        page %= pages + BOARD_PAGES
        for player in range(1, self.players + 1):
            pages = self._score_pages(player, page_points)
            if page >= pages:
                page -= pages
            elif cell == 0:
                lights.paint(lights.spin(PIPS[player], 350), WHITE, STEADY)
                return True
            else:
                left = self.score(player) - page * page_points - (cell - 1) * _POINTS_PER_TILE
                lit = max(0, min(left, _POINTS_PER_TILE))
                lights.paint((1 << lit) - 1, COLOURS[self.colour(player)], FULL)
                return True
        return False

    def _score_pages(self, player: int, page_points: int) -> int:
        return max(0, self.score(player) - 1) // page_points + 1

    def _look_finished(self, cell: int, lights: Lights) -> None:
        winner = self.winner()
        if winner == NOBODY:
            lights.paint_draw(self._rgb(1), self._rgb(2))
        elif self.is_winning(cell):
            lights.paint_winning(COLOURS[self.colour(winner)])
        else:
            lights.paint(PIPS[winner], COLOURS[self.colour(winner)], DIM)

    def _rgb(self, symbol: int) -> int:
        return COLOURS[_SYMBOL_COLOURS[self.theme][symbol - 1]]

    # Only a laptop calls these.

    def symbol_name(self, symbol: int) -> str:
        if self.theme == "sexes" and symbol <= 2:
            return "♂" if symbol == 1 else "♀"
        return super().symbol_name(symbol)

    def instruction(self) -> str:
        action = self.awaited()
        if self.lifted() != NO_CELL:
            return "click a cell beside the lifted symbol, or click it again to put it down"
        if action:
            target = "an empty cell" if action == PLACE else "any symbol"
            purpose = "your symbol" if action == PLACE else "it"
            return f"you rolled {action}, so click {target} to {_ACTIONS[action]} {purpose}"
        last = self.board.data[LAST_MOVE]
        action = last & 7
        if not last & ROLLED:
            return "click any tile to roll"
        if action == CHANGE_SIDES and self.six == "again":
            return "you rolled 6, so click any tile to roll again"
        result = _ACTIONS[action] if action > FLIP else f"no way to {_ACTIONS[action]}"
        return f"click any tile to roll (the last roll was {action}: {result})"

    def facts(self) -> "dict[str, object]":
        players = range(1, self.players + 1)
        return {
            "roll": self.awaited() or None,
            "symbols": [self.symbol_of(player) for player in players],
            "symbol_names": [self.symbol_name(symbol) for symbol in players],
            "scores": [self.score(player) for player in players],
        }
