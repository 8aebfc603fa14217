"""Loads a maker's game with probes in it, for what a laptop's MicroPython cannot show.

Its small integers have 63 bits where a tile's have 31, so every sum is checked here instead. The
probes also note which lines ran, and add up what each would cost on the chip.
"""

import ast
import copy
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hexcore.base.hashing import MAX_NUMBER
from hexsim.inputs.gamefile import run_game_file
from hexsim.inputs.textfile import read_text

SLOW_MS = 20  # A frame of the lights.
TOO_SLOW_MS = 500  # The watchdog allows 4000, but a real chip is slower than the estimate.

# Microseconds on an RP2040 at 125 MHz, for each part of an expression or statement.
_COST_US: dict[type[ast.AST], float] = {
    ast.Call: 14,
    ast.Attribute: 2.5,
    ast.Subscript: 2,
    ast.Name: 0.6,
    ast.Constant: 0.3,
    **dict.fromkeys((ast.BinOp, ast.Compare, ast.AugAssign, ast.UnaryOp), 1.2),
}
_PASS_US = 3  # Each time round a loop.
_TIMED = ("move_for", "allows", "apply", "tick", "look", "deal_board", "tiles_added", "start")

# These run at start-up or on a laptop only, so they may allocate.
_UNLOCKED = {
    *("__init__", "facts", "symbol_name", "instruction"),
    *("chances", "player_name", "prompt"),
}


_Line = tuple[str, int]  # The file's name, and the line's number.


@dataclass(frozen=True)
class Timing:
    ms: float
    file: str
    line: int  # Where most of that went.


class Probe:
    def __init__(self, path: Path) -> None:
        self.worst: dict[str, Timing] = {}  # By method.
        self._spent_us: Counter[_Line] = Counter()
        self._total_us = 0.0
        self._depth = 0
        self._unreached: set[_Line] = set()
        self._path = path
        names: dict[str, object] = {"_reach_": self._reach, "_small_": self._small}
        self.game = run_game_file(path, self._plant(path, read_text(path)), names, self._plant)
        for name in _TIMED:
            method = getattr(self.game, name, None)
            if method and not method.__module__.startswith("hexcore."):
                setattr(self.game, name, self._timed(name, method))

    @property
    def unreached(self) -> set[int]:
        """Lines of the game's own file."""
        return {line for file, line in self._unreached if file == self._path.name}

    def _plant(self, path: Path, source: str) -> ast.Module:
        planter = _Planter(path.name)
        tree = ast.parse(source, str(path))
        planter.visit(tree)
        self._unreached |= {(path.name, line) for line in planter.lines}
        return ast.fix_missing_locations(tree)

    def _timed(self, name: str, method: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*arguments: object, **keywords: object) -> Any:
            if not self._depth:
                self._spent_us.clear()
                self._total_us = 0
            self._depth += 1
            try:
                return method(*arguments, **keywords)
            finally:
                self._depth -= 1
                worst = self.worst.get(name)
                if not self._depth and self._total_us > (1000 * worst.ms if worst else 0):
                    line = self._spent_us.most_common(1)[0][0]
                    self.worst[name] = Timing(self._total_us / 1000, *line)

        return timed

    def _reach(self, file: str, line: int, cost_us: int) -> None:
        self._unreached.discard((file, line))
        if not self._depth:
            return
        self._spent_us[file, line] += cost_us
        self._total_us += cost_us
        if self._total_us > 1000 * TOO_SLOW_MS and self._spent_us.most_common(1)[0][0] == (
            file,
            line,
        ):
            raise TimeoutError(
                f"this loop does not end, or would take a tile over {TOO_SLOW_MS} ms in one call, "
                "and its watchdog would reset it"
            )

    def _small(self, value: object) -> object:
        if isinstance(value, int) and not -MAX_NUMBER - 1 <= value <= MAX_NUMBER:
            raise OverflowError("a number of 2**30 or more allocates on a tile")
        return value


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def _own_parts(node: ast.AST) -> Iterator[ast.AST]:
    """A statement's, without those of the statements inside it."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt):
            yield from _own_parts(child)


class _Planter(ast.NodeTransformer):
    def __init__(self, file: str) -> None:
        self._file = file
        self.lines: set[int] = set()
        self._in_play = False

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if node.name not in _UNLOCKED:
            outside, self._in_play = self._in_play, True
            self.generic_visit(node)
            self._in_play = outside
        return node

    def visit(self, node: ast.AST) -> ast.AST | list[ast.AST]:
        is_statement = isinstance(node, ast.stmt)
        cost_us = sum(_COST_US.get(type(p), 0) for p in _own_parts(node)) if is_statement else 0
        changed: ast.AST = super().visit(node)
        if not self._in_play:
            return changed
        if isinstance(node, ast.BinOp):
            return ast.copy_location(_call("_small_", node), node)
        if not isinstance(node, ast.stmt):
            return changed
        self.lines.add(node.lineno)
        if isinstance(node, ast.For | ast.While):
            again_us = _PASS_US + (cost_us if isinstance(node, ast.While) else 0)
            node.body.insert(0, ast.copy_location(self._note(node, again_us), node))
        planted: list[ast.AST] = [self._note(node, cost_us), node]
        if isinstance(node, ast.AugAssign) and not _has_call(node.target):
            result = copy.deepcopy(node.target)
            result.ctx = ast.Load()
            planted.append(ast.Expr(_call("_small_", result)))
        return [ast.copy_location(statement, node) for statement in planted]

    def _note(self, node: ast.stmt, cost_us: float) -> ast.Expr:
        place = (ast.Constant(self._file), ast.Constant(node.lineno))
        return ast.Expr(_call("_reach_", *place, ast.Constant(round(cost_us))))


def _has_call(node: ast.AST) -> bool:
    return any(isinstance(part, ast.Call) for part in ast.walk(node))
