"""The list that the menu shows on the tile that was held. It reaches every option and seat.

The list is: leave, the presets of the games like the one being played, that game's options, its
seats, and the presets of the other games. A click goes to the next entry. A long press takes a
preset, or opens an entry's values and then takes one. This module is loaded only while the list is
open, and all but `look`, `touch` and `is_stale` may allocate.
"""

from hexcore.base.clock import since
from hexcore.base.native import const
from hexcore.cluster.node import Node
from hexcore.player.choosing import GAME_COLOURS, REASON_MS, why_refused
from hexcore.rules.board import Board
from hexcore.rules.gestures import CLICK, HOLD
from hexcore.rules.lights import (
    ALL,
    BLUE,
    DIM,
    FULL,
    PIPS,
    RED,
    WHITE,
    YELLOW,
    Lights,
)
from hexcore.rules.options import Option
from hexcore.rules.playable import Playable
from hexcore.rules.seats import (
    SEATS_MASK,
    SKILL_SHIFT,
    SKILLS,
    has_seats,
    kept_seating,
    with_seating,
)
from hexcore.rules.setups import chosen_by, number_of

# Live games after this many always come at the very end of the list, so that adding one does not
# change the number of clicks that reaches any other entry.
_EARLY_LIVE_GAMES = const(4)

# The list is made of pages. Each game has one for its presets, and there are these three others.
LEAVE = const(-1)
OPTIONS = const(-2)
SEATS = const(-3)


class Menu:
    def __init__(self, node: Node) -> None:
        self.is_open = True
        self.page = LEAVE  # Or OPTIONS, SEATS or a game's index in the registry.
        self.entry = 0  # Which of its presets, or of the options.
        self.editing = False  # The entry is an option, and clicks step through its values.
        self.reason: str | None = None  # Why the last choice was refused.
        self._clash = 0  # The number of the option that it clashed with, if the layout is not why.
        self._node = node
        self._touched_ms = node.now
        self._number = 0  # What the ring shows.

        version = node.replica.version
        registry = self._registry = node.replica.registry
        self._edits = registry.edits
        self._rules, self._options = version.rules, version.options
        self._playing = registry.index_of(version.rules)
        self.game: type[Playable] = type(node.replica.game)  # The game that the page is about.
        self.draft = chosen_by(self.game, version.options)  # What a long press would choose.
        listed = list(range(registry.listed))
        extras = list(range(registry.listed, len(registry.fingerprints)))
        early, late = extras[:_EARLY_LIVE_GAMES], extras[_EARLY_LIVE_GAMES:]
        near, far = (listed, early) if self._playing in listed else (early, listed)
        own = ([OPTIONS] if self.game.options else []) + ([SEATS] if has_seats(self.game) else [])
        self._pages = [LEAVE] + near + own + far + late
        seating = kept_seating(self.game, version.options)
        self._seats, self._skill = seating & SEATS_MASK, seating >> SKILL_SHIFT
        self.level = 0  # Of the seat that is shown: 0 for a person, then 1 for easy to 3 for best.

    def touch(self) -> None:
        """Note that the button went down or up."""
        self._touched_ms = self._node.now
        self.reason = None

    def is_stale(self) -> bool:
        """Whether the choice or the games have changed since it opened, or the tiles sleep."""
        version = self._node.replica.version
        return (
            version.rules != self._rules
            or version.options != self._options
            or self._registry.edits != self._edits
            or self._node.asleep
        )

    def press(self, gesture: int) -> None:
        if gesture == CLICK and self.editing and self.page == SEATS:
            self.level = (self.level + 1) % (len(SKILLS) + 1)
        elif gesture == CLICK and self.editing:
            option = self.game.options[self.entry]
            self.draft[option.name] = option.values[option.next_place(self._place(option))]
        elif gesture == CLICK:
            self._step()
        elif gesture == HOLD or self.page == LEAVE:
            self.is_open = False
        elif self.page >= 0:
            self._choose(self.page, number_of(self.game, self.game.presets[self.entry].chosen))
        elif self.editing:
            if self.page == SEATS:
                self._seats = self._seats & ~(1 << self.entry) | (self.level > 0) << self.entry
                self._skill = len(SKILLS) - self.level if self.level else self._skill
            self._choose(self._playing, number_of(self.game, self.draft))
        else:
            self.editing = True
        self._number = self.entry + 1
        if self.page == SEATS and self.editing:
            self._number = self.level
        elif self.page == SEATS:
            self.level = len(SKILLS) - self._skill if self._seats >> self.entry & 1 else 0
        elif self.editing:
            option = self.game.options[self.entry]
            self._number = option.number_for(self._place(option))

    def look(self, lights: Lights) -> None:
        shown_ms = since(lights.now_ms, self._touched_ms)
        if self.reason and shown_ms < REASON_MS:
            if self._clash:
                lights.paint_number(self._clash, RED, shown_ms)
            else:
                lights.paint_problem(self.reason, FULL)
        elif self.page == LEAVE:
            lights.paint(ALL, BLUE, FULL)
        elif self.page == SEATS and not self.editing:
            lights.paint(lights.spin(PIPS[self._number], 300), BLUE, lights.pulse(DIM, FULL, 600))
        elif self.page < 0:
            lights.paint_number(self._number, WHITE if self.editing else YELLOW, shown_ms)
        elif self.page < self._registry.listed:
            lights.paint_number(self._number, GAME_COLOURS[self.page % 4], shown_ms)
        else:  # The live games circle.
            place = self.page - self._registry.listed
            arc = (1 << min(self._number + place // 4, 5)) - 1
            lights.paint(lights.spin(arc, 120), GAME_COLOURS[place % 4], FULL)

    def _place(self, option: Option) -> int:
        return option.values.index(self.draft[option.name])

    def _step(self) -> None:
        self.entry += 1
        entries = len(self.game.options if self.page == OPTIONS else self.game.presets)
        if self.page == SEATS:
            entries = self._node.replica.game.players
        if self.page == LEAVE or self.entry == entries:
            self.entry = 0
            self.page = self._pages[(self._pages.index(self.page) + 1) % len(self._pages)]
            self.game = type(self._node.replica.game)
            self._registry.keep_only(self._playing)
            if self.page >= 0 and not self._registry.is_usable(self.page):
                self.entry = len(self.game.presets) - 1
                self._step()
            elif self.page >= 0:
                self.game = self._registry.load(self.page)

    def _choose(self, index: int, options: int) -> None:
        self.reason = why_refused(self._node, self.game, options)
        game = self.game(Board())
        game.take_options(options)
        self._clash = self._find_clash(game, options) if game.option_conflict() else 0
        if not self.reason:
            self.is_open = False
            options = with_seating(game, options, self._seats, self._skill)
            self._node.choose(self._registry.fingerprints[index], options, game.plays_in_real_time)

    def _find_clash(self, game: Playable, options: int) -> int:
        """The number, from 1, of another option whose change could end this conflict.

        If there is none, it is the number of the option that is being edited.
        """
        edited = self.entry if self.page == OPTIONS else -1
        for index in range(len(game.options)):
            if index != edited:
                option = game.options[index]
                setattr(game, option.name, option.values[0])
                if game.option_conflict() != self.reason:
                    return index + 1
                for value in option.offered:
                    setattr(game, option.name, value)
                    if not game.option_conflict():
                        return index + 1
                game.take_options(options)
        return max(edited, 0) + 1
