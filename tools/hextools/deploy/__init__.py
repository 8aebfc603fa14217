"""Reaching tiles over USB, and putting the firmware on them.

`ports` finds boards, `board` runs code on one and `firmware` compiles for it; any command may use
those three. `install` updates one tile and `fleet` many, and `waiting` counts the tiles that learn
from them.
"""

# The version of Hextiles. A tile keeps it with its firmware, and refuses an older firmware.
RELEASE = "0.3.0"
