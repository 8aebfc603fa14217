"""Awkward layouts."""

from hexsim.inputs.layouts import parse_layout


def snake(count):
    """A path one tile thick that winds to and fro, up to 255 tiles long."""
    places = []
    for r in range(0, 30, 2):
        row = [(q - r // 2, r) for q in range(16)]
        rightwards = r % 4 == 0
        places += row if rightwards else row[::-1]
        places.append((row[-1][0] - 1, r + 1) if rightwards else (row[0][0], r + 1))
    return sorted(places[:count], key=lambda place: place[::-1])


def with_holes(name, every):
    """A named layout with regularly spaced tiles left out."""
    return [(q, r) for q, r in parse_layout(name) if q % every or r % every]
