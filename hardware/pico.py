"""The Raspberry Pi Pico's pins and underside.

Places are in millimetres from its middle, seen from its component side with the socket towards +y.
"""

from hardware.geometry import Point

WIDTH, LENGTH = 21, 51
PIN_NAMES = dict(
    enumerate(
        """GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15
        GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 GND GP28 ADC_VREF +3V3 3V3_EN GND
        VSYS VBUS""".split(),  # noqa: SIM905 - a list would take forty lines.
        start=1,
    )
)
PAD_SIZE = (3.2, 1.6)
# The USB socket's four lugs leave beads of solder on the underside, which would keep the Pico from
# lying flat. Our board has these holes for the inner two, and notches for the outer two.
LUG_HOLES = ((-2.425, 20.97), (2.425, 20.97))
LUG_HOLE_DIAMETER = 1.5
# Bare copper that has no pad on our board, as left, bottom, right and top: the test points under
# the socket, the Pico 2's seventh test point, and the three debug pads.
BARE_COPPER = ((-3.9, 11.2, 3.9, 25.5), (-2.5, 3.6, 2.5, 6.4), (-3.7, -25.7, 3.7, -22.4))


def pad_centre(pin: int) -> Point:
    return -9.69 if pin <= 20 else 9.69, round(24.13 - 2.54 * min(pin - 1, 40 - pin), 2)
