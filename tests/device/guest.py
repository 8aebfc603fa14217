"""Puts real firmware in the place of one tile on a simulated table, linked to it only by light.

The firmware is a `UnixTile` or an emulated `Chip`, which both have `hear`, `press`, `run_until` and
`sent`. Its clock and the table's advance in turns, each shorter than a simulated tile's loop time.
"""

import json
import re

from hexcore.base.hexes import FACES
from hexsim.inputs.catalogue import choose
from hexsim.inputs.layouts import parse_layout
from hexsim.world.infrared import BITS_PER_BYTE
from hexsim.world.table import Table

TURN_MS = 1
CLICK_MS = 80


def counters(firmware, run):
    """Asks the firmware for its status over USB, while `run(ms)` lets time pass."""
    firmware.printed.clear()
    firmware.type(b"?")
    for _ in range(400):  # Installing a game holds a chip up for over a second.
        run(10)
        if answer := re.search(rb'\{"game.*\}\r?\n', firmware.printed):
            return json.loads(answer[0])  # A game may have printed before it or after it.
    raise AssertionError(f"no counters came, only {firmware.printed}")


class Guest:
    def __init__(self, firmware, now_ms, layout, number, choice=None, **table_options):
        self.firmware = firmware
        self.table = table = Table(choice or choose(), **table_options)
        table.run_until(now_ms)
        table.lay_out(parse_layout(layout))
        self.seat = table.tiles[number]  # The simulated tile whose place the firmware takes.
        table.power_off(self.seat)
        self.hosts = [tile for tile in table.tiles.values() if tile is not self.seat]
        self.heard = []  # Every datagram that was sent to the guest.
        self._byte_ms = 1000 * BITS_PER_BYTE / table.baud
        self._forwarded = len(firmware.sent)
        table.on_datagram.append(self._on_datagram)

    def _on_datagram(self, flight):
        if flight.target and flight.target.tile is self.seat:
            self.heard.append(flight)
            self.firmware.hear(flight.target.index, flight.received, flight.start_ms)

    def run(self, ms):
        table = self.table
        for _ in range(round(ms / TURN_MS)):
            table.run_for(TURN_MS)
            self.firmware.run_until(table.now_ms)
            arrived = [bytearray() for _ in range(FACES)]
            for at_ms, face, byte in self.firmware.sent[self._forwarded :]:
                if self._is_listening(self.seat.faces[face].peer, at_ms):
                    arrived[face].append(byte)
            self._forwarded = len(self.firmware.sent)
            for face, data in zip(self.seat.faces, arrived, strict=True):
                if data:
                    table.shine(face.peer, data)

    def _is_listening(self, face, at_ms):
        own = face and face.flight
        return face and not (own and own.start_ms - self._byte_ms < at_ms < own.end_ms)

    def wait_for(self, condition, within_ms=10_000):
        for _ in range(within_ms // 10):
            if condition():
                return
            self.run(10)
        raise AssertionError(f"nothing came of it in {within_ms} ms")

    def wait_for_map(self, within_ms=10_000):
        count = len(self.table.tiles)
        self.wait_for(lambda: all(t.insight.topology.count == count for t in self.hosts), within_ms)
        self.run(150)

    def set_button(self, number, down):
        if number == self.seat.number:
            self.firmware.press(down)
        else:
            self.table.set_button(self.table.tiles[number], down)

    def click(self, number, ms=CLICK_MS):
        """Clicks, and waits until every simulated tile holds one new state."""
        before = self.states()
        self.set_button(number, True)
        self.run(ms)
        self.set_button(number, False)
        self.wait_for(lambda: len(now := self.states()) == 1 and now != before)
        self.run(50)

    def choose(self, choice):
        """Chooses a game for the table, as the menu of a simulated tile would."""
        registry = choice.registry
        rules = registry.fingerprints[registry.index_in(choice.setup)]
        self.hosts[-1].core.node.choose(rules, registry.options_in(choice.setup))

    def states(self):
        return {tile.insight.version.hash for tile in self.hosts}

    def board(self):
        """Each tile's owner, as the first simulated tile believes, the guest's place included."""
        board = self.hosts[0].insight.board
        owners = {tile.number: board.owners[tile.insight.cell] for tile in self.hosts}
        (own_cell,) = set(range(len(self.table.tiles))) - {t.insight.cell for t in self.hosts}
        owners[self.seat.number] = board.owners[own_cell]
        return [owners[number] for number in sorted(owners)]
