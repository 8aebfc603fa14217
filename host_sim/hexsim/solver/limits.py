"""The two ways in which a search gives up."""

import importlib.util
import time
from collections.abc import Callable

from hexsim.inputs.errors import InputError

# A built site has no numpy, so there the computer plays without the exact tables.
HAS_NUMPY = importlib.util.find_spec("numpy") is not None


class OutOfTime(Exception):
    pass


class Unsolvable(InputError):
    """No amount of time would help. The message says why, and what could be solved."""


class Deadline:
    def __init__(self, seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._end = clock() + seconds

    def passed(self) -> bool:
        return self._clock() >= self._end

    def check(self) -> None:
        if self._clock() >= self._end:
            raise OutOfTime

    def share(self, fraction: float) -> "Deadline":
        """An earlier deadline, after this fraction of the time that is left."""
        return Deadline((self._end - self._clock()) * fraction, self._clock)
