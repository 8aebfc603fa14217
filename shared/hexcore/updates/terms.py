"""The constants and interfaces that the modules of this package share.

The frames belong to no protocol version and never change, so any tile can be updated by any other.
"""

from hexcore.base.native import TYPE_CHECKING, const

# Kinds of frame, all with version 0 in their head. An answer's kind is its request's plus one.
ADVERT = const(0)  # The tag is the summary of the sender's bundles. The payload is its key's id.
PARTIAL = const(0x10)  # A flag on an advert: the sender will have this summary after a transfer.
LIST = const(1)  # The tag is a place in the neighbour's list of bundles.
ENTRY = const(2)  # That bundle's label, and how much of it is there. Empty past the list's end.
PULL = const(3)  # The tag is a label's id, and three bytes give an offset.
DATA = const(4)  # The bytes from that offset on. Empty if they have not come yet.
COUNT = const(5)  # Asks how many tiles run the same bundles: see `tile_count`.
TALLY = const(6)  # The sums for the neighbour and the tiles beyond it.
DATA_BYTES = const(55)  # The most in one DATA frame.

# Troubles: the reasons why a tile does not run a bundle. That many of its pixels blink orange.
FLASH_FULL = const(1)
REGISTRY_FULL = const(2)
WILL_NOT_LOAD = const(3)  # Or it loaded, and was then set aside.
OTHER_CHIP = const(4)
DID_NOT_START = const(5)
NAME_TAKEN = const(6)
OUTDATED = const(7)  # Never shown: the tile answers by spreading its own version instead.

NO_LABEL = const(-1)  # In place of a label's id.
MOST_GAMES = const(14)
PAGE_BYTES = const(4096)

# What a job, which is a generator, yields.
WAIT = const(0)  # Resume it once the open request has been answered or given up.
STALL = const(1)  # Its next piece of work is slow, so resume it in a step that sends nothing.

if TYPE_CHECKING:
    from typing import Protocol

    class Readable(Protocol):
        """Bundles, by the name that each is stored under."""

        def names(self) -> list[str]: ...
        def read(self, name: str, offset: int, buffer: "bytearray | memoryview") -> int: ...

    class Store(Readable, Protocol):
        """A tile's bundles. A power cut leaves each whole, but may shorten INCOMING."""

        key: bytes
        is_on_trial: bool  # The running firmware is new, and has yet to be confirmed.
        # As the tile starts: a trouble and a label's id for each game's name, or "" for firmware.
        troubles: dict[str, tuple[int, int]]

        # What a deploy did just before this start.
        deployed_names: list[str]  # The names in the labels that it signed.
        deployed_stamp: int  # What the laptop's clock read then.
        is_chosen: bool  # It chose the game to play.
        is_taught: bool  # It sent a game of the maker's, and chose that.

        @property
        def summary(self) -> int:
            """As `bundle.summary` finds it. It is read once, at the start."""

        @property
        def key_id(self) -> int: ...
        @property
        def has_new_firmware(self) -> bool: ...
        def size(self, name: str) -> int: ...
        def append(self, data: memoryview, lasting: bool) -> None:
            """Adds to INCOMING, or raises OSError. Only a `lasting` write must survive a cut."""

        def discard(self) -> None:
            """Removes INCOMING."""

        def make_room(self, size_bytes: int) -> bool:
            """Says whether this much is free, after clearing away what can be spared."""

        def can_run(self, code_format: int) -> bool: ...
        def has_game(self, name: str) -> bool: ...
        def keep_as(self, name: str) -> None:
            """Gives INCOMING this name, and does no more."""

        def install(self, name: str) -> int:
            """Gives INCOMING this name and registers any game in it. Returns a trouble, or 0."""

        def confirm(self) -> None:
            """Keeps the firmware that is on trial."""

    class Owner(Protocol):
        """What transfers need from the object that loads them, and that outlives them."""

        def advertise(self, summary: int, is_partial: bool) -> None: ...
        def advertise_new_stamp(self) -> None: ...
        def take_unread_face(self) -> int: ...
        def forget_lists(self) -> None: ...
        def note_trouble(self, trouble: int, name: str, label_id: int) -> None: ...
        def note_count(self, sums: list[int]) -> None: ...
        def forget_troubles(self) -> None: ...
        def has_refused(self, name: str, label_id: int) -> bool: ...
        def is_outdated_by_deploy(self, name: str, stamp: int) -> bool: ...

        trouble: int
