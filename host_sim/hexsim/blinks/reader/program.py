"""Reads each translation unit of a sketch, and links them into one program."""

import tempfile
from pathlib import Path

from hexsim.blinks.errors import SourcePosition, TranslationError
from hexsim.blinks.reader.declarations import read_declaration
from hexsim.blinks.reader.diagnostics import ASSEMBLY
from hexsim.blinks.reader.permissive import parse_permissively
from hexsim.blinks.reader.prototypes import add_prototypes
from hexsim.blinks.reader.unit import Symbols, Unit
from hexsim.blinks.reader.workspace import ClangWorkspace
from hexsim.blinks.sources import Sources
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree.types import VOID


def read_program(sources: Sources) -> n.Program:
    symbols, units = Symbols(), []
    with tempfile.TemporaryDirectory() as folder:
        workspace = ClangWorkspace(Path(folder), sources)
        add_prototypes(workspace)
        for files in (sources.tabs, *([name] for name in sources.compiled_apart)):
            if files[0].lower().endswith(".s"):
                raise TranslationError(SourcePosition(files[0], 1), ASSEMBLY)
            unit = Unit(workspace, parse_permissively(workspace, files), symbols)
            units.append(unit)  # The keys of `symbols` hold cursors, which need their unit.
            for cursor in unit.top:
                read_declaration(unit, cursor)
            unit.functions.read_bodies()
    return _link(symbols, sources.main)


def _link(symbols: Symbols, main: str) -> n.Program:
    for symbol, position in symbols.first_uses.items():
        if isinstance(symbol, n.Variable):
            is_defined = symbol.is_defined
        else:
            is_defined = symbol.body is not None or symbol.is_library or symbol.is_virtual
        if not is_defined:
            raise TranslationError(position, f"{symbol.name} is declared, but no file defines it")
    functions = [each for each in symbols.functions.values() if not each.is_library]
    entries = {f.name: f for f in functions if not f.owner and not f.parameters}
    for name in ("setup", "loop"):
        if name not in entries:
            raise TranslationError(
                SourcePosition(main, 1), f"the sketch has no {name}(). Add void {name}() {{}}"
            )
    return n.Program(
        variables=symbols.defined,
        functions=functions,
        records=list(dict.fromkeys(symbols.records.values())),
        setup=entries["setup"],
        loop=entries["loop"],
        initialise=n.Function("declare", VOID, SourcePosition(main, 1), body=()),
    )
