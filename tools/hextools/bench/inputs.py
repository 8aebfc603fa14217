"""Varied work for the benchmarks, from seeded games. Every runtime gets the same."""

from dataclasses import asdict
from random import Random
from typing import Any

from hexcore.comms.wire import HEAD_AT, KIND_MASK, MOVE, MOVE_FRAME_BYTES
from hexsim.inputs.layouts import parse_layout
from hexsim.inputs.scenario import parse_scenario
from hexsim.playing.runner import Runner
from hexsim.world.simtile import Flight
from hexsim.world.table import Table
from hextools.bench.cases import empty_board, set_position
from hextools.replay.recorder import Recorder

_GAME = """
layout = "3x3"
steps = ["click 1", "click 5", "wait 700", "click 9", "click 3", "click 7", "wait 700", "click 4"]
"""


def spots_of(layout_name: str) -> list[int]:
    return [r % 32 << 5 | q % 32 for q, r in parse_layout(layout_name)]


def random_games(
    layout_name: str, count: int, square: bool = False, length: int = 3
) -> list[list[int]]:
    """The cells claimed in games that are from a fifth to two thirds played, and not yet won."""
    rng = Random(layout_name)
    board = empty_board(spots_of(layout_name), square)
    games = []
    for _ in range(count):
        claims: list[int] = []
        for _ in range(rng.randint(board.size // 5 + 1, 2 * board.size // 3)):
            calls = set_position(board, owners_after(claims, board.size), length)
            quiet = [call[0] for call in calls if not board.completes_line(*call)]
            claims += [rng.choice(quiet)] if quiet else []
        games.append(claims)
    return games


def owners_after(claims: list[int], size: int) -> bytes:
    owners = bytearray(size)
    for turn, cell in enumerate(claims):
        owners[cell] = 1 + turn % 2
    return bytes(owners)


def make_inputs(quick: bool = False) -> dict[str, Any]:
    """Plain data, whose `repr` MicroPython can read. `quick` suits a tile."""
    recorder = Recorder()
    flights: list[Flight] = []

    def prepare(table: Table) -> None:
        recorder.attach(table)
        table.on_datagram.append(flights.append)

    Runner(parse_scenario(_GAME), prepare=prepare).run()
    moves = [bytes(f.data) for f in flights if f.data[HEAD_AT] & KIND_MASK == MOVE]
    moves = [frame for frame in moves if len(frame) == MOVE_FRAME_BYTES]
    centre = recorder.cores[4]
    boards = []
    for name, count in (("3x3", 24), ("hex169", 6)):
        spots = spots_of(name)
        positions = {}
        for length in range(3, 7 if len(spots) > 9 else 4):
            games = random_games(name, count // 3 if quick else count, length=length)
            positions[length] = [owners_after(claims, len(spots)) for claims in games]
        boards.append((spots, positions))
    return {
        "boards": boards,
        "moves": moves[::3],
        "boot": asdict(centre.boot),
        "trace": bytes(centre.trace),
        "replays": 1 if quick else 15,
        "round_us": 8000,
    }
