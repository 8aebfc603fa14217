"""What a tile believes of the neighbour on one face: two small state machines, as tables.

Each event is a row. Its columns are the states, in the order of the heading, and each entry is
the state that the event leads to from there. `Peer` holds the states and reports the events.
"""

from hexcore.base.native import const

# The link.
DOWN = const(0)  # No tile is there, or none that we can play with. The face sends beacons.
CALLING = const(1)  # A tile was heard, and is being sent our status.
UP = const(2)  # Each end has heard the other.
SYNCED = const(3)  # They also share a survey, coordinates and the sleep count.

# HEARD_UNLINKED is a frame other than a status on a link that is not up. PROVED_SYNCED is a tag
# that the link's key unmasks, or a status that agrees with ours.
# fmt: off
#                      from: DOWN     CALLING  UP       SYNCED
HEARD_UNLINKED    =         (CALLING, CALLING, UP,      SYNCED)
GAVE_UP_CALLING   =         (DOWN,    DOWN,    UP,      SYNCED)
HEARD_STATUS      =         (UP,      UP,      UP,      UP)
PROVED_SYNCED     =         (DOWN,    CALLING, SYNCED,  SYNCED)
LOST_SYNC         =         (DOWN,    CALLING, UP,      UP)
LOST              =         (DOWN,    DOWN,    DOWN,    DOWN)
# fmt: on

# Whether the neighbour has our present status.
UNTOLD = const(0)
TELLING = const(1)  # It has been sent, and an answer is awaited.
TOLD = const(2)

# HAD_NEWS is a change in our status. An answer that comes after it is to the old status, so it
# leaves the neighbour UNTOLD. PROVED_TOLD is a frame which shows that it agrees with this tile.
# fmt: off
#                      from: UNTOLD   TELLING  TOLD
HAD_NEWS          =         (UNTOLD,  UNTOLD,  UNTOLD)
SENT_STATUS       =         (TELLING, TELLING, TOLD)
WAS_ANSWERED      =         (UNTOLD,  TOLD,    TOLD)
PROVED_TOLD       =         (TOLD,    TOLD,    TOLD)
WAS_MISUNDERSTOOD =         (UNTOLD,  TELLING, UNTOLD)
# fmt: on
