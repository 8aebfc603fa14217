"""The map: where this tile lies, and which spots hold a tile. It knows no game.

The map is found by a survey, which is one round of discovery, named by a number and by the tile
that started it. The survey with the greatest (number, starter) replaces all others. The links that
it travels over form a tree, along which tiles pass on each spot that they learn. A survey only
gains spots, so a tile that loses a link of the tree starts a new one.

The map also says which tiles are displaced, that is, no longer at their anchor: the spot where
they lay at the last move. `rearranging` decides what follows from that.
"""

from array import array

from hexcore.base.hashing import successor
from hexcore.base.hexes import FACES, MAX_TILES, NOWHERE, SPOTS, beside, opposite
from hexcore.base.native import const, micropython, ptr8, ptr16
from hexcore.cluster.status import Status
from hexcore.comms.link import COUNTER_MASK
from hexcore.comms.wire import MAX_FRAME_BYTES, PAYLOAD_AT

CELLS_HEADER_BYTES = const(4)
_CAPACITY = const(256)  # One more than a board holds, to tell when there are too many.
_PRESENT = const(0x40)
_DISPLACED = const(0x80)  # The same bit goes on the wire, in a spot's high byte.


class Topology:
    def __init__(self, tile_id: int, now: int) -> None:
        self._tile_id = tile_id
        self.spot = 0
        self.rotation = 0  # Face 0 points in this direction.
        self.anchor = NOWHERE
        self.number = 0  # Of the survey.
        self.starter = tile_id
        self.spots = array("H", bytes(2 * _CAPACITY))  # In the order learnt.
        self.count = 0
        self.displaced = 0  # How many of those tiles are not at their anchor.
        # For each spot: 0 if it has no tile. Otherwise _PRESENT, perhaps _DISPLACED, and a bit for
        # each face whose neighbour told us of it, so that the spot is not sent back that way.
        self.present = bytearray(SPOTS)
        self.edits = 0  # Counts the changes of the map.
        self.edited_ms = now

        # Each of these has a bit for each face.
        self.tree_faces = 0  # The one that the survey came in on, and each branch.
        self.owing = 0  # Those that rely on us for a spot that they may not have.
        self.ack_owed = 0  # Those that have sent spots, and wait to hear that they came.

        self._acked = [0] * FACES  # How much of our list of spots each neighbour has.
        self._heard = [0] * FACES  # How much of each neighbour's list we have.
        self._begin(0, tile_id, now)

    def live_tiles(self) -> int:
        return min(self.count, MAX_TILES)

    def anchored_tiles(self) -> int:
        return min(self.count - self.displaced, MAX_TILES)

    def direction(self, face: int) -> int:
        return (face + self.rotation) % FACES

    def lies_beside(self, face: int, peer: Status) -> bool:
        """Whether our coordinates and the neighbour's on this face agree."""
        return (
            peer.direction == opposite(self.direction(face))
            and beside(peer.spot, peer.direction) == self.spot
        )

    def shared_with(self, peer: Status) -> bool:
        """Whether the neighbour is in the same survey."""
        return self.number == peer.survey_number and self.starter == peer.survey_starter

    def older_than(self, peer: Status) -> bool:
        """Whether the neighbour's survey would replace this one."""
        if self.number != peer.survey_number:
            return self.number < peer.survey_number
        return self.starter < peer.survey_starter

    # Changes of place.

    def restart(self, now: int) -> None:
        self._begin(successor(self.number), self._tile_id, now)

    def follow(self, face: int, peer: Status, now: int) -> None:
        """Take the place beside this neighbour, in its survey or in one newer than both."""
        self.spot = beside(peer.spot, peer.direction)
        self.rotation = (opposite(peer.direction) - face) % FACES
        if self.older_than(peer):
            self._begin(peer.survey_number, peer.survey_starter, now)
            self._branch(1 << face)
        else:
            self.restart(now)

    def return_to_anchor(self, rotation: int, now: int) -> None:
        self.spot = self.anchor
        self.rotation = rotation
        self.restart(now)

    def set_anchor(self, spot: int) -> None:
        self.anchor = spot

    def anchor_all(self) -> None:
        """A move was made, so every tile's anchor becomes the spot where it lies."""
        self.anchor = self.spot
        self.displaced = 0
        self._mask_spots(_DISPLACED - 1)

    # Exchanging the list of spots, in the frames that the protocol calls cells.

    def owe_ack(self, face: int) -> None:
        self.ack_owed |= 1 << face

    def write_cells(self, face: int, frame: bytearray) -> int:
        """Put the spots that a neighbour lacks in its frame, and return the payload's size."""
        self.ack_owed &= ~(1 << face)
        return self._write(frame, self._acked[face], self._heard[face], 1 << face)

    def read_cells(self, face: int, data: bytearray, at: int, end: int, now: int) -> bool:
        """Merge a neighbour's payload, and say whether it held anything new."""
        self._heard[face] = data[at] | data[at + 1] << 8
        acked = data[at + 2] | data[at + 3] << 8
        if self._acked[face] < acked <= self.count:
            self._acked[face] = acked
        merged = self._merge(data, at + CELLS_HEADER_BYTES, end, 1 << face)
        grew = merged & 0xFFFF > self.count
        if grew:
            self.displaced += merged >> 16
            self._edit(merged & 0xFFFF, now)
        self._branch(1 << face)
        return grew

    def _branch(self, face_bit: int) -> None:
        """Add a face to the tree, and find what each branch is owed."""
        self.tree_faces |= face_bit
        self.owing = 0
        for face in range(FACES):
            if self.tree_faces >> face & 1:
                self._acked[face] = self._first_unknown(self._acked[face], 1 << face)
                if self._acked[face] < self.count:
                    self.owing |= 1 << face

    def _begin(self, number: int, starter: int, now: int) -> None:
        self.number = number
        self.starter = starter
        self.tree_faces = self.owing = self.ack_owed = 0
        for face in range(FACES):
            self._acked[face] = self._heard[face] = 0
        self._mask_spots(0)
        self.displaced = 0 if self.spot == self.anchor else 1
        self.present[self.spot] = _PRESENT | _DISPLACED * self.displaced
        self.spots[0] = self.spot
        self._edit(1, now)

    def _edit(self, count: int, now: int) -> None:
        self.count = count
        self.edits = (self.edits + 1) & COUNTER_MASK
        self.edited_ms = now

    @micropython.viper
    def _mask_spots(self, bits: int) -> int:
        spots = ptr16(self.spots)
        present = ptr8(self.present)
        for index in range(int(self.count)):
            present[spots[index]] = present[spots[index]] & bits
        return bits

    @micropython.viper
    def _first_unknown(self, index: int, face_bit: int) -> int:
        """The first place in the list, from `index` on, whose spot did not come from this face."""
        spots = ptr16(self.spots)
        present = ptr8(self.present)
        count = int(self.count)
        while index < count and present[spots[index]] & face_bit:
            index += 1
        return index

    @micropython.viper
    def _write(self, frame: ptr8, index: int, heard: int, face_bit: int) -> int:
        spots = ptr16(self.spots)
        present = ptr8(self.present)
        count = int(self.count)
        start = int(PAYLOAD_AT)
        last = int(MAX_FRAME_BYTES) - 4  # Room for one more spot and the CRC.
        at = start + CELLS_HEADER_BYTES
        while index < count and at <= last:
            spot = spots[index]
            index += 1
            if present[spot] & face_bit == 0:
                frame[at] = spot & 0xFF
                frame[at + 1] = (spot >> 8) | (present[spot] & _DISPLACED)
                at += 2
        frame[start] = index & 0xFF
        frame[start + 1] = index >> 8
        frame[start + 2] = heard & 0xFF
        frame[start + 3] = heard >> 8
        return at - start

    @micropython.viper
    def _merge(self, data: ptr8, at: int, end: int, face_bit: int) -> int:
        """Add a payload's spots to the list.

        A tuple would allocate, so the result is `new count | newly displaced tiles << 16`.
        """
        spots = ptr16(self.spots)
        present = ptr8(self.present)
        count = int(self.count)
        displaced = 0
        while at + 1 < end:
            spot = data[at] | ((data[at + 1] & 3) << 8)
            if present[spot]:
                present[spot] = present[spot] | face_bit
            elif count < _CAPACITY:
                present[spot] = _PRESENT | face_bit | (data[at + 1] & _DISPLACED)
                displaced += data[at + 1] >> 7
                spots[count] = spot
                count += 1
            at += 2
        return count | (displaced << 16)
