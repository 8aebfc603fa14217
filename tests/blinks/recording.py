"""Plays a translated sketch on a few tiles at random, and records each for native/replay.cpp.

A tick's input is five bytes: the ms elapsed, the button's flags, its level and count of clicks, the
faces that touch, and a count of events. An event is `face` and a value, or `face | length << 3` and
a datagram. A tick's output is a line with each face's colour, value and datagram in hex.
"""

import random

from hexcore.rules.board import Board
from hexcore.rules.lights import Lights
from tests.blinks.avr import NATIVE, run_on_avr

_MAX_BYTES = 32_000  # The recording is one array, and an AVR's must be under 32 KB.
_AROUND = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def _recorder(game):
    class Recorder(game):
        """Its own names end in an underscore, so that they do not clash with the sketch's."""

        def begin_(self, rng):
            self.seed_ = rng.getrandbits(32) | 1
            self.inputs_, self.outputs_, self.is_recording_ = bytearray(), [], True
            self.neighbours_, self.inbox_, self.queued_ = {}, {}, {}
            self.finger_, self.down_ms_, self.up_ms_, self.run_ = [], 0, 0, 0
            self.last_heard_, self.clicks_seen_ = [0] * 6, 0
            self.start()

        def randomize(self):
            self._random_.seed(self.seed_ >> 16, self.seed_ & 0xFFFF)

        def getSerialNumberByte(self, index):
            return self.seed_ >> index & 0xFF

        def sendDatagramOnFace(self, address, length, face):
            super().sendDatagramOnFace(address, length, face)
            self.queued_[face] = bytes(self.ram.u8[address + at] for at in range(length))

        def send(self, face, data, size):
            self.neighbours_[face].inbox_[(face + 3) % 6] = bytes(data[:size])
            return True

        def waiting_bytes(self, face):
            return len(self.inbox_.get(face, b""))

        def receive(self, face, data):
            datagram = self.inbox_.pop(face)
            data[: len(datagram)] = datagram
            return len(datagram)

    return Recorder


def _press(tile, rng, elapsed_ms):
    """Play the button at random, and set its attributes. Return blinklib's flags for the events."""
    if not tile.finger_ and rng.random() < 0.004:
        clicks = rng.choice((1, 1, 1, 1, 2, 2, 3, 4, 0))
        tile.finger_ = ([1] * 4 + [0] * 4) * clicks or [1] * rng.choice((120, 120, 190))
    was_down, tile.button_down = tile.button_down, bool(tile.finger_ and tile.finger_.pop(0))
    tile.button_pressed = tile.button_down and not was_down
    tile.button_released = was_down and not tile.button_down
    if tile.button_released:
        tile.run_ = tile.run_ + 1 if tile.down_ms_ < 2000 else 0
    before = tile.down_ms_
    tile.down_ms_ = before + elapsed_ms if was_down and tile.button_down else 0
    tile.up_ms_ = 0 if tile.button_down else tile.up_ms_ + elapsed_ms
    tile.long_pressed = before < 2000 <= tile.down_ms_
    tile.clicks = tile.run_ if tile.up_ms_ >= 330 else 0
    if tile.clicks:
        tile.run_, tile.clicks_seen_ = 0, tile.clicks
    events = (tile.button_pressed, tile.long_pressed, tile.button_released)
    events += (tile.clicks == 1, tile.clicks == 2, tile.clicks > 2, before < 3000 <= tile.down_ms_)
    return sum(event << bit for bit, event in enumerate(events))


def _listen(tile):
    """Sets the faces' attributes, and returns their events."""
    touching = sum(1 << face for face in tile.neighbours_)
    tile.arrived, tile.touching, tile.heard_changed = touching & ~tile.touching, touching, 0
    events = []
    for face in range(6):
        other = tile.neighbours_.get(face)
        value = other.say[(face + 3) % 6] if other else 0
        tile.heard_changed |= (tile.heard[face] != value) << face
        tile.heard[face] = value
        if other and value != tile.last_heard_[face]:
            tile.last_heard_[face] = value
            events.append(bytes((face, value)))
        if other and face in tile.inbox_:
            events.append(bytes((face | len(tile.inbox_[face]) << 3,)) + tile.inbox_[face])
    return events


def _output(tile):
    lights = Lights()
    tile.look(lights)
    colours = bytes(level >> 3 for level in lights.leds)
    faces = (colours[3 * f : 3 * f + 3] + tile.say[f : f + 1] for f in range(6))
    return " ".join((face + tile.queued_.pop(f, b"")).hex() for f, face in enumerate(faces))


def record(game, seed, ticks, count=7):
    """Play at random, and return the tiles with their recordings.

    They start as one tile with the others round it. Now and then one is lifted, or is put down
    beside another.
    """
    rng = random.Random(seed)
    tiles = [_recorder(game)(Board()) for _ in range(count)]
    places = dict(zip(tiles, ((0, 0), *_AROUND), strict=False))
    for tile in tiles:
        tile.begin_(rng)
    for _ in range(ticks):
        if rng.random() < 0.015:
            lifted = [tile for tile in tiles if tile not in places]
            if lifted and (rng.random() < 0.7 or len(places) < 3):
                free = {(q + x, r + y) for q, r in places.values() for x, y in _AROUND}
                places[lifted[0]] = rng.choice(sorted(free - set(places.values())))
            else:
                del places[rng.choice(list(places))]
        at = {place: tile for tile, place in places.items()}
        elapsed_ms = rng.choice((20, 20, 20, 21, 19, 7))
        for tile in tiles:
            q, r = places.get(tile, (999, 999))
            around = enumerate((q + x, r + y) for x, y in _AROUND)
            tile.neighbours_ = {face: at[place] for face, place in around if place in at}
            flags, events = _press(tile, rng, elapsed_ms), _listen(tile)
            button = tile.button_down | tile.clicks_seen_ << 1
            tick = bytes((elapsed_ms, flags, button, tile.touching, len(events))) + b"".join(events)
            tile.tick(elapsed_ms)
            output = _output(tile)
            tile.is_recording_ &= len(tile.inputs_) + len(tick) <= _MAX_BYTES
            if tile.is_recording_:
                tile.inputs_ += tick
                tile.outputs_.append(output)
    return tiles


def replay_on_avr(sketch, tile, folder, **options):
    """The outputs of the native build, when it is given this tile's inputs."""
    (folder / "recording.h").write_text(
        f"const uint32_t SEED = {tile.seed_};\nconst word TICKS = {len(tile.outputs_)};\n"
        f"const byte RECORDING[] PROGMEM = {{{','.join(map(str, tile.inputs_))}}};\n"
    )
    return run_on_avr(sketch, folder, NATIVE / "replay.cpp", **options)
