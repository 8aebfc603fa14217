"""Translates in a process of its own, because some C++ makes clang crash or never finish.

It reads the fields of `Sources` as JSON, and prints the translation or the error as JSON.
"""

import json
import sys
import threading

from hexsim.blinks.errors import TranslationError
from hexsim.blinks.sources import Sources
from hexsim.blinks.translator import translate

_MAX_CALL_DEPTH = 20_000  # A long chain of `else if` is a deep tree.
_STACK_BYTES = 128 * 2**20 - 2**16
_MAX_MEMORY_BYTES = 2 * 2**30


def main() -> None:
    sources = Sources(**json.load(sys.stdin))
    _limit_resources(sources)
    sys.setrecursionlimit(_MAX_CALL_DEPTH)
    threading.stack_size(_STACK_BYTES)
    threading.Thread(target=_answer, args=(sources,)).start()


def _limit_resources(sources: Sources) -> None:
    """Limit processor time and memory. An ordinary sketch needs about a fifth of the time."""
    if sys.platform == "linux":
        import resource

        seconds = 6 + sum(2000 + len(text) for text in sources.texts.values()) // 10_000
        limits = {resource.RLIMIT_CPU: seconds, resource.RLIMIT_DATA: _MAX_MEMORY_BYTES}
        for kind, limit in limits.items():
            if resource.getrlimit(kind)[1] == resource.RLIM_INFINITY:
                resource.setrlimit(kind, (limit, limit))


def _answer(sources: Sources) -> None:
    try:
        print(json.dumps({"text": translate(sources)}))
    except TranslationError as refusal:
        print(json.dumps({**vars(refusal.position), "reason": refusal.reason}))
