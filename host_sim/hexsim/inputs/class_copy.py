"""Copies a game that was given as a class, so that each simulated tile has its own state.

A game's file is simply run again for each tile. That cannot be done for a class, which may be
defined inside a test or have been changed since it was imported. Its code is instead bound to
copies of the globals that it uses, and of the modules that lie beside it.
"""

import copy
import linecache
import sys
from array import array
from collections.abc import Iterator
from pathlib import Path
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from hexsim.inputs.game_program import CONSOLE_MARK, Console, printer
from hexsim.inputs.marks import GAME_MARK, SOURCE_MARK

_OUR_PACKAGES = ("hexcore", "hexsim", "hextools")


def makers_classes(game: type[Any]) -> list[type[Any]]:
    """The game and those of its bases that are not part of Hextiles or of Python."""
    skipped = (*_OUR_PACKAGES, *sys.stdlib_module_names)
    return [base for base in game.__mro__ if base.__module__.partition(".")[0] not in skipped]


def file_of(module_name: str) -> Path | None:
    name = getattr(sys.modules.get(module_name), "__file__", None)
    return Path(name) if name else None


def copy_class(game: type[Any], console: Console | None) -> type[Any]:
    copied: type[Any] = _Copier(game, console).copy(game)
    return copied


class _Copier:
    def __init__(self, game: type[Any], console: Console | None) -> None:
        self._modules = {base.__module__ for base in makers_classes(game)}
        self._folders = {file.parent for file in map(file_of, self._modules) if file}
        self._console = console
        self._copies: dict[int, Any] = {}  # By the id of the original.

    def copy(self, value: Any) -> Any:
        """The tile's own copy of a value. What cannot change, or is not the maker's, is shared."""
        if id(value) in self._copies:
            return self._copies[id(value)]
        if isinstance(value, FunctionType) and self._is_makers(value.__module__):
            return self._function(value)
        if type(value) is type and self._is_makers(value.__module__):
            return self._class(value)
        if isinstance(value, ModuleType) and self._is_makers(value.__name__):
            return self._module(value)
        if isinstance(value, staticmethod | classmethod):
            return type(value)(self.copy(value.__func__))
        if isinstance(value, property):
            return property(self.copy(value.fget), self.copy(value.fset))
        if type(value) is tuple:
            return tuple(map(self.copy, value))
        return self._data(value)

    def _is_makers(self, module_name: str) -> bool:
        file = file_of(module_name)
        return module_name in self._modules or (file is not None and file.parent in self._folders)

    def _data(self, value: Any) -> Any:
        if type(value) is list:
            copied = self._copies[id(value)] = list[Any]()
            copied.extend(map(self.copy, value))
        elif type(value) is dict:
            self._copies[id(value)] = {}
            self._copies[id(value)].update({k: self.copy(item) for k, item in value.items()})
        elif isinstance(value, bytearray | array | set):
            self._copies[id(value)] = copy.copy(value)
        elif _is_plain(value) and self._is_makers(type(value).__module__):
            instance = self._copies[id(value)] = object.__new__(self.copy(type(value)))
            vars(instance).update({name: self.copy(item) for name, item in vars(value).items()})
        return self._copies.get(id(value), value)

    def _class(self, original: type[Any]) -> type[Any]:
        bases = tuple(map(self.copy, original.__bases__))
        if id(original) in self._copies:  # A base's method uses it, so it has just been copied.
            return self._copies[id(original)]  # type: ignore[no-any-return]
        names = {"__module__": original.__module__, "__doc__": original.__doc__}
        copied = self._copies[id(original)] = type(original.__name__, bases, names)
        for name, member in vars(original).items():
            if getattr(member, "__objclass__", None) is not original:  # Such as `__dict__`.
                setattr(copied, name, self.copy(member))
        return copied

    def _module(self, original: ModuleType) -> ModuleType:
        copied = self._module_for(vars(original))
        self._copies[id(original)] = copied
        self._copy_globals(vars(original), [n for n in vars(original) if not n.startswith("__")])
        return copied

    def _function(self, original: FunctionType) -> FunctionType:
        code = original.__code__
        shared_cells = dict(zip(code.co_freevars, original.__closure__ or (), strict=True))
        own_cell = CellType()  # `super()` finds the method's class in the cell `__class__`.
        cells = (own_cell if name == "__class__" else cell for name, cell in shared_cells.items())
        namespace = vars(self._module_for(original.__globals__))
        copied = FunctionType(code, namespace, original.__name__, None, tuple(cells))
        self._copies[id(original)] = copied
        copied.__defaults__ = self.copy(original.__defaults__)
        copied.__kwdefaults__ = self.copy(original.__kwdefaults__)
        if "__class__" in shared_cells:
            own_cell.cell_contents = self.copy(shared_cells["__class__"].cell_contents)
        self._copy_globals(original.__globals__, list(_names_used(code)))
        return copied

    def _module_for(self, original_globals: dict[str, Any]) -> ModuleType:
        if id(original_globals) not in self._copies:
            file = original_globals.get("__file__", "")
            module = self._copies[id(original_globals)] = ModuleType(original_globals["__name__"])
            vars(module).update({GAME_MARK: file, SOURCE_MARK: "".join(linecache.getlines(file))})
            vars(module).update({CONSOLE_MARK: self._console, "print": printer(self._console)})
        found: ModuleType = self._copies[id(original_globals)]
        return found

    def _copy_globals(self, original_globals: dict[str, Any], names: list[str]) -> None:
        namespace = vars(self._module_for(original_globals))
        for name in names:
            if name in original_globals and name not in namespace:
                namespace[name] = None  # Or a recursive function would be copied without end.
                namespace[name] = self.copy(original_globals[name])


def _is_plain(value: object) -> bool:
    """Whether all of an object's state is in its `__dict__`."""
    return type(value).__new__ is object.__new__ and hasattr(value, "__dict__")


def _names_used(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_used(constant)
