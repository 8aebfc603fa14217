"""Runs the cases on CPython, on MicroPython's unix port and on a tile."""

import inspect
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hexcore.comms import wire
from hexdevice.loop import heap
from hexsim.inputs.errors import InputError
from hextools.bench import cases
from hextools.deploy.inline_constants import rewrite_firmware
from hextools.replay import trace
from hextools.replay.launch import copy_core, rewrite_core, without_emitters

Row = tuple[str, int, float, int | None, int]
_TILE_HEAP = "from hexdevice.loop.heap import Heap\nheap = Heap()"


@dataclass(frozen=True)
class CaseResult:
    name: str
    runtime: str
    tiles: int
    ns_per_call: float
    bytes_allocated: int | None  # Over one pass of all the case's inputs. CPython cannot tell.


def on_cpython(inputs: dict[str, Any]) -> list[Row]:
    return cases.run_cases(inputs, trace.Player, None)


def on_micropython(inputs: dict[str, Any], micropython: str) -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        copy_core(Path(name))
        rewrite_core(Path(name))
        script = Path(name, "bench.py")
        make_heap = rewrite_firmware("", inspect.getsource(heap)) + "heap = Heap()"
        script.write_text("\n".join(_scripts(inputs, make_heap)), encoding="utf-8")
        done = subprocess.run([micropython, script], capture_output=True, text=True)
    if done.returncode:
        said = (done.stdout + done.stderr).strip()[-500:]
        raise InputError(f"{micropython} cannot run the core. Use 1.28 or later. It said: {said}")
    return _rows(done.stdout)


def on_tile(inputs: dict[str, Any], port: str) -> list[Row]:
    from hextools.deploy.board import connect

    with connect(port) as board:
        board.use_firmware()
        for script in _scripts(inputs, _TILE_HEAP):  # One by one, as compiling needs heap too.
            printed = board.run(script, silence_s=600)
    return _rows(printed)


def checked(runtime: str, rows: list[Row], reference: list[Row]) -> list[CaseResult]:
    """The results, provided that every variant computed what the plain code does on CPython."""
    sums = {(name, tiles): total for name, tiles, _, _, total in reference}
    for name, tiles, _, _, total in rows:
        if total != sums[name.removesuffix("_plain").removesuffix("_walk"), tiles]:
            raise InputError(
                f"{name} gives other results on {runtime} than on CPython. If that is a tile, it "
                "holds another version of the firmware: run hextiles deploy."
            )
    return [
        CaseResult(name, runtime, tiles, round(ns, 1), size) for name, tiles, ns, size, _ in rows
    ]


def _scripts(inputs: dict[str, Any], make_heap: str) -> list[str]:
    plain_source = rewrite_firmware("", without_emitters(inspect.getsource(wire)))
    return [
        "import gc\ngc.threshold(4000)",  # Code that loads among garbage breaks up a chip's heap.
        f"plain_wire = {{}}\nexec({plain_source!r}, plain_wire)",
        rewrite_firmware("", inspect.getsource(trace)),
        rewrite_firmware("", inspect.getsource(cases)),
        f"inputs = {inputs!r}",
        make_heap,
        "import json\ngc.threshold(-1)\ngc.collect()",
        "print(json.dumps(run_cases(inputs, Player, plain_wire, heap)))",
    ]


def _rows(printed: str) -> list[Row]:
    return [tuple(row) for row in json.loads(printed.splitlines()[-1])]
