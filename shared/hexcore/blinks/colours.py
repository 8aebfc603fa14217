"""blinklib's colours. Each is 16 bits: one spare, then five each of red, green and blue."""

from hexcore.base.native import const

MAX_BRIGHTNESS = const(255)

# blinklib sets the spare bit in its named colours, and sketches can see it in `as_uint16`.
OFF = const(1)
RED = const(1 | 31 << 1)
ORANGE = const(1 | 31 << 1 | 15 << 6)
YELLOW = const(1 | 31 << 1 | 31 << 6)
GREEN = const(1 | 31 << 6)
CYAN = const(1 | 31 << 6 | 31 << 11)
BLUE = const(1 | 31 << 11)
MAGENTA = const(1 | 31 << 1 | 31 << 11)
WHITE = const(0xFFFF)


def Color(red: int, green: int, blue: int, spare: int = 0) -> int:
    """Each part is from 0 to 31."""
    return spare & 1 | (red & 31) << 1 | (green & 31) << 6 | (blue & 31) << 11


def makeColorRGB(red: int, green: int, blue: int) -> int:
    return red >> 3 << 1 | green >> 3 << 6 | blue >> 3 << 11


def makeColorHSB(hue: int, saturation: int, brightness: int) -> int:
    if not saturation:
        return makeColorRGB(brightness, brightness, brightness)
    sixth, along = hue * 6 >> 8, hue * 6 & 0xFF
    # In each sixth of the wheel one part is full, one is least, and the third rises or falls.
    least = brightness * (255 - saturation) >> 8
    fade = along if sixth & 1 else 255 - along
    between = brightness * (255 - (saturation * fade >> 8)) >> 8
    if sixth == 0:
        return makeColorRGB(brightness, between, least)
    if sixth == 1:
        return makeColorRGB(between, brightness, least)
    if sixth == 2:
        return makeColorRGB(least, brightness, between)
    if sixth == 3:
        return makeColorRGB(least, between, brightness)
    if sixth == 4:
        return makeColorRGB(between, least, brightness)
    return makeColorRGB(brightness, least, between)


def dim(colour: int, brightness: int) -> int:
    red = (colour >> 1 & 31) * brightness // 255
    green = (colour >> 6 & 31) * brightness // 255
    blue = (colour >> 11) * brightness // 255
    return 1 | red << 1 | green << 6 | blue << 11


def lighten(colour: int, amount: int) -> int:
    """Move the colour towards white. An amount of 255 goes all the way."""
    return (colour | 1) + dim(colour ^ WHITE, amount) - 1


def to_rgb(colour: int) -> int:
    """Return 0xRRGGBB. Each part's top three bits are repeated below it, so 31 becomes 255."""
    parts = (colour & 0x3E) << 18 | (colour & 0x7C0) << 5 | colour >> 11 << 3
    return parts | parts >> 5 & 0x070707
