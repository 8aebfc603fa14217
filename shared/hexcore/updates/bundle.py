"""A bundle: one game or one firmware, signed, as it lies in flash and crosses the links.

It is a label, the SHA-256 of the body, an HMAC-SHA-256 of those two, and the body. The body is a
count of files, a size and a short hash for each, and then the files. Each is its path, a newline
and its bytes, deflated together. Everything here allocates.
"""

import hashlib
from struct import pack, unpack

from hexcore.base.hashing import MAX_NUMBER, fold, fold_bytes
from hexcore.base.native import TYPE_CHECKING, const

if TYPE_CHECKING:
    from hexcore.updates.terms import Readable

# The kinds of bundle.
GAME = const(1)  # If its label's `content` is 0, it says that the game has been removed.
FIRMWARE = const(2)

LABEL_BYTES = const(51)
SIGNED_BYTES = const(LABEL_BYTES + 32)
HEADER_BYTES = const(SIGNED_BYTES + 32)
ENTRY_BYTES = const(8)  # One file's size and short hash, in the index at the start of the body.
MOST_FILES = const(400)
MOST_BYTES = const(0x100000)

# A game's bundle is stored under the game's name. Other bundles have these, which no game can have.
INCOMING = "~incoming"  # The one that is being fetched.
DEFERRED = "~deferred"  # A game that is to be installed at the next start, on an empty heap.
RUNNING = "+running"  # The firmware in the live slot.
NEXT = "+next"  # A newer firmware that is waiting for its trial, or is on trial.
REFUSED = "+refused"  # The last firmware that failed its trial.

_LABEL = "<BHIIII32s"
_NAME_LETTERS = b"abcdefghijklmnopqrstuvwxyz0123456789_"


class Label:
    def __init__(self, data: bytes) -> None:
        """Raises ValueError unless the bytes make sense. Only the HMAC shows who made them."""
        if len(data) != LABEL_BYTES:
            raise ValueError("a label is cut short")
        fields = unpack(_LABEL, data)
        self.data = data
        self.kind: int = fields[0]
        self.code_format: int = fields[1]  # As `sys.implementation._mpy`; 0 if there is no .mpy.
        self.stamp: int = fields[2]  # The later version has the greater stamp.
        self.content: int = fields[3]  # A game's fingerprint, or a hash of a firmware.
        self.size: int = fields[4]  # Of the whole bundle.
        self.key_id: int = fields[5]
        name = fields[6].rstrip(b"\0")
        if (
            self.kind != (GAME if name else FIRMWARE)
            or not HEADER_BYTES < self.size <= MOST_BYTES
            or max(fields[2:6]) > MAX_NUMBER
            or any(letter not in list(_NAME_LETTERS) for letter in name)
        ):
            raise ValueError("a label makes no sense")
        self.name: str = name.decode()
        self.id = fold_bytes(1, bytearray(data), 0, LABEL_BYTES)
        self.summary_part = fold(fold_bytes(1, bytearray(name), 0, len(name)), self.content)

    def replaces(self, other: "Label | None") -> bool:
        """Whether this is a later and different version. The content breaks a tie of stamps."""
        if not other:
            return True
        is_later = (self.stamp, self.content) > (other.stamp, other.content)
        return is_later and self.content != other.content


def make_label(
    name: str, code_format: int, stamp: int, content: int, size: int, key: bytes
) -> Label:
    kind = GAME if name else FIRMWARE
    return Label(pack(_LABEL, kind, code_format, stamp, content, size, key_id(key), name.encode()))


def key_id(key: bytes) -> int:
    return int.from_bytes(hmac(key, b"id")[:4], "big") >> 2


def hmac(key: bytes, message: bytes) -> bytes:
    """RFC 2104, for a key of up to 64 bytes. MicroPython has no module for it."""
    key += bytes(64 - len(key))
    inner = hashlib.sha256(bytes(byte ^ 0x36 for byte in key) + message).digest()
    return hashlib.sha256(bytes(byte ^ 0x5C for byte in key) + inner).digest()


def sign(label: Label, body_digest: bytes, key: bytes) -> bytes:
    """Returns the whole header: the label, the digest and their HMAC."""
    return label.data + body_digest + hmac(key, label.data + body_digest)


def read(store: "Readable", name: str, offset: int, size: int) -> bytes:
    buffer = bytearray(size)
    return bytes(buffer[: store.read(name, offset, buffer)])


def label_in(store: "Readable", name: str) -> "Label | None":
    try:
        return Label(read(store, name, 0, LABEL_BYTES))
    except ValueError:
        return None


def catalogue(store: "Readable") -> "dict[str, tuple[str, Label]]":
    """The stored name and the label of each game and of the newest firmware, by name."""
    found = {}
    for name in sorted(store.names(), reverse=True):  # So that NEXT comes after RUNNING.
        label = None if name in (INCOMING, DEFERRED, REFUSED) else label_in(store, name)
        if label:
            found[label.name] = (name, label)
    return found


def summary(held: "dict[str, tuple[str, Label]]") -> int:
    """A number that is equal on two tiles with the same games and firmware, whatever the stamps."""
    total = 0
    for _, label in held.values():
        total ^= label.summary_part
    return total


def file_count(data: bytes) -> int:
    """The number of files, from the first two bytes of a body."""
    return min(int.from_bytes(data, "little"), MOST_FILES)


def files_in(index: bytes) -> "list[tuple[int, bytes]]":
    """Where each file starts in its bundle, and its entry: three bytes of size, then the hash."""
    files = []
    offset = HEADER_BYTES + 2 + len(index)
    for at in range(0, len(index), ENTRY_BYTES):
        files.append((offset, index[at : at + ENTRY_BYTES]))
        offset += size_of(files[-1][1])
    return files


def size_of(entry: bytes) -> int:
    return int.from_bytes(entry[:3], "little")


def stored_files(store: "Readable", name: str) -> "list[tuple[int, bytes]]":
    count = file_count(read(store, name, HEADER_BYTES, 2))
    return files_in(read(store, name, HEADER_BYTES + 2, count * ENTRY_BYTES))
