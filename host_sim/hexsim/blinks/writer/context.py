"""What the parts of the writer share while they write one function."""

from hexsim.blinks.passes.ranges import Ranges
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree.types import Record
from hexsim.blinks.writer.arithmetic import IntegerWriter
from hexsim.blinks.writer.expressions import ExpressionWriter
from hexsim.blinks.writer.names import Names
from hexsim.blinks.writer.places import PlaceWriter


class Context:
    def __init__(self, program: n.Program, names: Names, ranges: Ranges) -> None:
        self.program = program
        self.names = names
        self.ranges = ranges
        self.imports = {"Sketch"}
        self.copied: set[Record] = set()  # These need an `assign` method.
        self.cleared: set[Record] = set()  # These need a `clear` method.
        self.expressions = ExpressionWriter(self)
        self.integers = IntegerWriter(self)
        self.places = PlaceWriter(self)
        self.enter(None)

    def enter(self, owner: Record | None, function: n.Function | None = None) -> None:
        """Begin writing a method of this record, or of the game if `owner` is None."""
        self._game = "sketch" if owner else "self"
        self.this = "this" if owner and owner.in_ram else "self"
        self.uses_game = False
        self.spare_locals = self.names.spare_locals(function)

    @property
    def game(self) -> str:
        self.uses_game = True
        return self._game

    def imported(self, name: str) -> str:
        self.imports.add(name)
        return name

    def class_name(self, record: Record) -> str:
        return self.imported(self.names[record]) if record.is_library else self.names[record]
