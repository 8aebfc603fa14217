"""Puts received bytes into the links' inboxes, and notes what has come since the tile's last step.

This is apart from `Tile` because it runs for every few bytes, and MicroPython is slow to assign to
the attributes of an object whose class has properties.
"""

from hexcore.base.native import const
from hexcore.comms.link import Link
from hexcore.comms.wire import ENVELOPE_BYTES, HEAD_AT, LENGTH_AT, MOVE_HEAD

NO_FACE = const(-1)


class Arrivals:
    def __init__(self, links: tuple[Link, ...]) -> None:
        self._links = links
        self._faces = 0
        self.needs_step = False  # A frame has begun or ended, so the next step should not wait.
        self.move_face = NO_FACE  # The inbox of this face holds exactly one whole move.

    def receive(self, face: int, data: bytearray, start: int, count: int) -> None:
        link = self._links[face]
        link.receive(data, start, count)
        self._faces |= 1 << face
        inbox = link.inbox
        missing_bytes = inbox[LENGTH_AT] + ENVELOPE_BYTES - link.filled
        if missing_bytes <= 0 or not link.hearing:
            self.needs_step = True
            if not missing_bytes and inbox[HEAD_AT] == MOVE_HEAD:
                self.move_face = face

    def take_move_face(self) -> int:
        face, self.move_face = self.move_face, NO_FACE
        return face

    def take_faces(self) -> int:
        """A bit for each face on which bytes have come since the last call."""
        faces = self._faces
        self._faces = 0
        self.needs_step = False
        return faces
