"""A temporary copy of a sketch, which may be edited. clang sees only that and our headers."""

import json
import os
from pathlib import Path

from clang.cindex import Index, SourceLocation, TranslationUnit

from hexsim.blinks.errors import NOWHERE, SourcePosition
from hexsim.blinks.reader import libclang
from hexsim.blinks.sources import Sources

_HEADERS = Path(__file__).parents[1] / "include"
_FLAGS = (
    *("-x", "c++", "-std=gnu++14", "-target", "avr", "-nostdinc", "-fno-builtin", "-fsigned-char"),
    "-fpack-struct=1",  # As on avr-g++, a bit-field may then cross from one byte to the next.
    *("-fno-exceptions", "-fno-rtti", "-fno-spell-checking", "-ferror-limit=200"),
    *("-DARDUINO=10813", "-DARDUINO_ARCH_AVR", "-DF_CPU=8000000L"),
    # These are errors in clang, but not in the Arduino build.
    *("-Wno-narrowing", "-Wno-return-type", "-Wno-reserved-user-defined-literal"),
    *("-Wno-address-of-temporary", "-Wno-enum-constexpr-conversion"),
)

Edit = tuple[str, int, str]  # Insert in this file, at this byte offset, this text.


class ClangWorkspace:
    def __init__(self, folder: Path, sources: Sources) -> None:
        self.sources = sources
        self.texts = {name: text.encode() for name, text in sources.texts.items()}
        self._folder = folder.resolve()
        self._sketch = self._folder / "sketch"
        self._index = Index.create()
        self._names: dict[int, str] = {}
        for name in self.texts:
            self._save(name)
        self._hide_other_files()

    def parse(self, files: list[str], skips_bodies: bool = False) -> TranslationUnit:
        """Parse these files, one after another, as one translation unit."""
        text = "".join(f'#include "sketch/{name}"\n' for name in files)
        if files == self.sources.tabs:
            text = f"#include <Arduino.h>\n{text}"
        elif files[0].endswith(".c"):
            text = f'extern "C" {{\n{text}}}\n'
        main = self._folder / "unit.cpp"
        main.write_bytes(f"#include <permissive.h>\n{text}".encode())
        paths = [f"-I{_HEADERS}", f"-I{self._sketch}", f"-ivfsoverlay{self._folder / 'files.yaml'}"]
        options = TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
        if skips_bodies:
            options = TranslationUnit.PARSE_SKIP_FUNCTION_BODIES
        self._names.clear()  # A handle means something only within one translation unit.
        return self._index.parse(str(main), [*_FLAGS, *paths], options=options)

    def edit(self, edits: list[Edit]) -> None:
        """Apply the insertions. None may hold a line break, so that lines keep their numbers."""
        for name, offset, text in sorted(edits, key=lambda edit: edit[:2])[::-1]:
            self.texts[name] = self.texts[name][:offset] + text.encode() + self.texts[name][offset:]
        for name in {edit[0] for edit in edits}:
            self._save(name)

    def locate(self, location: SourceLocation) -> tuple[str, int]:
        """Return the file's name and a byte offset in it. The name is "" outside the sketch."""
        handle, offset = libclang.written_at(location)
        if handle not in self._names:
            path = Path(os.path.normpath(libclang.file_name(handle)))
            is_own = path.is_relative_to(self._sketch)
            self._names[handle] = path.relative_to(self._sketch).as_posix() if is_own else ""
        return self._names[handle], offset

    def position(self, location: SourceLocation) -> SourcePosition:
        name, offset = self.locate(location)
        return (
            SourcePosition(name, self.texts[name].count(b"\n", 0, offset) + 1) if name else NOWHERE
        )

    def _save(self, name: str) -> None:
        path = self._sketch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.texts[name])

    def _hide_other_files(self) -> None:
        """Write a virtual file system for clang that has only our headers and the sketch.

        It ignores case, because most sketches were written on computers that do.
        """
        paths = [self._folder / "unit.cpp", *_HEADERS.rglob("*.h")]
        paths += [self._sketch / name for name in self.texts]
        roots = [{"type": "file", "name": str(p), "external-contents": str(p)} for p in paths]
        overlay = {"version": 0, "case-sensitive": False, "fallthrough": False, "roots": roots}
        (self._folder / "files.yaml").write_text(json.dumps(overlay, ensure_ascii=False), "utf-8")
