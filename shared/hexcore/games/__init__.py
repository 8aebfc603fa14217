"""The games that every tile has. Importing this loads none of them."""

from hexcore.base.native import TYPE_CHECKING

if TYPE_CHECKING:
    from hexcore.rules.game import Game

    BUILT_IN: tuple[type[Game], ...]  # The board games. `hexcore.games.live` has the others.
else:

    def __getattr__(name):
        if name != "BUILT_IN":
            raise AttributeError(name)
        from hexcore.games.texas3step import Texas3Step
        from hexcore.games.tictactwo import TicTacTwo

        return (Texas3Step, TicTacTwo)
