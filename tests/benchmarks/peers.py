"""The core beside other libraries, in one process. They come from the optional group `peers`:

    pip install --group peers
    pytest tests/benchmarks/peers.py --benchmark-enable

Each win check answers one question on a square 3x3: would this claim win? The core can tell
without making the claim; the others make it, look, and take it back. The cost of the index that
lets it is in "claim and check", where the core does the same.
"""

import struct
from binascii import crc_hqx

import pyspiel
import pytest
from cobs import cobs
from easyAI.games import TicTacToe
from pettingzoo.classic.tictactoe.board import Board as PettingZooBoard

from hexcore.cluster.movelog import MOVE_BYTES, MoveLog
from hexcore.comms import wire
from hextools.bench.cases import Walk, empty_board, set_position
from hextools.bench.inputs import make_inputs, owners_after, random_games, spots_of

GAMES = random_games("3x3", 40, square=True)


def questions(position_after):
    """(position, player from 0, cell) for each claim that could be made in each game."""
    return [
        (position, len(claims) % 2, cell)
        for claims, position in zip(GAMES, map(position_after, GAMES), strict=True)
        for cell in range(9)
        if cell not in claims
    ]


def board_after(claims):
    board = empty_board(spots_of("3x3"), square=True)
    set_position(board, owners_after(claims, 9))
    return board


def hextiles():
    work = [(board, player + 1, cell) for board, player, cell in questions(board_after)]
    return lambda: [board.completes_line(cell, owner, 3) for board, owner, cell in work]


def hextiles_claim_and_check():
    work = [(board, player + 1, cell) for board, player, cell in questions(board_after)]
    return lambda: [
        (board.put(cell, owner), board.completes_line(cell, owner, 3), board.put(cell, 0))[1]
        for board, owner, cell in work
    ]


def open_spiel(name):
    def state_after(claims):
        state = pyspiel.load_game(name).new_initial_state()
        for cell in claims:
            state.apply_action(cell)
        return state

    work = questions(state_after)
    return lambda: [  # No board here fills up, so terminal means won.
        (state.apply_action(cell), state.is_terminal(), state.undo_action(player, cell))[1]
        for state, player, cell in work
    ]


def petting_zoo():
    def board_of(claims):
        board = PettingZooBoard()
        board.squares = list(owners_after(claims, 9))
        return board

    def check(board, player, cell):
        board.squares[cell] = player + 1
        won = board.game_status() == player
        board.squares[cell] = 0
        return won

    work = questions(board_of)
    return lambda: [check(board, player, cell) for board, player, cell in work]


def easy_ai():
    def game_after(claims):
        game = TicTacToe([None, None])
        game.board = list(owners_after(claims, 9))
        game.current_player = 2 - len(claims) % 2  # It asks whether the player to move has lost.
        return game

    def check(game, player, cell):
        game.board[cell] = player + 1
        won = game.lose()
        game.board[cell] = 0
        return won

    work = questions(game_after)
    return lambda: [check(game, player, cell) for game, player, cell in work]


CHECKERS = {
    "Hextiles": hextiles,
    "Hextiles, claim and check": hextiles_claim_and_check,
    "OpenSpiel tic_tac_toe": lambda: open_spiel("tic_tac_toe"),
    "OpenSpiel mnk": lambda: open_spiel("mnk(m=3,n=3,k=3)"),
    "PettingZoo": petting_zoo,
    "easyAI": easy_ai,
}


@pytest.mark.parametrize("name", CHECKERS)
def test_win_check(benchmark, name):
    expected = [
        Walk(board).completes_line(cell, player + 1, 3)
        for board, player, cell in questions(board_after)
    ]
    benchmark.group = f"win check, {len(expected)} calls"
    assert benchmark(CHECKERS[name]()) == expected


@pytest.mark.parametrize("name", ["Hextiles", "struct, crc_hqx and cobs"])
def test_encode_a_move(benchmark, name):
    moves = [frame for frame in make_inputs()["moves"] if len(frame) == 12]
    fields = [struct.unpack("<BIBH", frame[wire.HEAD_AT : -2]) for frame in moves]
    logs = [MoveLog() for _ in moves]
    for log, frame in zip(logs, moves, strict=True):
        log.push(0, 0, bytearray(frame), wire.PAYLOAD_AT, MOVE_BYTES)
    work = list(zip(logs, fields, strict=True))
    out = bytearray(wire.MAX_FRAME_BYTES)
    pack_body, pack_crc = struct.Struct("<BIBH").pack, struct.Struct(">H").pack

    def ours():
        for log, (head, tag, _, _) in work:
            size = wire.encode(out, head, tag, log.write(log.newest, out, wire.PAYLOAD_AT))
        return out[wire.HEAD_AT : size - 2]

    def theirs():
        for _, (head, tag, cell, move) in work:
            body = pack_body(head, tag, cell, move)
            frame = cobs.encode(body + pack_crc(crc_hqx(body, 0xFFFF))) + b"\0"
        return cobs.decode(frame[:-1])[:-2]

    benchmark.group = f"encode, {len(moves)} moves"
    assert benchmark(ours if name == "Hextiles" else theirs) == moves[-1][wire.HEAD_AT : -2]
