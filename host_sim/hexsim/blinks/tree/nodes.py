"""Declarations, expressions and statements. Every conversion is explicit.

A place is an expression that can be assigned to. Nodes marked "until lowered" are gone after
`passes.lowering`, which leaves only what Python can say directly.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto

from hexsim.blinks.errors import SourcePosition
from hexsim.blinks.tree.types import Field, Record, Type


class Kind(Enum):
    GLOBAL = auto()
    STATIC = auto()  # A static local.
    LOCAL = auto()  # Parameters and temporaries too.
    LITERAL = auto()  # An enumerator, or a macro that stands for a number.
    IMPORTED = auto()  # A constant of hexcore.blinks.


@dataclass(eq=False)
class Variable:
    name: str  # With its namespaces, as in `game::score`.
    type: Type
    kind: Kind
    position: SourcePosition
    initial: Expression | None = None  # Of a variable that is not local.
    value: int | float | None = None  # Of a constant.
    scope: tuple[int, ...] = ()  # Of a local: the blocks that it lies in, from the outermost.
    is_defined: bool = True
    is_const: bool = False
    in_ram: bool = False  # Its address is taken.

    @property
    def is_constant(self) -> bool:
        return self.value is not None and not self.in_ram


@dataclass(eq=False)
class Function:
    name: str
    result: Type
    position: SourcePosition
    parameters: list[Variable] = field(default_factory=list)
    body: Block | None = None
    variables: list[Variable] = field(default_factory=list)  # With parameters. Set once lowered.
    end: SourcePosition | None = None
    this: Variable | None = None  # Of a method or constructor.
    owner: Record | None = None
    overrides: Function | None = None
    is_virtual: bool = False
    is_library: bool = False
    is_pure: bool = False  # Of the library: it changes nothing.


@dataclass
class Program:
    variables: list[Variable]  # All but the locals, in the order of their initialisation.
    functions: list[Function]
    records: list[Record]
    setup: Function
    loop: Function
    initialise: Function  # It runs before `setup`. Lowering moves initialisers here.


class SyntaxNode:
    """An expression or a statement. None changes once it is made."""


@dataclass(frozen=True)
class Expression(SyntaxNode):
    type: Type


@dataclass(frozen=True)
class Number(Expression):
    """The null pointer is one too."""

    value: int | float
    spelling: str = field(default="", compare=False)


@dataclass(frozen=True)
class StringLiteral(Expression):
    """A string literal, without its final zero. It is an array."""

    data: bytes


@dataclass(frozen=True)
class Name(Expression):
    variable: Variable


@dataclass(frozen=True)
class FunctionName(Expression):
    function: Function


@dataclass(frozen=True)
class Member(Expression):
    record: Expression
    field: Field


@dataclass(frozen=True)
class Bits(Expression):
    """Until lowered: a part of a colour."""

    whole: Expression
    shift: int
    width: int


@dataclass(frozen=True)
class Index(Expression):
    array: Expression
    index: Expression


@dataclass(frozen=True)
class Dereference(Expression):
    pointer: Expression


@dataclass(frozen=True)
class Address(Expression):
    place: Expression


@dataclass(frozen=True)
class Offset(Expression):
    """A pointer, moved by so many elements."""

    pointer: Expression
    count: Expression


@dataclass(frozen=True)
class Convert(Expression):
    operand: Expression
    is_written: bool = field(default=False, compare=False)  # As a cast, or as a unary plus.


@dataclass(frozen=True)
class Unary(Expression):
    operator: str
    operand: Expression


@dataclass(frozen=True)
class Binary(Expression):
    operator: str
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Logical(Expression):
    operator: str  # "and" or "or".
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@dataclass(frozen=True)
class Call(Expression):
    callee: Function | Expression
    arguments: tuple[Expression, ...]  # A method's first is the address of its object.
    is_virtual: bool = False


@dataclass(frozen=True)
class Assign(Expression):
    """Once lowered, it stands only as a whole statement."""

    target: Expression
    value: Expression


@dataclass(frozen=True)
class Update(Expression):
    """Until lowered: `+=`, `++` and their kin."""

    target: Expression
    operator: str
    value: Expression
    working_type: Type
    is_postfix: bool = False


@dataclass(frozen=True)
class Comma(Expression):
    """Until lowered."""

    first: Expression
    second: Expression


@dataclass(frozen=True)
class Temporary(Expression):
    """Until lowered: a place with no name."""

    initial: Expression


@dataclass(frozen=True)
class Aggregate(Expression):
    """Initialises parts of an object: by index, by field, or as the record that is its base."""

    parts: tuple[tuple[int | Field | Record, Expression], ...]
    zeroes_rest: bool = True


@dataclass(frozen=True)
class Construct(Expression):
    """Until lowered: initialises an object by a constructor."""

    constructor: Function
    arguments: tuple[Expression, ...]


@dataclass(frozen=True)
class Statement(SyntaxNode):
    position: SourcePosition


Block = tuple[Statement, ...]


@dataclass(frozen=True)
class Evaluate(Statement):
    expression: Expression


@dataclass(frozen=True)
class Initialise(Statement):
    """Until lowered: a declaration, or a constructor's initialiser."""

    place: Expression
    initial: Expression | None


@dataclass(frozen=True)
class Clear(Statement):
    """Fills an array or a record with zeros."""

    place: Expression


@dataclass(frozen=True)
class If(Statement):
    condition: Expression
    then: Block
    otherwise: Block = ()


@dataclass(frozen=True)
class LoopStatement(Statement):
    """Once lowered, it is a plain `while`."""

    condition: Expression
    body: Block
    step: Expression | None = None
    tests_first: bool = True
    counter: Initialise | None = None  # The one variable that a `for` declares.


@dataclass(frozen=True)
class RangeLoop(Statement):
    """Python's `for counter in range(start, stop + extra, step)`."""

    counter: Variable
    start: Expression
    stop: Expression
    extra: int
    step: int
    body: Block


@dataclass(frozen=True)
class Case(Statement):
    """Until lowered: a label in a switch. `default` has no values, and `1 ... 3` has two."""

    values: tuple[Expression, ...]


@dataclass(frozen=True)
class Switch(Statement):
    """Until lowered."""

    subject: Expression
    body: Block


@dataclass(frozen=True)
class Break(Statement):
    pass


@dataclass(frozen=True)
class Continue(Statement):
    pass


@dataclass(frozen=True)
class Return(Statement):
    value: Expression | None


@dataclass(frozen=True)
class Halt(Statement):
    """An empty loop that never ends."""
