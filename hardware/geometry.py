"""The board's outline and holes, which the shell shares.

Lengths are millimetres, seen from above with face 0 towards +y. Faces and corners are named by
their bearing, in degrees clockwise from face 0.
"""

import math

Point = tuple[float, float]

ACROSS_FLATS = 60
OPTIC_OFFSET = 4  # The emitter is this far right of a face's middle, seen from inside.
NOTCH_WIDTH, NOTCH_DEPTH = 3.6, 2.9  # Each lens lies in a notch of the edge.
SCREW_CORNERS = (30, 150, 270)
SCREW_RADIUS = 28.5
SCREW_POST_DIAMETER = 6
CELL_CORNER, CELL_CORNER_RADIUS = 90, 30  # This corner is cut off, to pass the cell's wires.
# The Pico is moved this far towards face 0, so that a USB plug goes fully in while its grip stays
# outside the shell.
PICO_SHIFT = 4.6
# The two outer lugs of the Pico's USB socket lie under face 0's notches. To clear the lugs, those
# notches are widened until they are this far from the middle of the face.
USB_LUG_INNER_EDGE = 1.7


def turned(bearing: float, along: float, out: float) -> Point:
    """Converts a point that is relative to a face or a corner into the board's coordinates.

    `along` is to the right and `out` is away from the middle. This is a clockwise rotation by
    `bearing`, so it also serves to rotate any point.
    """
    sine, cosine = math.sin(math.radians(bearing)), math.cos(math.radians(bearing))
    return round(along * cosine + out * sine, 4), round(out * cosine - along * sine, 4)


def outline() -> list[Point]:
    apothem = ACROSS_FLATS / 2
    floor, tip = apothem - NOTCH_DEPTH, apothem * 2 / math.sqrt(3)
    points = []
    for face in range(0, 360, 60):
        outer = OPTIC_OFFSET + NOTCH_WIDTH / 2
        inner = outer - NOTCH_WIDTH if face else USB_LUG_INNER_EDGE
        for left, right in ((-outer, -inner), (inner, outer)):
            notch = ((left, apothem), (left, floor), (right, floor), (right, apothem))
            points += [turned(face, *point) for point in notch]
        corner = face + 30
        if corner == CELL_CORNER:
            half = (tip - CELL_CORNER_RADIUS) * math.sqrt(3)
            points += [turned(corner, along, CELL_CORNER_RADIUS) for along in (-half, half)]
        else:
            points.append(turned(corner, 0, tip))
    return points


def screws() -> list[Point]:
    return [turned(corner, 0, SCREW_RADIUS) for corner in SCREW_CORNERS]
