"""Colours and small sums for a live game's lights, in integers. A colour is 0xRRGGBB."""


def rgb(red: int, green: int, blue: int) -> int:
    return (red & 0xFF) << 16 | (green & 0xFF) << 8 | blue & 0xFF


def dimmed(colour: int, level: int) -> int:
    """From black at level 0 to the colour itself at 255."""
    level = (level & 0xFF) + 1
    return rgb(
        (colour >> 16) * level >> 8, (colour >> 8 & 0xFF) * level >> 8, (colour & 0xFF) * level >> 8
    )


def lightened(colour: int, amount: int) -> int:
    """From the colour itself at 0 to white at 255."""
    return dimmed(colour ^ 0xFFFFFF, 255 - amount) ^ 0xFFFFFF


def hsb(hue: int, saturation: int = 255, brightness: int = 255) -> int:
    """Each is 0 to 255. The hue goes round from red through green, at 85, and blue, at 171."""
    hue = (hue & 0xFF) * 6
    colour = 0
    for peak in (0, 512, 1024):
        away = abs((hue - peak + 768) % 1536 - 768)
        colour = colour << 8 | max(0, min(512 - away, 255))
    return dimmed(lightened(colour, 255 - saturation), brightness)


def sine(angle: int) -> int:
    """A wave from 1 to 255, at 128 for angle 0. A whole turn is 256."""
    arch = (angle & 127) * (128 - (angle & 127))
    height = (508 * arch + (20480 - arch) // 2) // (20480 - arch)  # Bhaskara's fraction.
    return 128 - height if angle & 128 else 128 + height


def rescaled(value: int, low: int, high: int, new_low: int, new_high: int) -> int:
    """The number that lies between the new ends as `value` does between the old."""
    return new_low + (value - low) * (new_high - new_low) // (high - low)
