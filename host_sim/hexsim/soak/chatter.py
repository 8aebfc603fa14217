"""A live game that does nothing but talk, and what must be true of any live game's faces."""

from collections import Counter
from struct import pack_into, unpack_from

from hexcore.api import FACES, Lights, LiveGame
from hexsim.soak.watch import Violation
from hexsim.world.simtile import SimTile
from hexsim.world.table import Table

CLOCK_MS = 20  # The most that the shared clock may differ in a piece, with clock errors up to 1%.
_DRAIN_MS = 2000
_MOST_DRAINS = 10


class Chatter(LiveGame):
    """Numbers each datagram that it sends, and raises if one comes twice or out of order."""

    name = "chatter"

    def start(self) -> None:
        self.is_talking = True
        self.run = self.dice.bits()  # After each start, it counts as a new sender.
        self.sent = [0] * FACES
        self.received: dict[tuple[int, int, int], list[int]] = {}  # By sender, run and face.
        self.shouted: list[int] = []
        self.shouts_heard: Counter[int] = Counter()
        self.shout_base = 0  # The checker gives each tile its own numbers.
        self._data = bytearray(32)

    def tick(self, elapsed_ms: int) -> None:
        dice, data = self.dice, self._data
        while (news := self.news()) >= 0:
            self.shouts_heard[news] += 1
        for face in range(FACES):
            if size := self.receive(face, data):
                *sender, number, sent_size = unpack_from("<IHBHB", data)
                numbers = self.received.setdefault((sender[0], sender[1], sender[2]), [])
                if size != sent_size or (numbers and number <= numbers[-1]):
                    raise Violation("a datagram came twice, out of order or cut short")
                numbers.append(number)
        if self.is_talking and not dice.below(5):
            face, size = dice.below(FACES), 10 + dice.below(23)
            self.say[dice.below(FACES)] = dice.below(256)
            pack_into("<IHBHB", data, 0, self.tile_id, self.run, face, self.sent[face], size)
            self.sent[face] += self.send(face, data, size)
            value = self.shout_base + len(self.shouted)
            if not dice.below(4) and self.shout(value):
                self.shouted.append(value)

    def look(self, lights: Lights) -> None:
        lights.paint(self.touching, 0xFFFFFF, 255)


def hush(table: Table) -> None:
    for tile in table.tiles.values():
        if isinstance(game := tile.insight.live_game, Chatter):
            game.is_talking = False


def _drain(table: Table, games: list[Chatter]) -> None:
    """Run until no more shouts arrive. Between two slow tiles, a backlog takes seconds to pass."""
    heard = -1
    for _ in range(_MOST_DRAINS):
        before, heard = heard, sum(game.shouts_heard.total() for game in games)
        if heard == before:
            return
        table.run_for(_DRAIN_MS)
    raise Violation("shouts go on for ever")


def check_talk(table: Table, found: list[list[SimTile]], talk_ms: float) -> None:
    """While the tiles stay together, every datagram and shout arrives exactly once."""
    games = {t: game for p in found for t in p if isinstance(game := t.insight.live_game, Chatter)}
    faults = table.faults
    for talking in (False, True, False) if games else ():
        for index, game in enumerate(games.values()):
            game.is_talking = talking
            if talking:
                game.shout_base, game.shouted = 256 * index, []
                game.shouts_heard.clear()
                game.received.clear()
                game.sent = [(number // 1000 + 1) * 1000 for number in game.sent]
        table.faults = faults if talking else type(faults)()
        if talking:
            table.run_for(talk_ms)
        else:
            _drain(table, list(games.values()))
    for piece in (piece for piece in found if piece[0] in games):
        shouted = Counter(value for tile in piece for value in games[tile].shouted)
        for tile in piece:
            game = games[tile]
            if game.shouts_heard != shouted:
                raise Violation(f"tile {tile.number} did not hear each shout exactly once")
            for face in filter(lambda face: face.peer, tile.faces):
                assert face.peer
                sent = game.sent[face.index]
                got = games[face.peer.tile].received.get((game.tile_id, game.run, face.index), [])
                if got != list(range(sent // 1000 * 1000, sent)):
                    raise Violation(f"a datagram of tile {tile.number} never arrived")


def check_faces(table: Table, piece: list[SimTile]) -> None:
    """On a quiet table each game knows its neighbours, the piece's size and the time."""
    clocks = []
    for tile in piece:
        game = tile.insight.live_game
        if not game:
            return
        if game.touching != sum(1 << face.index for face in tile.faces if face.peer):
            raise Violation(f"tile {tile.number} is wrong about which faces touch")
        if game.tiles != len(piece):
            raise Violation(f"tile {tile.number} is wrong about the number of tiles")
        for face in tile.faces:
            other = face.peer and face.peer.tile.insight.live_game
            said = other.say[face.peer.index] if other and face.peer else 0
            if (isinstance(game, Chatter) or not other) and game.heard[face.index] != said:
                raise Violation(f"tile {tile.number} has not heard its neighbour's value")
        clocks.append(tile.insight.table_ms(tile.ticks(table.now_ms)))
    is_nominal = table.clock_error <= 0.01 and all(t.loop_ms == table.loop_ms for t in piece)
    if is_nominal and max(clocks) - min(clocks) > CLOCK_MS:
        raise Violation(f"the shared clock differs by {max(clocks) - min(clocks)} ms")
