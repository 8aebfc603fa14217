"""Draws the picture of rearranging.md, from what simulated tiles believe at each step.

Usage: python -m docs.generate.rearranging_picture
"""

import math

from docs.generate.games_pictures import IMAGES, svg, text
from hexsim import Cluster, Table
from hexsim.world.agreement import pieces

RADIUS = 25
PITCH = 215
FILLS = ("#e8e8e8", "#f4a6a0", "#9fc2f5")  # By owner.
ROW = (1, 2, 3)


def hexagon(x: float, y: float, owner: int, east: int) -> str:
    """`east` is the direction on the table that the tile believes to be east."""
    angles = [(corner + 0.5) * math.pi / 3 for corner in range(6)]
    points = " ".join(
        f"{x + RADIUS * math.cos(angle):.1f},{y + RADIUS * math.sin(angle):.1f}" for angle in angles
    )
    return (
        f'<polygon points="{points}" fill="{FILLS[owner]}" stroke="#555"/>'
        f'<path d="M-9 0H9m-6 -5l6 5l-6 5" fill="none" stroke="#222" stroke-width="1.5" '
        f'transform="translate({x:.1f} {y:.1f}) rotate({60 * east})"/>'
    )


def scene(step: int, table: Table, caption: str) -> list[str]:
    left = PITCH * step
    turn = table.tiles[9].rotation - table.tiles[9].insight.topology.rotation
    parts = []
    for tile in table.tiles.values():
        q, r = tile.place
        x = left + 42 + (q + r / 2) * math.sqrt(3) * RADIUS
        y = 80 + 1.5 * RADIUS * r - 22 * tile.layer
        east = tile.rotation - tile.insight.topology.rotation - turn
        parts.append(hexagon(x, y, tile.insight.owner, east % 6))
    top, bottom = (table.tiles[number].insight.version.weight for number in (1, 9))
    if top != bottom or len(pieces(table)) > 1:
        parts.append(text(left + 85, 24, f"weight {top}"))
    parts.append(text(left + 128, 198, f"weight {bottom}"))
    for row, line in enumerate(caption.split("\n")):
        parts.append(text(left + PITCH / 2, 226 + 17 * row, line, 14, weight="bold"))
    return parts


def picture() -> str:
    cluster = Cluster("3x3", seed=1)
    table = cluster.table
    row = [table.tiles[number] for number in ROW]
    cluster.click(5)
    parts = scene(0, table, "1. One move\non nine tiles")
    table.move({tile: (1, tile.place, tile.rotation) for tile in row})
    cluster.wait(3000)
    parts += scene(1, table, "2. The top row\nis lifted")
    cluster.click(1, 9)
    parts += scene(2, table, "3. Both pieces\nplay on")
    table.move({tile: (0, tile.place, tile.rotation + tile.number) for tile in row})
    parts += scene(3, table, "4. It is put back,\nwith its tiles turned")
    cluster.wait(3000)
    parts += scene(4, table, "5. The tiles\nagree again")
    return svg(5 * PITCH, 256, parts)


if __name__ == "__main__":
    (IMAGES / "rearranging.svg").write_text(picture(), encoding="utf-8")
