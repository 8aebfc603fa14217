"""Everything that can go wrong on a table, at random instants."""

import itertools
from collections.abc import Callable
from functools import partial
from random import Random

from hexcore.base.hexes import FACES
from hexcore.comms.wire import HEAD_AT, LENGTH_AT, SYNC, VERSION_SHIFT, crc16
from hexcore.laptop.instruments import age_counters
from hexsim.inputs.catalogue import choose_among
from hexsim.inputs.layouts import Place, neighbours
from hexsim.inputs.steps import PRESS_MS
from hexsim.soak.draws import grow_blob, random_choice
from hexsim.soak.watch import Watch
from hexsim.world.infrared import Faults
from hexsim.world.simtile import TICKS_PERIOD, Face, SimTile
from hexsim.world.table import Table

HOLD_MS = 5700  # This opens the menu, on a clock that is 10% fast or slow.
_MAX_TILES_ADDED = 8
_NOTICING_MS = 100  # Until the slowest tile has seen the last finger lift.


class Chaos:
    def __init__(self, table: Table, watch: Watch, rng: Random) -> None:
        self._table = table
        self._watch = watch
        self._rng = rng
        self._layers = itertools.count(1)
        self._tile_limit = len(table.tiles) + _MAX_TILES_ADDED
        self._busy_until_ms = 0.0  # The time of the last action that has been scheduled.
        self._finger_until_ms: dict[SimTile, float] = {}
        weights: dict[Callable[[], None], int] = {
            self.click: 50,
            self.click_two: 12,
            self.long_press: 4,
            self.hold: 1,
            self.take_back: 1,
            self.blackout: 1,
            self.spoil_record: 1,
            self.shift: 1,
            self.remove: 1,
            self.burst: 2,
            self.noise: 3,
            self.darken: 3,
            self.reboot: 3,
            self.turn: 2,
            self.swap: 1,
            self.add: 1,
            self.move: 2,
            self.split: 3,
            self.rejoin: 4,
            self.bring_another_game: 1,
            self.speak_another_version: 1,
        }
        # Each run leaves some faults out, so that the rest combine more often than in an even mix.
        kept = [fault for fault in weights if fault == self.click or rng.random() < 0.7]
        self._faults = kept, [weights[fault] for fault in kept]

    def age(self, tile: SimTile) -> None:
        """Boot a tile as if it had long been on: its ticks and its counters are about to wrap."""
        rng = self._rng
        self._table.power_on(tile, rng.uniform(0, 200), TICKS_PERIOD - rng.randrange(8000))
        assert tile.core
        survey_number = rng.choice((2, 1 << 8, 1 << 15, 1 << 16, 1 << 23)) - 2
        age_counters(tile.core, survey_number, rng.randrange(50))

    def inject_faults(self, duration_ms: float) -> None:
        """Inject faults for about this long. Every button has been released when this returns."""
        rng = self._rng
        table = self._table
        table.faults = Faults(
            loss=rng.choice((0, 0, 0.1, 0.3, 0.5)),
            corrupt=rng.choice((0, 0, 0.05, 0.2)),
            cut=rng.choice((0, 0, 0.1)),
            repeat=rng.choice((0, 0, 0.1)),
        )
        end_ms = table.now_ms + duration_ms
        while table.now_ms < end_ms:
            rng.choices(*self._faults)[0]()
            table.run_for(rng.expovariate(1 / rng.choice((10, 100, 200))))
        table.run_until(self._busy_until_ms + _NOTICING_MS)

    def heal(self) -> None:
        """End every fault. Tiles keep their places, their clock errors and their loop times."""
        self._table.faults = Faults()
        for tile in self._table.tiles.values():
            for face in tile.faces:
                face.dark = False
        self._table.rearranged()

    # Buttons.

    def press(self, tile: SimTile, duration_ms: float, delay_ms: float = 0) -> None:
        """Schedule a press whose contacts may bounce, unless the button is already in use."""
        now_ms = self._table.now_ms
        if now_ms + delay_ms < self._finger_until_ms.get(tile, 0):
            return
        self._finger_until_ms[tile] = now_ms + delay_ms + duration_ms + 60
        for edge_ms, level in ((delay_ms, True), (delay_ms + duration_ms, False)):
            for bounce in range(self._rng.choice((1, 1, 3, 7))):
                button = partial(self._table.set_button, tile, level == (bounce % 2 == 0))
                self._later(edge_ms + 0.7 * bounce, button)

    def click(self) -> None:
        self.press(self._tile(), self._rng.uniform(60, 200))

    def click_two(self) -> None:
        self.press(self._tile(), 100)
        self.press(self._tile(), 100, self._rng.choice((0, self._rng.uniform(0, 30))))

    def long_press(self) -> None:
        self.press(self._tile(), 2300)

    def hold(self) -> None:
        """Open the menu, step through it and confirm."""
        tile = self._tile()
        clicks = self._rng.randrange(4)
        self.press(tile, HOLD_MS)
        for click in range(clicks):
            self.press(tile, 100, 5800 + 200 * click)
        self.press(tile, 2300, 5800 + 200 * clicks)

    def use_menu(self) -> None:
        """Open the menu, perhaps on two tiles at once, and click about in it."""
        rng = self._rng
        for _ in range(rng.choice((1, 1, 2))):
            self.press(self._tile(), HOLD_MS, rng.choice((0, rng.uniform(0, 200))))
        for _ in range(rng.randrange(6)):
            self.press(self._tile(), 100, HOLD_MS + rng.uniform(-100, 2500))

    def take_back(self) -> None:
        """Hold a button for long enough to undo, or now and then to put the tiles to sleep."""
        self.press(self._tile(), PRESS_MS["undo" if self._rng.random() < 0.8 else "sleep"])

    # Infrared.

    def burst(self) -> None:
        """Lose every frame for a short time."""
        faults = self._table.faults
        if faults.loss < 1:
            self._later(self._rng.uniform(50, 1500), partial(setattr, faults, "loss", faults.loss))
            faults.loss = 1

    def noise(self) -> None:
        rng = self._rng
        face = self._face()
        for _ in range(rng.randint(1, 8)):
            data = bytes(
                rng.choice((SYNC, 0, 5, rng.randrange(256))) for _ in range(rng.randint(1, 40))
            )
            self._later(rng.uniform(0, 300), partial(self._table.shine, face, data))

    def darken(self) -> None:
        """Stop a face from sending. Half of the time, stop the face opposite it too."""
        face = self._face()
        face.dark = True
        if face.peer and self._rng.random() < 0.5:
            face.peer.dark = True
        self._table.rearranged()

    def speak_another_version(self) -> None:
        """Send a face a copy of a recent frame that is marked with a later protocol version."""
        flight = self._face().flight
        if flight:
            frame = bytearray(flight.data)
            frame[HEAD_AT] += 1 << VERSION_SHIFT
            frame[-2:] = crc16(frame, LENGTH_AT, len(frame) - 2).to_bytes(2, "big")
            self._watch.sound_frames.add(bytes(frame))
            self._table.shine(self._face(), bytes(frame))

    # Power, flash and the places of tiles.

    def reboot(self) -> None:
        self._cut_power(self._tile())

    def blackout(self) -> None:
        for tile in self._table.tiles.values():
            self._cut_power(tile)

    def spoil_record(self) -> None:
        flash = self._tile().flash
        if record := bytearray(flash.record):
            record[self._rng.randrange(len(record))] ^= 1 << self._rng.randrange(8)
            flash.record = bytes(record[: self._rng.choice((len(record), 50))])

    def remove(self) -> None:
        tile = self._tile()
        if tile.core and len(self._table.tiles) > 3:
            self._table.remove(tile)

    def shift(self) -> None:
        """Carry part of the table round to another side."""
        self.split()
        self._put_down(self._in_layer(max(t.layer for t in self._table.tiles.values())), False)

    def turn(self) -> None:
        tile = self._tile()
        self._table.move({tile: (tile.layer, tile.place, self._rng.randrange(FACES))})

    def swap(self) -> None:
        one, other = self._tile(), self._tile()
        self._table.move(
            {a: (b.layer, b.place, a.rotation) for a, b in ((one, other), (other, one))}
        )

    def add(self) -> None:
        if len(self._table.tiles) < self._tile_limit:
            self._table.add(self.free_place())

    def move(self) -> None:
        self._table.move({self._tile(): (0, self.free_place(), self._rng.randrange(FACES))})

    def split(self) -> None:
        """Lift all the tiles on one side of a line."""
        pivot = self._tile()
        dq, dr = self._rng.choice(((1, 0), (0, 1), (1, 1), (-1, 0), (0, -1), (-1, -1)))
        layer = next(self._layers)
        self._table.move(
            {
                tile: (layer, tile.place, tile.rotation)
                for tile in self._in_layer(pivot.layer)
                if (tile.place[0] - pivot.place[0]) * dq + (tile.place[1] - pivot.place[1]) * dr
                >= 0
            }
        )

    def rejoin(self) -> None:
        lifted = [tile.layer for tile in self._table.tiles.values() if tile.layer]
        if lifted:
            self._put_down(self._in_layer(self._rng.choice(lifted)), self._rng.random() < 0.6)

    def rejoin_all(self) -> None:
        for layer in sorted({tile.layer for tile in self._table.tiles.values()} - {0}):
            self._put_down(self._in_layer(layer), self._rng.random() < 0.6)

    def bring_another_game(self) -> None:
        """Add five tiles away from the table, and start a game of a random kind on them."""
        table = self._table
        if len(table.tiles) + 5 > self._tile_limit:
            return
        layer = next(self._layers)
        other = random_choice(self._rng)
        choice = choose_among(table.choice, other.game.name, other.options)
        for index, place in enumerate(grow_blob(self._rng, 5, 0.8)):
            tile = table.add((1000, 1000))
            table.move({tile: (layer, place, tile.rotation)})
            tile.setup, tile.revision = choice.setup, 1
            table.power_on(tile)
            self.press(tile, 100, 700 + 200 * index)

    def _cut_power(self, tile: SimTile) -> None:
        if tile.core:
            self._table.power_off(tile)
            self._later(self._rng.choice((1, 300, 2000)), partial(self._table.power_on, tile))

    def _put_down(self, tiles: list[SimTile], as_they_were: bool) -> None:
        table = self._table
        places = [tile.place for tile in tiles]
        turns = 0
        while not as_they_were or any(map(table.tile_at, places)):
            as_they_were = True
            turns += 1
            places = [(-r, q + r) for q, r in places]
            (q0, r0), (q1, r1) = self._rng.choice(places), self.free_place()
            places = [(q - q0 + q1, r - r0 + r1) for q, r in places]
        table.move({t: (0, p, t.rotation + turns) for t, p in zip(tiles, places, strict=True)})

    def _in_layer(self, layer: int) -> list[SimTile]:
        return [tile for tile in self._table.tiles.values() if tile.layer == layer]

    def free_place(self, layer: int = 0) -> Place:
        edge = [place for tile in self._in_layer(layer) for place in neighbours(tile.place)]
        return self._rng.choice([p for p in edge if not self._table.tile_at(p, layer)] or [(0, 0)])

    def _tile(self) -> SimTile:
        return self._rng.choice(list(self._table.tiles.values()))

    def _face(self) -> Face:
        return self._rng.choice(self._tile().faces)

    def _later(self, delay_ms: float, action: Callable[[], object]) -> None:
        self._busy_until_ms = max(self._busy_until_ms, self._table.now_ms + delay_ms)
        self._table.call_at(self._table.now_ms + delay_ms, action)
