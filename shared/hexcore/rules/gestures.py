"""What a press of the button can mean. `player.button` times them."""

from hexcore.base.native import const

NO_GESTURE = const(0)
CLICK = const(1)
LONG_PRESS = const(2)
HOLD = const(3)

LONG_PRESS_MS = const(2000)
