"""Runs the worker process that translates a sketch, and turns a failure into an InputError."""

import functools
import importlib.util
import json
import os
import sys
import tempfile
from pathlib import Path

from hexsim.blinks.sources import read_sources, sketch_folder
from hexsim.inputs.errors import InputError

PATIENCE_S = 60

_LOOK_FOR = "Look for a macro, template or expression that is very large or deep"
# Importing hexsim would load the whole simulator, which takes as long as most translations. So the
# worker registers the package without running its __init__.py.
_START_WORKER = """
import importlib.util, sys
sys.modules["hexsim"] = importlib.util.module_from_spec(importlib.util.find_spec("hexsim"))
from hexsim.blinks.worker import main
main()
"""


class _NoAnswer(Exception):
    """A busy computer can cause this. So it is raised, which keeps it out of the cache."""


def translate_sketch(path: Path) -> str:
    """Return the sketch as a live game in Python. `origin` maps its lines back to the sketch's."""
    sources = read_sources(path)
    if not importlib.util.find_spec("clang"):
        raise InputError(
            f"{path} is a Blinks sketch, and translating one needs the extra `blinks`. "
            'In the Hextiles folder, run: pip install ".[blinks]"'
        )
    try:
        answer = _ask_worker(json.dumps(vars(sources)))
    except _NoAnswer as error:
        raise InputError(f"{path}: {error}.") from None
    if "text" in answer:
        return answer["text"]
    file = answer.get("file")
    place = f"{sketch_folder(path) / file}, line {answer['line']}" if file else path
    raise InputError(f"{place}: {answer['reason']}.")


@functools.lru_cache(maxsize=8)
def _ask_worker(request: str) -> dict[str, str]:
    import subprocess

    command = [sys.executable, "-P", "-c", _START_WORKER]
    try:
        # A worker that is killed cannot delete its temporary files, so they go in our folder.
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run(
                command,
                input=request.encode(),
                capture_output=True,
                timeout=PATIENCE_S,
                env=os.environ | {"TMPDIR": folder},
            )
    except subprocess.TimeoutExpired:
        reason = f"the compiler was stopped after {PATIENCE_S} seconds. {_LOOK_FOR}"
        raise _NoAnswer(reason) from None
    if done.stdout:
        answer: dict[str, str] = json.loads(done.stdout)
        return answer
    if done.returncode:
        raise _NoAnswer(f"the compiler crashed, or ran out of time or memory. {_LOOK_FOR}")
    error = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return {"reason": f"the translator has a fault, which this sketch shows: {error}"}
