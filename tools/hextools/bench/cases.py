"""The timed loops. This one file runs on CPython, on MicroPython and on a tile.

Each case also sums its results, so that the host can check that all runtimes did the same work.
"""

import gc
import sys
import time
from struct import unpack_from

from hexcore.base.hashing import fold_bytes
from hexcore.base.hexes import SPOTS
from hexcore.base.native import TYPE_CHECKING
from hexcore.comms.wire import LENGTH_AT, TAG_AT, crc16, encode_move, find_frame
from hexcore.games.texas3step import Texas3Step
from hexcore.rules.board import Board
from hexcore.rules.grid import NO_CELL
from hexcore.rules.registry import GameRegistry
from hexcore.tile import Tile

if TYPE_CHECKING:
    from typing import Any

    from hextools.replay.trace import Player

    Calls = list[tuple[Any, ...]]
    Cost = tuple[float, int | None, int]  # Nanoseconds a call, bytes in all, the sum of results.

_ROUNDS = 7  # Only the quickest round counts, because other programs slow the rest.

if TYPE_CHECKING or sys.implementation.name != "micropython":

    def ticks_us() -> float:
        return time.perf_counter() * 1e6

    def ticks_diff(end: float, start: float) -> float:
        return end - start

    def allocated() -> "int | None":
        return None
else:
    ticks_us = time.ticks_us
    ticks_diff = time.ticks_diff
    allocated = gc.mem_alloc


class Walk:
    """The obvious win check, given the best chance: a table of neighbours."""

    def __init__(self, board: Board) -> None:
        pairs = ((0, 3), (1, 4), (2, 5), (6, 7))[: board.directions // 2]
        self.owners = board.owners
        self.counts = board.counts
        self.axes = [
            [bytes(board.neighbour(cell, way) for cell in range(board.size)) for way in pair]
            for pair in pairs
        ]

    def claim(self, cell: int, owner: int, length: int) -> bool:
        """This repeats `completes_line`, so that the baseline does not pay for an extra call."""
        owners = self.owners
        owners[cell] = owner
        self.counts[0] -= 1
        self.counts[owner] += 1
        for ways in self.axes:
            run = 1
            for onward in ways:
                other = onward[cell]
                while other != NO_CELL and owners[other] == owner:
                    run += 1
                    other = onward[other]
            if run >= length:
                return True
        return False

    def unclaim(self, cell: int) -> int:
        owner = self.owners[cell]
        self.owners[cell] = 0
        self.counts[owner] -= 1
        self.counts[0] += 1
        return owner

    def completes_line(self, cell: int, owner: int, length: int) -> bool:
        owners = self.owners
        for ways in self.axes:
            run = 1
            for onward in ways:
                other = onward[cell]
                while other != NO_CELL and owners[other] == owner:
                    run += 1
                    other = onward[other]
            if run >= length:
                return True
        return False


def empty_board(spots: "list[int]", square: bool = False) -> Board:
    present = bytearray(SPOTS)
    for spot in spots:
        present[spot] = 1
    board = Board()
    board.lay_out(present, square)
    return board


def set_position(board: Board, owners: bytes, length: int = 3) -> "Calls":
    """Returns the arguments for checking each claim that the player to move could make."""
    for cell in range(board.size):
        board.put(cell, owners[cell])
    player = 1 if board.counts[1] == board.counts[2] else 2
    return [(cell, player, length) for cell in range(board.size) if not owners[cell]]


def codec_calls(frames: "list[bytes]") -> "dict[str, Calls]":
    """The arguments of `crc16`, `encode_move` and `find_frame`, for each of these plain moves.

    `encode_move` gets an empty buffer, and `find_frame` a frame behind some noise.
    """
    calls: dict[str, Calls] = {"crc16": [], "encode_move": [], "find_frame": []}
    for sent in frames:
        size = len(sent)
        noise = bytes(1 + len(calls["crc16"]) % 3)
        calls["crc16"].append((bytearray(sent), LENGTH_AT, size - 2))
        calls["encode_move"].append((bytearray(size),) + unpack_from("<IBHB", sent, TAG_AT))
        calls["find_frame"].append((bytearray(noise + sent), 0, len(noise) + size))
    return calls


def call_each(function: "Any", calls: "Calls", passes: int = 1) -> int:
    """Calls `function` with each set of arguments, and sums the results.

    With None it runs only the loop, so that the loop's own time can be subtracted. With a board
    in place of a function, it makes each claim and takes it back.
    """
    total = 0
    is_board = hasattr(function, "unclaim")
    for _ in range(passes):
        total = 0
        if is_board:
            for a, b, c in calls:
                total += function.claim(a, b, c)
                function.unclaim(a)
        elif len(calls[0]) == 3:
            for a, b, c in calls:
                total += function(a, b, c) if function else c
        else:
            for a, b, c, d, e in calls:
                total += function(a, b, c, d, e) if function else e
    return total


def _take_written(calls: "Calls") -> int:
    """A digest of what an encoder left in its buffers, which are then emptied for the next."""
    digest = 1
    for call in calls if len(calls[0]) == 5 else ():
        digest = fold_bytes(digest, call[0], 0, len(call[0]))
        call[0][:] = bytes(len(call[0]))
    return digest - 1


def _time_us(function: "Any", calls: "Calls", passes: int) -> float:
    began = ticks_us()
    call_each(function, calls, passes)
    return ticks_diff(ticks_us(), began)


def _allocated_without_garbage() -> "int | None":
    if allocated() is not None:  # On CPython a collection is slow, and nothing is counted.
        gc.collect()
    return allocated()


def _growth(before: "int | None") -> "int | None":
    after = allocated()
    return None if before is None or after is None else after - before


def compare(functions: "list[Any]", calls: "Calls", round_us: int) -> "list[Cost]":
    """Times the functions in turns, so that other work on the machine slows them alike."""
    passes = 1 + int(round_us / max(1, _time_us(functions[-1], calls, 1)))
    bare_us = min(_time_us(None, calls, passes) for _ in range(_ROUNDS))
    rounds = [[_time_us(function, calls, passes) for function in functions] for _ in range(_ROUNDS)]
    costs = []
    for index in range(len(functions)):
        took_us = min(times[index] for times in rounds) - bare_us
        _take_written(calls)
        before = _allocated_without_garbage()
        total = call_each(functions[index], calls)
        grown = _growth(before)
        total += _take_written(calls)
        costs.append((1000 * took_us / passes / len(calls), grown, total))
    return costs


class _TimedTile(Tile):
    took_us: float = 0

    def step(self, now_ms: int, pressed: bool) -> int:
        began = ticks_us()
        wait_ms = Tile.step(self, now_ms, pressed)
        self.took_us += ticks_diff(ticks_us(), began)
        return wait_ms


def _steps(
    player_class: "type[Player]", boot: "dict[str, Any]", trace: bytearray, heap: "Any"
) -> "Cost":
    player = player_class()
    tile = _TimedTile(GameRegistry((Texas3Step,)), flash=player, **boot)
    tile.took_us = 0
    before = _allocated_without_garbage()
    if heap:
        heap.settle()
        before = allocated()
    differed = player.play(tile, trace)
    grown = _growth(before)
    return 1000 * tile.took_us / player.steps, grown, -1 if differed else player.steps


def run_cases(
    inputs: "dict[str, Any]",
    player_class: "type[Player]",
    plain_wire: "dict[str, Any] | None",
    heap: "Any" = None,
) -> "list[tuple[str, int, float, int | None, int]]":
    """Rows of name, tiles and a Cost. `plain_wire` is the wire module with no viper.

    `heap` is the firmware's, on MicroPython. It is settled before `tick`, as it is before play.
    """
    rows = []
    round_us = inputs["round_us"]
    for spots, positions in inputs["boards"]:
        board = empty_board(spots)
        walk = Walk(board)
        jobs: list[tuple[str, int, list[Any]]] = [
            ("win_check", 3, [board.completes_line, walk.completes_line])
        ]
        for length in range(3, 7 if len(spots) > 9 else 4):
            jobs.append(("move" if length == 3 else f"move_{length}", length, [board, walk]))
        for name, length, rivals in jobs:
            costs = [
                compare(rivals, set_position(board, owners, length), round_us // 4)
                for owners in positions[length]
            ]
            for index, suffix in ((0, ""), (1, "_walk")):
                mean_ns = sum(pair[index][0] for pair in costs) / len(costs)
                most = None if allocated() is None else max(pair[index][1] or 0 for pair in costs)
                total = sum(pair[index][2] for pair in costs)
                rows.append((name + suffix, len(spots), mean_ns, most, total))
        claims = set_position(board, positions[3][0])
        puts = [(board, cell, owner) for cell, player, _ in claims for owner in (player, 0)]
        rows.append(("put", len(spots)) + compare([Board.put], puts, round_us)[0])

    calls = codec_calls(inputs["moves"])
    for name, routine, function in (
        ("crc", "crc16", crc16),
        ("encode", "encode_move", encode_move),
        ("decode", "find_frame", find_frame),
    ):
        rivals = [function] + ([plain_wire[routine]] if plain_wire else [])
        for suffix, cost in zip(("", "_plain"), compare(rivals, calls[routine], round_us)):
            rows.append((name + suffix, 9, cost[0], cost[1], cost[2]))

    trace = bytearray(inputs["trace"])
    cost = min(_steps(player_class, inputs["boot"], trace, heap) for _ in range(inputs["replays"]))
    rows.append(("tick", 9, cost[0], cost[1], cost[2]))
    return rows
