"""Writes the whole file: constants, classes, and the game with its variables and functions."""

import json
import re
import textwrap
import unicodedata
from pathlib import PurePosixPath

from hexcore.games import BUILT_IN
from hexcore.games.live import LIVE
from hexsim.blinks.errors import NOWHERE, SourcePosition
from hexsim.blinks.passes.callgraph import CallGraph
from hexsim.blinks.passes.ranges import program_ranges
from hexsim.blinks.passes.storage import is_preallocated
from hexsim.blinks.sources import Sources
from hexsim.blinks.tree import build
from hexsim.blinks.tree import nodes as n
from hexsim.blinks.tree import types as t
from hexsim.blinks.writer.comments import with_comments
from hexsim.blinks.writer.context import Context
from hexsim.blinks.writer.lines import INDENT, Line, Lines
from hexsim.blinks.writer.names import Names
from hexsim.blinks.writer.objects import ObjectWriter
from hexsim.blinks.writer.places import is_ram_array
from hexsim.blinks.writer.records import write_records
from hexsim.blinks.writer.statements import StatementWriter

_MAX_NAME = 32


def write_module(program: n.Program, sources: Sources) -> list[Line]:
    title = "".join(filter(str.isprintable, PurePosixPath(sources.main).stem))
    name = game_name(title)
    class_name = (
        title if re.fullmatch(r"[A-Z][A-Za-z0-9]*", title) else name.title().replace("_", "")
    )
    context = Context(program, Names(program, class_name), program_ranges(program))
    objects, files = ObjectWriter(context), list(sources.texts)

    def in_source_order(each: n.Variable | n.Function) -> tuple[int, int]:
        return files.index(each.position.file), each.position.line

    game = Lines()
    with game.block(f"class {context.names.game_class}(Sketch)"):
        game.add(f'name = "{name}"')
        game.add(f"title = {json.dumps(title, ensure_ascii=False)}")
        game.add()
        _write_declare(context, objects, game)
        for function in sorted((f for f in program.functions if not f.owner), key=in_source_order):
            game.add()
            StatementWriter(context, game).function(function)
        game.add()
        _write_facts(context, game)

    definitions = Lines()
    constants = [v for v in program.variables if v.is_constant and v.kind != n.Kind.IMPORTED]
    for constant in sorted(constants, key=in_source_order):
        assert constant.initial
        value = context.expressions.value(constant.initial).text
        definitions.add(f"{context.names[constant]} = {value}", constant.position)
    write_records(context, objects, definitions)

    out = Lines()
    out.add('"""A Blinks sketch, translated by Hextiles. It is an ordinary live game."""')
    out.add()
    out.add(None, SourcePosition(sources.main, 0))
    out.add(_import_statement(context.imports))
    out.add("" if constants else None)
    out.lines += [*definitions.lines, Line(0, ""), Line(0, ""), *game.lines]
    return with_comments(out.lines, sources.texts, sources.main)


def game_name(title: str) -> str:
    """Turn a sketch's title into a valid name for a game, which no built-in game has."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    name = "_".join(re.findall("[a-z0-9]+", plain.lower().replace("'", "")))
    is_built_in = name.replace("_", "") in [game.name for game in (*BUILT_IN, *LIVE)]
    if is_built_in or not name[:1].isalpha():
        name = f"sketch_{name}"
    return name[:_MAX_NAME].rstrip("_")


def _import_statement(imports: set[str]) -> str:
    names = ", ".join(sorted(imports, key=lambda name: (not name.isupper(), name)))
    if len(names) < 70:
        return f"from hexcore.blinks import {names}"
    rows = textwrap.indent(textwrap.fill(f"{names},", 92), INDENT)
    return f"from hexcore.blinks import (\n{rows}\n)"


def _write_declare(context: Context, objects: ObjectWriter, out: Lines) -> None:
    program = context.program
    context.enter(None, program.initialise)
    functions = (*program.functions, program.initialise)
    reused = [v for f in functions for v in f.variables if is_preallocated(v)]
    in_ram = [each.type for each in (*program.variables, *reused) if each.in_ram]
    in_ram += [field.type for each in program.records if each.in_ram for field in each.fields]
    with out.block("def declare(self)"):
        if any(t.is_function_pointer(t.innermost(kind)) for kind in in_ram):
            names = (n.FunctionName(kind, f) for f, kind in CallGraph(program).pointed_to.items())
            known = "".join(f" {context.places.pointer_to(name).text}," for name in names)
            out.add(f"self.ram.function.known = (None,{known})")
        for variable in program.variables:
            if not variable.is_constant:
                out.add(
                    f"self.{context.names[variable]} = {objects.make(variable)}", variable.position
                )
        if reused:
            out.add()
            out.add("# These locals are made once, so that no call allocates.")
        for local in reused:
            out.add(f"self.{context.names.slot(local)} = {objects.make(local)}")
        out.add("" if program.initialise.body else None)
        StatementWriter(context, out).body(program.initialise)


def _write_facts(context: Context, out: Lines) -> None:
    context.enter(None)
    facts: dict[str, str] = {}
    for variable in context.program.variables:
        element = t.innermost(variable.type)
        if variable.kind == n.Kind.GLOBAL and isinstance(element, t.Int) and element != t.COLOUR:
            facts.setdefault(variable.name, _fact(context, build.name(variable), 0))
    with out.block("def facts(self)"):
        rows = [f"{INDENT}{json.dumps(name)}: {value},\n" for name, value in facts.items()]
        out.add("return {\n" + "".join(rows) + "}" if rows else "return {}")


def _fact(context: Context, place: n.Expression, depth: int) -> str:
    kind, is_bool = place.type, t.innermost(place.type) == t.BOOL
    if not isinstance(kind, t.ArrayType):
        value = context.expressions.value(place).text
        return f"bool({value})" if is_bool else value
    if isinstance(place, n.Name) and (not place.variable.in_ram or is_ram_array(place.variable)):
        array = context.places.python_object(place).text
        return f"{context.imported('numbers')}({array}{', bool' if is_bool else ''})"
    name = context.spare_locals.claim(f"i{depth}")
    index = build.name(n.Variable(name, t.INT, n.Kind.LOCAL, NOWHERE))
    item = _fact(context, n.Index(kind.element, place, index), depth + 1)
    return f"[{item} for {name} in range({kind.length})]"
