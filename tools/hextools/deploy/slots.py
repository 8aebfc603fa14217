"""The two firmware folders on a tile, and the pointer that says which of them boots.

Only the idle slot is ever written. Each slot lists the files that a deploy put in it, and the
list is written before they are: whatever is not on it is the maker's, and is moved aside.
"""

from collections.abc import Mapping

from hextools.deploy.flash import Flash, digest

POINTER = "hextiles/slot"
LIST = "files.txt"


class Slot:
    def __init__(self, flash: Flash, letter: str) -> None:
        self.letter = letter
        self.folder = f"hextiles/{letter}"
        self._flash = flash
        self._read_digests()

    def holds(self, name: str, data: bytes) -> bool:
        return self.digests.get(name) == digest(data)

    def holds_only(self, files: Mapping[str, bytes]) -> bool:
        return self.digests == {name: digest(data) for name, data in files.items()}

    def read(self, name: str) -> bytes:
        return self._flash.read(f"{self.folder}/{name}") or b""

    def clear_for(self, files: Mapping[str, bytes]) -> dict[str, str]:
        """Leaves only what `files` can use. Returns where any files of the maker's went."""
        self._read_digests()
        listed = self.read(LIST)
        ours = listed.decode(errors="replace").splitlines()
        moved = {}
        for name in list(self.digests):
            if name in files and self.holds(name, files[name]):
                continue
            path = f"{self.folder}/{name}"
            if name not in ours:
                moved[path] = self._flash.keep_copy(path, self.read(name))
            self._flash.remove(path)
            del self.digests[name]
        wanted = "".join(f"{name}\n" for name in sorted(files)).encode()
        if not files:
            self._flash.remove(f"{self.folder}/{LIST}")
        elif wanted != listed:
            self._flash.replace(f"{self.folder}/{LIST}", wanted)
        self._flash.prune(self.folder)
        return moved

    def fill(self, files: Mapping[str, bytes], other: "Slot") -> None:
        """After `clear_for`: copies what the other slot has, sends the rest and checks it all."""
        for name, data in files.items():
            if self.holds(name, data):
                continue
            if other.holds(name, data):
                self._flash.copy(f"{other.folder}/{name}", f"{self.folder}/{name}")
            else:
                self._flash.write(f"{self.folder}/{name}", data)
        self._read_digests()
        for name, data in files.items():
            if not self.holds(name, data):
                raise self._flash.damaged(f"{self.folder}/{name}")

    def make_live(self) -> None:
        self._flash.replace(POINTER, self.letter.encode())

    def _read_digests(self) -> None:
        self.digests = self._flash.digests(self.folder)
        self.digests.pop(LIST, None)


def live_and_idle(flash: Flash) -> tuple[Slot, Slot, bool]:
    """The live slot, the idle one, and whether a firmware is installed in the live one."""
    pointer = (flash.read(POINTER) or b"").strip()
    live, idle = "ab" if pointer == b"a" else "ba"
    return Slot(flash, live), Slot(flash, idle), pointer == live.encode()
