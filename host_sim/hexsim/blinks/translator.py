"""Runs every step of a translation, in the calling process. `worker` gives it one of its own."""

from hexsim.blinks.errors import NOWHERE, SourcePosition, TranslationError
from hexsim.blinks.origins import with_origins
from hexsim.blinks.passes.disputed import refuse_disputed_types
from hexsim.blinks.passes.limits import check_limits
from hexsim.blinks.passes.lowering import lower
from hexsim.blinks.passes.storage import choose_storage
from hexsim.blinks.reader.program import read_program
from hexsim.blinks.sources import Sources
from hexsim.blinks.writer.lines import INDENT
from hexsim.blinks.writer.module import write_module

_TOO_DEEP = "this is nested too deeply for Python. Split it into functions"


def translate(sources: Sources) -> str:
    """Return the sketch as Python, or raise TranslationError."""
    try:
        program = read_program(sources)
        refuse_disputed_types(program)
        lower(program)
        choose_storage(program)
        check_limits(program)
        lines = write_module(program, sources)
        text = "".join(f"{INDENT * x.depth}{x.text}\n" if x.text else "\n" for x in lines)
        compile(text, sources.main, "exec")
    except (RecursionError, MemoryError):
        raise TranslationError(NOWHERE, _TOO_DEEP) from None
    except SyntaxError as error:
        if "too many" not in error.msg:  # Python limits how deeply blocks and brackets nest.
            raise
        earlier = [line.position for line in lines[: error.lineno] if line.position != NOWHERE]
        raise TranslationError(
            earlier[-1] if earlier else SourcePosition(sources.main, 1), _TOO_DEEP
        ) from None
    return with_origins(text, [line.position for line in lines], sources.main)
