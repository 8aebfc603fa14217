"""Joins the pads of `circuit` with tracks, on a grid of two layers, by the shortest free way."""

import heapq
import itertools
import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from hardware import circuit, footprints

TRACK, VIA, DRILL = 0.25, 0.6, 0.3
CLEARANCE = 0.2  # The rules ask 0.15. The rest covers the corners that a diagonal step cuts.
EDGE_CLEARANCE = 0.4
SCREW_HOLE, SCREW_POST = 2.8, 5.4
_STEP = 0.2
_HALF = 175  # Steps from the middle of the grid to its edge.
_VIA_COST = 14
_SHARED = -1
_TRIES = 60
_WAYS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]

Point = tuple[float, float]
Node = tuple[int, int, int]  # Layer, row and column. Layer 0 is the top.
Grid = NDArray[np.float64]
_Y, _X = np.mgrid[-_HALF : _HALF + 1, -_HALF : _HALF + 1] * _STEP


@dataclass
class Copper:
    tracks: list[tuple[str, int, Point, Point]] = field(default_factory=list)
    vias: list[tuple[str, Point]] = field(default_factory=list)


def route() -> Copper:
    """A net that finds no way goes first in the next try."""
    order = sorted(
        circuit.NETS, key=lambda net: (net in ("GND", "3V3", "VPIX"), net.startswith("GP"))
    )
    for _ in range(_TRIES):
        board = _Board()
        stuck = next((net for net in order if not board.join(net)), None)
        if not stuck:
            return board.copper
        order = [stuck, *(net for net in order if net != stuck)]
    raise RuntimeError(f"{stuck} cannot be routed. Move the parts apart.")


def _to_box(centre: Point, width: float, height: float, angle: float) -> Grid:
    sine, cosine = math.sin(math.radians(angle)), math.cos(math.radians(angle))
    x, y = _X - centre[0], _Y - centre[1]
    along, out = abs(x * cosine + y * sine) - width / 2, abs(y * cosine - x * sine) - height / 2
    outside: Grid = np.hypot(np.maximum(along, 0), np.maximum(out, 0))
    return outside


def _to_line(start: Point, end: Point) -> Grid:
    middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    return _to_box(middle, math.dist(start, end), 0, angle)


def _point(node: Node) -> Point:
    return round((node[2] - _HALF) * _STEP, 3), round((node[1] - _HALF) * _STEP, 3)


class _Board:
    def __init__(self) -> None:
        self.copper = Copper()
        self._numbers = {net: number for number, net in enumerate(circuit.NETS, 1)}
        # For each node, the one net that may put a track there, or a via. 0 is any.
        self._tracks = np.zeros((2, *_X.shape), np.int16)
        self._vias = np.zeros(_X.shape, np.int16)
        self._pads: dict[str, list[Node]] = {net: [] for net in circuit.NETS}
        edge = circuit.outline()
        for start, end in zip(edge, edge[1:] + edge[:1], strict=True):
            self._claim(_SHARED, (0, 1), _to_line(start, end) - EDGE_CLEARANCE + CLEARANCE)
        for screw in circuit.screws():
            self._claim(_SHARED, (0, 1), _to_line(screw, screw) - SCREW_POST / 2)
        left, bottom, right, top = footprints.PICO_TEST_POINTS
        middle = (0, (bottom + top) / 2 + circuit.PICO_SHIFT)
        self._vias[_to_box(middle, right - left, top - bottom, 0) == 0] = _SHARED
        for part in circuit.PARTS:
            for pad in part.footprint.pads:
                x, y = circuit.turned(-part.angle, pad.x, pad.y)
                x, y, layer = x + part.x, y + part.y, int(part.footprint.underside)
                distance = _to_box((x, y), pad.width, pad.height, part.angle)
                net = part.nets.get(pad.name, "")
                self._claim(self._numbers.get(net, _SHARED), (layer,), distance)
                self._vias[distance < VIA / 2 + 0.1] = _SHARED  # It would draw the solder away.
                if net:
                    node = (layer, round(y / _STEP) + _HALF, round(x / _STEP) + _HALF)
                    self._pads[net].append(node)

    def join(self, net: str) -> bool:
        tree, waiting = {self._pads[net][0]}, self._pads[net][1:]
        while waiting:
            _, pad, goal = min(
                (math.dist(pad[1:], node[1:]), pad, node) for pad in waiting for node in tree
            )
            waiting.remove(pad)
            path = self._search(self._numbers[net], pad, tree, goal)
            if not path:
                return False
            self._lay(net, path)
            tree |= set(path)
        return True

    def _claim(self, number: int, layers: tuple[int, ...], distance: Grid) -> None:
        grids = [(self._tracks[layer], TRACK) for layer in layers] + [(self._vias, VIA)]
        for grid, width in grids:
            near = distance < width / 2 + CLEARANCE
            grid[near] = np.where(np.isin(grid[near], (0, number)), number, _SHARED)

    def _search(self, number: int, start: Node, tree: set[Node], goal: Node) -> list[Node]:
        free = np.isin(self._tracks, (0, number)).tolist()
        drillable = np.isin(self._vias, (0, number)).tolist()
        came: dict[Node, Node] = {}
        queue = [(0.0, 0.0, start, start)]
        while queue:
            _, cost, node, last = heapq.heappop(queue)
            if node in came:
                continue
            came[node] = last
            if node in tree:
                path = [node]
                while path[-1] != start:
                    path.append(came[path[-1]])
                return path
            layer, row, column = node
            heading = (column - last[2], row - last[1])
            moves = [
                ((layer, row + dy, column + dx), math.hypot(dx, dy) + 1.5 * ((dx, dy) != heading))
                for dx, dy in _WAYS
                if dx * heading[0] + dy * heading[1] >= 0
            ]
            moves += [((1 - layer, row, column), _VIA_COST)] * drillable[row][column]
            for onward, price in moves:
                if free[onward[0]][onward[1]][onward[2]] and onward not in came:
                    left = 1.2 * math.dist(onward[1:], goal[1:])
                    heapq.heappush(queue, (cost + price + left, cost + price, onward, node))
        return []

    def _split(self, net: str, node: Node) -> None:
        """KiCad counts a short track as loose if it ends in the side of another."""
        joint, tracks = _point(node), self.copper.tracks
        for track in [track for track in tracks if track[:2] == (net, node[0])]:
            start, end = track[2:]
            detour = math.dist(start, joint) + math.dist(joint, end) - math.dist(start, end)
            if joint not in (start, end) and detour < 1e-6:
                tracks.remove(track)
                tracks += [(net, node[0], start, joint), (net, node[0], joint, end)]

    def _lay(self, net: str, path: list[Node]) -> None:
        number = self._numbers[net]
        self._split(net, path[0])
        steps = np.diff(path, axis=0)
        bends = [at + 1 for at in range(len(steps) - 1) if any(steps[at] != steps[at + 1])]
        corners = [path[at] for at in (0, *bends, len(path) - 1)]
        for one, other in itertools.pairwise(corners):
            distance = _to_line(_point(one), _point(other))
            if one[0] != other[0]:
                self.copper.vias.append((net, _point(one)))
                self._claim(number, (0, 1), distance - VIA / 2)
                self._vias[distance < VIA + CLEARANCE] = _SHARED
            elif one != other:
                self.copper.tracks.append((net, one[0], _point(one), _point(other)))
                self._claim(number, (one[0],), distance - TRACK / 2)
