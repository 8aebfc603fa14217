"""Where the solver runs: in another process, as a thread would halve the simulator's speed."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import ParamSpec, TypeVar

# A browser has no processes, so there the table waits while the solver thinks.
_IN_A_BROWSER = sys.platform == "emscripten"
THINKING_S = 0.4 if _IN_A_BROWSER else 1.0

_Given = ParamSpec("_Given")
_Answer = TypeVar("_Answer")


class InlineExecutor(Executor):
    """Does each job at once, in the caller's thread."""

    def submit(
        self, job: Callable[_Given, _Answer], /, *args: _Given.args, **kwargs: _Given.kwargs
    ) -> Future[_Answer]:
        answer: Future[_Answer] = Future()
        try:
            answer.set_result(job(*args, **kwargs))
        except (Exception, SystemExit) as error:
            answer.set_exception(error)
        return answer


def new_solver_executor() -> Executor:
    if _IN_A_BROWSER:
        return InlineExecutor()
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_worker)


def _start_worker() -> None:
    """Leave Ctrl-C to the server, and never outlive it."""
    import multiprocessing

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
