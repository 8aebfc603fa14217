"""The six pixels, and the colours and patterns that games paint them with."""

from hexcore.base.clock import FOREVER_MS
from hexcore.base.native import const, micropython, ptr8
from hexcore.rules.problems import NOT_A_PARALLELOGRAM, TOO_LARGE

RED = const(0xFF0000)
ORANGE = const(0xFF7800)
YELLOW = const(0xFFF000)
GREEN = const(0x00FF40)
CYAN = const(0x00E0FF)
BLUE = const(0x0030FF)
MAGENTA = const(0xFF00E0)
WHITE = const(0xFFFFFF)
COLOURS = (RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, MAGENTA, WHITE)
COLOUR_NAMES = ("red", "orange", "yellow", "green", "cyan", "blue", "magenta", "white")

# A pattern has a bit for each pixel. Tiles lie at any rotation, so no two of PATTERNS look alike
# however they are turned.
ALL = const(0b111111)
PATTERNS = bytes((0, 0b010101, 0b011011, 0b000111, ALL, 0b001001, 0b011111))  # By owner.
PIPS = bytes((0, 0b000001, 0b001001, 0b010101, 0b011011, 0b011111, ALL))  # By count.

# Levels of brightness, before the driver's gamma correction.
FULL = const(255)
STEADY = const(200)
DIM = const(90)
FAINT = const(60)

SIGNAL_MS = const(450)
_FLASH_MS = const(600)
_GAP_MS = const(150)


class Lights:
    def __init__(self) -> None:
        self.leds = bytearray(18)  # Red, green and blue for each face in turn.
        self.now_ms = 0
        self.rotation = 0  # Face 0 points in this one of the board's directions.
        self.since_move_ms = SIGNAL_MS  # Since this tile learnt of the last move; at most a minute.

    def begin(self, now_ms: int, since_move_ms: int, rotation: int = 0) -> None:
        """Start a frame with every pixel dark."""
        self.rotation = rotation
        self.now_ms = now_ms
        self.since_move_ms = since_move_ms
        self.paint(ALL, 0, 0)

    @micropython.viper
    def paint(self, pattern: int, colour: int, level: int) -> int:
        """Set the pattern's pixels to a colour, 0xRRGGBB, at a level from 0 to 255."""
        leds = ptr8(self.leds)
        scale = (level & 0xFF) + 1
        for face in range(6):
            if (pattern >> face) & 1:
                leds[3 * face] = (((colour >> 16) & 0xFF) * scale) >> 8
                leds[3 * face + 1] = (((colour >> 8) & 0xFF) * scale) >> 8
                leds[3 * face + 2] = ((colour & 0xFF) * scale) >> 8
        return pattern

    def paint_number(self, number: int, colour: int, shown_ms: int) -> None:
        """Light that many pixels, or a faint ring for 0.

        A number above six is shown as a series of flashes for the player to add up. `shown_ms` is
        the time since the series began.
        """
        if number <= 6:
            self.paint(PIPS[number] or ALL, colour, FULL if number else FAINT)
        elif shown_ms % _FLASH_MS < _FLASH_MS - _GAP_MS:
            flash = shown_ms // _FLASH_MS % ((number + 5) // 6 + 1)
            self.paint(PIPS[max(0, min(number - 6 * flash, 6))], colour, FULL)

    def paint_problem(self, problem: str, level: int) -> None:
        """A circling orange arc, whose length says what is wrong with the layout."""
        arc = 5 if problem == TOO_LARGE else 4 if problem == NOT_A_PARALLELOGRAM else 2
        self.paint(self.spin((1 << arc) - 1, 500), ORANGE, level)

    def paint_geometry(self, square: bool) -> None:
        """The background before the first move: four cyan pixels for squares, or six green ones."""
        self.paint(PIPS[4] if square else ALL, CYAN if square else GREEN, FAINT)

    def paint_winning(self, colour: int) -> None:
        self.paint(ALL, colour, self.pulse(STEADY, FULL, 800))
        self.paint(self.spin(1, 90), WHITE, FULL)

    def paint_draw(self, colour: int, other_colour: int) -> None:
        self.paint(0b000111, colour, DIM)
        self.paint(0b111000, other_colour, DIM)

    def towards(self, directions: int) -> int:
        """The pattern of the pixels that point these ways, given as a bit for each direction."""
        directions &= ALL
        return (directions >> self.rotation | directions << 6 - self.rotation) & ALL

    def beat(self, beat_ms: int) -> int:
        """A count that rises each beat. For a minute after a move, all tiles count together."""
        return (self.since_move_ms if self.since_move_ms < FOREVER_MS else self.now_ms) // beat_ms

    def pulse(self, low: int, high: int, period_ms: int) -> int:
        """A level that rises and falls."""
        half_ms = period_ms // 2
        return low + (high - low) * abs(self.now_ms % (2 * half_ms) - half_ms) // half_ms

    def spin(self, pattern: int, step_ms: int) -> int:
        """The pattern, going round clockwise."""
        shifted = pattern << self.now_ms // step_ms % 6
        return (shifted | shifted >> 6) & ALL

    def signal(self, resting: int, peak: int) -> int:
        """A level that jumps to its peak at each move and fades back."""
        return resting + (peak - resting) * max(0, SIGNAL_MS - self.since_move_ms) // SIGNAL_MS
