"""Prints the figures on the tiles as a player: `python -m docs.generate.opponent_figures`."""

from hexsim.solver import Position, advise
from hexsim.solver.limits import Deadline
from hexsim.solver.odds import OddsTable
from hexsim.solver.position import load_state, state_of
from tests.core.opponent.duels import Duel

TWELVE_TILES = ({}, {"fairness": "swap"}, {"length": 4}, {"length": 4, "fairness": "trap"})


def tic_tac_two(die, games=100):
    """The percentage points of winning chance that the tiles give up in an average game.

    Each of their turns is compared with perfect play from the same roll, by the solver's exact
    odds. So the result does not depend on who was lucky enough to win.
    """
    duel = Duel("3x3", "tictactwo", die=die)
    game, odds, lost = duel.game, OddsTable(duel.game), 0.0
    odds.improve(Deadline(600))

    def finish_turn(move):
        player = game.turn()
        while not game.is_over() and game.turn() == player and game.awaited():
            move()
        return chance(player)

    def chance(player):
        if game.is_over():
            return float(game.winner() == player)
        return odds.chances(game)[0] if game.turn() == player else 1 - odds.chances(game)[0]

    def perfect():
        duel.press(advise(Position.of(game), time_limit_s=600).cell)

    for number in range(games):
        duel.again()
        while not game.is_over():
            player = game.turn()
            duel.press(0)  # The roll.
            if game.turn() != player:
                continue
            rolled = state_of(duel.board)
            best = finish_turn(perfect)
            if player == 1 + number % 2:
                load_state(duel.board, rolled)
                lost += best - finish_turn(duel.tiles)
    return 100 * lost / games


def main():
    for options in TWELVE_TILES:
        print("4x3", options, "faults:", len(Duel("4x3", **options).faults(10)), flush=True)
    for seat in (1, 2):
        duel = Duel("hex19", length=4)
        print("hex19, random, seat", seat, duel.results(100, "best", duel.random, seat), flush=True)
    for die in ("classic", "quick"):
        print("Tic-Tac-Two", die, f"gives up {tic_tac_two(die):.1f} points", flush=True)
    for skill in ("easy", "fair", "best"):
        duel = Duel("3x3")
        print(skill, "as player 2, against a child", duel.results(200, skill, duel.child, 2))


if __name__ == "__main__":
    main()
