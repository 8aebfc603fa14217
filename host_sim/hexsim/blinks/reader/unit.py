"""One translation unit while it is being read, and what is shared between the units."""

from dataclasses import dataclass, field

from clang.cindex import Cursor, TranslationUnit

from hexsim.blinks.errors import NOWHERE, SourcePosition, TranslationError
from hexsim.blinks.reader.calls import CallReader
from hexsim.blinks.reader.expressions import ExpressionReader
from hexsim.blinks.reader.functions import FunctionReader
from hexsim.blinks.reader.initialisers import InitialiserReader
from hexsim.blinks.reader.macros import MacroReader
from hexsim.blinks.reader.statements import StatementReader
from hexsim.blinks.reader.types import TypeReader
from hexsim.blinks.reader.variables import VariableReader
from hexsim.blinks.reader.workspace import ClangWorkspace
from hexsim.blinks.tree.nodes import Function, Variable
from hexsim.blinks.tree.types import Record


@dataclass
class Symbols:
    """The symbols that a linker would match up. Every unit finds a shared one by the same key."""

    variables: dict[object, Variable] = field(default_factory=dict)
    functions: dict[object, Function] = field(default_factory=dict)
    records: dict[object, Record] = field(default_factory=dict)
    defined: list[Variable] = field(default_factory=list)  # In the order of their definitions.
    first_uses: dict[Variable | Function, SourcePosition] = field(default_factory=dict)
    _reached: set[Variable] = field(default_factory=set)

    def reach(self, variable: Variable) -> None:
        """Move a variable to the end of `defined`, when reading reaches its definition.

        An earlier initialiser that names the variable causes it to be read early. It must still be
        initialised in the order of the source.
        """
        if variable not in self._reached and variable in self.defined:
            self._reached.add(variable)
            self.defined.remove(variable)
            self.defined.append(variable)


class Unit:
    """Holds a reader for each kind of C++ construct. They call one another through it."""

    def __init__(
        self, workspace: ClangWorkspace, parsed: TranslationUnit, symbols: Symbols
    ) -> None:
        self.workspace = workspace
        self.symbols = symbols
        self.top = list(parsed.cursor.get_children())
        self.key = object()  # Part of the key of each symbol that is private to this unit.
        self.last_position = NOWHERE
        self.types = TypeReader(self)
        self.variables = VariableReader(self)
        self.functions = FunctionReader(self)
        self.macros = MacroReader(self)
        self.expressions = ExpressionReader(self)
        self.calls = CallReader(self)
        self.initialisers = InitialiserReader(self)
        self.statements = StatementReader(self)

    def position(self, cursor: Cursor) -> SourcePosition:
        return self.workspace.position(cursor.location)

    def is_library(self, cursor: Cursor) -> bool:
        return not self.workspace.locate(cursor.location)[0]

    def refusal(self, cursor: Cursor | None, reason: str) -> TranslationError:
        """Make an error at the cursor. If that is not in the sketch, use the current statement."""
        position = self.position(cursor) if cursor else NOWHERE
        return TranslationError(self.last_position if position == NOWHERE else position, reason)
