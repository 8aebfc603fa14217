"""The games that this tile knows to have ended, and so never takes up again."""

from hexcore.base.hashing import fold
from hexcore.base.native import const

REMEMBERED_RESETS = const(8)  # The oldest is forgotten.


def restored_id(game_id: int) -> int:
    """The id under which a game that was reset comes back. Every tile works out the same."""
    return fold(game_id, game_id) or 1


class ResetGames:
    def __init__(self) -> None:
        self.ids = [0] * REMEMBERED_RESETS  # Of games that were reset, newest first.
        self.saved_id = 0  # The game in this tile's flash. A neighbour may know that it was reset.
        # The last saved game that went on to finish, and its final weight. Another tile's flash may
        # still hold an earlier state of it, which must not come back after a power cut.
        self.finished_id = 0
        self.finished_weight = 0

    def newest(self) -> int:
        return self.ids[0]

    def holds(self, game_id: int) -> bool:
        return game_id != 0 and game_id in self.ids

    def add(self, game_id: int) -> None:
        if game_id and game_id not in self.ids:
            for index in range(REMEMBERED_RESETS - 1, 0, -1):
                self.ids[index] = self.ids[index - 1]
            self.ids[0] = game_id

    def note_saved(self, game_id: int) -> None:
        self.saved_id = game_id

    def note_finished(self, game_id: int, weight: int) -> None:
        self.finished_id = game_id
        self.finished_weight = weight
