"""The neighbour on one face: its state, what it was told and what it wants. See `states`."""

from hexcore.base.clock import since
from hexcore.base.hashing import fold
from hexcore.base.native import const
from hexcore.cluster.states import (
    CALLING,
    DOWN,
    GAVE_UP_CALLING,
    HAD_NEWS,
    HEARD_STATUS,
    HEARD_UNLINKED,
    LOST,
    LOST_SYNC,
    PROVED_SYNCED,
    PROVED_TOLD,
    SENT_STATUS,
    UNTOLD,
    UP,
    WAS_ANSWERED,
    WAS_MISUNDERSTOOD,
)
from hexcore.cluster.status import Status, Version
from hexcore.comms.link import GONE_MS, Link
from hexcore.comms.wire import ANSWER, ASK

UNKNOWN = const(-1)
# When a face that is down hears a tile, it sends its status at most this many times. The limit is
# low so that a link which works in only one direction is not kept busy.
_CALLS = const(4)


class Peer:
    def __init__(self, link: Link, own_id: int, now: int) -> None:
        self.link = link
        self.state = DOWN
        self.told = UNTOLD
        self.status = Status()  # The last that it sent.
        self.hash = UNKNOWN  # The state of the game that it holds now.
        self.met_ms = now  # When the link last came up.
        self._calls = 0

        self.answer_owed = False  # It sent a status that asks for ours.
        self.check_owed = False  # Our next digest is a heartbeat, and carries the board's check.
        self.chunk_wanted = UNKNOWN  # The index of a chunk of our state that it has asked for.
        self.had_move = False  # A move has been sent ahead of a status that is still owed.

        self.foreign = False  # It runs another protocol, or the two tiles cannot play together.
        self.unfit = False  # This tile cannot play what it plays.
        self.lacked = self.lacked_options = 0  # The fingerprint of that game, and its options.
        self.own_set_rules = 0  # That fingerprint, once the neighbour is known to have our key.
        self._foreign_ms = now

        # A frame's tag is a state hash, XORed with its sender's name or key. A name stands for one
        # face of one tile. A key also covers the survey, the sleep count and the coordinates, so
        # it unmasks a tag only while the link is synced. These keys are no secret, and have nothing
        # to do with the key that signs bundles.
        self.name_out = fold(link.face, own_id)
        self.name_in = self.key_out = self.key_in = 0

    def set_keys(self, context: int, own_place: int, its_place: int) -> None:
        self.key_out = fold(fold(context, own_place), self.name_out)
        self.key_in = fold(fold(context, its_place), self.name_in)

    # What was heard.

    def hear_unlinked(self) -> None:
        self.state = HEARD_UNLINKED[self.state]
        self._calls = _CALLS

    def hear_incompatible(self, now: int) -> None:
        self.foreign = True
        self._foreign_ms = now

    def hear_status(self, status: Status, head: int, now: int) -> Status:
        """Keep this status, and return the last for use as scratch space."""
        if self.state < UP:
            self.met_ms = now
        self.state = HEARD_STATUS[self.state]
        self.hash = status.version.hash
        self.name_in = fold(status.face, status.tile_id)
        self.foreign = self.unfit = False
        self.lacked = 0
        if head & ASK:
            self.answer_owed = True
        if head & ANSWER:
            self.told = WAS_ANSWERED[self.told]
        former = self.status
        self.status = status
        return former

    def hear_unfit_status(self, head: int, unfit: bool, version: Version, now: int) -> None:
        """It speaks this protocol, but the two cannot play together. The link stays down."""
        self.lose()
        self.hear_incompatible(now)
        self.unfit = unfit
        self.lacked = version.rules if unfit else 0
        self.lacked_options = version.options
        self.answer_owed = head & ASK != 0

    def hear_own_set(self) -> bool:
        """It has our signing key. Returns whether that may end its being unfit."""
        if not self.lacked or self.lacked == self.own_set_rules:
            return False
        self.own_set_rules = self.lacked
        return True

    def holds(self, state_hash: int) -> None:
        self.hash = state_hash

    def prove_synced(self, state_hash: int, has_ours: bool) -> None:
        """A frame has shown that the link is synced. With `has_ours`, it needs no status."""
        self.state = PROVED_SYNCED[self.state]
        self.hash = state_hash
        if has_ours:
            self.told = PROVED_TOLD[self.told]

    def misunderstand(self) -> None:
        """Its tag named no state that this tile knows, so statuses must be exchanged."""
        self.state = LOST_SYNC[self.state]
        self.told = WAS_MISUNDERSTOOD[self.told]
        self.hash = UNKNOWN

    def want_chunk(self, index: int) -> None:
        self.chunk_wanted = index

    # What happened here.

    def have_news(self) -> None:
        """The neighbour must be sent our status again."""
        self.told = HAD_NEWS[self.told]
        self.chunk_wanted = UNKNOWN

    def lose_sync(self) -> None:
        self.state = LOST_SYNC[self.state]

    def lose(self) -> None:
        self.state = LOST[self.state]
        self.have_news()
        self.hash = UNKNOWN
        self.answer_owed = False
        self.link.stop_asking()

    def beat(self, now: int) -> None:
        self.check_owed = True
        if self.foreign and since(now, self._foreign_ms) > 2 * GONE_MS:
            self.foreign = self.unfit = False
            self.lacked = 0

    # What was sent.

    def sent_status(self) -> None:
        self.told = SENT_STATUS[self.told]
        self.answer_owed = self.had_move = self.check_owed = False
        if self.state == CALLING:
            self._calls -= 1
            if not self._calls:
                self.state = GAVE_UP_CALLING[self.state]

    def sent_move(self) -> None:
        self.had_move = True
        self.chunk_wanted = UNKNOWN

    def sent_check(self) -> None:
        self.check_owed = False
