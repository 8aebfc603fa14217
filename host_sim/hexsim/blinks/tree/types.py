"""C++ types, with the sizes that they have on an AVR. A reference is a pointer here."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from hexsim.blinks.errors import SourcePosition


@dataclass(frozen=True)
class Int:
    """An integer, an enum, a `bool` (of one bit) or a `Color`."""

    bits: int
    signed: bool
    is_colour: bool = False

    @property
    def least(self) -> int:
        return -(1 << self.bits - 1) if self.signed else 0

    @property
    def most(self) -> int:
        return (1 << self.bits - self.signed) - 1

    def wrap(self, value: int) -> int:
        return (value - self.least) % (1 << self.bits) + self.least


@dataclass(frozen=True)
class Float:
    """A `float` or a `double`. Both have 32 bits on an AVR."""


@dataclass(frozen=True)
class Void:
    pass


@dataclass(frozen=True)
class Pointer:
    target: Type


@dataclass(frozen=True)
class ArrayType:
    element: Type
    length: int


@dataclass(frozen=True)
class Signature:
    """The type of a function."""

    result: Type
    parameters: tuple[Type, ...]


@dataclass(eq=False)
class Field:
    name: str
    type: Type
    owner: Record
    offset_bits: int
    width: int | None  # In bits, if it is a bit-field.
    position: SourcePosition


@dataclass(eq=False)
class Record:
    """A struct, class or union. The members of an anonymous one inside it count as its own."""

    name: str
    position: SourcePosition
    size_bytes: int = 0
    base: Record | None = None
    fields: list[Field] = field(default_factory=list)
    has_union: bool = False
    has_virtuals: bool = False
    has_own_assignment: bool = False
    is_library: bool = False  # hexcore.blinks defines it.
    in_ram: bool = False  # Its objects are bytes in the sketch's `ram`, and not Python objects.

    def lineage(self) -> Iterator[Record]:
        """Yield this record, and then each of its base classes in turn."""
        yield self
        if self.base:
            yield from self.base.lineage()

    def all_fields(self) -> list[Field]:
        return (self.base.all_fields() if self.base else []) + self.fields


Type = Int | Float | Void | Pointer | ArrayType | Signature | Record

BOOL = Int(1, False)
BYTE = Int(8, False)
INT = Int(16, True)
WORD = Int(16, False)
COLOUR = Int(16, False, is_colour=True)
FLOAT = Float()
VOID = Void()


def size_of(kind: Type) -> int:
    match kind:
        case Int(bits):
            return (bits + 7) // 8
        case Float():
            return 4
        case Pointer():
            return 2
        case ArrayType(element, length):
            return size_of(element) * length
        case Record():
            return kind.size_bytes
    return 1  # g++ steps a void pointer by bytes.


def innermost(kind: Type) -> Type:
    """The element type of an array of any depth. Any other type is returned as it is."""
    return innermost(kind.element) if isinstance(kind, ArrayType) else kind


def is_aggregate(kind: Type) -> bool:
    return isinstance(kind, ArrayType | Record)


def is_function_pointer(kind: Type) -> bool:
    return isinstance(kind, Pointer) and isinstance(kind.target, Signature)


def promoted(kind: Type) -> Type:
    return INT if isinstance(kind, Int) and kind.bits < INT.bits else kind


def common(left: Type, right: Type) -> Type:
    """The type in which C does arithmetic on these two."""
    left, right = promoted(left), promoted(right)
    if isinstance(left, Int) and isinstance(right, Int):
        return max(left, right, key=lambda kind: (kind.bits, not kind.signed))
    return FLOAT


def is_ram_type(kind: Type) -> bool:
    """Whether every object of this type lies in the sketch's `ram`."""
    element = innermost(kind)
    return isinstance(element, Record) and element.in_ram
