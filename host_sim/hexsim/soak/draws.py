"""Random layouts and random choices of a game."""

from random import Random

from hexcore.base.hexes import MAX_ACROSS
from hexcore.rules.seats import SKILLS, has_seats
from hexsim.inputs.catalogue import Choice, OptionError, choose_among
from hexsim.inputs.layouts import Layout, neighbours, parse_layout, widths

_NAMED = ("3x3", "3x3", "4x3", "4x4", "hex7", "hex19", "tri6", "tri10", "5x1", "2x4")


def random_layout(rng: Random) -> Layout:
    """A layout that usually has 3 to 19 tiles, and now and then has up to 60."""
    count = rng.randint(20, 60) if rng.random() < 0.02 else rng.randint(3, 13)
    kind = rng.random()
    if kind < 0.35 and count < 20:
        return parse_layout(rng.choice(_NAMED))
    if kind < 0.45 and count < 20:
        return ring(rng.randint(1, 2))
    return grow_blob(rng, count, stringiness=rng.random())


def ring(radius: int) -> Layout:
    span = range(-radius, radius + 1)
    return [(q, r) for r in span for q in span if max(abs(q), abs(r), abs(q + r)) == radius]


def grow_blob(rng: Random, count: int, stringiness: float) -> Layout:
    """A connected layout. The stringier it is, the more arms and holes it has."""
    places = [(0, 0)]
    while len(places) < count:
        stringy = rng.random() < stringiness
        place = rng.choice(neighbours(rng.choice(places[-2:] if stringy else places)))
        if place not in places and max(widths([*places, place])) <= MAX_ACROSS:
            places.append(place)
        elif stringy:
            rng.shuffle(places)  # The arm may have run into itself.
    return sorted(places, key=lambda place: place[::-1])


def random_choice(rng: Random, offer: Choice | None = None) -> Choice:
    """The offer's game, or any built-in board game, with a third of its options changed."""
    game = offer.game if offer else rng.choice(Choice().games)
    while True:
        options = {o.name: rng.choice(o.values) for o in game.options if rng.random() < 0.3}
        try:
            return choose_among(offer or Choice(), game.name, options)
        except OptionError:
            continue


def sometimes_seated(choice: Choice, rng: Random, share: float) -> Choice:
    """With probability `share`, returns the choice with one or two seats given to the tiles."""
    if rng.random() >= share or not has_seats(choice.game):
        return choice
    players = range(1, choice.new_game().players + 1)
    return choice.with_seats(rng.choices(players, k=rng.choice((1, 1, 2))), rng.choice(SKILLS))
