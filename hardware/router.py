"""Joins the pads of `circuit` with tracks, by A* search on a grid of two layers.

A net may cross others at a high cost. Those others are then ripped up and routed again, and the
place where they met costs more from then on for every net.

Ground is routed like any other net, so that it does not depend on where the pour can reach.
"""

import heapq
import itertools
import math
from collections import Counter, deque
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from hardware import circuit, footprints, geometry, pico
from hardware.factory import CLEARANCE, EDGE_CLEARANCE, HOLE_CLEARANCE, VIA_DIAMETER
from hardware.geometry import Point

_WIDTHS = SIGNAL_WIDTH, POWER_WIDTH = 0.25, 0.5
_MARGIN = 0.035  # A diagonal step between two free nodes can cut a corner by this much.
_STEP_MM = 0.2
_HALF_GRID = 175  # Steps from the middle of the grid to its edge.
_STITCH_STEPS = 15  # Between the vias that join the two ground pours.
_VIA_COST, _BEND_COST = 14, 1.5
_LAYER_COST = (1, 1.3)  # Tracks prefer the top, which leaves more of the ground pour underneath.
_CROSSING_COST, _HISTORY_COST = 25, 4  # Both are added for each step.
_MAX_ROUTING_ATTEMPTS = 600
# The grids have three planes: tracks on the top, tracks underneath, and vias.
_VIA_PLANE = 2
_BLOCKED = -1
_DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]

GridNode = tuple[int, int, int]  # Layer, row and column. Layer 0 is the top.
Distances = NDArray[np.float64]  # From each place on the grid to some shape.
Track = tuple[str, int, Point, Point, float]  # Net, layer, start, end and width.
Mask = NDArray[np.bool_]
_Y, _X = np.mgrid[-_HALF_GRID : _HALF_GRID + 1, -_HALF_GRID : _HALF_GRID + 1] * _STEP_MM


@dataclass
class Copper:
    tracks: list[Track] = field(default_factory=list)
    vias: list[tuple[str, Point]] = field(default_factory=list)


def route() -> Copper:
    router = _Router()
    waiting = deque(
        sorted(circuit.NETS, key=lambda net: (_width(net) < POWER_WIDTH, router.span(net)))
    )
    for _ in range(_MAX_ROUTING_ATTEMPTS):
        waiting += router.route(waiting.popleft())
        if not waiting:
            return router.finish()
    raise RuntimeError(f"{', '.join(waiting)} cannot be routed. Move the parts apart.")


def _width(net: str) -> float:
    return POWER_WIDTH if net in circuit.POWER_NETS else SIGNAL_WIDTH


def _distances_to_box(centre: Point, width: float, height: float, angle: float) -> Distances:
    sine, cosine = math.sin(math.radians(angle)), math.cos(math.radians(angle))
    x, y = _X - centre[0], _Y - centre[1]
    along, out = abs(x * cosine + y * sine) - width / 2, abs(y * cosine - x * sine) - height / 2
    outside: Distances = np.hypot(np.maximum(along, 0), np.maximum(out, 0))
    return outside


def _distances_to_line(start: Point, end: Point) -> Distances:
    middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    return _distances_to_box(middle, math.dist(start, end), 0, angle)


def _point(node: GridNode) -> Point:
    return round((node[2] - _HALF_GRID) * _STEP_MM, 3), round((node[1] - _HALF_GRID) * _STEP_MM, 3)


def _too_near(distances: Distances, layers: tuple[int, ...], track_width: float) -> Mask:
    """Where a shape on these layers leaves no room for another net's track or via."""
    mask = np.zeros((3, *_X.shape), np.bool_)
    mask[list(layers)] = distances < track_width / 2 + CLEARANCE + _MARGIN
    mask[_VIA_PLANE] = distances < VIA_DIAMETER / 2 + CLEARANCE + _MARGIN
    return mask


class _RoutedNet:
    def __init__(self, net: str) -> None:
        self.net = net
        self.copper = Copper()
        self.used = np.zeros((3, *_X.shape), np.bool_)
        self.in_the_way = {width: np.zeros_like(self.used) for width in _WIDTHS}
        self.near_own_via = np.zeros(_X.shape, np.bool_)

    def add(self, path: list[GridNode]) -> None:
        self._split_track_at(path[0])
        self.used[tuple(zip(*path, strict=True))] = True
        steps = np.diff(path, axis=0)
        bends = [at + 1 for at in range(len(steps) - 1) if any(steps[at] != steps[at + 1])]
        for one, other in itertools.pairwise(path[at] for at in (0, *bends, len(path) - 1)):
            start, end, width = _point(one), _point(other), _width(self.net)
            distances = _distances_to_line(start, end)
            if one[0] != other[0]:
                self.copper.vias.append((self.net, start))
                self.used[_VIA_PLANE, one[1], one[2]] = True
                self.near_own_via |= distances < VIA_DIAMETER + CLEARANCE
                self._occupy(distances - VIA_DIAMETER / 2, (0, 1))
            elif one != other:
                self.copper.tracks.append((self.net, one[0], start, end, width))
                self._occupy(distances - width / 2, (one[0],))

    def _occupy(self, distances: Distances, layers: tuple[int, ...]) -> None:
        for width, mask in self.in_the_way.items():
            mask |= _too_near(distances, layers, width)

    def _split_track_at(self, node: GridNode) -> None:
        """Splits any track that passes through `node`, where a new branch starts.

        KiCad reports a short track as dangling if it ends in the side of another.
        """
        joint, tracks = _point(node), self.copper.tracks
        for track in [track for track in tracks if track[1] == node[0]]:
            net, layer, start, end, width = track
            detour = math.dist(start, joint) + math.dist(joint, end) - math.dist(start, end)
            if joint not in (start, end) and detour < 1e-6:
                tracks.remove(track)
                tracks += [(net, layer, start, joint, width), (net, layer, joint, end, width)]


class _Router:
    def __init__(self) -> None:
        self._numbers = {net: number for number, net in enumerate(circuit.NETS, 1)}
        # The fixed obstacles, such as pads and edges. For each track width and node, this has the
        # number of the only net that may use the node, or 0 if any may, or _BLOCKED if none may.
        self._owners = {width: np.zeros((3, *_X.shape), np.int16) for width in _WIDTHS}
        # The cost that earlier crossings have added to each node.
        self._history = np.zeros((3, *_X.shape), np.int32)
        self._pads: dict[str, list[GridNode]] = {net: [] for net in circuit.NETS}
        self._routed: dict[str, _RoutedNet] = {}
        edge = geometry.outline()
        for start, end in itertools.pairwise([*edge, edge[0]]):
            self._reserve(
                _BLOCKED, (0, 1), _distances_to_line(start, end) - EDGE_CLEARANCE + CLEARANCE
            )
        for screw in geometry.screws():
            post = _distances_to_line(screw, screw) - geometry.SCREW_POST_DIAMETER / 2
            self._reserve(_BLOCKED, (0, 1), post)
        for left, bottom, right, top in pico.BARE_COPPER:
            middle = circuit.PARTS["U1"].on_board((left + right) / 2, (bottom + top) / 2)
            self._reserve(_BLOCKED, (1,), _distances_to_box(middle, right - left, top - bottom, 0))
        for part in circuit.PARTS.values():
            for pad in footprints.load(part.component.footprint).pads:
                self._add_pad(part, pad)

    def span(self, net: str) -> float:
        return max(math.dist(a[1:], b[1:]) for a, b in itertools.combinations(self._pads[net], 2))

    def route(self, net: str) -> list[str]:
        """Routes one net, and returns the nets that it crossed, which must be routed again.

        The net grows as a tree from its first pad. Each new branch joins the nearest pad left.
        """
        allowed, crossing = self._allowed_and_crossing(net)
        costs = np.where(allowed, self._history + crossing * _CROSSING_COST, _BLOCKED).tolist()
        routed = _RoutedNet(net)
        tree, waiting = {self._pads[net][0]}, self._pads[net][1:]
        while waiting:
            _, pad, goal = min(
                (math.dist(pad[1:], node[1:]), pad, node) for pad in waiting for node in tree
            )
            waiting.remove(pad)
            path = _cheapest_path(costs, pad, tree, goal)
            if not path:
                raise RuntimeError(f"The pad of {net} at {_point(pad)} is walled in by other pads.")
            routed.add(path)
            tree |= set(path)
            for row, column in np.argwhere(routed.near_own_via).tolist():
                costs[_VIA_PLANE][row][column] = _BLOCKED
        self._history += (routed.used & crossing) * _HISTORY_COST
        crossed = [
            other.net
            for other in self._routed.values()
            if (other.in_the_way[_width(net)] & routed.used).any()
        ]
        for other_net in crossed:
            del self._routed[other_net]
        self._routed[net] = routed
        return crossed

    def finish(self) -> Copper:
        copper = Copper(vias=[("GND", point) for point in self._stitching_vias()])
        for net in circuit.NETS:
            copper.tracks += _without_stubs(self._routed[net].copper.tracks)
            copper.vias += self._routed[net].copper.vias
        return copper

    def _stitching_vias(self) -> list[Point]:
        """Chooses places for the vias that join the two ground pours.

        A via that no pour reached would be unconnected. So a flood fill from the ground tracks
        first finds where the pours can go.
        """
        ground = self._routed["GND"]
        allowed, crossing = self._allowed_and_crossing("GND")
        free, reached = allowed & ~crossing, ground.used[:_VIA_PLANE].copy()
        count = 0
        while count < (count := int(reached.sum())):  # Until the fill stops growing.
            for axis, shift in itertools.product((1, 2), (-1, 1)):
                reached |= np.roll(reached, shift, axis) & free[:_VIA_PLANE]
        places = np.argwhere(free[_VIA_PLANE] & ~ground.near_own_via & reached.any(axis=0))
        on_lattice = places[((places - _HALF_GRID) % _STITCH_STEPS == 0).all(axis=1)]
        return [_point((0, row, column)) for row, column in on_lattice.tolist()]

    def _add_pad(self, part: circuit.Part, pad: footprints.Pad) -> None:
        x, y = centre = part.on_board(pad.x, pad.y)
        if pad.is_hole:
            radius = pad.width / 2 + HOLE_CLEARANCE - CLEARANCE
            self._reserve(_BLOCKED, (0, 1), _distances_to_line(centre, centre) - radius)
            return
        distances = _distances_to_box(centre, pad.width, pad.height, part.angle)
        net, layer = part.nets.get(pad.number, ""), int(part.is_underneath)
        self._reserve(self._numbers.get(net, _BLOCKED), (layer,), distances)
        for owners in self._owners.values():  # A via in a pad would draw the solder away.
            owners[_VIA_PLANE, distances < VIA_DIAMETER / 2 + 0.1] = _BLOCKED
        if net:
            self._pads[net].append(
                (layer, round(y / _STEP_MM) + _HALF_GRID, round(x / _STEP_MM) + _HALF_GRID)
            )

    def _reserve(self, number: int, layers: tuple[int, ...], distances: Distances) -> None:
        """Keeps other nets clear of a shape. A node that two nets reserve is open to neither."""
        for width, owners in self._owners.items():
            near = _too_near(distances, layers, width)
            owners[near] = np.where(np.isin(owners[near], (0, number)), number, _BLOCKED)

    def _allowed_and_crossing(self, net: str) -> tuple[Mask, Mask]:
        """The nodes that the net may use, and those where it would cross another net."""
        owners = self._owners[_width(net)]
        crossing = np.zeros(owners.shape, np.bool_)
        for other in self._routed.values():
            if other.net != net:
                crossing |= other.in_the_way[_width(net)]
        return (owners == 0) | (owners == self._numbers[net]), crossing


def _without_stubs(tracks: list[Track]) -> list[Track]:
    """Drops each track of one step from a fork to a pad's middle, which KiCad calls dangling."""
    ends = Counter(end for track in tracks for end in track[2:4])
    return [
        track
        for track in tracks
        if math.dist(*track[2:4]) > 1.5 * _STEP_MM or min(ends[end] for end in track[2:4]) > 1
    ]


def _cheapest_path(
    costs: list[list[list[int]]], start: GridNode, tree: set[GridNode], goal: GridNode
) -> list[GridNode]:
    """Searches from `start` to any node of the tree, and returns the path from its tree end.

    `goal` is the tree's nearest node, which guides the search. With no path, the list is empty.
    """
    came_from: dict[GridNode, GridNode] = {}
    queue = [(0.0, 0.0, start, start)]
    while queue:
        _, cost, node, last = heapq.heappop(queue)
        if node in came_from:
            continue
        came_from[node] = last
        if node in tree:
            path = [node]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path
        layer, row, column = node
        heading = (column - last[2], row - last[1])
        moves = [
            (
                (layer, row + dy, column + dx),
                math.hypot(dx, dy) * _LAYER_COST[layer] + _BEND_COST * ((dx, dy) != heading),
            )
            for dx, dy in _DIRECTIONS
            if dx * heading[0] + dy * heading[1] >= 0  # No bend is sharper than a right angle.
        ]
        if (via := costs[_VIA_PLANE][row][column]) != _BLOCKED:
            moves.append(((1 - layer, row, column), _VIA_COST + 4 * via))
        for onward, price in moves:
            extra = costs[onward[0]][onward[1]][onward[2]]
            if extra != _BLOCKED and onward not in came_from:
                total = cost + price + extra
                # Overestimating the distance makes the search quicker, but not always optimal.
                estimate = 1.3 * math.dist(onward[1:], goal[1:])
                heapq.heappush(queue, (total + estimate, total, onward, node))
    return []
