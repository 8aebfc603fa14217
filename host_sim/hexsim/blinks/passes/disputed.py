"""Refuses an expression whose type differs between clang and avr-g++, if that can matter.

In `test ? 0 : flags.count`, clang promotes a narrow bit-field to `int`. g++ keeps the type that it
was declared with, which may be unsigned or `long`.
"""

from hexsim.blinks.errors import SourcePosition, TranslationError
from hexsim.blinks.passes.ranges import Ranges
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree.types import INT, Int
from hexsim.blinks.tree.walk import children

_ARITHMETIC = (n.Binary, n.Unary, n.Update, n.Conditional)


def refuse_disputed_types(program: n.Program) -> None:
    for variable in program.variables:
        if variable.initial:
            _check(variable.initial, variable.position, is_operand=False)
    for function in program.functions:
        for statement in function.body or ():
            _check(statement, statement.position, is_operand=False)


def _check(node: n.SyntaxNode, at: SourcePosition, is_operand: bool) -> None:
    if isinstance(node, n.Conditional) and node.type == INT:
        for arm, other in ((node.then, node.otherwise), (node.otherwise, node.then)):
            name = _wide_bit_field(arm)
            if name and (is_operand or Ranges({}).of(other).low < 0):
                reason = f"compilers differ on the type of the bit-field {name} in ?:. Cast it"
                raise TranslationError(at, reason)
    at = node.position if isinstance(node, n.Statement) else at
    is_operand = isinstance(node, _ARITHMETIC) or (is_operand and isinstance(node, n.Convert))
    for child in children(node):
        _check(child, at, is_operand)


def _wide_bit_field(arm: n.Expression) -> str | None:
    match arm:
        case n.Convert(operand=n.Member(Int(bits), _, field), is_written=False):
            return field.name if field.width and bits >= INT.bits else None
    return None
