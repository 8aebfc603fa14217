"""Draws the pictures of games.md from the tiles' own renderer.

Usage: python docs/generate/games_pictures.py
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from pathlib import Path

from hexcore.games import BUILT_IN
from hexcore.rules.gestures import LONG_PRESS
from hexcore.rules.lights import DIM, Lights
from hexcore.rules.problems import NO_WAY_TO_WIN, NOT_A_PARALLELOGRAM, TOO_LARGE
from hexcore.tile import Tile
from hexsim.inputs.catalogue import choose
from hexsim.inputs.layouts import Layout, parse_layout
from hexsim.playing.solo import Solo
from hexsim.world.loaded_dice import LoadedRolls

IMAGES = Path(__file__).parent.parent / "img"
ONE_TILE = [(0, 0)]


@dataclass
class Scene:
    caption: str
    layout: Layout
    leds: Callable[[int], list[bytes]]  # Returns each tile's lights at a given time.


def text(x, y, words, size=13, anchor="middle", weight="normal"):
    return (
        f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}" text-anchor="{anchor}" '
        f'font-weight="{weight}">{escape(words)}</text>'
    )


def tile(x, y, radius, leds, circling=False):
    def around(distance, sixths):
        angle = sixths * math.pi / 3
        return x + distance * math.cos(angle), y + distance * math.sin(angle)

    corners = (around(0.96 * radius, corner + 0.5) for corner in range(6))
    points = " ".join(f"{cx:.1f},{cy:.1f}" for cx, cy in corners)
    parts = [f'<polygon points="{points}" fill="#111"/>']
    for face in range(6):
        if any(pixel := leds[3 * face : 3 * face + 3]):
            # Paper has less contrast than a light in a dark shell, so dim levels are raised.
            gain = (255 / max(pixel)) ** 0.45
            pixel = bytes(round(part * gain) for part in pixel)
            cx, cy = around(0.54 * radius, face)
            parts.append(
                f'<circle cx="{cx:.1f}" cy="{cy:.1f}" r="{0.22 * radius:.1f}" '
                f'fill="#{pixel.hex()}"/>'
            )
    if circling:
        r = 0.15 * radius
        parts.append(
            f'<path d="M{x + r:.1f} {y:.1f}a{r:.1f} {r:.1f} 0 1 1 {-r:.1f} {-r:.1f}'
            'm-1 -2l2.5 2l-2.5 2" fill="none" stroke="#bbb"/>'
        )
    return "".join(parts)


def svg(width, height, parts):
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'font-family="sans-serif"><rect width="{width}" height="{height}" fill="#fff"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def strip(scenes, pitch=215, radius=28):
    """Scenes side by side, each above its caption. An arrow marks a tile whose lights circle."""
    rows = max(r for scene in scenes for _, r in scene.layout) + 1
    bottom = 10 + radius * (1.5 * rows + 0.5)
    parts = []
    for index, scene in enumerate(scenes):
        middle = pitch * (index + 0.5)
        xs = [(q + r / 2) * math.sqrt(3) * radius for q, r in scene.layout]
        frames = zip(*(scene.leds(now_ms) for now_ms in (0, 160, 700)), strict=True)
        for x, (_, r), leds in zip(xs, scene.layout, frames, strict=True):
            circling = len({tuple(map(bool, frame)) for frame in leds}) > 1
            x += middle - (min(xs) + max(xs)) / 2
            parts.append(tile(x, 10 + radius * (1 + 1.5 * r), radius, leds[0], circling))
        for row, line in enumerate(scene.caption.split("\n")):
            parts.append(text(middle, bottom + 18 + 16 * row, line))
    return svg(pitch * len(scenes), round(bottom + 46), parts)


def board(caption, game, presses, dice=(), layout="3x3", since_ms=1500, **options):
    """A game after these presses. A negative tile number is a long press."""
    solo = Solo(choose(game, options), parse_layout(layout), LoadedRolls(dice).make_dice(4))
    for number in presses:
        assert solo.press(number) if number > 0 else solo.press(-number, LONG_PRESS)
    return Scene(caption, parse_layout(layout), lambda now_ms: solo.leds(since_ms, now_ms))


def placing(*tiles):
    """The presses for Tic-Tac-Two turns, each of which rolls on tile 7 and then places."""
    return [number for tile in tiles for number in (7, tile)]


def pressed(durations_ms, down_ms=0):
    """A lone tile's lights after presses of these lengths, and perhaps during one more."""
    core = Tile(BUILT_IN, 1, 1, 0)
    now_ms = 0
    for duration_ms in durations_ms:
        core.step(now_ms + 100, True)
        core.step(now_ms + 200, True)
        now_ms += 100 + duration_ms
        core.step(now_ms, False)
    core.step(now_ms + 100, down_ms > 0)
    core.render(now_ms + 100 + down_ms)
    return bytes(core.leds)


def problem(caption, why):
    def leds(now_ms):
        lights = Lights()
        lights.now_ms = now_ms
        lights.paint_problem(why, DIM)
        return [bytes(lights.leds)]

    return Scene(caption, ONE_TILE, leds)


def still(caption, leds):
    return Scene(caption, ONE_TILE, lambda _: [leds])


def symbol(number, theme):
    """A symbol, just as its player has placed it."""
    options = {"players": 6, "theme": theme}
    scene = board("", "tictactwo", placing(*range(1, 7)), [1] * 6, since_ms=0, **options)
    name = choose("tictactwo", options).new_game().symbol_name(number)
    return still(name, scene.leds(0)[number - 1])


def pictures():
    """Each picture by its file's name."""
    texas, two = (game.name for game in BUILT_IN)
    opening = placing(5, 1, 6)
    scored = [*placing(1, 4, 2, 8, 3), 7]
    signs = [
        still("Letting go now\nis a click", pressed([], down_ms=1000)),
        still("From 2 s:\na long press", pressed([], down_ms=3100)),
        still("From 5 s:\nthe menu", pressed([], down_ms=5100)),
        still("From 8 s:\nundo", pressed([], down_ms=8100)),
        still("From 11 s:\nsleep", pressed([], down_ms=11_100)),
        still("Blinking: that\nwas refused", pressed([120])),
        problem("No way\nto win", NO_WAY_TO_WIN),
        problem("Squares need a\nparallelogram", NOT_A_PARALLELOGRAM),
        problem("Layout\ntoo large", TOO_LARGE),
    ]
    texas_scenes = [
        board("Before play: six green\nmeans hexes", texas, []),
        board("Player 1 chooses\na colour", texas, [-5, 5, 5, 5]),
        board("Two circling lights:\nplayer 2 is to move", texas, [-5, -5, 1, 4]),
        board("Player 1 has won", texas, [-5, -5, 1, 4, 2, 6]),
    ]
    turn = [
        board("Player 2, who holds\nblue O, is to roll", two, opening, [1] * 3),
        board("The roll is 2: move", two, [*opening, 9], [1, 1, 1, 2], since_ms=0),
        board(
            "Symbols pulse, and\none tile keeps the roll",
            two,
            [*opening, 9],
            [1, 1, 1, 2],
            since_ms=2200,
        ),
        board(
            "O is lifted, and lights\nthe cells in its reach", two, [*opening, 9, 1], [1, 1, 1, 2]
        ),
    ]
    more = [
        board("Before play: four cyan\nmeans squares", two, []),
        board("A 6 changed sides:\nplayer 1 is now blue O", two, [*opening, 9], [1, 1, 1, 6]),
        board(
            "The score: player 1\nhas one point",
            two,
            scored,
            [1] * 5 + [5],
            since_ms=6100,
            scoring=True,
        ),
        board("Player 2 has won", two, placing(1, 4, 2, 5, 9, 6), [1] * 6),
    ]
    symbols = [symbol(number, "classic") for number in range(1, 7)]
    symbols += [symbol(number, "sexes") for number in (1, 2)]
    return {
        "games-signs.svg": strip(signs, pitch=108),
        "games-texas3step.svg": strip(texas_scenes),
        "games-tictactwo-turn.svg": strip(turn),
        "games-tictactwo-more.svg": strip(more),
        "games-symbols.svg": strip(symbols, pitch=107),
    }


if __name__ == "__main__":
    for file_name, picture in pictures().items():
        (IMAGES / file_name).write_text(picture, encoding="utf-8")
