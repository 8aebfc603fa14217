"""Turns an error from a maker's game into a message, so that it never stops the server."""

import contextlib
import logging
from collections.abc import Iterator

from hexsim.inputs.crashes import GameCrashed, find_crash
from hexsim.inputs.errors import InputError
from hexsim.web.realtime.simulation import Simulation

_log = logging.getLogger(__name__)


@contextlib.contextmanager
def stop_on_error(sim: Simulation, passing: type[Exception] | tuple[()] = ()) -> Iterator[None]:
    """Catch any error, and stop the table with its explanation.

    An error of the type `passing` is raised as usual, unless it came from a maker's game.
    """
    try:
        yield
    except (Exception, SystemExit) as error:
        if isinstance(error, passing) and not find_crash(error):
            raise
        sim.stop(_explain(error))


@contextlib.contextmanager
def refuse_on_error() -> Iterator[None]:
    """Turn any error into an InputError. Use this for a request that has changed nothing yet."""
    try:
        yield
    except GameCrashed as error:
        raise InputError(str(error)) from None
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(_explain(error)) from None


def _explain(error: BaseException) -> str:
    if crash := find_crash(error):
        return crash.headline() + ("" if crash.tile is None else f" (on tile {crash.tile})")
    _log.error("The table met an error.", exc_info=error)
    return f"{type(error).__name__}: {error} (the terminal shows where)"
