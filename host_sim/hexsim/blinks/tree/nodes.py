"""The declarations, expressions and statements of a sketch. Every conversion is explicit.

A "place" is what C++ calls an lvalue: an expression that names an object in memory. To "lower" the
tree is to rewrite it with only those nodes that Python can express directly, which
`passes.lowering` does.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto

from hexsim.blinks.errors import SourcePosition
from hexsim.blinks.tree.types import Field, Record, Type


class Kind(Enum):
    GLOBAL = auto()
    STATIC = auto()  # A static local.
    LOCAL = auto()  # This includes parameters and temporaries.
    LITERAL = auto()  # An enumerator, or a macro that stands for a number.
    IMPORTED = auto()  # A constant of hexcore.blinks.


@dataclass(eq=False)
class Variable:
    name: str  # With its namespaces, as in `game::score`.
    type: Type
    kind: Kind
    position: SourcePosition
    initial: Expression | None = None  # The initialiser, unless the variable is local.
    value: int | float | None = None  # The value, if it is a constant.
    scope: tuple[int, ...] = ()  # The numbers of the blocks round a local, outermost first.
    is_defined: bool = True
    is_const: bool = False
    in_ram: bool = False  # Its address is taken, so it is kept in the sketch's `ram`.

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
    variables: list[Variable] = field(default_factory=list)  # Parameters and locals, once lowered.
    end: SourcePosition | None = None
    this: Variable | None = None  # Only a method or a constructor has one.
    owner: Record | None = None
    overrides: Function | None = None
    is_virtual: bool = False
    is_library: bool = False  # hexcore.blinks defines it.
    is_pure: bool = False  # It is a library function that has no side effects.


@dataclass
class Program:
    variables: list[Variable]  # All but the locals, in the order of their initialisation.
    functions: list[Function]
    records: list[Record]
    setup: Function
    loop: Function
    initialise: Function  # It runs before `setup`. Lowering moves initialisers here.


class SyntaxNode:
    """An expression or a statement. Nodes are immutable."""


@dataclass(frozen=True)
class Expression(SyntaxNode):
    type: Type


@dataclass(frozen=True)
class Number(Expression):
    """A numeric literal, or the null pointer."""

    value: int | float
    spelling: str = field(default="", compare=False)


@dataclass(frozen=True)
class StringLiteral(Expression):
    """Its type is an array of char. `data` leaves out the final zero."""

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
    """A part of a colour, such as `colour.r`. Lowering removes it."""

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
    """A pointer plus a number of elements."""

    pointer: Expression
    count: Expression


@dataclass(frozen=True)
class Convert(Expression):
    operand: Expression
    is_written: bool = field(default=False, compare=False)  # The sketch has a cast or a unary +.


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
    arguments: tuple[Expression, ...]  # For a method, the first is the address of its object.
    is_virtual: bool = False


@dataclass(frozen=True)
class Assign(Expression):
    """An assignment. After lowering, it appears only as a whole statement."""

    target: Expression
    value: Expression


@dataclass(frozen=True)
class Update(Expression):
    """A compound assignment, an increment or a decrement. Lowering removes it."""

    target: Expression
    operator: str
    value: Expression
    working_type: Type  # The type in which the arithmetic is done.
    is_postfix: bool = False


@dataclass(frozen=True)
class Comma(Expression):
    """The comma operator. Lowering removes it."""

    first: Expression
    second: Expression


@dataclass(frozen=True)
class Temporary(Expression):
    """An object that has no name. Lowering makes it a local variable."""

    initial: Expression


@dataclass(frozen=True)
class Aggregate(Expression):
    """An initialiser list. Each part is keyed by its index, its field or its base class."""

    parts: tuple[tuple[int | Field | Record, Expression], ...]
    zeroes_rest: bool = True


@dataclass(frozen=True)
class Construct(Expression):
    """A call of a constructor. Lowering makes it an ordinary call."""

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
    """A declaration, or a constructor's initialisers. Lowering turns it into assignments."""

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
    """A `for`, `while` or `do` loop. After lowering, it is a plain `while`."""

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
    """A label in a switch. `default` has no values, and `1 ... 3` has two. Lowering removes it."""

    values: tuple[Expression, ...]


@dataclass(frozen=True)
class Switch(Statement):
    """A switch, whose body has its labels among its statements. Lowering removes it."""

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
