"""blinklib's datagrams, which are sent and received as those of a live game."""

from hexcore.base.native import const
from hexcore.blinks.ram import Ram
from hexcore.live.game import LiveGame

FACE_COUNT = const(6)
IR_DATA_VALUE_MAX = const(63)
IR_DATAGRAM_LEN = const(16)

_LIVE_DATAGRAM_BYTES = const(32)


class Datagrams:
    """Each face holds one datagram that has been received, and one that is waiting to be sent."""

    def __init__(self, ram: Ram) -> None:
        self._ram = ram
        self.addresses = [ram.reserve(IR_DATAGRAM_LEN) for _ in range(FACE_COUNT)]
        self.lengths = bytearray(FACE_COUNT)
        self._outgoing = [bytearray(IR_DATAGRAM_LEN) for _ in range(FACE_COUNT)]
        self._outgoing_lengths = bytearray(FACE_COUNT)
        self._has_outgoing = False
        self._received = bytearray(_LIVE_DATAGRAM_BYTES)

    def queue(self, address: int, length: int, face: int) -> None:
        """Queue a datagram, in place of any that still waits. One that is too long is ignored."""
        if length <= IR_DATAGRAM_LEN:
            for offset in range(length):
                self._outgoing[face][offset] = self._ram.u8[address + offset]
            self._outgoing_lengths[face] = length
            self._has_outgoing = True

    def receive(self, game: LiveGame) -> bool:
        """Return whether any was stored. One is dropped if the last is not yet marked as read."""
        has_news = False
        for face in range(FACE_COUNT):
            if game.touching >> face & 1 and game.waiting_bytes(face):
                length = game.receive(face, self._received)
                if not self.lengths[face] and length <= IR_DATAGRAM_LEN:
                    for offset in range(length):
                        self._ram.data[self.addresses[face] + offset] = self._received[offset]
                    self.lengths[face] = length
                    has_news = True
        return has_news

    def send(self, game: LiveGame) -> None:
        """Send what is queued. It is dropped if the face has no neighbour, and waits if busy."""
        if not self._has_outgoing:
            return
        self._has_outgoing = False
        for face in range(FACE_COUNT):
            length = self._outgoing_lengths[face]
            if length:
                if game.touching >> face & 1 and not game.send(face, self._outgoing[face], length):
                    self._has_outgoing = True
                else:
                    self._outgoing_lengths[face] = 0
