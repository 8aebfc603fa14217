"""A Python expression as text, with what is needed to put it inside another."""

from dataclasses import dataclass

from hexsim.blinks.passes.intervals import Interval

CONDITIONAL, OR, AND, NOT, COMPARISON, BIT_OR, BIT_XOR, BIT_AND, SHIFT, SUM, PRODUCT = range(11)
UNARY, ATOM = 11, 12

_LEVELS = {
    "or": OR,
    "and": AND,
    "|": BIT_OR,
    "^": BIT_XOR,
    "&": BIT_AND,
    "<<": SHIFT,
    ">>": SHIFT,
    "+": SUM,
    "-": SUM,
    "*": PRODUCT,
    "/": PRODUCT,
    "//": PRODUCT,
    "%": PRODUCT,
}


@dataclass(frozen=True)
class Code:
    text: str
    level: int = ATOM  # Its precedence. A higher level binds more tightly.
    range: Interval | None = None  # The values that it can have, if it is an integer.
    is_bool: bool = False  # It may be True or False in Python.
    parts: tuple[str, str, str] | None = None  # Left, operator and right, for writing `+=`.

    def at_least(self, level: int) -> str:
        """Return the text, in brackets if it binds less tightly than this level."""
        return self.text if self.level >= level else f"({self.text})"

    @property
    def interval(self) -> Interval:
        assert self.range, self.text
        return self.range


def call(function: str, *arguments: Code | int | str, result: Interval | None = None) -> Code:
    texts = (each.text if isinstance(each, Code) else str(each) for each in arguments)
    return Code(f"{function}({', '.join(texts)})", ATOM, result)


def infix(left: Code, operator: str, right: Code, result: Interval | None = None) -> Code:
    """Operators on bits get brackets round their operands, as few readers know their precedence."""
    level = _LEVELS.get(operator, COMPARISON)
    if level == COMPARISON:
        needs = SUM, SUM
    elif BIT_OR <= level <= SHIFT:
        needs = level if left.level == level != SHIFT else UNARY, UNARY
    elif level == OR:
        needs = OR if left.level == OR else NOT, OR if right.level == OR else NOT
    else:
        needs = level, level + (level != AND)
    text = f"{left.at_least(needs[0])} {operator} {right.at_least(needs[1])}"
    is_bool = level <= COMPARISON or (level < SHIFT and left.is_bool and right.is_bool)
    parts = (left.text, operator, right.text) if level > COMPARISON else None
    return Code(text, level, result, is_bool, parts)


def number(value: int, spelling: str = "") -> Code:
    text = f"ord({spelling})" if spelling.startswith("'") else spelling or str(value)
    return Code(text, UNARY if value < 0 else ATOM, Interval(value, value))
