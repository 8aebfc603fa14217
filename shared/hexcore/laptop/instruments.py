"""Lets the soak observe one tile from inside, by wrapping some of its methods.

A tile behaves the same with the wrappers as without them.
"""

from collections.abc import Callable
from typing import Any, Protocol

from hexcore.comms.link import COUNTER_MASK, INBOX_BYTES, NO_FRAME, Link
from hexcore.comms.wire import ENVELOPE_BYTES, LENGTH_AT


class Observer(Protocol):
    def before_change(self) -> None: ...
    def made_state(self, parent_hash: int) -> None:
        """This tile made its new state itself: by a move, an undo or a replay of the moves."""

    def ended_game(self, by_player: bool) -> None:
        """It is about to reset its game."""

    def lowered_weight(self) -> None: ...
    def took_frame(self, frame: bytes, overfilled: bool) -> None: ...


def instrument(tile: Any, observer: Observer) -> None:
    replica = tile.node.replica
    version = replica.version
    by_player = False

    def as_player(method: Callable[..., object]) -> Callable[..., object]:
        """Wrap a method through which a person may rightly end a game."""

        def wrapper(*arguments: object) -> object:
            nonlocal by_player
            outer, by_player = by_player, True
            result = method(*arguments)
            by_player = outer
            return result

        return wrapper

    def as_new_state(method: Callable[..., object]) -> Callable[..., object]:
        def wrapper(*arguments: object) -> object:
            observer.before_change()
            parent_hash = version.hash
            result = method(*arguments)
            if version.hash != parent_hash:
                observer.made_state(parent_hash)
            return result

        return wrapper

    def reset(reset: Callable[[], None] = replica.reset) -> None:
        observer.before_change()
        observer.ended_game(by_player)
        reset()

    lower = as_new_state(replica.lower_weight)

    def lower_weight(weight: int) -> None:
        lower(weight)
        observer.lowered_weight()

    replica.reset, replica.lower_weight = reset, lower_weight
    tile.panel.update, tile.node.choose = as_player(tile.panel.update), as_player(tile.node.choose)
    for name in ("play", "undo_reset", "replay_on_present_tiles"):
        setattr(replica, name, as_new_state(getattr(replica, name)))
    for link in tile.links:
        _instrument_link(link, observer)


def _instrument_link(link: Link, observer: Observer) -> None:
    def next_frame(now: int, next_frame: Callable[[int], int] = link.next_frame) -> int:
        overfilled = link.filled > INBOX_BYTES
        at = next_frame(now)
        if at != NO_FRAME:
            size = link.inbox[at + LENGTH_AT] + ENVELOPE_BYTES
            observer.took_frame(bytes(link.inbox[at : at + size]), overfilled)
        return at

    link.next_frame = next_frame  # type: ignore[method-assign]


def age_counters(tile: Any, survey_number: int, counts_left: int) -> None:
    """Set a new tile's counters close to their limits, so that they wrap during a short run."""
    node = tile.node
    node.topology.number = survey_number
    node.topology.edits = node.changes = COUNTER_MASK - counts_left
    for link in tile.links:
        link.good_frames = link.bad_frames = link.sent_frames = COUNTER_MASK - 20
    node.rekey()
