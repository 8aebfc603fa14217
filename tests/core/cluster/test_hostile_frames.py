"""A whole tile, fed arbitrary bytes and well-formed frames with arbitrary fields."""

import struct

from hypothesis import given, settings
from hypothesis import strategies as st

from hexcore.comms import wire
from hexcore.comms.link import INBOX_BYTES
from hexcore.games import BUILT_IN
from hexcore.tile import Tile
from tests.core.frames import envelope, fold, frame, seal, status_payload

TOP = 2**30 - 1
numbers = st.sampled_from([0, 1, 2, TOP - 1, TOP]) | st.integers(0, TOP)
octets = st.sampled_from([0, 1, 2, 3, 10, 255]) | st.integers(0, 255)
flags = st.sampled_from([0, wire.ASK, wire.ANSWER, wire.ASK | wire.ANSWER])


class FuzzedTile:
    """One tile, and a made-up neighbour on face 0 that gives any payload a correct tag."""

    def __init__(self):
        self.tile = Tile(BUILT_IN, tile_id=7, seed=7, now_ms=0)
        self.node = self.tile.node
        self.peer = self.node.peers[0]
        self.now_ms = 0

    def feed(self, data=b"", face=0, wait_ms=30, pressed=False):
        tile = self.tile
        tile.receive(face, bytearray(data), 0, len(data))
        self.now_ms += wait_ms
        assert 0 < tile.step(self.now_ms, pressed) <= 60_000
        tile.render(self.now_ms)
        assert self.node.replica.board.size <= 255
        for link in tile.links:
            assert link.filled <= len(link.inbox) == INBOX_BYTES
            assert link.out_size <= len(link.out) == wire.MAX_FRAME_BYTES

    def status(self, head, *fields):
        payload = status_payload(*fields)
        self.feed(frame(wire.STATUS | head, seal(2, payload), payload))

    def greet(self, setup=0, game=None, state_hash=0):
        registry = self.node.replica.registry
        choice = (registry.fingerprints[registry.index_in(setup)], registry.options_in(setup), 1)
        self.status(wire.ASK, 9, 0, (5, 9), 2, choice, state_hash, 0, 0, 0, game)

    def cells(self, payload):
        tag = self.node.replica.version.hash ^ self.peer.key_in ^ seal(1, payload)
        self.feed(frame(wire.CELLS | wire.ASK, tag, payload))

    def move(self, cell, move, tail=b""):
        replica = self.node.replica
        origin = replica.version.hash
        payload = struct.pack("<BHB", cell, move, 9) + tail
        if not replica.version.game_id:
            replica.lay_out()
            origin = fold(origin, *(spot + 1 for spot in replica.board.spots[: replica.board.size]))
            payload = payload[:4] + struct.pack("<3xI", 77)
        self.feed(frame(wire.MOVE | wire.ASK, seal(origin, payload) ^ self.peer.name_in, payload))

    def chunk(self, payload):
        self.feed(frame(wire.CHUNK, seal(self.node.download.version.hash, payload), payload))

    def live(self, payload):
        tag = seal(self.node.replica.version.hash ^ self.peer.name_in, b"\1" + payload)
        self.feed(frame(wire.EXTENSION, tag, b"\1" + payload))

    def press(self, duration_ms):
        self.feed(pressed=True)
        self.feed(pressed=True)
        self.feed(wait_ms=duration_ms)

    def snapshot(self, setup, axes, data, cells, journal=(0, 0, 0, 9)):
        """A 3x3 board that holds anything at all."""
        weight = self.node.replica.version.weight % 1000 + 1
        self.greet(setup, (77, 1, weight, 9, 0, 0, 1, 9), setup % TOP ^ weight)
        self.chunk(bytes([0, axes, *data]))
        spots = [r << 5 | q for r in range(3) for q in range(3)]
        entries = (
            struct.pack("<HB", s | o << 10, m) for s, (o, m) in zip(spots, cells, strict=True)
        )
        self.chunk(b"\1" + b"".join(entries))
        self.chunk(bytes([2, *journal]))

    def lay_3x3(self, setup):
        self.greet(setup)
        self.cells(struct.pack("<11H", 9, 0, *(r << 5 | q for r in range(3) for q in range(3))))


def action(name, *arguments):
    return st.tuples(st.just(name), st.tuples(*arguments))


def sparse(size):
    """Mostly zeros, which is far likelier to pass for a game's state."""
    changes = st.dictionaries(st.integers(0, size - 1), octets, max_size=5)
    return changes.map(lambda changed: [changed.get(at, 0) for at in range(size)])


faces = st.integers(0, 5)
words = st.integers(0, 0xFFFF)
counts = numbers.map(lambda number: number & 0xFFFFFF)
setups = numbers | st.integers(-40, -1)
games = st.none() | st.tuples(
    numbers, counts, counts, octets, words, st.integers(0, 0xFFF), st.integers(0, 15), octets
)
journals = st.tuples(st.integers(0, 25), st.just(0), st.integers(0, 2), st.just(9)).flatmap(
    lambda header: sparse(50).map(lambda rest: [*header, *rest])
)
actions = st.one_of(
    action("feed", st.binary(max_size=300), faces, st.integers(0, 2000), st.booleans()),
    action("feed", st.binary(min_size=1, max_size=60).map(envelope), faces),
    action("feed", st.builds(frame, st.integers(0, 31), numbers, st.binary(max_size=55))),
    action(
        "status",
        flags,
        numbers,
        words,
        st.tuples(counts, numbers),
        octets,
        st.tuples(numbers, numbers, numbers),
        numbers,
        numbers,
        counts,
        octets,
        games,
    ),
    action("greet", setups, games, numbers),
    action("lay_3x3", setups),
    action("cells", st.binary(max_size=55)),
    action("move", octets, octets | words),
    action("move", octets, octets, st.sampled_from([b"\1\0\0", b"\2" + bytes(6), b"\0\7\7"])),
    action("live", st.binary(max_size=54)),
    action("chunk", st.binary(max_size=55)),
    action("press", st.sampled_from([100, 2500, 6000, 9000, 12_000])),
    action(
        "snapshot",
        setups,
        st.integers(0, 4),
        sparse(32),
        st.lists(st.tuples(st.integers(0, 2) | st.integers(0, 7), octets), min_size=9, max_size=9),
        journals,
    ),
)


@settings(max_examples=400)
@given(st.lists(actions, max_size=25))
def test_nothing_that_a_neighbour_sends_raises(script):
    fuzzed = FuzzedTile()
    for name, arguments in script:
        getattr(fuzzed, name)(*arguments)


def test_the_made_up_frames_are_well_enough_formed_to_reach_the_game():
    fuzzed = FuzzedTile()
    fuzzed.lay_3x3(setup=0)
    fuzzed.move(4, 0b1000110)
    assert fuzzed.node.replica.board.owners[4] == 1
    fuzzed.snapshot(0, 3, [0] * 32, [(2, 1)] * 9)
    assert fuzzed.node.replica.board.counts[2] == 9


def test_a_move_with_a_correct_tag_is_dropped_if_it_breaks_the_rules():
    fuzzed = FuzzedTile()
    fuzzed.lay_3x3(setup=0)
    for cell, move in ((9, 0b1000110), (4, 0b0000101), (4, 0b0111010), (4, 0xFFFF)):
        fuzzed.move(cell, move)
    assert fuzzed.node.replica.version.moves == 0


def test_an_unsound_snapshot_with_correct_tags_leaves_the_game_as_it_was():
    fuzzed = FuzzedTile()
    fuzzed.lay_3x3(setup=0)
    fuzzed.move(4, 0b1000110)
    for axes, owner in ((4, 1), (3, 3), (3, 7)):
        fuzzed.snapshot(0, axes, [0] * 32, [(owner, 0)] * 9)
        assert list(fuzzed.node.replica.board.owners[:9]) == [0, 0, 0, 0, 1, 0, 0, 0, 0]
