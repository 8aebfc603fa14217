"""A simulated tile's saved game. A write takes time, and a power cut can catch it half-way."""

WRITE_MS = 60  # A sector's erase and its pages at the datasheet's typical times, and the code.


class SimFlash:
    def __init__(self) -> None:
        self.record = b""
        self.writing: bytes | None = None
        self.writes = 0

    def read(self) -> bytes:
        return self.record

    def write(self, record: bytes) -> None:
        self.writing = record
        self.writes += 1

    def finish(self, whole: bool = True) -> None:
        """As with littlefs, a write that is cut short leaves the old record."""
        if whole and self.writing is not None:
            self.record = self.writing
        self.writing = None
