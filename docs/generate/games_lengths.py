"""Measures how long games last, and prints the table for games.md.

    python docs/generate/games_lengths.py

The players are greedy. Each takes a win or a point if the turn offers one, and makes none for
another player if that can be avoided. Otherwise they block a rival's line that lacks one tile, or
failing that make one of their own. Ties fall at random.
"""

from random import Random
from statistics import quantiles

from hexcore.base.dice import Dice
from hexcore.rules.board import BLANK
from hexcore.rules.gestures import CLICK
from hexcore.rules.grid import NO_CELL
from hexsim.inputs.catalogue import choose
from hexsim.inputs.layouts import parse_layout
from hexsim.playing.solo import Solo

GAMES = 400
SET_UPS = (
    ("texas3step", "Classic", "3x3"),
    ("texas3step", "Classic", "4x4"),
    ("texas3step", "Four in a line", "4x4"),
    ("tictactwo", "Classic", "3x3"),
    ("tictactwo", "Classic", "4x4"),
    ("tictactwo", "Quick", "3x3"),
    ("tictactwo", "Quick", "4x4"),
    ("tictactwo", "Points", "4x4"),
    ("tictactwo", "Three players", "4x4"),
)


def save(board):
    return bytes(board.owners[: board.size]), bytes(board.marks), bytes(board.data)


def restore(board, saved):
    owners, board.marks[:], board.data[:] = saved
    for cell, owner in enumerate(owners):
        if board.owners[cell] != owner:
            board.put(cell, owner)


def is_lifting(game):
    return game.name == "tictactwo" and game.lifted() != NO_CELL


def standing(game, player):
    """How good the position looks to this player, as a tuple whose earlier items count most."""
    board = game.board
    mine = game.symbol_of(player)
    if game.is_over():
        return (game.winner() == player) - (game.winner() not in (0, player)), 0, 0, 0
    scores = game.facts().get("scores", [0] * game.players)
    threats = [0] * (game.players + 1)
    for cell in range(board.size):
        if board.owners[cell] == BLANK:
            for symbol in range(1, game.players + 1):
                if board.counts[symbol] >= game.length - 1:
                    board.put(cell, symbol)
                    threats[symbol] += board.in_line(cell, game.length)
                    board.put(cell, BLANK)
    return 0, 2 * scores[player - 1] - sum(scores), threats[mine] - sum(threats), threats[mine]


def actions(game, player, dice):
    """Each way to carry out the turn, as (standing, the state that it leads to)."""
    board = game.board
    before = save(board)
    lifted = game.lifted() if is_lifting(game) else NO_CELL
    for cell in range(board.size):
        if cell != lifted and game.chances(cell):
            game.apply(cell, game.move_for(cell, CLICK, dice))
            if is_lifting(game):
                yield from actions(game, player, dice)
            else:
                yield standing(game, player), save(board)
            restore(board, before)


def turns_in_a_game(choice, layout, rng):
    solo = Solo(choice, layout, Dice(rng.getrandbits(30)))
    game = solo.game
    turns = 0
    while not game.is_over():
        turns += 1
        if game.name == "tictactwo":
            solo.press(1)
            if not game.awaited():
                continue
        found = list(actions(game, game.turn(), solo.dice))
        rng.shuffle(found)
        restore(game.board, max(found, key=lambda action: action[0])[1])
    return turns


if __name__ == "__main__":
    print(
        "| Game | Preset | Layout | Median turns | Four games in five take |\n|---|---|---|---|---|"
    )
    for name, preset_name, layout in SET_UPS:
        game = choose(name).game
        choice = choose(name, next(p.chosen for p in game.presets if p.name == preset_name))
        rng = Random(1)
        lengths = [turns_in_a_game(choice, parse_layout(layout), rng) for _ in range(GAMES)]
        low, *_, high = deciles = [round(d) for d in quantiles(lengths, n=10)]
        print(f"| {game.title} | {preset_name} | {layout} | {deciles[4]} | {low} to {high} |")
