"""Gives each thing its name in Python: the sketch's own, unless that is taken."""

import keyword
import re
import unicodedata
from collections.abc import Iterable

import hexcore.blinks
from hexcore.rules.board import Board
from hexsim.blinks.passes.callgraph import first_declared
from hexsim.blinks.passes.storage import is_preallocated
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree.types import Field, Record

_Named = n.Variable | n.Function | Record | Field

_BUILT_INS_USED = (
    *("abs", "bool", "bytearray", "float", "int", "max", "min", "ord", "print", "range"),
    *("staticmethod", "super", "const", "micropython", "self", "sketch", "this", "other", "_"),
)
_OF_RECORDS = ("assign", "clear", "sketch", "SIZE", "mro")
_SYMBOLS = {
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "divide",
    "%": "modulo",
    "=": "equals",
    "<": "less",
    ">": "greater",
    "!": "not",
    "&": "and",
    "|": "or",
    "^": "xor",
    "~": "invert",
    "[": "index",
    "(": "call",
    ",": "comma",
}


class Namespace:
    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = set(taken)

    def claim(self, wanted: str) -> str:
        """Take and return the wanted name, with a suffix if it is already taken."""
        name = base = identifier(wanted)
        count = 1
        while name in self.taken or keyword.iskeyword(name):
            name = f"{base}_{count if count > 1 else ''}"
            count += 1
        self.taken.add(name)
        return name


def identifier(name: str) -> str:
    if re.search(r"\boperator\b", name):
        name = "_".join(_SYMBOLS.get(word, word) for word in re.findall(r"\w+|[^\s\]):]", name))
    plain = unicodedata.normalize("NFKD", name.replace("::", "_")).encode("ascii", "ignore")
    name = re.sub(r"\W", "_", plain.decode()) or "unnamed"
    return re.sub(r"^_+|^(?=\d)", "_", name)  # Python mangles a name that starts with __.


class Names:
    def __init__(self, program: n.Program, class_name: str) -> None:
        self._names: dict[_Named, str] = {}
        self._slots: dict[n.Variable, str] = {}
        self._module = Namespace((*_BUILT_INS_USED, *hexcore.blinks.__all__))
        self._game = Namespace(_names_of_a_sketch())
        for record in program.records:
            self._names[record] = (
                record.name if record.is_library else self._module.claim(record.name)
            )
        self._name_globals(program)
        self.game_class = self._module.claim(class_name)
        self._name_members(program)
        for function in (*program.functions, program.initialise):
            self._name_locals(function)

    def __getitem__(self, thing: _Named) -> str:
        if isinstance(thing, Record) and thing.is_library and thing.in_ram:
            return "TimerInRam"
        return self._names.get(thing) or thing.name  # What the library defines is not renamed.

    def slot(self, local: n.Variable) -> str:
        """The attribute that keeps a preallocated local."""
        return self._slots[local]

    def spare_locals(self, function: n.Function | None) -> Namespace:
        used = (self[each] for each in function.variables) if function else ()
        return Namespace((*self._module.taken, *used))

    def _name_globals(self, program: n.Program) -> None:
        for function in (program.setup, program.loop, program.initialise):
            self._names[function] = function.name
        for variable in sorted(program.variables, key=lambda each: each.kind == n.Kind.STATIC):
            if variable.kind != n.Kind.IMPORTED:
                space = self._module if variable.is_constant else self._game
                self._names[variable] = space.claim(variable.name)
        for function in program.functions:
            if not function.owner and function not in self._names:
                self._names[function] = self._game.claim(function.name)

    def _name_members(self, program: n.Program) -> None:
        """In Python every method is virtual, so only overrides may share a name in a hierarchy."""
        spaces: dict[Record, Namespace] = {}

        def space(record: Record) -> Namespace:
            return spaces.setdefault(list(record.lineage())[-1], Namespace(_OF_RECORDS))

        for record in program.records:
            for field in record.fields:
                self._names[field] = space(record).claim(field.name)
        for method in program.functions:
            if method.owner:
                first = first_declared(method)
                if first not in self._names:
                    self._names[first] = space(method.owner).claim(first.name)
                self._names[method] = self._names[first]

    def _name_locals(self, function: n.Function) -> None:
        """Name a function's locals. Two may share a name if their scopes do not overlap."""
        named: list[n.Variable] = []
        for variable in sorted(function.variables, key=lambda each: not each.scope):
            rivals = (self[other] for other in named if _overlap(variable, other))
            self._names[variable] = Namespace((*self._module.taken, *rivals)).claim(variable.name)
            named.append(variable)
            if is_preallocated(variable):
                self._slots[variable] = self._game.claim(f"_{self[function]}_{self[variable]}")


def _overlap(one: n.Variable, other: n.Variable) -> bool:
    shared = min(len(one.scope), len(other.scope))
    is_always_live = is_preallocated(one) or is_preallocated(other)
    return is_always_live or one.scope[:shared] == other.scope[:shared]


def _names_of_a_sketch() -> list[str]:
    """Return the attributes of the game that a sketch's own names must avoid.

    They include two that only a board game has, because the laptop's tools look for those.
    """
    sketch = hexcore.blinks.Sketch(Board())
    sketch.start()
    return [*dir(sketch), "players", "grid"]
