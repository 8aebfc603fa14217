"""Which seats the tiles play themselves, and how well.

That is one number, the seating: a bit for each player, under the skill. It is the highest digit of
the options' number, so it is chosen, spread and saved with them. With 0, people have every seat.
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
    """How many ways its own options can be set."""
    ways = 1
    for option in game.options:
        ways *= len(option.values)
    return ways


def has_seats(game: "Playable | type[Playable]") -> bool:
    return not game.plays_in_real_time and span(game) <= MAX_NUMBER // _SEATINGS


def seating_in(game: "Playable | type[Playable]", options: int) -> int:
    return options // span(game) % _SEATINGS if has_seats(game) else 0


def players_in(seating: int) -> list[int]:
    """This allocates."""
    return [player + 1 for player in range(SKILL_SHIFT) if seating >> player & 1]


def with_seating(game: "Playable | type[Playable]", options: int, seats: int, skill: int) -> int:
    seating = seats | skill << SKILL_SHIFT if seats and has_seats(game) else 0
    return options % span(game) + span(game) * seating
