"""Draws the key and films the pictures of menu.md, from the tiles' own renderer.

Usage: python -m docs.generate.menu_pictures
"""

from docs.generate.games_pictures import IMAGES, svg, text, tile
from docs.generate.live_films import shrink
from hexcore.games import BUILT_IN
from hexcore.games.live import LIVE
from hexcore.player import emblems
from hexcore.player.choosing import GAME_COLOURS
from hexcore.rules.emblem import Emblem
from hexcore.rules.lights import Lights
from hexcore.rules.seats import SKILLS
from hexsim.film.camera import FRAME_MS, Camera
from hexsim.film.writer import write_film
from tests.play import Cluster

SIGNS = {
    "Undo": emblems.UNDO_SIGN,
    "Sleep": emblems.SLEEP_SIGN,
    "More": emblems.MORE_SIGN,
    "Back, or leave": emblems.BACK_SIGN,
    "Presets": emblems.PRESETS_SIGN,
    "Opponent": emblems.OPPONENT_SIGN,
}
OPPONENT_SIGNS = {
    **{SKILLS[skill].capitalize(): emblems.LEVEL_SIGNS[skill] for skill in (2, 1, 0)},
    "People only": emblems.PEOPLE_SIGN,
    "Tiles go first": emblems.TILES_FIRST_SIGN,
}
ROW = 36
RADIUS = 15


def frames_of(emblem: Emblem) -> list[bytes]:
    """The emblem's frames, leaving out any that repeats the one before."""
    lights, frames = Lights(), []
    for frame in range(len(emblem.pixels) // 6):
        lights.begin(frame * emblem.frame_ms, 0)
        emblem.paint(lights)
        if bytes(lights.leds) not in frames[-1:]:
            frames.append(bytes(lights.leds))
    return frames


def section(x: int, y: int, heading: str, rows: dict[str, list[bytes]], gap: int) -> list[str]:
    """A heading, and under it rows that each have a name and, `gap` to its right, some frames."""
    parts = [text(x, y, heading, 16, "start", "bold")]
    for name, frames in rows.items():
        y += ROW
        parts.append(text(x, y - 3, name, 14, "start"))
        parts += [tile(x + gap + 28 * at, y - 8, RADIUS, leds) for at, leds in enumerate(frames)]
    return parts


def preset_rows(index: int) -> dict[str, list[bytes]]:
    rows = {}
    for number, preset in enumerate(BUILT_IN[index].presets, 1):
        lights = Lights()
        lights.paint_number(number, GAME_COLOURS[index], 0)
        rows[preset.name] = [bytes(lights.leds)]
    return rows


def menu_key() -> str:
    def animated(signs: dict[str, Emblem]) -> dict[str, list[bytes]]:
        return {name: frames_of(emblem) for name, emblem in signs.items()}

    games = {game.title: emblems.BUILT_IN[game.name][1] for game in (*BUILT_IN, *LIVE)}
    opening = "Hold any tile until its ring is all blue, and let go. Then click one of the others."
    parts = [text(30, 44, "Hextiles: the menu", 24, "start", "bold")]
    parts.append(text(30, 72, opening, 14, "start"))
    parts += section(30, 116, "Signs", animated(SIGNS), 125)
    parts += section(400, 116, "After Opponent", animated(OPPONENT_SIGNS), 125)
    parts += section(30, 380, "Games", animated(games), 125)
    for index, game in enumerate(BUILT_IN):
        heading = f"After Presets and {game.title}"
        parts += section(30 + 370 * index, 716, heading, preset_rows(index), 170)
    return svg(740, 960, parts)


def film() -> None:
    cluster = Cluster("3x3")
    cluster.click(5, 1)
    camera = Camera(cluster.runner)
    report = cluster.do("wait 500", "hold 5", "wait 3000")
    for word in ("more", "puddle"):
        cluster.click(report["menu"].index(word) + 1)
        report = cluster.do("wait 3000" if word == "more" else "wait 500")
    cluster.do("click 1", "wait 1200")
    write_film(IMAGES / "menu.webp", camera.finish()[-11_000 // FRAME_MS :])
    shrink(IMAGES / "menu.webp")


if __name__ == "__main__":
    (IMAGES / "menu-key.svg").write_text(menu_key(), encoding="utf-8")
    film()
