"""The files on a board. Paths are POSIX strings, from the root of its flash."""

import base64
import hashlib
import itertools
from collections.abc import Callable, Mapping
from importlib import resources

from hextools.deploy.board import BoardConnection
from hextools.deploy.errors import BoardLost

CHUNK_BYTES = 3072  # The board holds a chunk three times over while it compiles and decodes it.
BLOCK_BYTES = 4096
SPARE_BLOCKS = 16
# The only file that is ever renamed, and it must sort last in its folder. If power fails during a
# rename between folders, littlefs 2.11 cannot open the entry after the source until the next write.
INCOMING = "hextiles/~incoming"
KEPT = "hextiles/kept"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Flash:
    """Reads, writes and checks files. `on_sent` is given the size of each chunk that is sent."""

    def __init__(
        self, board: BoardConnection, on_sent: Callable[[int], None] = lambda size: None
    ) -> None:
        self.board = board
        self._on_sent = on_sent
        board.run(resources.files(__package__).joinpath("on_board.py").read_text("utf-8"))

    def exists(self, path: str) -> bool:
        return bool(self.board.evaluate(f"exists({path!a})"))

    def digests(self, folder: str) -> dict[str, str]:
        """The SHA-256 of every file under a folder, by its path from there."""
        rows = (
            line.partition(" ") for line in self.board.run(f"show_digests({folder!a})").split("\n")
        )
        return {name: hashed for hashed, _, name in rows if name}

    def free_bytes(self) -> int:
        _, block_bytes, _, free_blocks, *_ = self.board.evaluate("os.statvfs('.')")
        return int(block_bytes * free_blocks)

    @staticmethod
    def room_for(files: Mapping[str, bytes]) -> int:
        """Roughly, in bytes: littlefs gives a file whole blocks, and a folder two."""
        blocks = sum(len(data) // BLOCK_BYTES + 1 for data in files.values())
        return (blocks + SPARE_BLOCKS) * BLOCK_BYTES

    def read(self, path: str) -> bytes | None:
        if not self.exists(path):
            return None
        lines = self.board.run(f"show({path!a})").split()
        try:
            data = b"".join(map(base64.b64decode, lines))
        except ValueError:
            raise self.damaged(path) from None
        self._verify(path, data)
        return data

    def read_part(self, path: str, offset: int, size: int) -> bytes:
        return bytes(self.board.evaluate(f"read_part({path!a}, {offset}, {size})"))

    def write(self, path: str, data: bytes) -> None:
        """Writes in place, so a cut leaves the file broken."""
        starts = range(0, len(data) or 1, CHUNK_BYTES)
        for start in starts:
            chunk = data[start : start + CHUNK_BYTES]
            code = f"out.write(binascii.a2b_base64({base64.b64encode(chunk)!r}))\n"
            if start == starts[0]:
                code = f"make_parents({path!a})\nout = open({path!a}, 'wb')\n{code}"
            if start == starts[-1]:
                code += "out.close()"
            self.board.run(code)
            self._on_sent(len(chunk))

    def replace(
        self, path: str, data: bytes, shared: Mapping[int, tuple[int, int]] | None = None
    ) -> None:
        """Writes, checks and renames: littlefs then holds the old file or the new, never part.

        `shared` lists the parts that the board can copy from the old file, so that they need not be
        sent. It maps each part's offset in `data` to its offset in the old file and its size.
        """
        if not (shared and self._patch(path, data, shared)):
            self.write(INCOMING, data)
            self._verify(INCOMING, data)
        self.board.run(f"make_parents({path!a})\nos.rename({INCOMING!a}, {path!a})")

    def copy(self, source: str, target: str) -> None:
        self.board.run(f"copy({source!a}, {target!a})")

    def remove(self, path: str) -> None:
        self.board.run(f"exists({path!a}) and os.remove({path!a})")

    def prune(self, folder: str) -> None:
        """Removes empty folders, which would hide a module of the same name."""
        self.board.run(f"prune({folder!a})")

    def keep_copy(self, path: str, data: bytes) -> str:
        """Saves a maker's file that is about to be replaced or removed, and says where."""
        name = path.rpartition("/")[2]
        numbered = (f"{KEPT}/{number}-{name}" for number in itertools.count(2))
        places = itertools.chain([f"{KEPT}/{name}"], numbered)
        target = next(place for place in places if self.read(place) in (None, data))
        self.replace(target, data)
        return target

    def damaged(self, path: str) -> BoardLost:
        return BoardLost(
            f"/{path} on {self.board.port} does not match its hash. Try again with another "
            "cable; if it happens again, the board's flash is failing."
        )

    def _patch(self, path: str, data: bytes, shared: Mapping[int, tuple[int, int]]) -> bool:
        """Builds INCOMING with parts of the old file. Returns False if the result is damaged."""
        self.board.run(f"out = open({INCOMING!a}, 'wb')")
        at, code = 0, ""
        while at < len(data):
            if at in shared:
                code += f"copy_part({path!a}, {shared[at][0]}, {shared[at][1]}, out)\n"
                at += shared[at][1]
            else:
                end = min([at + CHUNK_BYTES, *(start for start in shared if start > at)])
                code += f"out.write(binascii.a2b_base64({base64.b64encode(data[at:end])!r}))\n"
                at = end
            if len(code) > CHUNK_BYTES // 2:
                self.board.run(code)
                code = ""
        self.board.run(code + "out.close()")
        return bool(self.board.evaluate(f"digest({INCOMING!a})") == digest(data))

    def _verify(self, path: str, data: bytes) -> None:
        if self.board.evaluate(f"digest({path!a})") != digest(data):
            raise self.damaged(path)
