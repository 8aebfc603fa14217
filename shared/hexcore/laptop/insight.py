"""A read-only view of one tile's state, for a simulator to show and to check."""

from dataclasses import dataclass
from typing import Any

from hexcore.base.clock import FOREVER_MS
from hexcore.base.hashing import fold
from hexcore.cluster.node import Node
from hexcore.cluster.replica import Replica
from hexcore.cluster.shared_menu import CLOSED, FIRST_PAGE
from hexcore.cluster.states import TOLD, UP
from hexcore.cluster.status import Version
from hexcore.cluster.topology import Topology
from hexcore.laptop.menu_words import menu_choice
from hexcore.live.game import LiveGame
from hexcore.player.menu import Menu
from hexcore.player.menu_control import MenuControl
from hexcore.rules.board import Board
from hexcore.rules.game import Game
from hexcore.rules.grid import NO_CELL
from hexcore.rules.seats import SKILLS, players_in


@dataclass(frozen=True)
class FaceView:
    linked: bool
    foreign: bool  # The neighbour has another protocol, or the two share no game.
    neighbour_id: int
    sent_frames: int
    good_frames: int
    bad_frames: int


class Insight:
    def __init__(self, tile: Any) -> None:
        self._tile = tile
        self._node: Node = tile.node
        self._menu_control: MenuControl = tile.menu
        self.tile_id = self._node.tile_id
        self.topology: Topology = self._node.topology
        self.replica: Replica = self._node.replica
        self.version: Version = self.replica.version
        self.board: Board = self.replica.board

    @property
    def game(self) -> Game:
        return self.replica.game

    @property
    def live_game(self) -> LiveGame | None:
        game: object = self.replica.game
        return game if isinstance(game, LiveGame) else None

    @property
    def cell(self) -> int:
        """This tile's cell, or NO_CELL."""
        return self.board.cell_at[self.topology.spot]

    @property
    def owner(self) -> int:
        return 0 if self.cell == NO_CELL else self.board.owners[self.cell]

    def table_ms(self, now_ms: int) -> int:
        """What a live game's shared clock reads when the tile's own clock reads `now_ms`."""
        clock_ms: int = self._tile.runtimes.live_runner.links.table_ms(now_ms)
        return clock_ms

    @property
    def sleep_count(self) -> int:
        return self._node.sleep.count

    @property
    def menu(self) -> Menu | None:
        """The menu's list, if this is the tile that was held."""
        return self._menu_control.list

    @property
    def in_menu(self) -> bool:
        """Whether this tile shows the menu: the list, or one choice."""
        return self._menu_control.is_shown

    @property
    def knows_of_open_menu(self) -> bool:
        """Whether a menu is open. A tile that is parted from the held one does not show it."""
        return self._node.menu.page != CLOSED

    @property
    def is_on_first_menu_page(self) -> bool:
        return self._node.menu.page == FIRST_PAGE

    @property
    def menu_page(self) -> int:
        """A number that is alike on tiles which show the same page of one menu, or 0 for none."""
        shared = self._node.menu
        return fold(fold(shared.opening, shared.count), shared.page) + 1 if self.in_menu else 0

    @property
    def menu_choice(self) -> str | None:
        """A word for what a click on this tile would choose in the open menu."""
        choice = menu_choice(self._node, self._menu_control)
        return choice.word if choice else None

    @property
    def menu_label(self) -> str | None:
        """The same choice as `menu_choice`, worded for people."""
        choice = menu_choice(self._node, self._menu_control)
        return choice.label if choice else None

    @property
    def is_acting(self) -> bool:
        """Whether the button is down, or a gesture has yet to take effect."""
        panel = self._tile.panel
        return bool(panel.button.down or panel.waiting or self._node.reset_undo_beats)

    @property
    def seats(self) -> list[int]:
        """The players that the tiles play themselves."""
        opponent = self._tile.runtimes.opponent
        return players_in(opponent.seats & (1 << self.game.players) - 1) if opponent else []

    @property
    def skill(self) -> str:
        opponent = self._tile.runtimes.opponent
        return SKILLS[int(opponent.skill) if opponent else 0]

    @property
    def is_thinking(self) -> bool:
        """Whether it is the tiles' own turn, and this piece is going to take it."""
        opponent = self._tile.runtimes.opponent
        is_paused = self.in_menu or self._node.awaits_saved_game()
        return bool(opponent and opponent.is_thinking() and not is_paused)

    @property
    def is_carrying(self) -> bool:
        """Whether it is taking part in a transfer."""
        transfers = self._tile.advertiser and self._tile.advertiser.transfers
        return bool(transfers and not transfers.offer)

    @property
    def fetched_share(self) -> float | None:
        """How much of the bundle that it is fetching has arrived, from 0 to 1."""
        transfers = self._tile.advertiser and self._tile.advertiser.transfers
        return (
            transfers.fetch.have / transfers.fetch.label.size
            if transfers and transfers.fetch
            else None
        )

    @property
    def is_refusing(self) -> bool:
        return bool(self._tile.panel.refused)

    @property
    def has_unfinished_press(self) -> bool:
        """Whether its button is down, or its last click may yet be made or made again."""
        return bool(self._tile.panel.busy)

    @property
    def is_settled(self) -> bool:
        """Whether it has finished all the work that follows from what it has heard."""
        autosave = self._tile.autosave
        if (
            autosave
            and autosave.pending_restore
            and autosave.pending_restore.wait_ms() < FOREVER_MS
        ):
            return False
        return not self._node.dirty and self._menu_control.is_settled

    @property
    def is_acknowledged(self) -> bool:
        """Whether its neighbours are known to hold its state, and flash holds no ended game."""
        autosave = self._tile.autosave
        if autosave and autosave.open_id and autosave.is_outdated():
            return False
        peers = [peer for peer in self._node.peers if peer.state >= UP]
        return all(peer.hash == self.version.hash and peer.told == TOLD for peer in peers)

    @property
    def can_undo(self) -> bool:
        replica = self.replica
        return bool(replica.journal.depth()) if self.version.game_id else replica.can_undo_reset()

    @property
    def wanted_spots(self) -> list[int]:
        gaps = self._tile.reconciler.gaps
        return [self.board.spots[cell] for cell in range(self.board.size) if gaps.is_wanted(cell)]

    @property
    def faces(self) -> list[FaceView]:
        return [
            FaceView(
                peer.state >= UP,
                peer.foreign,
                peer.status.tile_id,
                peer.link.sent_frames,
                peer.link.good_frames,
                peer.link.bad_frames,
            )
            for peer in self._node.peers
        ]
