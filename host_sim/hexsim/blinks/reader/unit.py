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
    """What a linker would match up. Units that mean the same thing arrive at the same key."""

    variables: dict[object, Variable] = field(default_factory=dict)
    functions: dict[object, Function] = field(default_factory=dict)
    records: dict[object, Record] = field(default_factory=dict)
    defined: list[Variable] = field(default_factory=list)  # In the order of their definitions.
    first_uses: dict[Variable | Function, SourcePosition] = field(default_factory=dict)
    _reached: set[Variable] = field(default_factory=set)

    def reach(self, variable: Variable) -> None:
        """Its definition is here, though an earlier initialiser may have made us read it sooner."""
        if variable not in self._reached and variable in self.defined:
            self._reached.add(variable)
            self.defined.remove(variable)
            self.defined.append(variable)


class Unit:
    """Each reader has one kind of C++, and reaches the others through this."""

    def __init__(
        self, workspace: ClangWorkspace, parsed: TranslationUnit, symbols: Symbols
    ) -> None:
        self.workspace = workspace
        self.symbols = symbols
        self.top = list(parsed.cursor.get_children())
        self.key = object()  # Tells apart what is private to each unit.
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
        """With no cursor in the sketch, it is laid at the statement that is being read."""
        position = self.position(cursor) if cursor else NOWHERE
        return TranslationError(self.last_position if position == NOWHERE else position, reason)
