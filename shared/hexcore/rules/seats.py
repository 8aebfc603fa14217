"""Which seats the tiles play themselves, and how well.

Both are packed into one number, the seating. It has a bit for each player, and the skill above
those bits. A seating of 0 means that people have every seat. The seating is the highest digit of
the options' number, so it is chosen, sent and stored with the options. A live game has no seats,
but its options still carry the seating, so that it is not lost before the next board game.
"""

from hexcore.base.hashing import MAX_NUMBER
from hexcore.base.native import TYPE_CHECKING, const

if TYPE_CHECKING:
    from hexcore.rules.playable import Playable

SKILLS = ("best", "fair", "easy")
BEST = const(0)
FAIR = const(1)
EASY = const(2)
SKILL_SHIFT = const(6)
SEATS_MASK = const(0x3F)
_SEATINGS = const(3 << SKILL_SHIFT)


def span(game: "Playable | type[Playable]") -> int:
    """The number of ways in which the game's own options can be set."""
    ways = 1
    for option in game.options:
        ways *= len(option.values)
    return ways


def has_seats(game: "Playable | type[Playable]") -> bool:
    return not game.plays_in_real_time and _has_room(game)


def seating_in(game: "Playable | type[Playable]", options: int) -> int:
    """The seating that is in force."""
    return 0 if game.plays_in_real_time else kept_seating(game, options)


def kept_seating(game: "Playable | type[Playable]", options: int) -> int:
    """The seating that these options carry, even if the game has no use for it."""
    return options // span(game) % _SEATINGS if _has_room(game) else 0


def players_in(seating: int) -> list[int]:
    """The players, counted from 1, that the tiles play. This allocates."""
    return [player + 1 for player in range(SKILL_SHIFT) if seating >> player & 1]


def with_seating(game: "Playable | type[Playable]", options: int, seats: int, skill: int) -> int:
    seating = seats | skill << SKILL_SHIFT if seats and _has_room(game) else 0
    return options % span(game) + span(game) * seating


def carry_seating(
    game: "Playable | type[Playable]",
    options: int,
    from_game: "Playable | type[Playable]",
    from_options: int,
) -> int:
    """These options, with the seating of the game that was played before."""
    seating = kept_seating(from_game, from_options)
    return with_seating(game, options, seating & SEATS_MASK, seating >> SKILL_SHIFT)


def _has_room(game: "Playable | type[Playable]") -> bool:
    """Whether the options' number stays within 30 bits with a seating on top."""
    return span(game) <= MAX_NUMBER // _SEATINGS
