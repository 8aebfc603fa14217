"""Runs on the board, in MicroPython: `flash.Flash` sends this text and then calls into it."""

import binascii
import gc
import hashlib
import io
import os
import sys

FOLDER = 0x4000  # In a file's mode.
PACKAGES = ("hexcore", "hexdevice", "mygames")
SPARE_BYTES = 80_000
GARBAGE_BYTES = 16_000  # Collect this often, or the heap gets too fragmented for a large module.
buffer = memoryview(bytearray(1024))


def exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


def digest(path: str) -> str:
    hasher = hashlib.sha256()
    with open(path, "rb") as file:
        while size := file.readinto(buffer):
            hasher.update(buffer[:size])
    return binascii.hexlify(hasher.digest()).decode()


def walk(root: str) -> tuple[list[str], list[str]]:
    """The folders, parents first, and the files."""
    folders, files = [root] if exists(root) else [], []
    for folder in folders:
        for name in os.listdir(folder):
            path = folder + "/" + name
            if os.stat(path)[0] & FOLDER:
                folders.append(path)
            else:
                files.append(path)
    return folders, files


def show_digests(root: str) -> None:
    for path in walk(root)[1]:
        print(digest(path), path[len(root) + 1 :])


def prune(root: str) -> None:
    for folder in reversed(walk(root)[0]):
        if not os.listdir(folder):
            os.rmdir(folder)


def remove_unpacked_games(root: str) -> None:
    """Each marker `whole` goes first, so that after a cut the tile unpacks that game again."""
    for path in sorted(walk(root)[1], key=lambda path: not path.endswith("/whole")):
        os.remove(path)
    prune(root)


def make_parents(path: str) -> None:
    parts = path.split("/")
    for depth in range(1, len(parts)):
        if not exists("/".join(parts[:depth])):
            os.mkdir("/".join(parts[:depth]))


def show(path: str) -> None:
    with open(path, "rb") as file:
        while size := file.readinto(buffer):
            print(binascii.b2a_base64(buffer[:size]).decode().strip())


def copy(source: str, target: str) -> None:
    make_parents(target)
    with open(source, "rb") as reader, open(target, "wb") as writer:
        while size := reader.readinto(buffer):
            writer.write(buffer[:size])


def read_part(path: str, offset: int, size: int) -> bytes:
    with open(path, "rb") as file:
        file.seek(offset)
        return file.read(size)


def copy_part(path: str, offset: int, size: int, target: "io.BufferedWriter") -> None:
    for at in range(offset, offset + size, len(buffer)):
        target.write(read_part(path, at, min(len(buffer), offset + size - at)))


def forget(packages: tuple[str, ...] = PACKAGES) -> None:
    for name in list(sys.modules):
        if name.split(".")[0] in packages:
            del sys.modules[name]
    gc.collect()


def load(module: str) -> None:
    gc.collect()
    gc.threshold(GARBAGE_BYTES)  # type: ignore[attr-defined]
    if gc.mem_free() < SPARE_BYTES:  # type: ignore[attr-defined]
        forget()  # A running tile never has all its modules in memory at once.
    __import__(module)


def try_games(slot: str, game: str, chosen: dict[str, bool | int | str]) -> None:
    """Raises ValueError unless a tile could play this game from this slot."""
    forget()
    gc.threshold(GARBAGE_BYTES)  # type: ignore[attr-defined]
    from hexcore.rules.board import Board
    from hexdevice.loop.heap import Heap
    from hexdevice.storage.game_choice import setup_for
    from hexdevice.storage.registry import FlashRegistry

    registry = FlashRegistry(slot, Heap())
    board = Board()
    for index in range(len(registry.fingerprints)):
        registry.keep_only(index)
        gc.collect()
        registry.load(index)(board)
    setup = setup_for(registry, game, chosen)
    playing = registry.load(registry.index_in(setup))(board)
    playing.take_options(registry.options_in(setup))
    conflict = playing.option_conflict()
    if conflict:
        raise ValueError(conflict)
