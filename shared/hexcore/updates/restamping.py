"""Signs one of this tile's own bundles again with a greater stamp, so that neighbours take it."""

from hexcore.base.native import TYPE_CHECKING, const
from hexcore.updates import bundle
from hexcore.updates.bundle import HEADER_BYTES, LABEL_BYTES, SIGNED_BYTES, Label
from hexcore.updates.terms import PAGE_BYTES, STALL

if TYPE_CHECKING:
    from collections.abc import Iterator

    from hexcore.updates.terms import Store

_PIECE_BYTES = const(512)


def restamp(store: "Store", stored_name: str, old: Label, stamp: int) -> "Iterator[int]":
    """Copy the bundle under a new header, and then put the copy in its place.

    The job yields after each page, because a large file cannot be rewritten within one step.
    """
    label = bundle.make_label(old.name, old.code_format, stamp, old.content, old.size, store.key)
    piece = bytearray(_PIECE_BYTES)
    store.discard()
    for offset in range(0, old.size, _PIECE_BYTES):
        if offset % PAGE_BYTES == 0:
            yield STALL
        count = store.read(stored_name, offset, piece)
        if not offset:
            digest = bytes(piece[LABEL_BYTES:SIGNED_BYTES])
            piece[:HEADER_BYTES] = bundle.sign(label, digest, store.key)
        store.append(memoryview(piece)[:count], offset + _PIECE_BYTES >= old.size)
    store.keep_as(stored_name)
